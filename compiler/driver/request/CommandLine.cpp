// The command line. It follows the go command's habits, so words are put into CLI11's form first.
#include "driver/request/CommandLine.h"

#include "packages/GoEnvironment.h"

#include "llvm/ADT/ArrayRef.h"

#include <CLI/CLI.hpp>

namespace lowgo::driver {
namespace {

using llvm::StringRef;
using Words = llvm::ArrayRef<std::string>;

/// The go command's flags, which are refused by name where a command lacks them.
// clang-format off
constexpr StringRef refusedFlags[] = {
    "a", "asan", "asmflags", "blockprofile", "blockprofilerate", "compiler", "cover", "covermode",
    "coverpkg", "coverprofile", "cpuprofile", "exec", "fuzz", "fuzzminimizetime", "fuzztime", "gccgoflags",
    "installsuffix", "linkshared", "memprofile", "memprofilerate", "modfile", "msan", "mutexprofile",
    "mutexprofilefraction", "n", "overlay", "pgo", "pkgdir", "race", "toolexec", "trace", "work", "x",
};
// clang-format on
constexpr StringRef commandsLeftToGo[] = {"doc",  "fix", "fmt",  "generate", "get",
                                          "list", "mod", "tool", "vet",      "work"};
/// `go test` lacks these, so tests may define them.
constexpr StringRef flagsOfLowgoAlone[] = {"events", "explore", "explore-timeout", "leaks",
                                           "seed",   "stats",   "stats-file"};

/// Whether `word` is one of the test binary's own flags for which lowgo has no counterpart.
bool isOfPackageTesting(StringRef word) {
  return word.consume_front("-test.") && (llvm::is_contained(refusedFlags, word.split('=').first) ||
                                          llvm::is_contained({"paniconexit0", "v=test2json"}, word));
}

std::string spell(StringRef name) { return (name.size() == 1 ? "-" : "--") + name.str(); }

class Parser {
public:
  explicit Parser(const CommandTable &table) {
    app.require_subcommand(1);
    app.footer(table.footer);
    for (const CommandSyntax &syntax : table.commands)
      add(syntax);
  }

  std::variant<Request, ExitStatus> parse(std::vector<std::string> words) {
    request.commandLine = words;
    request.commandLine.insert(request.commandLine.begin(), program_invocation_name);
    try {
      words = normalize(std::move(words));
      std::ranges::reverse(words);
      app.parse(words);
      if (llvm::Error error = validateChecks(request))
        throw CLI::ValidationError(llvm::toString(std::move(error)));
    } catch (const CLI::Success &help) {
      app.exit(help);
      return Success;
    } catch (const CLI::Error &error) {
      std::cerr << "lowgo: " << error.what() << "\nRun `lowgo help` for usage.\n";
      return UsageFault;
    }
    return request;
  }

private:
  void add(const CommandSyntax &syntax) {
    CLI::App &sub = *app.add_subcommand(syntax.name, syntax.help);
    sub.footer("");
    sub.callback([this, command = syntax.command] { request.command = command; });
    if (syntax.inputs)
      sub.add_option("input", request.inputs, syntax.inputs);
    Flags flags(sub, syntax.command, request);
    for (auto *addFlags : syntax.flagSets)
      addFlags(flags);
    if (syntax.examples)
      flags.addNote(std::string("Examples:\n") + syntax.examples);
  }

  /// Moves the words that are meant for the user's program into the request, and rewrites lowgo's own.
  std::vector<std::string> normalize(std::vector<std::string> words) {
    if (words.empty())
      throw CLI::ValidationError("name a command, such as build or run");
    if (llvm::is_contained({"help", "-h", "-help", "--help"}, words[0]))
      return words.size() > 1 ? std::vector<std::string>{words[1], "--help"}
                              : std::vector<std::string>{"--help"};
    if (words[0] == "--version")
      return {"version"};
    const CLI::App &sub = commandCalled(words[0]);

    std::vector<std::string> own = {words[0]};
    takeDefaultFlags(sub, own);
    const Words rest = Words(words).drop_front();
    if (own[0] == "test")
      takeWordsOfTest(sub, rest, own);
    else
      takeWords(sub, rest, own);
    return own;
  }

