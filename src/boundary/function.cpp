#include "boundary/function.hpp"

#include <fmt/format.h>

namespace tickloop::boundary {

engine::NativeError Callee::refusal(const ConversionError& error, const detail::Call& call) const {
  const std::size_t position = call.converted;
  const bool is_receiver = position == detail::Call::kAtReceiver;
  std::string subject = is_accessor ? name : name + "()";
  if (is_receiver) {
    subject += ": this";
  } else if (position == arity) {
    subject += ": a value";  // Past the last parameter, the error came from the function's own work.
  } else if (!is_accessor) {
    subject += fmt::format(": argument {}", position + 1);
    if (!parameter_names.empty()) subject += fmt::format(" ({})", parameter_names[position]);
  }
  return {engine::ErrorType::type_error, is_receiver ? "ERR_INVALID_THIS" : "ERR_INVALID_ARG_TYPE",
          error.about(subject)};
}

engine::Value make_function(engine::Context& context, FunctionSpec spec) {
  Callee callee{std::move(spec.name), spec.body->arity(), std::move(spec.parameter_names), spec.is_accessor};
  auto explain = [callee = std::move(callee), translate = std::move(spec.translate)](const detail::Call& call) {
    try {
      throw;
    } catch (const ConversionError& error) {
      throw callee.refusal(error, call);
    } catch (...) {
      if (translate) throw engine::ScriptError(translate());
    }
  };
  return context.function({std::move(spec.body), std::move(explain), spec.is_constructor, spec.calls});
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
