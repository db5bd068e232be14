#pragma once

#include "boundary/binding.hpp"
#include "boundary/dispatcher.hpp"
#include "boundary/function.hpp"
#include "io/handles.hpp"

namespace tickloop::boundary {

/// Adds to a binding what script needs of one kind of handle, which it knows by id. js/core/io/handle.ts is its side.
template <class Kind>
class HandleBinding {
 public:
  HandleBinding(Binding& binding, io::Handles& handles) : binding_(binding), handles_(handles) {}

  /// Exports a member function, or a callable whose first parameter is a `Kind&`. Script passes the handle's id first,
  /// and gets EBADF for one that is closed or of another kind. Where there is no result, it gets 0.
  template <class Method>
  void def(std::string_view name, Method method) {
    if constexpr (std::is_member_function_pointer_v<Method>) {
      def_by_id(name, method, detail::TypesOf<Method>());
    } else {
      def_by_id(name, std::move(method), without_first(detail::TypesOf<Method>()));
    }
  }

  /// Lets such a handle post that notice, and declares it in the module's interface `Notices`.
  template <class... Args>
  void notice(const io::Notice<Args...>& notice) {
    binding_.declare([&](NamedTypes& types) {
      const std::string parameters = declare_parameters({Cast<Args>::name(types)...});
      types["Notices"] += "    " + std::string(notice.name) + parameters + ": void;\n";
      return "";
    });
    engine::Context& context = binding_.context();
    engine::Root& name = context.root_for(&notice) = engine::Root(context.from(notice.name));
    auto& dispatcher = context.attached<Dispatcher>();
    handles_.set_receiver(notice, [&context, &dispatcher, &name](io::HandleId id, Args... arguments) {
      const engine::Context::Scope scope(context);
      dispatcher.deliver_notice({context.from(id), name.get(), to_script(context, std::move(arguments))...});
    });
  }

 private:
  template <class Result, class First, class... Parameters>
  static detail::Types<Result, Parameters...> without_first(detail::Types<Result, First, Parameters...> /*types*/) {
    return {};
  }

  template <class Method, class Result, class... Parameters>
  void def_by_id(std::string_view name, Method method, detail::Types<Result, Parameters...> /*types*/) {
    constexpr bool kIsStatus = std::is_void_v<Result> || std::same_as<Result, int>;
    constexpr bool kHasRoomForError = std::is_convertible_v<int, Result> && !std::is_unsigned_v<Result>;
    using Answer = std::conditional_t<kIsStatus, int, std::conditional_t<kHasRoomForError, Result, OrError<Result>>>;
    binding_.def(name, [&handles = handles_, method](io::HandleId id, Parameters... arguments) -> Answer {
      Kind* const handle = handles.template find<Kind>(id);
      if (handle == nullptr) return int{UV_EBADF};
      if constexpr (std::is_void_v<Result>) {
        std::invoke(method, *handle, std::forward<Parameters>(arguments)...);
        return 0;
      } else {
        return std::invoke(method, *handle, std::forward<Parameters>(arguments)...);
      }
    });
  }

  Binding& binding_;
  io::Handles& handles_;
};

}  // namespace tickloop::boundary
