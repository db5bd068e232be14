#pragma once

namespace tickloop::engine {

/// Tells the engine to reserve less address space, if the process may not have all that it would. Throws
/// std::runtime_error, naming the limit, if even that is too much: the engine would abort. Must precede the first
/// context.
void fit_address_space();

}  // namespace tickloop::engine
