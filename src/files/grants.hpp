#pragma once

#include <string>
#include <string_view>
#include <vector>

namespace tickloop {
struct Options;
}

namespace tickloop::files {

enum class Need { read, write };

/// Whether `path` is `folder` or lies beneath it. Both are real paths.
bool is_within(std::string_view path, std::string_view folder);

/// The folders that Options grant, by the real paths that they had when the runtime was made.
class Grants {
 public:
  /// Throws std::invalid_argument for an empty path.
  explicit Grants(const Options& options);

  /// Whether "/" is granted, so that there is nothing to check.
  [[nodiscard]] bool cover_everything(Need need) const { return need == Need::read ? reads_all_ : writes_all_; }
  [[nodiscard]] bool cover(std::string_view real_path, Need need) const;
  /// Whether a path to a granted folder passes through this one.
  [[nodiscard]] bool pass_through(std::string_view real_path) const;

 private:
  std::vector<std::string> readable_;
  std::vector<std::string> writable_;
  std::vector<std::string> waypoints_;
  bool reads_all_ = false;
  bool writes_all_ = false;
};

}  // namespace tickloop::files
