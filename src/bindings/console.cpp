#include "bindings/console.hpp"

#include <sys/ioctl.h>
#include <unistd.h>
#include <uv.h>

#include <utility>

#include "io/output.hpp"

namespace tickloop::bindings {

using engine::Arguments;
using engine::Value;

namespace {

/// What waits here is outside the script's heap, and so beyond its limit.
constexpr std::size_t kLongestUnfinishedLine = 1 << 20;

LogLevel level_of(int fd) {
  return fd == STDERR_FILENO ? LogLevel::error : LogLevel::log;
}

Value window_size(engine::Context& context, int fd) {
  winsize size{};
  ioctl(fd, TIOCGWINSZ, &size);
  const Value pair = context.array();
  pair.set_at(0, context.from(size.ws_col));
  pair.set_at(1, context.from(size.ws_row));
  return pair;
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
  return io::write_all(fd, data);
}

void Console::flush() {
  for (const int fd : {STDOUT_FILENO, STDERR_FILENO}) {
    if (!unfinished_line(fd).empty()) print(level_of(fd), "");
  }
}

Value Console::binding(engine::Context& context) {
  const Value binding = context.object();
  context.define(binding, "print", [this](const Arguments& args) {
    return -print(static_cast<LogLevel>(args[0].to_int()), args[1].to_string());
  });
  context.define(binding, "write", [this](const Arguments& args) {
    const int fd = args[0].to_int();
    if (args[1].is_string()) return -write(fd, args[1].to_string());
    const auto bytes = args[1].bytes();
    return -write(fd, {reinterpret_cast<const char*>(bytes.data()), bytes.size()});
  });
  context.define(binding, "hasHandler", [this](const Arguments&) { return handler_ != nullptr; });
  context.define(binding, "isTerminal", [this](const Arguments& args) {  //
    return !handler_ && isatty(args[0].to_int()) == 1;
  });
  context.define(binding, "isFile", [](const Arguments& args) { return uv_guess_handle(args[0].to_int()) == UV_FILE; });
  context.define(binding, "windowSize", [&](const Arguments& args) { return window_size(context, args[0].to_int()); });
  return binding;
}

}  // namespace tickloop::bindings
