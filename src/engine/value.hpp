#pragma once

#include <cstddef>
#include <cstdint>
#include <exception>
#include <initializer_list>
#include <memory>
#include <optional>
#include <span>
#include <stdexcept>
#include <string>
#include <string_view>

#include "tickloop/detail/call.hpp"

namespace tickloop::engine {

class Context;

/// A script value, borrowed. The collector sees the C++ stack but not the C++ heap, so keep a Value only in a local
/// variable, inside a Context::Scope or a native function. Use a Root for anything longer.
///
/// Anything that can run script (a getter, a coercion, a call) throws ScriptError or Terminated.
class Value {
 public:
  Value(Context& context, const OpaqueJSValue* raw) : context_(&context), raw_(raw) {}
  Value(detail::Borrowed value) : context_(value.context), raw_(value.raw) {}
  operator detail::Borrowed() const { return {context_, raw_}; }

  [[nodiscard]] bool is_undefined() const;
  [[nodiscard]] bool is_null() const;
  [[nodiscard]] bool is_boolean() const;
  [[nodiscard]] bool is_number() const;
  [[nodiscard]] bool is_string() const;
  [[nodiscard]] bool is_object() const;
  [[nodiscard]] bool is_function() const;
  [[nodiscard]] bool is_constructor() const;
  [[nodiscard]] bool is_array() const;
  [[nodiscard]] bool is_bigint() const;

  [[nodiscard]] bool to_boolean() const;
  [[nodiscard]] double to_number() const;
  [[nodiscard]] int to_int() const;
  /// UTF-8. A lone surrogate becomes U+FFFD.
  [[nodiscard]] std::string to_string() const;
  /// Empty unless this BigInt fits.
  [[nodiscard]] std::optional<std::int64_t> to_int64() const;
  [[nodiscard]] std::optional<std::uint64_t> to_uint64() const;

  [[nodiscard]] Value get(std::string_view name) const;
  [[nodiscard]] Value at(std::size_t index) const;
  [[nodiscard]] std::size_t length() const;
  void set(std::string_view name, Value value) const;
  /// Defines a property that does not show in enumeration, as methods are.
  void define_hidden(std::string_view name, Value value) const;
  void set_prototype(Value prototype) const;
  /// The names of the enumerable properties.
  [[nodiscard]] std::vector<std::string> keys() const;
  void set_at(std::size_t index, Value value) const;

  // NOLINTNEXTLINE(modernize-use-nodiscard): many calls are made for their effect.
  Value call(std::initializer_list<Value> arguments = {}) const;
  /// The arguments must be where the collector sees them. The receiver is an object, or null.
  [[nodiscard]] Value apply(const OpaqueJSValue* receiver, std::span<const OpaqueJSValue* const> arguments) const;
  [[nodiscard]] Value construct(std::span<const OpaqueJSValue* const> arguments) const;

  [[nodiscard]] Context& context() const { return *context_; }
  [[nodiscard]] const OpaqueJSValue* raw() const { return raw_; }

 private:
  [[nodiscard]] OpaqueJSValue* as_object() const;

  Context* context_;
  const OpaqueJSValue* raw_;
};

/// Keeps a value from the collector. It empties itself when its context closes, so it may outlive the context.
/// Use and destroy it on the context's thread.
class Root {
 public:
  Root() = default;
  explicit Root(Value value);
  /// One that does not keep its object, and only tells whether it has been collected.
  static Root weak(Value object);
  Root(Root&& other) noexcept;
  Root& operator=(Root&& other) noexcept;
  ~Root() { reset(); }

  explicit operator bool() const { return context_ != nullptr; }
  /// Throws Terminated if the root is empty.
  [[nodiscard]] Value get() const;
  /// Whether get() would give a value that has not been collected.
  [[nodiscard]] bool is_alive() const;
  void reset() noexcept;

 private:
  void link(Context& context, const OpaqueJSValue* raw) noexcept;
  void unlink() noexcept;

  Context* context_ = nullptr;
  const OpaqueJSValue* raw_ = nullptr;
  void* weak_ = nullptr;
  Root* previous_ = nullptr;
  Root* next_ = nullptr;
};

/// A value that script threw. Leaving a native function with it throws the same value on.
class ScriptError : public std::exception {
 public:
  explicit ScriptError(Value thrown) : thrown_(std::make_shared<Root>(thrown)) {}
  [[nodiscard]] const char* what() const noexcept override { return "a script threw an exception"; }
  [[nodiscard]] Value value() const { return thrown_->get(); }

 private:
  std::shared_ptr<Root> thrown_;
};

/// The context is ending, and no more script may run in it.
class Terminated : public std::exception {
 public:
  [[nodiscard]] const char* what() const noexcept override { return "the script has ended"; }
};

enum class ErrorType { error, type_error, range_error, syntax_error };

/// Thrown by a native function to give script an error of that type, with a `code` unless it is empty.
class NativeError : public std::runtime_error {
 public:
  NativeError(ErrorType type, std::string code, const std::string& message)
      : std::runtime_error(message), type_(type), code_(std::move(code)) {}
  [[nodiscard]] ErrorType type() const { return type_; }
  [[nodiscard]] const std::string& code() const { return code_; }

 private:
  ErrorType type_;
  std::string code_;
};

}  // namespace tickloop::engine
