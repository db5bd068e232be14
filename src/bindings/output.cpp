// The console, and the standard output and error. Each write gives 0, or the negative errno that stopped it.

#include <sys/ioctl.h>
#include <unistd.h>
#include <uv.h>

#include "bindings/services.hpp"
#include "io/console.hpp"

namespace tickloop::bindings {

void define_output(Binding& output, const Services& services) {
  io::Console& console = services.console;
  output.def("print", [&](LogLevel level, std::string text) { return -console.print(level, std::move(text)); });
  // Copies, since the host's handler may run script.
  output.def("write", [&](int fd, const std::variant<std::string, boundary::Bytes>& data) {
    const auto write = [&](const auto& whole) {
      return -console.write(fd, {reinterpret_cast<const char*>(whole.data()), whole.size()});
    };
    return std::visit(write, data);
  });
  output.def("hasHandler", [&] { return console.has_handler(); });
  output.def("isTerminal", [&](int fd) { return !console.has_handler() && isatty(fd) == 1; });
  output.def("isFile", [](int fd) { return uv_guess_handle(fd) == UV_FILE; });
  output.def("windowSize", [](int fd) {
    winsize size{};
    ioctl(fd, TIOCGWINSZ, &size);
    return std::tuple(size.ws_col, size.ws_row);
  });
}

}  // namespace tickloop::bindings
