#include "schedules/sentences.hpp"

#include <fmt/format.h>

#include <filesystem>

#include "diagnostics/kinds.hpp"
#include "diagnostics/text.hpp"
#include "schedules/cuts.hpp"

namespace tickloop::schedules {
namespace {

using diagnostics::format_count;
using diagnostics::format_duration;
using diagnostics::printable;

/// "writing /tmp/x/a.json" gives "writing a.json", which is the same in every run.
std::string without_folders(const std::string& label) {
  const std::size_t slash = label.find('/');
  if (slash == std::string::npos) return printable(label);
  const std::size_t start = label.rfind(' ', slash) + 1;
  const std::filesystem::path path(label.substr(start));
  const std::filesystem::path name = path.has_filename() ? path.filename() : path.parent_path().filename() / "";
  return printable(label.substr(0, start) + (name.empty() ? path : name).native());
}

std::string timer_words(const Point& point, const PendingWork& timer) {
  if (point.kind == EventKind::immediate) return "the immediate queued";
  const std::string delay = format_duration(timer.delay.value_or(loop::Duration()));
  if (timer.kind != PendingWork::Kind::interval) return fmt::format("the {} timeout armed", delay);
  return fmt::format("beat {} of the {} interval armed", format_count(point.step + 1), delay);
}

std::string handle_words(const PendingWork& handle) {
  using enum PendingWork::Kind;
  if (handle.kind == request) return fmt::format("the {} request made", handle.label.substr(0, handle.label.find(' ')));
  if (handle.kind == server) return "the server started";
  if (handle.kind == child_process) return "the child process started";
  if (handle.kind == standard_input) return "standard input, opened";
  if (handle.kind != socket) return fmt::format("the {} made", diagnostics::words_for(handle.kind).name);
  if (handle.label.starts_with("connection on")) return "a connection to the server started";
  if (handle.label.starts_with("connection to")) return "the connection opened";
  return handle.label.starts_with("UDP") ? "the UDP socket opened" : "the pipe opened";
}

std::string callback_words(const Point& point, const PendingWork& subject) {
  const auto handling = [&](std::string_view what) {
    return fmt::format("handling {} {}", what, handle_words(subject));
  };
  switch (point.kind) {
    case EventKind::main_script:
      return "the main script";
    case EventKind::timer:
    case EventKind::immediate:
      return "running " + timer_words(point, subject);
    case EventKind::request_end:
      return fmt::format("handling the result of {}, begun", without_folders(subject.label));
    case EventKind::connected:
      return handling("the connect of");
    case EventKind::accept:
      return handling("a new client of");
    case EventKind::data:
    case EventKind::datagram:
      return handling("data on");
    case EventKind::end_of_stream:
      return handling("the end of stream on");
    case EventKind::child_exit:
      return handling("the exit of");
    case EventKind::closed:
      return handling("the close of");
    default:
      return handling("an event of");
  }
}

std::string lateness(const Disturbance& delay) {
  const std::uint32_t turns = delay.turns + (delay.millis == 0 ? 1 : 0);
  std::string in_turns = turns == 1 ? "one turn of the loop" : fmt::format("{} turns of the loop", turns);
  if (delay.millis == 0) return in_turns;
  return format_duration(std::chrono::milliseconds(delay.millis)) + (turns == 0 ? "" : " and " + in_turns);
}

}  // namespace

std::string stall_sentence(const Disturbance& stall, const PendingWork& subject) {
  return fmt::format("the process stalls for {}, {} {}", format_duration(std::chrono::milliseconds(stall.millis)),
                     stall.action == Action::stall_before ? "before" : "after", callback_words(stall.point, subject));
}

std::string delay_sentence(const Disturbance& delay, const PendingWork& subject, int writes) {
  const std::string late = lateness(delay);
  const std::string work = without_folders(subject.label);
  const std::string handle = handle_words(subject);
  switch (delay.point.kind) {
    case EventKind::request_start:
      return fmt::format("{} takes effect {} late, in the request made", work, late);
    case EventKind::request_middle:
      return fmt::format("{} pauses for {} once the file is open, in the request made", work, late);
    case EventKind::request_end:
      return fmt::format("{} takes effect, and is reported {} late, in the request made", work, late);
    case EventKind::connect:
      return fmt::format("the handshake begins {} late, for {}", late, handle);
    case EventKind::connected:
      return fmt::format("the connect is reported {} late, for {}", late, handle);
    case EventKind::accept:
      return fmt::format("a client is accepted {} late, by {}", late, handle);
    case EventKind::end_of_stream:
      return fmt::format("the end of stream arrives {} late, on {}", late, handle);
    case EventKind::child_exit:
      return fmt::format("the exit is reported {} late, for {}", late, handle);
    default:
      if (writes < 2) return fmt::format("data arrives {} late, on {}", late, handle);
      return fmt::format("data waits for {}, and {} writes arrive as one read, on {}", late, writes, handle);
  }
}

std::string split_sentence(const Disturbance& split, const PendingWork& subject, const loop::Parcel& parcel) {
  const std::size_t offset = split.point.offset;
  std::string where = "between two writes";
  if (offset > 0) {
    where = fmt::format("after byte {} of {}", format_count(offset), format_count(parcel.bytes.size()));
    const bool is_in_character = continues_character(static_cast<char>(parcel.bytes[offset])) &&
                                 (parcel.bytes[offset - 1] & std::byte{0x80}) != std::byte{};
    if (is_in_character) where += ", inside a character";
  }
  const bool is_prompt = split.millis == 0 && split.turns == 0;
  return fmt::format("a read is split {}{}, on {}", where,
                     is_prompt ? "" : fmt::format(", and the rest is {} late", lateness(split)), handle_words(subject));
}

}  // namespace tickloop::schedules
