#include "bindings/process.hpp"

#include <sys/utsname.h>
#include <unistd.h>
#include <uv.h>

#include "bindings/string_array.hpp"
#include "engine/introspection.hpp"
#include "tickloop/version.hpp"

namespace tickloop::bindings {

using engine::Arguments;
using engine::Context;
using engine::Value;

namespace {

Value versions(Context& context) {
  const Value versions = context.object();
  versions.set("tickloop", context.from(version()));
  versions.set("javascriptcore", context.from(engine::version()));
  versions.set("uv", context.from(uv_version_string()));
  return versions;
}

Value active_resources(Context& context, const loop::Ledger& ledger) {
  const Value kinds = context.array();
  std::size_t count = 0;
  const auto add = [&](std::string_view kind, int times) {
    const Value name = context.from(kind);
    for (int added = 0; added < times; ++added) {
      kinds.set_at(count++, name);
    }
  };
  for (const auto& [id, entry] : ledger.entries()) {
    add(entry->kind(), entry->referenced() ? 1 : 0);
  }
  add("Timeout", ledger.holding_timers());
  add("Immediate", ledger.holding_immediates());
  return kinds;
}

Value memory_usage(Context& context, std::size_t resident_bytes) {
  const engine::HeapUsage heap = engine::heap_usage(context);
  const Value usage = context.object();
  usage.set("rss", context.from(resident_bytes));
  usage.set("heapTotal", context.from(heap.capacity_bytes));
  usage.set("heapUsed", context.from(heap.used_bytes));
  usage.set("external", context.from(heap.external_bytes));
  usage.set("arrayBuffers", context.from(heap.external_bytes));
  return usage;
}

std::size_t resident_bytes() {
  std::size_t bytes = 0;
  uv_resident_set_memory(&bytes);
  return bytes;
}

}  // namespace

Value process_binding(Context& context, const Options& options, const loop::Ledger& ledger) {
  const Value binding = context.object();
  utsname system{};
  uname(&system);
  binding.set("machine", context.from(system.machine));
  binding.set("pid", context.from(getpid()));
  binding.set("ppid", context.from(getppid()));
  binding.set("versions", versions(context));

  binding.set("argv", string_array(context, options.argv));
  binding.set("execArgv", string_array(context, options.exec_argv));

  context.define(binding, "environment", [&](const Arguments&) {
    const Value environment = context.object();
    for (const auto& [name, value] : options.environment) {
      environment.set(name, context.from(value));
    }
    return environment;
  });
  context.define(binding, "cwd", [](const Arguments&) { return std::filesystem::current_path().string(); });
  context.define(binding, "activeResources", [&](const Arguments&) { return active_resources(context, ledger); });
  context.define(binding, "residentBytes", [](const Arguments&) { return resident_bytes(); });
  context.define(binding, "memoryUsage", [&](const Arguments&) { return memory_usage(context, resident_bytes()); });
  context.define(binding, "collectGarbage", [&](const Arguments&) { engine::collect_garbage(context); });
  return binding;
}

}  // namespace tickloop::bindings
