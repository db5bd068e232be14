// What Buffer does to many bytes at once. js/node/buffer checks the arguments as Node does; a range that still does not
// fit, because a getter has shrunk the buffer meanwhile, is cut to what is there.

#include <unicode/utf8.h>

#include <cstring>

#include "bindings/services.hpp"
#include "engine/new_string.hpp"
#include "engine/utf8.hpp"

namespace tickloop::bindings {
namespace {

using engine::Text;
using ReadBytes = std::span<const std::byte>;
using WriteBytes = std::span<std::byte>;
using ScriptString = boundary::Typed<"string">;

template <class Byte>
std::span<Byte> range_of(std::span<Byte> bytes, std::size_t start, std::size_t end) {
  end = std::min(end, bytes.size());
  return start < end ? bytes.subspan(start, end - start) : bytes.first(0);
}

std::string_view as_characters(ReadBytes bytes) {
  return {reinterpret_cast<const char*>(bytes.data()), bytes.size()};
}

/// Copies as much as fits, and returns how much that is. The two may overlap.
std::size_t copy_into(WriteBytes target, ReadBytes source) {
  const std::size_t count = std::min(target.size(), source.size());
  if (count > 0) std::memmove(target.data(), source.data(), count);
  return count;
}

std::size_t utf8_length(Text text) {
  return text.utf16.empty() ? engine::utf8_length_of_latin1(text.latin1) : text.to_utf8().size();
}

/// Writes whole characters only.
std::size_t write_utf8(WriteBytes target, Text text) {
  // No more than this can fit, and the one extra unit keeps a surrogate pair together.
  const Text start{text.latin1.substr(0, target.size()), text.utf16.substr(0, target.size() + 1)};
  if (start.is_ascii()) return copy_into(target, std::as_bytes(std::span(start.latin1)));
  if (const std::size_t length = engine::utf8_length_of_latin1(start.latin1); length > 0 && length <= target.size()) {
    engine::encode_latin1(start.latin1, {reinterpret_cast<char*>(target.data()), length});
    return length;
  }
  const std::string encoded = start.to_utf8();
  std::size_t count = std::min(encoded.size(), target.size());
  while (count < encoded.size() && U8_IS_TRAIL(encoded[count])) {
    --count;
  }
  return copy_into(target, std::as_bytes(std::span(encoded).first(count)));
}

/// Keeps each character's low byte.
std::size_t write_latin1(WriteBytes target, Text text) {
  if (text.utf16.empty()) return copy_into(target, std::as_bytes(std::span(text.latin1)));
  const std::u16string_view units = text.utf16.substr(0, target.size());
  std::ranges::transform(units, target.begin(), [](char16_t unit) { return static_cast<std::byte>(unit); });
  return units.size();
}

std::size_t write_utf16(WriteBytes target, Text text) {
  const std::size_t count = std::min(text.length(), target.size() / 2);
  if (text.latin1.empty()) return copy_into(target, std::as_bytes(std::span(text.utf16).first(count)));
  for (std::size_t index = 0; index < count; ++index) {
    target[2 * index] = static_cast<std::byte>(text.latin1[index]);
    target[2 * index + 1] = std::byte{0};
  }
  return 2 * count;
}

ScriptString read_utf8(engine::Context& context, ReadBytes bytes) {
  return context.from(as_characters(bytes));
}

ScriptString read_latin1(engine::Context& context, ReadBytes bytes) {
  return engine::new_string(context, {.latin1 = as_characters(bytes)});
}

/// Drops each byte's high bit.
ScriptString read_ascii(engine::Context& context, ReadBytes bytes) {
  std::string text(as_characters(bytes));
  std::ranges::transform(text, text.begin(), [](unsigned char code) { return static_cast<char>(code & 0x7FU); });
  return engine::new_string(context, {.latin1 = text});
}

ScriptString read_utf16(engine::Context& context, ReadBytes bytes) {
  std::u16string aligned(bytes.size() / 2, u'\0');
  copy_into(std::as_writable_bytes(std::span(aligned)), bytes);
  return engine::new_string(context, {.utf16 = aligned});
}

/// The first match at or after `from`. `needle` is not empty.
std::size_t find_forwards(std::string_view text, std::string_view needle, std::size_t from) {
  // Looking for the first byte is by far the quickest while that is rare, but only memmem() always takes linear time.
  constexpr int kMostFalseStarts = 16;
  for (int starts = 0; starts < kMostFalseStarts; ++starts, ++from) {
    from = text.find(needle.front(), from);
    if (from == std::string_view::npos || text.substr(from).starts_with(needle)) return from;
  }
  const void* const match = memmem(text.data() + from, text.size() - from, needle.data(), needle.size());
  return match == nullptr ? std::string_view::npos : static_cast<const char*>(match) - text.data();
}

/// The first match at or after `from`, or the last at or before it, that begins at a multiple of `width`. Or else -1.
std::int64_t find_bytes(ReadBytes haystack, ReadBytes needle, std::size_t from, bool forwards, std::size_t width) {
  const std::string_view text = as_characters(haystack);
  const std::string_view sought = as_characters(needle);
  if (sought.empty()) return -1;
  for (;;) {
    const std::size_t found = forwards ? find_forwards(text, sought, from) : text.rfind(sought, from);
    if (found == std::string_view::npos) return -1;
    if (found % width == 0) return static_cast<std::int64_t>(found);
    from = forwards ? found + 1 : found - 1;
  }
}

void repeat(WriteBytes target, ReadBytes pattern) {
  for (std::size_t filled = copy_into(target, pattern); filled > 0 && filled < target.size(); filled *= 2) {
    copy_into(target.subspan(filled), target.first(filled));
  }
}

void define_text(Binding& buffer) {
  const auto reader = [&](std::string_view name, ScriptString (*read)(engine::Context&, ReadBytes)) {
    buffer.def(name, [read, &context = buffer.context()](ReadBytes bytes, std::size_t start, std::size_t end) {
      return read(context, range_of(bytes, start, end));
    });
  };
  reader("readUtf8", read_utf8);
  reader("readLatin1", read_latin1);
  reader("readAscii", read_ascii);
  reader("readUtf16", read_utf16);

  const auto writer = [&](std::string_view name, std::size_t (*write)(WriteBytes, Text)) {
    buffer.def(name, [write](WriteBytes bytes, Text text, std::size_t start, std::size_t end) {
      return write(range_of(bytes, start, end), text);
    });
  };
  writer("writeUtf8", write_utf8);
  writer("writeLatin1", write_latin1);
  writer("writeUtf16", write_utf16);

  buffer.def("utf8Length", utf8_length);
  buffer.def("isUtf8", [](ReadBytes bytes) { return engine::is_utf8(as_characters(bytes)); });
  buffer.def("isAscii", [](ReadBytes bytes) { return engine::is_ascii(as_characters(bytes)); });
}

}  // namespace

void define_buffer(Binding& buffer, const Services& /*services*/) {
  using Index = std::size_t;
  define_text(buffer);
  buffer.def("copy", [](ReadBytes source, Index start, Index end, WriteBytes target, Index target_start) {
    return copy_into(range_of(target, target_start, target.size()), range_of(source, start, end));
  });
  buffer.def("compare", [](ReadBytes left, Index left_start, Index left_end, ReadBytes right, Index start, Index end) {
    const int order =
        as_characters(range_of(left, left_start, left_end)).compare(as_characters(range_of(right, start, end)));
    return std::clamp(order, -1, 1);
  });
  buffer.def("find", [](ReadBytes haystack, Index end, ReadBytes needle, Index from, bool forwards, bool is_utf16) {
    return find_bytes(range_of(haystack, 0, end), needle, from, forwards, is_utf16 ? 2 : 1);
  });
  buffer.def("repeat", [](WriteBytes target, Index start, Index end, ReadBytes pattern) {
    repeat(range_of(target, start, end), pattern);
  });
}

}  // namespace tickloop::bindings
