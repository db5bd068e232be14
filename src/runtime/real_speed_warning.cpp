#include "runtime/real_speed_warning.hpp"

#include <fmt/core.h>

#include <utility>

#include "diagnostics/kinds.hpp"
#include "diagnostics/text.hpp"

namespace tickloop::runtime {
namespace {

constexpr std::chrono::seconds kRealSpeedAllowance{1};

/// `causes` is oldest first, and not empty.
std::string real_speed_text(const std::vector<PendingWork>& causes) {
  using diagnostics::printable;
  const PendingWork& work = causes.front();
  std::string cause(diagnostics::words_for(work.kind).name);
  if (!work.label.empty()) cause += fmt::format(" ({})", printable(work.label));
  if (const auto& site = work.site) cause += fmt::format(" at {}:{}", printable(site->file), site->line);
  if (causes.size() > 1) cause += fmt::format(", and {} more", diagnostics::format_count(causes.size() - 1));
  return fmt::format(
      "Warning: The virtual clock has run at real speed for a second, because of: {}.\n"
      "Time does not jump while something outside the script may answer.{}",
      cause, work.site ? "" : " Run with --explain to see the line.");
}

}  // namespace

RealSpeedWarning::RealSpeedWarning(const Options& options, const loop::Ledger& ledger,
                                   const diagnostics::Recorder& recorder, io::Console& console)
    : ledger_(ledger),
      recorder_(recorder),
      console_(console),
      is_wanted_(options.clock == Clock::simulated && options.print_warnings) {}

std::optional<loop::RealInstant> RealSpeedWarning::update() {
  if (!is_wanted_) return std::nullopt;
  const bool is_at_real_speed = ledger_.pace() == loop::Pace::real_time && ledger_.holds_loop();
  if (!is_at_real_speed && !since_) return std::nullopt;

  const loop::RealInstant now = std::chrono::steady_clock::now();
  total_ += now - std::exchange(since_, std::nullopt).value_or(now);
  if (!is_at_real_speed) return std::nullopt;
  since_ = now;
  if (total_ < kRealSpeedAllowance) return now + (kRealSpeedAllowance - total_);

  is_wanted_ = false;
  console_.print(LogLevel::warn, real_speed_text(recorder_.slowing_the_clock()));
  return std::nullopt;
}

}  // namespace tickloop::runtime
