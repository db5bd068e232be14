#pragma once

// The whole public API.

#include "tickloop/diagnostics.hpp"
#include "tickloop/error.hpp"
#include "tickloop/options.hpp"
#include "tickloop/runtime.hpp"
#include "tickloop/version.hpp"
