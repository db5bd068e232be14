#pragma once

#include <atomic>
#include <string>

#include "host/runtime_link.hpp"

namespace tickloop::host {

/// The state behind a KeepAlive: one entry in the ledger.
class KeepAliveState : public std::enable_shared_from_this<KeepAliveState> {
 public:
  /// On the runtime's thread. The other members are for any thread.
  KeepAliveState(std::shared_ptr<RuntimeLink> link, const std::string& label);
  ~KeepAliveState();

  void set_holding(bool holding);
  [[nodiscard]] bool holding() const { return holding_; }

 private:
  void wake_loop() const;

  std::shared_ptr<RuntimeLink> link_;
  Id id_ = 0;
  std::atomic<bool> holding_ = true;
};

}  // namespace tickloop::host
