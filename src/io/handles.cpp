#include "io/handles.hpp"

namespace tickloop::io {

Handle::Handle(Handles& handles, std::string kind, loop::Pace pace)
    : handles_(handles), entry_(handles.ledger(), std::move(kind), "", pace) {
  entry_.set_role(loop::Role::socket);
}

loop::Loop::Task Handle::delivery_of(Notice notice) {
  ++undelivered_;
  return [&handles = handles_, id = id(), notice = std::move(notice)]() mutable { handles.deliver(id, notice); };
}

void Handle::post(Notice notice) {
  handles_.loop_.enqueue(delivery_of(std::move(notice)));
}

void Handle::post_promptly(Notice notice) {
  handles_.loop_.enqueue_promptly(delivery_of(std::move(notice)));
}

void Handles::set_receiver(Receiver receiver) {
  receiver_ = std::move(receiver);
  read_buffer_.resize(kReadSize);
}

void Handles::deliver(HandleId id, Notice& notice) {
  Handle* handle = find(id);
  if (handle == nullptr) return;
  --handle->undelivered_;
  handle->before_delivery(notice);
  receiver_(id, notice);
}

bool Handles::close(HandleId id) {
  Handle* handle = find(id);
  if (handle == nullptr) return false;
  handle->closing_ = true;
  handle->release();
  handle->entry_.set_pace(loop::Pace::free);
  loop_.enqueue_closing([this, id] {
    open_.erase(id);
    receiver_(id, {Notice::Event::closed});
  });
  return true;
}

}  // namespace tickloop::io
