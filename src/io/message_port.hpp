#pragma once

#include "io/handles.hpp"
#include "io/uv_handle.hpp"

namespace tickloop::io {

/// One end of a channel within a script, which keeps the messages itself. It holds the loop only while it is
/// referenced. Only the script can post to it, so it never slows the simulated clock.
class MessagePort final : public Handle {
 public:
  static constexpr Notice<> kWoken{"woken"};

  MessagePort(Handles& handles, std::string label)
      : Handle(handles, {"MessagePort", PendingWork::Kind::message_port, loop::Pace::free, false}, std::move(label)) {
    uv_async_init(handles.uv(), &uv_->async,
                  [](uv_async_t* async) { static_cast<MessagePort*>(async->data)->post(kWoken); });
    uv_->handle.data = this;
  }

  /// `woken` follows in the next turn. A task would bring that turn about, which an unref'd port must not.
  void wake() { uv_async_send(&uv_->async); }

 private:
  void release() override { uv_.reset(); }

  UvHandle uv_ = new_uv_handle();
};

}  // namespace tickloop::io
