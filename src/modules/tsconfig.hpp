#pragma once

#include <map>
#include <string>
#include <unordered_map>

#include "modules/resolver.hpp"
#include "modules/translation.hpp"

namespace tickloop::modules {

/// Reads what a tsconfig.json or jsconfig.json says of JSX. It remembers each file for its lifetime.
class TsConfigs {
 public:
  explicit TsConfigs(Resolver& resolver) : resolver_(resolver) {}

  /// `settings`, as the nearest such file above `source` changes them. Throws LoadError.
  JsxSettings apply(const std::string& source, JsxSettings settings);

 private:
  /// The compilerOptions that bear on JSX, by name. One that is empty was set to null.
  using JsxMembers = std::map<std::string_view, std::string>;

  struct Config {
    /// With those that it inherits.
    JsxMembers members;
    /// The paths of the projects that it refers to.
    std::vector<std::string> references;
  };

  /// `chain` has the files that wait for this one.
  const Config& read(const std::string& path, std::vector<std::string> chain = {});
  std::string find_base(const std::string& specifier, const std::string& path);
  const JsxMembers& members_of(const std::string& path);

  Resolver& resolver_;
  std::unordered_map<std::string, Config> configs_;
};

}  // namespace tickloop::modules
