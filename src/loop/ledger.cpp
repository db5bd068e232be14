#include "loop/ledger.hpp"

#include <utility>

namespace tickloop::loop {

Ledger::Entry::Entry(Ledger& ledger, const Kind& kind, std::string label)
    : ledger_(ledger), id_(++ledger.last_id_), kind_(kind), label_(std::move(label)), pace_(kind.pace) {
  ledger_.entries_.emplace(id_, this);
  set_holding(kind.holds_loop);
  ++ledger_.entries_at(pace_);
}

Ledger::Entry::~Entry() {
  set_holding(false);
  --ledger_.entries_at(pace_);
  ledger_.entries_.erase(id_);
}

void Ledger::Entry::set_holding(bool holding) {
  if (std::exchange(referenced_, holding) != holding && !idle_) ledger_.holding_entries_ += holding ? 1 : -1;
}

void Ledger::Entry::set_idle(bool idle) {
  if (std::exchange(idle_, idle) != idle && referenced_) ledger_.holding_entries_ += idle ? -1 : 1;
}

void Ledger::Entry::set_pace(Pace pace) {
  --ledger_.entries_at(std::exchange(pace_, pace));
  ++ledger_.entries_at(pace_);
}

Pace Ledger::pace() const {
  for (const Pace pace : {Pace::still, Pace::real_time}) {
    if (has_entries_at(pace)) return pace;
  }
  return Pace::free;
}

}  // namespace tickloop::loop
