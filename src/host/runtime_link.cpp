#include "host/runtime_link.hpp"

#include "host/host.hpp"

namespace tickloop::host {
namespace {

io::Mailbox::Message message_for(std::shared_ptr<RuntimeLink> link, std::function<void(Host&)> action) {
  return [link = std::move(link), action = std::move(action)] {
    if (Host* const owner = link->host) action(*owner);
  };
}

}  // namespace

Error script_ended() {
  return Error({.name = "Error", .message = "the script has ended", .code = "ERR_SCRIPT_ENDED"});
}

void RuntimeLink::check_thread() const {
  if (std::this_thread::get_id() != thread) {
    throw UsageError("a Runtime belongs to the thread that made it: use post() to reach it from another");
  }
}

Host& RuntimeLink::reach() const {
  Host* const owner = host;
  if (owner == nullptr) throw script_ended();
  check_thread();
  return *owner;
}

void RuntimeLink::post(std::function<void(Host&)> action) {
  if (const auto box = mailbox.lock()) box->post(message_for(shared_from_this(), std::move(action)));
}

void RuntimeLink::post_work(std::function<void(Host&)> action) {
  if (const auto box = mailbox.lock()) box->post_work(message_for(shared_from_this(), std::move(action)));
}

void RuntimeLink::run_or_post(std::function<void(Host&)> action) {
  if (std::this_thread::get_id() != thread) {
    post(std::move(action));
  } else if (Host* const owner = host) {
    action(*owner);
  }
}

std::optional<Error> RuntimeLink::failure_of(Id entry) const {
  return unfinished_entries.contains(entry) ? fatal_error : std::nullopt;
}

KeptValue::~KeptValue() {
  link->run_or_post([root = id](Host& host) { host.release(root); });
}

}  // namespace tickloop::host
