// Asks for huge pages for the engine's heap. That halves the page faults of start-up, and spares a script with many
// live objects most of its misses in the processor's table of pages. It costs a few megabytes.
//
// Some systems give huge pages unasked, and others only on request. The engine never asks, and has no hook for its
// allocator, so the command defines mmap() itself. The library leaves this choice to its host.

// A sanitizer has an mmap() of its own.
#if !defined(__SANITIZE_ADDRESS__) && !defined(__SANITIZE_THREAD__)

#include <sys/mman.h>
#include <sys/syscall.h>
#include <unistd.h>

#include <cstddef>

namespace tickloop::cli {
namespace {

/// The heap grows by 32 MiB at a time. Larger mappings are reservations, of which the engine touches a few scattered
/// pages.
bool is_for_the_heap(std::size_t size, int protection, int flags) {
  constexpr std::size_t kLeast = std::size_t{4} << 20U;
  constexpr std::size_t kMost = std::size_t{64} << 20U;
  return size >= kLeast && size <= kMost && protection == (PROT_READ | PROT_WRITE) &&
         flags == (MAP_PRIVATE | MAP_ANONYMOUS | MAP_NORESERVE);
}

void* map_memory(void* address, std::size_t size, int protection, int flags, int fd, off_t offset) {
  // NOLINTNEXTLINE(performance-no-int-to-ptr): the kernel returns an address.
  void* const start = reinterpret_cast<void*>(syscall(SYS_mmap, address, size, protection, flags, fd, offset));
  if (start != MAP_FAILED && is_for_the_heap(size, protection, flags)) madvise(start, size, MADV_HUGEPAGE);
  return start;
}

}  // namespace
}  // namespace tickloop::cli

// NOLINTBEGIN(readability-inconsistent-declaration-parameter-name): the C library's names are reserved.
extern "C" void* mmap(void* address, std::size_t size, int protection, int flags, int fd, off_t offset) noexcept {
  return tickloop::cli::map_memory(address, size, protection, flags, fd, offset);
}

extern "C" void* mmap64(void* address, std::size_t size, int protection, int flags, int fd, off64_t offset) noexcept {
  return tickloop::cli::map_memory(address, size, protection, flags, fd, offset);
}
// NOLINTEND(readability-inconsistent-declaration-parameter-name)

#endif
