#include "tickloop/module.hpp"

#include <fmt/core.h>

#include "host/exceptions.hpp"
#include "host/host.hpp"
#include "host/marshal.hpp"

namespace tickloop {
namespace {

using host::Host;

/// A host's function as script calls it.
struct Binding {
  Host& host;
  std::string name;
  std::vector<std::string> parameter_names;
  detail::HostFunction function;

  engine::Value operator()(const engine::Arguments& args) const {
    // The engine drops its lock around a native call. Taking it once is cheaper than once for each value.
    const engine::Context::Scope scope(host.context());
    try {
      return to_script(host, call(args));
    } catch (...) {
      throw engine::ScriptError(exception_for_script(host, std::current_exception()));
    }
  }

  [[nodiscard]] Value call(const engine::Arguments& args) const {
    Value::Array values;
    detail::Arguments arguments;
    try {
      values.reserve(function.arity);
      while (values.size() < function.arity) {
        values.push_back(from_script(host, args[values.size()]));
      }
      arguments.values = values;
      return function.body(arguments);
    } catch (const ConversionError& error) {
      const std::size_t position = values.size() < function.arity ? values.size() : arguments.converted;
      throw engine::NativeError(engine::ErrorType::type_error, "ERR_INVALID_ARG_TYPE", error.about(subject(position)));
    }
  }

  /// Past the last parameter, the error came from the function's own work.
  [[nodiscard]] std::string subject(std::size_t position) const {
    if (position == function.arity) return fmt::format("{}(): a value", name);
    if (parameter_names.empty()) return fmt::format("{}(): argument {}", name, position + 1);
    return fmt::format("{}(): argument {} ({})", name, position + 1, parameter_names[position]);
  }
};

void add_export(const host::Link& link, const std::string& module, std::string_view name,
                const std::function<engine::Value(Host&)>& make) {
  link.check_thread();
  Host* const host = link.host;
  if (host == nullptr || host->context().terminating()) throw UsageError("the script has ended");
  engine::Context& context = host->context();
  const engine::Context::Scope scope(context);
  const engine::Value refusal = host->bridge("addExport").call({context.from(module), context.from(name), make(*host)});
  if (refusal.is_string()) throw UsageError(refusal.to_string());
}

}  // namespace

void Module::define(std::string_view name, detail::HostFunction function, std::vector<std::string> parameter_names) {
  if (!parameter_names.empty() && parameter_names.size() != function.arity) {
    throw UsageError(fmt::format("{}() has {} parameters and {} names", name, function.arity, parameter_names.size()));
  }
  add_export(*link_, name_, name, [&](Host& host) {
    engine::Context& context = host.context();
    const engine::Value arity = context.from(function.arity);
    const engine::Value native =
        context.function(Binding{host, std::string(name), std::move(parameter_names), std::move(function)});
    return host.bridge("nameFunction").call({native, context.from(name), arity});
  });
}

Module Module::constant(std::string_view name, const Value& value) {
  add_export(*link_, name_, name, [&](Host& host) { return to_script(host, value); });
  return *this;
}

}  // namespace tickloop
