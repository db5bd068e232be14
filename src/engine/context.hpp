#pragma once

#include <array>
#include <atomic>
#include <chrono>
#include <concepts>
#include <cstdint>
#include <deque>
#include <functional>
#include <map>
#include <optional>
#include <type_traits>
#include <vector>

#include "engine/instances.hpp"
#include "engine/layout.hpp"
#include "engine/spare_group.hpp"
#include "engine/value.hpp"
#include "tickloop/detail/call.hpp"

struct OpaqueJSContext;
struct OpaqueJSContextGroup;

namespace tickloop::engine {

/// An address that stands for a type.
template <class T>
inline constexpr char kTypeKey = 0;

/// What script calls.
struct NativeFunction {
  std::unique_ptr<detail::Bound> body;
  /// Called while what the body threw is being handled. It may throw something better in its place.
  std::function<void(const detail::Call&)> explain_failure;
  /// Whether `new` may call it, with `new.target` as the receiver.
  bool is_constructor = false;
  /// Goes up with each call, unless it is null.
  std::uint64_t* calls = nullptr;
};

/// Keeps a table of weak Roots in step with the collector.
class CollectionObserver {
 public:
  /// A full collection has been asked for. This must run neither script nor a host's code.
  virtual void before_forced_collection() = 0;
  /// There has been a collection since the last call. This may run anything.
  virtual void after_collection() = 0;

 protected:
  ~CollectionObserver() = default;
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
    std::array<std::uintptr_t, 4> dropped_locks_{};
  };

  /// Whether it may take over the group of this thread's last context, and leave its own to the next.
  enum class Group { fresh, passed_on };

  /// setup.hpp says what the signal is.
  explicit Context(std::optional<int> collector_signal = std::nullopt, Group group = Group::fresh);
  ~Context();
  Context(const Context&) = delete;
  Context& operator=(const Context&) = delete;

  /// Ends all script in this context, for good. Running script unwinds without `catch` or `finally` as soon as the
  /// current native function returns, queued promise jobs are dropped, and the context closes with its outermost Scope.
  void terminate() {
    // Only the end of their group drops promise jobs, and inside a Scope some may be queued.
    if (entered() && !terminating_) passes_group_on_ = false;
    terminating_ = true;
  }
  [[nodiscard]] bool terminating() const { return terminating_; }
  /// Whether a Scope is open.
  [[nodiscard]] bool entered() const { return depth_ > 0; }
  /// How many times an outermost Scope has opened.
  [[nodiscard]] std::uint64_t entries() const { return entries_; }
  /// Whether any context has a Scope open on this thread.
  [[nodiscard]] static bool any_entered() { return current_ != nullptr; }
  /// The context of this thread's innermost Scope, or null.
  [[nodiscard]] static Context* current() { return current_; }

  /// Interrupts script each time that it has used `period` of processor time without returning to C++, to call `check`.
  /// That must not throw or run script, and may terminate(). Call this from `check`, or in a Scope with no script
  /// running.
  void watch(std::chrono::nanoseconds period, std::function<void()> check);

  /// Null stops it.
  void set_collection_observer(CollectionObserver* observer);
  [[nodiscard]] CollectionObserver* collection_observer() const { return observer_; }
  /// Tells the observer if there has been a collection. The end of each outermost Scope does this.
  void announce_collections() {
    if (has_unannounced_collection_.load(std::memory_order_relaxed)) announce_collection();
  }

  /// Entering script from outside reads the thread's processor time for the watchdog, which costs more than a call.
  /// This makes one entry serve every call until leave_script(). Each does nothing unless just one Scope is open, and
  /// no script may be running.
  void stay_in_script();
  void leave_script();

  /// Between these two, which nest, that typed array's memory stays where it is. If script is entered meanwhile, its
  /// buffer can never again be detached.
  void hold_view(Value view);
  void release_view() { held_views_.pop_back(); }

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
  /// The same, for bytes that nothing else needs. Many are not copied.
  Value bytes(std::vector<std::byte>&& data);
  /// Typed arrays over memory that must outlive the context.
  Value view(std::span<std::int32_t> memory);
  Value view(std::span<double> memory);
  /// A typed array that shares ownership of its memory, and cannot be detached. Any thread may be the one to let go.
  Value view(layout::Element element, std::span<std::byte> memory, std::shared_ptr<void> owner);
  Value bigint(std::int64_t integer);
  Value bigint(std::uint64_t integer);
  /// Throws NativeError if the text is not JSON.
  Value parse_json(std::string_view text);
  Value error(ErrorType type, std::string_view code, std::string_view message);

  /// Runs a classic script, and gives the value of its last statement.
  Value evaluate(std::string_view source, std::string_view url, int first_line = 1);

  /// What it throws reaches script as an exception. It lives as long as the context, so make functions once and not for
  /// each call. src/boundary makes them from signatures.
  Value function(NativeFunction function);
  /// The script's value for the C++ exception that is being handled.
  Value current_exception();
  /// Runs promise jobs until there are none.
  void drain_microtasks();

  Instances& instances() { return instances_; }
  /// A root of the context's own for each `key`, which is any address. It starts out empty.
  Root& root_for(const void* key) { return keyed_roots_[key]; }

  /// Lets code that has only the context find the one object of that type that works with it.
  template <class Owner>
  void attach(Owner& owner) {
    attached_[&kTypeKey<Owner>] = &owner;
  }
  template <class Owner>
  [[nodiscard]] Owner& attached() const {
    return *static_cast<Owner*>(attached_.at(&kTypeKey<Owner>));
  }

  [[nodiscard]] OpaqueJSContext* raw() const { return raw_; }
  [[nodiscard]] const OpaqueJSContextGroup* group() const { return group_; }
  /// Throws what an engine call reported through its exception parameter, if anything.
  void check(const OpaqueJSValue* exception);

 private:
  friend class Root;

  Value boolean(bool value);
  Value number(double value);
  void arm_watchdog();
  void announce_collection();
  void pin_held_views();
  void close() noexcept;

  static thread_local constinit Context* current_;

  bool passes_group_on_;
  GroupOrigin group_origin_;
  /// For native functions, which stay in a group that is passed on until they are collected.
  std::shared_ptr<bool> is_open_ = std::make_shared<bool>(true);
  OpaqueJSContext* raw_ = nullptr;
  const OpaqueJSContextGroup* group_ = nullptr;
  int depth_ = 0;
  std::uint64_t entries_ = 0;
  bool terminating_ = false;
  std::chrono::nanoseconds watch_period_{};
  std::function<void()> watch_check_;
  CollectionObserver* observer_ = nullptr;
  std::atomic<bool> has_unannounced_collection_ = false;
  /// A jsc::EntryScope, or zeros.
  std::array<const void*, 2> lasting_entry_{};
  std::vector<const OpaqueJSValue*> held_views_;
  Root* roots_ = nullptr;
  std::array<Root, 4> error_types_;
  std::deque<NativeFunction> functions_;
  Instances instances_;
  std::map<const void*, Root> keyed_roots_;
  std::map<const void*, void*> attached_;
};

}  // namespace tickloop::engine
