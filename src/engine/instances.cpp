#include "engine/instances.hpp"

#include <JavaScriptCore/JavaScript.h>

#include <utility>

#include "engine/context.hpp"

namespace tickloop::engine {

struct Instances::Instance {
  const void* type;
  std::shared_ptr<void> object;
  std::shared_ptr<Collected> collected;
};

JSClassRef Instances::script_class() {
  static JSClassRef script_class = [] {
    JSClassDefinition definition = kJSClassDefinitionEmpty;
    definition.className = "Object";
    definition.attributes = kJSClassAttributeNoAutomaticPrototype;
    definition.finalize = [](JSObjectRef wrapper) {
      const std::unique_ptr<Instance> instance(static_cast<Instance*>(JSObjectGetPrivate(wrapper)));
      const std::lock_guard lock(instance->collected->mutex);
      if (instance->collected->uncollected.erase(instance.get()) == 0) return;
      instance->collected->objects.push_back(std::move(instance->object));
    };
    return JSClassCreate(&definition);
  }();
  return script_class;
}

Value Instances::wrap(Value prototype, const void* type, std::shared_ptr<void> object) {
  if (!collected_) collected_ = std::make_shared<Collected>();
  release_collected();
  Context& context = prototype.context();
  auto* const instance = new Instance{type, std::move(object), collected_};
  {
    const std::lock_guard lock(collected_->mutex);
    collected_->uncollected.insert(instance);
  }
  JSObjectRef wrapper = JSObjectMake(context.raw(), script_class(), instance);
  JSObjectSetPrototype(context.raw(), wrapper, prototype.raw());
  return {context, wrapper};
}

const std::shared_ptr<void>* Instances::unwrap(Value value, const void* type) {
  if (!JSValueIsObjectOfClass(value.context().raw(), value.raw(), script_class())) return nullptr;
  const auto& instance = *static_cast<Instance*>(JSObjectGetPrivate(const_cast<JSObjectRef>(value.raw())));
  return instance.type == type ? &instance.object : nullptr;
}

void Instances::disown_all() {
  if (!collected_) return;
  const std::lock_guard lock(collected_->mutex);
  for (Instance* const instance : std::exchange(collected_->uncollected, {})) {
    collected_->objects.push_back(std::move(instance->object));
  }
}

void Instances::release_collected() {
  if (!collected_) return;
  // Destroyed after the lock is released, since a destructor may lead to a collection.
  std::vector<std::shared_ptr<void>> objects;
  const std::lock_guard lock(collected_->mutex);
  objects.swap(collected_->objects);
}

}  // namespace tickloop::engine
