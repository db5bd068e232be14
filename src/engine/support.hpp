#pragma once

// Which engines tickloop runs on, and how it refuses the others. cmake/LinkedLibraries.cmake has the range of versions.

#include <string>
#include <string_view>

namespace tickloop::engine {

/// The version of the engine that is loaded, such as "2.50.6".
std::string version();

/// Throws std::runtime_error with the version found, the versions supported and `reason`, which is a clause such as
/// "it is too old".
[[noreturn]] void refuse(std::string_view reason);

/// Refuses an engine that did not accept the option of this name.
void require_option(std::string_view name, bool was_set);

/// Refuses an engine whose version is outside the supported range. It calls nothing private.
void require_supported_version();

}  // namespace tickloop::engine
