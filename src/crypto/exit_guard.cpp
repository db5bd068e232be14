#include "crypto/exit_guard.hpp"

#include <openssl/crypto.h>

#include <atomic>
#include <cstdlib>
#include <mutex>
#include <shared_mutex>
#include <stdexcept>

namespace tickloop::crypto {
namespace {

std::shared_mutex openssl_in_use;
std::atomic<bool> is_exiting = false;

void wait_for_work() {
  is_exiting = true;
  const std::unique_lock idle(openssl_in_use);
}

}  // namespace

void prepare_for_exit() {
  // Handlers run in reverse, so OpenSSL must register its own first.
  [[maybe_unused]] static const bool is_prepared =
      OPENSSL_init_crypto(OPENSSL_INIT_LOAD_CONFIG, nullptr) == 1 && std::atexit(wait_for_work) == 0;
}

Bytes run_unless_exiting(const std::function<Bytes()>& work) {
  const std::shared_lock in_use(openssl_in_use);
  if (is_exiting) throw std::runtime_error("The process is exiting");
  return work();
}

}  // namespace tickloop::crypto
