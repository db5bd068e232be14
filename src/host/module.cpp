// Module and Type: what a host exports.

#include "tickloop/module.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "host/exceptions.hpp"
#include "host/host.hpp"
#include "host/marshal.hpp"

namespace tickloop {
namespace {

using detail::HostFunction;
using host::BoundClass;
using host::Host;

/// The runtime to define something in, with its Scope.
class Definition {
 public:
  explicit Definition(const std::shared_ptr<host::RuntimeLink>& link) : host(reach(link)), scope_(host.context()) {}

  Host& host;

 private:
  static Host& reach(const std::shared_ptr<host::RuntimeLink>& link) {
    host::require_state(link).check_thread();
    Host* const host = link->host;
    if (host == nullptr || host->context().terminating()) throw UsageError("the script has ended");
    return *host;
  }

  engine::Context::Scope scope_;
};

void add_export(Host& host, const std::string& module, std::string_view name, engine::Value value) {
  engine::Context& context = host.context();
  const engine::Value refusal = host.bridge("addExport").call({context.from(module), context.from(name), value});
  if (refusal.is_string()) throw UsageError(refusal.to_string());
}

void check_names(std::string_view name, const HostFunction& function, const std::vector<std::string>& names) {
  const std::size_t arity = function.body->arity();
  if (!names.empty() && names.size() != arity) {
    throw UsageError(fmt::format("{}() has {} parameters and {} names", name, arity, names.size()));
  }
}

/// A native function that does its own converting.
template <class Body>
engine::Value make_native(Host& host, std::string name, Body body) {
  struct Native final : detail::Bound {
    explicit Native(Body its_body) : run(std::move(its_body)) {}
    const OpaqueJSValue* invoke(detail::Call& call) override { return run(call); }
    [[nodiscard]] std::size_t arity() const override { return 0; }
    Body run;
  };
  return make_host_function(host, {.name = std::move(name), .body = std::make_unique<Native>(std::move(body))});
}

/// Tries each constructor that has room for the arguments. If none takes them, the one that got furthest says why.
const OpaqueJSValue* construct_instance(const BoundClass& type, detail::Call& call) {
  if (type.constructors.empty()) {
    throw engine::NativeError(engine::ErrorType::type_error, "ERR_ILLEGAL_CONSTRUCTOR",
                              fmt::format("{} has no constructor: only the host makes one", type.lineage->name));
  }
  call.context.announce_collections();
  std::size_t longest = 0;
  for (const BoundClass::Constructor& constructor : type.constructors) {
    longest = std::max(longest, constructor.callee.arity);
  }
  std::optional<engine::NativeError> refusal;
  std::size_t furthest = 0;
  for (std::size_t index = 0; index < type.constructors.size(); ++index) {
    const auto& [body, callee] = type.constructors[index];
    if (callee.arity < std::min(call.arguments.size(), longest)) continue;
    try {
      call.converted = 0;
      return body->invoke(call);
    } catch (const ConversionError& error) {
      if (call.converted == callee.arity) throw callee.refusal(error, call);
      if (refusal && call.converted <= furthest) continue;
      refusal = callee.refusal(error, call);
      furthest = call.converted;
    }
  }
  throw engine::NativeError(*refusal);
}

/// A member that is about to be added to a class.
class NewMember : public Definition {
 public:
  NewMember(const std::shared_ptr<host::RuntimeLink>& link, const detail::Form& type, bool is_static,
            std::string_view name)
      : Definition(link),
        declared(host.declarations().type(type)),
        title(fmt::format("{}.{}", declared.name, name)),
        bound_(host.objects().class_of(type)),
        is_static_(is_static),
        name_(name) {
    const auto clashes = [&](const host::Declared& other) {
      return other.name == name && other.is_static == is_static;
    };
    if (name == "constructor" || (is_static && name == "prototype") || std::ranges::any_of(declared.members, clashes)) {
      throw UsageError(fmt::format("{} already has a member named {}", declared.name, name));
    }
  }

  /// `definer` is a function of js/core/host/classes.ts.
  void add(std::string_view definer, decltype(host::Declared::what) what, engine::Value first, engine::Value second) {
    const engine::Value holder = (is_static_ ? bound_.constructor : bound_.prototype).get();
    host.class_bridge(definer).call({holder, host.context().from(name_), first, second});
    declared.members.push_back({std::string(name_), std::move(what), is_static_});
  }

  host::DeclaredType& declared;
  /// As in "Entity.hp".
  const std::string title;

