// A console inside an application: each line of standard input runs in one runtime.

#include <iostream>
#include <tickloop/tickloop.hpp>

int main() {
  tickloop::Runtime js({.profile = tickloop::Profile::app});
  js.module("Script").constant("name", "arena");

  for (std::string line; !js.exit_status() && std::getline(std::cin, line); js.poll()) {
    try {
      std::cout << js.eval_line(line, {.as_text = true}).get<std::string>() << '\n';
    } catch (const tickloop::Error& error) {
      std::cout << error.what() << '\n';
    }
  }
}
