#include "modules/catalog.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "modules/builtins.hpp"
#include "modules/data_url.hpp"
#include "modules/errors.hpp"
#include "modules/paths.hpp"
#include "modules/source_text.hpp"

namespace tickloop::modules {
namespace {

using Origin = Resolution::Origin;

/// The path of a file: URL, still percent-encoded.
std::string path_of_url(const std::string& url) {
  std::string_view path = std::string_view(url).substr(scheme_of(url).size());
  if (path.starts_with("//")) path.remove_prefix(path.starts_with("//localhost/") ? 11 : 2);
  if (path.starts_with('/')) return std::string(path);
  throw LoadError("ERR_INVALID_FILE_URL_HOST", fmt::format(R"(The host of '{}' must be "localhost" or empty)", url),
                  engine::ErrorType::type_error);
}

LoadError unknown_builtin(std::string_view specifier) {
  return {"ERR_UNKNOWN_BUILTIN_MODULE", fmt::format("No such built-in module: {}", specifier)};
}

/// require() takes any other file for CommonJS, but an import does not guess.
void check_importable(const std::string& path) {
  const std::string_view extension = extension_of(path);
  for (const std::string_view known : {"", ".js", ".mjs", ".cjs", ".json", ".ts", ".mts", ".cts", ".jsx", ".tsx"}) {
    if (extension == known) return;
  }
  throw LoadError("ERR_UNKNOWN_FILE_EXTENSION", fmt::format(R"(Unknown file extension "{}" for {})", extension, path),
                  engine::ErrorType::type_error);
}

Resolution resolve_data_url(const Request& request) {
  const std::string type = media_type_of(request.specifier);
  const bool is_known = type == "text/javascript" || type == "application/javascript" || type == "application/json";
  if (is_known || !request.is_for_loading) return {Origin::memory, request.specifier};
  throw LoadError("ERR_UNKNOWN_MODULE_FORMAT",
                  fmt::format("Unknown module format: {} for URL {}", type, request.specifier),
                  engine::ErrorType::range_error);
}

/// A data: URL lies in no folder and no package.
void check_resolvable_from_data_url(const Request& request) {
  if (!scheme_of(request.specifier).empty() || find_builtin(request.specifier)) return;
  throw LoadError("ERR_UNSUPPORTED_RESOLVE_REQUEST",
                  fmt::format(R"(Failed to resolve module specifier "{}" from "{}": {})", request.specifier,
                              request.parent, "Invalid relative URL or base scheme is not hierarchical."),
                  engine::ErrorType::type_error);
}

}  // namespace

bool is_json(std::string_view name) {
  return is_data_url(name) ? media_type_of(name) == "application/json" : name.ends_with(".json");
}

Catalog::Catalog(const std::vector<std::filesystem::path>& roots, JsxSettings jsx)
    : jsx_(std::move(jsx)), allows_entry_folders_(roots.empty()) {
  for (const std::filesystem::path& root : roots) {
    roots_.push_back(real_path(root).value_or(absolute(root.native())));
  }
}

std::string Catalog::absolute(std::string_view path) const {
  if (path.starts_with('/')) return join("/", path);
  return join(current_folder_ ? *current_folder_ : real_path(".").value_or("/"), path);
}

void Catalog::add_source(const std::string& name, std::string source) {
  sources_.insert_or_assign(is_relative(name) ? join("", name) : name, std::move(source));
}

Resolution Catalog::resolve_entry(const std::string& path) {
  if (const auto name = find_in_memory({.specifier = path})) return {Origin::memory, *name};

  // The path goes to the system as it is, because "link/.." is not the folder that holds the link.
  for (const std::string& candidate : {path, path + ".js", path + ".ts", path + ".tsx", path + ".jsx"}) {
    if (kind_of(candidate) != FileKind::file) continue;
    std::string file = real_path(candidate).value_or(absolute(candidate));
    if (allows_entry_folders_) roots_.emplace_back(folder_of(file));
    readable_.insert(file);
    return {Origin::disk, std::move(file)};
  }
  if (kind_of(path) == FileKind::folder) {
    throw LoadError("EISDIR", fmt::format("Cannot run '{}': it is a directory, not a file", path));
  }
  throw LoadError("MODULE_NOT_FOUND", fmt::format("Cannot find module '{}': no such file", path));
}

Resolution Catalog::resolve(Request request) {
  if (const auto name = find_in_memory(request)) return {Origin::memory, *name};
  // This is how the command reaches its own half of js/. A script cannot add a source.
  if (is_own_part(request.specifier, request.parent) && sources_.contains(request.parent)) {
    return {Origin::builtin, request.specifier};
  }
  if (request.kind == RequestKind::import && is_data_url(request.specifier)) return resolve_data_url(request);
  if (is_data_url(request.parent)) check_resolvable_from_data_url(request);
  place_on_disk(request);

  if (request.specifier.starts_with('#')) {
    request.specifier = resolver_.expand_private(request);
    if (request.kind == RequestKind::require && request.specifier.starts_with("file:")) {
      request.specifier = percent_decode(path_of_url(request.specifier));
    }
  }
  if (const auto name = find_builtin(request.specifier)) return {Origin::builtin, *name};
  const std::string_view scheme = scheme_of(request.specifier);
  if (scheme == "node:" || scheme == "tickloop:") throw unknown_builtin(request.specifier);
  if (is_reserved_by_node(request.specifier)) throw unknown_builtin("node:" + request.specifier);
  return resolve_on_disk(std::move(request));
}

void Catalog::place_on_disk(Request& request) const {
  if (request.parent.starts_with("file:")) request.parent = percent_decode(path_of_url(request.parent));
  const bool is_on_disk = request.parent.starts_with('/');
  if (!is_on_disk) request.parent = absolute(request.parent.ends_with('/') ? request.parent : name_of(request.parent));
  if (!request.folders) return;
  for (std::string& folder : *request.folders) {
    folder = absolute(folder);
  }
  if (is_on_disk) return;
  const std::vector<std::string> nearby = package_folders(folder_of(request.parent));
  request.folders->insert(request.folders->end(), nearby.begin(), nearby.end());
}

std::vector<std::string> Catalog::folders_seen_from(const std::string& folder) const {
  return package_folders(folder_of(absolute(folder + "/")));
}

std::string Catalog::read(const std::string& name, std::size_t limit) const {
  if (const auto source = sources_.find(name); source != sources_.end()) return source->second;
  if (is_data_url(name)) return content_of_data_url(name);
  if (readable_.contains(name)) return read_file(name, limit);
  // A script can hand any name to the loader, through the hooks of node:module or as that of a source map.
  const std::string path = real_path(absolute(name)).value_or(absolute(name));
  check_allowed(path, name);
  return read_file(path, limit);
}

Dialect Catalog::dialect_of(const std::string& name) {
  if (is_data_url(name)) return {"javascript", "module"};
  const std::string_view extension = extension_of(name);
  if (extension == ".node") {
    throw LoadError("ERR_UNKNOWN_FILE_EXTENSION",
                    fmt::format("Cannot load '{}': native add-ons are not supported", name),
                    engine::ErrorType::type_error);
  }

  if (is_typescript(name)) return {"typescript", goal_of(name), jsx_of(name)};
  return {extension.ends_with("js") || is_jsx(name) ? "javascript" : "either", goal_of(name), jsx_of(name)};
}

std::optional<JsxSettings> Catalog::jsx_of(const std::string& name) {
  if (!is_jsx(name)) return std::nullopt;
  return name.starts_with('/') && !sources_.contains(name) ? configs_.apply(name, jsx_) : jsx_;
}

std::string_view Catalog::goal_of(const std::string& name) {
  const std::string_view extension = extension_of(name);
  if (extension == ".mjs" || extension == ".mts") return "module";
  if (extension == ".cjs") return "commonjs";
  const Package* scope = sources_.contains(name) || extension == ".cts" ? nullptr : resolver_.scope_of(name);
  if (scope == nullptr) return "detect";
  if (scope->type == "module") return "module";
  // What a compiler makes into CommonJS is still written with `import`, so its syntax decides.
  return scope->type == "commonjs" && !is_typescript(name) && !is_jsx(name) ? "commonjs" : "detect";
}

std::optional<std::string> Catalog::find_in_memory(const Request& request) const {
  if (sources_.empty()) return std::nullopt;
  if (!is_relative(request.specifier)) {
    return sources_.contains(request.specifier) ? std::optional(request.specifier) : std::nullopt;
  }
  for (std::string& name : candidate_files(join(folder_of(request.parent), request.specifier), request)) {
    if (sources_.contains(name)) return std::move(name);
  }
  return std::nullopt;
}

Resolution Catalog::resolve_on_disk(Request request) {
  std::string suffix;
  if (request.kind == RequestKind::import) {
    const std::size_t end = std::min(request.specifier.find_first_of("?#"), request.specifier.size());
    suffix = request.specifier.substr(end);
    request.specifier.resize(end);

    const std::string_view scheme = scheme_of(request.specifier);
    if (scheme == "file:") {
      request.specifier = path_of_url(request.specifier);
    } else if (!scheme.empty()) {
      throw LoadError("ERR_UNSUPPORTED_ESM_URL_SCHEME",
                      fmt::format("Cannot import '{}': the host has no such module, and '{}' URLs are not supported",
                                  request.specifier, scheme));
    }
  }
  std::string path = resolver_.resolve(request);
  check_allowed(path, request.specifier);
  if (request.is_for_loading) {
    if (request.kind == RequestKind::import) check_importable(path);
    readable_.insert(path);
  }
  return {Origin::disk, std::move(path), std::move(suffix)};
}

void Catalog::check_allowed(const std::string& path, std::string_view specifier) const {
  if (std::ranges::any_of(roots_, [&path](const std::string& root) { return is_beneath(path, root); })) return;
  const std::string allowed = roots_.empty() ? "none" : fmt::to_string(fmt::join(roots_, ", "));
  throw LoadError(
      "ERR_ACCESS_DENIED",
      fmt::format("Cannot load '{}': {} is outside the folders that the host allows ({})", specifier, path, allowed));
}

}  // namespace tickloop::modules
