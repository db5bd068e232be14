#include "host/wrappers.hpp"

#include <algorithm>
#include <optional>
#include <utility>

#include "engine/heap.hpp"

namespace tickloop::host {
namespace {

constexpr std::size_t kFewestToReview = 256;
constexpr std::size_t kBytesToCountAtOnce = 64 << 10;

/// A sweep visits every record. After one that took this long, script gets that many times as long before the next.
constexpr std::chrono::milliseconds kLongSweep{1};
constexpr int kRestPerSweep = 4;

}  // namespace

Wrapped* Wrappers::find(engine::Value value) {
  const auto found = records_.find(value.raw());
  return found != records_.end() && found->second.wrapper.is_alive() ? &found->second : nullptr;
}

Wrapped* Wrappers::find(ObjectKey key) {
  const auto found = by_object_.find(key);
  return found != by_object_.end() && found->second->reference.is_alive() ? found->second : nullptr;
}

Wrapped& Wrappers::add(engine::Value wrapper, Reference reference, std::size_t size) {
  context_.set_collection_observer(this);
  // Without this, whatever the host handed over and then dropped would survive the next collection.
  if (records_.size() >= size_for_next_review_) review_all();
  uncounted_bytes_ += sizeof(Wrapped) + size;
  if (uncounted_bytes_ >= kBytesToCountAtOnce)
    engine::report_native_memory(context_, std::exchange(uncounted_bytes_, 0));

  if (const auto stale = records_.find(wrapper.raw()); stale != records_.end()) retire(stale);
  Wrapped& record = records_[wrapper.raw()];
  record.reference = std::move(reference);
  record.wrapper = engine::Root::weak(wrapper);
  return record;
}

void Wrappers::index(Wrapped& record, std::vector<ObjectKey> keys) {
  for (const ObjectKey& key : record.keys) {
    const auto found = by_object_.find(key);
    if (found != by_object_.end() && found->second == &record) by_object_.erase(found);
  }
  record.keys = std::move(keys);
  for (const ObjectKey& key : record.keys) {
    Wrapped*& holder = by_object_[key];
    if (holder != nullptr && holder != &record) review(*holder);
    holder = &record;
  }
}

engine::Value Wrappers::wrap_once(const Foreign& content, const std::function<engine::Value()>& make) {
  const ObjectKey key{nullptr, &content};
  Wrapped* record = find(key);
  if (record == nullptr || !record->wrapper.is_alive()) {
    const engine::Value wrapper = make();
    record = &add(wrapper,
                  {.hold = Hold::shared, .owner = content.shared_from_this(), .watch = content.weak_from_this()}, 0);
    index(*record, {key});
  }
  review(*record, 1);
  return record->wrapper.get();
}

void Wrappers::review(Wrapped& record, long passing) {
  const Reference& reference = record.reference;
  const bool host_has_it = reference.owner ? reference.owner.use_count() > 1 + passing : reference.is_alive();
  if (!host_has_it || record.is_member) {
    record.kept.reset();
  } else if (!record.kept && record.wrapper.is_alive()) {
    record.kept = engine::Root(record.wrapper.get());
  }
}

void Wrappers::review_all() {
  for (auto& [address, record] : records_) {
    review(record);
  }
  size_for_next_review_ = std::max(kFewestToReview, 2 * records_.size());
}

Wrappers::Records::iterator Wrappers::retire(Records::iterator record) {
  index(record->second, {});
  if (record->second.reference.owner) released_.push_back(std::move(record->second.reference.owner));
  return records_.erase(record);
}

void Wrappers::before_forced_collection() {
  review_all();
  next_sweep_ = {};
}

void Wrappers::after_collection() {
  const auto start = std::chrono::steady_clock::now();
  if (start < next_sweep_) return;
  {
    std::optional<engine::Context::Scope> scope;
    if (!context_.entered()) scope.emplace(context_);
    for (auto record = records_.begin(); record != records_.end();) {
      if (record->second.wrapper.is_alive()) {
        review(record++->second);
      } else {
        record = retire(record);
      }
    }
    size_for_next_review_ = std::max(kFewestToReview, 2 * records_.size());
  }
  const auto end = std::chrono::steady_clock::now();
  if (end - start > kLongSweep) next_sweep_ = end + (end - start) * kRestPerSweep;
  std::exchange(released_, {}).clear();
}

void Wrappers::clear() {
  context_.set_collection_observer(nullptr);
  by_object_.clear();
  std::exchange(records_, {}).clear();
  std::exchange(released_, {}).clear();
}

}  // namespace tickloop::host
