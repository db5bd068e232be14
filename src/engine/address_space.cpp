// The engine reserves gigabytes that it never touches: 1 GiB for compiled code, and 4 GiB for the shapes of objects,
// for which it briefly takes twice as much so as to align them. `ulimit -v` and `ulimit -d` count all of that.

#include "engine/address_space.hpp"

#include <fmt/core.h>
#include <jsc/jsc.h>
#include <sys/mman.h>
#include <sys/resource.h>

#include <algorithm>
#include <stdexcept>

#include "engine/support.hpp"

namespace tickloop::engine {
namespace {

constexpr std::size_t kMiB = std::size_t{1} << 20U;
constexpr std::size_t kUsualReservation = 10240 * kMiB;
constexpr std::size_t kSmallCodeSpace = 64 * kMiB;
constexpr std::size_t kSmallShapeSpace = 128 * kMiB;
/// Those two, the allocator's first chunks and the stacks of the engine's threads.
constexpr std::size_t kSmallReservation = 640 * kMiB;
/// Version 2.50 has no option for the shapes. It settles for fewer by itself, but always aligns them to this.
constexpr std::size_t kFixedShapeAlignment = 4096 * kMiB;

void set_size(const char* option, unsigned size) {
  require_option(option, jsc_options_set_uint(option, size) != FALSE);
}

bool can_reserve(std::size_t size) {
  void* const start = mmap(nullptr, size, PROT_READ | PROT_WRITE, MAP_PRIVATE | MAP_ANONYMOUS | MAP_NORESERVE, -1, 0);
  if (start == MAP_FAILED) return false;
  munmap(start, size);
  return true;
}

std::string describe_memory_limit() {
  rlimit address_space{};
  rlimit data{};
  getrlimit(RLIMIT_AS, &address_space);
  getrlimit(RLIMIT_DATA, &data);
  const rlim_t lowest = std::min(address_space.rlim_cur, data.rlim_cur);
  if (lowest == RLIM_INFINITY) return "the system refused (see vm.overcommit_memory)";
  return fmt::format("the process is limited to {} MiB in all (ulimit -{} {})", lowest / kMiB,
                     lowest == address_space.rlim_cur ? 'v' : 'd', lowest / 1024);
}

}  // namespace

void fit_address_space() {
  if (can_reserve(kUsualReservation)) return;

  // Setting an option starts the engine's allocator, which aborts if it is refused, so this comes first.
  const bool shapes_shrink = jsc_get_minor_version() >= 52;
  const std::size_t needed = shapes_shrink ? kSmallReservation : kFixedShapeAlignment + kSmallReservation;
  if (!can_reserve(needed)) {
    throw std::runtime_error(fmt::format(
        "not enough address space: JavaScriptCore {} must reserve another {} MiB of virtual memory, and {}.{}",
        version(), needed / kMiB, describe_memory_limit(),
        shapes_shrink ? "" : fmt::format(" From version 2.52 on, it needs {} MiB.", kSmallReservation / kMiB)));
  }
  set_size("jitMemoryReservationSize", kSmallCodeSpace);
  if (shapes_shrink) set_size("structureHeapSizeInKB", kSmallShapeSpace / 1024);
}

}  // namespace tickloop::engine
