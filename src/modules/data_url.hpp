#pragma once

#include <string>
#include <string_view>

namespace tickloop::modules {

inline constexpr std::string_view kBase64Digits = "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/";

bool is_data_url(std::string_view text);

/// In lower case, without its parameters.
std::string media_type_of(std::string_view data_url);

/// Throws LoadError if the URL is malformed.
std::string content_of_data_url(std::string_view data_url);

}  // namespace tickloop::modules
