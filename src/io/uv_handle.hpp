#pragma once

#include <uv.h>

#include <memory>

namespace tickloop::io {

/// Closes the descriptor at once. libuv needs the memory until its next poll, and may call back meanwhile, with `data`
/// null.
struct CloseUvHandle {
  void operator()(uv_any_handle* any) const {
    if (any->handle.type == UV_UNKNOWN_HANDLE) {
      delete any;
      return;
    }
    any->handle.data = nullptr;
    uv_close(&any->handle, [](uv_handle_t* closed) { delete reinterpret_cast<uv_any_handle*>(closed); });
  }
};

/// Owns a libuv handle of any type. It must not outlive the Poller whose loop it is on.
using UvHandle = std::unique_ptr<uv_any_handle, CloseUvHandle>;

/// -1 if it has none.
inline int descriptor_of(const uv_handle_t& handle) {
  int fd = -1;
  uv_fileno(&handle, &fd);
  return fd;
}

/// Memory for one of libuv's init functions.
inline UvHandle new_uv_handle() {
  return UvHandle(new uv_any_handle{.handle = {}});
}

}  // namespace tickloop::io
