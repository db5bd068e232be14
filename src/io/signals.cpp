#include "io/signals.hpp"

#include <cstring>
#include <string>
#include <utility>

namespace tickloop::io {
namespace {

struct sigaction action_of(int number) {
  struct sigaction action{};
  sigaction(number, nullptr, &action);
  return action;
}

}  // namespace

// libuv shares one action among all the process's watchers, and sets the default after the last.
Signals::Watch::~Watch() {
  const int number = handle->signal.signum;
  handle.reset();
  if (previous_action && action_of(number).sa_handler == SIG_DFL) sigaction(number, &*previous_action, nullptr);
}

int Signals::watch(int number) {
  const auto [position, is_new] = watches_.try_emplace(number);
  if (!is_new) return 0;
  Watch& watch = position->second;
  const struct sigaction previous = action_of(number);
  uv_signal_init(poller_.uv(), &watch.handle->signal);
  watch.handle->signal.data = this;
  const int status = uv_signal_start(
      &watch.handle->signal,
      [](uv_signal_t* handle, int received) {
        auto& self = *static_cast<Signals*>(handle->data);
        self.loop_.enqueue([&self, received] { self.deliver(received); });
      },
      number);
  if (status < 0) {
    watches_.erase(position);
  } else if (action_of(number).sa_handler != previous.sa_handler) {
    watch.previous_action = previous;
  }
  return status;
}

void Signals::release_if_unwanted(int number) {
  const Watch& watch = watches_.at(number);
  if (!watch.host_handler && !watch.script_handler) watches_.erase(number);
}

int Signals::set_host_handler(int number, HostHandler handler) {
  if (const int status = watch(number); status < 0) return status;
  watches_.at(number).host_handler = std::move(handler);
  release_if_unwanted(number);
  return 0;
}

std::int64_t Signals::listen(int number, std::function<void()> on_signal) {
  if (const int status = watch(number); status < 0) return status;
  Watch& watch = watches_.at(number);
  watch.script_handler = std::move(on_signal);
  if (!watch.entry) {
    watch.entry.emplace(loop_.ledger(), "SignalWrap", std::string("SIG") + sigabbrev_np(number), loop::Pace::free);
    watch.entry->set_holding(false);
    watch.entry->set_role(loop::Role::signal);
  }
  return static_cast<std::int64_t>(watch.entry->id());
}

void Signals::stop_listening(int number) {
  const auto found = watches_.find(number);
  if (found == watches_.end()) return;
  found->second.script_handler = nullptr;
  found->second.entry.reset();
  release_if_unwanted(number);
}

void Signals::deliver(int number) {
  // Handlers are copied, and the watch is found again, because either handler may remove it.
  auto found = watches_.find(number);
  if (found == watches_.end()) return;
  if (const HostHandler handler = found->second.host_handler) handler(found->second.script_handler != nullptr);
  found = watches_.find(number);
  if (found == watches_.end()) return;
  if (const std::function<void()> handler = found->second.script_handler) handler();
}

void ignore_broken_pipes() {
  if (action_of(SIGPIPE).sa_handler == SIG_DFL) std::signal(SIGPIPE, SIG_IGN);
}

}  // namespace tickloop::io
