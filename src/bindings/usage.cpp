// Whose the process is, and what it and its loop have used.

#include <sys/resource.h>
#include <unistd.h>

#include "bindings/services.hpp"
#include "loop/loop.hpp"

namespace tickloop::bindings {
namespace {

struct ResourceUsage : rusage {
  std::int64_t user_microseconds;
  std::int64_t system_microseconds;

  /// `who` is RUSAGE_SELF or RUSAGE_THREAD.
  static ResourceUsage of(int who) {
    rusage usage{};
    getrusage(who, &usage);
    const auto microseconds = [](timeval time) { return time.tv_sec * 1'000'000 + time.tv_usec; };
    return {usage, microseconds(usage.ru_utime), microseconds(usage.ru_stime)};
  }

  static constexpr auto kScriptName = "ResourceUsage";
  static void fields(auto field) {
    field("userCPUTime", &ResourceUsage::user_microseconds);
    field("systemCPUTime", &ResourceUsage::system_microseconds);
    field("maxRSS", &rusage::ru_maxrss);
    field("sharedMemorySize", &rusage::ru_ixrss);
    field("unsharedDataSize", &rusage::ru_idrss);
    field("unsharedStackSize", &rusage::ru_isrss);
    field("minorPageFault", &rusage::ru_minflt);
    field("majorPageFault", &rusage::ru_majflt);
    field("swappedOut", &rusage::ru_nswap);
    field("fsRead", &rusage::ru_inblock);
    field("fsWrite", &rusage::ru_oublock);
    field("ipcSent", &rusage::ru_msgsnd);
    field("ipcReceived", &rusage::ru_msgrcv);
    field("signalsCount", &rusage::ru_nsignals);
    field("voluntaryContextSwitches", &rusage::ru_nvcsw);
    field("involuntaryContextSwitches", &rusage::ru_nivcsw);
  }
};

std::vector<gid_t> supplementary_groups() {
  std::vector<gid_t> groups(static_cast<std::size_t>(getgroups(0, nullptr)));
  groups.resize(static_cast<std::size_t>(std::max(getgroups(static_cast<int>(groups.size()), groups.data()), 0)));
  return groups;
}

}  // namespace

void define_usage(Binding& usage, const Services& services) {
  usage.def("resourceUsage", [](bool of_thread) { return ResourceUsage::of(of_thread ? RUSAGE_THREAD : RUSAGE_SELF); });
  usage.def("getuid", getuid);
  usage.def("geteuid", geteuid);
  usage.def("getgid", getgid);
  usage.def("getegid", getegid);
  usage.def("supplementaryGroups", supplementary_groups);
  // In milliseconds. The first is on the script's clock, and is undefined before the loop's first turn.
  usage.def("loopStartTime", [&]() -> std::optional<double> {
    const auto& start = services.loop.first_turn_time();
    return start ? std::optional(loop::to_millis(*start)) : std::nullopt;
  });
  usage.def("idleTime", [&] { return loop::to_millis(loop::Instant(services.worker.idle_time())); });
}

}  // namespace tickloop::bindings
