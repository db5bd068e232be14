// Starting programs, and the channel to a parent that started this one with fork().

#include <fcntl.h>

#include "bindings/services.hpp"
#include "boundary/access.hpp"
#include "boundary/handle_binding.hpp"
#include "boundary/outcome.hpp"
#include "children/blocking_run.hpp"
#include "children/launch.hpp"
#include "children/process.hpp"
#include "files/descriptors.hpp"
#include "io/stream.hpp"

namespace tickloop::bindings {
namespace {

/// What one of a child's descriptors is to be.
struct ChildSlot {
  enum class Type { ignore, pipe, descriptor, stream };

  Type type = Type::ignore;
  /// One of the script's descriptors, or the id of one of its streams.
  std::optional<std::int64_t> source;
  /// What reports call a pipe.
  std::optional<std::string> label;

  static constexpr auto kScriptName = "Slot";
  static void fields(auto field) {
    field("type", &ChildSlot::type);
    field("source", &ChildSlot::source);
    field("label", &ChildSlot::label);
  }
};

struct ChildProgram : children::Program {
  std::vector<ChildSlot> slots;

  static constexpr auto kScriptName = "Program";
  static void fields(auto field) {
    field("file", &Program::file);
    field("args", &Program::arguments);
    field("envPairs", &Program::environment);
    field("cwd", &Program::folder);
    field("detached", &Program::detached);
    field("uid", &Program::user);
    field("gid", &Program::group);
    field("slots", &ChildProgram::slots);
  }
};

struct StartedChild {
  /// 0 or libuv's error. A child that did not start has no pid and no handle, but may have pipes, which are at an end.
  int status = 0;
  int pid = 0;
  io::HandleId handle = 0;
  /// For each slot, the id of a stream if it is a pipe.
  std::vector<std::optional<io::HandleId>> pipes;

  static constexpr auto kScriptName = "Started";
  static void fields(auto field) {
    field("status", &StartedChild::status);
    field("pid", &StartedChild::pid);
    field("handle", &StartedChild::handle);
    field("pipes", &StartedChild::pipes);
  }
};

struct ChildLimits : children::RunLimits {
  static constexpr auto kScriptName = "Limits";
  static void fields(auto field) {
    field("timeout", &RunLimits::timeout_ms);
    field("maxBuffer", &RunLimits::max_bytes);
    field("killSignal", &RunLimits::kill_signal);
  }
};

struct FinishedChild : children::RunResult {
  int pid = 0;

  static constexpr auto kScriptName = "Finished";
  static void fields(auto field) {
    field("pid", &FinishedChild::pid);
    field("status", &Ending::status);
    field("signal", &Ending::signal);
    field("error", &RunResult::error);
    field("output", &RunResult::output);
  }
};

/// -1 unless the descriptor or the stream is the script's, and open.
int descriptor_to_lend(const ChildSlot& slot, const Services& services) {
  const std::int64_t source = slot.source.value_or(-1);
  if (slot.type == ChildSlot::Type::descriptor) {
    const files::SharedFile file = services.descriptors.find(static_cast<int>(source));
    return file ? file->fd : -1;
  }
  const auto* const stream = services.handles.find<io::Stream>(static_cast<io::HandleId>(source));
  return stream == nullptr ? -1 : stream->descriptor();
}

int wire_slot(const ChildSlot& slot, const Services& services, children::Wiring& wiring) {
  if (slot.type == ChildSlot::Type::ignore) return wiring.add_nothing();
  if (slot.type == ChildSlot::Type::pipe) return wiring.add_pipe();
  const int fd = descriptor_to_lend(slot, services);
  if (fd < 0) return UV_EBADF;
  wiring.add_borrowed(fd);
  return 0;
}

/// The one way to a child.
std::variant<children::Child, int> launch_child(const ChildProgram& program, const Services& services,
                                                children::Wiring& wiring) {
  boundary::require_access(services.options.child_processes, "child processes", "child_processes");
  for (const ChildSlot& slot : program.slots) {
    if (const int status = wire_slot(slot, services, wiring); status < 0) return status;
  }
  return children::launch(program, services.working_directory, wiring);
}

StartedChild start_child(const ChildProgram& program, std::string command, const Services& services) {
  children::Wiring wiring;
  auto launched = launch_child(program, services, wiring);
  auto* const child = std::get_if<children::Child>(&launched);
  StartedChild started{.status = child == nullptr ? std::get<int>(launched) : 0};
  if (started.status == UV_EMFILE || started.status == UV_ENFILE) return started;

  // Node lists the pipes before the process.
  started.pipes.resize(wiring.size());
  for (std::size_t index = 0; index < wiring.size(); ++index) {
    const int fd = wiring.take_pipe(index);
    if (fd >= 0)
      started.pipes[index] = children::open_pipe(services.handles, fd, program.slots[index].label.value_or(""));
  }
  if (child == nullptr) return started;
  started.pid = child->pid();
  started.handle = services.handles.open<children::Process>(std::move(*child), std::move(command)).id();
  return started;
}

boundary::OrError<FinishedChild> run_child(const ChildProgram& program, const ChildLimits& limits,
                                           std::span<const std::byte> input, const Services& services) {
  const auto began = std::chrono::steady_clock::now();
  children::Wiring wiring;
  auto launched = launch_child(program, services, wiring);
  auto* const child = std::get_if<children::Child>(&launched);
  if (child == nullptr) return std::get<int>(launched);

  std::optional<children::RunResult> result = run_to_end(*child, wiring, input, limits, services.stop_requested);
  if (!result) {
    services.end({});
    return int{UV_ECANCELED};
  }
  if (loop::Clock& clock = services.loop.clock(); clock.kind() == loop::Clock::Kind::simulated) {
    clock.advance_to(clock.now() + (std::chrono::steady_clock::now() - began));
  }
  if (loop::Policy* const policy = services.loop.policy()) policy->note_outsider();
  return FinishedChild{std::move(*result), child->pid()};
}

}  // namespace

void define_children(Binding& binding, const Services& services) {
  binding.def("start", [&](const ChildProgram& program, std::string command) {
    return start_child(program, std::move(command), services);
  });
  binding.def("run", [&](const ChildProgram& program, const ChildLimits& limits, std::span<const std::byte> input) {
    return run_child(program, limits, input, services);
  });

  boundary::HandleBinding<children::Process> processes(binding, services.handles);
  processes.notice(children::Process::kExited);
  processes.def("kill", &children::Process::kill);

  // Gives nothing unless the process inherited that descriptor, and no runtime has taken it yet.
  binding.def("openParentChannel", [&](int fd) -> std::optional<io::HandleId> {
    if (!services.options.inherited_descriptors || fd <= STDERR_FILENO) return std::nullopt;
    if (fcntl(fd, F_GETFD) != 0 || uv_guess_handle(fd) != UV_NAMED_PIPE) return std::nullopt;
    fcntl(fd, F_SETFD, FD_CLOEXEC);
    return children::open_pipe(services.handles, fd, "messages from the parent process");
  });
}

}  // namespace tickloop::bindings
