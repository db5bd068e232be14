#include "terminal_mode.hpp"

#include <termios.h>
#include <unistd.h>

#include <csignal>
#include <initializer_list>

namespace tickloop::cli {
namespace {

termios first_terminal_mode;  // NOLINT(cppcoreguidelines-avoid-non-const-global-variables): a handler has no other way.

void restore_terminal_and_end(int signal) {
  // Raw mode turns the signal keys off. A pager at the other end of a pipe leaves them on, and keeps its own mode.
  termios mode{};
  const pid_t foreground = tcgetpgrp(STDIN_FILENO);
  const bool is_in_background = foreground > 0 && foreground != getpgrp();
  if (!is_in_background && tcgetattr(STDIN_FILENO, &mode) == 0 && (mode.c_lflag & ISIG) == 0) {
    tcsetattr(STDIN_FILENO, TCSANOW, &first_terminal_mode);
  }
  std::raise(signal);
}

}  // namespace

void restore_terminal_at_fatal_signals() {
  if (tcgetattr(STDIN_FILENO, &first_terminal_mode) != 0 || (first_terminal_mode.c_lflag & ISIG) == 0) return;
  struct sigaction action{};
  action.sa_handler = restore_terminal_and_end;
  action.sa_flags = static_cast<int>(SA_RESETHAND | SA_NODEFER);
  for (const int signal : {SIGHUP, SIGINT, SIGQUIT, SIGTERM}) {
    struct sigaction inherited{};
    sigaction(signal, nullptr, &inherited);
    if (inherited.sa_handler == SIG_DFL) sigaction(signal, &action, nullptr);
  }
}

}  // namespace tickloop::cli
