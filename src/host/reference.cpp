#include "host/reference.hpp"

#include <algorithm>

#include "host/host.hpp"

namespace tickloop {
namespace host {

bool Lineage::includes(const detail::Form& ancestor) const {
  return type == &ancestor ||
         std::ranges::any_of(bases, [&](const Base& base) { return base.lineage->includes(ancestor); });
}

void* Lineage::cast(void* object, const detail::Form& ancestor) const {
  for (const Base& base : bases) {
    if (base.lineage->includes(ancestor)) return base.lineage->cast(base.cast(object), ancestor);
  }
  return object;
}

std::string an_instance_of(const detail::Form& type) {
  const std::size_t scope = type.name.rfind("::", type.name.find('<'));
  return "an instance of " + std::string(scope == std::string_view::npos ? type.name : type.name.substr(scope + 2));
}

bool Reference::is_instance_of(const detail::Form& wanted) const {
  return object.type == &wanted || (lineage && lineage->includes(wanted));
}

std::string Reference::describe() const {
  return lineage ? "an instance of " + lineage->name : an_instance_of(*object.type);
}

std::shared_ptr<void> Reference::open(detail::Wanted wanted) const {
  std::shared_ptr<const void> share = is_lent() ? nullptr : watch.lock();
  if (!share && hold != Hold::none && !is_alive()) {
    if (hold == Hold::call) throw ConversionError(describe(), "one that was lent for a call that has returned");
    throw ConversionError(describe(), "one that has been destroyed");
  }
  if (wanted.to_change && object.is_const) throw ConversionError(describe(), "one that is read-only");
  if (wanted.to_share && is_lent()) throw ConversionError(describe(), "one that the host has only lent");
  return {std::move(share), object.type == wanted.type ? object.address : lineage->cast(object.address, *wanted.type)};
}

engine::Value Instance::to_script(Host& host) const {
  return host.objects().wrap(reference);
}

Foreign::Identity Instance::identity() const {
  return {reinterpret_cast<std::uintptr_t>(reference.object.address),
          reinterpret_cast<std::uintptr_t>(reference.object.type)};
}

}  // namespace host

Value detail::make_instance(Pointer object, Hold hold, std::shared_ptr<const void> owner) {
  if (object.address == nullptr) return nullptr;
  // A shared_ptr that was made to point at something without owning it is as good as a bare pointer.
  if (hold >= Hold::weak && owner.use_count() == 0) hold = Hold::none;
  if (hold == Hold::call) owner = std::make_shared<char>();
  host::Reference reference{.object = object, .hold = hold, .watch = owner};
  if (hold != Hold::weak) reference.owner = std::move(owner);
  return host::make_foreign<host::Instance>(std::move(reference));
}

void detail::HeldObjects::hold(const Value& value) {
  if (const host::Foreign* const foreign = ValueAccess::foreign(value)) {
    if (const auto* const instance = dynamic_cast<const host::Instance*>(foreign)) {
      if (instance->reference.hold == Hold::weak) shares_.push_back(instance->reference.watch.lock());
      if (instance->reference.is_lent()) lent_.push_back(&value);
    } else if (const host::Readings* const readings = host::Readings::in(value)) {
      for (const host::Readings::Reading& reading : readings->each) {
        if (reading.value) hold(*reading.value);
      }
    }
  } else if (value.kind() == Value::Kind::array) {
    for (const Value& item : value.array()) {
      hold(item);
    }
  } else if (value.kind() == Value::Kind::object) {
    for (const auto& [key, member] : value.object()) {
      hold(member);
    }
  }
}

void detail::HeldObjects::check_loans() const {
  for (const Value* const value : lent_) {
    const host::Reference& reference = host::read_foreign<host::Instance>(*value, "an object").reference;
    static_cast<void>(reference.open({.type = reference.object.type, .to_change = false, .to_share = false}));
  }
}

std::shared_ptr<void> detail::read_instance(const Value& value, Wanted wanted) {
  const auto* const instance = dynamic_cast<const host::Instance*>(ValueAccess::foreign(value));
  if (instance == nullptr || !instance->reference.is_instance_of(*wanted.type)) {
    throw ConversionError(host::an_instance_of(*wanted.type), ValueAccess::describe(value));
  }
  return instance->reference.open(wanted);
}

}  // namespace tickloop
