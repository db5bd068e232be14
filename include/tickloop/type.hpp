#pragma once

// A C++ class as scripts see it. docs/host-objects.md has the rules of identity and lifetime.

#include <string>
#include <vector>

#include "tickloop/function.hpp"

namespace tickloop {

namespace host {
struct RuntimeLink;
}

namespace detail {

struct BaseClass {
  const Form* type;
  void* (*to_base)(void* derived);
  /// It gives null for an object of another class. It is null itself if the base cannot tell.
  void* (*from_base)(void* base);
};

template <class T, class Base>
BaseClass base_class() {
  static_assert(std::derived_from<T, Base> && !std::same_as<T, Base>, "this is not a public base of the class");
  BaseClass base{&kOwnForm<Base>, [](void* object) -> void* { return static_cast<Base*>(static_cast<T*>(object)); },
                 nullptr};
#ifdef __cpp_rtti
  if constexpr (std::is_polymorphic_v<Base>) {
    base.from_base = [](void* object) -> void* { return dynamic_cast<T*>(static_cast<Base*>(object)); };
  }
#endif
  return base;
}

/// What Type does that does not depend on the class.
class AnyType {
 protected:
  enum class Place { instance, statics };

  AnyType(std::shared_ptr<host::RuntimeLink> link, const Form* type) : link_(std::move(link)), type_(type) {}

  void add_constructor(HostFunction make, std::vector<std::string> parameter_names) const;
  void add_method(Place place, std::string_view name, HostFunction body,
                  std::vector<std::string> parameter_names) const;
  /// The setter may be empty.
  void add_property(Place place, std::string_view name, HostFunction getter, HostFunction setter) const;
  void add_constant(std::string_view name, const Value& value) const;
  void add_disposer(HostFunction body) const;

 private:
  std::shared_ptr<host::RuntimeLink> link_;
  const Form* type_;
};

/// The Argument for `this`, given the first parameter of a function that stands for a method of T.
template <class T, class First>
constexpr auto choose_receiver() {
  using Plain = std::remove_cvref_t<First>;
  if constexpr (std::is_pointer_v<Plain>) {
    return std::type_identity<
        PointerArgument<std::conditional_t<std::is_convertible_v<const T*, First>, const T, T>, false>>();
  } else if constexpr (std::is_base_of_v<Plain, T>) {
    return std::type_identity<
        ReferenceArgument<std::conditional_t<std::is_convertible_v<const T&, First>, const T, T>>>();
  } else if constexpr (std::is_convertible_v<std::shared_ptr<T>, First>) {
    return std::type_identity<SharedArgument<T>>();
  } else {
    return std::type_identity<void>();
  }
}

template <class T, class Method, class Result, class... Parameters>
  requires std::is_member_function_pointer_v<Method>
HostFunction bind_method(Method method, Types<Result, Parameters...> types) {
  using Self = std::conditional_t<std::is_invocable_v<Method, const T&, Parameters...>, const T, T>;
  return bind_as<ReferenceArgument<Self>>(method, types);
}

template <class T, class Method, class Result, class First, class... Parameters>
  requires(!std::is_member_pointer_v<Method> && !std::is_void_v<typename decltype(choose_receiver<T, First>())::type>)
HostFunction bind_method(Method method, Types<Result, First, Parameters...> /*types*/) {
  using Receiver = typename decltype(choose_receiver<T, First>())::type;
  return bind_as<Receiver>(std::move(method), Types<Result, Parameters...>());
}

template <class T, class Method>
HostFunction bind_method(Method method) {
  if constexpr (requires { bind_method<T>(std::move(method), TypesOf<Method>()); }) {
    return bind_method<T>(std::move(method), TypesOf<Method>());
  } else {
    static_assert(std::is_void_v<Method>,
                  "tickloop needs a member function, or a lambda without `auto` whose first parameter is the object");
    return {};
  }
}

/// A data member that may be empty, and so null in both directions.
template <class Handle>
struct Nullable {
  Handle handle;
};

template <class Handle>
struct DefaultConvert<Nullable<Handle>> : Formed<Form::Kind::nullable, Handle> {
  static Nullable<Handle> from(const Value& value) { return {value.empty() ? Handle() : value.as<Handle>()}; }
  static Value to(const Nullable<Handle>& field) {
    if constexpr (std::is_constructible_v<bool, Handle>) {
      if (!field.handle) return nullptr;
    }
    return field.handle;
  }
};

template <class T>
concept MayBeEmpty = OneOf<T, Function, ScriptObject> || std::same_as<T, decltype(std::function(std::declval<T>()))> ||
                     OneOf<T, std::shared_ptr<typename T::element_type>, std::weak_ptr<typename T::element_type>>;

/// How a variable is read and assigned.
template <class Field>
struct Variable {
  using Stored = std::remove_const_t<Field>;
  using Given = std::conditional_t<MayBeEmpty<Stored>, Nullable<Stored>,
                                   std::conditional_t<Unconverted<Stored>, const Stored&, Stored>>;
  static constexpr bool kIsWritable = std::is_copy_assignable_v<Field> && !std::is_pointer_v<Stored> &&
                                      !kIsView<Stored> && (HasFrom<Stored> || Unconverted<Stored>);

