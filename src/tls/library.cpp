#include "tls/library.hpp"

#include <openssl/err.h>

#include <climits>

#include "crypto/failure.hpp"

namespace tickloop::tls {
namespace {

std::string code_prefix(int library) {
  switch (library) {
    case ERR_LIB_SSL:
      return "ERR_SSL_";
    case ERR_LIB_PEM:
      return "ERR_OSSL_PEM_";
    case ERR_LIB_X509:
      return "ERR_OSSL_X509_";
    case ERR_LIB_ASN1:
      return "ERR_OSSL_ASN1_";
    case ERR_LIB_EVP:
      return "ERR_OSSL_EVP_";
    default:
      return "ERR_OSSL_";
  }
}

}  // namespace

engine::NativeError take_error() {
  const unsigned long error = ERR_peek_error();
  const char* const reason = ERR_reason_error_string(error);
  std::string code = code_prefix(ERR_GET_LIB(error));
  for (const char letter : std::string_view(reason == nullptr ? "failed" : reason)) {
    const bool is_lower_case = letter >= 'a' && letter <= 'z';
    if (letter == ' ') {
      code += '_';
    } else {
      code += is_lower_case ? static_cast<char>(letter - 'a' + 'A') : letter;
    }
  }
  // OpenSSL 3.2 renamed these. Scripts get the new names, as from Node, whichever version is here.
  constexpr std::string_view kOldAlert = "ERR_SSL_SSLV3_ALERT";
  if (code.starts_with(kOldAlert)) code.replace(0, kOldAlert.size(), "ERR_SSL_SSL/TLS_ALERT");
  return {engine::ErrorType::error, code, crypto::take_openssl_error()};
}

void check(bool succeeded) {
  if (!succeeded) throw take_error();
}

void check(bool succeeded, const std::string& message) {
  if (succeeded) return;
  ERR_clear_error();
  throw engine::NativeError(engine::ErrorType::error, "ERR_CRYPTO_OPERATION_FAILED", message);
}

Bio reader_of(View bytes) {
  check(bytes.size() <= INT_MAX, "The data is too long");
  Bio reader(
      BIO_new_mem_buf(bytes.empty() ? static_cast<const void*>("") : bytes.data(), static_cast<int>(bytes.size())));
  check(reader != nullptr);
  return reader;
}

Bio new_buffer() {
  Bio buffer(BIO_new(BIO_s_mem()));
  check(buffer != nullptr);
  return buffer;
}

std::string text_in(const Bio& buffer) {
  char* start = nullptr;
  const long size = BIO_get_mem_data(buffer.get(), &start);
  return size > 0 ? std::string(start, static_cast<std::size_t>(size)) : std::string();
}

}  // namespace tickloop::tls
