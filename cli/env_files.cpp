#include "env_files.hpp"

#include <fmt/core.h>

#include <cstdlib>
#include <filesystem>
#include <tickloop/env_file.hpp>

#include "command_line.hpp"

namespace tickloop::cli {

void EnvFiles::read(const std::string& file) {
  try {
    std::map<std::string, std::string> later = read_env_file(file);
    later.merge(variables_);
    variables_ = std::move(later);
  } catch (const std::runtime_error& error) {
    throw CommandLineError(fmt::format("--env-file: {}", error.what()));
  }
}

void EnvFiles::read_if_exists(const std::string& file) {
  std::error_code error;
  if (std::filesystem::exists(file, error) || error) {
    read(file);
  } else {
    fmt::print(stderr, "{} not found. Continuing without it.\n", file);
  }
}

void EnvFiles::apply() const {
  for (const auto& [name, value] : variables_) {
    setenv(name.c_str(), value.c_str(), 0);
  }
}

}  // namespace tickloop::cli
