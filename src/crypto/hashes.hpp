#pragma once

// Hashes and HMAC, on OpenSSL. What fails throws std::runtime_error.

#include <openssl/types.h>

#include <memory>
#include <optional>
#include <span>
#include <string>
#include <vector>

namespace tickloop::crypto {

using Bytes = std::vector<std::byte>;
using ByteView = std::span<const std::byte>;

struct Release {
  void operator()(EVP_MD* algorithm) const;
  void operator()(EVP_MD_CTX* state) const;
  void operator()(EVP_MAC_CTX* state) const;
};

/// A hash function. It never changes, so threads may share it.
class Digest {
 public:
  static constexpr auto kClassName = "Digest";

  /// Null if OpenSSL does not provide it. That takes longer than hashing a short text, so keep the result.
  static std::shared_ptr<Digest> find(const std::string& name);
  /// The names that find() knows, but for differences of case.
  static std::vector<std::string> names();

  /// It takes over the reference.
  explicit Digest(EVP_MD* algorithm) : algorithm_(algorithm) {}

  [[nodiscard]] const EVP_MD* raw() const { return algorithm_.get(); }
  [[nodiscard]] std::string name() const;
  /// In bytes. For an extendable function it depends on the version of OpenSSL.
  [[nodiscard]] int size() const;
  /// Whether its output can have any length, as SHAKE's can.
  [[nodiscard]] bool is_extendable() const;

 private:
  std::unique_ptr<EVP_MD, Release> algorithm_;
};

class Hash {
 public:
  static constexpr auto kClassName = "Hash";

  explicit Hash(const Digest& digest);
  Hash(const Hash& other);

  void update(ByteView data);
  /// Call it once. Only an extendable function takes a length.
  Bytes finish(std::optional<std::size_t> length = std::nullopt);

 private:
  std::unique_ptr<EVP_MD_CTX, Release> state_;
};

class Hmac {
 public:
  static constexpr auto kClassName = "Hmac";

  Hmac(const Digest& digest, ByteView key);

  void update(ByteView data);
  /// Call it once.
  Bytes finish();

 private:
  std::unique_ptr<EVP_MAC_CTX, Release> state_;
};

/// Never null, which to OpenSSL means that a key or a salt is missing, and not that it is empty.
inline const unsigned char* address_of(ByteView bytes) {
  return reinterpret_cast<const unsigned char*>(bytes.empty() ? "" : reinterpret_cast<const char*>(bytes.data()));
}

inline unsigned char* room_of(std::span<std::byte> bytes) {
  return reinterpret_cast<unsigned char*>(bytes.data());
}

}  // namespace tickloop::crypto
