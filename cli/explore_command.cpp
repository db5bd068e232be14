// The runs share one process, which is what makes them quick. But a run can kill its process, or block it for good, and
// that is a finding too. So they take place in a child, which tells this process of each before it begins.

#include "explore_command.hpp"

#include <fcntl.h>
#include <fmt/format.h>
#include <poll.h>
#include <sys/prctl.h>
#include <sys/wait.h>
#include <unistd.h>

#include <array>
#include <csignal>
#include <cstring>
#include <system_error>
#include <tickloop/runtime.hpp>

#include "explainer.hpp"
#include "exploring.hpp"

namespace tickloop::cli {
namespace {

using namespace std::chrono_literals;

constexpr std::size_t kMostOutputShown = std::size_t{1} << 20U;
/// How long past --test-timeout a run gets to end by itself.
constexpr std::chrono::milliseconds kTimeToStop = 2s;
constexpr const char* kEraseLine = "\r\x1b[K";

std::string replay_line(const Command& command, const std::string& token) {
  std::vector<std::string> operands(command.options.argv.begin() + 1, command.options.argv.end());
  if (command.input == Input::file) operands.front() = command.script;
  return fmt::format("Replay: {}\n", replay_command(command, token, operands));
}

void print_finding(const std::string& heading, const std::string& output, const std::string& ending) {
  const std::string text = fmt::format("{}\n{}{}{}", heading, output, output.empty() ? "" : "\n", ending);
  std::fwrite(text.data(), 1, text.size(), stdout);
}

/// Shows on a terminal how far the search has got, once it has taken long enough to wonder.
class RunCounter {
 public:
  RunCounter(int terminal, std::uint64_t most_runs) : terminal_(terminal), most_runs_(most_runs) {}

  void show(std::uint64_t run) {
    const bool is_shrinking = std::exchange(run_, run) == run;
    const auto now = std::chrono::steady_clock::now();
    if (now < next_ || isatty(terminal_) != 1) return;
    next_ = now + 100ms;
    const std::string text = is_shrinking ? fmt::format("run {} failed; shrinking its schedule", run)
                                          : fmt::format("exploring: run {} of {}", run, most_runs_);
    dprintf(terminal_, "%s%s", kEraseLine, text.c_str());
  }

 private:
  int terminal_;
  std::uint64_t most_runs_;
  std::uint64_t run_ = 0;
  std::chrono::steady_clock::time_point next_ = std::chrono::steady_clock::now() + 300ms;
};

void erase_run_counter() {
  if (isatty(STDERR_FILENO) == 1) std::fputs(kEraseLine, stderr);
}

/// The process's own standard streams, while the runs have others.
class SavedStreams {
 public:
  SavedStreams() {
    for (const int fd : {STDIN_FILENO, STDOUT_FILENO, STDERR_FILENO}) {
      copies_.at(fd) = fcntl(fd, F_DUPFD_CLOEXEC, STDERR_FILENO + 1);
    }
  }
  ~SavedStreams() {
    dup2(copies_[STDOUT_FILENO], STDOUT_FILENO);
    dup2(copies_[STDERR_FILENO], STDERR_FILENO);
    erase_run_counter();
  }

  [[nodiscard]] int error() const { return copies_[STDERR_FILENO]; }

  /// Every run must read the same, so it gets a file from its start, and otherwise nothing.
  void give_input() const {
    const bool is_file = input_start_ >= 0 && lseek(copies_[STDIN_FILENO], input_start_, SEEK_SET) >= 0;
    dup2(is_file ? copies_[STDIN_FILENO] : nothing_, STDIN_FILENO);
  }

