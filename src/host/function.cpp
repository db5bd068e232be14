#include "tickloop/function.hpp"

#include "host/exceptions.hpp"
#include "host/host.hpp"
#include "host/marshal.hpp"
#include "host/value_access.hpp"

namespace tickloop {
namespace {

using host::Host;
using host::KeptValue;

/// Runs `work` on the handle's value as one callback, and gives what it returns. The handle is taken by value because
/// script may lead the host to destroy whatever holds it.
template <class Work>
auto with_value(std::shared_ptr<KeptValue> handle, Work work) {  // NOLINT(performance-unnecessary-value-param)
  Host& host = handle->link->reach();
  std::optional<std::invoke_result_t<Work, Host&, engine::Value>> result;
  host.call([&] { result.emplace(work(host, host.find(*handle))); });
  return std::move(*result);
}

engine::Value apply(Host& host, engine::Value function, std::span<const Value> arguments) {
  return host.bridge("apply").call({function, host.context().undefined(), to_script_array(host, arguments)});
}

}  // namespace

void Function::call_for_effect(std::span<const Value> arguments) const {
  with_value(handle_, [&](Host& host, engine::Value function) {
    apply(host, function, arguments);
    return std::monostate();
  });
}

Value Function::call_for_value(std::span<const Value> arguments) const {
  return with_value(handle_, [&](Host& host, engine::Value function) {  //
    return from_script(host, apply(host, function, arguments));
  });
}

Future Function::call_for_future(std::span<const Value> arguments) const {
  return with_value(handle_, [&](Host& host, engine::Value function) {
    return host.futures().watch(apply(host, function, arguments));
  });
}

void Function::post_call(Value::Array arguments) const {
  handle_->link->post_work([handle = handle_, arguments = std::move(arguments)](Host& host) mutable {
    host.enqueue({.event = "posted"}, [&host, handle, arguments = std::move(arguments)] {
      engine::Value list = host.context().undefined();
      if (const auto failure = capture_failure(host, [&] { list = to_script_array(host, arguments); })) {
        host.dispatcher().dispatch(host.bridge("raise"), {exception_for_script(host, failure)});
        return;
      }
      host.dispatcher().dispatch(host.bridge("apply"), {host.find(*handle), host.context().undefined(), list});
    });
  });
}

bool Function::expired() const {
  return handle_->link->host == nullptr;
}

Function Convert<Function>::from(const Value& value) {
  return Function(ValueAccess::get<Value::Kind::function>(value));
}

Value Convert<Function>::to(const Function& function) {
  return ValueAccess::make(function.handle_);
}

Future Exports::loaded() const {
  const std::shared_ptr<KeptValue> handle = handle_;
  try {
    return with_value(handle, [&](Host& host, engine::Value entry) {
      return host.futures().watch(host.bridge("whenLoaded").call({entry}), handle->id);
    });
  } catch (const Error&) {
    const std::optional<Error> cause = handle->link->failure_of(handle->id);
    if (!cause) throw;
    const host::Result failed{.failure = std::make_exception_ptr(*cause)};
    return Future(std::make_shared<host::FutureState>(host::FutureState{.link = handle->link, .result = failed}));
  }
}

Value Exports::read(std::string_view name) const {
  return with_value(handle_, [&](Host& host, engine::Value entry) {
    return from_script(host, host.bridge("readExport").call({entry, host.context().from(name)}));
  });
}

}  // namespace tickloop
