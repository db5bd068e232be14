#include "host/keep_alive.hpp"

#include "host/host.hpp"
#include "tickloop/keep_alive.hpp"

namespace tickloop {
namespace host {

KeepAliveState::KeepAliveState(std::shared_ptr<RuntimeLink> link, const std::string& label) : link_(std::move(link)) {
  Host* const host = link_->host;
  if (host == nullptr) return;
  id_ = host->new_id();
  constexpr loop::Kind kKind{"HostKeepAlive", PendingWork::Kind::keep_alive, loop::Pace::real_time};
  host->keep_alives().try_emplace(id_, host->ledger(), kKind, label);
}

KeepAliveState::~KeepAliveState() {
  link_->run_or_post([id = id_](Host& host) { host.keep_alives().erase(id); });
  wake_loop();
}

void KeepAliveState::set_holding(bool holding) {
  if (holding_.exchange(holding) == holding) return;
  // A posted change may arrive after a later one, so each applies the newest state.
  link_->run_or_post([weak = weak_from_this()](Host& host) {
    const std::shared_ptr<KeepAliveState> self = weak.lock();
    if (!self) return;
    loop::Ledger::Entry& entry = host.keep_alives().at(self->id_);
    entry.set_holding(self->holding_);
    entry.set_pace(entry.holding() ? loop::Pace::real_time : loop::Pace::free);
  });
  wake_loop();
}

/// A host that waits on fd() must get the chance to see that the loop has emptied, or that time may jump.
void KeepAliveState::wake_loop() const {
  if (const auto mailbox = link_->mailbox.lock()) mailbox->wake();
}

}  // namespace host

void KeepAlive::ref() {
  if (state_) state_->set_holding(true);
}

void KeepAlive::unref() {
  if (state_) state_->set_holding(false);
}

bool KeepAlive::has_ref() const {
  return state_ && state_->holding();
}

}  // namespace tickloop
