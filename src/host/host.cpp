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
}

void Host::call(const std::function<void()>& work) {
  bool finished = false;
  std::exception_ptr failure;
  life_cycle_.call_script([&] {
    dispatcher_.run_callback([&] {
      failure = capture_failure(*this, work);
      finished = true;
    });
  });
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
  const Id id = new_id();
  root(id, value);
  return std::make_shared<KeptValue>(link_, id);
}

engine::Value Host::find(const KeptValue& handle) {
  if (handle.link != link_) throw UsageError("a script's function cannot pass to another Runtime");
  return roots_.at(handle.id).get();
}

engine::Value Host::bridge(std::string_view name) {
  engine::Root& root = bridge_[name];
  if (!root) root = engine::Root(dispatcher_.unit("core/host/bridge").get(name));
  return root.get();
}

}  // namespace tickloop::host
