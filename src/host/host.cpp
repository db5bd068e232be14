#include "host/host.hpp"

#include "host/exceptions.hpp"

namespace tickloop::host {

Host::Host(Gate& gate, engine::Context& context, bindings::Dispatcher& dispatcher, loop::Loop& loop,
           const std::shared_ptr<io::Mailbox>& mailbox)
    : gate_(gate),
      context_(context),
      dispatcher_(dispatcher),
      loop_(loop),
      link_(std::make_shared<Link>(*this, mailbox)) {}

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
  gate_.call_script([&] {
    dispatcher_.run_callback([&] {
      failure = capture_failure(*this, work);
      finished = true;
    });
  });
  if (!finished) throw script_ended();
  if (failure) std::rethrow_exception(failure);
}

void Host::enqueue(std::function<void()> work) {
  loop_.enqueue([this, work = std::move(work)] {
    const engine::Context::Scope scope(context_);
    work();
  });
}

std::shared_ptr<Handle> Host::keep(engine::Value value) {
  const Id id = new_id();
  root(id, value);
  return std::make_shared<Handle>(link_, id);
}

engine::Value Host::find(const Handle& handle) {
  if (handle.link != link_) throw UsageError("a script's function cannot pass to another Runtime");
  return roots_.at(handle.id).get();
}

engine::Value Host::bridge(std::string_view name) {
  engine::Root& root = bridge_[name];
  if (!root) root = engine::Root(dispatcher_.unit("core/host/bridge").get(name));
  return root.get();
}

engine::Value tasks_binding(Host& host) {
  const engine::Value binding = host.context().object();
  // Through the mailbox, which wakes this runtime's loop: the caller may be running in another runtime's poll().
  host.context().define(binding, "queueTask", [&host](const engine::Arguments& args) {
    host.link()->post([task = host.keep(args[0])](Host& owner) {
      owner.enqueue([&owner, task] { owner.dispatcher().dispatch(owner.find(*task)); });
    });
  });
  return binding;
}

}  // namespace tickloop::host
