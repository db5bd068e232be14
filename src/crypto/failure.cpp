#include "crypto/failure.hpp"

#include <openssl/err.h>

#include <array>
#include <stdexcept>

namespace tickloop::crypto {

std::string take_openssl_error() {
  const unsigned long code = ERR_get_error();
  ERR_clear_error();
  if (code == 0) return {};
  std::array<char, 256> text{};
  ERR_error_string_n(code, text.data(), text.size());
  return text.data();
}

void require(bool succeeded, const char* action) {
  if (succeeded) return;
  const std::string reason = take_openssl_error();
  throw std::runtime_error(std::string(action) + " failed" + (reason.empty() ? "" : ": " + reason));
}

}  // namespace tickloop::crypto
