#pragma once

// What keeps a host's script from misusing each native function that reaches outside the runtime.
// permissions_test.cpp tries every row, and fails if the bindings have a function that no row names.

#include <array>
#include <string_view>

namespace tickloop::test {

enum class Guard {
  reads_target,  ///< Needs a readable folder, and follows a link in the last place of its path.
  reads_entry,   ///< The same, but does not follow that link.
  writes_target,
  writes_entry,
  uses_descriptor,     ///< Needs a descriptor of the script's own.
  changes_descriptor,  ///< Needs one whose file is in a writable folder too.
  option,              ///< Needs a member of Options.
  needs_handle,        ///< Works only on a handle that a guarded function has made.
  harmless,            ///< Changes nothing outside the runtime, and tells nothing private.
};

struct GuardedNatives {
  std::string_view binding;
  /// Separated by spaces. NAME stands for NAMELater too.
  std::string_view names;
  Guard guard;
  /// For a path, what it must lead to: "file", "folder", "link" or "new". For an option, its name.
  std::string_view subject;
  /// Reaches the function. `it` is the path or descriptor, `own` is a writable file, and `$` calls a function of
  /// node:fs, in its sync form and then in its callback form.
  std::string_view call;
};

/// These bindings take no path, descriptor, address or process from script. Those of `modules` and `tls` that read
/// files have tests of their own, for Options::import_roots and Options::network.
constexpr std::string_view kSelfContainedBindings =
    "buffer compression crypto diagnostics ending handles http_parser inspect loop modules output ports process "
    "settings system_errors testing tls translator usage utf8";

constexpr auto kGuardedNatives = std::to_array<GuardedNatives>({
    {"files", "open", Guard::reads_target, "file", "$('open', it)"},
    {"files", "open", Guard::writes_target, "file", "$('open', it, 'r+')"},
    {"files", "open", Guard::writes_target, "file", "$('open', it, fs.constants.O_TRUNC)"},
    {"files", "open", Guard::writes_target, "new", "$('open', it, fs.constants.O_CREAT)"},
    {"files", "readFile", Guard::reads_target, "file", "$('readFile', it)"},
    {"files", "readFile", Guard::reads_target, "file", "process.loadEnvFile(it)"},
    {"files", "readFile", Guard::writes_target, "file", "$('readFile', it, { flag: 'w+' })"},
    {"files", "writeFile", Guard::writes_target, "new", "$('writeFile', it, 'x')"},
    {"files", "truncate", Guard::writes_target, "file", "$('truncate', it)"},
    {"files", "copyFile", Guard::reads_target, "file", "$('copyFile', it, own)"},
    {"files", "copyFile", Guard::writes_target, "new", "$('copyFile', own, it)"},
    {"files", "stat", Guard::reads_target, "file", "$('stat', it)"},
    {"files", "stat", Guard::reads_entry, "file", "$('lstat', it)"},
    {"files", "statfs", Guard::reads_target, "file", "$('statfs', it)"},
    {"files", "access", Guard::reads_target, "file", "$('access', it)"},
    {"files", "readlink", Guard::reads_entry, "link", "$('readlink', it)"},
    {"files", "realpath", Guard::reads_target, "file", "$('realpath', it)"},
    {"files", "chmod", Guard::writes_target, "file", "$('chmod', it, 0o600)"},
    {"files", "chown", Guard::writes_target, "file", "$('chown', it, -1, -1)"},
    {"files", "chown", Guard::writes_entry, "link", "$('lchown', it, -1, -1)"},
    {"files", "utimes", Guard::writes_target, "file", "$('utimes', it, 1, 1)"},
    {"files", "utimes", Guard::writes_entry, "link", "$('lutimes', it, 1, 1)"},
    {"files", "list", Guard::reads_target, "folder", "$('readdir', it)"},
    {"files", "list", Guard::reads_target, "folder", "$('glob', `${it}/*`)"},
    {"files", "opendir", Guard::reads_target, "folder", "$('opendir', it)"},
    {"files", "mkdir", Guard::writes_entry, "new", "$('mkdir', it)"},
    {"files", "mkdirs", Guard::writes_entry, "new", "$('mkdir', `${it}/a/b`, { recursive: true })"},
    {"files", "mkdtemp", Guard::writes_entry, "new", "$('mkdtemp', it)"},
    {"files", "rename", Guard::writes_entry, "file", "$('rename', it, own)"},
    {"files", "rename", Guard::writes_entry, "new", "$('rename', own, it)"},
    {"files", "link", Guard::writes_entry, "file", "$('link', it, `${own}-too`)"},
    {"files", "link", Guard::writes_entry, "new", "$('link', own, it)"},
    {"files", "symlink", Guard::writes_entry, "new", "$('symlink', own, it)"},
    {"files", "unlink", Guard::writes_entry, "file", "$('unlink', it)"},
    {"files", "rmdir", Guard::writes_entry, "folder", "$('rmdir', it)"},
    {"files", "removeTree", Guard::writes_entry, "folder", "$('rm', it, { recursive: true, force: true })"},
    {"files", "watch", Guard::reads_target, "file", "fs.watch(it).close()"},
    {"files", "addWatch", Guard::reads_target, "folder", "fs.watch(it, { recursive: true }).close()"},
    {"files", "watchByPolling", Guard::reads_target, "file", "fs.watchFile(it, () => {}).stop()"},
    {"files", "chdir", Guard::reads_target, "folder", "process.chdir(it)"},

    {"files", "read readInto", Guard::uses_descriptor, "", "$('read', it, Buffer.alloc(1), 0, 1, 0)"},
    {"files", "readToEnd", Guard::uses_descriptor, "", "$('readFile', it)"},
    {"files", "fstat", Guard::uses_descriptor, "", "$('fstat', it)"},
    {"files", "flush", Guard::uses_descriptor, "", "$('fsync', it)"},
    {"files", "listMore", Guard::uses_descriptor, "", "new fs.Dir(it, '', {}).readSync()"},
    {"files", "close", Guard::uses_descriptor, "", "$('close', it)"},
    {"files", "write", Guard::changes_descriptor, "", "$('write', it, 'x')"},
    {"files", "writeAll", Guard::changes_descriptor, "", "$('writeFile', it, 'x')"},
    {"files", "ftruncate", Guard::changes_descriptor, "", "$('ftruncate', it)"},
    {"files", "fchmod", Guard::changes_descriptor, "", "$('fchmod', it, 0o600)"},
    {"files", "fchown", Guard::changes_descriptor, "", "$('fchown', it, -1, -1)"},
    {"files", "futimes", Guard::changes_descriptor, "", "$('futimes', it, 1, 1)"},
    {"files", "removeWatch", Guard::needs_handle},
    {"files", "keepFiguresIn umask writeToConsole", Guard::harmless},

    {"sockets", "requireNetwork openSocket", Guard::option, "network", "require('net').connect(`${own}.socket`)"},
    {"sockets", "openServer", Guard::option, "network", "require('net').createServer().listen(0, '127.0.0.1')"},
    {"sockets", "connect bind localAddress peerAddress setNoDelay setKeepAlive resetOnClose listen",
     Guard::needs_handle},
    {"datagrams", "open", Guard::option, "network", "require('dgram').createSocket('udp4').bind(0, '127.0.0.1')"},
    {"datagrams",
     "bind connect send address setBroadcast setTTL setMulticastTTL setMulticastLoopback setMulticastInterface "
     "setMembership bufferSize",
     Guard::needs_handle},
    {"dns", "lookUp", Guard::option, "network", "require('dns/promises').lookup('localhost')"},
    {"dns", "lookUpService", Guard::option, "network", "require('dns/promises').lookupService('127.0.0.1', 1)"},

    {"streams", "openStandardInput", Guard::option, "standard_input", "process.stdin.toArray()"},
    {"streams", "setReading write writeText waitingBytes shutDown isTerminal setRawMode", Guard::needs_handle},
    {"signals", "kill", Guard::option, "signals", "process.kill(process.pid, 0)"},
    // Without Options::signals, a listener is never called: see io_test.cpp.
    {"signals", "listen stopListening", Guard::harmless},

    {"os", "hostName", Guard::option, "system_identity", "require('os').hostname()"},
    {"os", "currentUser", Guard::option, "system_identity", "require('os').userInfo()"},
    {"os", "interfaceAddresses", Guard::option, "system_identity", "require('os').networkInterfaces()"},
    {"os", "setPriority", Guard::option, "signals", "require('os').setPriority(require('os').getPriority())"},
    {"os", "systemNames processors availableParallelism freeMemory totalMemory loadAverages uptime getPriority",
     Guard::harmless},

    {"children", "start", Guard::option, "child_processes", "require('child_process').spawn('true')"},
    {"children", "run", Guard::option, "child_processes", "require('child_process').execFileSync('true')"},
    {"children", "kill", Guard::needs_handle},
    // It gives nothing without Options::inherited_descriptors.
    {"children", "openParentChannel", Guard::harmless},
});

}  // namespace tickloop::test
