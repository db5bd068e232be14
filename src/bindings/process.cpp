// Facts about the process.

#include <openssl/crypto.h>
#include <sys/utsname.h>
#include <unistd.h>
#include <uv.h>
#include <zlib.h>

#include "bindings/services.hpp"
#include "engine/heap.hpp"
#include "engine/support.hpp"
#include "engine/time_zone.hpp"
#include "files/working_directory.hpp"
#include "loop/loop.hpp"
#include "tickloop/options.hpp"
#include "tickloop/version.hpp"

namespace tickloop::bindings {
namespace {

struct Versions {
  std::string own{version()};
  std::string javascriptcore = engine::version();
  std::string uv = uv_version_string();
  std::string zlib = zlibVersion();

  static constexpr auto kScriptName = "Versions";
  static void fields(auto field) {
    field("tickloop", &Versions::own);
    field("javascriptcore", &Versions::javascriptcore);
    field("uv", &Versions::uv);
    field("zlib", &Versions::zlib);
  }
};

struct MemoryUsage : engine::HeapUsage {
  std::size_t resident_bytes;

  static constexpr auto kScriptName = "MemoryUsage";
  static void fields(auto field) {
    field("rss", &MemoryUsage::resident_bytes);
    field("heapTotal", &MemoryUsage::capacity_bytes);
    field("heapUsed", &MemoryUsage::used_bytes);
    field("external", &MemoryUsage::external_bytes);
    field("arrayBuffers", &MemoryUsage::external_bytes);
  }
};

std::vector<std::string_view> active_resources(const loop::Ledger& ledger) {
  std::vector<std::string_view> names;
  for (const auto& [id, entry] : ledger.entries()) {
    if (entry->referenced()) names.push_back(entry->kind().resource_name);
  }
  names.insert(names.end(), static_cast<std::size_t>(ledger.holding_timers()), "Timeout");
  names.insert(names.end(), static_cast<std::size_t>(ledger.holding_immediates()), "Immediate");
  return names;
}

std::size_t resident_bytes() {
  std::size_t bytes = 0;
  uv_resident_set_memory(&bytes);
  return bytes;
}

}  // namespace

void define_process(Binding& process, const Services& services) {
  engine::Context& context = process.context();
  utsname system{};
  uname(&system);
  process.constant("machine", std::string_view(system.machine));
  process.constant("pid", getpid());
  process.constant("ppid", getppid());
  process.constant("versions", Versions());
  process.constant("argv", services.options.argv);
  process.constant("execArgv", services.options.exec_argv);
  process.constant("mayHaveParentChannel",
                   services.options.inherited_descriptors && services.options.environment.contains("NODE_CHANNEL_FD"));

  // Asking loads the library.
  process.def("opensslVersion", [] { return std::string_view(OpenSSL_version(OPENSSL_VERSION_STRING)); });
  process.def("environment", [&] { return services.options.environment; });
  process.def("cwd", [&] { return services.working_directory.path(); });
  process.def("setTimeZone", [&](const std::optional<std::string>& zone) {
    if (!services.options.set_time_zone) return;
    services.options.set_time_zone(zone);
    engine::reread_time_zone(context);
  });
  process.def("activeResources", [&] { return active_resources(services.loop.ledger()); });
  process.def("residentBytes", resident_bytes);
  process.def("memoryUsage", [&] { return MemoryUsage{engine::heap_usage(context), resident_bytes()}; });
  process.def("reportMemory", [&](std::size_t bytes) { engine::report_native_memory(context, bytes); });
  process.def("collectGarbage", [&] {
    engine::collect_garbage(context);
    context.announce_collections();
  });
}

}  // namespace tickloop::bindings
