#include "files/watchers.hpp"

#include <sys/stat.h>

#include <span>

namespace tickloop::files {
namespace {

constexpr loop::Kind kWatcher{"FSEventWrap", PendingWork::Kind::watcher, loop::Pace::free};
constexpr loop::Kind kPollingWatcher{"StatWatcher", PendingWork::Kind::watcher, loop::Pace::free};

}  // namespace

Watcher::Watcher(io::Handles& handles, const Path& path) : Handle(handles, kWatcher, path.text) {
  add(0, path);
}

Watcher::Watcher(io::Handles& handles, const std::string& polled) : Handle(handles, kPollingWatcher, polled) {}

void Watcher::add(int key, const Path& path) {
  const Blame blame{"watch", &path.text};
  const Place place(path, Need::read, Last::target);
  auto watch = std::make_unique<Watch>(Watch{.owner = this, .key = key});
  std::string watched = path.start.spell(path.text);
  std::optional<io::Descriptor> pinned;
  if (place.is_walked()) {
    // inotify takes only a path. This one leads to the very file that was checked.
    pinned.emplace(blame.check(place.pin()), "open");
    struct stat status{};
    blame.check(attempt([&] { return fstat(pinned->get(), &status); }));
    // A link has taken its place since the check.
    if (S_ISLNK(status.st_mode)) blame.fail(-ELOOP);
    watch->is_folder = S_ISDIR(status.st_mode);
    watched = "/proc/self/fd/" + std::to_string(pinned->get()) + (watch->is_folder ? "/." : "");
    watch->own_name = path.text.substr(path.text.rfind('/') + 1);
  }
  uv_fs_event_init(handles().uv(), &watch->uv->fs_event);
  watch->uv->handle.data = watch.get();
  const uv_fs_event_cb tell = [](uv_fs_event_t* handle, const char* name, int events, int /*status*/) {
    const auto* const told = static_cast<const Watch*>(handle->data);
    if (told != nullptr) told->owner->on_event(*told, name == nullptr ? "" : name, events);
  };
  blame.check(uv_fs_event_start(&watch->uv->fs_event, tell, watched.c_str(), 0));
  watches_[key] = std::move(watch);
}

void Watcher::on_event(const Watch& watch, std::string_view name, int events) {
  if (!watch.own_name.empty() && (!watch.is_folder || name == ".")) name = watch.own_name;
  const std::span<const std::byte> bytes = std::as_bytes(std::span(name));
  post(kChanged, watch.key, (events & UV_RENAME) != 0, {bytes.begin(), bytes.end()});
}

}  // namespace tickloop::files
