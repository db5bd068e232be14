#include "files/place.hpp"

#include <array>
#include <climits>
#include <system_error>
#include <vector>

namespace tickloop::files {
namespace {

/// The kernel's own limit.
constexpr int kMostLinks = 40;

/// Follows a path from the root, as the kernel would, but never enters a folder that is neither granted nor on the way
/// to one that is. So a script cannot learn what exists outside, even from which error it gets.
class Walk {
 public:
  Walk(const Path& path, Last last) : path_(path), last_(last) {}

  /// Gives 0 or a negative errno. Either way, here() is then as far as it got.
  int run() {
    if (path_.text.size() >= PATH_MAX) return -ENAMETOOLONG;
    expect(path_.text, last_ == Last::target || last_ == Last::link);
    if (!path_.text.starts_with('/')) {
      try {
        start_ = path_.start.path();
      } catch (const std::system_error& error) {
        return -error.code().value();
      }
      expect(start_, false);
    }
    int status = enter(attempt([] { return ::open("/", O_PATH | O_CLOEXEC); }));
    while (status == 0 && !names_.empty())
      status = step();
    return status == 0 && path_.text.empty() ? -ENOENT : status;
  }

  /// The real path of the last folder that was entered.
  [[nodiscard]] std::string folder() const { return folder_.empty() ? "/" : folder_; }
  [[nodiscard]] std::string here() const { return name_ == "." ? folder() : folder_ + '/' + name_; }
  [[nodiscard]] const std::string& name() const { return name_; }
  std::unique_ptr<io::Descriptor> take_folder() { return std::move(entered_.back()); }

 private:
  /// Puts the names of a path before those that are waiting.
  void expect(std::string_view text, bool slash_means_folder) {
    if (slash_means_folder && text.ends_with('/')) names_.emplace_back(".");
    while (!text.empty()) {
      const std::size_t slash = text.rfind('/');
      if (slash + 1 != text.size()) names_.emplace_back(text.substr(slash + 1));
      text = text.substr(0, slash == std::string_view::npos ? 0 : slash);
    }
  }

  int step() {
    name_ = std::move(names_.back());
    names_.pop_back();
    if (name_ == "..") leave();
    if (name_ == "." || (names_.empty() && last_ != Last::target)) return 0;

    const int parent = entered_.back()->get();
    std::array<char, PATH_MAX> target;
    const ssize_t length = readlinkat(parent, name_.c_str(), target.data(), target.size());
    if (length > 0) return follow({target.data(), static_cast<std::size_t>(length)});
    if (names_.empty()) return 0;
    if (!may_enter(here())) return -EACCES;
    return enter(attempt([&] { return openat(parent, name_.c_str(), O_PATH | O_DIRECTORY | O_NOFOLLOW | O_CLOEXEC); }));
  }

  [[nodiscard]] bool may_enter(const std::string& folder) const {
    return path_.grants->cover(folder, Need::read) || path_.grants->pass_through(folder) || is_within(start_, folder);
  }

  int enter(int fd) {
    if (fd < 0) return fd;
    if (!entered_.empty()) folder_ = here();
    entered_.push_back(std::make_unique<io::Descriptor>(fd, "open"));
    name_ = ".";
    return 0;
  }

  /// Goes back to the folder that it came from, wherever this one may have been moved since.
  void leave() {
    name_ = ".";
    if (entered_.size() == 1) return;
    entered_.pop_back();
    folder_.resize(folder_.rfind('/'));
  }

  int follow(std::string_view target) {
    if (++links_ > kMostLinks) return -ELOOP;
    name_ = ".";
    while (target.starts_with('/') && entered_.size() > 1)
      leave();
    expect(target, true);
    return 0;
  }

  const Path& path_;
  Last last_;
  std::string start_;
  /// The next is at the back.
  std::vector<std::string> names_;
  std::vector<std::unique_ptr<io::Descriptor>> entered_;
  /// Empty for the root.
  std::string folder_;
  std::string name_ = ".";
  int links_ = 0;
};

}  // namespace

Place::Place(const Path& path, Need need, Last last)
    : given_(path.text.c_str()), folder_(path.start.descriptor()), follows_(last == Last::target) {
  const Grants& grants = *path.grants;
  if (grants.cover_everything(need)) return;

  Walk walk(path, last);
  status_ = walk.run();
  real_path_ = walk.here();
  const bool is_out_of_descriptors = status_ == -EMFILE || status_ == -ENFILE;
  const bool is_allowed = grants.cover(status_ == 0 && last == Last::entry ? walk.folder() : real_path_, need);
  if (!is_allowed && !is_out_of_descriptors && status_ != -ENAMETOOLONG) deny(need, path.text);

  is_walked_ = true;
  follows_ = false;
  if (status_ < 0) return;
  last_folder_ = walk.take_folder();
  folder_ = last_folder_->get();
  name_ = walk.name();
  // The calls that take an entry refuse what is not a folder if a slash follows, and do not follow a link even then.
  if ((last == Last::entry || last == Last::new_folder) && path.text.ends_with('/')) name_ += '/';
}

int Place::pin(int flags) const {
  return run([&](int folder, const char* name) { return openat(folder, name, O_PATH | open_flags() | flags); });
}

}  // namespace tickloop::files
