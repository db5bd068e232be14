#pragma once

#include <string>

namespace tickloop::crypto {

/// The first error in this thread's OpenSSL queue, or nothing. It empties the queue, where a TLS connection would take
/// what was left for a failure of its own.
std::string take_openssl_error();

/// Throws std::runtime_error unless an OpenSSL call succeeded. `action` completes "... failed".
void require(bool succeeded, const char* action);

}  // namespace tickloop::crypto
