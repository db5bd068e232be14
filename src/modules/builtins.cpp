#include "modules/builtins.hpp"

#include "boundary/units.hpp"

namespace tickloop::modules {
namespace {

constexpr std::string_view kNodeFolder = "node/";
constexpr std::string_view kNodePrefix = "node:";
constexpr std::string_view kOwnPrefix = "tickloop:";

constexpr std::string_view kNodeNames =
    " _http_common assert assert/strict async_hooks buffer child_process cluster console constants crypto dgram"
    " diagnostics_channel dns dns/promises domain events fs fs/promises http http2 https inspector"
    " inspector/promises module net os path path/posix path/win32 perf_hooks process punycode querystring readline"
    " readline/promises repl stream stream/consumers stream/promises stream/web string_decoder sys timers"
    " timers/promises tls trace_events tty url util util/types v8 vm wasi worker_threads zlib ";
/// Without the prefix, these are names of npm packages.
constexpr std::string_view kPrefixedNodeNames = " sea sqlite test test/reporters ";

bool is_listed(std::string_view list, std::string_view name) {
  return name.find(' ') == std::string_view::npos &&
         list.find(std::string(" ").append(name).append(" ")) != std::string_view::npos;
}

/// A floor's other files are parts of its modules, which scripts cannot import.
bool is_module_name(std::string_view name) {
  if (name.starts_with(kOwnPrefix)) return name.find('/') == std::string_view::npos;
  if (!name.starts_with(kNodePrefix)) return false;
  name.remove_prefix(kNodePrefix.size());
  return is_listed(kNodeNames, name) || is_listed(kPrefixedNodeNames, name);
}

}  // namespace

std::optional<std::string> find_builtin(std::string_view specifier) {
  std::string name = std::string(is_listed(kNodeNames, specifier) ? kNodePrefix : "").append(specifier);
  if (!is_module_name(name) || boundary::find_unit(unit_of_builtin(name)) == nullptr) return std::nullopt;
  return name;
}

bool is_own_part(std::string_view specifier, std::string_view owner) {
  return owner.starts_with(kOwnPrefix) && specifier.starts_with(std::string(owner) + '/') &&
         boundary::find_unit(unit_of_builtin(specifier)) != nullptr;
}

std::string unit_of_builtin(std::string_view name) {
  std::string id(name);
  id.at(id.find(':')) = '/';
  return id;
}

std::vector<std::string> node_builtins() {
  std::vector<std::string> names;
  for (const engine::Unit& unit : engine::units()) {
    if (!unit.id.starts_with(kNodeFolder)) continue;
    const std::string_view name = unit.id.substr(kNodeFolder.size());
    if (is_listed(kNodeNames, name)) names.emplace_back(name);
    if (is_listed(kPrefixedNodeNames, name)) names.push_back(std::string(kNodePrefix).append(name));
  }
  return names;
}

bool is_reserved_by_node(std::string_view specifier) {
  return specifier.starts_with(kNodePrefix) || is_listed(kNodeNames, specifier);
}

}  // namespace tickloop::modules
