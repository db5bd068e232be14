#pragma once

#include <atomic>
#include <deque>
#include <functional>
#include <mutex>

#include "io/descriptor.hpp"

namespace tickloop::io {

/// Carries work from any thread to the loop's. Share it by shared_ptr with whatever may outlive the runtime.
class Mailbox {
 public:
  using Message = std::function<void()>;

  Mailbox();

  /// From any thread. Returns false, and drops the message, once the mailbox is closed.
  bool post(Message message);
  /// Posts something that the host asked for, which is a reason to wake even a script that had run out of work.
  void post_work(Message message);
  [[nodiscard]] bool has_work() const { return waiting_work_ > 0 && size() > 0; }
  /// Makes fd() readable. From any thread, or a signal handler.
  void wake() const noexcept;

  [[nodiscard]] std::size_t size() const { return size_.load(std::memory_order_acquire); }
  /// The oldest message, or an empty function.
  Message take();
  /// Drops waiting messages, and refuses later ones.
  void close();

  /// An eventfd that post() and wake() make readable.
  [[nodiscard]] int fd() const { return signal_.get(); }

 private:
  Descriptor signal_;
  std::mutex mutex_;
  std::deque<Message> messages_;
  std::atomic<std::size_t> size_ = 0;
  bool closed_ = false;
  std::atomic<int> waiting_work_ = 0;
};

}  // namespace tickloop::io
