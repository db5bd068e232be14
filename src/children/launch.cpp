// Neither library call will do. uv_spawn() takes over SIGCHLD, and copies the page tables of the engine's whole heap.
// posix_spawn() cannot set a user or a umask, and gives only a pid, which a host that reaps may have freed already.
//
// So the child shares this process's memory until it has called exec, while the calling thread waits. Other threads run
// on. It must not allocate or lock, and makes bare system calls: the C library's setuid() would change all our threads.

#include "children/launch.hpp"

#include <fcntl.h>
#include <paths.h>
#include <pthread.h>
#include <sched.h>
#include <sys/syscall.h>
#include <unistd.h>

#include <algorithm>
#include <array>
#include <cerrno>
#include <csignal>
#include <cstdint>
#include <string_view>

/// clone() by its other name. ThreadSanitizer takes any call of the usual one for a fork.
// NOLINTNEXTLINE(bugprone-reserved-identifier,readability-identifier-naming)
extern "C" int __clone(int (*start)(void*), void* stack, int flags, void* argument, ...);

// A frame that exec cuts short would leave a sanitizer's marks on the parent's stack.
#define TICKLOOP_RUNS_IN_CHILD __attribute__((no_sanitize("address", "thread")))

namespace tickloop::children {
namespace {

/// All that the child needs, made ready for it.
struct Plan {
  const Program& program;
  int directory;
  std::optional<mode_t> umask;
  std::vector<int> descriptors;
  /// The files to try, in order.
  std::vector<std::string> candidates;
  /// The shell, and then the program's arguments. The first is used only for a script with no "#!" line.
  std::vector<const char*> arguments;
  std::vector<const char*> environment;
  /// The child's answer: the errno that stopped it.
  int error = 0;
};

std::string_view search_path(const Program& program) {
  constexpr std::string_view kName = "PATH=";
  for (const std::string_view variable : program.environment) {
    if (variable.starts_with(kName)) return variable.substr(kName.size());
  }
  return _PATH_DEFPATH;
}

std::vector<std::string> candidates_for(const Program& program) {
  if (program.file.find('/') != std::string::npos) return {program.file};
  std::vector<std::string> candidates;
  const std::string_view path = search_path(program);
  for (std::size_t start = 0; start <= path.size();) {
    const std::size_t end = std::min(path.find(':', start), path.size());
    const std::string folder(path.substr(start, end - start));
    candidates.push_back(folder.empty() ? program.file : folder + '/' + program.file);
    start = end + 1;
  }
  return candidates;
}

std::vector<const char*> null_terminated(std::vector<const char*> start, const std::vector<std::string>& strings) {
  for (const std::string& string : strings) {
    start.push_back(string.c_str());
  }
  start.push_back(nullptr);
  return start;
}

// Each step returns whether it worked, and leaves errno if not.

TICKLOOP_RUNS_IN_CHILD bool enter_folder(const Plan& plan) {
  if (plan.directory != AT_FDCWD && syscall(SYS_fchdir, plan.directory) < 0) return false;
  return plan.program.folder.empty() || syscall(SYS_chdir, plan.program.folder.c_str()) == 0;
}

TICKLOOP_RUNS_IN_CHILD bool place_descriptors(std::vector<int>& sources) {
  const int count = static_cast<int>(sources.size());
  // A source among the targets could be overwritten before its turn.
  for (int& source : sources) {
    if (source < 0 || source >= count) continue;
    source = static_cast<int>(syscall(SYS_fcntl, source, F_DUPFD_CLOEXEC, count));
    if (source < 0) return false;
  }
  for (int target = 0; target < count; ++target) {
    if (sources[target] < 0) {
      syscall(SYS_close, target);
      continue;
    }
    if (syscall(SYS_dup3, sources[target], target, 0) < 0) return false;
    // Programs expect their standard streams to block.
    if (target <= STDERR_FILENO) syscall(SYS_fcntl, target, F_SETFL, syscall(SYS_fcntl, target, F_GETFL) & ~O_NONBLOCK);
  }
  syscall(SYS_close_range, count, ~0U, 0);
  return true;
}

TICKLOOP_RUNS_IN_CHILD bool take_identity(const Program& program) {
  // Only root may drop its groups, and only root has any need to.
  if (program.user || program.group) syscall(SYS_setgroups, 0, nullptr);
  if (program.group && syscall(SYS_setgid, *program.group) < 0) return false;
  return !program.user || syscall(SYS_setuid, *program.user) == 0;
}

TICKLOOP_RUNS_IN_CHILD void reset_signals() {
  // As the kernel's sigaction, that is the default action. As its sigset_t, it is the empty set.
  static constexpr std::array<std::uint64_t, 4> kZeros{};
  for (int signal = 1; signal < NSIG; ++signal) {
    syscall(SYS_rt_sigaction, signal, kZeros.data(), nullptr, sizeof(std::uint64_t));
  }
  syscall(SYS_rt_sigprocmask, SIG_SETMASK, kZeros.data(), nullptr, sizeof(std::uint64_t));
}

/// Does as execvp() does, but along the child's PATH. Returns an errno, if it returns.
TICKLOOP_RUNS_IN_CHILD int execute(Plan& plan) {
  bool was_refused = false;
  for (const std::string& file : plan.candidates) {
    syscall(SYS_execve, file.c_str(), &plan.arguments[1], plan.environment.data());
    if (errno == ENOEXEC) {
      plan.arguments[1] = file.c_str();
      syscall(SYS_execve, _PATH_BSHELL, plan.arguments.data(), plan.environment.data());
      return errno;
    }
    if (errno != EACCES && errno != ENOENT && errno != ENOTDIR) return errno;
    was_refused = was_refused || errno == EACCES;
  }
  return was_refused ? EACCES : errno;
}

TICKLOOP_RUNS_IN_CHILD int become_program(void* argument) {
  Plan& plan = *static_cast<Plan*>(argument);
  if (plan.program.detached) syscall(SYS_setsid);
  if (plan.umask) syscall(SYS_umask, *plan.umask);
  if (enter_folder(plan) && place_descriptors(plan.descriptors) && take_identity(plan.program)) {
    reset_signals();
    plan.error = execute(plan);
  } else {
    plan.error = errno;
  }
  return EXIT_FAILURE;
}

std::variant<Child, int> start(Plan& plan) {
  constexpr std::size_t kStackSize = std::size_t{64} * 1024;
  std::vector<std::byte> stack(kStackSize);
  // None of the process's handlers may run in the child, on the memory that the two share.
  sigset_t every_signal;
  sigset_t usual_mask;
  sigfillset(&every_signal);
  pthread_sigmask(SIG_SETMASK, &every_signal, &usual_mask);
  int pidfd = -1;
  const pid_t pid = __clone(become_program, stack.data() + stack.size(), CLONE_VM | CLONE_VFORK | CLONE_PIDFD | SIGCHLD,
                            &plan, &pidfd);
  const int error = errno;
  pthread_sigmask(SIG_SETMASK, &usual_mask, nullptr);
  if (pid < 0) return -error;

  Child child(pid, pidfd);
  if (plan.error == 0) return child;
  child.wait();
  return -plan.error;
}

}  // namespace

std::variant<Child, int> launch(const Program& program, const files::WorkingDirectory& directory, Wiring& wiring) {
  Plan plan{.program = program,
            .directory = directory.descriptor(),
            .umask = directory.own_umask(),
            .descriptors = wiring.child_descriptors(),
            .candidates = candidates_for(program),
            .arguments = null_terminated({_PATH_BSHELL}, program.arguments),
            .environment = null_terminated({}, program.environment)};
  if (program.arguments.empty()) plan.arguments = null_terminated({_PATH_BSHELL, program.file.c_str()}, {});
  std::variant<Child, int> started = start(plan);
  wiring.close_child_ends();
  return started;
}

}  // namespace tickloop::children
