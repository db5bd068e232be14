#pragma once

#include <deque>
#include <optional>
#include <span>

#include "loop/policy.hpp"

namespace tickloop::io {

/// What is on its way to one reader, in a run that follows a schedule.
///
/// The system cuts, joins and holds back a socket's bytes by its buffers, its timers and its load. So between two of
/// the script's own sockets they go by a wire instead, and those from outside join one as soon as they are read.
class Wire {
 public:
  void send(std::span<const std::byte> bytes, const loop::Policy& policy);
  /// Nothing follows what has been sent. `status` is 0 or libuv's error, and only the first counts.
  void finish(int status) { end_ = end_.value_or(status); }
  /// Takes back the last bytes that were sent, so that no more than `size` are unread.
  void cut_down_to(std::size_t size);

  /// As much as the policy lets one read take, which may be nothing.
  std::vector<std::byte> read(loop::Policy& policy, std::uint64_t reader, std::size_t most);

  [[nodiscard]] std::size_t unread() const { return unread_; }
  [[nodiscard]] const std::optional<int>& end() const { return end_; }

  /// The reader has closed, and what becomes of writes to it: 0 if the next still seems to succeed, or libuv's error.
  std::optional<int> refusal;

 private:
  std::deque<loop::Parcel> parcels_;
  std::uint32_t sent_ = 0;
  std::size_t unread_ = 0;
  std::optional<int> end_;
};

}  // namespace tickloop::io
