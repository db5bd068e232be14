#include "modules/cache.hpp"

#include <fcntl.h>
#include <fmt/core.h>
#include <sys/stat.h>
#include <unistd.h>

#define XXH_INLINE_ALL
#include <xxhash.h>

#include <algorithm>
#include <array>
#include <cstdlib>
#include <cstring>
#include <filesystem>
#include <vector>

#include "boundary/units.hpp"
#include "modules/errors.hpp"
#include "modules/paths.hpp"

namespace tickloop::modules {
namespace {

constexpr std::size_t kShards = 16;
constexpr std::size_t kDiskBlock = 4096;

/// An entry is each of these, preceded by its length, and then the checksum.
constexpr std::array kFields = {&Translation::prologue, &Translation::body, &Translation::interface,
                                &Translation::edits_map, &Translation::types_map};

std::uint64_t hash(std::string_view text, std::uint64_t seed = 0) {
  return XXH3_64bits_withSeed(text.data(), text.size(), seed);
}

void append_number(std::string& bytes, std::uint64_t number) {
  bytes.append(reinterpret_cast<const char*>(&number), sizeof number);
}

std::optional<std::uint64_t> take_word(std::string_view& bytes) {
  std::uint64_t number = 0;
  if (bytes.size() < sizeof number) return std::nullopt;
  std::memcpy(&number, bytes.data(), sizeof number);
  bytes.remove_prefix(sizeof number);
  return number;
}

std::string encode(const std::string& key, const Translation& translation) {
  std::string entry;
  for (const auto field : kFields) {
    append_number(entry, (translation.*field).size());
    entry += translation.*field;
  }
  append_number(entry, hash(entry, hash(key)));
  return entry;
}

std::optional<Translation> decode(const std::string& key, std::string_view entry) {
  Translation translation;
  std::string_view rest = entry;
  for (const auto field : kFields) {
    const std::optional<std::uint64_t> size = take_word(rest);
    if (!size || *size > rest.size()) return std::nullopt;
    translation.*field = rest.substr(0, *size);
    rest.remove_prefix(*size);
  }
  const std::uint64_t checksum = hash(entry.substr(0, entry.size() - rest.size()), hash(key));
  if (take_word(rest) != checksum || !rest.empty()) return std::nullopt;
  return translation;
}

std::size_t size_on_disk(std::size_t size) {
  return (size / kDiskBlock + 1) * kDiskBlock;
}

/// Entries are run as code, so a folder that somebody else can write to is not used.
bool is_private(const std::string& folder) {
  struct stat status{};
  return stat(folder.c_str(), &status) == 0 && status.st_uid == geteuid() &&
         (status.st_mode & (S_IWGRP | S_IWOTH)) == 0;
}

void make_private_folders(const std::string& folder) {
  if (folder.empty() || kind_of(folder) != FileKind::missing) return;
  make_private_folders(std::string(folder_of(folder)));
  mkdir(folder.c_str(), S_IRWXU);
}

void write_atomically(const std::string& path, std::string_view content) {
  std::string temporary = path + ".XXXXXX";
  const int fd = mkostemp(temporary.data(), O_CLOEXEC);
  if (fd < 0) return;
  const bool is_whole = write(fd, content.data(), content.size()) == std::ssize(content);
  if (close(fd) != 0 || !is_whole || rename(temporary.c_str(), path.c_str()) != 0) unlink(temporary.c_str());
}

/// Removes the entries that were used longest ago until at most `target` bytes are left, and says how many are.
std::size_t shrink(const std::string& shard, std::size_t target) {
  struct Entry {
    std::time_t last_used;
    std::size_t size;
    std::string path;
  };
  std::vector<Entry> entries;
  std::size_t total = 0;
  std::error_code failure;
  for (std::filesystem::directory_iterator file(shard, failure), end; file != end; file.increment(failure)) {
    struct stat status{};
    if (lstat(file->path().c_str(), &status) != 0) continue;
    const std::size_t size = size_on_disk(static_cast<std::size_t>(status.st_size));
    entries.push_back({std::max(status.st_atime, status.st_mtime), size, file->path()});
    total += size;
  }
  std::ranges::sort(entries, {}, &Entry::last_used);
  for (const Entry& entry : entries) {
    if (total <= target) break;
    unlink(entry.path.c_str());
    total -= entry.size;
  }
  return total;
}

}  // namespace

Cache::Cache(std::string folder, std::size_t capacity)
    : folder_(std::move(folder)), shard_capacity_(capacity / kShards) {}

std::optional<std::string> Cache::user_folder() {
  const char* cache_home = secure_getenv("XDG_CACHE_HOME");
  if (cache_home != nullptr && cache_home[0] == '/') return join(cache_home, "tickloop");
  const char* home = secure_getenv("HOME");
  if (home != nullptr && home[0] == '/') return join(home, ".cache/tickloop");
  return std::nullopt;
}

std::string Cache::key_of(std::string_view source, const Dialect& dialect) {
  std::uint64_t seed = hash(fmt::format("{} {} {}", engine::units_digest(), dialect.language, dialect.goal));
  if (const auto& jsx = dialect.jsx) {
    seed = hash(jsx->is_automatic ? "automatic" : "classic", seed);
    seed = hash(jsx->import_source, hash(jsx->fragment, hash(jsx->factory, seed)));
  }
  const XXH128_hash_t digest = XXH3_128bits_withSeed(source.data(), source.size(), seed);
  return fmt::format("{:016x}{:016x}", digest.high64, digest.low64);
}

bool Cache::has(const std::string& key) const {
  return kind_of(join(shard_of(key), key)) == FileKind::file;
}

std::optional<Translation> Cache::find(const std::string& key) const {
  const std::string shard = shard_of(key);
  const std::string path = join(shard, key);
  if (!is_private(shard) || !has(key)) return std::nullopt;
  try {
    return decode(key, read_file(path, shard_capacity_));
  } catch (const LoadError&) {
    return std::nullopt;
  }
}

void Cache::store(const std::string& key, const Translation& translation) {
  const std::string entry = encode(key, translation);
  const std::string shard = shard_of(key);
  make_private_folders(shard);
  if (size_on_disk(entry.size()) > shard_capacity_ || !is_private(shard)) return;
  make_room(shard, size_on_disk(entry.size()));
  write_atomically(join(shard, key), entry);
}

std::string Cache::shard_of(const std::string& key) const {
  return join(folder_, key.substr(0, 1));
}

void Cache::make_room(const std::string& shard, std::size_t needed) {
  const auto [known, is_new] = shard_sizes_.try_emplace(shard);
  std::size_t& size = known->second;
  const std::size_t room = shard_capacity_ - needed;
  if (is_new) size = shrink(shard, shard_capacity_);
  // Freeing more than is needed keeps a full shard from being listed again for every entry.
  if (size > room) size = shrink(shard, room / 2);
  size += needed;
}

}  // namespace tickloop::modules
