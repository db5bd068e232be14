#include "modules/catalog.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "modules/builtins.hpp"
#include "modules/errors.hpp"
#include "modules/paths.hpp"
#include "modules/source_text.hpp"

namespace tickloop::modules {
namespace {

using Origin = Resolution::Origin;

std::string absolute(std::string_view path) {
  return path.starts_with('/') ? join("/", path) : join(real_path(".").value_or("/"), path);
}

/// The scheme of a specifier that is a URL, with its colon.
std::string_view scheme_of(std::string_view specifier) {
  const std::size_t end = specifier.find_first_of(":/");
  return end != std::string_view::npos && specifier[end] == ':' ? specifier.substr(0, end + 1) : std::string_view();
}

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

}  // namespace

Catalog::Catalog(const std::vector<std::filesystem::path>& roots) : allows_entry_folders_(roots.empty()) {
  for (const std::filesystem::path& root : roots) {
    roots_.push_back(real_path(root).value_or(absolute(root.native())));
  }
}

void Catalog::add_source(const std::string& name, std::string source) {
  sources_.insert_or_assign(is_relative(name) ? join("", name) : name, std::move(source));
}

Resolution Catalog::resolve_entry(const std::string& path) {
  if (const auto name = find_in_memory({.specifier = path})) return {Origin::memory, *name};

  // The path goes to the system as it is, because "link/.." is not the folder that holds the link.
  for (const std::string& candidate : {path, path + ".js", path + ".ts"}) {
    if (kind_of(candidate) != FileKind::file) continue;
    std::string file = real_path(candidate).value_or(absolute(candidate));
    if (allows_entry_folders_) roots_.emplace_back(folder_of(file));
    return {Origin::disk, std::move(file)};
  }
  if (kind_of(path) == FileKind::folder) {
    throw LoadError("EISDIR", fmt::format("Cannot run '{}': it is a directory, not a file", path));
  }
  throw LoadError("MODULE_NOT_FOUND", fmt::format("Cannot find module '{}': no such file", path));
}

Resolution Catalog::resolve(Request request) {
  if (const auto name = find_in_memory(request)) return {Origin::memory, *name};
  if (request.parent.starts_with("file:")) request.parent = percent_decode(path_of_url(request.parent));
  if (!request.parent.starts_with('/'))
    request.parent = absolute(request.parent.ends_with('/') ? request.parent : name_of(request.parent));

  if (request.specifier.starts_with('#')) {
    request.specifier = resolver_.expand_private(request);
    if (request.kind == RequestKind::require && request.specifier.starts_with("file:")) {
      request.specifier = percent_decode(path_of_url(request.specifier));
    }
  }
  if (const auto name = find_builtin(request.specifier)) return {Origin::builtin, *name};
  const std::string_view scheme = scheme_of(request.specifier);
  if (scheme == "node:" || scheme == "tickloop:") throw unknown_builtin(request.specifier);

  try {
    return resolve_on_disk(request);
  } catch (const LoadError& error) {
    // A package may stand in for a built-in that is missing here. Without one, the built-in is what was meant.
    if (error.code().ends_with("MODULE_NOT_FOUND") && is_reserved_by_node(request.specifier)) {
      throw unknown_builtin("node:" + request.specifier);
    }
    throw;
  }
}

std::string Catalog::read(const std::string& name) const {
  const auto source = sources_.find(name);
  return source != sources_.end() ? source->second : read_file(name, kSourceLimit);
}

Dialect Catalog::dialect_of(const std::string& name) {
  const std::string_view extension = extension_of(name);
  const bool is_in_memory = sources_.contains(name);
  if (extension == ".jsx" || extension == ".tsx" || extension == ".node") {
    const std::string_view reason = extension == ".node" ? "native add-ons are" : "JSX is";
    throw LoadError("ERR_UNKNOWN_FILE_EXTENSION", fmt::format("Cannot load '{}': {} not supported", name, reason),
                    engine::ErrorType::type_error);
  }

  Dialect dialect{is_typescript(name) ? "typescript" : "javascript", "detect"};
  if (!is_typescript(name) && !extension.ends_with("js")) dialect.language = "either";
  if (extension == ".mjs" || extension == ".mts") {
    dialect.goal = "module";
  } else if (extension == ".cjs") {
    dialect.goal = "commonjs";
  } else if (const Package* scope = is_in_memory || extension == ".cts" ? nullptr : resolver_.scope_of(name)) {
    if (scope->type == "module") dialect.goal = "module";
    // TypeScript that is compiled to CommonJS is still written with `import`, so its syntax decides.
    if (scope->type == "commonjs" && !is_typescript(name)) dialect.goal = "commonjs";
  }
  return dialect;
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
  check_allowed(path, request);
  if (request.kind == RequestKind::import) check_importable(path);
  return {Origin::disk, std::move(path), std::move(suffix)};
}

void Catalog::check_allowed(const std::string& path, const Request& request) const {
  if (std::ranges::any_of(roots_, [&path](const std::string& root) { return is_beneath(path, root); })) return;
  const std::string allowed = roots_.empty() ? "none" : fmt::to_string(fmt::join(roots_, ", "));
  throw LoadError("ERR_ACCESS_DENIED",
                  fmt::format("Cannot load '{}': {} is outside the folders that the host allows ({})",
                              request.specifier, path, allowed));
}

}  // namespace tickloop::modules
