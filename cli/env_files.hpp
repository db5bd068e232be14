#pragma once

#include <map>
#include <string>

namespace tickloop::cli {

/// What --env-file gathers. A later file overrides an earlier one. Reading throws CommandLineError.
class EnvFiles {
 public:
  void read(const std::string& file);
  /// Says so on stderr if the file is absent.
  void read_if_exists(const std::string& file);

  /// Sets the variables that the process lacks. They go in its own environment, where TZ and its like take effect.
  void apply() const;

 private:
  std::map<std::string, std::string> variables_;
};

}  // namespace tickloop::cli
