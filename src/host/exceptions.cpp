#include "host/exceptions.hpp"

#include "boundary/containers.hpp"
#include "boundary/outcome.hpp"
#include "host/host.hpp"
#include "tickloop/value.hpp"

namespace tickloop::host {
namespace {

using engine::ErrorType;

class ThrownByScript : public Error {
 public:
  ThrownByScript(Error description, std::shared_ptr<KeptValue> thrown)
      : Error(std::move(description)), value(std::move(thrown)) {}

  std::shared_ptr<KeptValue> value;
};

Error describe(Host& host, engine::Value thrown) {
  try {
    return Error(boundary::from_script<boundary::ErrorDescription>(host.bridge("describe").call({thrown})));
  } catch (const engine::ScriptError&) {
    // Describing takes script, for which a stack overflow leaves no room.
    return Error({.name = "RangeError", .message = "Maximum call stack size exceeded."});
  }
}

engine::Value remake(Host& host, const Error& error) {
  engine::Context& context = host.context();
  return host.bridge("makeError")
      .call({context.from(error.name()), context.from(error.message()), context.from(error.code()),
             context.from(error.stack())});
}

}  // namespace

std::exception_ptr exception_for_host(Host& host, engine::Value thrown) {
  return std::make_exception_ptr(ThrownByScript(describe(host, thrown), host.keep(thrown)));
}

engine::Value exception_for_script(Host& host, const std::exception_ptr& exception) {
  engine::Context& context = host.context();
  try {
    std::rethrow_exception(exception);
  } catch (const engine::Terminated&) {
    throw;
  } catch (const engine::ScriptError& error) {
    return error.value();
  } catch (const engine::NativeError& error) {
    return context.error(error.type(), error.code(), error.what());
  } catch (const ThrownByScript& error) {
    return error.value->link == host.link() ? host.find(*error.value) : remake(host, error);
  } catch (const Error& error) {
    return remake(host, error);
  } catch (const std::invalid_argument& error) {
    return context.error(ErrorType::type_error, "", error.what());
  } catch (const std::out_of_range& error) {
    return context.error(ErrorType::range_error, "", error.what());
  } catch (const std::exception& error) {
    return context.error(ErrorType::error, "", error.what());
  } catch (...) {
    return context.error(ErrorType::error, "", "The host threw something that is not a std::exception");
  }
}

engine::Value make_host_function(Host& host, boundary::FunctionSpec spec) {
  spec.translate = [&host] { return exception_for_script(host, std::current_exception()); };
  spec.calls = &host.counts().calls_into_host;
  return boundary::make_function(host.context(), std::move(spec));
}

std::exception_ptr capture_failure(Host& host, const std::function<void()>& work) {
  try {
    work();
    return nullptr;
  } catch (const engine::Terminated&) {
    throw;
  } catch (const engine::ScriptError& error) {
    return exception_for_host(host, error.value());
  } catch (...) {
    return std::current_exception();
  }
}

}  // namespace tickloop::host
