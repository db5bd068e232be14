#include "runtime/explorer.hpp"

#include "runtime/core.hpp"
#include "schedules/shrink.hpp"
#include "schedules/token.hpp"

namespace tickloop::runtime {
namespace {

using Endlessness = ScheduledRun::Endlessness;

/// Of what a run prints, only about this much of the end is kept.
constexpr std::size_t kMostOutput = std::size_t{1} << 20U;

void keep_line(std::string& output, std::string_view line) {
  if (output.size() > 2 * kMostOutput) output.erase(0, output.size() - kMostOutput);
  output.append(line).push_back('\n');
}

/// Once one run has used up its whole time limit, those that shrink its schedule get only this long.
std::chrono::milliseconds ample_beside(std::chrono::nanoseconds first_run) {
  return std::chrono::ceil<std::chrono::milliseconds>(10 * first_run + std::chrono::seconds(1));
}

}  // namespace

Explorer::Explorer(Options options, const Program& program) : options_(std::move(options)), program_(program) {
  using namespace std::chrono;
  if (options_.explore.runs == 0) throw std::invalid_argument("exploring needs at least one run");
  if (options_.explore.max_delay.count() < 0 || options_.explore.max_delay > schedules::kLongestDisturbance) {
    throw std::invalid_argument("max_delay must be from zero to a day");
  }
  if (!options_.schedule.empty()) throw std::invalid_argument("exploring chooses its own schedules");
  // So the same command finds the same token all day.
  schedule_.epoch = options_.epoch.value_or(floor<days>(system_clock::now()));
  schedule_.random_seed = options_.random_seed.value_or(0);
}

Explorer::Run Explorer::run(const schedules::Disturbances& disturbances, Traces traces) {
  schedule_.disturbances = disturbances;
  Options options = options_;
  options.schedule = schedules::to_token(schedule_);
  if (traces == Traces::unwanted) options.trace_file = options.timeline_file = options.cpu_profile_file = "";
  if (options_.explore.before_run) options_.explore.before_run(result_.runs, options.schedule);

  Run run;
  Runtime js(std::move(options));
  ScheduledRun& scheduled = *js.core().scheduled_run();
  scheduled.director().start_log();
  js.core().kill_children_at_end();
  js.on_console([&](LogLevel, std::string_view line) { keep_line(run.output, line); });
  js.on_error([&](const Error& error) { keep_line(run.output, error.report()); });
  run.status = program_(js);
  run.report = js.schedule_report();
  run.endlessness = scheduled.endlessness();
  run.log = scheduled.director().take_log();
  result_.had_outsiders |= run.report.had_outsiders;
  return run;
}

/// Waiting out the time limit for each endless run would make shrinking one take many minutes.
void Explorer::set_patience(const schedules::RunLog& first) {
  using namespace std::chrono;
  constexpr std::uint64_t kMost = std::numeric_limits<std::uint32_t>::max();
  const seconds length = ceil<seconds>(2 * first.length + 10 * options_.explore.max_delay + 2min);
  schedule_.patience = {.callbacks = std::min(20 * first.callbacks + 30'000, kMost),
                        .seconds = std::min<std::uint64_t>(length.count(), kMost)};
}

Exploration Explorer::explore(schedules::Strategy& strategy) {
  const auto began = std::chrono::steady_clock::now();
  std::chrono::milliseconds ample_time{};
  for (std::optional next = schedules::Disturbances(); next; next = strategy.next()) {
    if (result_.runs == options_.explore.runs) return result_;
    const bool is_first = ++result_.runs == 1;
    Run latest = run(*next, is_first ? Traces::wanted : Traces::unwanted);
    if (is_first) ample_time = ample_beside(std::chrono::steady_clock::now() - began);
    if (latest.endlessness == Endlessness::timed_out) {
      options_.tests.timeout = std::min(options_.tests.timeout, ample_time);
    }
    if (latest.status != 0) {
      result_.finding = settle(std::move(latest));
      return result_;
    }
    if (is_first) set_patience(latest.log);
    strategy.learn(latest.log);
  }
  result_.ran_out = true;
  return result_;
}

Finding Explorer::settle(Run failed) {
  using schedules::Shrinking;
  schedules::Disturbances needed = failed.log.met;
  bool repeats = true;
  if (result_.runs > 1) {
    // With an outsider, a disturbance that is only just long enough would fail only now and then.
    const bool is_exact = !failed.report.had_outsiders && failed.endlessness != Endlessness::timed_out;
    const auto fails = [&](const schedules::Disturbances& tried) {
      Run latest = run(tried);
      if (latest.status == 0) return false;
      failed = std::move(latest);
      return true;
    };
    needed = shrink(needed, is_exact ? Shrinking::fewest_and_shortest : Shrinking::fewest, fails);
    if (failed.endlessness != Endlessness::out_of_patience) schedule_.patience.reset();
    Run last = run(needed, Traces::wanted);
    repeats = last.status != 0;
    if (repeats) failed = std::move(last);
  }
  return {.run = result_.runs,
          .token = schedules::to_token(schedule_),
          .disturbances = std::move(failed.report.disturbances),
          .status = failed.status,
          .output = std::move(failed.output),
          .repeats = repeats};
}

}  // namespace tickloop::runtime

tickloop::Exploration tickloop::explore(Options options, const Program& program) {
  const std::chrono::milliseconds max_delay = options.explore.max_delay;
  runtime::Explorer explorer(std::move(options), program);
  schedules::Search search(max_delay, explorer.random_seed());
  return explorer.explore(search);
}

void tickloop::check_schedule(std::string_view token) {
  schedules::parse_token(token);
}
