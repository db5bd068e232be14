// File operations. Each is described once, and script gets it twice: NAME does it now, and NAMELater as a request.
// Either gives a Failure in place of its result. src/files/place.hpp enforces the script's Options.

#include <sys/stat.h>

#include "bindings/file_casts.hpp"
#include "boundary/handle_binding.hpp"
#include "boundary/request.hpp"
#include "files/contents.hpp"
#include "files/folders.hpp"
#include "files/watchers.hpp"
#include "io/console.hpp"
#include "modules/sources.hpp"

namespace tickloop::bindings {
namespace {

using files::Figures;
using files::Path;
using files::Position;
using files::SharedFile;

constexpr loop::Kind kFileCallback{"FSReqCallback", PendingWork::Kind::request, loop::Pace::still};
constexpr loop::Kind kFilePromise{"FSReqPromise", PendingWork::Kind::request, loop::Pace::still};

template <class Result>
using OrFailure =
    std::conditional_t<std::is_void_v<Result>, std::optional<FileFailure>,
                       std::variant<std::conditional_t<std::is_void_v<Result>, bool, Result>, FileFailure>>;

template <class Work, class Result = std::invoke_result_t<Work&>>
OrFailure<Result> or_failure(Work&& work) {
  try {
    if constexpr (std::is_void_v<Result>) {
      work();
      return std::nullopt;
    } else {
      return work();
    }
  } catch (files::Failure& failure) {
    return FileFailure{std::move(failure)};
  }
}

/// There is one of these for each type of result, and not for each operation, which keeps this file quick to compile.
template <class Result>
io::Request<OrFailure<Result>> start_file_work(io::Requests& requests, bool for_promise, std::string label,
                                               std::function<Result()> work) {
  return requests.start(for_promise ? kFilePromise : kFileCallback, std::move(label),
                        [work = std::move(work)]() mutable {
                          OrFailure<Result> result = or_failure(work);
                          // Lets go of its file, which the script may close as soon as it hears.
                          work = nullptr;
                          return result;
                        });
}

std::string subject_of(const Path& path) {
  return path.text;
}
std::string subject_of(const SharedFile& file) {
  return file ? file->name : "a closed file";
}
std::string subject_of(const Surrendered& closing) {
  return subject_of(closing.file);
}

template <class Argument>
Argument owned(Argument argument) {
  if constexpr (std::same_as<Argument, Input>) argument.own();
  return argument;
}

class FileOperations {
 public:
  FileOperations(Binding& binding, io::Requests& requests) : binding_(binding), requests_(requests) {}

  /// A report shows `doing` before the first argument, as in "reading /etc/hosts".
  template <class Operation>
  void def(const std::string& name, const char* doing, Operation operation) {
    def(name, doing, +operation, detail::TypesOf<Operation>());
  }

 private:
  template <class Function, class Result, class First, class... Others>
  void def(const std::string& name, const char* doing, Function* operation,
           detail::Types<Result, First, Others...> /*types*/) {
    binding_.def(name, [operation](std::decay_t<First> first, Others... others) {
      return or_failure([&] { return operation(first, others...); });
    });
    binding_.def(name + "Later", [&requests = requests_, doing, operation](bool for_promise, std::decay_t<First> first,
                                                                           std::decay_t<Others>... others) {
      std::string label = doing + (' ' + subject_of(first));
      return start_file_work<Result>(
          requests, for_promise, std::move(label),
          [operation, first = std::move(first), ... others = owned(std::move(others))]() mutable {
            return operation(first, others...);
          });
    });
  }

