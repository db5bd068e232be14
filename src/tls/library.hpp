#pragma once

// Owning OpenSSL's objects, and turning its queue of errors into Node's errors.

#include <openssl/bio.h>

#include <memory>
#include <span>
#include <string>
#include <vector>

#include "engine/value.hpp"

namespace tickloop::tls {

using Bytes = std::vector<std::byte>;
using View = std::span<const std::byte>;

template <auto Free>
struct Freeing {
  void operator()(auto* object) const { Free(object); }
};

template <class T, auto Free>
using Owned = std::unique_ptr<T, Freeing<Free>>;

using Bio = Owned<BIO, BIO_free>;

inline const unsigned char* octets(View bytes) {
  return reinterpret_cast<const unsigned char*>(bytes.data());
}

inline Bytes copy_of(const unsigned char* start, std::size_t size) {
  const View bytes = std::as_bytes(std::span(start, size));
  return {bytes.begin(), bytes.end()};
}

/// The first error in this thread's queue, which is then empty.
engine::NativeError take_error();

/// Throws take_error() unless the call succeeded.
void check(bool succeeded);

/// For calls that fail without saying why.
void check(bool succeeded, const std::string& message);

/// The bytes must outlive it.
Bio reader_of(View bytes);
Bio new_buffer();
std::string text_in(const Bio& buffer);

/// Gives what an i2d function writes.
template <class T>
Bytes encode(int (*write)(const T*, unsigned char**), const std::type_identity_t<T>* object) {
  const int size = write(object, nullptr);
  check(size > 0);
  Bytes bytes(static_cast<std::size_t>(size));
  auto* end = reinterpret_cast<unsigned char*>(bytes.data());
  write(object, &end);
  return bytes;
}

}  // namespace tickloop::tls
