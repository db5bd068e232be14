#pragma once

#include <filesystem>
#include <string>
#include <unordered_map>
#include <unordered_set>
#include <vector>

#include "modules/resolver.hpp"
#include "modules/source_text.hpp"
#include "modules/translation.hpp"
#include "modules/tsconfig.hpp"

namespace tickloop::modules {

/// What a specifier names.
struct Resolution {
  enum class Origin { builtin, memory, disk };

  Origin origin;
  /// A built-in's full name, the name of a source in memory, a data: URL, or a file's real path.
  std::string name;
  /// The query and fragment of an import, which make a separate instance of the module.
  std::string suffix;
};

/// Whether the source that resolving gave this name is JSON.
bool is_json(std::string_view name);

/// The modules that one runtime may load: built-ins, sources in memory, and files beneath the allowed folders.
/// Everything here throws LoadError.
class Catalog {
 public:
  /// With no roots, the folder of each entry file is allowed.
  Catalog(const std::vector<std::filesystem::path>& roots, JsxSettings jsx);

  void add_source(const std::string& name, std::string source);
  /// Until this is called, it is the process's. The paths that the host gives always start from that.
  void set_current_folder(std::string real_path) { current_folder_ = std::move(real_path); }

  /// Finds what the host asked to run, which need not lie in an allowed folder.
  Resolution resolve_entry(const std::string& path);

  /// The parent may also be a source in memory or some other name; files are then sought from the current folder.
  Resolution resolve(Request request);

  /// package_folders() of a folder, which may be relative to the current one.
  [[nodiscard]] std::vector<std::string> folders_seen_from(const std::string& folder) const;

  /// The bytes of a source in memory, of a data: URL, or of a file that is allowed and has at most `limit` of them.
  [[nodiscard]] std::string read(const std::string& name, std::size_t limit = kSourceLimit) const;

  /// How to parse a source, going by its extension and its package's "type".
  Dialect dialect_of(const std::string& name);
  /// The Dialect's goal alone, which a file has even if it is of a kind that only a hook can load.
  std::string_view goal_of(const std::string& name);
  std::optional<JsxSettings> jsx_of(const std::string& name);

 private:
  [[nodiscard]] std::string absolute(std::string_view path) const;
  [[nodiscard]] std::optional<std::string> find_in_memory(const Request& request) const;
  /// Makes the parent and the folders absolute.
  void place_on_disk(Request& request) const;
  Resolution resolve_on_disk(Request request);
  void check_allowed(const std::string& path, std::string_view specifier) const;

  Resolver resolver_;
  TsConfigs configs_{resolver_};
  JsxSettings jsx_;
  std::optional<std::string> current_folder_;
  std::unordered_map<std::string, std::string> sources_;
  std::vector<std::string> roots_;
  /// The files that resolving has given, which need no second check.
  std::unordered_set<std::string> readable_;
  bool allows_entry_folders_;
};

}  // namespace tickloop::modules
