#pragma once

#include <functional>
#include <optional>
#include <string>

#include "engine/context.hpp"
#include "tickloop/error.hpp"
#include "tickloop/runtime.hpp"

namespace tickloop::bindings {

/// How a script ended.
struct Outcome {
  int status = 0;
  /// Unless there is an error.
  ExitReason reason = ExitReason::stop;
  std::optional<Error> error;
  /// What it passed to Script.exit(), as JSON.
  std::optional<std::string> result;
};

/// Copies what describeUncaught() in js/core/errors/report.ts returns.
Error read_error(engine::Value description);

/// The native half of js/core/process/lifecycle.ts. `end` must terminate the context.
engine::Value ending_binding(engine::Context& context, const std::function<void(Outcome)>& end);

}  // namespace tickloop::bindings
