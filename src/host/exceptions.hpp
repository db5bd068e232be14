#pragma once

// How exceptions cross between the host and script.

#include <exception>
#include <functional>

#include "boundary/function.hpp"
#include "engine/value.hpp"

namespace tickloop::host {

class Host;

/// An Error that describes what script threw. If it reaches script again, it turns back into that very value.
std::exception_ptr exception_for_host(Host& host, engine::Value thrown);

/// The value that script sees for an exception of the host's.
engine::Value exception_for_script(Host& host, const std::exception_ptr& exception);

/// A script's function whose exceptions pass through exception_for_script().
engine::Value make_host_function(Host& host, boundary::FunctionSpec spec);

/// Runs `work`, and gives what it threw, if anything, in the form for the host. Only engine::Terminated passes.
std::exception_ptr capture_failure(Host& host, const std::function<void()>& work);

}  // namespace tickloop::host
