// How a context learns that there has been a collection.

#include "engine/context.hpp"
#include "engine/private_api.hpp"

namespace tickloop::engine {
namespace {

void raise_flag(JSContextGroupRef /*group*/, void* flag) {
  *static_cast<std::atomic<bool>*>(flag) = true;
}

}  // namespace

void Context::set_collection_observer(CollectionObserver* observer) {
  if (observer_ == observer) return;
  std::array<std::uintptr_t, jsc::kLockHolderWords> lock{};
  jsc::construct_lock_holder(lock.data(), group_);
  if (observer_ != nullptr) jsc::remove_heap_finalizer(group_, raise_flag, &has_unannounced_collection_);
  observer_ = observer;
  if (observer_ != nullptr) jsc::add_heap_finalizer(group_, raise_flag, &has_unannounced_collection_);
  jsc::destroy_lock_holder(lock.data());
}

void Context::announce_collection() {
  has_unannounced_collection_ = false;
  if (observer_ != nullptr && !terminating_) observer_->after_collection();
}

}  // namespace tickloop::engine
