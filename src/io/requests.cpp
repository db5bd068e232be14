#include "io/requests.hpp"

#include <thread>
#include <utility>

#include "io/mailbox.hpp"
#include "io/poller.hpp"
#include "loop/loop.hpp"

namespace tickloop::io {
namespace {

/// Requests take no simulated time. But a script that polls a file until a timer fires would then never end, so after
/// this many turns without a pause they count as a busy wait.
constexpr std::uint64_t kMostTimelessTurns = 100'000;

struct NeedsOwnThread {};

/// Where the work that this thread is doing runs, if it is doing any.
thread_local std::optional<Job::Thread> running_on;
thread_local Job* running_job = nullptr;

}  // namespace

void before_waiting() {
  if (running_on == Job::Thread::shared) throw NeedsOwnThread();
}

bool is_request_work() {
  return running_on.has_value();
}

Job* Job::running() {
  return running_job;
}

Job::Progress Job::run(Thread thread) noexcept {
  Progress progress = Progress::done;
  running_on = thread;
  running_job = this;
  if (thread == Thread::own && !first_result_.has_value()) pauses_ = false;
  try {
    work();
  } catch (const NeedsOwnThread&) {
    progress = Progress::needs_own_thread;
  } catch (const Paused&) {
    progress = Progress::paused;
  } catch (...) {
    failure_ = std::current_exception();
  }
  running_on.reset();
  running_job = nullptr;
  if (progress == Progress::done) first_result_.reset();
  return progress;
}

void Job::check() const {
  if (failure_) std::rethrow_exception(failure_);
}

/// libuv owns it until its callback.
struct Requests::PoolWork : uv_work_t {
  /// Null once the request is abandoned.
  Requests* owner;
  RequestId id;
  std::shared_ptr<Job> job;
  bool is_done = false;
};

Requests::Requests(loop::Loop& loop, Poller& poller, std::shared_ptr<Mailbox> mailbox)
    : loop_(loop), poller_(poller), mailbox_(std::move(mailbox)) {}

RequestId Requests::submit(const loop::Kind& kind, std::string label, std::shared_ptr<Job> job) {
  Pending request{.entry = std::make_unique<loop::Ledger::Entry>(loop_.ledger(), kind, std::move(label))};
  const RequestId id = request.entry->id();
  if (kind.pace == loop::Pace::real_time) {
    run_on_own_thread(id, std::move(job));
  } else if (loop_.clock().kind() == loop::Clock::Kind::simulated) {
    if (loop_.busy_turns() > kMostTimelessTurns) request.entry->set_pace(loop::Pace::free);
    if (loop_.policy() != nullptr) job->pause_between_steps();
    loop_.enqueue({id, "started"}, [this, id, job = std::move(job)] { run_on_loop(id, job); });
  } else {
    request.in_pool = run_in_pool(id, std::move(job));
  }
  pending_.emplace(id, std::move(request));
  return id;
}

Requests::PoolWork* Requests::run_in_pool(RequestId id, std::shared_ptr<Job> job) {
  auto* const work = new PoolWork{{}, this, id, std::move(job)};
  const uv_work_cb run = [](uv_work_t* queued) {
    auto* const pooled = static_cast<PoolWork*>(queued);
    pooled->is_done = pooled->job->run(Job::Thread::shared) == Job::Progress::done;
  };
  const uv_after_work_cb after = [](uv_work_t* queued, int /*status*/) {
    const std::unique_ptr<PoolWork> done(static_cast<PoolWork*>(queued));
    if (done->owner == nullptr) return;
    done->owner->pending_.at(done->id).in_pool = nullptr;
    if (done->is_done) {
      done->owner->enqueue_completion(done->id);
    } else {
      done->owner->move_to_own_thread(done->id, std::move(done->job));
    }
  };
  uv_queue_work(poller_.uv(), work, run, after);
  return work;
}

void Requests::run_on_own_thread(RequestId id, std::shared_ptr<Job> job) {
  // The mailbox is closed, and takes no message, by the time that this object has gone.
  std::thread([this, id, job = std::move(job), mailbox = std::weak_ptr(mailbox_)] {
    job->run(Job::Thread::own);
    if (const auto box = mailbox.lock()) box->post([this, id] { enqueue_completion(id); });
  }).detach();
}

void Requests::move_to_own_thread(RequestId id, std::shared_ptr<Job> job) {
  pending_.at(id).entry->set_pace(loop::Pace::real_time);
  run_on_own_thread(id, std::move(job));
}

void Requests::run_on_loop(RequestId id, const std::shared_ptr<Job>& job) {
  if (!pending_.contains(id)) return;
  switch (job->run(Job::Thread::shared)) {
    case Job::Progress::needs_own_thread:
      return move_to_own_thread(id, job);
    case Job::Progress::paused:
      return loop_.run_now({{id, "resumed"}, [this, id, job] { run_on_loop(id, job); }});
    case Job::Progress::done:
      return loop_.run_now(completion_of(id));
  }
}

loop::Task Requests::completion_of(RequestId id) {
  const auto complete = [this, id] {
    // As in Node, the request is still listed during its callback.
    const auto request = pending_.extract(id);
    if (request && request.mapped().on_complete) request.mapped().on_complete();
  };
  return {{id, "completed"}, complete};
}

void Requests::enqueue_completion(RequestId id) {
  loop::Task task = completion_of(id);
  loop_.enqueue(task.source, std::move(task.action));
}

void Requests::on_complete(RequestId id, std::function<void()> action) {
  pending_.at(id).on_complete = std::move(action);
}

void Requests::abandon_all() {
  for (const auto& [id, request] : std::exchange(pending_, {})) {
    if (request.in_pool == nullptr) continue;
    request.in_pool->owner = nullptr;
    uv_cancel(reinterpret_cast<uv_req_t*>(static_cast<uv_work_t*>(request.in_pool)));
  }
}

}  // namespace tickloop::io
