#pragma once

// Making and comparing secrets, on OpenSSL. Any thread may call. What fails throws std::runtime_error.

#include <cstdint>

#include "crypto/hashes.hpp"

namespace tickloop::crypto {

void fill_randomly(std::span<std::byte> bytes);

/// The time that it takes depends only on their lengths.
bool are_equal(ByteView left, ByteView right);

Bytes pbkdf2(const Digest& digest, ByteView password, ByteView salt, std::uint64_t iterations, std::size_t length);
Bytes hkdf(const Digest& digest, ByteView key, ByteView salt, ByteView info, std::size_t length);

struct ScryptCost {
  std::uint64_t rounds = 0;
  std::uint64_t block_size = 0;
  std::uint64_t lanes = 0;
  /// In bytes.
  std::uint64_t max_memory = 0;

  /// Empty if scrypt would work. Otherwise OpenSSL's reason, if it gives one.
  [[nodiscard]] std::optional<std::string> fault() const;
};

Bytes scrypt(ByteView password, ByteView salt, const ScryptCost& cost, std::size_t length);

}  // namespace tickloop::crypto
