#pragma once

#include <cstdint>
#include <string_view>

#include "schedules/schedule.hpp"

namespace tickloop::schedules {

/// FNV-1a. Tokens store its results, so it must not change.
constexpr std::uint64_t hash_text(std::string_view text, std::uint64_t hash = 0xcbf29ce484222325) {
  for (const char byte : text) {
    hash = (hash ^ static_cast<unsigned char>(byte)) * 0x100000001b3;
  }
  return hash;
}

constexpr std::uint16_t fold_hash(std::uint64_t hash) {
  return static_cast<std::uint16_t>(hash ^ (hash >> 16U) ^ (hash >> 32U) ^ (hash >> 48U));
}

/// One hash of some numbers or enumerators, in their order. It is the same on every platform.
template <class... Values>
constexpr std::uint64_t mix(Values... values) {
  std::uint64_t hash = 0;
  for (const std::uint64_t value : {static_cast<std::uint64_t>(values)...}) {
    hash = (hash ^ value) + 0x9e3779b97f4a7c15;
    hash = (hash ^ (hash >> 30U)) * 0xbf58476d1ce4e5b9;
    hash = (hash ^ (hash >> 27U)) * 0x94d049bb133111eb;
    hash ^= hash >> 31U;
  }
  return hash;
}

constexpr std::uint64_t hash_of(const Point& point) {
  return mix(point.kind, point.line, point.subject, point.step, point.offset);
}

/// The standard library's distributions differ between its versions, and a seed must give the same search everywhere.
class Random {
 public:
  explicit Random(std::uint64_t seed) : seed_(seed) {}

  /// `count` must be more than zero.
  std::uint64_t below(std::uint64_t count) { return mix(seed_, ++drawn_) % count; }
  /// From 0 up to 1.
  double fraction() { return static_cast<double>(below(kSteps)) / kSteps; }

 private:
  static constexpr std::uint64_t kSteps = 1U << 20U;

  std::uint64_t seed_;
  std::uint64_t drawn_ = 0;
};

}  // namespace tickloop::schedules
