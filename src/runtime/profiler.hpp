#pragma once

#include <mutex>
#include <optional>
#include <thread>

#include "diagnostics/cpu_profile.hpp"
#include "engine/context.hpp"
#include "modules/sources.hpp"

namespace tickloop::runtime {

/// Carries out Options::cpu_profile_file: moves the engine's samples into the profile, and adds the idle time.
class Profiler {
 public:
  using Instant = diagnostics::CpuProfile::Instant;

  /// Throws std::system_error if the file cannot be created.
  Profiler(const std::filesystem::path& file, engine::Context& context, modules::Sources& modules);
  ~Profiler();

  /// The host has entered the runtime, or is about to get control back.
  void enter();
  void leave();
  /// Call it between turns, with the time for which the loop last slept.
  void after_turn(Instant fell_asleep, Instant woke);
  /// Takes what the engine has sampled. Call it before the context closes.
  void gather();
  /// Completes the file, once. Throws std::system_error if it could not be written. Any thread.
  void close();

 private:
  void note_idle_time(Instant from, Instant to);

  engine::Context& context_;
  std::thread::id thread_ = std::this_thread::get_id();
  /// Guards the profile, which is empty once closed.
  std::mutex mutex_;
  std::optional<diagnostics::CpuProfile> profile_;
  Instant left_at_ = std::chrono::steady_clock::now();
  Instant gathered_at_ = left_at_;
  Instant idle_until_ = left_at_;
};

}  // namespace tickloop::runtime