 private:
  const BoundClass& bound_;
  bool is_static_;
  std::string_view name_;
};

}  // namespace

Value detail::copy_from_script(Borrowed value, const Form& form) {
  return from_script(value.context->attached<Host>(), value, form);
}

const OpaqueJSValue* detail::copy_to_script(engine::Context& context, const Value& value) {
  const engine::Value copy = to_script(context.attached<Host>(), value);
  // A loop that only makes objects may never return to the host.
  context.announce_collections();
  return copy.raw();
}

void Module::define(std::string_view name, HostFunction function, std::vector<std::string> parameter_names) {
  check_names(name, function, parameter_names);
  const Definition definition(link_);
  Host& host = definition.host;
  const engine::Value native = make_host_function(host, {std::string(name), std::move(function.body), parameter_names});
  add_export(host, name_, name, host.bridge("nameFunction").call({native, host.context().from(name)}));
  host.declarations().add(name_,
                          {std::string(name), host::DeclaredFunction{function.form, std::move(parameter_names)}});
}

Module Module::constant(std::string_view name, const Value& value) {
  const Definition definition(link_);
  Host& host = definition.host;
  add_export(host, name_, name, to_script(host, value));
  host.declarations().add(name_, {std::string(name), host.declarations().constant(name_, value)});
  return *this;
}

void Module::define_enumeration(std::string_view name, const detail::Form& type, const Value::Object& members) {
  const Definition definition(link_);
  Host& host = definition.host;
  host.declarations().check_new_type(type, name);
  for (auto member = members.begin(); member != members.end(); ++member) {
    const std::string& key = member->first;
    const bool is_repeated =
        std::any_of(members.begin(), member, [&](const auto& other) { return other.first == key; });
    if (is_repeated || key.find_first_not_of("-.0123456789") == std::string::npos) {
      throw UsageError(fmt::format("{} cannot have {} member named \"{}\"", name, is_repeated ? "a second" : "a", key));
    }
  }
  add_export(host, name_, name, host.class_bridge("makeEnumeration").call({to_script(host, members)}));
  host.declarations().add_type(type, {.module = name_, .name = std::string(name), .enumerators = members});
}

void Module::define_class(std::string_view name, const detail::Form& type, std::size_t size,
                          const std::vector<detail::BaseClass>& bases) {
  const Definition definition(link_);
  Host& host = definition.host;
  engine::Context& context = host.context();
  host::Objects& objects = host.objects();
  host.declarations().check_new_type(type, name);

  host::Lineage lineage{&type, std::string(name)};
  host::DeclaredType declared{name_, lineage.name};
  const engine::Value base_classes = context.array();
  for (const detail::BaseClass& base : bases) {
    const BoundClass& bound = objects.class_of(*base.type);
    base_classes.set_at(lineage.bases.size(), bound.constructor.get());
    lineage.bases.push_back({bound.lineage, base.to_base});
    declared.bases.push_back(base.type);
  }

  const engine::Value construct = make_native(host, lineage.name, [&objects, &type](detail::Call& call) {
    return construct_instance(objects.class_of(type), call);
  });
  const engine::Value dispose =
      make_native(host, lineage.name + "[Symbol.dispose]", [&objects, &type](detail::Call& call) {
        objects.dispose(call, type);
        return detail::make_undefined();
      });
  const engine::Value is_gone = make_native(host, lineage.name, [&host](detail::Call& call) {
    const host::Wrapped* const record = host.wrappers().find({call.context, call.receiver});
    return detail::make_boolean(record != nullptr && !record->reference.is_alive());
  });
  const engine::Value constructor =
      host.class_bridge("makeClass").call({context.from(name), base_classes, construct, dispose, is_gone});
  add_export(host, name_, name, constructor);

  BoundClass& bound = objects.add_class(type);
  bound.lineage = std::make_shared<const host::Lineage>(std::move(lineage));
  bound.size = size;
  bound.constructor = engine::Root(constructor);
  bound.prototype = engine::Root(constructor.get("prototype"));
  for (const detail::BaseClass& base : bases) {
    if (base.from_base != nullptr) objects.class_of(*base.type).derived.push_back({&bound, base.from_base});
  }
  host.declarations().add_type(type, std::move(declared));
}

Loan Module::lend_object(detail::Pointer object) const {
  const Definition definition(link_);
  return Loan(definition.host.objects().lend(object));
}

namespace detail {

void AnyType::add_constructor(HostFunction make, std::vector<std::string> parameter_names) const {
  const Definition definition(link_);
  host::DeclaredType& declared = definition.host.declarations().type(*type_);
  check_names(declared.name, make, parameter_names);
  boundary::Callee callee{"new " + declared.name, make.body->arity(), parameter_names};
  definition.host.objects().class_of(*type_).constructors.push_back({std::move(make.body), std::move(callee)});
  declared.constructors.push_back({make.form, std::move(parameter_names)});
}

void AnyType::add_method(Place place, std::string_view name, HostFunction body,
                         std::vector<std::string> parameter_names) const {
  NewMember member(link_, *type_, place == Place::statics, name);
  check_names(member.title, body, parameter_names);
  const engine::Value method = make_host_function(member.host, {member.title, std::move(body.body), parameter_names});
  member.add("defineMethod", host::DeclaredFunction{body.form, std::move(parameter_names)}, method,
             member.host.context().undefined());
}

void AnyType::add_property(Place place, std::string_view name, HostFunction getter, HostFunction setter) const {
  NewMember member(link_, *type_, place == Place::statics, name);
  if (getter.body->arity() != 0 || (setter.body && setter.body->arity() != 1)) {
    throw UsageError(fmt::format("the getter of {} must take no argument, and its setter one", member.title));
  }
  const auto make = [&](HostFunction& accessor) {
    if (!accessor.body) return member.host.context().undefined();
    return make_host_function(member.host,
                              {.name = member.title, .body = std::move(accessor.body), .is_accessor = true});
  };
  member.add("defineAccessor", host::DeclaredProperty{getter.form, setter.form}, make(getter), make(setter));
}

void AnyType::add_constant(std::string_view name, const Value& value) const {
  NewMember member(link_, *type_, true, name);
  member.add("defineConstant", member.host.declarations().constant(member.declared.module, value),
             to_script(member.host, value), member.host.context().undefined());
}

void AnyType::add_disposer(HostFunction body) const {
  const Definition definition(link_);
  BoundClass& bound = definition.host.objects().class_of(*type_);
  if (bound.disposer || body.body->arity() != 0) {
    throw UsageError(fmt::format("{} can have one on_dispose(), which must take no argument", bound.lineage->name));
  }
  bound.disposer = std::move(body.body);
}

}  // namespace detail
}  // namespace tickloop
