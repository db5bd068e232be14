#pragma once

// Binds a C++ class, whose objects script then owns.
//
//     Class<Hash>(crypto, [](std::string_view algorithm) { return std::make_shared<Hash>(algorithm); })
//         .method("update", &Hash::update);
//
// The class has `static constexpr auto kClassName = "Hash"`. Any signature may then take a `Hash&`, and take or return
// a `std::shared_ptr<Hash>`. An object is released on the runtime's thread, some time after it is collected, and at the
// latest with the context. That is after the runtime's services have gone, so its destructor must not use them.

#include "boundary/binding.hpp"

namespace tickloop::boundary {

template <class T>
concept BoundClass = requires { T::kClassName; };

/// Throws ConversionError unless the value is an object of that class.
const std::shared_ptr<void>& read_instance(engine::Value value, const void* type, std::string_view class_name);
/// Null gives undefined.
const OpaqueJSValue* make_instance(engine::Context& context, const void* type, std::shared_ptr<void> object);
std::string declare_class(NamedTypes& types, const std::string& class_name);

template <BoundClass T>
struct Cast<T> {
  static T& from(engine::Value value) {
    return *static_cast<T*>(read_instance(value, &engine::kTypeKey<T>, T::kClassName).get());
  }
  static std::string name(NamedTypes& types) { return declare_class(types, T::kClassName); }
};

template <BoundClass T>
struct Cast<std::shared_ptr<T>> : Cast<T> {
  static std::shared_ptr<T> from(engine::Value value) {
    return std::static_pointer_cast<T>(read_instance(value, &engine::kTypeKey<T>, T::kClassName));
  }
  static const OpaqueJSValue* to(engine::Context& context, std::shared_ptr<T> object) {
    return make_instance(context, &engine::kTypeKey<T>, std::move(object));
  }
};

/// What Class does that does not depend on the type.
class AnyClass {
 protected:
  AnyClass(Binding& binding, const void* type, std::string name);

  void add_constructor(std::unique_ptr<detail::Bound> make);
  /// The body's first parameter gets `this`.
  void add_method(std::string_view name, std::unique_ptr<detail::Bound> body);

 private:
  Binding& binding_;
  std::string name_;
  engine::Value prototype_;
};

template <BoundClass T>
class Class : AnyClass {
 public:
  /// A class whose objects only other functions make.
  explicit Class(Binding& binding) : AnyClass(binding, &engine::kTypeKey<T>, T::kClassName) {}

  /// Exports its constructor, which script may extend. `make` returns a `std::shared_ptr<T>`.
  template <class Make>
  Class(Binding& binding, Make make) : Class(binding) {
    add_constructor(detail::bind<Cast>(std::move(make)));
  }

  /// A member function, or a callable whose first parameter is a `T&` or a `std::shared_ptr<T>`.
  template <class Method>
  Class& method(std::string_view name, Method body) {
    if constexpr (std::is_member_function_pointer_v<Method>) {
      add_method(name, detail::bind<Cast>(with_receiver(body, detail::TypesOf<Method>())));
    } else {
      add_method(name, detail::bind<Cast>(std::move(body)));
    }
    return *this;
  }

 private:
  template <class Method, class Result, class... Parameters>
  static auto with_receiver(Method body, detail::Types<Result, Parameters...> /*types*/) {
    return [body](T& self, Parameters... arguments) -> Result {
      return (self.*body)(std::forward<Parameters>(arguments)...);
    };
  }
};

}  // namespace tickloop::boundary
