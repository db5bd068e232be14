#pragma once

// Makes a script's function of a bound callable, for a built-in or for a host.

#include <functional>
#include <memory>
#include <string>
#include <vector>

#include "engine/context.hpp"

namespace tickloop::boundary {

struct FunctionSpec {
  std::string name;
  std::unique_ptr<detail::Bound> body;
  /// For messages and declarations. There are none, or as many as there are parameters.
  std::vector<std::string> parameter_names;
  /// Gives script's value for the exception that is being handled, in place of Context::current_exception().
  std::function<engine::Value()> translate;
  bool is_constructor = false;
};

/// An argument of the wrong type is a TypeError that names the function and the parameter.
engine::Value make_function(engine::Context& context, FunctionSpec spec);

/// As in "(a0: string, a1?: number | undefined)".
std::string declare_parameters(const std::vector<std::string>& types, const std::vector<std::string>& names = {});

}  // namespace tickloop::boundary
