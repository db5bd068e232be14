#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <unordered_map>

#include "modules/files.hpp"
#include "modules/translation.hpp"

namespace tickloop::modules {

/// Translations on disk, shared by every process of one user. It never fails: whatever goes wrong is a miss.
///
/// An entry's name is a hash of the source, its dialect and tickloop's build, so it is never stale. Entries appear by
/// an atomic rename and end with a checksum of their name and content, so a damaged or misplaced one is never used.
/// They are spread over sixteen shards, each bounded on its own, so that staying in bounds never reads the whole cache.
class Cache {
 public:
  static constexpr std::size_t kDefaultCapacity = 256 * kMebibyte;

  explicit Cache(std::string folder, std::size_t capacity = kDefaultCapacity);

  /// $XDG_CACHE_HOME/tickloop or ~/.cache/tickloop, if the environment names either.
  static std::optional<std::string> user_folder();
  static std::string key_of(std::string_view source, const Dialect& dialect);

  /// Whether there is an entry, which find() may yet refuse.
  [[nodiscard]] bool has(const std::string& key) const;
  [[nodiscard]] std::optional<Translation> find(const std::string& key) const;
  void store(const std::string& key, const Translation& translation);

 private:
  [[nodiscard]] std::string shard_of(const std::string& key) const;
  void make_room(const std::string& shard, std::size_t needed);

  std::string folder_;
  std::size_t shard_capacity_;
  /// How full each shard that this process has written to is believed to be.
  std::unordered_map<std::string, std::size_t> shard_sizes_;
};

}  // namespace tickloop::modules
