// A script on a GLib main loop, which watches one descriptor for it.

#include <glib-unix.h>

#include <tickloop/tickloop.hpp>

namespace {

struct App {
  tickloop::Runtime js;
  GMainLoop* loop = g_main_loop_new(nullptr, FALSE);
};

gboolean on_readable(int /*fd*/, GIOCondition /*condition*/, gpointer data) {
  App& app = *static_cast<App*>(data);
  app.js.poll();
  if (app.js.alive()) return G_SOURCE_CONTINUE;
  g_main_loop_quit(app.loop);
  return G_SOURCE_REMOVE;
}

/// Stands for any work that finishes in one of GLib's callbacks.
tickloop::Promise look_up(const std::string& name) {
  struct Request {
    tickloop::Promise promise;
    std::string name;
  };
  const tickloop::Promise promise("looking up " + name);
  const auto finish = [](gpointer data) {
    const std::unique_ptr<Request> request(static_cast<Request*>(data));
    request->promise.resolve(request->name.size());
  };
  g_timeout_add_once(5, finish, new Request{promise, name});
  return promise;
}

}  // namespace

int main(int argc, char** argv) {
  App app;
  app.js.module("host:scores").def("lookUp", look_up);
  app.js.load(argc > 1 ? argv[1] : "scores.ts");

  g_unix_fd_add(app.js.fd(), G_IO_IN, on_readable, &app);
  if (app.js.alive()) g_main_loop_run(app.loop);
  g_main_loop_unref(app.loop);
  return app.js.run();  // Nothing is left to wait for, but the script gets its `exit` event and gives its status.
}
