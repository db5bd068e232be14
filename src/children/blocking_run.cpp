#include "children/blocking_run.hpp"

#include <poll.h>
#include <sys/socket.h>
#include <unistd.h>

#include <algorithm>
#include <cerrno>
#include <cmath>
#include <utility>

namespace tickloop::children {
namespace {

constexpr double kLongestWaitMs = 50;
constexpr std::size_t kChunkSize = std::size_t{64} * 1024;

class BlockingRun {
 public:
  BlockingRun(Child& child, Wiring& wiring, std::span<const std::byte> input, const RunLimits& limits)
      : child_(child), wiring_(wiring), input_(input), limits_(limits) {
    result_.output.resize(wiring.size());
    for (std::size_t index = STDOUT_FILENO; index < wiring.size(); ++index) {
      if (wiring.pipe(index) >= 0) result_.output[index].emplace();
    }
  }

  /// Waits a short while, and deals with what is ready. Returns false if there is nothing left to wait for.
  bool step() {
    std::vector<pollfd> watched;
    watched.reserve(wiring_.size());
    for (std::size_t index = 0; index < wiring_.size(); ++index) {
      watched.push_back({.fd = wiring_.pipe(index), .events = index == STDIN_FILENO ? short{POLLOUT} : short{POLLIN}});
    }
    const std::optional<Ending>& ending = child_.try_reap();
    if (ending) static_cast<Ending&>(result_) = *ending;
    watched.push_back({.fd = ending ? -1 : child_.fd(), .events = POLLIN});
    if (std::ranges::all_of(watched, [](const pollfd& each) { return each.fd < 0; })) return false;

    if (time_left_ms() <= 0) {
      give_up(-ETIMEDOUT);
      return true;
    }
    ::poll(watched.data(), watched.size(), static_cast<int>(std::ceil(std::max(time_left_ms(), 0.0))));
    for (std::size_t index = 0; index < wiring_.size() && !has_given_up_; ++index) {
      if (watched[index].revents == 0) continue;
      if (index == STDIN_FILENO) {
        write_input();
      } else {
        read_output(index);
      }
    }
    return true;
  }

  RunResult take_result() { return std::move(result_); }

 private:
  [[nodiscard]] double time_left_ms() const {
    if (limits_.timeout_ms == 0 || has_given_up_) return kLongestWaitMs;
    const std::chrono::duration<double, std::milli> elapsed = std::chrono::steady_clock::now() - began_;
    return std::min(limits_.timeout_ms - elapsed.count(), kLongestWaitMs);
  }

  void write_input() {
    const int fd = wiring_.pipe(STDIN_FILENO);
    const ssize_t count = input_.empty() ? 0 : ::send(fd, input_.data(), input_.size(), MSG_DONTWAIT | MSG_NOSIGNAL);
    if (count < 0 && errno == EAGAIN) return;
    if (count < 0 && result_.error == 0) result_.error = -EPIPE;
    input_ = input_.subspan(count < 0 ? input_.size() : static_cast<std::size_t>(count));
    if (input_.empty()) wiring_.close_pipe(STDIN_FILENO);
  }

  void read_output(std::size_t index) {
    const ssize_t count = ::recv(wiring_.pipe(index), chunk_.data(), chunk_.size(), MSG_DONTWAIT);
    if (count < 0 && errno == EAGAIN) return;
    if (count <= 0) {
      wiring_.close_pipe(index);
      return;
    }
    std::vector<std::byte>& output = *result_.output[index];
    output.insert(output.end(), chunk_.begin(), chunk_.begin() + count);
    bytes_read_ += static_cast<double>(count);
    if (limits_.max_bytes > 0 && bytes_read_ > limits_.max_bytes) give_up(-ENOBUFS);
  }

  /// The child is still waited for, even if it ignores the signal.
  void give_up(int error) {
    has_given_up_ = true;
    result_.error = error;
    if (child_.kill(limits_.kill_signal) == -EINVAL) child_.kill(SIGKILL);
    for (std::size_t index = 0; index < wiring_.size(); ++index) {
      wiring_.close_pipe(index);
    }
  }

  Child& child_;
  Wiring& wiring_;
  /// What has not been written yet.
  std::span<const std::byte> input_;
  const RunLimits& limits_;
  std::chrono::steady_clock::time_point began_ = std::chrono::steady_clock::now();
  std::vector<std::byte> chunk_ = std::vector<std::byte>(kChunkSize);
  double bytes_read_ = 0;
  bool has_given_up_ = false;
  RunResult result_;
};

}  // namespace

std::optional<RunResult> run_to_end(Child& child, Wiring& wiring, std::span<const std::byte> input,
                                    const RunLimits& limits, const std::function<bool()>& is_cancelled) {
  BlockingRun run(child, wiring, input, limits);
  while (run.step()) {
    if (!is_cancelled()) continue;
    child.kill(limits.kill_signal);
    return std::nullopt;
  }
  return run.take_result();
}

}  // namespace tickloop::children
