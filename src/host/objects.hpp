#pragma once

// The classes that a host has bound in one runtime, and how their objects cross. Every member needs a Scope.

#include <optional>
#include <unordered_map>

#include "boundary/function.hpp"
#include "host/wrappers.hpp"
#include "tickloop/type.hpp"

namespace tickloop::host {

struct BoundClass {
  struct Derived {
    const BoundClass* type;
    void* (*cast)(void* base);
  };
  struct Constructor {
    std::unique_ptr<detail::Bound> body;
    boundary::Callee callee;
  };

  std::shared_ptr<const Lineage> lineage;
  std::size_t size = 0;
  engine::Root constructor;
  engine::Root prototype;
  /// Those that an object can be asked about.
  std::vector<Derived> derived;
  /// A deque, since a constructor may define another.
  std::deque<Constructor> constructors;
  std::unique_ptr<detail::Bound> disposer;
};

class Objects {
 public:
  explicit Objects(Host& host) : host_(host) {}

  BoundClass& add_class(const detail::Form& type) { return classes_[&type]; }
  /// Throws UsageError unless the class is bound.
  BoundClass& class_of(const detail::Form& type);

  /// The object's one wrapper, or null if it has been destroyed. `fresh` is the object to use if it has none.
  /// Throws UsageError if its class is not bound, or if nothing is known of its lifetime.
  engine::Value wrap(const Reference& reference, std::optional<engine::Value> fresh = std::nullopt);
  /// See detail::find_referent().
  std::optional<engine::Value> find_referent(const detail::Call& call, detail::Pointer object);
  /// What makes the loan last. Null for an object that needs none.
  std::shared_ptr<const void> lend(detail::Pointer object);

  [[nodiscard]] bool is_instance(engine::Value value, const detail::Form& type);
  /// Throws ConversionError unless the value is an instance of that class.
  Wrapped& record_of(engine::Value value, const detail::Form& type);
  /// Empty unless the value is an instance.
  std::optional<Value> describe(engine::Value value);

  /// [Symbol.dispose]() of the call's receiver.
  void dispose(detail::Call& call, const detail::Form& type);

 private:
  Reference most_derived(Reference reference);
  Wrapped& create(engine::Value wrapper, const Reference& reference);
  Wrapped* find_as_base(const Reference& reference);
  void refine(engine::Value wrapper, const detail::Form& base, const detail::Form& derived);
  detail::Bound* disposer_of(const Lineage& lineage);

  Host& host_;
  std::unordered_map<const detail::Form*, BoundClass> classes_;
};

}  // namespace tickloop::host
