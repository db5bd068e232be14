#pragma once

#include <string_view>

namespace tickloop::modules {

/// Whether js/transform might change a script that the engine accepts as it is. A false alarm, as from a string or a
/// comment, costs only a parse. The answer is never wrong the other way, wherever comments and line breaks stand.
bool may_need_rewriting(std::string_view text);

}  // namespace tickloop::modules
