#pragma once

#include <optional>
#include <string>

#include "tickloop/error.hpp"
#include "tickloop/runtime.hpp"

namespace tickloop::boundary {

/// How a script ended.
struct Outcome {
  int status = 0;
  /// Unless there is an error.
  ExitReason reason = ExitReason::stop;
  std::optional<Error> error;
  /// What it passed to Script.exit(), as JSON.
  std::optional<std::string> result;
};

/// What describeUncaught() in js/core/errors/report.ts returns.
struct ErrorDescription : Error::Details {
  static constexpr auto kScriptName = "ErrorDescription";
  static void fields(auto field) {
    field("name", &Details::name);
    field("message", &Details::message);
    field("code", &Details::code);
    field("stack", &Details::stack);
    field("file", &Details::file);
    field("line", &Details::line);
    field("column", &Details::column);
    field("report", &Details::report);
  }
};

}  // namespace tickloop::boundary
