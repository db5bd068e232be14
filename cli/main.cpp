// The tickloop command: an ordinary user of the public API.

#include <fcntl.h>
#include <fmt/core.h>
#include <sys/resource.h>
#include <unistd.h>

#include <csignal>
#include <cstdlib>
#include <iostream>
#include <tickloop/tickloop.hpp>

#include "command_line.hpp"
#include "explainer.hpp"
#include "explore_command.hpp"
#include "exploring.hpp"
#include "progress.hpp"
#include "standard_input.hpp"
#include "terminal_mode.hpp"
#include "test_command.hpp"
#include "test_worker.hpp"

namespace tickloop::cli {
namespace {

constexpr int kBadCommandLine = 9;

/// As in Node, but an inherited decision to ignore SIGHUP stands, so that nohup works.
void set_signal_actions() {
  // A closed pipe, or a file at its size limit, is then an error that the script can see.
  std::signal(SIGPIPE, SIG_IGN);
  std::signal(SIGXFSZ, SIG_IGN);
  // A shell script starts its background jobs with SIGINT ignored.
  std::signal(SIGINT, SIG_DFL);
  std::signal(SIGTERM, SIG_DFL);
  // The system would otherwise reap children before their status was read.
  std::signal(SIGCHLD, SIG_DFL);
  restore_terminal_at_fatal_signals();
}

/// Otherwise the first descriptor that the runtime opened would become a standard stream.
void reopen_closed_standard_streams() {
  for (const int fd : {STDIN_FILENO, STDOUT_FILENO, STDERR_FILENO}) {
    if (fcntl(fd, F_GETFD) < 0) open("/dev/null", O_RDWR);
  }
}

/// As in Node. The usual soft limit would stop a server at a thousand connections.
void raise_descriptor_limit() {
  rlimit limit{};
  getrlimit(RLIMIT_NOFILE, &limit);
  limit.rlim_cur = limit.rlim_max;
  setrlimit(RLIMIT_NOFILE, &limit);
}

void start_script(Runtime& js, const Command& command) {
  switch (command.input) {
    case Input::file:
      js.load(command.script);
      break;
    case Input::eval:
      js.eval(command.script, {.detect_commonjs = true});
      break;
    case Input::print:
      js.eval(command.script, {.print_result = true});
      break;
    case Input::standard_input:
      js.eval(command.script, {.name = "[stdin]", .detect_commonjs = true});
      break;
  }
}

int run(Runtime& js, const Command& command) {
  std::optional<Progress> progress;
  if (command.options.clock == Clock::simulated && isatty(STDERR_FILENO) == 1) {
    progress.emplace(js, command.options.until);
  }
  Explainer explainer(js, command);
  start_script(js, command);
  const int status = js.run();
  progress.reset();
  if (const auto result = js.exit_result()) fmt::print("{}\n", *result);
  return explainer.finish(status);
}

}  // namespace
}  // namespace tickloop::cli

int main(int argc, char** argv) {
  using namespace tickloop::cli;
  set_signal_actions();
  reopen_closed_standard_streams();
  raise_descriptor_limit();
  try {
    std::optional<Command> command = parse_command_line(argc, argv);
    if (!command) return EXIT_SUCCESS;
    if (command->is_test_worker) serve_test_files(*command);
    if (command->test) run_tests(*command);
    if (command->input == Input::standard_input) command->script = read_source_from_standard_input();
    if (command->explores)
      std::exit(explore_script(*command, [&](tickloop::Runtime& js) { return run(js, *command); }));
    if (!command->options.schedule.empty())
      command->options.exec_argv = without_explore_flags(command->options.exec_argv);
    Explainer::prepare(*command);
    tickloop::Runtime js(command->options);
    const int status = run(js, *command);
    // Taking the engine's heap apart object by object would only delay the end of the process.
    std::exit(status);
  } catch (const CommandLineError& error) {
    std::cerr << "tickloop: " << error.what() << '\n';
    return kBadCommandLine;
  } catch (const std::exception& error) {
    std::cerr << "tickloop: " << error.what() << '\n';
    return EXIT_FAILURE;
  }
}
