#include "runtime/profiler.hpp"

#include "boundary/units.hpp"
#include "engine/sampling.hpp"
#include "engine/watchdog.hpp"
#include "modules/paths.hpp"

namespace tickloop::runtime {
namespace {

using ProfilePosition = diagnostics::CpuProfile::Position;

/// The engine keeps every frame of every sample until it is asked for them.
constexpr std::chrono::seconds kGatheringPeriod{1};
/// Half the time between two samples. A shorter pause is left to fall between them.
constexpr std::chrono::microseconds kShortestIdleTime{500};

ProfilePosition authors_position(modules::Sources& modules, const ProfilePosition& position) {
  if (position.url.starts_with(boundary::kUnitUrlPrefix)) return position;
  const auto place = position.line == 0 ? std::nullopt : modules.locate(position.url, position.line, position.column);
  ProfilePosition found =
      place ? ProfilePosition{place->file, place->line, place->column} : ProfilePosition{position.url};
  if (found.url.starts_with('/')) found.url = modules::to_file_url(found.url);
  return found;
}

}  // namespace

Profiler::Profiler(const std::filesystem::path& file, engine::Context& context, modules::Sources& modules)
    : context_(context),
      profile_(std::in_place, file, [&modules](const auto& position) { return authors_position(modules, position); }) {
  const engine::Context::Scope scope(context_);
  engine::start_sampling(context_);
}

Profiler::~Profiler() {
  try {
    close();
  } catch (const std::exception&) {  // NOLINT(bugprone-empty-catch): a host that wants to know closes it itself.
  }
}

void Profiler::enter() {
  note_idle_time(left_at_, std::chrono::steady_clock::now());
}

void Profiler::leave() {
  if (!context_.terminating()) {
    // Otherwise the engine would go on interrupting the host's thread for samples.
    const engine::Context::Scope scope(context_);
    context_.leave_script();
  }
  after_turn({}, {});
  left_at_ = std::chrono::steady_clock::now();
}

void Profiler::after_turn(Instant fell_asleep, Instant woke) {
  note_idle_time(fell_asleep, woke);
  if (std::chrono::steady_clock::now() - gathered_at_ >= kGatheringPeriod) gather();
}

void Profiler::note_idle_time(Instant from, Instant to) {
  if (to - from < kShortestIdleTime || to <= idle_until_) return;
  idle_until_ = to;
  const std::lock_guard lock(mutex_);
  if (profile_) profile_->add_idle_time(from, to);
}

void Profiler::gather() {
  if (context_.terminating()) return;
  const engine::Context::Scope scope(context_);
  const engine::Untimed untimed;
  const std::string samples = engine::take_samples(context_);
  const std::lock_guard lock(mutex_);
  if (profile_) {
    profile_->add_samples(samples);
  } else {
    engine::stop_sampling(context_);
  }
  gathered_at_ = std::chrono::steady_clock::now();
}

void Profiler::close() {
  if (std::this_thread::get_id() == thread_) gather();
  std::optional<diagnostics::CpuProfile> profile;
  const std::lock_guard lock(mutex_);
  profile.swap(profile_);
  if (profile) profile->close();
}

}  // namespace tickloop::runtime
