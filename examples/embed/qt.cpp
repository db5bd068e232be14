// A script on Qt's event loop, which watches one descriptor for it.

#include <QCoreApplication>
#include <QSocketNotifier>
#include <QTimer>
#include <tickloop/tickloop.hpp>

namespace {

/// Stands for any work that finishes in one of Qt's slots.
tickloop::Promise look_up(const std::string& name) {
  const tickloop::Promise promise("looking up " + name);
  QTimer::singleShot(5, [promise, name] { promise.resolve(name.size()); });
  return promise;
}

}  // namespace

int main(int argc, char** argv) {
  const QCoreApplication app(argc, argv);
  tickloop::Options options;
  options.grant_signals();  // The field's own name is one of Qt's macros.
  tickloop::Runtime js(options);
  js.module("host:scores").def("lookUp", look_up);
  js.load(argc > 1 ? argv[1] : "scores.ts");

  const QSocketNotifier wake_up(js.fd(), QSocketNotifier::Read);
  QObject::connect(&wake_up, &QSocketNotifier::activated, [&js] {
    js.poll();
    if (!js.alive()) QCoreApplication::quit();
  });
  if (js.alive()) QCoreApplication::exec();
  return js.run();  // Nothing is left to wait for, but the script gets its `exit` event and gives its status.
}
