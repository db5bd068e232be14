#include "host/objects.hpp"

#include <fmt/core.h>

#include "boundary/cast.hpp"
#include "host/host.hpp"

namespace tickloop {
namespace host {
namespace {

void collect_keys(const Lineage& lineage, void* address, std::vector<ObjectKey>& keys) {
  keys.push_back({lineage.type, address});
  for (const Lineage::Base& base : lineage.bases) {
    collect_keys(*base.lineage, base.cast(address), keys);
  }
}

std::vector<ObjectKey> keys_of(const Reference& reference) {
  std::vector<ObjectKey> keys;
  collect_keys(*reference.lineage, reference.object.address, keys);
  return keys;
}

/// Script keeps the most that it has ever been given of an object.
void merge(Wrapped& record, const Reference& given) {
  Reference& held = record.reference;
  held.object.is_const = held.object.is_const && given.object.is_const;
  if (given.hold <= held.hold || record.is_member) return;
  held.hold = given.hold;
  held.watch = given.watch;
  if (given.hold == Hold::shared) held.owner = given.owner;
}

bool lies_within(const Reference& whole, std::size_t size, const void* address) {
  const auto offset =
      reinterpret_cast<std::uintptr_t>(address) - reinterpret_cast<std::uintptr_t>(whole.object.address);
  return offset < size;
}

}  // namespace

BoundClass& Objects::class_of(const detail::Form& type) {
  const auto found = classes_.find(&type);
  if (found != classes_.end()) return found->second;
  throw UsageError(fmt::format("the C++ class {0} is not bound in this runtime: call Module::type<{0}>()", type.name));
}

/// The object must be alive.
Reference Objects::most_derived(Reference reference) {
  const BoundClass& type = class_of(*reference.object.type);
  reference.lineage = type.lineage;
  for (const auto& [derived, cast] : type.derived) {
    if (void* const address = cast(reference.object.address)) {
      reference.object.type = derived->lineage->type;
      reference.object.address = address;
      return most_derived(std::move(reference));
    }
  }
  return reference;
}

void Objects::refine(engine::Value wrapper, const detail::Form& base, const detail::Form& derived) {
  if (&base == &derived) return;
  host_.class_bridge("refine").call({wrapper, class_of(base).prototype.get(), class_of(derived).prototype.get()});
}

/// An object that first crossed as a base that could not tell its class becomes what it is now known to be.
Wrapped* Objects::find_as_base(const Reference& reference) {
  Wrappers& wrappers = host_.wrappers();
  std::vector<ObjectKey> keys = keys_of(reference);
  for (const ObjectKey& key : keys) {
    Wrapped* const record = wrappers.find(key);
    if (record == nullptr || !reference.is_instance_of(*record->reference.object.type)) continue;
    detail::Pointer& object = record->reference.object;
    if (record->wrapper.is_alive()) refine(record->wrapper.get(), *object.type, *reference.object.type);
    object = {reference.object.type, reference.object.address, object.is_const};
    record->reference.lineage = reference.lineage;
    wrappers.index(*record, std::move(keys));
    return record;
  }
  return nullptr;
}

Wrapped& Objects::create(engine::Value wrapper, const Reference& reference) {
  const bool is_owned = reference.hold == Hold::shared;
  Wrapped& record = host_.wrappers().add(wrapper, reference, is_owned ? class_of(*reference.object.type).size : 0);
  if (!is_owned) record.reference.owner.reset();
  host_.wrappers().index(record, keys_of(reference));
  return record;
}

engine::Value Objects::wrap(const Reference& reference, std::optional<engine::Value> fresh) {
  engine::Context& context = host_.context();
  // Another thread may be the one to destroy an object that the host owns.
  const std::shared_ptr<const void> pinned = reference.hold == Hold::weak ? reference.watch.lock() : nullptr;
  if (reference.hold != Hold::none && !reference.is_alive()) return context.null();

  const long passing = reference.hold == Hold::shared ? 1 : 0;
  Wrapped* record = host_.wrappers().find({reference.object.type, reference.object.address});
  std::optional<Reference> exact;
  if (record == nullptr && reference.hold != Hold::none) {
    exact = most_derived(reference);
    record = find_as_base(*exact);
  }
  if (record != nullptr) {
    merge(*record, reference);
    if (record->wrapper.is_alive()) {
      const engine::Value wrapper = record->wrapper.get();
      if (!record->kept) Wrappers::review(*record, passing);
      if (fresh) {
        host_.class_bridge("takeSubclass")
            .call({wrapper, class_of(*record->reference.object.type).prototype.get(), *fresh,
                   class_of(*reference.object.type).prototype.get()});
      }
      return wrapper;
    }
    // Its last wrapper is dead, and waits for the sweep.
    exact = record->reference;
    record->reference.owner.reset();
  }
  if (!exact) {
    throw UsageError(fmt::format(
        "script cannot be given a bare reference to this {}, which might not outlast it: pass a std::shared_ptr, a "
        "std::weak_ptr or a copy, or use Module::lend()",
        class_of(*reference.object.type).lineage->name));
  }

  const detail::Form& type = *exact->object.type;
  if (fresh) refine(*fresh, *reference.object.type, type);
  const engine::Value wrapper =
      fresh ? *fresh : host_.class_bridge("instantiate").call({class_of(type).prototype.get()});
  record = &create(wrapper, *exact);
  exact.reset();
  Wrappers::review(*record, passing);
  return wrapper;
}

std::optional<engine::Value> Objects::find_referent(const detail::Call& call, detail::Pointer object) {
  Wrappers& wrappers = host_.wrappers();
  if (Wrapped* const known = wrappers.find({object.type, object.address})) {
    if (!known->is_member) return wrap({.object = object});
    if (known->wrapper.is_alive() && (object.is_const || !known->reference.object.is_const))
      return known->wrapper.get();
  }
  // The receiver is just before the arguments.
  for (const OpaqueJSValue* const given : std::span(call.arguments.data() - 1, call.arguments.size() + 1)) {
    const engine::Value value(call.context, given);
    const Wrapped* const record = wrappers.find(value);
    if (record == nullptr || !record->reference.lineage || !record->reference.is_alive()) continue;
    const Reference& whole = record->reference;
    if (!lies_within(whole, class_of(*whole.object.type).size, object.address)) continue;

    object.is_const = object.is_const || whole.object.is_const;
    const Reference member =
        most_derived({.object = object, .hold = std::min(whole.hold, Hold::weak), .watch = whole.watch});
    Wrapped* known = wrappers.find({object.type, object.address});
    if (known == nullptr) known = find_as_base(member);
    if (known != nullptr && known->wrapper.is_alive()) {
      known->reference.object.is_const = known->reference.object.is_const && object.is_const;
      return known->wrapper.get();
    }
    const engine::Value wrapper =
        host_.class_bridge("instantiateMember").call({class_of(*member.object.type).prototype.get(), value});
    create(wrapper, member).is_member = true;
    return wrapper;
  }
  return std::nullopt;
}

std::shared_ptr<const void> Objects::lend(detail::Pointer object) {
  const std::shared_ptr<const void> token = std::make_shared<char>();
  const Reference& held =
      host_.wrappers().find(wrap({.object = object, .hold = Hold::loan, .watch = token}))->reference;
  return held.hold == Hold::loan ? held.watch.lock() : nullptr;
}

bool Objects::is_instance(engine::Value value, const detail::Form& type) {
  const Wrapped* const record = host_.wrappers().find(value);
  return record != nullptr && record->reference.is_instance_of(type);
}

Wrapped& Objects::record_of(engine::Value value, const detail::Form& type) {
  Wrapped* const record = host_.wrappers().find(value);
  if (record != nullptr && record->reference.is_instance_of(type)) return *record;
  const std::string expected = "an instance of " + class_of(type).lineage->name;
  if (record != nullptr && record->reference.lineage) throw ConversionError(expected, record->reference.describe());
  boundary::refuse(value, expected);
}

std::optional<Value> Objects::describe(engine::Value value) {
  Wrapped* const record = host_.wrappers().find(value);
  if (record == nullptr || !record->reference.lineage) return std::nullopt;
  Value instance = make_foreign<Instance>(record->reference);
  Wrappers::review(*record);
  return instance;
}

detail::Bound* Objects::disposer_of(const Lineage& lineage) {
  if (detail::Bound* const own = class_of(*lineage.type).disposer.get()) return own;
  for (const Lineage::Base& base : lineage.bases) {
    if (detail::Bound* const inherited = disposer_of(*base.lineage)) return inherited;
  }
  return nullptr;
}

void Objects::dispose(detail::Call& call, const detail::Form& type) {
  const engine::Value receiver(call.context, call.receiver);
  call.converted = detail::Call::kAtReceiver;
  Wrapped* record = &record_of(receiver, type);
  call.converted = 0;
  if (std::exchange(record->is_disposed, true) || !record->reference.is_alive()) return;

  std::exception_ptr failure;
  try {
    if (detail::Bound* const disposer = disposer_of(*record->reference.lineage)) disposer->invoke(call);
  } catch (...) {
    failure = std::current_exception();
  }
  // Only the end of the script can have taken the record meanwhile.
  record = host_.wrappers().find(receiver);
  if (record != nullptr) {
    const Reference released = record->reference;
    record->reference = {.object = released.object, .hold = Hold::weak, .lineage = released.lineage};
    record->kept.reset();
    host_.wrappers().index(*record, {});
    if (released.hold == Hold::loan && !record->is_member) wrap(released);  // Only the host ends a loan.
  }
  if (failure) std::rethrow_exception(failure);
}

}  // namespace host

namespace detail {

const OpaqueJSValue* find_referent(const Call& call, Pointer object) {
  const std::optional<engine::Value> found = call.context.attached<host::Host>().objects().find_referent(call, object);
  return found ? found->raw() : nullptr;
}

const OpaqueJSValue* adopt(const Call& call, const Value& object) {
  const auto& instance = host::read_foreign<host::Instance>(object, "an object");
  return call.context.attached<host::Host>()
      .objects()
      .wrap(instance.reference, engine::Value(call.context, call.receiver))
      .raw();
}

ObjectArgument::ObjectArgument(Call& call, Wanted wanted, bool may_be_null) : value_(call.next()), wanted_(wanted) {
  const engine::Value value = value_;
  if (!may_be_null || !(value.is_null() || value.is_undefined())) read();
  ++call.converted;
}

void ObjectArgument::read() {
  const host::Wrapped& record = value_.context->attached<host::Host>().objects().record_of(value_, *wanted_.type);
  if (record.is_disposed && !record.reference.is_alive()) {
    throw ConversionError(record.reference.describe(), "one that has been disposed of");
  }
  object_ = record.reference.open(wanted_);
  is_lent_ = record.reference.is_lent();
  is_scripts_own_ = record.reference.owner && !record.kept;
}

ObjectArgument::~ObjectArgument() {
  // Beyond script's share and this one, the host has taken one of its own.
  if (!is_scripts_own_ || object_.use_count() <= 2) return;
  if (host::Wrapped* const record = value_.context->attached<host::Host>().wrappers().find(value_)) {
    host::Wrappers::review(*record, 1);
  }
}

}  // namespace detail
}  // namespace tickloop
