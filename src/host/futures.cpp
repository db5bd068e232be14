#include "boundary/cast.hpp"
#include "host/exceptions.hpp"
#include "host/host.hpp"
#include "host/marshal.hpp"
#include "host/promises.hpp"

namespace tickloop {
namespace host {

Future Futures::watch(engine::Value value, Id entry) {
  engine::Context& context = host_.context();
  if (!on_settled_) {
    const auto on_settled = [this](Id future, bool fulfilled, engine::Value result) {
      settle(future, fulfilled, result);
    };
    on_settled_ = engine::Root(context.function({.body = detail::bind<boundary::Cast>(on_settled)}));
  }
  const Id id = host_.new_id();
  const auto state = std::make_shared<FutureState>(FutureState{.link = host_.link(), .entry = entry});
  waiting_.emplace(id, state);
  host_.bridge("watch").call({value, context.from(id), on_settled_.get()});
  return Future(state);
}

engine::Value Futures::begin_loading(Id entry) {
  std::set<Id>& unfinished = host_.link()->unfinished_entries;
  if (!on_loaded_) {
    const auto on_loaded = [this, &unfinished](Id finished) {
      host_.life_cycle().check_heap();  // What the entry has allocated is part of its loading.
      if (!host_.context().terminating()) unfinished.erase(finished);
    };
    on_loaded_ = engine::Root(host_.context().function({.body = detail::bind<boundary::Cast>(on_loaded)}));
  }
  unfinished.insert(entry);
  return on_loaded_.get();
}

void Futures::settle(Id future, bool fulfilled, engine::Value value) {
  if (!waiting_.contains(future)) return;  // It failed when the script finished, before the host revived that.
  Result result;
  result.failure = fulfilled ? capture_failure(host_, [&] { result.value = from_script(host_, value); })
                             : exception_for_host(host_, value);
  const auto waiting = waiting_.extract(future);
  if (!waiting) return;  // The copy ran a getter, which ended the script.
  if (fulfilled && (result.failure || value.is_object())) waiting.mapped()->original = host_.keep(value);
  complete(waiting.mapped(), std::move(result));
  if (!due_handlers_.empty()) host_.link()->post([](Host& host) { host.futures().notify(); });
}

void Futures::complete(const std::shared_ptr<FutureState>& state, Result result) {
  state->result = std::move(result);
  for (auto& handler : std::exchange(state->handlers, {})) {
    due_handlers_.emplace_back([state, handler = std::move(handler)] { handler(Future(state)); });
  }
}

void Futures::fail_all() {
  for (const auto& [id, state] : std::exchange(waiting_, {})) {
    const Error cause = state->link->failure_of(state->entry).value_or(script_ended());
    complete(state, {.failure = std::make_exception_ptr(cause)});
  }
}

void Futures::notify() {
  while (!due_handlers_.empty()) {
    const std::function<void()> handler = std::move(due_handlers_.front());
    due_handlers_.pop_front();
    handler();
  }
}

}  // namespace host

bool Future::ready() const {
  host::require_state(state_).link->check_thread();
  return state_->result.has_value();
}

const Value& Future::wait(const detail::Form& form) const {
  if (!ready()) state_->link->reach().life_cycle().run_until([this] { return ready(); });
  if (!ready()) {
    const char* const reason =
        state_->link->reach().life_cycle().waits_for_advance()
            ? "the promise cannot settle until time is advanced: the clock is manual, so call advance() and poll()"
            : "nothing is left that could settle the promise";
    throw Error({.name = "Error", .message = reason, .code = "ERR_PROMISE_STALLED"});
  }
  if (state_->original && (state_->result->failure || host::asks_for_references(form))) {
    if (form.kind == detail::Form::Kind::nothing) return state_->reading;
    host::Host& host = state_->link->reach();
    host.call([&] { state_->reading = from_script(host, host.find(*state_->original), form); });
    return state_->reading;
  }
  if (state_->result->failure) std::rethrow_exception(state_->result->failure);
  return state_->result->value;
}

void Future::then(std::function<void(const Future&)> handler) const {
  if (!handler) throw UsageError("then() needs a function");
  if (ready()) {
    handler(*this);
  } else {
    state_->handlers.push_back(std::move(handler));
  }
}

}  // namespace tickloop
