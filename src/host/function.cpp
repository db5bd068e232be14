// What the host does to a script's functions, objects and modules.

#include "tickloop/function.hpp"

#include "boundary/cast.hpp"
#include "host/exceptions.hpp"
#include "host/host.hpp"
#include "host/marshal.hpp"
#include "host/value_access.hpp"

namespace tickloop {
namespace {

using detail::Operation;
using host::Host;
using host::KeptValue;

/// Runs `work` on the handle's value as one callback. The handle is taken by value because script may lead the host to
/// destroy whatever holds it.
void with_value(std::shared_ptr<KeptValue> handle, auto work) {  // NOLINT(performance-unnecessary-value-param)
  Host& host = host::require_state(handle).link->reach();
  const auto run = [&] { work(host, host.find(*handle)); };
  host.call(std::cref(run));
}

/// Gives what `use` makes of the arguments, which meanwhile lie where the collector sees them.
engine::Value with_arguments(Host& host, std::span<const Value> arguments, auto use) {
  std::array<const OpaqueJSValue*, 8> few{};
  if (arguments.size() <= few.size()) {
    for (std::size_t index = 0; index < arguments.size(); ++index) {
      few[index] = to_script(host, arguments[index]).raw();
    }
    return use(std::span(few.data(), arguments.size()));
  }
  const engine::Root array(to_script_array(host, arguments));
  std::vector<const OpaqueJSValue*> many(arguments.size());
  for (std::size_t index = 0; index < many.size(); ++index) {
    many[index] = array.get().at(index).raw();
  }
  return use(many);
}

engine::Value call_function(Host& host, engine::Value function, const OpaqueJSValue* receiver,
                            std::span<const Value> arguments) {
  ++host.counts().calls_into_script;
  return with_arguments(host, arguments, [&](auto raw) { return function.apply(receiver, raw); });
}

engine::Value construct_object(Host& host, engine::Value type, std::span<const Value> arguments) {
  if (!type.is_constructor()) {
    if (type.is_function()) throw ConversionError("a class", "a function that is no constructor");
    boundary::refuse(type, "a class");
  }
  ++host.counts().calls_into_script;
  return with_arguments(host, arguments, [&](auto raw) { return type.construct(raw); });
}

/// A member that is to be called. What is wrong with it is said of its name.
engine::Value callable_member(engine::Value member, const detail::Request& request) {
  try {
    if (request.operation == Operation::construct_member && !member.is_constructor())
      boundary::refuse(member, "a class");
    if (!member.is_function()) boundary::refuse(member, "a function");
    return member;
  } catch (const ConversionError& error) {
    throw error.within(request.name);
  }
}

engine::Value operate(Host& host, const KeptValue& handle, engine::Value target, const detail::Request& request,
                      std::span<const Value> arguments) {
  const auto name = [&] { return host.context().from(request.name); };
  const auto member = [&] {
    return request.is_module ? host.read_export(handle, request.name) : target.get(request.name);
  };
  switch (request.operation) {
    case Operation::read:
      return target;
    case Operation::call:
      return call_function(host, target, nullptr, arguments);
    case Operation::construct:
      return construct_object(host, target, arguments);
    case Operation::get:
      return member();
    case Operation::set:
      return host.bridge("assign").call({target, name(), to_script(host, arguments[0])});
    case Operation::has:
      if (!request.is_module) return host.bridge("hasProperty").call({target, name()});
      return host.context().from(!host.bridge("findExport").call({target, name()}).is_undefined());
    case Operation::call_member:
      return call_function(host, callable_member(member(), request), request.is_module ? nullptr : target.raw(),
                           arguments);
    case Operation::construct_member:
      return construct_object(host, callable_member(member(), request), arguments);
    case Operation::keys:
      break;
  }
  return host.bridge("keys").call({target});
}

void trace_call(Host& host, engine::Value target, const detail::Request& request) {
  if (request.operation == Operation::call_member || request.operation == Operation::construct_member) {
    host.call_tracer()(request.name);
  } else if (request.operation == Operation::call || request.operation == Operation::construct) {
    const engine::Value name = target.get("name");
    host.call_tracer()(name.is_string() ? name.to_string() : "");
  }
}

bool has_expired(const std::shared_ptr<KeptValue>& handle) {
  return !handle || handle->link->host == nullptr;
}

}  // namespace

Value detail::perform(const std::shared_ptr<KeptValue>& handle, const Request& request,
                      std::span<const Value> arguments, const Form& result) {
  std::optional<double> number;
  std::optional<Value> copy;
  with_value(handle, [&, kept = handle.get()](Host& host, engine::Value target) {
    if (host.call_tracer()) trace_call(host, target, request);
    const engine::Value value = operate(host, *kept, target, request, arguments);
    if (result.kind == Form::Kind::number && value.is_number()) {
      number = value.to_number();  // The commonest result is spared two moves of a Value.
    } else if (result.kind == Form::Kind::promise) {
      copy = host::hold_future(host.futures().watch(value));  // As with `await`, a result that is no promise will do.
    } else if (result.kind != Form::Kind::nothing) {
      copy = from_script(host, value, result);
    }
  });
  if (number) return *number;
  return copy ? std::move(*copy) : Value();
}

void Function::post_call(Value::Array arguments) const {
  host::require_state(handle_).link->post_work(
      [handle = handle_, arguments = std::move(arguments)](Host& host) mutable {
        host.enqueue({.event = "posted"}, [&host, handle, arguments = std::move(arguments)] {
          engine::Value list = host.context().undefined();
          if (const auto failure = capture_failure(host, [&] { list = to_script_array(host, arguments); })) {
            host.dispatcher().dispatch(host.bridge("raise"), {exception_for_script(host, failure)});
            return;
          }
          ++host.counts().calls_into_script;
          host.dispatcher().dispatch(host.bridge("apply"), {host.find(*handle), host.context().undefined(), list});
        });
      });
}

bool Function::expired() const {
  return has_expired(handle_);
}

Function Convert<Function>::from(const Value& value) {
  return Function(ValueAccess::get<Value::Kind::function>(value));
}

Value Convert<Function>::to(const Function& function) {
  host::require_state(function.handle_);
  return ValueAccess::make(function.handle_);
}

bool ScriptObject::has(std::string_view name) const {
  return detail::perform<bool>(handle_, {.operation = Operation::has, .name = name});
}

std::vector<std::string> ScriptObject::keys() const {
  return detail::perform<std::vector<std::string>>(handle_, {.operation = Operation::keys});
}

bool ScriptObject::expired() const {
  return has_expired(handle_);
}

bool Exports::has(std::string_view name) const {
  return detail::perform<bool>(handle_, {.operation = Operation::has, .is_module = true, .name = name});
}

Future Exports::loaded() const {
  const std::shared_ptr<KeptValue> handle = handle_;
  try {
    std::optional<Future> future;
    with_value(handle, [&](Host& host, engine::Value entry) {
      future = host.futures().watch(host.bridge("whenLoaded").call({entry}), handle->id);
    });
    return std::move(*future);
  } catch (const Error&) {
    const std::optional<Error> cause = handle->link->failure_of(handle->id);
    if (!cause) throw;
    const host::Result failed{.failure = std::make_exception_ptr(*cause)};
    return Future(std::make_shared<host::FutureState>(host::FutureState{.link = handle->link, .result = failed}));
  }
}

}  // namespace tickloop
