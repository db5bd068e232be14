#pragma once

// The whole public API.

#include "tickloop/diagnostics.hpp"
#include "tickloop/env_file.hpp"
#include "tickloop/error.hpp"
#include "tickloop/explore.hpp"
#include "tickloop/function.hpp"
#include "tickloop/keep_alive.hpp"
#include "tickloop/limits.hpp"
#include "tickloop/module.hpp"
#include "tickloop/options.hpp"
#include "tickloop/promise.hpp"
#include "tickloop/runtime.hpp"
#include "tickloop/script_object.hpp"
#include "tickloop/shared_array.hpp"
#include "tickloop/type.hpp"
#include "tickloop/value.hpp"
#include "tickloop/version.hpp"
