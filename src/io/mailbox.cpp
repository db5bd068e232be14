#include "io/mailbox.hpp"

#include <sys/eventfd.h>

#include <utility>

namespace tickloop::io {

Mailbox::Mailbox() : signal_(eventfd(0, EFD_CLOEXEC | EFD_NONBLOCK), "eventfd") {}

bool Mailbox::post(Message message) {
  {
    const std::lock_guard lock(mutex_);
    if (closed_) return false;
    messages_.push_back(std::move(message));
    // The loop does not sleep on a mailbox that it knows to hold something.
    if (size_.fetch_add(1, std::memory_order_release) > 0) return true;
  }
  wake();
  return true;
}

void Mailbox::post_work(Message message) {
  ++waiting_work_;
  post([this, work = std::move(message)] {
    --waiting_work_;
    work();
  });
}

void Mailbox::wake() const noexcept {
  eventfd_write(signal_.get(), 1);
}

Mailbox::Message Mailbox::take() {
  const std::lock_guard lock(mutex_);
  if (messages_.empty()) return nullptr;
  Message message = std::move(messages_.front());
  messages_.pop_front();
  size_.fetch_sub(1, std::memory_order_release);
  return message;
}

void Mailbox::close() {
  // Destroyed after the lock is released, since what a message owns may post as it goes.
  std::deque<Message> dropped;
  const std::lock_guard lock(mutex_);
  closed_ = true;
  dropped.swap(messages_);
  size_ = 0;
}

}  // namespace tickloop::io
