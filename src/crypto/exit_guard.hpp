#pragma once

#include <functional>

#include "crypto/hashes.hpp"

namespace tickloop::crypto {

/// Runs work on a thread that may still be running when the process exits. OpenSSL frees its tables then, so exit()
/// first waits here for the work that is under way, as libuv would later. Work that has not begun by then throws.
Bytes run_unless_exiting(const std::function<Bytes()>& work);

/// Call it before such work is handed to another thread.
void prepare_for_exit();

}  // namespace tickloop::crypto
