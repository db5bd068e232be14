#pragma once

#include <atomic>
#include <string>

#include "host/link.hpp"

namespace tickloop::host {

/// The state behind a KeepAlive: one entry in the ledger.
class Hold : public std::enable_shared_from_this<Hold> {
 public:
  /// On the runtime's thread. The other members are for any thread.
  Hold(std::shared_ptr<Link> link, const std::string& label);
  ~Hold();

  void set_holding(bool holding);
  [[nodiscard]] bool holding() const { return holding_; }

 private:
  void wake_loop() const;

  std::shared_ptr<Link> link_;
  Id id_ = 0;
  std::atomic<bool> holding_ = true;
};

}  // namespace tickloop::host
