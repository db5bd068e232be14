#include "progress.hpp"

#include <fmt/core.h>

#include <condition_variable>
#include <mutex>
#include <utility>

namespace tickloop::cli {
namespace {

using namespace std::chrono;

constexpr const char* kEraseToEndOfLine = "\x1b[K";

std::string format_duration(nanoseconds duration) {
  const auto whole_days = floor<days>(duration);
  const hh_mm_ss time(floor<seconds>(duration - whole_days));
  return fmt::format("{}d {:02}:{:02}:{:02}", whole_days.count(), time.hours().count(), time.minutes().count(),
                     time.seconds().count());
}

}  // namespace

Progress::Progress(Runtime& js, std::optional<nanoseconds> goal) : js_(js), start_(js.now()), goal_(goal) {
  js_.before_output([this] { erase(); });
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
  erase();
  js_.before_output(nullptr);
}

void Progress::erase() {
  if (std::exchange(shown_, false)) std::fputs(kEraseToEndOfLine, stderr);
}

void Progress::show() {
  const std::string goal = goal_ ? " of " + format_duration(*goal_) : "";
  const std::string text = fmt::format("virtual time: {}{}", format_duration(js_.now() - start_), goal);
  // The cursor goes back to where the script left it, which may be in the middle of a line.
  fmt::print(stderr, "{}{}\x1b[{}D", text, kEraseToEndOfLine, text.size());
  shown_ = true;
}

}  // namespace tickloop::cli
