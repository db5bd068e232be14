#include "exploring.hpp"

#include <fcntl.h>
#include <fmt/format.h>
#include <unistd.h>

#include <algorithm>
#include <array>
#include <system_error>

namespace tickloop::cli {
namespace {

std::string shell_word(const std::string& word) {
  const auto is_plain = [](unsigned char byte) {
    return std::isalnum(byte) != 0 || std::string_view("%+,-./:=@_").find(static_cast<char>(byte)) != std::string::npos;
  };
  if (!word.empty() && std::ranges::all_of(word, is_plain)) return word;
  const auto is_control = [](unsigned char byte) { return std::iscntrl(byte) != 0 && byte != '\n'; };
  const bool needs_escapes = std::ranges::any_of(word, is_control);
  std::string quoted = needs_escapes ? "$'" : "'";
  for (const char byte : word) {
    if (needs_escapes && (is_control(byte) || byte == '\'' || byte == '\\')) {
      quoted += fmt::format("\\x{:02x}", byte);
    } else {
      quoted += byte == '\'' ? "'\\''" : std::string(1, byte);
    }
  }
  return quoted + '\'';
}

std::string count_of_disturbances(std::size_t count) {
  constexpr std::array kWords = {"one disturbance", "two disturbances", "three disturbances"};
  return count <= kWords.size() ? kWords.at(count - 1) : fmt::format("{} disturbances", count);
}

}  // namespace

Transcript::Transcript() : file_(std::tmpfile(), std::fclose) {
  if (!file_) throw std::system_error(errno, std::generic_category(), "cannot make a file for the runs' output");
  fcntl(fd(), F_SETFD, FD_CLOEXEC);
  fcntl(fd(), F_SETFL, O_APPEND);
}

void Transcript::begin() const {
  if (ftruncate(fd(), 0) < 0) throw std::system_error(errno, std::generic_category(), "cannot empty the runs' output");
  dup2(fd(), STDOUT_FILENO);
  dup2(fd(), STDERR_FILENO);
}

void Transcript::append(std::string_view text) const {
  std::fwrite(text.data(), 1, text.size(), file_.get());
  std::fflush(file_.get());
}

std::string Transcript::text(std::size_t most) const {
  const auto size = static_cast<std::size_t>(std::max<off_t>(lseek(fd(), 0, SEEK_END), 0));
  std::string text(std::min(size, most), '\0');
  const ssize_t count = pread(fd(), text.data(), text.size(), static_cast<off_t>(size - text.size()));
  text.resize(static_cast<std::size_t>(std::max<ssize_t>(count, 0)));
  if (size > most) text.replace(0, text.find('\n') + 1, "(The start of a long output is left out.)\n");
  if (!text.empty() && !text.ends_with('\n')) text += '\n';
  return text;
}

std::vector<std::string> without_explore_flags(const std::vector<std::string>& words) {
  constexpr std::array kFlags = {"--explore", "--max-delay", "--schedule", "--epoch", "--random-seed"};
  std::vector<std::string> kept;
  for (auto word = words.begin(); word < words.end(); ++word) {
    std::string flag = word->substr(0, word->find('='));
    std::ranges::replace(flag, '_', '-');
    if (std::ranges::count(kFlags, flag) == 0) {
      kept.push_back(*word);
    } else if (flag.size() == word->size() && ++word == words.end()) {
      break;
    }
  }
  return kept;
}

std::string replay_command(const Command& command, const std::string& token, const std::vector<std::string>& operands) {
  std::vector<std::string> words = without_explore_flags(command.own_words);
  std::erase_if(words, [](const std::string& word) { return word == "--test-worker" || word == "--watch"; });
  if (!operands.empty() && operands.front().starts_with('-') && operands.front() != "-") words.emplace_back("--");
  words.insert(words.end(), operands.begin(), operands.end());
  std::ranges::transform(words, words.begin(), shell_word);
  return fmt::format("tickloop --schedule {} {}", token, fmt::join(words, " "));
}

std::string describe_finding(const Finding& finding, std::uint64_t most_runs) {
  if (finding.run == 1) return "The program fails anyway, in the first run, which is undisturbed.\n";
  std::string text = fmt::format("Found a failure in run {} of {}.", finding.run, most_runs);
  if (finding.disturbances.empty()) {
    return text + " It takes no disturbance, so it may come from what an earlier run left behind.\n";
  }
  text += fmt::format(" It takes {}:\n", count_of_disturbances(finding.disturbances.size()));
  std::error_code ignored;
  for (const Disturbance& disturbance : finding.disturbances) {
    text += fmt::format("  {}\n", disturbance.text(std::filesystem::current_path(ignored)));
  }
  return text;
}

std::string describe_caveats(const Exploration& exploration) {
  std::string text;
  if (exploration.had_outsiders) text += "A child process or an outside peer took part, so runs may not repeat.\n";
  if (exploration.finding && !exploration.finding->repeats) {
    text += "This schedule passed when it was run again: the failure depends on something else too.\n";
  }
  return text;
}

std::string describe_clean_search(const Exploration& exploration) {
  return fmt::format("No failure in {} {}. {}", exploration.runs, exploration.runs == 1 ? "run" : "runs",
                     exploration.ran_out ? "The search ran out of schedules." : "There are more schedules to try.");
}

}  // namespace tickloop::cli
