#pragma once

// What the engine knows about promises, the stack and itself, and script cannot ask.

#include <vector>

#include "engine/support.hpp"
#include "engine/value.hpp"

namespace tickloop::engine {

/// A number that objects of one built-in kind (promises, dates, proxies...) share, whatever their prototypes. The
/// numbers differ between versions of the engine, so compare with that of a known object. A primitive gives -1.
int object_kind(Value value);

/// Whether the engine describes two objects with one structure. If so, they have the same prototype and, apart from
/// indices, the same own keys. If not, they still may. A primitive gives false.
bool have_same_shape(Value left, Value right);

/// Undefined unless `proxy` is one.
Value proxy_target(Value proxy);

enum class PromiseStatus { pending, fulfilled, rejected };

/// These three read the promise's memory unchecked: `promise` must be a real one, not a thenable or a proxy.
PromiseStatus promise_status(Value promise);
Value promise_result(Value promise);
/// Reliable only for a rejected promise.
bool promise_is_handled(Value promise);

/// `listener` gets (promise, reason) at the end of a drain, for each rejection that has no handler by then.
void on_unhandled_rejection(Value listener);

struct Frame {
  std::string function;
  std::string url;
  int line = 0;
  int column = 0;
};

/// The frames of script that are on the stack, innermost first. Runs no script.
std::vector<Frame> stack_frames(Context& context);

}  // namespace tickloop::engine
