// A job comes on the standard input, as two fields that each end in a zero byte: the file, and a tag for the names of
// its traces. The end of that input interrupts the job. Events go down the same pipe as the script's output, which
// keeps the two in order. Each is a line of JSON after a mark that no script prints by accident. js/node/test/events.ts
// has their forms.

#include "test_worker.hpp"

#include <fcntl.h>
#include <fmt/format.h>
#include <poll.h>
#include <sys/prctl.h>
#include <unistd.h>

#include <atomic>
#include <csignal>
#include <cstdlib>
#include <mutex>
#include <thread>
#include <tickloop/runtime.hpp>

#include "explainer.hpp"
#include "exploring.hpp"
#include "test_command.hpp"

namespace tickloop::cli {
namespace {

using RealTime = std::chrono::steady_clock::time_point;

/// How often a long callback is asked whether its time is up.
constexpr std::chrono::milliseconds kStuckCheck{200};
/// The command hears of a deadline only when it has moved by this much.
constexpr std::chrono::seconds kDeadlineSlack{1};

std::string quote_json(std::string_view text) {
  std::string quoted = "\"";
  for (const char byte : text) {
    const bool is_plain = static_cast<unsigned char>(byte) >= ' ' && byte != '"' && byte != '\\';
    quoted += is_plain ? std::string(1, byte) : fmt::format("\\u{:04x}", byte);
  }
  return quoted + '"';
}

/// The worker's own copies of its standard streams, which a script can neither read nor close.
class CommandLink {
 public:
  CommandLink() : jobs_(fdopen(set_aside(STDIN_FILENO), "r")), events_(set_aside(STDOUT_FILENO)) {}

  std::optional<std::string> read_field() {
    std::string field;
    for (int byte = std::fgetc(jobs_); byte != 0; byte = std::fgetc(jobs_)) {
      if (byte == EOF) return std::nullopt;
      field += static_cast<char>(byte);
    }
    return field;
  }

  static std::string line_of(std::string_view event) {
    return fmt::format("{}tickloop {} {}\n", '\0', getpid(), event);
  }
  void send(std::string_view event) const { send_lines(line_of(event)); }

  void send_lines(std::string_view lines) const {
    for (std::string_view rest = lines; !rest.empty();) {
      const ssize_t written = write(events_, rest.data(), rest.size());
      if (written >= 0) {
        rest.remove_prefix(static_cast<std::size_t>(written));
      } else if (errno == EAGAIN) {
        pollfd room{.fd = events_, .events = POLLOUT};
        poll(&room, 1, -1);
      } else if (errno != EINTR) {
        std::_Exit(EXIT_FAILURE);  // The command has gone.
      }
    }
  }

  /// Any thread.
  void wait_for_end_of_input() const {
    pollfd input{.fd = fileno(jobs_), .events = POLLRDHUP};
    while (poll(&input, 1, -1) < 0 && errno == EINTR) {
    }
  }

  void give_standard_streams() const {
    dup2(nothing_, STDIN_FILENO);
    dup2(events_, STDOUT_FILENO);
    dup2(events_, STDERR_FILENO);
  }

 private:
  static int set_aside(int fd) { return fcntl(fd, F_DUPFD_CLOEXEC, STDERR_FILENO + 1); }

  std::FILE* jobs_;
  int events_;
  int nothing_ = open("/dev/null", O_RDONLY | O_CLOEXEC);
};

/// Ctrl-C, which a thread of its own waits for, since the script's may be busy.
class Interruption {
 public:
  explicit Interruption(const CommandLink& link) {
    // The thread is born with every signal blocked, and so takes none that is meant for a script.
    sigset_t all;
    sigset_t usual;
    sigfillset(&all);
    pthread_sigmask(SIG_BLOCK, &all, &usual);
    std::thread([this, &link] {
      link.wait_for_end_of_input();
      const std::lock_guard lock(mutex_);
      has_come_ = true;
      if (handler_) handler_();
    }).detach();
    pthread_sigmask(SIG_SETMASK, &usual, nullptr);
  }

  [[nodiscard]] bool has_come() const { return has_come_; }

