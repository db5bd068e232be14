#pragma once

// UTF-8 for the cases that ICU and the engine do a byte and a branch at a time. Most text that is not ASCII is the
// engine's one-byte kind, Latin-1.

#include <optional>
#include <span>
#include <string>
#include <string_view>

namespace tickloop::engine {

bool is_utf8(std::string_view bytes);
bool is_ascii(std::string_view bytes);

std::size_t utf8_length_of_latin1(std::string_view latin1);
/// `target` must have exactly that length.
void encode_latin1(std::string_view latin1, std::span<char> target);
/// Empty unless the bytes are UTF-8 for characters up to U+00FF.
std::optional<std::string> decode_to_latin1(std::string_view bytes);

}  // namespace tickloop::engine
