#pragma once

// Work that is done off the loop's thread: name lookups, files, compression, key derivation.

#include <any>
#include <exception>
#include <functional>
#include <map>
#include <memory>
#include <optional>
#include <string>
#include <type_traits>
#include <variant>

#include "loop/ledger.hpp"
#include "loop/policy.hpp"

namespace tickloop::loop {
class Loop;
}

namespace tickloop::io {

class Mailbox;
class Poller;
class Requests;

/// The id of the request's entry in the ledger.
using RequestId = std::uint64_t;

/// For work that finds out only as it runs that it may wait for ever, as when a path turns out to be a named pipe. Call
/// it before doing anything that lasts: unless the work has a thread of its own, this abandons it, and it starts afresh
/// on one, at `Pace::real_time`.
void before_waiting();
/// Whether this thread is doing a request's work, and not something that script waits for.
bool is_request_work();

/// For work that Node does as two requests, between which other work can see what the first has done. Gives what `step`
/// returns. Under a schedule the work is abandoned after it and started afresh, and then `step` is not run again.
template <class Step>
std::invoke_result_t<Step> first_step(Step step);

/// What a request shares with the thread that does its work.
class Job {
 public:
  virtual ~Job() = default;
  enum class Thread { shared, own };
  enum class Progress { done, needs_own_thread, paused };
  Progress run(Thread thread) noexcept;
  /// Makes run() return once after first_step().
  void pause_between_steps() { pauses_ = true; }
  /// Throws what the work threw, if anything.
  void check() const;

 private:
  template <class Step>
  friend std::invoke_result_t<Step> first_step(Step step);

  struct Paused {};

  /// The job that this thread is doing, if there is one.
  static Job* running();
  virtual void work() = 0;

  std::exception_ptr failure_;
  bool pauses_ = false;
  std::any first_result_;
};

template <class Step>
std::invoke_result_t<Step> first_step(Step step) {
  Job* const job = Job::running();
  if (job == nullptr || !job->pauses_) return step();
  if (job->first_result_.has_value()) return std::any_cast<std::invoke_result_t<Step>>(job->first_result_);
  job->first_result_ = step();
  throw Job::Paused();
}

/// Work that has begun, and holds the loop until it has completed.
template <class Result>
class Request {
 public:
  [[nodiscard]] RequestId id() const { return id_; }

  /// `on_complete` runs as a task of the loop, unless the script has ended by then.
  void then(std::function<void()> on_complete) const;

  /// For `on_complete`, once: the result, or what the work threw.
  Result take() const {
    job_->check();
    if constexpr (!std::is_void_v<Result>) return std::move(*job_->result);
  }

 private:
  friend class Requests;

  struct JobWithResult : Job {
    std::optional<std::conditional_t<std::is_void_v<Result>, std::monostate, Result>> result;
  };

  template <class Work>
  struct JobOf final : JobWithResult {
    explicit JobOf(Work given) : function(std::move(given)) {}
    void work() override {
      if constexpr (std::is_void_v<Result>) {
        function();
      } else {
        this->result.emplace(function());
      }
    }
    Work function;
  };

  Request(Requests& requests, RequestId id, std::shared_ptr<JobWithResult> job)
      : requests_(&requests), id_(id), job_(std::move(job)) {}

  Requests* requests_;
  RequestId id_;
  std::shared_ptr<JobWithResult> job_;
};

/// A script's requests. The pace of a request's kind says where its work runs:
///
/// - `Pace::still`, for work that will finish, runs in libuv's pool. Under the simulated clock it runs on the loop's
///   own thread, as a task, so that requests take effect and complete in the order in which they began.
/// - `Pace::real_time`, for work that may wait for ever, as opening a named pipe does, gets a thread of its own, so
///   that it keeps no other request waiting.
///
/// Nothing ever waits for a request, which may so outlive the runtime. Its work and its result must own all that they
/// use, and may be destroyed on any thread: neither may point into script's memory, or hold a script's value.
class Requests {
 public:
  Requests(loop::Loop& loop, Poller& poller, std::shared_ptr<Mailbox> mailbox);
  ~Requests() { abandon_all(); }

  /// `label` tells a person what it is doing, as in "looking up example.com".
  template <class Work>
  Request<std::invoke_result_t<Work&>> start(const loop::Kind& kind, std::string label, Work work) {
    using Started = Request<std::invoke_result_t<Work&>>;
    std::shared_ptr<typename Started::JobWithResult> job(new typename Started::template JobOf<Work>(std::move(work)));
    const RequestId id = submit(kind, std::move(label), job);
    return {*this, id, std::move(job)};
  }

  void on_complete(RequestId id, std::function<void()> action);
  /// No request that is under way will complete, and those that have not begun their work never will.
  void abandon_all();

 private:
  struct PoolWork;
  struct Pending {
    std::unique_ptr<loop::Ledger::Entry> entry;
    std::function<void()> on_complete;
    /// While the work is in the pool.
    PoolWork* in_pool = nullptr;
  };

  RequestId submit(const loop::Kind& kind, std::string label, std::shared_ptr<Job> job);
  PoolWork* run_in_pool(RequestId id, std::shared_ptr<Job> job);
  void run_on_own_thread(RequestId id, std::shared_ptr<Job> job);
  void move_to_own_thread(RequestId id, std::shared_ptr<Job> job);
  void run_on_loop(RequestId id, const std::shared_ptr<Job>& job);
  loop::Task completion_of(RequestId id);
  void enqueue_completion(RequestId id);

  loop::Loop& loop_;
  Poller& poller_;
  std::shared_ptr<Mailbox> mailbox_;
  std::map<RequestId, Pending> pending_;
};

template <class Result>
void Request<Result>::then(std::function<void()> on_complete) const {
  requests_->on_complete(id_, std::move(on_complete));
}

}  // namespace tickloop::io
