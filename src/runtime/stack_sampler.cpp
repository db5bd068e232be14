#include "runtime/stack_sampler.hpp"

#include <algorithm>
#include <utility>

#include "diagnostics/text.hpp"
#include "engine/watchdog.hpp"

namespace tickloop::runtime {
namespace {

constexpr std::size_t kMostSitesOfStack = 4;
constexpr std::size_t kSourceColumns = 160;

std::string shown_source(std::string_view line) {
  line.remove_prefix(std::min(line.find_first_not_of(" \t"), line.size()));
  // No character takes more than four bytes, and a minified line may have millions.
  const std::string start = diagnostics::printable(line.substr(0, 4 * (kSourceColumns + 1)));
  return diagnostics::fit(start, kSourceColumns, diagnostics::Keep::start);
}

}  // namespace

std::vector<ScriptFrame> script_frames(const std::vector<engine::Frame>& frames, modules::Sources& modules) {
  std::vector<ScriptFrame> located;
  for (const engine::Frame& frame : frames) {
    auto place = modules.locate(frame.url, frame.line, frame.column);
    if (!place) continue;
    located.push_back(
        {frame.function, {std::move(place->file), place->line, place->column, shown_source(place->source_line)}});
  }
  return located;
}

void StackSampler::sample(engine::Context& context, modules::Sources& modules) {
  const engine::Untimed untimed;
  const std::vector<engine::Frame> frames = engine::stack_frames(context);
  if (frames.empty()) return;  // The script has turned stack traces off.
  std::vector<ScriptFrame> stack = script_frames(frames, modules);
  // What ran before the jobs began is not to blame for them.
  if (!stack.empty() || !std::exchange(was_between_jobs_, true)) stack_ = std::move(stack);
}

LongCallback StackSampler::describe(std::chrono::nanoseconds ran_for) const {
  LongCallback callback{.ran_for = ran_for};
  for (const auto& frame : stack_) {
    const Site& site = frame.site;
    const auto is_same_line = [&](const auto& other) { return other->line == site.line && other->file == site.file; };
    const bool is_in_package = site.file.find("/node_modules/") != std::string::npos;
    if ((is_in_package && !callback.stack.empty()) || std::ranges::any_of(callback.stack, is_same_line)) continue;
    callback.stack.push_back(std::make_shared<const Site>(site));
    if (callback.stack.size() == kMostSitesOfStack) break;
  }
  return callback;
}

}  // namespace tickloop::runtime
