#include "files/grants.hpp"

#include <algorithm>
#include <stdexcept>

#include "tickloop/options.hpp"

namespace tickloop::files {
namespace {

/// The folder need not exist yet.
std::string real_path_of(const std::filesystem::path& folder) {
  std::error_code error;
  std::string real = std::filesystem::weakly_canonical(folder, error);
  if (error) real = folder.lexically_normal();
  if (real.size() > 1 && real.ends_with('/')) real.pop_back();
  return real;
}

/// Also notes where each leading part of the path really is, since the host may have spelt it with a symbolic link.
std::string resolve_grant(const std::filesystem::path& folder, std::vector<std::string>& waypoints) {
  if (folder.empty()) throw std::invalid_argument("a granted folder's path must not be empty");
  if (folder == "/") return folder;
  std::filesystem::path start;
  for (const std::filesystem::path& part : std::filesystem::absolute(folder)) {
    waypoints.push_back(real_path_of(start /= part));
  }
  return waypoints.back();
}

}  // namespace

bool is_within(std::string_view path, std::string_view folder) {
  return path.starts_with(folder) &&
         (folder.ends_with('/') || path.size() == folder.size() || path[folder.size()] == '/');
}

Grants::Grants(const Options& options) {
  for (const std::filesystem::path& folder : options.writable_folders) {
    writable_.push_back(resolve_grant(folder, waypoints_));
  }
  readable_ = writable_;
  for (const std::filesystem::path& folder : options.readable_folders) {
    readable_.push_back(resolve_grant(folder, waypoints_));
  }
  reads_all_ = cover("/", Need::read);
  writes_all_ = cover("/", Need::write);
}

bool Grants::cover(std::string_view real_path, Need need) const {
  return std::ranges::any_of(need == Need::read ? readable_ : writable_,
                             [&](const std::string& folder) { return is_within(real_path, folder); });
}

bool Grants::pass_through(std::string_view real_path) const {
  return std::ranges::any_of(waypoints_, [&](const std::string& waypoint) { return is_within(waypoint, real_path); });
}

}  // namespace tickloop::files
