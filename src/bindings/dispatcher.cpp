#include "bindings/dispatcher.hpp"

#include <utility>

#include "engine/units.hpp"

namespace tickloop::bindings {

using engine::Root;
using engine::Value;

namespace {

struct Depth {
  int& depth;
  ~Depth() { --depth; }
};

}  // namespace

void Dispatcher::boot(std::function<Value(std::string_view name)> make_binding) {
  const engine::Context::Scope scope(context_);
  load_unit_ = Root(engine::boot_units(context_, std::move(make_binding)));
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
  const Depth entered{++depth_};
  work();
  if (!is_nested) checkpoint_.get().call();
}

void Dispatcher::run_steps(loop::Step first) {
  const engine::Context::Scope scope(context_);
  call(run_steps_.get(), {context_.from(static_cast<int>(first))});
}

Value Dispatcher::call(Value function, std::initializer_list<Value> arguments) {
  const Depth entered{++depth_};
  return function.call(arguments);
}

}  // namespace tickloop::bindings
