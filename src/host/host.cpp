#include "host/host.hpp"

#include "host/exceptions.hpp"

namespace tickloop::host {

Host::Host(LifeCycle& life_cycle, engine::Context& context, boundary::Dispatcher& dispatcher, loop::Loop& loop,
           const std::shared_ptr<io::Mailbox>& mailbox)
    : life_cycle_(life_cycle),
      context_(context),
      dispatcher_(dispatcher),
      loop_(loop),
      link_(std::make_shared<RuntimeLink>(*this, mailbox)) {
  context.attach(*this);
}

Host::~Host() {
  detach();
}

void Host::detach() {
  link_->host = nullptr;
  keep_alives_.clear();
  promises_.drop_all();
  futures_.fail_all();
  wrappers_.clear();
}

void Host::call(const std::function<void()>& work) {
  bool finished = false;
  std::exception_ptr failure;
  const auto attempt = [&] {
    failure = capture_failure(*this, work);
    finished = true;
  };
  life_cycle_.call_script([&] { dispatcher_.run_callback(std::cref(attempt)); });  // A copy would be allocated.
  if (!finished) throw script_ended();
  if (failure) std::rethrow_exception(failure);
}

void Host::enqueue(loop::Source source, std::function<void()> work) {
  loop_.enqueue(source, [this, work = std::move(work)] {
    const engine::Context::Scope scope(context_);
    work();
  });
}

std::shared_ptr<KeptValue> Host::keep(engine::Value value) {
  if (const auto known = handles_.find(value.raw()); known != handles_.end()) {
    if (std::shared_ptr<KeptValue> handle = known->second.lock()) return handle;
  }
  auto handle = std::make_shared<KeptValue>(link_, new_id());
  root(handle->id, value);
  handle->raw = value.raw();
  handles_[value.raw()] = handle;
  return handle;
}

void Host::release(Id id) {
  const auto kept = kept_.extract(id);
  if (!kept) return;
  // The release may have come from another thread, after the value had been given a new handle.
  const auto handle = handles_.find(kept.mapped().raw);
  if (handle != handles_.end() && handle->second.expired()) handles_.erase(handle);
}

engine::Value Host::find(const KeptValue& handle) {
  if (handle.link != link_) throw UsageError("a script's function or object cannot pass to another Runtime");
  return handle.raw != nullptr ? engine::Value(context_, handle.raw) : kept_.at(handle.id).root.get();
}

engine::Value Host::read_export(const KeptValue& entry, std::string_view name) {
  Kept& module = kept_.at(entry.id);
  if (const auto known = module.getters.find(name); known != module.getters.end()) return known->second.get().call();
  const engine::Value getter = bridge("findExport").call({module.root.get(), context_.from(name)});
  if (getter.is_undefined()) return getter;
  module.getters.emplace(name, getter);
  return getter.call();
}

engine::Value Host::bridge(std::string_view name, std::string_view unit) {
  engine::Root& root = bridge_[name];
  if (!root) root = engine::Root(dispatcher_.unit(unit).get(name));
  return root.get();
}

}  // namespace tickloop::host
