#pragma once

// One call from script into C++, as far as the public headers must know it. Nothing in `detail` is API.

#include <cstddef>
#include <map>
#include <span>
#include <string>
#include <vector>

struct OpaqueJSValue;

namespace tickloop::engine {
class Context;
}

namespace tickloop::detail {

/// A script's value, for the length of one call.
struct Borrowed {
  engine::Context* context;
  const OpaqueJSValue* raw;
};

struct Call {
  /// A method starts `converted` here, to take `this` ahead of its arguments. One more wraps round to 0.
  static constexpr std::size_t kAtReceiver = ~std::size_t{0};

  engine::Context& context;
  std::span<const OpaqueJSValue* const> arguments;
  /// `this`, or for a constructor `new.target`.
  const OpaqueJSValue* receiver;
  /// How many arguments were of the right type, so that an error can name the next.
  std::size_t converted = 0;

  /// Undefined if the caller gave too few.
  [[nodiscard]] Borrowed next() const;
};

/// The TypeScript of the named types that signatures have mentioned, by name.
using NamedTypes = std::map<std::string, std::string>;

/// A function's types, in TypeScript.
struct Signature {
  std::vector<std::string> parameters;
  std::string result;
};

/// A C++ callable, with the conversions that its signature chose.
class Bound {
 public:
  virtual ~Bound() = default;

  virtual const OpaqueJSValue* invoke(Call& call) = 0;
  [[nodiscard]] virtual std::size_t arity() const = 0;
  /// Only for built-ins. A host's function has a Form.
  [[nodiscard]] virtual Signature signature(NamedTypes& /*types*/) const { return {}; }
};

}  // namespace tickloop::detail
