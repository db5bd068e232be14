#include "crypto/hashes.hpp"

#include <openssl/core_names.h>
#include <openssl/err.h>
#include <openssl/evp.h>

#include <array>

#include "crypto/failure.hpp"

namespace tickloop::crypto {

void Release::operator()(EVP_MD* algorithm) const {
  EVP_MD_free(algorithm);
}

void Release::operator()(EVP_MD_CTX* state) const {
  EVP_MD_CTX_free(state);
}

void Release::operator()(EVP_MAC_CTX* state) const {
  EVP_MAC_CTX_free(state);
}

std::shared_ptr<Digest> Digest::find(const std::string& name) {
  if (name.find('\0') != std::string::npos) return nullptr;
  // Only the older table has aliases such as RSA-SHA256.
  const EVP_MD* const listed = EVP_get_digestbyname(name.c_str());
  EVP_MD* const algorithm = EVP_MD_fetch(nullptr, listed != nullptr ? EVP_MD_get0_name(listed) : name.c_str(), nullptr);
  ERR_clear_error();
  return algorithm != nullptr ? std::make_shared<Digest>(algorithm) : nullptr;
}

std::vector<std::string> Digest::names() {
  std::vector<std::string> listed;
  const auto note = [](const EVP_MD* /*algorithm*/, const char* name, const char* /*alias_of*/, void* list) {
    static_cast<std::vector<std::string>*>(list)->emplace_back(name);
  };
  EVP_MD_do_all_sorted(note, &listed);
  // The table also has those of providers that are not loaded, such as MD4.
  std::erase_if(listed, [](const std::string& name) { return find(name) == nullptr; });
  return listed;
}

std::string Digest::name() const {
  return EVP_MD_get0_name(raw());
}

int Digest::size() const {
  return EVP_MD_get_size(raw());
}

bool Digest::is_extendable() const {
  return (EVP_MD_get_flags(raw()) & EVP_MD_FLAG_XOF) != 0;
}

Hash::Hash(const Digest& digest) : state_(EVP_MD_CTX_new()) {
  require(state_ && EVP_DigestInit_ex2(state_.get(), digest.raw(), nullptr) == 1, "Starting a hash");
}

Hash::Hash(const Hash& other) : state_(EVP_MD_CTX_new()) {
  require(state_ && EVP_MD_CTX_copy_ex(state_.get(), other.state_.get()) == 1, "Copying a hash");
}

void Hash::update(ByteView data) {
  require(EVP_DigestUpdate(state_.get(), data.data(), data.size()) == 1, "Hashing");
}

Bytes Hash::finish(std::optional<std::size_t> length) {
  Bytes result(length.value_or(EVP_MAX_MD_SIZE));
  if (length) {
    require(result.empty() || EVP_DigestFinalXOF(state_.get(), room_of(result), result.size()) == 1, "Hashing");
    return result;
  }
  unsigned int size = 0;
  require(EVP_DigestFinal_ex(state_.get(), room_of(result), &size) == 1, "Hashing");
  result.resize(size);
  return result;
}

Hmac::Hmac(const Digest& digest, ByteView key) {
  const std::unique_ptr<EVP_MAC, void (*)(EVP_MAC*)> hmac(EVP_MAC_fetch(nullptr, "HMAC", nullptr), EVP_MAC_free);
  if (hmac) state_.reset(EVP_MAC_CTX_new(hmac.get()));
  std::string name = digest.name();
  const std::array settings{OSSL_PARAM_construct_utf8_string(OSSL_MAC_PARAM_DIGEST, name.data(), 0),
                            OSSL_PARAM_construct_end()};
  require(state_ && EVP_MAC_init(state_.get(), address_of(key), key.size(), settings.data()) == 1, "Starting an HMAC");
}

void Hmac::update(ByteView data) {
  require(EVP_MAC_update(state_.get(), address_of(data), data.size()) == 1, "Computing an HMAC");
}

Bytes Hmac::finish() {
  Bytes result(EVP_MAX_MD_SIZE);
  std::size_t size = 0;
  require(EVP_MAC_final(state_.get(), room_of(result), &size, result.size()) == 1, "Computing an HMAC");
  result.resize(size);
  return result;
}

}  // namespace tickloop::crypto
