#pragma once

#include <array>
#include <functional>
#include <memory>
#include <string>
#include <string_view>

#include "tickloop/runtime.hpp"

namespace tickloop::io {

/// Where a script's output goes: to the host's handler if it set one, and otherwise to the process's own streams.
class Console {
 public:
  using Handler = std::function<void(LogLevel, std::string_view line)>;

  /// A handler may replace itself while it runs.
  void set_handler(Handler handler) { handler_ = share(std::move(handler)); }
  void set_before_output(std::function<void()> handler) { before_output_ = share(std::move(handler)); }
  /// Drops all further output, and calls no handler again.
  void silence() noexcept { is_silenced_ = true; }

  /// Writes one console entry, which has no trailing newline. Returns 0 or an errno.
  int print(LogLevel level, std::string text);
  /// Writes to descriptor 1 or 2. A handler gets each line once it is whole, or has passed 1 MiB. Returns 0 or an
  /// errno.
  int write(int fd, std::string_view data);
  /// Writes to the process's own descriptor, whether or not there is a handler. Returns 0 or an errno.
  int write_to_process(int fd, std::string_view data);
  /// Gives the handler any line that is still unfinished.
  void flush();

  [[nodiscard]] bool has_handler() const { return handler_ != nullptr; }

 private:
  template <class Function>
  static std::shared_ptr<Function> share(Function function) {
    return function ? std::make_shared<Function>(std::move(function)) : nullptr;
  }

  std::string& unfinished_line(int fd);

  std::shared_ptr<Handler> handler_;
  std::shared_ptr<std::function<void()>> before_output_;
  bool is_silenced_ = false;
  std::array<std::string, 2> unfinished_lines_;
};

}  // namespace tickloop::io
