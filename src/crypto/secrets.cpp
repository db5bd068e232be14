#include "crypto/secrets.hpp"

#include <openssl/core_names.h>
#include <openssl/crypto.h>
#include <openssl/evp.h>
#include <openssl/kdf.h>
#include <openssl/rand.h>

#include <array>
#include <stdexcept>

#include "crypto/failure.hpp"

namespace tickloop::crypto {
namespace {

OSSL_PARAM bytes_setting(const char* name, ByteView bytes) {
  return OSSL_PARAM_construct_octet_string(name, const_cast<unsigned char*>(address_of(bytes)), bytes.size());
}

Bytes derive(const std::string& method, const OSSL_PARAM* settings, std::size_t length) {
  const std::unique_ptr<EVP_KDF, void (*)(EVP_KDF*)> kdf(EVP_KDF_fetch(nullptr, method.c_str(), nullptr), EVP_KDF_free);
  const std::unique_ptr<EVP_KDF_CTX, void (*)(EVP_KDF_CTX*)> state(EVP_KDF_CTX_new(kdf.get()), EVP_KDF_CTX_free);
  const std::string action = method + " derivation";
  if (length == 0) throw std::runtime_error(action + " failed");
  Bytes key(length);
  require(state && EVP_KDF_derive(state.get(), room_of(key), length, settings) == 1, action.c_str());
  return key;
}

const char* characters_of(ByteView bytes) {
  return reinterpret_cast<const char*>(address_of(bytes));
}

}  // namespace

void fill_randomly(std::span<std::byte> bytes) {
  require(bytes.empty() || RAND_bytes_ex(nullptr, room_of(bytes), bytes.size(), 0) == 1, "Making random bytes");
}

bool are_equal(ByteView left, ByteView right) {
  return left.size() == right.size() && CRYPTO_memcmp(address_of(left), address_of(right), left.size()) == 0;
}

Bytes pbkdf2(const Digest& digest, ByteView password, ByteView salt, std::uint64_t iterations, std::size_t length) {
  std::string name = digest.name();
  int allows_weak_settings = 1;
  const std::array settings{OSSL_PARAM_construct_utf8_string(OSSL_KDF_PARAM_DIGEST, name.data(), 0),
                            bytes_setting(OSSL_KDF_PARAM_PASSWORD, password),
                            bytes_setting(OSSL_KDF_PARAM_SALT, salt),
                            OSSL_PARAM_construct_uint64(OSSL_KDF_PARAM_ITER, &iterations),
                            OSSL_PARAM_construct_int(OSSL_KDF_PARAM_PKCS5, &allows_weak_settings),
                            OSSL_PARAM_construct_end()};
  return derive("PBKDF2", settings.data(), length);
}

Bytes hkdf(const Digest& digest, ByteView key, ByteView salt, ByteView info, std::size_t length) {
  // OpenSSL 3.0 refuses an empty key, which RFC 5869 allows. Its first step is only an HMAC.
  Hmac extractor(digest, salt);
  extractor.update(key);
  const Bytes extracted = extractor.finish();

  std::string name = digest.name();
  int mode = EVP_KDF_HKDF_MODE_EXPAND_ONLY;
  const std::array settings{OSSL_PARAM_construct_utf8_string(OSSL_KDF_PARAM_DIGEST, name.data(), 0),
                            OSSL_PARAM_construct_int(OSSL_KDF_PARAM_MODE, &mode),
                            bytes_setting(OSSL_KDF_PARAM_KEY, extracted), bytes_setting(OSSL_KDF_PARAM_INFO, info),
                            OSSL_PARAM_construct_end()};
  return derive("HKDF", settings.data(), length);
}

std::optional<std::string> ScryptCost::fault() const {
  // With nowhere to put a key, it only checks.
  if (EVP_PBE_scrypt(nullptr, 0, nullptr, 0, rounds, block_size, lanes, max_memory, nullptr, 0) == 1) {
    return std::nullopt;
  }
  return take_openssl_error();
}

Bytes scrypt(ByteView password, ByteView salt, const ScryptCost& cost, std::size_t length) {
  Bytes key(length);
  if (key.empty()) return key;
  const int status = EVP_PBE_scrypt(characters_of(password), password.size(), address_of(salt), salt.size(),
                                    cost.rounds, cost.block_size, cost.lanes, cost.max_memory, room_of(key), length);
  require(status == 1, "scrypt derivation");
  return key;
}

}  // namespace tickloop::crypto
