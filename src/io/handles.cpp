#include "io/handles.hpp"

#include <stdexcept>

namespace tickloop::io {

Handle::Handle(Handles& handles, const loop::Kind& kind, std::string label)
    : handles_(handles), entry_(handles.ledger(), kind, std::move(label)) {}

std::function<void()> Handle::unless_closed(std::function<void()> task) {
  ++undelivered_;
  return [&handles = handles_, id = id(), task = std::move(task)] {
    Handle* const handle = handles.find(id);
    if (handle == nullptr) return;
    --handle->undelivered_;
    task();
  };
}

void Handle::enqueue(std::string_view event, std::function<void()> task) {
  if (loop::Policy* const policy = handles_.policy()) {
    policy->arrive({{id(), event}, unless_closed(std::move(task))});
  } else {
    handles_.loop_.enqueue({id(), event}, unless_closed(std::move(task)));
  }
}

void Handle::run_now(std::string_view event, std::function<void()> task) {
  handles_.loop_.run_now({{id(), event}, unless_closed(std::move(task))});
}

void Handle::enqueue_promptly(std::string_view event, std::function<void()> task) {
  handles_.loop_.enqueue_promptly({id(), event}, unless_closed(std::move(task)));
}

std::span<std::byte> Handles::read_buffer() {
  read_buffer_.resize(kReadSize);
  return read_buffer_;
}

void* Handles::receiver_of(const void* notice, std::string_view name) const {
  const auto found = receivers_.find(notice);
  if (found == receivers_.end()) throw std::logic_error("no binding declares the notice " + std::string(name));
  return found->second.get();
}

bool Handles::close(HandleId id) {
  Handle* handle = find(id);
  if (handle == nullptr) return false;
  handle->closing_ = true;
  handle->release();
  handle->entry_.set_pace(loop::Pace::free);
  loop_.enqueue_closing({id, Handle::kClosed.name}, [this, id] {
    open_.erase(id);
    notify(id, Handle::kClosed);
  });
  return true;
}

}  // namespace tickloop::io
