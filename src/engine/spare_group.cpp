#include "engine/spare_group.hpp"

#include <JavaScriptCore/JavaScript.h>
#include <uv.h>

#include <utility>

#include "engine/private_api.hpp"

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

/// It stays for as long as the group, with an empty context of its own.
JSObjectRef make_idle_function(JSContextGroupRef group) {
  JSGlobalContextRef empty = JSGlobalContextCreateInGroup(group, nullptr);
  const auto do_nothing = [](JSContextRef context, JSObjectRef, JSObjectRef, std::size_t, const JSValueRef*,
                             JSValueRef*) { return JSValueMakeUndefined(context); };
  JSObjectRef function = JSObjectMakeFunctionWithCallback(empty, nullptr, do_nothing);
  JSValueProtect(empty, function);
  JSGlobalContextRelease(empty);
  return function;
}

}  // namespace

SpareGroup take_spare_group() {
  SpareGroup spare = thread_is_ending ? SpareGroup() : std::exchange(shelved_group(), {});
  if (spare.group == nullptr) spare.origin.resident_bytes = resident_memory();
  return spare;
}

void offer_spare_group(OpaqueJSContext* closing, GroupOrigin origin) {
  if (thread_is_ending || origin.thread != std::this_thread::get_id() || shelved_group().group != nullptr) return;
  if (resident_memory() > origin.resident_bytes + kMostGrowth) return;
  const JSContextGroupRef group = JSContextGetGroup(closing);
  // A context roots its listener for rejections, which refers to it in turn, so it could never be collected. The engine
  // has no way to take the listener off, but to give it another.
  if (origin.idle_function == nullptr) origin.idle_function = make_idle_function(group);
  jsc::set_unhandled_rejection_callback(closing, origin.idle_function, nullptr);
  shelved_group() = {JSContextGroupRetain(group), origin};
}

}  // namespace tickloop::engine
