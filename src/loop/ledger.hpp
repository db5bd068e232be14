#pragma once

#include <array>
#include <cstdint>
#include <map>
#include <optional>
#include <string>
#include <string_view>

#include "loop/channel.hpp"
#include "tickloop/diagnostics.hpp"

namespace tickloop::loop {

/// How the simulated clock may move while something is open. The slowest pace among all entries applies.
enum class Pace {
  free,       ///< Nothing outside can answer, so time may jump.
  real_time,  ///< Something outside may answer at any moment, or never: time passes as fast as it really does.
  still,      ///< Work is under way and will finish: time waits for it.
};

/// What every entry of one kind shares. Each is a constant in the file of the handle or request that it describes.
struct Kind {
  /// The name that process.getActiveResourcesInfo() gives. To Node a pipe, a Unix socket and its server are all one.
  std::string_view resource_name;
  /// What reports call it.
  PendingWork::Kind reported_as;
  /// How an entry starts out.
  Pace pace;
  bool holds_loop = true;
};

/// The one record of what holds the loop. Script counts its timers and immediates in the channel; everything else,
/// from a socket to a host's download, is an Entry. Use it on the loop's thread only.
class Ledger {
 public:
  /// In the ledger for as long as it exists. It must not outlive the ledger.
  class Entry {
   public:
    /// `label` tells a person which one this is.
    Entry(Ledger& ledger, const Kind& kind, std::string label);
    ~Entry();
    Entry(const Entry&) = delete;
    Entry& operator=(const Entry&) = delete;

    void set_holding(bool holding);
    /// An idle entry, such as a socket that is not being read, does not hold the loop, whatever set_holding() said.
    void set_idle(bool idle);
    void set_pace(Pace pace);
    void set_label(std::string label) { label_ = std::move(label); }
    /// For a request, such as a write: it is reported as part of the entry that it works for.
    void set_owner(const Entry& owner) { owner_ = owner.id(); }

    /// Unique in its ledger, and higher for a newer entry.
    [[nodiscard]] std::uint64_t id() const { return id_; }
    [[nodiscard]] bool holding() const { return referenced_ && !idle_; }
    /// What set_holding() last said.
    [[nodiscard]] bool referenced() const { return referenced_; }
    [[nodiscard]] Pace pace() const { return pace_; }
    [[nodiscard]] const Kind& kind() const { return kind_; }
    [[nodiscard]] const std::string& label() const { return label_; }
    [[nodiscard]] std::optional<std::uint64_t> owner() const { return owner_; }

   private:
    Ledger& ledger_;
    std::uint64_t id_;
    Kind kind_;
    std::string label_;
    Pace pace_;
    std::optional<std::uint64_t> owner_;
    bool referenced_ = false;
    bool idle_ = false;
  };

  explicit Ledger(const Channel& channel) : channel_(channel) {}

  [[nodiscard]] int holding_timers() const { return channel_.counters[Channel::holding_timers]; }
  [[nodiscard]] int holding_immediates() const { return channel_.counters[Channel::holding_immediates]; }
  [[nodiscard]] int holding_entries() const { return holding_entries_; }
  [[nodiscard]] bool holds_loop() const { return holding_timers() + holding_immediates() + holding_entries_ > 0; }
  [[nodiscard]] Pace pace() const;
  [[nodiscard]] bool has_entries_at(Pace pace) const { return entries_by_pace_.at(static_cast<std::size_t>(pace)) > 0; }
  /// By id, so oldest first.
  [[nodiscard]] const std::map<std::uint64_t, Entry*>& entries() const { return entries_; }

 private:
  int& entries_at(Pace pace) { return entries_by_pace_.at(static_cast<std::size_t>(pace)); }

  const Channel& channel_;
  std::map<std::uint64_t, Entry*> entries_;
  std::uint64_t last_id_ = 0;
  int holding_entries_ = 0;
  std::array<int, 3> entries_by_pace_{};
};

}  // namespace tickloop::loop
