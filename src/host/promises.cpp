#include "host/promises.hpp"

#include "host/exceptions.hpp"
#include "host/host.hpp"
#include "host/marshal.hpp"
#include "host/value_access.hpp"

namespace tickloop {
namespace host {

// NOLINTNEXTLINE(bugprone-exception-escape): only running out of memory throws here.
Settler::~Settler() {
  if (result_) return;
  settle({.failure = std::make_exception_ptr(Error(
              {.name = "Error", .message = "The host dropped a promise unsettled", .code = "ERR_PROMISE_ABANDONED"}))});
}

void Settler::settle(Result result) {
  std::unique_lock lock(mutex_);
  if (result_) return;
  result_ = std::make_shared<const Result>(std::move(result));
  deliver(std::move(lock));
}

void Settler::subscribe(std::shared_ptr<RuntimeLink> link, Id promise) {
  std::unique_lock lock(mutex_);
  subscribers_.emplace_back(std::move(link), promise);
  if (result_) deliver(std::move(lock));
}

void Settler::deliver(std::unique_lock<std::mutex> lock) {
  const auto subscribers = std::exchange(subscribers_, {});
  lock.unlock();
  for (const auto& [link, promise] : subscribers) {
    link->post([id = promise, result = result_](Host& host) {
      host.enqueue({host.promises().entry_of(id), "settled"},
                   [&host, id, result] { host.promises().settle(id, *result); });
    });
  }
}

Promises::Waiting::Waiting(loop::Ledger& ledger, std::string label, engine::Value resolvers)
    : entry(ledger, {"HostPromise", PendingWork::Kind::keep_alive, loop::Pace::still}, std::move(label)),
      deferred(resolvers) {}

engine::Value Promises::make(Settler& settler) {
  const engine::Value deferred = host_.bridge("makeDeferred").call();
  const Id id = host_.new_id();
  waiting_.try_emplace(id, host_.ledger(), settler.label(), deferred);
  settler.subscribe(host_.link(), id);
  return deferred.get("promise");
}

void Promises::settle(Id promise, const Result& result) {
  const engine::Value deferred = waiting_.at(promise).deferred.get();
  waiting_.erase(promise);
  engine::Value value = deferred;
  std::exception_ptr failure = result.failure;
  if (!failure) failure = capture_failure(host_, [&] { value = to_script(host_, result.value); });
  if (failure) value = exception_for_script(host_, failure);
  host_.dispatcher().dispatch(deferred.get(failure ? "reject" : "resolve"), {value});
}

}  // namespace host

Promise::Promise(std::string label) : settler_(std::make_shared<host::Settler>(std::move(label))) {}

void Promise::resolve(Value result) const {
  host::require_state(settler_).settle({.value = std::move(result)});
}

void Promise::reject(const std::string& message) const {
  reject(std::make_exception_ptr(std::runtime_error(message)));
}

void Promise::reject(std::exception_ptr exception) const {
  if (!exception) throw UsageError("reject() needs an exception");
  host::require_state(settler_).settle({.failure = std::move(exception)});
}

Value Convert<Promise>::to(const Promise& promise) {
  host::require_state(promise.settler_);
  return ValueAccess::make(promise.settler_);
}

}  // namespace tickloop
