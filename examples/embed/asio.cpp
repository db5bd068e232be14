// A script on an Asio loop, whose host function does its work on a pool of threads.

#include <unistd.h>

#include <asio/io_context.hpp>
#include <asio/posix/stream_descriptor.hpp>
#include <asio/post.hpp>
#include <asio/thread_pool.hpp>
#include <iostream>
#include <tickloop/tickloop.hpp>

namespace {

void drive(tickloop::Runtime& js, asio::posix::stream_descriptor& wake_up) {
  js.poll();
  if (!js.alive()) return;
  wake_up.async_wait(asio::posix::descriptor_base::wait_read, [&](std::error_code error) {
    if (!error) drive(js, wake_up);
  });
}

}  // namespace

int main(int argc, char** argv) try {
  asio::io_context io;
  asio::thread_pool workers(2);
  tickloop::Runtime js;

  js.module("host:scores").def("lookUp", [&](const std::string& name) {
    const tickloop::Promise promise("looking up " + name);
    asio::post(workers, [promise, name] { promise.resolve(name.size()); });
    return promise;
  });
  js.load(argc > 1 ? argv[1] : "scores.ts");

  asio::posix::stream_descriptor wake_up(io, dup(js.fd()));  // Asio closes what it is given.
  drive(js, wake_up);
  io.run();
  return js.run();  // Nothing is left to wait for, but the script gets its `exit` event and gives its status.
} catch (const std::exception& error) {
  std::cerr << error.what() << '\n';
  return 1;
}