  /// `handler` is called on any thread, for as long as the result is kept.
  [[nodiscard]] std::shared_ptr<void> handle(std::function<void()> handler) {
    set_handler(std::move(handler));
    return {nullptr, [this](void*) { set_handler(nullptr); }};
  }

 private:
  void set_handler(std::function<void()> handler) {
    const std::lock_guard lock(mutex_);
    handler_ = std::move(handler);
    if (has_come_ && handler_) handler_();
  }

  std::mutex mutex_;
  std::atomic<bool> has_come_ = false;
  std::function<void()> handler_;
};

/// Passes on what one run of one file reports, and stops it in a callback that outlasts the deadline.
class FileSupervisor final : public TestSupervisor {
 public:
  FileSupervisor(const CommandLink& link, Interruption& interruption) : link_(link), interruption_(interruption) {}

  void on_start(std::function<void()> interrupt) override { interrupt_ = std::move(interrupt); }
  void on_event(std::string_view event) override {
    if (transcript_ == nullptr) return link_.send(event);
    transcript_->append(CommandLink::line_of(event));
  }

  /// A new run begins, whose events must wait until it is known whether it is the one to report.
  void hold_events_in(const Transcript& transcript) {
    transcript_ = &transcript;
    deadline_ = announced_ = std::nullopt;
  }

  /// The command kills a worker that is blocked where no check can run.
  void on_deadline(std::optional<RealTime> deadline) override {
    deadline_ = deadline;
    if (!deadline || (announced_ && std::chrono::abs(*deadline - *announced_) < kDeadlineSlack)) return;
    announced_ = deadline;
    const auto left = *deadline + kDeadlineSlack - std::chrono::steady_clock::now();
    link_.send(fmt::format(R"({{"type":"deadline","inMs":{}}})", left / std::chrono::milliseconds(1)));
  }

  /// The result must be dropped before `js` is.
  [[nodiscard]] std::shared_ptr<void> watch(Runtime& js) {
    js.on_error([this](const Error& error) {
      on_event(fmt::format(R"({{"type":"crashed","report":{}}})", quote_json(error.report())));
    });
    js.on_long_callback(kStuckCheck, [this, &js](const LongCallback& callback) {
      const bool is_overdue = deadline_ && std::chrono::steady_clock::now() >= *deadline_;
      if (!is_overdue && !interruption_.has_come()) return;
      report_stuck(callback);
      deadline_.reset();
      js.stop();
    });
    return interruption_.handle([this, &js] { js.post(std::cref(interrupt_)); });
  }

 private:
  void report_stuck(const LongCallback& callback) {
    std::vector<std::string> places;
    places.reserve(callback.stack.size());
    for (const auto& site : callback.stack) {
      places.push_back(fmt::format(R"({{"file":{},"line":{},"column":{},"source":{}}})", quote_json(site->file),
                                   site->line, site->column, quote_json(site->source)));
    }
    on_event(fmt::format(R"({{"type":"stuck","places":[{}]}})", fmt::join(places, ",")));
  }

