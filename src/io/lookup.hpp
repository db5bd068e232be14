#pragma once

#include <string>

#include "io/handles.hpp"

namespace tickloop::io {

/// Asks the system's resolver, on libuv's thread pool, for the addresses of a name. `resolved` follows.
/// The resolver always answers in the end, so the simulated clock waits for it.
class Lookup final : public Handle {
 public:
  /// `family` is 4, 6, or 0 for both. `flags` are getaddrinfo()'s.
  Lookup(Handles& handles, const std::string& name, int family, int flags);
  ~Lookup() override { release(); }

 private:
  static void on_resolved(uv_getaddrinfo_t* request, int status, addrinfo* results);
  void release() override;

  /// Deleted by its callback, since a thread may still be using it when the handle goes.
  uv_getaddrinfo_t* request_ = nullptr;
};

}  // namespace tickloop::io
