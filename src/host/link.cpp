#include "host/link.hpp"

#include "host/host.hpp"

namespace tickloop::host {

Error script_ended() {
  return Error({.name = "Error", .message = "the script has ended", .code = "ERR_SCRIPT_ENDED"});
}

void Link::check_thread() const {
  if (std::this_thread::get_id() != thread) {
    throw UsageError("a Runtime belongs to the thread that made it: use post() to reach it from another");
  }
}

Host& Link::reach() const {
  Host* const owner = host;
  if (owner == nullptr) throw script_ended();
  check_thread();
  return *owner;
}

void Link::post(std::function<void(Host&)> action) {
  const std::shared_ptr<io::Mailbox> box = mailbox.lock();
  if (!box) return;
  box->post([self = shared_from_this(), action = std::move(action)] {
    if (Host* const owner = self->host) action(*owner);
  });
}

void Link::run_or_post(std::function<void(Host&)> action) {
  if (std::this_thread::get_id() != thread) {
    post(std::move(action));
  } else if (Host* const owner = host) {
    action(*owner);
  }
}

Handle::~Handle() {
  link->run_or_post([root = id](Host& host) { host.release(root); });
}

}  // namespace tickloop::host
