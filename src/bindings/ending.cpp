#include "bindings/ending.hpp"

#include <utility>

namespace tickloop::bindings {

using engine::Arguments;
using engine::Value;

Error read_error(Value description) {
  const auto text = [&](std::string_view name) {
    const Value field = description.get(name);
    return field.is_string() ? field.to_string() : std::string();
  };
  return Error({.name = text("name"),
                .message = text("message"),
                .code = text("code"),
                .stack = text("stack"),
                .file = text("file"),
                .line = description.get("line").to_int(),
                .column = description.get("column").to_int(),
                .report = text("report")});
}

Value ending_binding(engine::Context& context, const std::function<void(Outcome)>& end) {
  const Value binding = context.object();
  context.define(binding, "exit", [end](const Arguments& args) {
    Outcome outcome{.status = args[0].to_int(), .reason = ExitReason::exit};
    if (args[1].is_string()) outcome.result = args[1].to_string();
    end(std::move(outcome));
  });
  context.define(binding, "fail", [end](const Arguments& args) {  //
    end({.status = args[0].to_int(), .error = read_error(args[1])});
  });
  return binding;
}

}  // namespace tickloop::bindings
