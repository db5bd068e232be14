// Writes the TypeScript declarations of the native bindings, which the build checks js/ against.
//
//     declare_bindings FILE

#include <fstream>
#include <iostream>

#include "runtime/core.hpp"

int main(int argc, char** argv) try {
  if (argc != 2) throw std::invalid_argument("give the file to write");
  tickloop::runtime::Core core({});
  std::ofstream file;
  file.exceptions(std::ios::failbit | std::ios::badbit);
  file.open(argv[1]);
  file << "// Generated from the signatures in src/bindings.\n" << core.declare_bindings();
  file.close();
} catch (const std::exception& error) {
  std::cerr << "declare_bindings: " << error.what() << '\n';
  return 1;
}
