#include "diagnostics/kinds.hpp"

#include <stdexcept>

namespace tickloop::diagnostics {

KindWords words_for(PendingWork::Kind kind) {
  using enum PendingWork::Kind;
  constexpr std::string_view kClear = "clear the timers when their work is done";
  constexpr std::string_view kClose = "close the sockets and servers";
  switch (kind) {
    case timeout:
      return {"timeout", "timeouts", kClear};
    case interval:
      return {"interval", "intervals", kClear};
    case immediate:
      return {"immediate", "immediates", kClear};
    case socket:
      return {"socket", "sockets", kClose};
    case server:
      return {"server", "servers", kClose};
    case standard_input:
      return {"stdin", "readers of stdin", "stop reading standard input"};
    case keep_alive:
      return {"keep-alive", "keep-alives", "have the host release its keep-alives"};
    case signal:
      return {"signal", "signals", "remove the listeners"};
    case request:
      return {"request", "requests", "let the requests finish, or abort them"};
    case child_process:
      return {"child-process", "child processes", "end the child processes, or unref them"};
    case watcher:
      return {"watcher", "watchers", "close the watchers"};
    case message_port:
      return {"message-port", "message ports", "close the message ports"};
  }
  throw std::invalid_argument("not a kind of pending work");
}

std::string_view name_of(Disturbance::Kind kind) {
  using enum Disturbance::Kind;
  switch (kind) {
    case stall:
      return "stall";
    case delay:
      return "delay";
    case split:
      return "split";
    case join:
      return "join";
  }
  throw std::invalid_argument("not a kind of disturbance");
}

}  // namespace tickloop::diagnostics
