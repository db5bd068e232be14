// The words for one of libuv's errors.

#include <uv.h>

#include <cerrno>
#include <cstring>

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
  errors.def("errorStatuses", [] {
#define TICKLOOP_STATUS(name, text) UV_##name,
    return std::vector<int>{UV_ERRNO_MAP(TICKLOOP_STATUS)};
#undef TICKLOOP_STATUS
  });
  // The system's own, which are positive.
  errors.def("errorNumbers", [] {
    std::map<std::string, int> numbers{{"ENOTSUP", ENOTSUP}, {"EWOULDBLOCK", EWOULDBLOCK}};
    for (int number = 1; number <= EHWPOISON; ++number) {
      if (const char* const name = strerrorname_np(number)) numbers[name] = number;
    }
    return numbers;
  });
}

}  // namespace tickloop::bindings
