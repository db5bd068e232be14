#pragma once

#include <atomic>
#include <memory>
#include <mutex>
#include <optional>
#include <string>
#include <unordered_map>

#include "io/descriptor.hpp"

namespace tickloop {
struct Options;
}

namespace tickloop::files {

/// Wakes the threads that wait on a script's pipes and devices, once the script has ended. For any thread.
class Interruption {
 public:
  /// Waits until poll() reports those events, and returns true, or until raise(), and returns false.
  bool wait_for(int fd, short events);
  void raise();

 private:
  std::mutex mutex_;
  /// Made by the first wait.
  std::optional<io::Descriptor> event_;
  bool is_raised_ = false;
};

/// A descriptor of the script's. A request shares ownership of it, so that its number cannot be given to another file
/// while work is under way: whoever is last closes it.
struct OpenFile {
  OpenFile(int number, std::string path) : fd(number), name(std::move(path)) {}
  ~OpenFile();
  OpenFile(const OpenFile&) = delete;
  OpenFile& operator=(const OpenFile&) = delete;

  const int fd;
  /// For reports: the path that it was opened by.
  const std::string name;
  /// False for a descriptor that the process had already, which stays open when the script ends.
  bool is_owned = true;
  bool may_read = true;
  /// Whether it may be written to, and have its size, mode, owner and times set.
  bool may_change = true;
  /// Whether it is a pipe, a socket or a device that may keep a call waiting for ever. Empty until someone has asked.
  std::atomic<std::optional<bool>> may_wait;
  std::shared_ptr<Interruption> interruption;
};

using SharedFile = std::shared_ptr<OpenFile>;

/// The descriptors that a script may use: those that it opened, 0, 1 and 2, and any that Options let it inherit.
/// Use it on the loop's thread only.
class Descriptors {
 public:
  explicit Descriptors(const Options& options);
  ~Descriptors() { close_all(); }

  /// Null if the descriptor is not the script's.
  SharedFile find(int fd);
  /// Gives the file to the script.
  int add(SharedFile file);
  /// Takes the file from the script, or gives null. It closes when the result, and any request on it, has gone.
  SharedFile remove(int fd);
  void close_all();

  [[nodiscard]] const std::shared_ptr<Interruption>& interruption();

 private:
  SharedFile borrow(int fd);

  bool inherits_;
  bool reads_standard_input_;
  /// Null for a standard stream that the script has closed.
  std::unordered_map<int, SharedFile> open_;
  std::shared_ptr<Interruption> interruption_;
};

}  // namespace tickloop::files