  /// What follows the input of `run` is the program's.
  void takeWords(const CLI::App &sub, Words rest, std::vector<std::string> &own) {
    const bool isRun = own[0] == "run";
    bool sawInput = false;
    while (!rest.empty()) {
      if (isRun && sawInput && !(own.back().ends_with(".go") && rest.front().ends_with(".go"))) {
        passOn(rest);
        break;
      }
      if (!rest.front().starts_with('-')) {
        own.push_back(rest.consume_front());
        sawInput = true;
      } else if (!takeFlag(sub, rest, own)) {
        throw CLI::ValidationError("lowgo " + own[0] + " has no flag " + rest.front());
      }
    }
    if (isRun && !sawInput && !llvm::is_contained(own, "-h") && !llvm::is_contained(own, "--help"))
      throw CLI::ValidationError("name the program to run, as in `lowgo run .`");
  }

  /// As with `go test`, the packages stand in one row, before any flag that the tests define. A later word
  /// that is neither a flag nor the value of one starts the binary's own arguments.
  void takeWordsOfTest(const CLI::App &sub, Words rest, std::vector<std::string> &own) {
    bool mayNamePackages = true;
    std::string testersFlag;
    while (!rest.empty() && rest.front() != "--") {
      const StringRef word = rest.front();
      if (word == "-args" || word == "--args") {
        rest.consume_front();
        break;
      }
      if (!word.starts_with('-')) {
        if (!std::exchange(mayNamePackages, false))
          break;
        while (!rest.empty() && !rest.front().starts_with('-'))
          own.push_back(rest.consume_front());
      } else if (isLeftToTests(sub, rest, mayNamePackages) || !takeFlag(sub, rest, own)) {
        request.arguments.push_back(rest.consume_front());
        if (!isOfPackageTesting(word)) {
          testersFlag = word;
          mayNamePackages = false;
        }
        const bool mayTakeValue = !word.contains('=') && word != "-test.paniconexit0";
        if (mayTakeValue && !rest.empty() && !rest.front().starts_with('-'))
          request.arguments.push_back(rest.consume_front());
      }
    }
    if (!testersFlag.empty() && llvm::is_contained(own, "-c"))
      throw CLI::ValidationError("lowgo test has no flag " + testersFlag +
                                 ", and -c runs no tests to take it");
    passOn(rest);
  }

  /// With one dash, a flag that `go test` lacks is lowgo's only if packages follow it, which they could not
  /// for `go test`.
  static bool isLeftToTests(const CLI::App &sub, Words rest, bool mayNamePackages) {
    if (!llvm::is_contained(flagsOfLowgoAlone, StringRef(rest.front()).drop_front().split('=').first))
      return false;
    try {
      for (std::vector<std::string> unused;
           mayNamePackages && !rest.empty() && rest.front().starts_with('-');)
        mayNamePackages = takeFlag(sub, rest, unused);
    } catch (const CLI::ValidationError &) {
      return true;
    }
    return !mayNamePackages || rest.empty();
  }

  void passOn(Words rest) {
    llvm::append_range(request.arguments, rest);
    request.wordsPassedOn = rest.size();
  }

  const CLI::App &commandCalled(const std::string &name) const {
    if (llvm::is_contained(commandsLeftToGo, name))
      throw CLI::ValidationError("there is no command " + name + "; use `go " + name + "`");
    auto named = app.get_subcommands([&](const CLI::App *sub) { return sub->get_name() == name; });
    if (named.empty())
      throw CLI::ValidationError("unknown command " + name);
    return *named.front();
  }

  /// GOFLAGS may hold flags that only other commands have.
  void takeDefaultFlags(const CLI::App &sub, std::vector<std::string> &own) const {
    if (!sub.get_option_no_throw("--tags"))
      return;
    auto words = splitQuoted(packages::goSetting("GOFLAGS"));
    if (!words)
      throw CLI::ValidationError("GOFLAGS", llvm::toString(words.takeError()));
    for (const std::string &word : *words) {
      std::string spelling = spell(StringRef(word).ltrim('-').split('=').first);
      auto takers =
          app.get_subcommands([&](const CLI::App *each) { return each->get_option_no_throw(spelling); });
      if (!word.starts_with('-') || takers.empty())
        throw CLI::ValidationError("GOFLAGS", word + " is not supported");
      if (Words alone = word; sub.get_option_no_throw(spelling))
        takeFlag(sub, alone, own);
    }
  }

