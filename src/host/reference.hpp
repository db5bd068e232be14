#pragma once

// A C++ object as script or a Value has it. Nothing here needs a runtime, so any thread may use it.

#include <memory>
#include <string>
#include <vector>

#include "host/foreign.hpp"
#include "tickloop/detail/instance.hpp"

namespace tickloop::host {

using detail::Hold;

/// A bound class's name in script, and its bases.
struct Lineage {
  struct Base {
    std::shared_ptr<const Lineage> lineage;
    void* (*cast)(void* derived);
  };

  /// Whether it is that class, or derives from it.
  [[nodiscard]] bool includes(const detail::Form& ancestor) const;
  /// The object must be alive, and `ancestor` included.
  [[nodiscard]] void* cast(void* object, const detail::Form& ancestor) const;

  const detail::Form* type;
  std::string name;
  std::vector<Base> bases;
};

/// With its name in C++, for want of a runtime that knows its name in script.
std::string an_instance_of(const detail::Form& type);

struct Reference {
  /// Whether there is still an object at the address.
  [[nodiscard]] bool is_alive() const { return !watch.expired(); }
  [[nodiscard]] bool is_lent() const { return hold < Hold::weak; }
  [[nodiscard]] bool is_instance_of(const detail::Form& wanted) const;
  [[nodiscard]] std::string describe() const;
  /// Points at the wanted part of an object that is an instance of it, and owns it unless it is lent. Throws
  /// ConversionError if it cannot be used as wanted.
  [[nodiscard]] std::shared_ptr<void> open(detail::Wanted wanted) const;

  detail::Pointer object{};
  Hold hold = Hold::none;
  /// Null until a runtime has seen the object.
  std::shared_ptr<const Lineage> lineage;
  /// Under Hold::shared. In a Value, it is also what makes a Hold::call last.
  std::shared_ptr<const void> owner;
  /// Expires with the object, or with its loan.
  std::weak_ptr<const void> watch;
};

struct Instance final : Foreign {
  explicit Instance(Reference its_reference) : Foreign(Value::Kind::instance), reference(std::move(its_reference)) {}

  engine::Value to_script(Host& host) const override;
  [[nodiscard]] std::string describe() const override { return reference.describe(); }
  [[nodiscard]] Identity identity() const override;

  Reference reference;
};

}  // namespace tickloop::host
