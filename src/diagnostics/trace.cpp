#include "diagnostics/trace.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "diagnostics/kinds.hpp"
#include "diagnostics/text.hpp"

namespace tickloop::diagnostics {
namespace {

constexpr loop::Duration kStep{1};

std::string micros(loop::Duration duration) {
  return fmt::format("{}.{:03}", duration.count() / 1000, duration.count() % 1000);
}

double millis(loop::Duration duration) {
  return loop::to_millis(loop::Instant(duration));
}

}  // namespace

Trace::Trace(const std::filesystem::path& file, const Places& places, loop::Instant start, Durations durations)
    : file_(file), places_(places), start_(start), durations_(durations), folder_(working_folder()), cursor_(start) {
  file_.write(R"({"displayTimeUnit":"ms","traceEvents":[
{"ph":"M","name":"process_name","args":{"name":"tickloop"},"ts":0,"pid":1,"tid":1},
{"ph":"M","name":"thread_name","args":{"name":"event loop"},"ts":0,"pid":1,"tid":1},
{"ph":"M","name":"thread_name","args":{"name":"timers that did not fire"},"ts":0,"pid":1,"tid":2})");
}

void Trace::begin_callback(const Timer* timer, loop::Instant now) {
  running_ = {.began = std::max(now, cursor_)};
  if (durations_ == Durations::real) running_->really_began = std::chrono::steady_clock::now();
  cursor_ = running_->began + 2 * kStep;
  if (timer == nullptr) return;
  running_->timer = *timer;
  running_->lateness = std::max(now - timer->deadline, loop::Duration::zero());
}

void Trace::attribute_callback(const Activity& source, std::string_view event) {
  if (running_) running_->source_json = json_of(source, "event", event);
}

void Trace::begin_call(std::string_view name, loop::Instant now) {
  if (running_) return;
  begin_callback(nullptr, now);
  running_->source_json =
      R"("cat":"call","name":)" + json_string(fmt::format("call {}", name.empty() ? "(anonymous)" : name));
}

loop::Instant Trace::placed(loop::Instant now) const {
  if (durations_ != Durations::real || !running_) return now;
  return running_->began + (std::chrono::steady_clock::now() - running_->really_began);
}

loop::Instant Trace::arrow_tail(loop::Instant now) {
  const loop::Instant tail = std::max(placed(now), cursor_ - kStep);
  cursor_ = tail + kStep;
  return tail;
}

void Trace::end_callback(loop::Instant now) {
  if (!running_) return;
  cursor_ = std::max(placed(now), cursor_);
  const loop::Duration duration = cursor_ - running_->began;
  if (running_->timer) {
    write_timer_slice(*running_->timer, duration);
  } else if (!running_->source_json.empty()) {
    write(fmt::format(R"("ph":"X",{},"dur":{})", running_->source_json, micros(duration)), running_->began);
  } else {
    const std::string_view name = slices_ == 0 ? "main script" : "event";
    write(fmt::format(R"("ph":"X","cat":"script","name":"{}","dur":{})", name, micros(duration)), running_->began);
  }
  ++slices_;
  running_.reset();
}

void Trace::write_timer_slice(const Timer& timer, loop::Duration duration) {
  const PlaceJson& place = json_of(timer.place);
  const std::string delay = timer.kind == PendingWork::Kind::immediate ? "null" : fmt::to_string(millis(timer.delay));
  write(fmt::format(R"("ph":"X","cat":"{0}","name":"{0}{1},"dur":{2},"args":{{"latenessMs":{3},"delayMs":{4}{5}}})",
                    words_for(timer.kind).name, place.name_end, micros(duration), millis(running_->lateness), delay,
                    place.arguments),
        running_->began);
  // Both ends are written now, so that a timer that never fires leaves no arrow to nowhere.
  write(fmt::format(R"("ph":"s","cat":"armed","name":"armed","id":{})", slices_), timer.arrow_tail);
  write(fmt::format(R"("ph":"f","bp":"e","cat":"armed","name":"armed","id":{})", slices_), running_->began + kStep);
}

void Trace::add_fate(std::string_view fate, const Timer& timer, loop::Instant now) {
  const PlaceJson& place = json_of(timer.place);
  const loop::Duration left = std::max(timer.deadline - now, loop::Duration::zero());
  write(fmt::format(R"("ph":"i","s":"t","cat":"{0}","name":"{0} {1}{2},"args":{{"dueInMs":{3}{4}}})", fate,
                    words_for(timer.kind).name, place.name_end, millis(left), place.arguments),
        arrow_tail(now), Track::fates);
}

void Trace::add_span(std::string_view fate, const Activity& activity, loop::Instant end) {
  const std::string json = json_of(activity, "fate", fate);
  ++spans_;
  write(fmt::format(R"("ph":"b",{},"id":{})", json, spans_), activity.began);
  write(fmt::format(R"("ph":"e",{},"id":{})", json, spans_), std::max(end, activity.began + kStep));
}

void Trace::add_disturbances(std::span<const Disturbance> disturbances) {
  if (disturbances.empty()) return;
  write(R"("ph":"M","name":"thread_name","args":{"name":"disturbances"})", start_, Track::disturbances);
  // Delays may overlap, which only this kind of slice may do.
  for (std::size_t index = 0; const Disturbance& each : disturbances) {
    const std::string identity = fmt::format(R"("cat":"disturbance","name":"{}","id":{})", name_of(each.kind), ++index);
    write(fmt::format(R"("ph":"b",{},"args":{{"what":{},"lengthMs":{}}})", identity, json_string(each.text(folder_)),
                      millis(each.length)),
          start_ + each.time, Track::disturbances);
    write(R"("ph":"e",)" + identity, start_ + each.time + std::max(each.length, kStep), Track::disturbances);
  }
}

void Trace::close() {
  file_.write("\n]}\n");
  file_.close();
}

const Trace::PlaceJson& Trace::json_of(PlaceId id) {
  const auto [found, is_new] = place_json_.try_emplace(id);
  PlaceJson& json = found->second;
  if (!is_new) return json;

  const Place& place = places_[id];
  std::string name;
  if (const auto& site = place.best_site()) {
    name = fmt::format(" {}:{}", short_path(site->file, folder_), site->line);
    json.arguments =
        fmt::format(R"(,"file":{},"line":{},"column":{},"source":{},"siteIsOrigin":{})", json_string(site->file),
                    site->line, site->column, json_string(site->source), place.is_origin);
  }
  if (!place.package.empty()) {
    name += fmt::format(" ({})", place.package);
    json.arguments += R"(,"package":)" + json_string(place.package);
  }
  json.name_end = json_string(name).substr(1);
  return json;
}

std::string Trace::json_of(const Activity& activity, std::string_view detail, std::string_view value) {
  const PlaceJson& place = json_of(activity.place);
  return fmt::format(R"("cat":"{0}","name":"{0}{1},"args":{{"label":{2},"{3}":"{4}"{5}}})",
                     words_for(activity.kind).name, place.name_end, json_string(activity.label), detail, value,
                     place.arguments);
}

void Trace::write(std::string_view event, loop::Instant time, Track track) {
  const loop::Duration since_start = std::max(time, start_) - start_;
  file_.write(
      fmt::format(",\n{{{},\"ts\":{},\"pid\":1,\"tid\":{}}}", event, micros(since_start), static_cast<int>(track)));
}

}  // namespace tickloop::diagnostics
