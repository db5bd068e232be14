#pragma once

#include <vector>

namespace tickloop::children {

/// The descriptors that a child is to start with, from 0 upwards. It gets no others.
/// Every descriptor that this opens is closed with it, unless it has been taken.
class Wiring {
 public:
  Wiring() = default;
  ~Wiring();
  Wiring(const Wiring&) = delete;
  Wiring& operator=(const Wiring&) = delete;

  // Each gives the child its next descriptor. Those that return an int give 0 or a negative errno.
  /// A standard stream is the null device, and any other stays closed.
  int add_nothing();
  /// A pair of sockets, as in Node, so that data can go both ways.
  int add_pipe();
  /// The caller keeps it open until the child has started.
  void add_borrowed(int fd) { slots_.push_back({.far = fd}); }

  /// -1 for one that stays closed.
  [[nodiscard]] std::vector<int> child_descriptors() const;
  /// Call it once the child has its copies. Until then, reading a pipe would never come to an end.
  void close_child_ends();

  [[nodiscard]] std::size_t size() const { return slots_.size(); }
  /// The parent's end of a pipe, or -1 if there is none.
  [[nodiscard]] int pipe(std::size_t index) const { return slots_[index].near; }
  int take_pipe(std::size_t index);
  void close_pipe(std::size_t index);

 private:
  struct Slot {
    int far = -1;
    int near = -1;
    bool owns_far = false;
  };

  std::vector<Slot> slots_;
};

}  // namespace tickloop::children
