#include "tickloop/runtime.hpp"

#include <utility>

#include "host/keep_alive.hpp"
#include "runtime/core.hpp"
#include "runtime/requirements.hpp"

namespace tickloop {
namespace {

/// `start` gets the object that js/core/modules/entry.ts fills in as an Entry.
template <class Start>
Exports run_entry(runtime::Core& core, Start start) {
  host::Host& host = core.host();
  const auto handle = std::make_shared<host::KeptValue>(host.link(), host.new_id());
  core.run_main([&](engine::Context& context, boundary::Dispatcher& dispatcher) {
    const engine::Value entry = context.object();
    host.root(handle->id, entry);
    entry.set("isNested", context.from(dispatcher.in_script()));
    entry.set("id", context.from(handle->id));
    entry.set("onLoaded", host.futures().begin_loading(handle->id));
    start(context, dispatcher, entry);
  });
  return Exports(handle);
}

}  // namespace

Runtime::Runtime(Options options) {
  runtime::check_requirements();
  core_ = std::make_shared<runtime::Core>(std::move(options));
}

Runtime::~Runtime() {
  core_->abandon();
}

runtime::Core& Runtime::core() const {
  core_->host().link()->check_thread();
  return *core_;
}

void Runtime::on_console(std::function<void(LogLevel, std::string_view)> handler) {
  core().console().set_handler(std::move(handler));
}

void Runtime::before_output(std::function<void()> handler) {
  core().console().set_before_output(std::move(handler));
}

void Runtime::on_error(std::function<void(const Error&)> handler) {
  core().set_error_handler(std::move(handler));
}

void Runtime::on_long_callback(std::chrono::nanoseconds period, std::function<void(const LongCallback&)> handler) {
  core().check_not_reentered("on_long_callback()");
  if (period.count() <= 0) throw std::invalid_argument("on_long_callback() needs a period of more than zero");
  core().limiter().on_long_callback(period, std::move(handler));
}

void Runtime::add_source(const std::string& name, std::string source) {
  core().modules().catalog.add_source(name, std::move(source));
}

Module Runtime::module(std::string name) {
  return {core().host().link(), std::move(name)};
}

std::string Runtime::declarations() const {
  return core().host().declarations().text();
}

KeepAlive Runtime::keep_alive(const std::string& label) {
  return KeepAlive(std::make_shared<host::KeepAliveState>(core().host().link(), label));
}

Exports Runtime::load(const std::filesystem::path& file) {
  return run_entry(core(), [&](engine::Context& context, boundary::Dispatcher& dispatcher, engine::Value entry) {
    dispatcher.dispatch(dispatcher.unit("core/modules/entry").get("runFile"), {entry, context.from(file.native())});
  });
}

Exports Runtime::eval(std::string_view source, const EvalOptions& options) {
  std::string_view mode = options.detect_commonjs ? "detect" : "module";
  if (options.print_result) mode = "print";
  return run_entry(core(), [&](engine::Context& context, boundary::Dispatcher& dispatcher, engine::Value entry) {
    dispatcher.dispatch(dispatcher.unit("core/modules/entry").get("runSource"),
                        {entry, context.from(source), context.from(options.name), context.from(mode)});
  });
}

Future Runtime::eval_line(std::string_view line, const LineOptions& options) {
  host::Host& host = core().host();
  std::optional<Future> result;
  host.call([&] {
    if (host.call_tracer()) host.call_tracer()(options.name);
    engine::Context& context = host.context();
    const engine::Value evaluate = host.dispatcher().unit("core/modules/line").get("evaluateLine");
    result = host.futures().watch(
        evaluate.call({context.from(line), context.from(options.name), context.from(options.as_text)}));
  });
  return *result;
}

int Runtime::run() {
  return core().run();
}

void Runtime::poll(std::optional<std::chrono::nanoseconds> budget) {
  core().poll(budget);
}

bool Runtime::alive() const {
  return core().alive();
}

std::optional<Runtime::TimePoint> Runtime::next_deadline() const {
  if (exit_status()) return std::nullopt;
  const std::optional<loop::Instant> deadline = core().loop().next_deadline();
  if (!deadline) return std::nullopt;
  return core().loop().clock().to_real(*deadline);
}

int Runtime::fd() const {
  return core().driver().fd();
}

Runtime::TimePoint Runtime::now() const {
  const loop::Clock& clock = core().loop().clock();
  return clock.to_real(clock.now());
}

void Runtime::advance(std::chrono::nanoseconds duration) {
  core().advance(duration);
}

void Runtime::post_function(std::function<void()> function) {
  if (!function) throw UsageError("post() needs a function");
  core_->driver().mailbox()->post_work(std::move(function));
}

void Runtime::stop() {
  core_->stop();
}

void Runtime::suspend() {
  core_->driver().set_suspended(true);
}

void Runtime::resume() {
  core_->driver().set_suspended(false);
}

std::optional<int> Runtime::exit_status() const {
  const auto& outcome = core().outcome();
  return outcome ? std::optional(outcome->status) : std::nullopt;
}

std::optional<ExitReason> Runtime::exit_reason() const {
  const auto& outcome = core().outcome();
  if (!outcome) return std::nullopt;
  return outcome->error ? ExitReason::error : outcome->reason;
}

std::vector<PendingWork> Runtime::pending() const {
  return core().pending();
}

std::vector<WaitingFunction> Runtime::waiting() const {
  return core().recorder().waiting();
}

Explanation Runtime::explanation() const {
  Explanation facts{.pending = pending(), .waiting = waiting(), .disturbances = core().recorder().disturbances()};
  if (exit_reason() == ExitReason::exit) facts.exit = core().recorder().exit_stack();
  return facts;
}

Usage Runtime::usage() const {
  return core().usage();
}

ScheduleReport Runtime::schedule_report() const {
  runtime::ScheduledRun* const run = core().scheduled_run();
  return run == nullptr ? ScheduleReport() : run->director().report();
}

void Runtime::close_traces() {
  core_->close_traces();
}

std::optional<std::string> Runtime::exit_result() const {
  const auto& outcome = core().outcome();
  return outcome ? outcome->result : std::nullopt;
}

}  // namespace tickloop
