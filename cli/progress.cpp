#include "progress.hpp"

#include <fmt/core.h>

#include <condition_variable>
#include <mutex>

namespace tickloop::cli {
namespace {

using namespace std::chrono;

constexpr std::string_view kEraseToEndOfLine = "\x1b[K";

std::string format_duration(nanoseconds duration) {
  const auto whole_days = floor<days>(duration);
  const hh_mm_ss time(floor<seconds>(duration - whole_days));
  return fmt::format("{}d {:02}:{:02}:{:02}", whole_days.count(), time.hours().count(), time.minutes().count(),
                     time.seconds().count());
}

}  // namespace

Progress::Progress(Runtime& js, std::optional<nanoseconds> goal) : js_(js), start_(js.now()), goal_(goal) {
  ticker_ = std::jthread([this](const std::stop_token& stop) {
    std::mutex mutex;
    std::unique_lock lock(mutex);
    std::condition_variable_any sleeper;
    for (auto pause = 1000ms; !sleeper.wait_for(lock, stop, pause, [&] { return stop.stop_requested(); });
         pause = 250ms) {
      js_.post([this] { show(); });
    }
  });
}

Progress::~Progress() {
  if (shown_) std::fwrite(kEraseToEndOfLine.data(), 1, kEraseToEndOfLine.size(), stderr);
}

void Progress::show() {
  const std::string goal = goal_ ? " of " + format_duration(*goal_) : "";
  // The cursor goes back to the start, so that the script's next line of output writes over this one.
  fmt::print(stderr, "virtual time: {}{}{}\r", format_duration(js_.now() - start_), goal, kEraseToEndOfLine);
  shown_ = true;
}

}  // namespace tickloop::cli