  const CommandLink& link_;
  Interruption& interruption_;
  const Transcript* transcript_ = nullptr;
  std::function<void()> interrupt_;
  std::optional<RealTime> deadline_;
  std::optional<RealTime> announced_;
};

/// "trace.json" becomes "trace.TAG.json".
void tag_file_name(std::filesystem::path& file, const std::string& tag) {
  if (!file.empty() && !tag.empty()) file.replace_extension(tag + file.extension().native());
}

Command command_for_file(Command command, const std::string& file, const std::string& tag) {
  command.script = file;
  command.options.argv = {command.options.argv.front(), file};
  command.options.exec_argv = without_test_flags(command.options.exec_argv);
  if (command.explores || !command.options.schedule.empty()) {
    command.options.exec_argv = without_explore_flags(command.options.exec_argv);
  }
  command.options.record_sites = true;
  for (auto* output : {&command.explain_json, &command.options.trace_file, &command.options.timeline_file,
                       &command.options.cpu_profile_file}) {
    tag_file_name(*output, tag);
  }
  return command;
}

/// `js` must have `supervisor` in its options. Returns the file's exit status.
int run_test_file(Runtime& js, const Command& command, FileSupervisor& supervisor) {
  Explainer explainer(js, command);
  const auto watching = supervisor.watch(js);
  js.load(command.script);
  return explainer.finish(js.run());
}

/// A run that passed shows its tests, and nothing that it printed.
std::string events_in(std::string_view transcript) {
  std::string events;
  for (std::size_t start = transcript.find('\0'); start != std::string::npos; start = transcript.find('\0')) {
    transcript.remove_prefix(start);
    const std::size_t length = transcript.find('\n') + 1;
    events += transcript.substr(0, length);
    transcript.remove_prefix(length);
  }
  return events;
}

/// Reports one run of the file: the one that fails, or else the first. Returns its status.
int explore_test_file(const Command& command, FileSupervisor& supervisor, const CommandLink& link,
                      const Interruption& interruption) {
  struct Interrupted : std::exception {};
  const auto announce = [&](const Exploration& state, const std::string& heading, const std::string& token) {
    const std::string file = std::filesystem::proximate(command.script);
    const std::string finding = heading + "Replay: " + replay_command(command, token, {file});
    link.send(fmt::format(R"({{"type":"search","runs":{},"ranOut":{},"hadOutsiders":{},"finding":{}}})", state.runs,
                          state.ran_out, state.had_outsiders, quote_json(finding)));
  };
  const Transcript transcript;
  std::optional<std::string> reported;
  Options options = command.options;
  // If the run kills the worker, this is all that the command will know.
  options.explore.before_run = [&](std::uint64_t run, const std::string& token) {
    announce({.runs = run}, fmt::format("This was in run {} of {}.\n", run, command.options.explore.runs), token);
    Explainer::prepare(command);
    transcript.begin();
    supervisor.hold_events_in(transcript);
  };
  int status = EXIT_FAILURE;
  const auto run = [&](Runtime& js) {
    js.on_console(nullptr);
    status = run_test_file(js, command, supervisor);
    if (status != 0 || !reported) reported = status != 0 ? transcript.text() : events_in(transcript.text());
    if (interruption.has_come()) throw Interrupted();
    return status;
  };

  try {
    const Exploration result = explore(options, run);
    const std::optional<Finding>& finding = result.finding;
    announce(result, finding ? describe_finding(*finding, options.explore.runs) + describe_caveats(result) : "",
             finding ? finding->token : "");
    status = finding ? finding->status : EXIT_SUCCESS;
  } catch (const Interrupted&) {  // NOLINT(bugprone-empty-catch): the run's own events say so.
  }
  link.send_lines(*reported);
  return status;
}

void serve_file(Command command, const CommandLink& link, Interruption& interruption) {
  const auto supervisor = std::make_shared<FileSupervisor>(link, interruption);
  command.options.tests.supervisor = supervisor;
  // The engine would show the next file this one's time zone.
  bool is_spent = false;
  command.options.set_time_zone = [&is_spent, set = command.options.set_time_zone](const auto& zone) {
    is_spent = true;
    set(zone);
  };

  int status = EXIT_FAILURE;
  try {
    Explainer::prepare(command);
    if (command.explores) {
      status = explore_test_file(command, *supervisor, link, interruption);
      is_spent = true;
    } else {
      Runtime js(command.options);
      status = run_test_file(js, command, *supervisor);
      // What a script leaves when it is cut off, such as a child process or a blocked thread, goes with its worker.
      is_spent |= js.exit_reason() != ExitReason::out_of_work;
    }
  } catch (const std::exception& error) {
    link.send(fmt::format(R"({{"type":"crashed","report":{}}})", quote_json(error.what())));
    is_spent = true;
  }
  link.send(fmt::format(R"({{"type":"ended","status":{},"isSpent":{}}})", status, is_spent));
}

}  // namespace

void serve_test_files(const Command& command) {
  prctl(PR_SET_PDEATHSIG, SIGKILL);
  CommandLink link;
  Interruption interruption(link);
  for (;;) {
    const std::optional<std::string> file = link.read_field();
    const std::optional<std::string> tag = link.read_field();
    if (!file || !tag) std::_Exit(EXIT_SUCCESS);
    link.give_standard_streams();
    serve_file(command_for_file(command, *file, *tag), link, interruption);
  }
}

}  // namespace tickloop::cli
