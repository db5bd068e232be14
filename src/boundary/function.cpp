#include "boundary/function.hpp"

#include <fmt/format.h>

#include "tickloop/value.hpp"

namespace tickloop::boundary {
namespace {

struct FailureExplainer {
  std::string name;
  std::size_t arity;
  std::vector<std::string> parameter_names;
  std::function<engine::Value()> translate;

  void operator()(const detail::Call& call) const {
    try {
      throw;
    } catch (const ConversionError& error) {
      throw engine::NativeError(engine::ErrorType::type_error, "ERR_INVALID_ARG_TYPE",
                                error.about(subject(call.converted)));
    } catch (...) {
      if (translate) throw engine::ScriptError(translate());
    }
  }

  /// Past the last parameter, the error came from the function's own work.
  [[nodiscard]] std::string subject(std::size_t position) const {
    if (position == arity) return fmt::format("{}(): a value", name);
    if (parameter_names.empty()) return fmt::format("{}(): argument {}", name, position + 1);
    return fmt::format("{}(): argument {} ({})", name, position + 1, parameter_names[position]);
  }
};

}  // namespace

engine::Value make_function(engine::Context& context, FunctionSpec spec) {
  FailureExplainer explainer{std::move(spec.name), spec.body->arity(), std::move(spec.parameter_names),
                             std::move(spec.translate)};
  return context.function({std::move(spec.body), std::move(explainer), spec.is_constructor});
}

std::string declare_parameters(const std::vector<std::string>& types, const std::vector<std::string>& names) {
  std::size_t required = types.size();
  while (required > 0 && types[required - 1].ends_with(" | undefined")) {
    --required;
  }
  std::vector<std::string> parameters;
  for (std::size_t index = 0; index < types.size(); ++index) {
    const std::string name = names.empty() ? fmt::format("a{}", index) : names[index];
    parameters.push_back(fmt::format("{}{}: {}", name, index < required ? "" : "?", types[index]));
  }
  return fmt::format("({})", fmt::join(parameters, ", "));
}

}  // namespace tickloop::boundary
