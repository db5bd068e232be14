#pragma once

#include <map>
#include <string>
#include <string_view>

namespace tickloop::modules {

/// The variables in the text of a .env file. As in Node, a line that sets none is passed over. docs/cli.md has the
/// form.
std::map<std::string, std::string> parse_env(std::string_view text);

}  // namespace tickloop::modules
