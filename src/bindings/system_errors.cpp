// The words for one of libuv's errors.

#include <uv.h>

#include "bindings/services.hpp"

namespace tickloop::bindings {

void define_system_errors(Binding& errors, const Services& /*services*/) {
  // The forms without a buffer leak memory for an unknown error.
  const auto describe_with = [](char* (*describe)(int, char*, std::size_t)) {
    return [describe](int status) {
      std::array<char, 128> text{};
      return std::string(describe(status, text.data(), text.size()));
    };
  };
  errors.def("errorName", describe_with(uv_err_name_r));  // As in "EPIPE".
  errors.def("errorText", describe_with(uv_strerror_r));  // As in "broken pipe".
}

}  // namespace tickloop::bindings
