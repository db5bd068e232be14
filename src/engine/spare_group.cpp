#include "engine/spare_group.hpp"

#include <JavaScriptCore/JavaScript.h>
#include <uv.h>

#include <utility>

namespace tickloop::engine {
namespace {

constexpr std::size_t kMostGrowth = std::size_t{64} << 20U;

/// A runtime with static storage is destroyed after its thread's objects.
thread_local constinit bool thread_is_ending = false;

struct Shelf {
  SpareGroup spare;

  ~Shelf() {
    thread_is_ending = true;
    if (spare.group != nullptr) JSContextGroupRelease(spare.group);
  }
};

SpareGroup& shelved_group() {
  thread_local Shelf shelf;
  return shelf.spare;
}

std::size_t resident_memory() {
  std::size_t bytes = 0;
  uv_resident_set_memory(&bytes);
  return bytes;
}

}  // namespace

SpareGroup take_spare_group() {
  SpareGroup spare = thread_is_ending ? SpareGroup() : std::exchange(shelved_group(), {});
  if (spare.group == nullptr) spare.origin.resident_bytes = resident_memory();
  return spare;
}

void offer_spare_group(const OpaqueJSContextGroup* group, GroupOrigin origin) {
  if (thread_is_ending || origin.thread != std::this_thread::get_id() || shelved_group().group != nullptr) return;
  if (resident_memory() > origin.resident_bytes + kMostGrowth) return;
  shelved_group() = {JSContextGroupRetain(group), origin};
}

}  // namespace tickloop::engine
