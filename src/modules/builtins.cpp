#include "modules/builtins.hpp"

#include "engine/units.hpp"

namespace tickloop::modules {
namespace {

constexpr std::string_view kNodeFolder = "node/";

}  // namespace

std::optional<std::string> find_builtin(std::string_view specifier) {
  const bool has_prefix = specifier.starts_with("node:") || specifier.starts_with("tickloop:");
  if (!has_prefix && !is_reserved_by_node(specifier)) return std::nullopt;
  std::string name = std::string(has_prefix ? "" : "node:").append(specifier);
  return engine::find_unit(unit_of_builtin(name)) != nullptr ? std::optional(std::move(name)) : std::nullopt;
}

std::string unit_of_builtin(std::string_view name) {
  std::string id(name);
  id.at(id.find(':')) = '/';
  return id;
}

std::vector<std::string_view> node_builtins() {
  std::vector<std::string_view> names;
  for (const engine::Unit& unit : engine::units()) {
    if (unit.id.starts_with(kNodeFolder)) names.push_back(unit.id.substr(kNodeFolder.size()));
  }
  return names;
}

bool is_reserved_by_node(std::string_view specifier) {
  constexpr std::string_view kNames =
      " assert assert/strict async_hooks buffer child_process cluster console constants crypto dgram"
      " diagnostics_channel dns dns/promises domain events fs fs/promises http http2 https inspector"
      " inspector/promises module net os path path/posix path/win32 perf_hooks process punycode querystring readline"
      " readline/promises repl stream stream/consumers stream/promises stream/web string_decoder sys timers"
      " timers/promises tls trace_events tty url util util/types v8 vm wasi worker_threads zlib ";
  if (specifier.starts_with("node:")) return true;
  return specifier.find(' ') == std::string_view::npos &&
         kNames.find(std::string(" ").append(specifier).append(" ")) != std::string_view::npos;
}

}  // namespace tickloop::modules
