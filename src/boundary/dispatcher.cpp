#include "boundary/dispatcher.hpp"

#include <utility>

namespace tickloop::boundary {

using engine::Root;
using engine::Value;

namespace {

struct Depth {
  int& depth;
  ~Depth() { --depth; }
};

}  // namespace

void Dispatcher::boot(DefineBinding define_binding) {
  const engine::Context::Scope scope(context_);
  load_unit_ = Root(boot_units(context_, std::move(define_binding)));
  const Value main = unit("main");
  dispatch_ = Root(main.get("dispatch"));
  checkpoint_ = Root(main.get("checkpoint"));
  run_steps_ = Root(main.get("runSteps"));
}

Value Dispatcher::unit(std::string_view id) {
  return load_unit_.get().call({context_.from(id)});
}

void Dispatcher::dispatch(Value callback, std::initializer_list<Value> arguments) {
  const Value list = context_.array();
  std::size_t index = 0;
  for (const Value argument : arguments) {
    list.set_at(index++, argument);
  }
  call(dispatch_.get(), {callback, list, context_.from(in_script())});
}

void Dispatcher::run_callback(const std::function<void()>& work) {
  const bool is_nested = in_script();
  if (!is_nested) context_.stay_in_script();
  const Depth entered{++depth_};
  work();
  if (!is_nested) checkpoint_.get().call();
}

void Dispatcher::deliver_notice(std::initializer_list<Value> arguments) {
  if (!receive_notice_) receive_notice_ = Root(unit("core/io/handle").get("receiveNotice"));
  call(receive_notice_.get(), arguments);
}

void Dispatcher::deliver_result(std::initializer_list<Value> arguments) {
  if (!receive_result_) receive_result_ = Root(unit("core/io/request").get("receiveResult"));
  call(receive_result_.get(), arguments);
}

void Dispatcher::run_steps(loop::Step first) {
  const engine::Context::Scope scope(context_);
  call(run_steps_.get(), {context_.from(static_cast<int>(first))});
}

Value Dispatcher::call(Value function, std::initializer_list<Value> arguments) {
  if (!in_script()) context_.leave_script();
  const Depth entered{++depth_};
  return function.call(arguments);
}

}  // namespace tickloop::boundary