  static bool takeFlag(const CLI::App &sub, Words &rest, std::vector<std::string> &own) {
    StringRef word = StringRef(rest.front()).ltrim('-');
    auto [name, value] = word.split('=');
    bool hasValue = word.contains('=');
    if (word.size() == 2 && word[0] == 'O')
      std::tie(name, value, hasValue) = std::tuple("O", word.drop_front(), true);
    if (StringRef bare = name; sub.get_name() == "test" && bare.consume_front("test.") &&
                               isFlagOfTesting(bare) && value != "test2json")
      name = bare;
    std::string spelling = spell(name);
    const CLI::Option *option = sub.get_option_no_throw(spelling);
    if (!option && llvm::is_contained(refusedFlags, name))
      throw CLI::ValidationError("the go command's flag -" + name.str() + " is not supported");
    if (!option)
      return false;
    rest.consume_front();
    std::string prefix = spelling + (name.size() == 1 ? "" : "=");
    // The last use counts, even if it is false or empty. Only lists add up.
    if (option->get_delimiter() == 0)
      std::erase_if(own,
                    [&](StringRef earlier) { return earlier == spelling || earlier.starts_with(prefix); });
    if (option->get_items_expected_max() == 0) {
      const bool isOn = !hasValue || llvm::is_contained({"1", "t", "true"}, value.lower());
      if (!isOn && !llvm::is_contained({"0", "f", "false"}, value.lower()))
        throw CLI::ValidationError(spelling, "expected true or false, not " + value.str());
      if (isOn)
        own.push_back(spelling);
      return true;
    }
    if (!hasValue && rest.empty())
      throw CLI::ValidationError(spelling, "a value is missing");
    std::string text = hasValue ? value.str() : rest.consume_front();
    if (!text.empty())
      own.push_back(prefix + text);
    return true;
  }

  CLI::App app{"lowgo compiles Go programs to native executables.", "lowgo"};
  Request request;
};

} // namespace

static auto orRefuse(const std::string &name, const std::function<llvm::Error(const std::string &)> &take) {
  return [name, take](const std::string &value) {
    if (llvm::Error error = take(value))
      throw CLI::ValidationError(spell(name), llvm::toString(std::move(error)));
  };
}

void Flags::addSwitch(const std::string &name, const std::string &help, const std::function<void()> &turnOn) {
  parser.add_flag_callback(spell(name), turnOn, help);
}

void Flags::addSwitch(const std::string &name, const std::string &help, bool &value) {
  parser.add_flag(spell(name), value, help);
}

void Flags::addValue(const std::string &name, const std::string &help,
                     const std::function<llvm::Error(const std::string &)> &take) {
  parser.add_option_function<std::string>(spell(name), orRefuse(name, take), help)->take_last();
}

void Flags::addValue(const std::string &name, const std::string &help, std::string &value) {
  parser.add_option(spell(name), value, help)->take_last();
}

void Flags::addList(const std::string &name, const std::string &help,
                    const std::function<llvm::Error(const std::string &)> &take) {
  auto takeAll = [takeOne = orRefuse(name, take)](const std::vector<std::string> &values) {
    llvm::for_each(values, takeOne);
  };
  parser.add_option_function<std::vector<std::string>>(spell(name), takeAll, help)
      ->type_name("LIST")
      ->delimiter(',')
      ->allow_extra_args(false);
}

void Flags::addNumber(const std::string &name, const std::string &help, std::uint64_t least,
                      std::uint64_t most, const std::function<void(std::uint64_t)> &take) {
  addValue(name, help, [=](const std::string &text) -> llvm::Error {
    std::uint64_t number = 0;
    if (StringRef(text).getAsInteger(10, number) || number < least || number > most)
      return llvm::createStringError("expected a number from " + llvm::Twine(least) + " to " +
                                     llvm::Twine(most) + ", not " + text);
    take(number);
    return llvm::Error::success();
  });
  parser.get_option(spell(name))->type_name("N");
}

void Flags::addChoice(const std::string &name, const std::string &help,
                      const std::vector<std::string> &choices, const std::function<void(size_t)> &take) {
  auto takeIndex = [=](const std::string &choice) {
    take(std::ranges::find(choices, choice) - choices.begin());
  };
  parser.add_option_function<std::string>(spell(name), takeIndex, help)
      ->check(CLI::IsMember(choices))
      ->take_last();
}

void Flags::addNote(const std::string &text) { parser.footer(parser.get_footer() + text + "\n"); }

std::variant<Request, ExitStatus> parseCommandLine(const CommandTable &table,
                                                   std::vector<std::string> words) {
  return Parser(table).parse(std::move(words));
}

} // namespace lowgo::driver
