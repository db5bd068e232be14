#include "modules/translator.hpp"

#include <pthread.h>
#include <sys/eventfd.h>
#include <unistd.h>

#include <algorithm>
#include <atomic>
#include <condition_variable>
#include <cstring>
#include <deque>
#include <mutex>
#include <system_error>
#include <thread>
#include <vector>

#include "modules/errors.hpp"
#include "modules/files.hpp"
#include "modules/translator_context.hpp"

namespace tickloop::modules {
namespace {

constexpr std::chrono::milliseconds kStopCheckPeriod{2};

// An idle thread holds tens of megabytes, and a new one takes tens of milliseconds. So a thread leaves soon, unless the
// process has shown that it comes back for more, as a host does whose plug-in is being edited.
constexpr std::chrono::seconds kShortStay{3};
constexpr std::chrono::minutes kLongStay{15};

/// After a larger source, a context is too large to keep.
constexpr std::size_t kLargeSource = kMebibyte;

/// The engine needs a descriptor on each of its threads, and ends the process if it can have none.
void require_free_descriptor() {
  const int probe = eventfd(0, EFD_CLOEXEC);
  if (probe < 0) throw std::system_error(errno, std::generic_category());
  close(probe);
}

}  // namespace

struct Translator::Job {
  std::string source;
  Dialect dialect;
  bool is_done = false;
  Translation translation;
  std::exception_ptr failure;
};

/// At most one thread serves a queue, so runtimes never wait for one another.
struct Translator::Queue {
  std::deque<std::shared_ptr<Job>> jobs;
  bool is_served = false;
  std::atomic<bool> is_abandoned = false;
  std::condition_variable progress;
};

/// Its mutex guards the queues and the jobs too.
class Translator::Pool {
 public:
  /// It is never destroyed, since the process does not wait for its threads.
  static Pool& get() {
    static Pool* const pool = new Pool;
    return *pool;
  }

  /// Call it with the mutex held.
  void serve(const std::shared_ptr<Queue>& queue) {
    if (queue->is_served) return;
    if (idle_.empty()) {
      start_thread(queue);
    } else {
      idle_.back()->queue = queue;
      idle_.back()->called.notify_one();
      idle_.pop_back();
    }
    queue->is_served = true;
  }

  std::mutex mutex;

 private:
  struct Worker {
    std::shared_ptr<Queue> queue;
    std::condition_variable called;
    std::optional<TranslatorContext> context;
  };

  void start_thread(const std::shared_ptr<Queue>& queue) {
    try {
      require_free_descriptor();
      std::thread(&Pool::work, this, queue).detach();
    } catch (const std::system_error& error) {
      throw LoadError(strerrorname_np(error.code().value()), "Cannot start the translator: " + error.code().message());
    }
  }

  void work(std::shared_ptr<Queue> first) {
    pthread_setname_np(pthread_self(), "translator");
    Worker worker{.queue = std::move(first)};
    std::unique_lock lock(mutex);
    do {
      // The lock is held from the last job's end until this thread is idle, so whoever comes next finds it so.
      while (!worker.queue->jobs.empty()) {
        take_job(worker, lock);
      }
      std::exchange(worker.queue, nullptr)->is_served = false;
    } while (worker.context && wait_for_queue(worker, lock));
  }

  static void take_job(Worker& worker, std::unique_lock<std::mutex>& lock) {
    const std::shared_ptr<Job> job = std::move(worker.queue->jobs.front());
    worker.queue->jobs.pop_front();
    lock.unlock();
    const std::string source = std::move(job->source);
    try {
      if (!worker.context) worker.context.emplace([&worker] { return worker.queue->is_abandoned.load(); });
      job->translation = worker.context->translate(source, job->dialect);
    } catch (...) {
      job->failure = std::current_exception();
    }
    lock.lock();
    job->is_done = true;
    worker.queue->progress.notify_one();

    if (!worker.context || (worker.context->is_usable() && source.size() <= kLargeSource)) return;
    lock.unlock();
    worker.context.reset();
    lock.lock();
  }

  bool wait_for_queue(Worker& worker, std::unique_lock<std::mutex>& lock) {
    const auto is_called = [&worker] { return worker.queue != nullptr; };
    idle_.push_back(&worker);
    if (worker.called.wait_for(lock, kShortStay, is_called)) return true;
    if (has_dismissed_ && idle_.size() == 1 && worker.called.wait_for(lock, kLongStay, is_called)) return true;
    std::erase(idle_, &worker);
    has_dismissed_ |= idle_.empty();
    return false;
  }

  std::vector<Worker*> idle_;
  /// Whether the last idle thread has ever left.
  bool has_dismissed_ = false;
};

Translator::Translator() = default;

Translator::~Translator() {
  abandon();
}

void Translator::abandon() {
  if (!queue_) return;
  const std::shared_ptr<Queue> queue = std::exchange(queue_, nullptr);
  started_.clear();
  const std::scoped_lock lock(Pool::get().mutex);
  queue->jobs.clear();
  queue->is_abandoned = true;
}

void Translator::start(const std::string& key, std::string_view source, const Dialect& dialect) {
  if (!queue_) queue_ = std::make_shared<Queue>();
  const auto earlier = started_.find(key);
  const auto job =
      earlier != started_.end() ? earlier->second : std::make_shared<Job>(Job{std::string(source), dialect});

  const std::scoped_lock lock(Pool::get().mutex);
  if (earlier != started_.end()) {
    const auto place = std::ranges::find(queue_->jobs, job);
    if (place == queue_->jobs.end()) return;
    queue_->jobs.erase(place);
  }
  Pool::get().serve(queue_);
  queue_->jobs.push_front(job);
  started_.emplace(key, job);
}

std::optional<Translation> Translator::translate(const std::string& key, std::string_view source,
                                                 const Dialect& dialect, const std::function<bool()>& should_stop) {
  start(key, source, dialect);
  const std::shared_ptr<Job> job = std::move(started_.extract(key).mapped());
  const auto ends_soon = [&] {
    std::unique_lock lock(Pool::get().mutex);
    return queue_->progress.wait_for(lock, kStopCheckPeriod, [&job] { return job->is_done; });
  };
  while (!should_stop()) {
    if (!ends_soon()) continue;
    if (job->failure) std::rethrow_exception(std::exchange(job->failure, nullptr));
    return std::move(job->translation);
  }
  abandon();
  return std::nullopt;
}

}  // namespace tickloop::modules
