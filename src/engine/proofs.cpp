#include "engine/proofs.hpp"

#include <algorithm>
#include <array>
#include <atomic>

#include "engine/context.hpp"
#include "engine/heap.hpp"
#include "engine/introspection.hpp"
#include "engine/layout.hpp"
#include "engine/private_api.hpp"
#include "engine/support.hpp"

namespace tickloop::engine {
namespace {

template <class Construct, class Destroy>
void prove_fits(Context& context, Construct construct, Destroy destroy) {
  constexpr std::uintptr_t kUntouched = 0x5a5a5a5a;
  std::array<std::uintptr_t, 32> storage{};
  storage.fill(kUntouched);
  construct(storage.data(), context.group());
  const bool fits = std::all_of(storage.begin() + jsc::kLockHolderWords, storage.end(),
                                [](std::uintptr_t word) { return word == kUntouched; });
  destroy(storage.data());
  require_layout(fits, "its lock");
}

struct KnownPromise {
  explicit KnownPromise(Context& context)
      : value(context, JSObjectMakeDeferredPromise(context.raw(), &resolve, &reject, nullptr)) {}

  JSObjectRef resolve = nullptr;
  JSObjectRef reject = nullptr;
  Value value;
};

/// The byte must tell kinds apart, and be the same for two objects of one kind that have different shapes.
void prove_cell_types(Context& context, Value promise) {
  const Value shaped = context.object();
  shaped.set("name", promise);
  const int plain = object_kind(context.object());
  require_layout(object_kind(shaped) == plain && object_kind(promise) != plain, "objects");
}

void prove_promises(Context& context, const KnownPromise& first) {
  const auto require_state = [](Value promise, PromiseStatus status, bool is_handled) {
    require_layout(promise_status(promise) == status && promise_is_handled(promise) == is_handled, "promises");
  };
  const Value result = context.from(7);
  require_state(first.value, PromiseStatus::pending, false);
  Value(context, first.resolve).call({result});
  require_state(first.value, PromiseStatus::fulfilled, false);
  require_layout(promise_result(first.value).raw() == result.raw(), "promises");

  // Nothing listens for rejections yet, so these go unreported.
  const KnownPromise second(context);
  Value(context, second.reject).call({result});
  require_state(second.value, PromiseStatus::rejected, false);
  JSObjectCallAsFunction(context.raw(), const_cast<JSObjectRef>(second.value.get("then").raw()),
                         const_cast<JSObjectRef>(second.value.raw()), 0, nullptr, nullptr);
  require_state(second.value, PromiseStatus::rejected, true);
}

}  // namespace

void require_layout(bool holds, const char* subject) {
  if (!holds) refuse(std::string("it lays out ") + subject + " in a way that tickloop does not know");
}

void prove_layouts(Context& context) {
  static constinit std::atomic<bool> proven = false;
  if (proven) return;

  prove_fits(context, jsc::construct_lock_holder, jsc::destroy_lock_holder);  // A Scope depends on this one.
  const Context::Scope scope(context);
  try {
    prove_fits(context, jsc::drop_locks, jsc::retake_locks);
    layout::prove(context);
    find_heap(context);
    const KnownPromise promise(context);
    prove_cell_types(context, promise.value);
    prove_promises(context, promise);
  } catch (...) {
    context.terminate();
    throw;
  }
  proven = true;
}

}  // namespace tickloop::engine
