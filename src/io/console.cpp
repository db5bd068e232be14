#include "io/console.hpp"

#include <unistd.h>

#include <utility>

#include "io/output.hpp"

namespace tickloop::io {

namespace {

/// What waits here is outside the script's heap, and so beyond its limit.
constexpr std::size_t kLongestUnfinishedLine = 1 << 20;

LogLevel level_of(int fd) {
  return fd == STDERR_FILENO ? LogLevel::error : LogLevel::log;
}

}  // namespace

std::string& Console::unfinished_line(int fd) {
  return unfinished_lines_[fd == STDERR_FILENO ? 1 : 0];
}

int Console::print(LogLevel level, std::string text) {
  const int fd = level >= LogLevel::warn ? STDERR_FILENO : STDOUT_FILENO;
  if (!handler_) return write_to_process(fd, text += '\n');
  text.insert(0, std::exchange(unfinished_line(fd), {}));
  if (const auto handler = handler_; !is_silenced_) (*handler)(level, text);
  return 0;
}

int Console::write(int fd, std::string_view data) {
  if (!handler_) return write_to_process(fd, data);
  for (auto end = data.find('\n'); end != std::string_view::npos; end = data.find('\n')) {
    print(level_of(fd), std::string(data.substr(0, end)));
    data.remove_prefix(end + 1);
  }
  unfinished_line(fd) += data;
  if (unfinished_line(fd).size() > kLongestUnfinishedLine) print(level_of(fd), "");
  return 0;
}

int Console::write_to_process(int fd, std::string_view data) {
  if (is_silenced_) return 0;
  if (const auto handler = before_output_) (*handler)();
  return write_all(fd, data);
}

void Console::flush() {
  for (const int fd : {STDOUT_FILENO, STDERR_FILENO}) {
    if (!unfinished_line(fd).empty()) print(level_of(fd), "");
  }
}

}  // namespace tickloop::io
