#pragma once

#include "boundary/binding.hpp"

namespace tickloop::boundary {

/// Between text and bytes, for a script's context and the translator's alike. Whatever is not valid Unicode becomes
/// U+FFFD, and a byte-order mark is kept.
inline void add_utf8_functions(Binding& binding) {
  binding.def(
      "encodeUtf8", [&context = binding.context()](std::string_view text) -> Typed<"Uint8Array"> {
        return context.bytes(std::as_bytes(std::span(text)));
      });
  binding.def("decodeUtf8", [](std::span<const std::byte> bytes) {
    return std::string_view(reinterpret_cast<const char*>(bytes.data()), bytes.size());
  });
}

}  // namespace tickloop::boundary
