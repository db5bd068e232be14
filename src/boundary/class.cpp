#include "boundary/class.hpp"

#include <fmt/core.h>

#include "boundary/function.hpp"

namespace tickloop::boundary {
namespace {

using detail::Bound;
using detail::Call;

class Constructor final : public Bound {
 public:
  Constructor(std::string name, std::unique_ptr<Bound> make) : name_(std::move(name)), make_(std::move(make)) {}

  const OpaqueJSValue* invoke(Call& call) override {
    const engine::Value new_target(call.context, call.receiver);
    if (!new_target.is_function()) {
      throw engine::NativeError(engine::ErrorType::type_error, "",
                                fmt::format("Class constructor {} cannot be invoked without 'new'", name_));
    }
    const engine::Value prototype = new_target.get("prototype");
    const engine::Value made(call.context, make_->invoke(call));
    made.set_prototype(prototype);
    return made.raw();
  }
  [[nodiscard]] std::size_t arity() const override { return make_->arity(); }
  [[nodiscard]] detail::Signature signature(NamedTypes& types) const override { return make_->signature(types); }

 private:
  std::string name_;
  std::unique_ptr<Bound> make_;
};

/// Passes `this` as the first argument. The engine keeps it just before the others.
class Method final : public Bound {
 public:
  explicit Method(std::unique_ptr<Bound> body) : body_(std::move(body)) {}

  const OpaqueJSValue* invoke(Call& call) override {
    Call with_receiver{call.context, {call.arguments.data() - 1, call.arguments.size() + 1}, call.receiver};
    try {
      return body_->invoke(with_receiver);
    } catch (...) {
      if (with_receiver.converted == 0) {
        throw engine::NativeError(engine::ErrorType::type_error, "ERR_INVALID_THIS", "Illegal invocation");
      }
      call.converted = with_receiver.converted - 1;
      throw;
    }
  }
  [[nodiscard]] std::size_t arity() const override { return body_->arity() - 1; }
  [[nodiscard]] detail::Signature signature(NamedTypes& types) const override {
    detail::Signature signature = body_->signature(types);
    signature.parameters.erase(signature.parameters.begin());
    return signature;
  }

 private:
  std::unique_ptr<Bound> body_;
};

engine::Value prototype_of(engine::Context& context, const void* type) {
  engine::Root& prototype = context.root_for(type);
  if (!prototype) prototype = engine::Root(context.object());
  return prototype.get();
}

}  // namespace

const std::shared_ptr<void>& read_instance(engine::Value value, const void* type, std::string_view class_name) {
  const std::shared_ptr<void>* object = engine::Instances::unwrap(value, type);
  if (object == nullptr) refuse(value, fmt::format("an instance of {}", class_name));
  return *object;
}

const OpaqueJSValue* make_instance(engine::Context& context, const void* type, std::shared_ptr<void> object) {
  if (!object) return detail::make_undefined();
  return context.instances().wrap(prototype_of(context, type), type, std::move(object)).raw();
}

/// The brand keeps TypeScript from taking another object for one, and is all that a module knows of another's class.
std::string declare_class(NamedTypes& types, const std::string& class_name) {
  types.try_emplace(class_name, fmt::format("    readonly __class: \"{}\";\n", class_name));
  return class_name;
}

AnyClass::AnyClass(Binding& binding, const void* type, std::string name)
    : binding_(binding), name_(std::move(name)), prototype_(prototype_of(binding.context(), type)) {}

void AnyClass::add_constructor(std::unique_ptr<Bound> make) {
  binding_.declare([&](NamedTypes& types) {
    const detail::Signature signature = make->signature(types);
    return fmt::format("const {}: new {} => {}", name_, declare_parameters(signature.parameters), signature.result);
  });
  const engine::Value constructor = make_function(
      binding_.context(),
      {.name = name_, .body = std::make_unique<Constructor>(name_, std::move(make)), .is_constructor = true});
  constructor.define_hidden("prototype", prototype_);
  prototype_.define_hidden("constructor", constructor);
  binding_.exports().set(name_, constructor);
}

void AnyClass::add_method(std::string_view name, std::unique_ptr<Bound> body) {
  auto method = std::make_unique<Method>(std::move(body));
  binding_.declare([&](NamedTypes& types) {
    const detail::Signature signature = method->signature(types);
    types.at(name_) += fmt::format("    {}{}: {};\n", name, declare_parameters(signature.parameters), signature.result);
    return "";
  });
  prototype_.define_hidden(
      name, make_function(binding_.context(), {.name = fmt::format("{}.{}", name_, name), .body = std::move(method)}));
}

}  // namespace tickloop::boundary
