// What the engine knows about a value, and script cannot ask. engine/introspection.hpp says what each means.

#include "bindings/services.hpp"
#include "engine/introspection.hpp"

namespace tickloop::bindings {

void define_inspect(Binding& inspect, const Services& /*services*/) {
  using AnyObject = boundary::Typed<"object">;
  using AnyPromise = boundary::Typed<"Promise<unknown>">;
  using RejectionListener = boundary::Typed<"(promise: Promise<unknown>, reason: unknown) => void">;

  inspect.def("kindOf", engine::object_kind);
  inspect.def("haveSameShape", engine::have_same_shape);
  inspect.def("proxyTarget", [](AnyObject proxy) -> AnyObject { return engine::proxy_target(proxy); });
  inspect.def("promiseStatus", [](AnyPromise promise) { return static_cast<int>(engine::promise_status(promise)); });
  inspect.def("promiseResult", [](AnyPromise promise) { return engine::promise_result(promise); });
  inspect.def("promiseIsHandled", [](AnyPromise promise) { return engine::promise_is_handled(promise); });
  inspect.def("onUnhandledRejection", [](RejectionListener listener) { engine::on_unhandled_rejection(listener); });
}

}  // namespace tickloop::bindings
