// Reading and writing sockets, pipes, terminals and standard input.

#include <algorithm>

#include "bindings/services.hpp"
#include "boundary/access.hpp"
#include "boundary/handle_binding.hpp"
#include "io/standard_input.hpp"
#include "io/stream.hpp"

namespace tickloop::bindings {

void define_streams(Binding& binding, const Services& services) {
  using io::Stream;

  boundary::HandleBinding<io::Reader> readers(binding, services.handles);
  readers.notice(io::Reader::kData);
  readers.notice(io::Reader::kEnd);
  readers.def("setReading", &io::Reader::set_reading);

  boundary::HandleBinding<Stream> streams(binding, services.handles);
  streams.notice(Stream::kWritten);
  streams.notice(Stream::kShutDown);
  streams.def("write", &Stream::write);
  // The same for text, as UTF-8, whose size in bytes goes in `size`.
  streams.def("writeText", [](Stream& stream, std::string_view text, std::span<double> size) {
    std::ranges::fill(size, static_cast<double>(text.size()));
    return stream.write(std::as_bytes(std::span(text)));
  });
  streams.def("waitingBytes", &Stream::waiting_bytes);
  streams.def("shutDown", &Stream::shut_down);
  streams.def("isTerminal", [](Stream& stream) { return stream.terminal() != nullptr; });
  streams.def("setRawMode", [](Stream& stream, bool is_raw) -> int {
    if (stream.terminal() == nullptr) return UV_ENOTTY;
    return uv_tty_set_mode(stream.terminal(), is_raw ? UV_TTY_MODE_RAW : UV_TTY_MODE_NORMAL);
  });

  binding.def("openStandardInput", [&] {
    boundary::require_access(services.options.standard_input, "standard input", "standard_input");
    return io::open_standard_input(services.handles);
  });
}

}  // namespace tickloop::bindings
