// Random bytes, hashes and key derivation. Each function whose name begins with "start" is a request.

#include <openssl/opensslv.h>

#include "bindings/services.hpp"
#include "boundary/class.hpp"
#include "boundary/request.hpp"
#include "crypto/exit_guard.hpp"
#include "crypto/secrets.hpp"

namespace tickloop::bindings {
namespace {

constexpr loop::Kind kCryptoJob{"CryptoJob", PendingWork::Kind::request, loop::Pace::still};

struct ScryptSettings : crypto::ScryptCost {
  static constexpr auto kScriptName = "ScryptCost";
  static void fields(auto field) {
    field("N", &ScryptCost::rounds);
    field("r", &ScryptCost::block_size);
    field("p", &ScryptCost::lanes);
    field("maxmem", &ScryptCost::max_memory);
  }
};

/// Text counts as its UTF-8.
using HashInput = std::variant<crypto::ByteView, std::string_view>;

template <class Hasher>
void add_to_hash(Hasher& hasher, HashInput input) {
  hasher.update(std::visit([](auto data) -> crypto::ByteView { return std::as_bytes(std::span(data)); }, input));
}

/// One type of work for all, which spares the build a request's templates for each.
io::Request<crypto::Bytes> start_crypto_job(io::Requests& requests, std::string label,
                                            std::function<crypto::Bytes()> work) {
  crypto::prepare_for_exit();
  return requests.start(kCryptoJob, std::move(label),
                        [job = std::move(work)] { return crypto::run_unless_exiting(job); });
}

void define_hashes(Binding& binding, io::Requests& requests) {
  using crypto::Bytes, crypto::ByteView, crypto::Digest, crypto::Hash, crypto::Hmac;
  using Length = std::optional<std::size_t>;

  boundary::Class<Digest>(binding).method("size", &Digest::size).method("isExtendable", &Digest::is_extendable);
  binding.def("findDigest", [](const std::string& name) { return std::optional(Digest::find(name)); });
  binding.def("digestNames", &Digest::names);

  boundary::Class<Hash>(binding, [](Digest& digest) { return std::make_shared<Hash>(digest); })
      .method("update", add_to_hash<Hash>)
      .method("copy", [](Hash& hash) { return std::make_shared<Hash>(hash); })
      .method("finish", &Hash::finish);
  boundary::Class<Hmac>(binding, [](Digest& digest, ByteView key) { return std::make_shared<Hmac>(digest, key); })
      .method("update", add_to_hash<Hmac>)
      .method("finish", &Hmac::finish);

  binding.def("hash", [](Digest& digest, HashInput input, Length length) {
    Hash hash(digest);
    add_to_hash(hash, input);
    return hash.finish(length);
  });
  binding.def("startHash", [&](const std::shared_ptr<Digest>& digest, Bytes input) {
    return start_crypto_job(requests, "hashing with " + digest->name(), [digest, data = std::move(input)] {
      Hash hash(*digest);
      hash.update(data);
      return hash.finish();
    });
  });
  binding.def("startHmac", [&](const std::shared_ptr<Digest>& digest, const Bytes& key, Bytes input) {
    return start_crypto_job(requests, "computing an HMAC", [digest, key, data = std::move(input)] {
      Hmac hmac(*digest, key);
      hmac.update(data);
      return hmac.finish();
    });
  });
}

void define_derivations(Binding& binding, io::Requests& requests) {
  using crypto::Bytes, crypto::ByteView;
  using SharedDigest = std::shared_ptr<crypto::Digest>;

  binding.def("pbkdf2", crypto::pbkdf2);
  binding.def("startPbkdf2", [&](const SharedDigest& digest, const Bytes& password, const Bytes& salt,
                                 std::uint64_t iterations, std::size_t length) {
    return start_crypto_job(requests, "deriving a key with PBKDF2",
                            [=] { return crypto::pbkdf2(*digest, password, salt, iterations, length); });
  });

  binding.def("hkdf", crypto::hkdf);
  binding.def("startHkdf", [&](const SharedDigest& digest, const Bytes& key, const Bytes& salt, const Bytes& info,
                               std::size_t length) {
    return start_crypto_job(requests, "deriving a key with HKDF",
                            [=] { return crypto::hkdf(*digest, key, salt, info, length); });
  });

  binding.def("scryptFault", [](const ScryptSettings& cost) { return cost.fault(); });
  binding.def("scrypt", [](ByteView password, ByteView salt, const ScryptSettings& cost, std::size_t length) {
    return crypto::scrypt(password, salt, cost, length);
  });
  binding.def("startScrypt",
              [&](const Bytes& password, const Bytes& salt, const ScryptSettings& cost, std::size_t length) {
                return start_crypto_job(requests, "deriving a key with scrypt",
                                        [=] { return crypto::scrypt(password, salt, cost, length); });
              });
}

}  // namespace

void define_crypto(Binding& binding, const Services& services) {
  define_hashes(binding, services.requests);
  define_derivations(binding, services.requests);
  binding.def("fillRandomly", crypto::fill_randomly);
  binding.def("startRandomBytes", [&](std::size_t size) {
    return start_crypto_job(services.requests, "making random bytes", [size] {
      crypto::Bytes bytes(size);
      crypto::fill_randomly(bytes);
      return bytes;
    });
  });
  binding.def("areEqual", crypto::are_equal);
  binding.constant("OPENSSL_VERSION_NUMBER", static_cast<double>(OPENSSL_VERSION_NUMBER));
}

}  // namespace tickloop::bindings
