#pragma once

#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <unordered_map>
#include <vector>

#include "modules/package_targets.hpp"

namespace tickloop::modules {

struct Request {
  std::string specifier;
  /// The absolute path of the file that asks. It need not exist.
  std::string parent;
  RequestKind kind = RequestKind::import;
  /// Unset for import.meta.resolve(), which also names a file that is absent, or that cannot be imported.
  bool is_for_loading = true;
  /// Those that may be left out, in the order in which they are tried.
  std::vector<std::string> extensions{".js", ".json"};
  /// The folders in which packages are sought, if they are not package_folders() of the parent's folder.
  std::optional<std::vector<std::string>> folders;
};

/// Each node_modules that a file in this folder can see, nearest first.
std::vector<std::string> package_folders(std::string_view folder);

bool is_typescript(std::string_view path);
bool is_jsx(std::string_view path);

/// The names that `path` may stand for, most wanted first. TypeScript's imports may leave out an extension, or give
/// that of the compiled file.
std::vector<std::string> candidate_files(const std::string& path, const Request& request);

/// Finds files as Node does. It remembers each package.json, and the real path of each folder, for its lifetime.
class Resolver {
 public:
  /// The real path of the file that a path or a package specifier names. For an import, the specifier is a URL
  /// without its query and fragment. Throws LoadError.
  std::string resolve(const Request& request);

  /// Follows "#name" through the asking package's `imports`, to an absolute or a package specifier. Throws LoadError.
  std::string expand_private(const Request& request);

  /// The nearest package.json above a file, if any. Throws LoadError if it is malformed.
  const Package* scope_of(std::string_view file);

 private:
  using Found = std::optional<std::string>;

  std::string resolve_path(const std::string& path, const Request& request);
  std::string resolve_package(const Request& request);
  std::string resolve_export(const Package& package, std::string_view subpath, const Request& request);
  Found find_path(const std::string& path, const Request& request);
  Found find_main(const std::string& folder, const Request& request);
  Found first_file(std::span<const std::string> paths);
  const Package* package_in(const std::string& folder);

  std::unordered_map<std::string, std::optional<Package>> packages_;
  std::unordered_map<std::string, std::string> real_folders_;
};

}  // namespace tickloop::modules
