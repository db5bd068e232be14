#include "files/watchers.hpp"

#include <sys/stat.h>

#include <span>

namespace tickloop::files {
namespace {

constexpr loop::Kind kWatcher{"FSEventWrap", PendingWork::Kind::watcher, loop::Pace::free};
constexpr loop::Kind kPollingWatcher{"StatWatcher", PendingWork::Kind::watcher, loop::Pace::free};

}  // namespace

Watcher::Watcher(io::Handles& handles, const Path& path) : Handle(handles, kWatcher, path.text) {
  const Blame blame{"watch", &path.text};
  const Place place(path, Need::read, Last::target);
  std::string watched = path.start.spell(path.text);
  std::optional<io::Descriptor> pinned;
  if (place.is_walked()) {
    // inotify takes only a path. This one leads to the very file that was checked.
    pinned.emplace(blame.check(place.pin()), "open");
    struct stat status{};
    blame.check(attempt([&] { return fstat(pinned->get(), &status); }));
    is_folder_ = S_ISDIR(status.st_mode);
    watched = "/proc/self/fd/" + std::to_string(pinned->get()) + (is_folder_ ? "/." : "");
    own_name_ = path.text.substr(path.text.rfind('/') + 1);
  }
  uv_fs_event_init(handles.uv(), &uv_->fs_event);
  uv_->handle.data = this;
  const uv_fs_event_cb tell = [](uv_fs_event_t* handle, const char* name, int events, int /*status*/) {
    if (handle->data != nullptr) static_cast<Watcher*>(handle->data)->on_event(name == nullptr ? "" : name, events);
  };
  blame.check(uv_fs_event_start(&uv_->fs_event, tell, watched.c_str(), 0));
}

void Watcher::on_event(std::string_view name, int events) {
  if (!own_name_.empty() && (!is_folder_ || name == ".")) name = own_name_;
  const std::span<const std::byte> bytes = std::as_bytes(std::span(name));
  post(kChanged, (events & UV_RENAME) != 0, {bytes.begin(), bytes.end()});
}

PollingWatcher::PollingWatcher(io::Handles& handles, const std::string& path)
    : Handle(handles, kPollingWatcher, path) {}

}  // namespace tickloop::files
