#pragma once

// Calling the host from script.

#include <memory>
#include <string>
#include <vector>

#include "tickloop/detail/host_cast.hpp"

namespace tickloop {

namespace host {
struct RuntimeLink;
}

/// A module that the host provides and scripts import. Define an export before loading a script that imports it.
/// Its members throw UsageError on another thread than the runtime's, after the script's end, and for a name in use.
class Module {
 public:
  Module(std::shared_ptr<host::RuntimeLink> link, std::string name) : link_(std::move(link)), name_(std::move(name)) {}

  /// Exports a function or a lambda, whose signature says how to convert. An argument of the wrong type is a TypeError,
  /// which gives its position, and its name if `parameter_names` does. What the callable throws, script can catch.
  template <class Callable>
  Module def(std::string_view name, Callable callable, std::vector<std::string> parameter_names = {}) {
    define(name, detail::bind<detail::HostCast>(std::move(callable)), std::move(parameter_names));
    return *this;
  }

  /// Exports a copy of a value.
  Module constant(std::string_view name, const Value& value);

 private:
  void define(std::string_view name, std::unique_ptr<detail::Bound> body, std::vector<std::string> parameter_names);

  std::shared_ptr<host::RuntimeLink> link_;
  std::string name_;
};

}  // namespace tickloop
