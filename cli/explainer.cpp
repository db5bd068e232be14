#include "explainer.hpp"

#include <fmt/core.h>
#include <unistd.h>

#include <algorithm>
#include <array>
#include <cstdlib>
#include <cstring>
#include <fstream>
#include <system_error>

namespace tickloop::cli {
namespace {

namespace fs = std::filesystem;
using Kind = PendingWork::Kind;

constexpr int kStalledAwait = 13;

bool writes_traces(const Command& command) {
  return !command.options.trace_file.empty() || !command.options.timeline_file.empty();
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

void print_report(std::string_view occasion, const std::vector<PendingWork>& pending) {
  std::error_code ignored;
  const std::string report = explain(pending, {.colour = wants_colour(), .folder = fs::current_path(ignored)});
  const std::string text = fmt::format("tickloop: {}\n{}", occasion, report);
  std::fwrite(text.data(), 1, text.size(), stderr);
}

bool is_dropped(const PendingWork& work) {
  return !work.holds_loop && (work.delay || work.kind == Kind::immediate);
}

/// What --fail-on-dropped is about: the user's own code asked for one callback, and will never get it.
bool is_lost_deadline(const PendingWork& work) {
  const bool is_users_own = work.site && work.package.empty() && !work.site_is_origin;
  return is_dropped(work) && work.kind != Kind::interval && !work.background && is_users_own;
}

std::string_view occasion_of(ExitReason reason) {
  if (reason == ExitReason::until) return "--until ended the run";
  return reason == ExitReason::out_of_work ? "the script ended, because nothing held the loop"
                                           : "the script ended with work still pending";
}

}  // namespace

void Explainer::prepare(const Command& command) {
  if (reports(command) || writes_traces(command)) SignalRelay::block_signals();
}

Explainer::Explainer(Runtime& js, const Command& command) : js_(js), command_(command) {
  if (!reports(command) && !writes_traces(command)) return;
  relay_.emplace(js, [this](int signal, bool is_fatal) { on_signal(signal, is_fatal); });
}

void Explainer::on_signal(int signal, bool is_fatal) {
  const std::vector<PendingWork> pending = reports(command_) ? js_.pending() : std::vector<PendingWork>();
  // The files come first, so that whoever has seen the report can read them. A failure must not swallow the signal.
  try {
    write_json(pending);
    if (is_fatal) js_.close_traces();
  } catch (const std::system_error& error) {
    fmt::print(stderr, "tickloop: {}\n", error.what());
  }
  if (command_.explain) print_report(fmt::format("received SIG{}", sigabbrev_np(signal)), pending);
}

int Explainer::finish(int status) {
  if (relay_) relay_->finish();
  std::vector<PendingWork> pending = command_.options.record_sites ? js_.pending() : std::vector<PendingWork>();
  const ExitReason reason = *js_.exit_reason();
  const bool is_natural = reason == ExitReason::out_of_work;
  const bool needs_explaining = reason == ExitReason::until || (is_natural && status == kStalledAwait) ||
                                std::ranges::any_of(pending, is_dropped);
  if (command_.explain && needs_explaining) print_report(occasion_of(reason), pending);

  if (command_.fail_on_dropped && is_natural) {
    std::vector<PendingWork> lost;
    std::ranges::copy_if(pending, std::back_inserter(lost), is_lost_deadline);
    if (!lost.empty()) {
      const std::string verdict =
          fmt::format("--fail-on-dropped: {} never fired", lost.size() == 1 ? "a timer" : "timers");
      const bool was_just_listed = command_.explain && lost.size() == pending.size();
      if (was_just_listed) {
        fmt::print(stderr, "tickloop: {}\n", verdict);
      } else {
        print_report(verdict, lost);
      }
      status = EXIT_FAILURE;
    }
  }
  write_json(pending);
  js_.close_traces();
  return status;
}

void Explainer::write_json(const std::vector<PendingWork>& pending) const {
  if (command_.explain_json.empty()) return;
  std::ofstream file(command_.explain_json);
  file << explain_json(pending);
  file.close();
  if (!file) throw std::system_error(errno, std::generic_category(), "cannot write " + command_.explain_json.native());
}

fs::path parse_output_file(const std::string& text) {
  if (text.empty()) throw std::invalid_argument("expected the name of a file");
  // In `tickloop --trace app.ts argument` the script stands where the file should.
  constexpr std::array kScriptExtensions = {".js", ".cjs", ".mjs", ".ts", ".cts", ".mts"};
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
