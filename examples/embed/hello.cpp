#include <iostream>
#include <tickloop/tickloop.hpp>

using namespace std::chrono_literals;

int main(int argc, char** argv) {
  tickloop::Options options;
  options.profile = tickloop::Profile::app;
  options.clock = tickloop::Clock::manual;
  options.max_callback_time = 50ms;

  tickloop::Runtime js(options);
  js.on_console([](tickloop::LogLevel, std::string_view line) { std::cout << "[plug-in] " << line << '\n'; });
  js.on_error([](const tickloop::Error& error) { std::cout << "[failed] " << error.what() << '\n'; });
  js.module("host:game").def("add", [](double a, double b) { return a + b; });
  js.load(argc > 1 ? argv[1] : "plugin.ts");

  while (js.alive()) {  // Your own loop: a frame lasts 16 ms.
    js.advance(16ms);
    js.poll();
  }
  std::cout << "the host goes on\n";
}