  Binding& binding_;
  io::Requests& requests_;
};

void define_contents(FileOperations& fs) {
  fs.def("open", "opening",
         [](const Path& path, int flags, mode_t mode) { return files::open(path, flags, mode, {"open", &path.text}); });
  fs.def("close", "closing", [](Surrendered& closing) { files::close(std::move(closing.file)); });
  fs.def("read", "reading", [](const SharedFile& file, int length, Position position) {
    Output output{boundary::Bytes(static_cast<std::size_t>(length))};
    output.bytes.resize(files::read(file, output.bytes, position));
    return output;
  });
  fs.def("write", "writing", [](const SharedFile& file, const Input& data, Position position) {
    return static_cast<double>(files::write(file, data.bytes(), position));
  });
  fs.def("readFile", "reading",
         [](const Path& path, int flags, bool as_text) { return Output{files::read_file(path, flags), as_text}; });
  fs.def("readToEnd", "reading",
         [](const SharedFile& file, bool as_text) { return Output{files::read_to_end(file), as_text}; });
  fs.def("writeFile", "writing", [](const Path& path, const Input& data, int flags, mode_t mode, bool flush) {
    SharedFile file = io::first_step([&] { return files::open(path, flags, mode, {"open", &path.text}); });
    files::write_all(file, data.bytes());
    if (flush) files::flush(file, false);
    files::close(std::move(file));
  });
  fs.def("writeAll", "writing",
         [](const SharedFile& file, const Input& data) { files::write_all(file, data.bytes()); });
  fs.def("truncate", "truncating", [](const Path& path, double length) {
    files::truncate(files::open(path, O_RDWR, 0, {"open", &path.text}), length);
  });
  fs.def("ftruncate", "truncating", [](const SharedFile& file, double length) { files::truncate(file, length); });
  fs.def("flush", "flushing", [](const SharedFile& file, bool only_data) { files::flush(file, only_data); });
  fs.def("copyFile", "copying", [](const Path& from, const Path& to, int mode) { files::copy_file(from, to, mode); });
}

void define_metadata(FileOperations& fs) {
  fs.def("stat", "examining",
         [](const Path& path, bool follow, bool must_exist) { return files::status_of(path, follow, must_exist); });
  fs.def("fstat", "examining", [](const SharedFile& file) { return files::status_of(file); });
  fs.def("statfs", "examining", [](const Path& path) { return files::file_system_of(path); });
  fs.def("access", "examining",
         [](const Path& path, int mode) { return static_cast<double>(files::access(path, mode)); });
  fs.def("readlink", "reading the link",
         [](const Path& path, bool as_text) { return Output::of(files::link_target(path), as_text); });
  fs.def("realpath", "resolving", [](const Path& path, bool as_text) {
    return Output::of(files::real_path(path, {"realpath", &path.text}), as_text);
  });
  fs.def("chmod", "setting the mode of", [](const Path& path, mode_t mode) { files::set_mode(path, mode); });
  fs.def("fchmod", "setting the mode of", [](const SharedFile& file, mode_t mode) { files::set_mode(file, mode); });
  fs.def("chown", "setting the owner of",
         [](const Path& path, double user, double group, bool follow) { files::set_owner(path, user, group, follow); });
  fs.def("fchown", "setting the owner of",
         [](const SharedFile& file, double user, double group) { files::set_owner(file, user, group); });
  fs.def("utimes", "setting the times of", [](const Path& path, double accessed, double modified, bool follow) {
    files::set_times(path, accessed, modified, follow);
  });
  fs.def("futimes", "setting the times of",
         [](const SharedFile& file, double accessed, double modified) { files::set_times(file, accessed, modified); });
}

void define_folders(FileOperations& fs) {
  fs.def("list", "listing",
         [](const Path& path, bool as_text) { return Output::of(files::list_folder(path), as_text); });
  fs.def("opendir", "opening",
         [](const Path& path) { return files::open(path, O_RDONLY | O_DIRECTORY, 0, {"opendir", &path.text}); });
  fs.def("listMore", "listing",
         [](const SharedFile& folder, bool as_text) { return Output::of(files::read_folder(folder), as_text); });
  fs.def("mkdir", "making", [](const Path& path, mode_t mode) { files::make_folder(path, mode); });
  fs.def("mkdirs", "making",
         [](const Path& path, mode_t mode) { return Output::of(files::make_folders(path, mode).value_or(""), true); });
  fs.def("mkdtemp", "making",
         [](const Path& prefix, bool as_text) { return Output::of(files::make_temporary_folder(prefix), as_text); });
  fs.def("rename", "renaming", [](const Path& from, const Path& to) { files::rename(from, to); });
  fs.def("link", "linking to", [](const Path& existing, const Path& link) { files::make_hard_link(existing, link); });
  fs.def("symlink", "linking to",
         [](const Path& target, const Path& link) { files::make_symbolic_link(target.text, link); });
  fs.def("unlink", "removing", [](const Path& path) { files::remove_file(path); });
  fs.def("rmdir", "removing", [](const Path& path) { files::remove_folder(path); });
  fs.def("removeTree", "removing", [](const Path& path) { files::remove_tree(path); });
}

void define_watchers(Binding& binding, io::Handles& handles) {
  boundary::HandleBinding<files::Watcher> watcher(binding, handles);
  watcher.notice(files::Watcher::kChanged);
  watcher.def("removeWatch", &files::Watcher::remove);
  binding.def("addWatch", [&](io::HandleId id, int key, const Path& path) {
    return or_failure([&] {
      auto* const found = handles.find<files::Watcher>(id);
      if (found == nullptr) files::Blame{"watch", &path.text}.fail(-EBADF);
      found->add(key, path);
    });
  });
  binding.def("watch", [&](const Path& path) {
    return or_failure([&] { return static_cast<double>(handles.open<files::Watcher>(path).id()); });
  });
  binding.def("watchByPolling", [&](const Path& path) { return handles.open<files::Watcher>(path.text).id(); });
}

void define_working_directory(Binding& binding, const Services& services) {
  binding.def("chdir", [&](const Path& path) {
    return or_failure([&] {
      files::change_directory(services.working_directory, path);
      services.sources.catalog.set_current_folder(services.working_directory.path());
    });
  });
  binding.def("umask", [&](std::optional<mode_t> mask) {
    const mode_t before = services.working_directory.umask();
    if (mask) services.working_directory.set_umask(*mask & ACCESSPERMS);
    return before;
  });
}

}  // namespace

void define_files(Binding& binding, const Services& services) {
  engine::Context& context = binding.context();
  context.attach(const_cast<Services&>(services));
  binding.def("keepFiguresIn", [&](boundary::Typed<"Float64Array"> array) {
    context.root_for(&engine::kTypeKey<Figures>) = engine::Root(array);
  });
  binding.constant("mostFigures", Figures::kMost);

  FileOperations operations(binding, services.requests);
  define_contents(operations);
  define_metadata(operations);
  define_folders(operations);
  define_watchers(binding, services.handles);
  define_working_directory(binding, services);

  binding.def("readInto", [](const SharedFile& file, std::span<std::byte> into, Position position) {
    return or_failure([&] { return static_cast<double>(files::read(file, into, position)); });
  });
  // A copy, since the host's handler may run script.
  binding.def("writeToConsole", [&](const SharedFile& file, Input data) {
    return or_failure([&] {
      data.own();
      files::Blame{"write"}.check(-services.console.write(files::use(file, "write").fd, data.text()));
      return static_cast<double>(data.bytes().size());
    });
  });
}

}  // namespace tickloop::bindings
