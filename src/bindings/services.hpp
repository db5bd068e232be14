#pragma once

#include <functional>
#include <memory>

#include "boundary/binding.hpp"

namespace tickloop {
struct Options;
namespace boundary {
struct Outcome;
}
namespace diagnostics {
class Recorder;
}
namespace files {
class Descriptors;
class Grants;
class WorkingDirectory;
}  // namespace files
namespace io {
class Console;
class Handles;
class Mailbox;
class Requests;
class Signals;
}  // namespace io
namespace loop {
class Loop;
class Worker;
}  // namespace loop
namespace modules {
struct Sources;
}
}  // namespace tickloop

namespace tickloop::bindings {

using boundary::Binding;

/// The parts of its runtime that a binding may use. They, and this, are there whenever script can run.
struct Services {
  const Options& options;
  loop::Loop& loop;
  loop::Worker& worker;
  io::Console& console;
  io::Handles& handles;
  io::Mailbox& mailbox;
  io::Requests& requests;
  io::Signals& signals;
  files::WorkingDirectory& working_directory;
  files::Descriptors& descriptors;
  std::shared_ptr<const files::Grants> grants;
  modules::Sources& sources;
  diagnostics::Recorder& recorder;
  /// Ends the script for good.
  std::function<void(boundary::Outcome)> end;
  /// Whether the host has called Runtime::stop(). A call that blocks asks this, and then calls end().
  std::function<bool()> stop_requested;
};

}  // namespace tickloop::bindings
