#include "bindings/system.hpp"

#include <uv.h>

#include <array>
#include <string>

namespace tickloop::bindings {

using engine::Arguments;

engine::Value system_errors_binding(engine::Context& context) {
  // The forms without a buffer leak memory for an unknown error.
  const auto describe_with = [](char* (*describe)(int, char*, std::size_t)) {
    return [describe](const Arguments& args) {
      std::array<char, 128> text{};
      return std::string(describe(args[0].to_int(), text.data(), text.size()));
    };
  };
  const engine::Value binding = context.object();
  context.define(binding, "errorName", describe_with(uv_err_name_r));
  context.define(binding, "errorText", describe_with(uv_strerror_r));
  return binding;
}

void require_access(bool allowed, std::string_view subject, std::string_view option) {
  if (allowed) return;
  throw engine::NativeError(engine::ErrorType::error, "ERR_ACCESS_DENIED",
                            "This script has no access to " + std::string(subject) +
                                ": its host has not turned on Options::" + std::string(option));
}

}  // namespace tickloop::bindings
