#pragma once

#include <chrono>
#include <cstdint>
#include <functional>
#include <map>
#include <optional>
#include <string>
#include <tuple>
#include <vector>

#include "diagnostics/output_file.hpp"

namespace tickloop::diagnostics {

/// Gathers the engine's samples into a call tree, and writes that in the format of Chrome's DevTools.
///
/// The engine says where each frame is, but not where its function starts. So a function is given the earliest place
/// at which it was seen.
class CpuProfile {
 public:
  using Instant = std::chrono::steady_clock::time_point;

  /// Counts from 1.
  struct Position {
    std::string url;
    int line = 0;
    int column = 0;
  };
  /// Turns a position as the engine knows it into the author's.
  using Locate = std::function<Position(const Position&)>;

  /// Throws std::system_error if the file cannot be created.
  CpuProfile(const std::filesystem::path& file, Locate locate);

  /// Takes what engine::take_samples() gave.
  void add_samples(const std::string& json);
  /// The runtime slept, or was not being run. The engine has no sample for that.
  void add_idle_time(Instant from, Instant to);
  /// Throws std::system_error if the file could not be written.
  void close();

 private:
  struct Function {
    std::string name;
    Position earliest;
    /// The author's line for each of the engine's lines and columns.
    std::map<std::pair<int, int>, int> lines;
  };
  /// A function's source, the hash of its text, and its name.
  using FunctionKey = std::tuple<std::int64_t, std::string, std::string>;

  /// Its id in the file is its index plus one.
  struct Node {
    const Function* function;
    std::map<const Function*, std::size_t> children;
    int hits = 0;
    std::map<int, int> hits_by_line;
  };

  struct Sample {
    Instant time;
    std::size_t node;
  };

  Function& function_for(const FunctionKey& key);
  /// Returns the author's line, or 0.
  int note_position(Function& function, const Position& position);
  std::size_t child_of(std::size_t parent, const Function& function);
  void add_sample(Instant time, std::size_t node, int line = 0);
  void write_node(std::size_t index);

  OutputFile file_;
  Locate locate_;
  Instant start_ = std::chrono::steady_clock::now();
  std::map<FunctionKey, Function> functions_;
  std::vector<Node> nodes_;
  std::vector<Sample> samples_;
  std::size_t program_node_;
  std::size_t idle_node_;
};

}  // namespace tickloop::diagnostics
