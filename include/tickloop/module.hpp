#pragma once

// Calling the host from script.

#include <functional>
#include <tuple>

#include "tickloop/convert.hpp"

namespace tickloop {

namespace host {
struct Link;
}

namespace detail {

/// std::function takes only what can be copied, so anything else is shared.
template <class Callable>
auto copyable(Callable callable) {
  if constexpr (std::is_copy_constructible_v<Callable>) {
    return callable;
  } else {
    return [shared = std::make_shared<Callable>(std::move(callable))](auto&&... args) -> decltype(auto) {
      return (*shared)(std::forward<decltype(args)>(args)...);
    };
  }
}

/// One call's arguments. `converted` counts those that were of the right type, so that an error can name the next.
struct Arguments {
  std::span<const Value> values;
  std::size_t converted = 0;

  template <class Parameter>
  Parameter next() {
    auto argument = values[converted].as<Parameter>();
    ++converted;
    return argument;
  }
};

struct HostFunction {
  std::size_t arity;
  std::function<Value(Arguments&)> body;
};

template <class Callable, class Result, class... Parameters>
HostFunction bind(Callable callable, std::function<Result(Parameters...)>* /*signature*/) {
  auto body = [callable = copyable(std::move(callable))]([[maybe_unused]] Arguments& arguments) mutable {
    // Braces convert from left to right.
    std::tuple<std::decay_t<Parameters>...> converted{arguments.next<std::decay_t<Parameters>>()...};
    if constexpr (std::is_void_v<Result>) {
      std::apply(callable, std::move(converted));
      return Value();
    } else {
      return Value(std::apply(callable, std::move(converted)));
    }
  };
  return {sizeof...(Parameters), std::move(body)};
}

}  // namespace detail

/// A module that the host provides and scripts import. Define an export before loading a script that imports it.
/// Its members throw UsageError on another thread than the runtime's, after the script's end, and for a name in use.
class Module {
 public:
  Module(std::shared_ptr<host::Link> link, std::string name) : link_(std::move(link)), name_(std::move(name)) {}

  /// Exports a function or a lambda, whose signature says how to convert. An argument of the wrong type is a TypeError,
  /// which gives its position, and its name if `parameter_names` does. What the callable throws, script can catch.
  template <class Callable>
  Module def(std::string_view name, Callable callable, std::vector<std::string> parameter_names = {}) {
    using Signature = decltype(std::function(std::move(callable)));
    define(name, detail::bind(std::move(callable), static_cast<Signature*>(nullptr)), std::move(parameter_names));
    return *this;
  }

  /// Exports a copy of a value.
  Module constant(std::string_view name, const Value& value);

 private:
  void define(std::string_view name, detail::HostFunction function, std::vector<std::string> parameter_names);

  std::shared_ptr<host::Link> link_;
  std::string name_;
};

}  // namespace tickloop
