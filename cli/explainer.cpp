#include "explainer.hpp"

#include <fmt/core.h>
#include <unistd.h>

#include <algorithm>
#include <array>
#include <cstdlib>
#include <cstring>
#include <fstream>
#include <functional>
#include <system_error>

namespace tickloop::cli {
namespace {

namespace fs = std::filesystem;
using Kind = PendingWork::Kind;

constexpr int kUnfitSchedule = 9;
constexpr int kStalledAwait = 13;

bool writes_traces(const Command& command) {
  return !command.options.trace_file.empty() || !command.options.timeline_file.empty() || command.cpu_prof;
}

bool reports(const Command& command) {
  return command.explain || !command.explain_json.empty();
}

bool wants_colour() {
  const char* no_colour = std::getenv("NO_COLOR");
  const char* terminal = std::getenv("TERM");
  if (no_colour != nullptr && *no_colour != '\0') return false;
  return isatty(STDERR_FILENO) == 1 && (terminal == nullptr || std::string_view(terminal) != "dumb");
}

void print_report(std::string_view occasion, const Explanation& facts) {
  std::error_code ignored;
  const std::string report = facts.text({.colour = wants_colour(), .folder = fs::current_path(ignored)});
  const std::string text = fmt::format("tickloop: {}\n{}", occasion, report);
  std::fwrite(text.data(), 1, text.size(), stderr);
}

/// The faults follow the verdict, unless --explain has just listed them and nothing else of their sort.
void print_verdict(std::string_view verdict, const Explanation& faults, bool were_just_listed) {
  if (were_just_listed) {
    fmt::print(stderr, "tickloop: {}\n", verdict);
  } else {
    print_report(verdict, faults);
  }
}

bool is_dropped(const PendingWork& work) {
  return !work.holds_loop && work.is_timer();
}

/// What --fail-on-dropped is about: the user's own code asked for one callback, and will never get it.
bool is_lost_deadline(const PendingWork& work) {
  const bool is_users_own = work.site && work.package.empty() && !work.site_is_origin;
  return is_dropped(work) && work.kind != Kind::interval && !work.background && !work.exempt && is_users_own;
}

std::vector<WaitingFunction> without_exempt(const std::vector<WaitingFunction>& waiting) {
  std::vector<WaitingFunction> kept;
  std::vector<std::optional<std::size_t>> new_index(waiting.size());
  for (std::size_t index = 0; index < waiting.size(); ++index) {
    if (waiting[index].exempt) continue;
    new_index[index] = kept.size();
    kept.push_back(waiting[index]);
  }
  for (WaitingFunction& function : kept) {
    if (function.awaited_by) function.awaited_by = new_index[*function.awaited_by];
  }
  return kept;
}

/// Returns whether it has nothing at all to do with this program.
bool report_unfit(const ScheduleReport& schedule) {
  if (schedule.unmet == 0) return false;
  const std::size_t count = schedule.unmet + schedule.disturbances.size();
  fmt::print(stderr,
             "tickloop: the schedule does not fit this program: the run never came to {}. The program has changed, or "
             "the token is another's.\n",
             count == 1 ? "its disturbance" : fmt::format("{} of its {} disturbances", schedule.unmet, count));
  return schedule.disturbances.empty();
}

std::string_view occasion_of(ExitReason reason) {
  if (reason == ExitReason::until) return "--until ended the run";
  if (reason == ExitReason::exit) return "the script exited with work still pending";
  return reason == ExitReason::out_of_work ? "the script ended, because nothing held the loop"
                                           : "the script ended with work still pending";
}

}  // namespace

void Explainer::prepare(const Command& command) {
  if (reports(command) || writes_traces(command)) SignalRelay::block_signals();
}

Explainer::Explainer(Runtime& js, const Command& command) : js_(js), command_(command) {
  if (!reports(command) && !writes_traces(command)) return;
  relay_.emplace(js, std::bind_front(&Explainer::on_signal, this));
}

void Explainer::on_signal(int signal, bool is_fatal, const std::optional<LongCallback>& stuck) {
  Explanation facts = reports(command_) ? js_.explanation() : Explanation();
  facts.stuck = stuck;
  // The files come first, so that whoever has seen the report can read them. A failure must not swallow the signal.
  try {
    write_json(facts);
    if (is_fatal) js_.close_traces();
  } catch (const std::system_error& error) {
    fmt::print(stderr, "tickloop: {}\n", error.what());
  }
  const std::string name = std::string("SIG") + sigabbrev_np(signal);
  if (command_.explain) {
    print_report("received " + name, facts);
  } else if (stuck) {
    print_report("received " + name, {.stuck = stuck});
  }

  listed_for_listener_.clear();
  const auto is_listener = [&](const PendingWork& work) { return work.kind == Kind::signal && work.label == name; };
  if (std::ranges::none_of(facts.pending, is_listener)) return;
  for (const PendingWork& work : facts.pending) {
    listed_for_listener_.insert(work.site.get());
  }
}

bool Explainer::needs_explaining(const Explanation& facts, ExitReason reason, int status) const {
  if (reason == ExitReason::until || std::ranges::any_of(facts.pending, is_dropped)) return true;
  if (reason == ExitReason::out_of_work) return status == kStalledAwait || !facts.waiting.empty();
  // A listener that exits on Ctrl-C cuts off what has just been listed.
  const auto is_news = [this](const PendingWork& work) {
    return work.holds_loop && !listed_for_listener_.contains(work.site.get());
  };
  return reason == ExitReason::exit && std::ranges::any_of(facts.pending, is_news);
}

bool Explainer::fails_on_dropped(const Explanation& facts) const {
  Explanation faults;
  std::ranges::copy_if(facts.pending, std::back_inserter(faults.pending), is_lost_deadline);
  const std::size_t count = faults.pending.size();
  if (count == 0) return false;
  print_verdict(fmt::format("--fail-on-dropped: {} never fired", count == 1 ? "a timer" : "timers"), faults,
                command_.explain && count == facts.pending.size());
  return true;
}

bool Explainer::fails_on_waiting(const Explanation& facts) const {
  const Explanation faults{.waiting = without_exempt(facts.waiting)};
  const std::size_t count = faults.waiting.size();
  if (count == 0) return false;
  print_verdict(fmt::format("--fail-on-waiting: {} never finished", count == 1 ? "a function" : "functions"), faults,
                command_.explain && count == facts.waiting.size());
  return true;
}

int Explainer::finish(int status) {
  if (relay_) relay_->finish();
  const Explanation facts = command_.options.record_sites ? js_.explanation() : Explanation();
  const ExitReason reason = *js_.exit_reason();
  if (command_.explain && needs_explaining(facts, reason, status)) {
    print_report(occasion_of(reason), facts);
  } else if (command_.explain && !facts.disturbances.empty()) {
    print_report("the run followed a schedule", facts);
  }

  const bool is_natural = reason == ExitReason::out_of_work;
  const bool may_fail_on_waiting = command_.fail_on_waiting && (is_natural || reason == ExitReason::until);
  // A status that the script chose for a failure of its own says more than 13 would.
  if (may_fail_on_waiting && fails_on_waiting(facts) && status == EXIT_SUCCESS) status = kStalledAwait;
  if (command_.fail_on_dropped && is_natural && fails_on_dropped(facts)) status = EXIT_FAILURE;
  const bool is_unfit = !command_.options.schedule.empty() && report_unfit(js_.schedule_report());
  if (is_unfit && status == EXIT_SUCCESS) status = kUnfitSchedule;
  write_json(facts);
  js_.close_traces();
  return status;
}

void Explainer::write_json(const Explanation& facts) const {
  if (command_.explain_json.empty()) return;
  std::ofstream file(command_.explain_json);
  file << facts.json();
  file.close();
  if (!file) throw std::system_error(errno, std::generic_category(), "cannot write " + command_.explain_json.native());
}

fs::path parse_output_file(const std::string& text) {
  if (text.empty()) throw std::invalid_argument("expected the name of a file");
  // In `tickloop --trace app.ts argument` the script stands where the file should.
  constexpr std::array kScriptExtensions = {".js", ".cjs", ".mjs", ".ts", ".cts", ".mts", ".jsx", ".tsx"};
  const fs::path file = fs::absolute(text);
  if (std::ranges::count(kScriptExtensions, file.extension()) > 0) {
    throw std::invalid_argument("that would overwrite a script; name the file to write, then the script");
  }
  std::error_code ignored;
  if (fs::is_directory(file, ignored)) throw std::invalid_argument("that is a folder");
  const fs::path changed = fs::exists(file, ignored) ? file : file.parent_path() / "";
  if (access(changed.c_str(), W_OK) != 0) throw std::invalid_argument(std::strerror(errno));
  return file;
}

}  // namespace tickloop::cli
