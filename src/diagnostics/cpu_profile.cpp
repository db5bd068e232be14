#include "diagnostics/cpu_profile.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <nlohmann/json.hpp>
#include <ranges>

#include "diagnostics/text.hpp"

namespace tickloop::diagnostics {
namespace {

constexpr std::size_t kRootNode = 0;
constexpr std::int64_t kNoSource = -1;
constexpr std::string_view kNoCodeYet = "#<nil>";

std::int64_t whole_microseconds(CpuProfile::Instant time) {
  return std::chrono::round<std::chrono::microseconds>(time.time_since_epoch()).count();
}

/// The engine gives the largest unsigned number for a line or a column that it does not know.
int known_or_zero(const nlohmann::json& number) {
  const auto value = number.get<std::int64_t>();
  return value <= std::numeric_limits<int>::max() ? static_cast<int>(value) : 0;
}

}  // namespace

CpuProfile::CpuProfile(const std::filesystem::path& file, Locate locate)
    : file_(file),
      locate_(std::move(locate)),
      nodes_{{&function_for({kNoSource, "", "(root)"})}},
      program_node_(child_of(kRootNode, function_for({kNoSource, "", "(program)"}))),
      idle_node_(child_of(kRootNode, function_for({kNoSource, "", "(idle)"}))) {}

void CpuProfile::add_samples(const std::string& json) {
  const auto batch = nlohmann::json::parse(json);
  std::map<std::int64_t, std::string> urls;
  for (const auto& source : batch.at("sources")) {
    urls[source.at("sourceID")] = source.value("url", "");
  }

  for (const auto& trace : batch.at("traces")) {
    std::size_t node = kRootNode;
    int line = 0;
    for (const auto& frame : std::views::reverse(trace.at("frames").get_ref<const nlohmann::json::array_t&>())) {
      const auto source = frame.at("sourceID").get<std::int64_t>();
      const auto& location = frame.at("location").get_ref<const std::string&>();  // #hash:tier:offset
      const std::string hash = location.substr(0, location.find(':'));
      const Position position{urls[source], known_or_zero(frame.at("line")), known_or_zero(frame.at("column"))};
      // A function that is being entered cannot be told from others of its name, so the time goes to its caller.
      if (hash == kNoCodeYet && position.line == 0 && !position.url.empty()) continue;
      Function& function = function_for({source, hash, frame.at("name")});
      line = note_position(function, position);
      node = child_of(node, function);
    }
    const std::chrono::duration<double> time(trace.at("timestamp").get<double>());
    add_sample(Instant(std::chrono::duration_cast<Instant::duration>(time)), node == kRootNode ? program_node_ : node,
               line);
  }
}

void CpuProfile::add_idle_time(Instant from, Instant to) {
  // A sample counts until the next one.
  add_sample(from, idle_node_);
  add_sample(to, program_node_);
}

CpuProfile::Function& CpuProfile::function_for(const FunctionKey& key) {
  const auto [known, is_new] = functions_.try_emplace(key);
  if (is_new) known->second.name = std::get<2>(key);
  return known->second;
}

int CpuProfile::note_position(Function& function, const Position& position) {
  if (position.url.empty()) return 0;
  const auto [known, is_new] = function.lines.try_emplace({position.line, position.column});
  if (!is_new) return known->second;

  const Position located = locate_(position);
  Position& earliest = function.earliest;
  const bool is_earlier = std::pair(located.line, located.column) < std::pair(earliest.line, earliest.column);
  if (earliest.line == 0 || (located.line != 0 && is_earlier)) earliest = located;
  known->second = located.line;
  return located.line;
}

std::size_t CpuProfile::child_of(std::size_t parent, const Function& function) {
  const std::size_t child = nodes_[parent].children.try_emplace(&function, nodes_.size()).first->second;
  if (child == nodes_.size()) nodes_.push_back({&function});
  return child;
}

void CpuProfile::add_sample(Instant time, std::size_t node, int line) {
  samples_.push_back({std::max(time, start_), node});
  ++nodes_[node].hits;
  if (line != 0) ++nodes_[node].hits_by_line[line];
}

void CpuProfile::write_node(std::size_t index) {
  const Node& node = nodes_[index];
  const Position& position = node.function->earliest;
  std::vector<std::size_t> children;
  children.reserve(node.children.size());
  for (const auto& [function, child] : node.children) {
    children.push_back(child + 1);
  }
  std::ranges::sort(children);
  std::vector<std::string> ticks;
  ticks.reserve(node.hits_by_line.size());
  for (const auto& [line, hits] : node.hits_by_line) {
    ticks.push_back(fmt::format(R"({{"line":{},"ticks":{}}})", line, hits));
  }
  const bool is_native = node.function->name.empty() && position.url.empty();
  // Only here does the format count lines from 0.
  const std::string frame =
      fmt::format(R"({{"functionName":{},"scriptId":"0","url":{},"lineNumber":{},"columnNumber":{}}})",
                  json_string(is_native ? "(native)" : node.function->name), json_string(position.url),
                  position.line - 1, position.column - 1);
  file_.write(fmt::format(R"({}{{"id":{},"callFrame":{},"hitCount":{},"children":[{}],"positionTicks":[{}]}})",
                          index == kRootNode ? "\n" : ",\n", index + 1, frame, node.hits, fmt::join(children, ","),
                          fmt::join(ticks, ",")));
}

void CpuProfile::close() {
  file_.write(R"({"nodes":[)");
  for (std::size_t index = 0; index < nodes_.size(); ++index) {
    write_node(index);
  }

  std::ranges::stable_sort(samples_, {}, &Sample::time);
  std::vector<std::size_t> ids;
  std::vector<std::int64_t> deltas;
  Instant previous = start_;
  for (const Sample& sample : samples_) {
    ids.push_back(sample.node + 1);
    deltas.push_back(whole_microseconds(sample.time) - whole_microseconds(std::exchange(previous, sample.time)));
  }
  file_.write(fmt::format("],\n\"startTime\":{},\"endTime\":{},\n\"samples\":[{}],\n\"timeDeltas\":[{}]}}\n",
                          whole_microseconds(start_), whole_microseconds(previous), fmt::join(ids, ","),
                          fmt::join(deltas, ",")));
  file_.close();
}

}  // namespace tickloop::diagnostics
