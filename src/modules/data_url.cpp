#include "modules/data_url.hpp"

#include <algorithm>
#include <cctype>
#include <cstdint>

#include "modules/errors.hpp"
#include "modules/paths.hpp"

namespace tickloop::modules {
namespace {

constexpr std::string_view kDataScheme = "data:";

LoadError invalid_data_url(const std::string& reason) {
  return {"ERR_INVALID_URL", "Invalid data: URL: " + reason, engine::ErrorType::type_error};
}

std::string decode_base64(std::string_view text) {
  std::string bytes;
  std::uint32_t bits = 0;
  unsigned count = 0;
  for (const char character : text.substr(0, text.find('='))) {
    if (std::isspace(static_cast<unsigned char>(character)) != 0) continue;
    const std::size_t digit = kBase64Digits.find(character);
    if (digit == std::string_view::npos) throw invalid_data_url("its content is not base 64");
    bits = (bits << 6U) | static_cast<std::uint32_t>(digit);
    count += 6;
    if (count < 8) continue;
    count -= 8;
    bytes += static_cast<char>(bits >> count);
  }
  return bytes;
}

}  // namespace

bool is_data_url(std::string_view text) {
  return text.starts_with(kDataScheme);
}

std::string media_type_of(std::string_view data_url) {
  std::string type(data_url.substr(0, data_url.find_first_of(";,")).substr(kDataScheme.size()));
  std::ranges::transform(type, type.begin(), [](unsigned char byte) { return static_cast<char>(std::tolower(byte)); });
  return type;
}

std::string content_of_data_url(std::string_view data_url) {
  data_url = data_url.substr(0, data_url.find('#'));
  const std::size_t comma = data_url.find(',');
  if (comma == std::string_view::npos) throw invalid_data_url("it has no comma");
  const std::string content = percent_decode(data_url.substr(comma + 1));
  return data_url.substr(0, comma).ends_with(";base64") ? decode_base64(content) : content;
}

}  // namespace tickloop::modules