  static decltype(auto) read(Field& field) {
    if constexpr (MayBeEmpty<Stored>) {
      return Nullable<Stored>{field};
    } else {
      return (field);
    }
  }
  static void write(Field& field, Given given) {
    if constexpr (MayBeEmpty<Stored>) {
      field = std::move(given.handle);
    } else {
      field = std::forward<Given>(given);
    }
  }
};

}  // namespace detail

/// What Module::type() returns. Its members throw UsageError as Module's do. Parameter names serve messages and
/// declarations, as in Module::def().
///
/// A method, a getter or a setter is a member function, or else a callable whose first parameter is the object: a `T&`,
/// a `T*` or a `std::shared_ptr<T>`.
template <class T>
class Type : detail::AnyType, detail::MarkAsBound<T> {
 public:
  /// Lets script use `new`, and extend the class. Of several constructors, a call gets the first that takes its
  /// arguments.
  template <class... Parameters>
  Type constructor(std::vector<std::string> parameter_names = {}) {
    const auto make = [](Parameters... arguments) {
      if constexpr (std::is_constructible_v<T, Parameters...>) {
        return std::make_shared<T>(std::forward<Parameters>(arguments)...);
      } else {
        return std::shared_ptr<T>(new T{std::forward<Parameters>(arguments)...});
      }
    };
    return constructor(make, std::move(parameter_names));
  }

  /// The same with a factory, which returns a T, or a shared_ptr or unique_ptr to one.
  template <detail::HasSignature Factory>
  Type constructor(Factory factory, std::vector<std::string> parameter_names = {}) {
    add_constructor(bind_factory(std::move(factory), detail::TypesOf<Factory>()), std::move(parameter_names));
    return *this;
  }

  template <class Method>
  Type method(std::string_view name, Method body, std::vector<std::string> parameter_names = {}) {
    add_method(Place::instance, name, detail::bind_method<T>(std::move(body)), std::move(parameter_names));
    return *this;
  }

  /// A data member, which script may assign unless it is const or a view; or a getter, for a read-only property.
  template <class Member>
  Type property(std::string_view name, Member member) {
    if constexpr (std::is_member_object_pointer_v<Member>) {
      add_field(name, member);
    } else {
      add_property(Place::instance, name, detail::bind_method<T>(std::move(member)), {});
    }
    return *this;
  }

  template <class Getter, class Setter>
  Type property(std::string_view name, Getter getter, Setter setter) {
    add_property(Place::instance, name, detail::bind_method<T>(std::move(getter)),
                 detail::bind_method<T>(std::move(setter)));
    return *this;
  }

  /// A data member that script may only read.
  template <class Field, class Owner>
  Type readonly(std::string_view name, Field Owner::* member) {
    if constexpr (std::is_function_v<Field>) {
      return property(name, member);
    } else {
      return property(name, static_cast<const Field Owner::*>(member));
    }
  }

