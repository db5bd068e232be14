#include "io/signals.hpp"

#include <array>
#include <cstring>
#include <mutex>
#include <string>
#include <utility>

namespace tickloop::io {
namespace {

constexpr loop::Kind kSignal{"SignalWrap", PendingWork::Kind::signal, loop::Pace::free, false};

struct sigaction action_of(int number) {
  struct sigaction action{};
  sigaction(number, nullptr, &action);
  return action;
}

/// libuv shares one action among all the process's watchers of a signal, and sets the default after the last. So what
/// the first of them displaced must outlive it, in whichever runtime it was.
struct Displaced {
  std::mutex mutex;
  std::array<struct sigaction, NSIG> actions{};
};
constinit Displaced displaced;

}  // namespace

Signals::Watch::~Watch() {
  const std::lock_guard lock(displaced.mutex);
  const int number = handle->signal.signum;
  handle.reset();
  if (number != 0 && has_default_action(number)) sigaction(number, &displaced.actions[number], nullptr);
}

int Signals::watch(int number) {
  const auto [position, is_new] = watches_.try_emplace(number);
  if (!is_new) return 0;
  Watch& watch = position->second;
  std::unique_lock lock(displaced.mutex);
  const struct sigaction previous = action_of(number);
  uv_signal_init(poller_.uv(), &watch.handle->signal);
  watch.handle->signal.data = this;
  const int status = uv_signal_start(
      &watch.handle->signal,
      [](uv_signal_t* handle, int received) {
        auto& self = *static_cast<Signals*>(handle->data);
        self.loop_.enqueue({self.watches_.at(received).entry->id(), "signal"},
                           [&self, received] { self.deliver(received); });
      },
      number);
  if (status == 0 && action_of(number).sa_handler != previous.sa_handler) displaced.actions[number] = previous;
  lock.unlock();
  if (status < 0) watches_.erase(position);
  return status;
}

std::int64_t Signals::listen(int number, std::function<void()> on_signal) {
  if (const int status = watch(number); status < 0) return status;
  Watch& watch = watches_.at(number);
  watch.handler = std::move(on_signal);
  if (!watch.entry) watch.entry.emplace(loop_.ledger(), kSignal, std::string("SIG") + sigabbrev_np(number));
  return static_cast<std::int64_t>(watch.entry->id());
}

void Signals::deliver(int number) {
  const auto found = watches_.find(number);
  if (found == watches_.end()) return;
  // A copy, since the handler may remove the watch.
  const std::function<void()> handler = found->second.handler;
  handler();
}

bool has_default_action(int number) {
  return action_of(number).sa_handler == SIG_DFL;
}

void ignore_broken_pipes() {
  if (has_default_action(SIGPIPE)) std::signal(SIGPIPE, SIG_IGN);
}

}  // namespace tickloop::io
