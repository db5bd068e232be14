#pragma once

// A function that returns an io::Request<Result> gives script a Pending<Result>, for js/core/io/request.ts to wait on.

#include "boundary/cast.hpp"
#include "boundary/dispatcher.hpp"
#include "io/requests.hpp"

namespace tickloop::boundary {

/// Hands script the result of a request, or what its work or `convert` threw.
void deliver_result(engine::Context& context, io::RequestId id, const std::function<engine::Value()>& convert);

template <class Result>
struct Cast<io::Request<Result>> {
  static const OpaqueJSValue* to(engine::Context& context, io::Request<Result> request) {
    request.then([&context, request] {
      deliver_result(context, request.id(), [&] {
        if constexpr (std::is_void_v<Result>) {
          request.take();
          return context.undefined();
        } else {
          return to_script(context, request.take());
        }
      });
    });
    return detail::make_number(static_cast<double>(request.id()));
  }

  static std::string name([[maybe_unused]] NamedTypes& types) {
    if constexpr (std::is_void_v<Result>) {
      return "Pending<void>";
    } else {
      return "Pending<" + Cast<Result>::name(types) + ">";
    }
  }
};

}  // namespace tickloop::boundary
