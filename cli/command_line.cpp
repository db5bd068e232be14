#include "command_line.hpp"

#include <fmt/chrono.h>
#include <fmt/format.h>
#include <unistd.h>

#include <CLI/App.hpp>
#include <CLI/Config.hpp>
#include <CLI/Formatter.hpp>
#include <algorithm>
#include <set>
#include <tickloop/explore.hpp>
#include <tickloop/version.hpp>

#include "env_files.hpp"
#include "explainer.hpp"
#include "time_zone.hpp"
#include "values.hpp"

namespace tickloop::cli {
namespace {

template <class Value>
using Choices = std::vector<std::pair<std::string, Value>>;

/// Adds an option whose text `parse` turns into a value, or refuses with std::invalid_argument.
template <class Target, class Parse>
CLI::Option* add_parsed(CLI::App& app, const std::string& flag, Target& target, Parse parse, const std::string& help) {
  const auto store = [&target, parse, flag](const std::string& text) {
    try {
      target = parse(text);
    } catch (const std::invalid_argument& error) {
      throw CommandLineError(fmt::format("invalid value {:?} for {}: {}", text, flag, error.what()));
    }
  };
  return app.add_option_function<std::string>(flag, store, help);
}

template <class Value>
void add_choice(CLI::App& app, const std::string& flag, Value& target, const Choices<Value>& choices,
                const std::string& help) {
  std::string names;
  for (const auto& choice : choices) {
    names += (names.empty() ? "" : "|") + choice.first;
  }
  const auto parse = [choices, names](const std::string& text) {
    for (const auto& [name, value] : choices) {
      if (name == text) return value;
    }
    throw std::invalid_argument("expected " + names);
  };
  add_parsed(app, flag, target, parse, help)->type_name(names);
}

void add_script_options(CLI::App& app, Command& command) {
  const auto source = [&command](Input input) {
    return [&command, input](const std::string& code) {
      command.input = input;
      command.script = code;
    };
  };
  Options& options = command.options;
  auto* eval = app.add_option_function<std::string>("-e,--eval", source(Input::eval), "Run CODE");
  auto* print =
      app.add_option_function<std::string>("-p,--print", source(Input::print), "Run CODE and print its value");
  eval->type_name("CODE");
  print->type_name("CODE")->excludes(eval);

  add_choice(app, "--profile", options.profile, {{"node", Profile::node}, {"app", Profile::app}},
             "Run as under Node (the default), or as a plug-in in an application");
  app.add_flag_callback(
      "--no-cache", [&] { options.transform_cache = false; }, "Translate every source anew, and keep nothing on disk");
  app.add_flag_callback("--no-warnings", [&] { options.print_warnings = false; }, "Do not print process warnings");
  app.add_flag_callback("--trace-warnings", [&] { options.trace_warnings = true; }, "Print warnings with their stacks");
  app.add_flag_callback("--expose-gc", [&] { options.expose_gc = true; }, "Give the script a global gc()");
  // Node needs these for what tickloop always does, so many a project's commands have them.
  for (const char* flag : {"--enable-source-maps", "--experimental-strip-types", "--experimental-transform-types"}) {
    app.add_flag(flag)->group("");
  }
  add_choice(app, "--unhandled-rejections", options.unhandled_rejections,
             {{"throw", UnhandledRejections::raise},
              {"strict", UnhandledRejections::strict},
              {"warn", UnhandledRejections::warn},
              {"warn-with-error-code", UnhandledRejections::warn_with_error_code},
              {"none", UnhandledRejections::none}},
             "What an unhandled rejection does (default: throw)");
}

void add_preload_options(CLI::App& app, Options& options, EnvFiles& env_files) {
  app.option_defaults()->group("Before the script");
  // Each may be given many times, and they take effect in order.
  const auto add = [&app](const std::string& flags, const std::string& type, auto take, const std::string& help) {
    const auto store = [take, flag = flags.substr(flags.find("--"))](const std::string& text) {
      if (text.empty()) throw CommandLineError(fmt::format("{} needs a value", flag));
      take(text);
    };
    app.add_option_function<std::string>(flags, store, help)->type_name(type)->trigger_on_parse();
  };
  const auto append_to = [](std::vector<std::string>& list) {
    return [&list](const std::string& specifier) { list.push_back(specifier); };
  };
  add("-r,--require", "MODULE", append_to(options.preload_requires), "Load a module with require()");
  add("--import", "MODULE", append_to(options.preload_imports), "Load a module with import(), and wait for it");
  add(
      "--env-file", "FILE", [&](const std::string& file) { env_files.read(file); },
      "Set the environment variables in FILE that are not set already");
  add(
      "--env-file-if-exists", "FILE", [&](const std::string& file) { env_files.read_if_exists(file); },
      "The same, but go on if there is no FILE");
}

void add_time_options(CLI::App& app, Options& options) {
  app.option_defaults()->group("Time");
  add_choice(app, "--clock", options.clock, {{"real", Clock::real}, {"virtual", Clock::simulated}},
             "The virtual clock jumps to the next deadline when the script would wait");
  add_parsed(app, "--epoch", options.epoch, parse_date, "The virtual clock's starting date: 2030-01-31")
      ->type_name("ISO-DATE");
  add_parsed(app, "--until", options.until, parse_duration, "End the script after this long: 200ms, 90s, 1h30m, 7d")
      ->type_name("DURATION");
  add_parsed(app, "--random-seed", options.random_seed, parse_whole_number, "Make Math.random() repeat")
      ->type_name("N");
}

void add_diagnostic_options(CLI::App& app, Command& command) {
  app.option_defaults()->group("Diagnostics");
  const auto add_file = [&app](const std::string& flag, std::filesystem::path& file, const std::string& help) {
    add_parsed(app, flag, file, parse_output_file, help)->type_name("FILE");
  };
  app.add_flag("--explain", command.explain, "Say why it hangs or ends early: at exit, Ctrl-C or SIGUSR1");
  add_file("--explain-json", command.explain_json, "Write the same as JSON");
  app.add_flag("--fail-on-dropped", command.fail_on_dropped, "Exit with 1 if an unref'd timeout of yours never fired");
  app.add_flag("--fail-on-waiting", command.fail_on_waiting, "Exit with 13 if a function of yours is left at an await");
  add_file("--trace", command.options.trace_file, "Write every callback as JSON that Perfetto opens");
  add_file("--timeline", command.options.timeline_file, "Draw the timers as SVG, a lane for each line that arms them");
  auto* profile = app.add_flag("--cpu-prof", command.cpu_prof, "Write a CPU profile that Chrome's DevTools open");
  app.add_option("--cpu-prof-dir", command.cpu_prof_dir, "The folder for that profile")
      ->type_name("DIR")
      ->needs(profile);
  app.add_option("--cpu-prof-name", command.cpu_prof_name, "Its file's name")->type_name("NAME")->needs(profile);
}

/// As in Node, the folder is made if need be, and the usual name has the time and the process's id.
std::filesystem::path cpu_profile_file(const Command& command) {
  const std::time_t now = std::time(nullptr);
  const std::string usual_name = fmt::format("CPU.{:%Y%m%d.%H%M%S}.{}.0.001.cpuprofile", fmt::localtime(now), getpid());
  const std::filesystem::path folder = command.cpu_prof_dir;
  const std::string file = folder / (command.cpu_prof_name.empty() ? usual_name : command.cpu_prof_name);
  std::error_code ignored;
  std::filesystem::create_directories(folder, ignored);
  try {
    return parse_output_file(file);
  } catch (const std::invalid_argument& error) {
    throw CommandLineError(fmt::format("--cpu-prof cannot write {:?}: {}", file, error.what()));
  }
}

void settle_diagnostic_options(Command& command) {
  Options& options = command.options;
  options.record_sites =
      command.explain || command.fail_on_dropped || command.fail_on_waiting || !command.explain_json.empty();
  if (command.cpu_prof) options.cpu_profile_file = cpu_profile_file(command);
  std::set<std::filesystem::path> taken;
  if (command.input == Input::file && !command.script.empty()) taken.insert(options.argv.at(1));
  for (const auto& file : {command.explain_json, options.trace_file, options.timeline_file, options.cpu_profile_file}) {
    if (file.empty() || taken.insert(file.lexically_normal()).second) continue;
    throw CommandLineError(fmt::format("{:?} is named twice, and would be overwritten", file.native()));
  }
}

void add_test_options(CLI::App& app, Command& command) {
  app.option_defaults()->group("Tests");
  TestOptions& tests = command.options.tests;
  const auto add_list = [&app](const std::string& flag, const std::string& type, std::vector<std::string>& list,
                               const std::string& help) {
    const auto append = [&list](const std::string& text) { list.push_back(text); };
    app.add_option_function<std::string>(flag, append, help)->type_name(type)->trigger_on_parse();
  };
  const auto parse_timeout = [](std::string_view text) {
    constexpr std::uint64_t kLongest = std::numeric_limits<std::int32_t>::max();
    return std::chrono::milliseconds(std::min(parse_whole_number(text), kLongest));
  };
  app.add_flag("--test", command.test, "Run the node:test files that are named, or all that can be found");
  app.add_flag("--watch", command.watch, "With --test, run a file again when it or its imports change");
  add_list("--test-name-pattern", "REGEXP", tests.name_patterns, "Run only the tests whose names match");
  add_list("--test-skip-pattern", "REGEXP", tests.skip_patterns, "Leave out the tests whose names match");
  app.add_flag("--test-only", tests.only, "Run only the tests that are marked `only`");
  add_parsed(app, "--test-concurrency", command.test_concurrency, parse_whole_number,
             "How many files run at once (default: one for each processor)")
      ->type_name("N");
  add_parsed(app, "--test-timeout", command.test_timeout, parse_timeout,
             "Fail a test after this many real milliseconds (default: 60000)")
      ->type_name("MS");
  add_list("--test-reporter", "spec|dot|tap|junit", tests.reporters, "The form of the report (default: spec)");
  add_list("--test-reporter-destination", "FILE", tests.reporter_destinations,
           "Where each report goes: stdout, stderr or a file");
  app.add_flag("--fail-on-leak", tests.fail_on_leak, "With --test, fail a file that would hang after its tests");
  app.add_flag("--test-force-exit")->description("Accepted, and changes nothing: a run always ends");
  app.add_flag("--test-worker", command.is_test_worker)->group("");
}

void settle_test_options(Command& command) {
  TestOptions& tests = command.options.tests;
  if (!command.test && command.watch) throw CommandLineError("--watch needs --test");
  if (!command.test && tests.fail_on_leak) throw CommandLineError("--fail-on-leak needs --test");
  if (!command.test && command.is_test_worker) throw CommandLineError("--test-worker is for the use of --test");
  for (const std::string& name : tests.reporters) {
    if (name == "spec" || name == "dot" || name == "tap" || name == "junit") continue;
    throw CommandLineError(fmt::format("invalid value {:?} for --test-reporter: expected spec|dot|tap|junit", name));
  }
  const std::size_t reporters = std::max<std::size_t>(tests.reporters.size(), 1);
  if (std::max<std::size_t>(tests.reporter_destinations.size(), 1) != reporters) {
    throw CommandLineError("each --test-reporter needs one --test-reporter-destination");
  }
  constexpr std::chrono::milliseconds kUsualTimeout{60'000};
  const bool is_limited = command.test || command.explores || !command.options.schedule.empty();
  tests.timeout = command.test_timeout.value_or(is_limited ? kUsualTimeout : std::chrono::milliseconds());
  tests.fail_on_dropped = command.fail_on_dropped;
}

void add_explore_options(CLI::App& app, Options& options) {
  app.option_defaults()->group("Timing bugs");
  const auto parse_runs = [](std::string_view text) {
    const std::uint64_t runs = parse_whole_number(text);
    if (runs == 0) throw std::invalid_argument("expected more than zero");
    return runs;
  };
  const auto parse_delay = [](const std::string& text) {
    const bool is_bare = !text.empty() && text.find_first_not_of("0123456789") == std::string::npos;
    const std::chrono::nanoseconds delay = parse_duration(is_bare ? text + "ms" : text);
    if (delay > std::chrono::days(1)) throw std::invalid_argument("expected at most 1d");
    return std::chrono::floor<std::chrono::milliseconds>(delay);
  };
  const auto parse_token = [](const std::string& token) {
    check_schedule(token);
    return token;
  };
  auto* const explore = add_parsed(app, "--explore", options.explore.runs, parse_runs,
                                   "Run up to N times with different stalls and delays, until one run fails");
  explore->type_name("N");
  add_parsed(app, "--max-delay", options.explore.max_delay, parse_delay, "The longest stall or delay (default: 100ms)")
      ->type_name("DURATION");
  add_parsed(app, "--schedule", options.schedule, parse_token, "Replay a failure that --explore found")
      ->type_name("TOKEN")
      ->excludes(explore);
}

void settle_explore_options(const CLI::App& app, Command& command) {
  Options& options = command.options;
  command.explores = app.count("--explore") > 0;
  if (!command.explores && options.schedule.empty()) {
    if (app.count("--max-delay") > 0) throw CommandLineError("--max-delay needs --explore");
    return;
  }
  if (app.count("--clock") > 0 && options.clock == Clock::real) {
    throw CommandLineError(fmt::format("{} needs the virtual clock", command.explores ? "--explore" : "--schedule"));
  }
  options.clock = Clock::simulated;
  if (command.explores) return;
  options.epoch.reset();
  options.random_seed.reset();
}

void add_limit_options(CLI::App& app, Options& options) {
  app.option_defaults()->group("Limits");
  const auto parse_limit = [](std::string_view text) {
    const std::chrono::nanoseconds limit = parse_duration(text);
    if (limit.count() == 0) throw std::invalid_argument("expected more than zero");
    return limit;
  };
  add_parsed(app, "--max-callback-time", options.max_callback_time, parse_limit,
             "Fail if one callback uses more processor time than this")
      ->type_name("DURATION");
  add_parsed(app, "--max-heap", options.max_heap, parse_size, "Fail if the heap outgrows this: 64MB, 1.5GB")
      ->type_name("SIZE");
}

std::map<std::string, std::string> environment() {
  std::map<std::string, std::string> variables;
  for (char** entry = environ; *entry != nullptr; ++entry) {
    const std::string_view text = *entry;
    const std::size_t equals = text.find('=');
    if (equals != std::string_view::npos) variables.emplace(text.substr(0, equals), text.substr(equals + 1));
  }
  return variables;
}

/// Deals with what follows the options: the script's name, unless its code was given, and then its own arguments.
void take_script_and_arguments(std::vector<std::string> rest, Command& command) {
  if (!rest.empty() && rest.front() == "--") {
    rest.erase(rest.begin());
  } else if (!rest.empty() && rest.front().starts_with('-') && rest.front() != "-") {
    throw CommandLineError(fmt::format("unknown option {:?}; see tickloop --help", rest.front()));
  }
  if (command.test) {
    if (command.input != Input::file) throw CommandLineError("--test runs files, and cannot go with -e or -p");
    const auto late = std::ranges::find_if(rest, [](const std::string& word) { return word.starts_with("--"); });
    if (late != rest.end()) throw CommandLineError(fmt::format("{:?} must come before the test files", *late));
  } else if (command.input == Input::file) {
    if (rest.empty()) throw CommandLineError("no script given; see tickloop --help");
    command.script = rest.front();
    if (command.script == "-") {
      command.input = Input::standard_input;
    } else if (!command.script.empty()) {
      rest.front() = std::filesystem::absolute(command.script).lexically_normal();
    }
  }
  rest.insert(rest.begin(), std::filesystem::read_symlink("/proc/self/exe"));
  command.options.argv = std::move(rest);
}

/// The arguments as CLI11 takes them, last first. As in Node, `--expose_gc` is `--expose-gc`, and `-pe CODE` and
/// `-p -e CODE` are `-p CODE`.
std::vector<std::string> arguments_for(const CLI::App& app, int argc, char** argv) {
  std::vector<std::string> arguments(argv + std::min(argc, 1), argv + argc);
  for (auto word = arguments.begin(); word != arguments.end(); ++word) {
    if (!word->starts_with('-') || *word == "-" || *word == "--") break;
    if (word->starts_with("--")) std::replace(word->begin(), std::ranges::find(*word, '='), '_', '-');
    if (*word == "-pe") *word = "-p";
    const CLI::Option* option = app.get_option_no_throw(*word);
    if (option == nullptr || option->get_items_expected_min() == 0) continue;
    if (++word == arguments.end()) break;
    if (option->check_lname("print") && (*word == "-e" || *word == "--eval")) word = arguments.erase(word);
    if (word == arguments.end()) break;
  }
  std::ranges::reverse(arguments);
  return arguments;
}

class HelpFormatter : public CLI::Formatter {
 public:
  std::string make_usage(const CLI::App* /*app*/, std::string /*name*/) const override {
    return "\nUsage: tickloop [options] FILE [arguments]\n"
           "       tickloop [options] - [arguments]        (read the script from standard input)\n"
           "       tickloop [options] -e CODE [arguments]\n"
           "       tickloop [options] --test [files, folders, globs]\n";
  }

  std::string make_option_opts(const CLI::Option* option) const override {
    return option->get_items_expected_min() == 0 ? "" : " " + option->get_type_name();
  }

  std::string make_footer(const CLI::App* /*app*/) const override {
    return "Examples:\n"
           "  tickloop --explain app.ts                   Why does it hang? Press Ctrl-C to be told\n"
           "  tickloop --clock virtual --until 7d app.ts  Run a week of timers in a moment\n"
           "  tickloop --test --clock virtual             Run the tests, and skip their waiting\n"
           "  tickloop --test --explore 200               Find the race behind a flaky test\n"
           "\nOptions come before the script. `man tickloop` has more.\n";
  }
};

}  // namespace

std::optional<Command> parse_command_line(int argc, char** argv) {
  Command command;
  EnvFiles env_files;
  CLI::App app("Runs JavaScript and TypeScript with Node's timers and event loop.", "tickloop");
  app.formatter(std::make_shared<HelpFormatter>());
  app.prefix_command();
  app.option_defaults()->multi_option_policy(CLI::MultiOptionPolicy::TakeLast);
  app.set_help_flag("-h,--help", "List the options");
  app.set_version_flag("-v,--version", fmt::format("tickloop {}", version()), "Print the version");
  add_script_options(app, command);
  add_preload_options(app, command.options, env_files);
  add_time_options(app, command.options);
  add_diagnostic_options(app, command);
  add_test_options(app, command);
  add_explore_options(app, command.options);
  add_limit_options(app, command.options);

  try {
    app.parse(arguments_for(app, argc, argv));
  } catch (const CLI::Success& request) {
    app.exit(request);
    return std::nullopt;
  } catch (const CLI::ParseError& error) {
    throw CommandLineError(error.what());
  }

  take_script_and_arguments(app.remaining(), command);
  // The script's name and arguments are the last words, and the command's path has been put before them.
  std::vector<std::string>& own_words = command.options.exec_argv;
  own_words.assign(argv + 1, argv + argc - (command.options.argv.size() - 1));
  if (!own_words.empty() && own_words.back() == "--") own_words.pop_back();
  command.own_words = own_words;
  settle_explore_options(app, command);
  if (command.options.epoch && command.options.clock == Clock::real) {
    throw CommandLineError("--epoch needs --clock virtual");
  }
  settle_diagnostic_options(command);
  settle_test_options(command);
  env_files.apply();
  command.options.environment = environment();
  const auto quiet = command.options.environment.find("NODE_NO_WARNINGS");
  if (quiet != command.options.environment.end() && quiet->second == "1") command.options.print_warnings = false;
  command.options.interruptible = false;  // Nothing here calls stop().
  command.options.import_roots = {"/"};
  command.options.writable_folders = {"/"};
  command.options.inherited_descriptors = true;
  command.options.child_processes = true;
  command.options.network = true;
  command.options.standard_input = true;
  command.options.signals = true;
  command.options.system_identity = true;
  command.options.set_time_zone = set_time_zone;
  return command;
}

}  // namespace tickloop::cli
