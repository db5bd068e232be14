#include "tickloop/module.hpp"

#include <fmt/core.h>

#include "boundary/function.hpp"
#include "host/exceptions.hpp"
#include "host/host.hpp"
#include "host/marshal.hpp"

namespace tickloop {
namespace {

using host::Host;

void add_export(const host::RuntimeLink& link, const std::string& module, std::string_view name,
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

Value detail::copy_from_script(Borrowed value) {
  return from_script(value.context->attached<Host>(), value);
}

const OpaqueJSValue* detail::copy_to_script(engine::Context& context, const Value& value) {
  return to_script(context.attached<Host>(), value).raw();
}

void Module::define(std::string_view name, std::unique_ptr<detail::Bound> body,
                    std::vector<std::string> parameter_names) {
  if (!parameter_names.empty() && parameter_names.size() != body->arity()) {
    throw UsageError(fmt::format("{}() has {} parameters and {} names", name, body->arity(), parameter_names.size()));
  }
  add_export(*link_, name_, name, [&](Host& host) {
    const auto translate = [&host] { return exception_for_script(host, std::current_exception()); };
    const engine::Value function = boundary::make_function(
        host.context(), {std::string(name), std::move(body), std::move(parameter_names), translate});
    return host.bridge("nameFunction").call({function, host.context().from(name)});
  });
}

Module Module::constant(std::string_view name, const Value& value) {
  add_export(*link_, name_, name, [&](Host& host) { return to_script(host, value); });
  return *this;
}

}  // namespace tickloop