  template <class Callable>
  Type static_method(std::string_view name, Callable callable, std::vector<std::string> parameter_names = {}) {
    add_method(Place::statics, name, detail::bind_function(std::move(callable)), std::move(parameter_names));
    return *this;
  }

  /// A pointer to a variable that outlives the runtime, or a getter.
  template <class Source>
  Type static_property(std::string_view name, Source source) {
    if constexpr (detail::HasSignature<Source>) {
      add_property(Place::statics, name, detail::bind_function(std::move(source)), {});
    } else {
      add_variable(name, source);
    }
    return *this;
  }

  template <class Getter, class Setter>
  Type static_property(std::string_view name, Getter getter, Setter setter) {
    add_property(Place::statics, name, detail::bind_function(std::move(getter)),
                 detail::bind_function(std::move(setter)));
    return *this;
  }

  /// A static member that is a copy of a value.
  template <class Constant = Value>
  Type constant(std::string_view name, Constant&& value) {
    add_constant(name, detail::to_value(std::forward<Constant>(value)));
    return *this;
  }

  /// Every object has a [Symbol.dispose](), with which script lets go of it at once. This method is then called first.
  template <class Method>
  Type on_dispose(Method body) {
    add_disposer(detail::bind_method<T>(std::move(body)));
    return *this;
  }

 private:
  friend class Module;
  explicit Type(std::shared_ptr<host::RuntimeLink> link) : AnyType(std::move(link), &detail::kOwnForm<T>) {}

  template <class Factory, class Made, class... Parameters>
  static detail::HostFunction bind_factory(Factory factory, detail::Types<Made, Parameters...> /*types*/) {
    auto make = [factory = std::move(factory)](Parameters... arguments) mutable {
      std::shared_ptr<T> made;
      if constexpr (std::same_as<Made, T>) {
        made = std::make_shared<T>(factory(std::forward<Parameters>(arguments)...));
      } else {
        made = factory(std::forward<Parameters>(arguments)...);
      }
      const detail::Pointer object = detail::pointer_to(made.get());
      return detail::Constructed{detail::make_instance(object, detail::Hold::shared, std::move(made))};
    };
    return detail::bind_as<void>(std::move(make), detail::Types<void, Parameters...>());
  }

  template <class Field, class Owner>
  void add_field(std::string_view name, Field Owner::* member) {
    using Variable = detail::Variable<Field>;
    // A member of an object that is read-only in script is made read-only there too.
    const auto get = [member](const T& self) -> decltype(auto) { return Variable::read(const_cast<T&>(self).*member); };
    detail::HostFunction setter;
    if constexpr (Variable::kIsWritable) {
      setter = detail::bind_method<T>([member](T& self, typename Variable::Given given) {
        Variable::write(self.*member, std::forward<typename Variable::Given>(given));
      });
    }
    add_property(Place::instance, name, detail::bind_method<T>(get), std::move(setter));
  }

  template <class Field>
  void add_variable(std::string_view name, Field* variable) {
    using Variable = detail::Variable<Field>;
    const auto get = [variable]() -> decltype(auto) { return Variable::read(*variable); };
    detail::HostFunction setter;
    if constexpr (Variable::kIsWritable) {
      setter = detail::bind_function([variable](typename Variable::Given given) {
        Variable::write(*variable, std::forward<typename Variable::Given>(given));
      });
    }
    add_property(Place::statics, name, detail::bind_function(get), std::move(setter));
  }
};

/// While it lasts, script may use an object that the host owns in its own way: Module::lend() makes one. Afterwards the
/// object throws when used. End it on the runtime's thread, before the object is destroyed or moved.
class Loan {
 public:
  /// Lends nothing.
  Loan() = default;
  Loan(Loan&&) noexcept = default;
  Loan& operator=(Loan&&) noexcept = default;

  void reset() { token_.reset(); }

 private:
  friend class Module;
  explicit Loan(std::shared_ptr<const void> token) : token_(std::move(token)) {}

  std::shared_ptr<const void> token_;
};

}  // namespace tickloop
