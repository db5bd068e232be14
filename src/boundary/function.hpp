#pragma once

// Makes a script's function of a bound callable, for a built-in or for a host.

#include <functional>
#include <memory>
#include <string>
#include <vector>

#include "engine/context.hpp"
#include "tickloop/value.hpp"

namespace tickloop::boundary {

struct FunctionSpec {
  std::string name;
  std::unique_ptr<detail::Bound> body;
  /// For messages and declarations. There are none, or as many as there are parameters.
  std::vector<std::string> parameter_names;
  /// Gives script's value for the exception that is being handled, in place of Context::current_exception().
  std::function<engine::Value()> translate;
  bool is_constructor = false;
  /// A getter or a setter, which a message calls by the name of its property.
  bool is_accessor = false;
  /// Goes up with each call, unless it is null.
  std::uint64_t* calls = nullptr;
};

/// What a message says of a function.
struct Callee {
  std::string name;
  std::size_t arity;
  std::vector<std::string> parameter_names;
  bool is_accessor = false;

  /// The TypeError for a value that could not be converted when `call` had got that far.
  [[nodiscard]] engine::NativeError refusal(const ConversionError& error, const detail::Call& call) const;
};

/// An argument of the wrong type is a TypeError that names the function and the parameter.
engine::Value make_function(engine::Context& context, FunctionSpec spec);

/// As in "(a0: string, a1?: number | undefined)".
std::string declare_parameters(const std::vector<std::string>& types, const std::vector<std::string>& names = {});

}  // namespace tickloop::boundary
