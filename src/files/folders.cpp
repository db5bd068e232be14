#include "files/folders.hpp"

#include <dirent.h>
#include <sys/random.h>
#include <sys/stat.h>
#include <uv.h>

#include <algorithm>
#include <array>
#include <vector>

#include "files/contents.hpp"
#include "files/metadata.hpp"

namespace tickloop::files {
namespace {

struct FolderEntry {
  std::string name;
  unsigned char type;
};

uv_dirent_type_t type_of(int folder, const FolderEntry& entry) {
  constexpr std::array kTypes{DT_UNKNOWN, DT_REG, DT_DIR, DT_LNK, DT_FIFO, DT_SOCK, DT_CHR, DT_BLK};
  unsigned type = entry.type;
  // Some file systems do not say.
  struct stat status{};
  if (type == DT_UNKNOWN && fstatat(folder, entry.name.c_str(), &status, AT_SYMLINK_NOFOLLOW) == 0) {
    type = IFTODT(status.st_mode);
  }
  const auto* const found = std::find(kTypes.begin(), kTypes.end(), type);
  return found == kTypes.end() ? UV_DIRENT_UNKNOWN : static_cast<uv_dirent_type_t>(found - kTypes.begin());
}

/// Returns false at the end.
bool read_more_entries(int folder, std::vector<FolderEntry>& entries, const Blame& blame) {
  alignas(dirent64) std::array<char, std::size_t{32} * 1024> records;
  const ssize_t size = attempt([&] { return getdents64(folder, records.data(), records.size()); });
  if (size == 0 || size == -ENOENT) return false;
  for (ssize_t offset = 0; offset < blame.check(size);) {
    const auto* const record = reinterpret_cast<const dirent64*>(records.data() + offset);
    const std::string_view name = record->d_name;
    if (name != "." && name != "..") entries.push_back({std::string(name), record->d_type});
    offset += record->d_reclen;
  }
  return true;
}

std::vector<FolderEntry> read_all_entries(int folder, const Blame& blame) {
  std::vector<FolderEntry> entries;
  while (read_more_entries(folder, entries, blame)) {
  }
  std::ranges::sort(entries, {}, &FolderEntry::name);
  return entries;
}

Listing listing_of(int folder, const std::vector<FolderEntry>& entries) {
  Listing listing;
  for (const FolderEntry& entry : entries) {
    listing += static_cast<char>('0' + type_of(folder, entry));
    listing += entry.name;
    listing += '/';
  }
  return listing;
}

/// Gives 0 or a negative errno. The kernel applies the process's mask, which may be stricter than the script's.
int try_to_make_folder(const Path& path, mode_t mode) {
  const std::optional<mode_t> mask = path.start.own_umask();
  mode &= ~mask.value_or(0);
  const int status = Place(path, Need::write, Last::new_folder).run([&](int folder, const char* name) {
    return mkdirat(folder, name, mode);
  });
  if (status < 0 || !mask || (mode & WorkingDirectory::process_umask()) == 0) return status;

  const Place made(path, Need::write, Last::link);
  return made.run([&](int folder, const char* name) {
    struct stat given{};
    if (fstatat(folder, name, &given, AT_SYMLINK_NOFOLLOW) < 0) return -1;
    return fchmodat(folder, name, given.st_mode | (mode & ACCESSPERMS), AT_SYMLINK_NOFOLLOW);
  });
}

/// Gives 0 if it is a folder, or else a negative errno.
int check_is_folder(const Path& path) {
  const int fd = Place(path, Need::read, Last::target).pin(O_DIRECTORY);
  return fd < 0 ? fd : ::close(fd);
}

void remove_entry(const Path& path, int flags, const char* syscall) {
  const auto remove = [&](int folder, const char* name) { return unlinkat(folder, name, flags); };
  Blame{syscall, &path.text}.check(Place(path, Need::write, Last::entry).run(remove));
}

/// `shown` is its path, for errors. The depth is bounded by how many descriptors the process may have.
void remove_from(int parent, std::string name, const std::string& shown) {
  constexpr std::size_t kLongestPath = 4096;
  const auto remove = [&](int flags) { return attempt([&] { return unlinkat(parent, name.c_str(), flags); }); };
  const auto is_gone = [](int status) { return status == 0 || status == -ENOENT || status == -ENOTDIR; };
  const int as_file = remove(0);
  if (is_gone(as_file)) return;
  int status = remove(AT_REMOVEDIR);
  // Without permission to change the parent, the system does not say whether the entry is a folder.
  struct stat entry{};
  if (as_file != -EISDIR &&
      (fstatat(parent, name.c_str(), &entry, AT_SYMLINK_NOFOLLOW) < 0 || !S_ISDIR(entry.st_mode))) {
    Blame{"unlink", &shown}.fail(as_file);
  }
  if (status == -ENOTEMPTY || status == -EEXIST) {
    const Blame blame{"scandir", &shown};
    if (shown.size() > kLongestPath) blame.fail(-ENAMETOOLONG);
    // A slash would make the system follow a link that had taken the folder's place.
    name.erase(std::max<std::size_t>(name.find_last_not_of('/') + 1, 1));
    const int fd =
        attempt([&] { return openat(parent, name.c_str(), O_RDONLY | O_DIRECTORY | O_NOFOLLOW | O_CLOEXEC); });
    if (fd == -ENOENT) return;
    const io::Descriptor folder(blame.check(fd), "open");
    for (const FolderEntry& child : read_all_entries(fd, blame)) {
      remove_from(fd, child.name, shown + '/' + child.name);
    }
    status = remove(AT_REMOVEDIR);
  }
  if (!is_gone(status)) Blame{"rmdir", &shown}.fail(status);
}

template <class Call>
void on_two_places(const Place& first, const Place& second, const Blame& blame, Call call) {
  int status = 0;
  blame.check(first.run([&](int first_folder, const char* first_name) {
    status = second.run([&](int folder, const char* name) { return call(first_folder, first_name, folder, name); });
    return 0;
  }));
  blame.check(status);
}

}  // namespace

Listing list_folder(const Path& path) {
  const Blame blame{"scandir", &path.text};
  const SharedFile folder = open(path, O_RDONLY | O_DIRECTORY, 0, blame);
  return listing_of(folder->fd, read_all_entries(folder->fd, blame));
}

Listing read_folder(const SharedFile& folder) {
  const int fd = use(folder, "readdir", Need::read).fd;
  std::vector<FolderEntry> entries;
  while (entries.empty() && read_more_entries(fd, entries, {"readdir"})) {
  }
  return listing_of(fd, entries);
}

void make_folder(const Path& path, mode_t mode) {
  Blame{"mkdir", &path.text}.check(try_to_make_folder(path, mode));
}

std::optional<std::string> make_folders(const Path& path, mode_t mode) {
  std::optional<std::string> first;
  // Each is waiting for the one after it. A folder that is missing its parent twice over is given up.
  std::vector<std::string> wanted{path.text};
  bool has_parent = false;
  while (!wanted.empty()) {
    const Path next = path.with(wanted.back());
    int status = try_to_make_folder(next, mode);
    const std::size_t slash = next.text.rfind('/');
    if (status == -ENOENT && slash != std::string::npos && slash > 0 && !has_parent) {
      wanted.push_back(next.text.substr(0, slash));
      continue;
    }
    if (status == 0 && !first) first = next.text;
    if (status == -EEXIST || status == -EROFS) {
      const int existing = check_is_folder(next);
      const bool is_file_in_the_way = existing == -ENOTDIR && wanted.size() == 1 && !next.text.ends_with('/');
      if (existing == 0 || (status == -EEXIST && !is_file_in_the_way)) status = existing;
    }
    Blame{"mkdir", &next.text}.check(status);
    has_parent = true;
    wanted.pop_back();
  }
  return first;
}

std::string make_temporary_folder(const Path& prefix) {
  constexpr std::string_view kCharacters = "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789";
  const std::string pattern = prefix.text + "XXXXXX";
  const Blame blame{"mkdtemp", &pattern};
  for (;;) {
    std::array<unsigned char, 6> random{};
    blame.check(attempt([&] { return getrandom(random.data(), random.size(), 0); }));
    Path path = prefix;
    for (const unsigned char byte : random)
      path.text += kCharacters[byte % kCharacters.size()];
    const int status = try_to_make_folder(path, S_IRWXU);
    if (status == -EEXIST) continue;
    blame.check(status);
    return path.text;
  }
}

void rename(const Path& from, const Path& to) {
  const Place source(from, Need::write, Last::entry);
  on_two_places(source, Place(to, Need::write, Last::entry), {"rename", &from.text, &to.text}, renameat);
}

void make_hard_link(const Path& existing, const Path& link) {
  // The new name would let the script write to the file.
  const Place source(existing, Need::write, Last::link);
  on_two_places(source, Place(link, Need::write, Last::entry), {"link", &existing.text, &link.text},
                [](auto... places) { return linkat(places..., 0); });
}

void make_symbolic_link(const std::string& target, const Path& link) {
  const auto make = [&](int folder, const char* name) { return symlinkat(target.c_str(), folder, name); };
  Blame{"symlink", &target, &link.text}.check(Place(link, Need::write, Last::entry).run(make));
}

void remove_file(const Path& path) {
  remove_entry(path, 0, "unlink");
}

void remove_folder(const Path& path) {
  remove_entry(path, AT_REMOVEDIR, "rmdir");
}

void remove_tree(const Path& path) {
  const int status = Place(path, Need::write, Last::entry).run([&](int folder, const char* name) {
    remove_from(folder, name, path.text);
    return 0;
  });
  if (status != -ENOENT && status != -ENOTDIR) Blame{"lstat", &path.text}.check(status);
}

void change_directory(WorkingDirectory& directory, const Path& path) {
  const Blame blame{"chdir", nullptr, &path.text};
  // Looking inside it takes the same permission as entering it.
  const Path inside = path.with(path.text.empty() ? "" : path.text + "/.");
  std::string real = real_path(path, blame);
  directory.move_to(blame.check(Place(inside, Need::read, Last::target).pin(O_DIRECTORY)), std::move(real));
}

}  // namespace tickloop::files
