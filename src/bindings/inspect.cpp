#include "bindings/inspect.hpp"

#include "engine/context.hpp"
#include "engine/introspection.hpp"

namespace tickloop::bindings {

using engine::Arguments;

engine::Value make_inspect_binding(engine::Context& context) {
  const engine::Value binding = context.object();
  context.define(binding, "kindOf", [](const Arguments& args) { return engine::object_kind(args[0]); });
  context.define(binding, "proxyTarget", [](const Arguments& args) { return engine::proxy_target(args[0]); });
  context.define(binding, "promiseStatus",
                 [](const Arguments& args) { return static_cast<int>(engine::promise_status(args[0])); });
  context.define(binding, "promiseResult", [](const Arguments& args) { return engine::promise_result(args[0]); });
  return binding;
}

}  // namespace tickloop::bindings
