#pragma once

#include <array>
#include <atomic>
#include <chrono>
#include <concepts>
#include <cstdint>
#include <deque>
#include <functional>
#include <optional>
#include <type_traits>

#include "engine/value.hpp"

struct OpaqueJSContext;
struct OpaqueJSContextGroup;

namespace tickloop::engine {

/// The arguments of a native call. Reading past the end gives undefined.
class Arguments {
 public:
  Arguments(Context& context, std::span<const OpaqueJSValue* const> raw) : context_(context), raw_(raw) {}
  [[nodiscard]] std::size_t size() const { return raw_.size(); }
  Value operator[](std::size_t index) const;

 private:
  Context& context_;
  std::span<const OpaqueJSValue* const> raw_;
};

/// One engine instance with one global object, bound to the thread that made it.
class Context {
 public:
  /// Holds the engine's lock. Every use of a context from outside a native function needs one; they nest.
  /// The engine runs queued promise jobs when the outermost scope ends, so leave none queued.
  class Scope {
   public:
    /// Throws Terminated if the context is closed.
    explicit Scope(Context& context);
    ~Scope();
    Scope(const Scope&) = delete;
    Scope& operator=(const Scope&) = delete;

   private:
    Context& context_;
    Context* outer_;
    std::array<std::uintptr_t, 4> lock_holder_{};
  };

  /// setup.hpp says what the signal is.
  explicit Context(std::optional<int> collector_signal = std::nullopt);
  ~Context();
  Context(const Context&) = delete;
  Context& operator=(const Context&) = delete;

  /// Ends all script in this context, for good. Running script unwinds without `catch` or `finally` as soon as the
  /// current native function returns, queued promise jobs are dropped, and the context closes with its outermost Scope.
  void terminate() { terminating_ = true; }
  [[nodiscard]] bool terminating() const { return terminating_; }
  /// Whether a Scope is open.
  [[nodiscard]] bool entered() const { return depth_ > 0; }
  /// How many times an outermost Scope has opened.
  [[nodiscard]] std::uint64_t entries() const { return entries_; }
  /// Whether any context has a Scope open on this thread.
  [[nodiscard]] static bool any_entered() { return current_ != nullptr; }

  /// Interrupts script each time that it has used `period` of processor time without returning to C++, to call `check`.
  /// That must not throw or run script, and may terminate(). Call this from `check`, or in a Scope with no script
  /// running.
  void watch(std::chrono::nanoseconds period, std::function<void()> check);

  /// From now on, has_collected() turns true at the end of each collection. Needs a Scope.
  void note_collections();
  [[nodiscard]] bool has_collected() const { return collected_.load(std::memory_order_relaxed); }
  void forget_collections() { collected_ = false; }

  Value undefined();
  Value null();
  Value global();
  Value object();
  Value array();
  Value from(Value value) { return value; }
  Value from(std::same_as<bool> auto value) { return boolean(value); }
  template <class Number>
    requires(std::is_arithmetic_v<Number> && !std::same_as<Number, bool>)
  Value from(Number value) {
    return number(static_cast<double>(value));
  }
  /// Bytes that are not UTF-8 become U+FFFD.
  Value from(std::string_view text);
  template <class Inner>
  Value from(const std::optional<Inner>& value) {
    return value ? from(*value) : undefined();
  }
  /// A new Uint8Array that holds a copy.
  Value bytes(std::span<const std::byte> data);
  /// Typed arrays over memory that must outlive the context.
  Value view(std::span<std::int32_t> memory);
  Value view(std::span<double> memory);
  /// Throws NativeError if the text is not JSON.
  Value parse_json(std::string_view text);
  Value error(ErrorType type, std::string_view code, std::string_view message);

  /// Runs a classic script, and gives the value of its last statement.
  Value evaluate(std::string_view source, std::string_view url, int first_line = 1);

  /// Wraps a callable that takes `const Arguments&` and returns nothing, or anything that from() takes. What it throws
  /// reaches script as an exception. It lives as long as the context, so make functions once and not for each call.
  template <class Body>
  Value function(Body body) {
    return make_function([this, body = std::move(body)](const Arguments& args) mutable {
      if constexpr (std::is_void_v<std::invoke_result_t<Body&, const Arguments&>>) {
        body(args);
        return undefined();
      } else {
        return from(body(args));
      }
    });
  }

  /// Sets `object[name]` to function(body).
  template <class Body>
  void define(Value object, std::string_view name, Body body) {
    object.set(name, function(std::move(body)));
  }

  /// A function of no arguments that script calls about ten times faster than an ordinary one, because the engine's
  /// lock is not dropped around it. The body must not throw or use the engine. A context has room for a few only.
  Value direct_function(std::function<double()> body);
  /// A direct function that runs promise jobs until there are none.
  Value microtask_drainer();

  [[nodiscard]] OpaqueJSContext* raw() const { return raw_; }
  [[nodiscard]] const OpaqueJSContextGroup* group() const { return group_; }
  /// Throws what an engine call reported through its exception parameter, if anything.
  void check(const OpaqueJSValue* exception);

 private:
  friend class Root;
  friend struct NativeCalls;

  struct NativeFunction {
    Context* context;
    std::function<Value(const Arguments&)> body;
  };
  static constexpr std::size_t kDirectFunctions = 8;

  Value boolean(bool value);
  Value number(double value);
  Value make_function(std::function<Value(const Arguments&)> body);
  void arm_watchdog();
  void close() noexcept;

  /// The context of this thread's innermost Scope: a direct function has no other way to find its own.
  static thread_local constinit Context* current_;

  OpaqueJSContext* raw_ = nullptr;
  const OpaqueJSContextGroup* group_ = nullptr;
  int depth_ = 0;
  std::uint64_t entries_ = 0;
  bool terminating_ = false;
  std::atomic<bool> collected_ = false;
  std::chrono::nanoseconds watch_period_{};
  std::function<void()> watch_check_;
  Root* roots_ = nullptr;
  std::array<Root, 4> error_types_;
  Root function_prototype_;
  std::deque<NativeFunction> functions_;
  std::array<std::function<double()>, kDirectFunctions> direct_functions_;
  std::size_t direct_function_count_ = 0;
};

}  // namespace tickloop::engine