 private:
  std::array<int, 3> copies_{};
  off_t input_start_ = lseek(STDIN_FILENO, 0, SEEK_CUR);
  int nothing_ = open("/dev/null", O_RDONLY | O_CLOEXEC);
};

int search_and_report(const Command& command, const Program& run, const Transcript& transcript, int news) {
  std::string output;
  Exploration exploration;
  {
    const SavedStreams streams;
    RunCounter counter(streams.error(), command.options.explore.runs);
    Options options = command.options;
    options.exec_argv = without_explore_flags(options.exec_argv);
    options.explore.before_run = [&](std::uint64_t number, const std::string& token) {
      dprintf(news, "%s\n", fmt::format("{} {}", number, token).c_str());
      counter.show(number);
      Explainer::prepare(command);
      streams.give_input();
      transcript.begin();
    };
    exploration = explore(options, [&](Runtime& js) {
      js.on_console(nullptr);
      js.on_error(nullptr);
      const int status = run(js);
      std::fflush(stdout);
      if (status != 0) output = transcript.text(kMostOutputShown);
      return status;
    });
  }
  close(news);
  const std::string caveats = describe_caveats(exploration);
  if (!exploration.finding) {
    fmt::print("{}{}\n", caveats, describe_clean_search(exploration));
    return EXIT_SUCCESS;
  }
  const Finding& finding = *exploration.finding;
  if (output.empty() || finding.status != 1) output += fmt::format("The run ended with status {}.\n", finding.status);
  print_finding(describe_finding(finding, command.options.explore.runs), output,
                caveats + replay_line(command, finding.token));
  return EXIT_FAILURE;
}

struct LastRun {
  /// Its number and its token.
  std::string line;
  bool is_blocked = false;
};

/// Reads until the child has no more to say, or has been silent for too long.
LastRun follow_runs(int news, std::chrono::milliseconds timeout) {
  const std::int64_t limit = std::min<std::int64_t>((timeout + kTimeToStop).count(), std::numeric_limits<int>::max());
  LastRun last;
  std::string unread;
  for (std::array<char, 4096> buffer{};;) {
    pollfd watched{.fd = news, .events = POLLIN};
    last.is_blocked = TEMP_FAILURE_RETRY(poll(&watched, 1, timeout.count() == 0 ? -1 : static_cast<int>(limit))) == 0;
    const ssize_t count = last.is_blocked ? 0 : read(news, buffer.data(), buffer.size());
    if (count <= 0) return last;
    unread.append(buffer.data(), static_cast<std::size_t>(count));
    for (std::size_t end = unread.find('\n'); end != std::string::npos; end = unread.find('\n')) {
      last.line = unread.substr(0, end);
      unread.erase(0, end + 1);
    }
  }
}

void report_death(const Command& command, const LastRun& last, int signal, const Transcript& transcript) {
  const std::size_t space = last.line.find(' ');
  const std::string number = last.line.substr(0, space);
  const std::uint64_t most_runs = command.options.explore.runs;
  const std::string heading =
      number == "1" ? describe_finding({.run = 1}, most_runs)
                    : fmt::format("Found a failure in run {} of {}. It ended the search, so it is not shrunk.\n",
                                  number, most_runs);
  const char* const name = sigabbrev_np(signal);
  const std::string fate = last.is_blocked ? "The run was still blocked in one call after --test-timeout.\n"
                                           : fmt::format("The run was killed by SIG{}.\n", name ? name : "RT");
  erase_run_counter();
  print_finding(heading, transcript.text(kMostOutputShown) + fate, replay_line(command, last.line.substr(space + 1)));
}

}  // namespace

int explore_script(const Command& command, const Program& run) {
  const Transcript transcript;
  std::array<int, 2> news{};
  const pid_t child = pipe2(news.data(), O_CLOEXEC) < 0 ? -1 : fork();
  if (child < 0) throw std::system_error(errno, std::generic_category(), "cannot start the process for the runs");
  if (child == 0) {
    prctl(PR_SET_PDEATHSIG, SIGKILL);
    close(news[0]);
    return search_and_report(command, run, transcript, news[1]);
  }

  close(news[1]);
  const LastRun last = follow_runs(news[0], command.options.tests.timeout);
  if (last.is_blocked) kill(child, SIGKILL);
  int status = 0;
  waitpid(child, &status, 0);
  if (WIFEXITED(status)) return WEXITSTATUS(status);
  report_death(command, last, WTERMSIG(status), transcript);
  return EXIT_FAILURE;
}

}  // namespace tickloop::cli
