#pragma once

#include <filesystem>
#include <map>
#include <string>

namespace tickloop {

/// The variables in a .env file, for Options::environment. docs/cli.md has the form, which is that of `--env-file`.
///
/// Throws std::system_error if the file cannot be read, and std::runtime_error if it has over 16 MiB or a variable is
/// not UTF-8. The message names the file.
[[nodiscard]] std::map<std::string, std::string> read_env_file(const std::filesystem::path& file);

}  // namespace tickloop
