#pragma once

#include <chrono>
#include <filesystem>
#include <thread>

namespace tickloop::test {

inline std::ptrdiff_t open_descriptors() {
  return std::distance(std::filesystem::directory_iterator("/proc/self/fd"), {});
}

/// The count, once it is at most `wanted` or ten seconds have passed. Work that a runtime left in the thread pool, and
/// an idle translator, hold descriptors for a little longer than the runtime lives.
inline std::ptrdiff_t open_descriptors_settling_to(std::ptrdiff_t wanted) {
  std::ptrdiff_t count = open_descriptors();
  for (int round = 0; round < 1000 && count > wanted; ++round) {
    std::this_thread::sleep_for(std::chrono::milliseconds(10));
    count = open_descriptors();
  }
  return count;
}

}  // namespace tickloop::test
