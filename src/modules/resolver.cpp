#include "modules/resolver.hpp"

#include <fmt/core.h>
#include <sys/stat.h>

#include <array>

#include "modules/errors.hpp"
#include "modules/paths.hpp"
#include "modules/source_text.hpp"

namespace tickloop::modules {
namespace {

constexpr std::size_t kManifestLimit = 4 * kMebibyte;

LoadError not_found(const Request& request, std::string_view what, std::string_view name) {
  if (request.kind == RequestKind::require) {
    return {"MODULE_NOT_FOUND", fmt::format("Cannot find module '{}'", request.specifier)};
  }
  return {"ERR_MODULE_NOT_FOUND", fmt::format("Cannot find {} '{}' imported from {}", what, name, request.parent)};
}

LoadError invalid_specifier(const Request& request, std::string_view reason) {
  return {"ERR_INVALID_MODULE_SPECIFIER",
          fmt::format(R"(Invalid module "{}" {} imported from {})", request.specifier, reason, request.parent),
          engine::ErrorType::type_error};
}

/// Follows a relative URL from a folder.
std::string follow_url(std::string_view folder, std::string_view url, const Request& request) {
  for (const std::string_view separator : {"%2f", "%2F", "%5c", "%5C"}) {
    if (url.find(separator) == std::string_view::npos) continue;
    throw invalid_specifier(request, R"(must not include encoded "/" or "\" characters)");
  }
  return join(folder, percent_decode(url));
}

/// An import takes its specifier as a URL, and require() takes it as a path.
std::string follow(std::string_view folder, std::string_view relative, const Request& request) {
  return request.kind == RequestKind::import ? follow_url(folder, relative, request) : join(folder, relative);
}

/// Whether a file is written for a compiler, whose rules its imports then follow.
bool is_compiled(std::string_view path) {
  return is_typescript(path) || is_jsx(path);
}

/// Whether the request may leave out an extension, or name a folder.
bool searches(const Request& request) {
  return request.kind == RequestKind::require || is_compiled(request.parent);
}

}  // namespace

bool is_typescript(std::string_view path) {
  return path.ends_with(".ts") || path.ends_with(".mts") || path.ends_with(".cts") || path.ends_with(".tsx");
}

bool is_jsx(std::string_view path) {
  return path.ends_with(".jsx") || path.ends_with(".tsx");
}

std::vector<std::string> candidate_files(const std::string& path, const Request& request) {
  if (path.ends_with('/')) return {};
  std::vector<std::string> names{path};
  const std::string_view given = extension_of(path);
  const std::string stem = given == ".js" || given == ".jsx" ? path.substr(0, path.size() - given.size()) : path;
  if (is_compiled(request.parent)) {
    names.push_back(given == ".mjs" || given == ".cjs" ? path.substr(0, path.size() - 2) + "ts" : stem + ".ts");
  }
  if (!searches(request)) return names;
  for (const std::string& extension : request.extensions) {
    names.push_back(path + extension);
  }
  if (is_compiled(request.parent)) names.insert(names.end(), {stem + ".tsx", stem + ".jsx"});
  return names;
}

std::vector<std::string> package_folders(std::string_view folder) {
  std::vector<std::string> folders;
  for (;; folder = folder_of(folder)) {
    if (name_of(folder) != "node_modules") folders.push_back(join(folder, "node_modules"));
    if (folder.size() <= 1) return folders;
  }
}

std::string Resolver::resolve(const Request& request) {
  if (!is_relative(request.specifier) && !request.specifier.starts_with('/')) return resolve_package(request);
  return resolve_path(follow(folder_of(request.parent), request.specifier, request), request);
}

std::string Resolver::expand_private(const Request& request) {
  if (request.specifier == "#" || request.specifier.ends_with('/')) {
    throw invalid_specifier(request, "is not a valid internal imports specifier name");
  }
  const Package* scope = scope_of(request.parent);
  if (request.kind == RequestKind::require &&
      (scope == nullptr || scope->imports.value().kind == JsonValue::Kind::null)) {
    throw not_found(request, "module", request.specifier);
  }
  const Package none{.folder = std::string(folder_of(request.parent))};
  const Package& package = scope != nullptr ? *scope : none;
  std::string target = import_target(package, request.specifier, request.kind);
  if (!target.starts_with("./")) return target;
  return to_file_url(follow_url(package.folder, target, request));
}

const Package* Resolver::scope_of(std::string_view file) {
  for (std::string_view folder = folder_of(file); name_of(folder) != "node_modules"; folder = folder_of(folder)) {
    if (const Package* package = package_in(std::string(folder))) return package;
    if (folder.size() <= 1) break;
  }
  return nullptr;
}

std::string Resolver::resolve_path(const std::string& path, const Request& request) {
  if (Found file = find_path(path, request)) return *file;
  if (!request.is_for_loading) return path;
  if (!searches(request) && kind_of(path) == FileKind::folder) {
    throw LoadError("ERR_UNSUPPORTED_DIR_IMPORT",
                    fmt::format("Directory import '{}' is not supported resolving ES modules imported from {}", path,
                                request.parent));
  }
  throw not_found(request, "module", path);
}

std::string Resolver::resolve_package(const Request& request) {
  const std::string& specifier = request.specifier;
  const bool is_scoped = specifier.starts_with('@');
  const std::size_t first_slash = specifier.find('/');
  const std::string name = specifier.substr(0, is_scoped ? specifier.find('/', first_slash + 1) : first_slash);
  const std::string subpath = "." + specifier.substr(name.size());
  const bool is_valid = !name.empty() && !name.starts_with('.') && name.find_first_of("%\\") == std::string::npos &&
                        (!is_scoped || first_slash != std::string::npos);
  if (!is_valid && request.kind == RequestKind::import) throw invalid_specifier(request, "is not a valid package name");

  const Package* own = scope_of(request.parent);
  if (own != nullptr && own->name == name && own->has_exports()) return resolve_export(*own, subpath, request);

  for (const std::string& packages : request.folders ? *request.folders : package_folders(folder_of(request.parent))) {
    const std::string folder = join(packages, name);
    const Package* package = package_in(folder);
    if (package != nullptr && package->has_exports()) return resolve_export(*package, subpath, request);

    if (request.kind == RequestKind::require) {
      if (Found file = find_path(join(packages, specifier), request)) return *file;
    } else if (kind_of(folder) == FileKind::folder) {
      if (subpath != ".") return resolve_path(follow(folder, subpath, request), request);
      if (Found file = find_main(folder, request)) return *file;
      break;
    }
  }
  throw not_found(request, "package", name);
}

std::string Resolver::resolve_export(const Package& package, std::string_view subpath, const Request& request) {
  const std::array path{follow_url(package.folder, export_target(package, subpath, request.kind), request)};
  if (Found file = first_file(path)) return *file;
  if (!request.is_for_loading) return path.front();
  throw not_found(request, "module", path.front());
}

Resolver::Found Resolver::find_path(const std::string& path, const Request& request) {
  if (Found file = first_file(candidate_files(path, request))) return file;
  return searches(request) && kind_of(path) == FileKind::folder ? find_main(path, request) : std::nullopt;
}

Resolver::Found Resolver::find_main(const std::string& folder, const Request& request) {
  const Request lenient{.parent = request.parent, .kind = RequestKind::require, .extensions = request.extensions};
  std::vector<std::string> stems;
  if (const Package* package = package_in(folder); package != nullptr && !package->main.empty()) {
    stems = {join(folder, package->main), join(folder, package->main + "/index")};
  }
  stems.push_back(join(folder, "index"));
  for (const std::string& stem : stems) {
    if (Found file = first_file(candidate_files(stem, lenient))) return file;
  }
  return std::nullopt;
}

Resolver::Found Resolver::first_file(std::span<const std::string> paths) {
  for (const std::string& path : paths) {
    struct stat status{};
    if (path.find('\0') != std::string::npos || lstat(path.c_str(), &status) != 0 || S_ISDIR(status.st_mode)) continue;
    if (S_ISLNK(status.st_mode)) {
      if (kind_of(path) == FileKind::file) return real_path(path);
      continue;
    }
    // Finding a real path takes a system call for each of its segments, so do it once for a folder.
    const auto [entry, is_new] = real_folders_.try_emplace(std::string(folder_of(path)));
    if (is_new) entry->second = real_path(entry->first).value_or(entry->first);
    return join(entry->second, name_of(path));
  }
  return std::nullopt;
}

const Package* Resolver::package_in(const std::string& folder) {
  auto known = packages_.find(folder);
  if (known == packages_.end()) {
    const std::string path = join(folder, "package.json");
    std::optional<Package> package;
    if (kind_of(path) == FileKind::file) {
      package = parse_package(folder, SourceText(read_file(path, kManifestLimit), path).text());
    }
    known = packages_.emplace(folder, std::move(package)).first;
  }
  return known->second ? &*known->second : nullptr;
}

}  // namespace tickloop::modules
