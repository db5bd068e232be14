#pragma once

#include <functional>
#include <string_view>

#include "boundary/units.hpp"
#include "engine/context.hpp"
#include "loop/loop.hpp"

namespace tickloop::boundary {

/// The one way into script, so that a checkpoint follows every callback. Its script half is js/core/loop/dispatch.ts.
/// Every member throws engine::Terminated if the script ends meanwhile.
class Dispatcher {
 public:
  explicit Dispatcher(engine::Context& context) : context_(context) { context.attach(*this); }

  /// Runs the built-ins' start-up code.
  void boot(DefineBinding define_binding);

  /// The exports of a file of js/. Needs a Scope.
  engine::Value unit(std::string_view id);

  /// Calls `callback` as the loop calls a timer's: what it throws is an uncaught error, and a checkpoint follows,
  /// unless script is already running further up the stack. Needs a Scope, as its arguments did.
  void dispatch(engine::Value callback, std::initializer_list<engine::Value> arguments = {});

  /// Runs C++ code that calls script, as one callback: a checkpoint follows, on the same terms. Needs a Scope.
  void run_callback(const std::function<void()>& work);

  /// Calls a function of js/ that deals with errors and the checkpoint itself. Needs a Scope.
  engine::Value call(engine::Value function, std::initializer_list<engine::Value> arguments = {});

  /// The two doors for what comes from outside: js/core/io/handle.ts and request.ts. Each needs a Scope.
  void deliver_notice(std::initializer_list<engine::Value> arguments);
  void deliver_result(std::initializer_list<engine::Value> arguments);

  /// Runs this step, and any that loop::Loop::go_on() gives after it.
  void run_steps(loop::Step first);

  /// Whether script is on the stack.
  [[nodiscard]] bool in_script() const { return depth_ > 0; }

 private:
  engine::Context& context_;
  engine::Root load_unit_;
  engine::Root dispatch_;
  engine::Root checkpoint_;
  engine::Root run_steps_;
  engine::Root receive_notice_;
  engine::Root receive_result_;
  int depth_ = 0;
};

}  // namespace tickloop::boundary
