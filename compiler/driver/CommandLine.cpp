// The command line. It follows the go command's habits, so words are put into CLI11's form first.
#include "backend/Backend.h"
#include "driver/Request.h"

#include "llvm/ADT/ArrayRef.h"

#include <CLI/CLI.hpp>

namespace lowgo::driver {
namespace {

using llvm::StringRef;

/// The go command's flags that lowgo lacks.
constexpr StringRef refusedFlags[] = {"a",
                                      "asan",
                                      "asmflags",
                                      "blockprofile",
                                      "blockprofilerate",
                                      "buildmode",
                                      "buildvcs",
                                      "C",
                                      "compiler",
                                      "cover",
                                      "covermode",
                                      "coverpkg",
                                      "coverprofile",
                                      "cpuprofile",
                                      "exec",
                                      "fuzz",
                                      "fuzzminimizetime",
                                      "fuzztime",
                                      "gccgoflags",
                                      "gcflags",
                                      "installsuffix",
                                      "ldflags",
                                      "linkshared",
                                      "memprofile",
                                      "memprofilerate",
                                      "mod",
                                      "modcacherw",
                                      "modfile",
                                      "msan",
                                      "mutexprofile",
                                      "mutexprofilefraction",
                                      "n",
                                      "overlay",
                                      "pgo",
                                      "pkgdir",
                                      "race",
                                      "toolexec",
                                      "trace",
                                      "trimpath",
                                      "vet",
                                      "work",
                                      "x"};

struct TestFlag {
  const char *name;
  bool takesValue;
  const char *help;
};

/// These reach the test binary as -test.NAME.
constexpr TestFlag testFlags[] = {
    {"run", true, "Run only the tests and examples that match this expression"},
    {"skip", true, "Skip those that match this expression"},
    {"list", true, "List those that match this expression"},
    {"bench", true, "Run the benchmarks that match this expression"},
    {"benchtime", true, "Run each benchmark for this long, as in 2s or 100x"},
    {"benchmem", false, "Print the allocations of benchmarks"},
    {"count", true, "Run each test this many times"},
    {"parallel", true, "Run at most this many tests at once"},
    {"shuffle", true, "Shuffle the tests: on, off or a seed"},
    {"timeout", true, "Panic after this long; the default is 10m"},
    {"outputdir", true, "Put artifacts in this folder"},
    {"artifacts", false, "Keep the tests' artifacts"},
    {"short", false, "Tell long tests to shorten their run"},
    {"failfast", false, "Start no test after one has failed"},
    {"fullpath", false, "Show full file names in messages"},
};

class Parser {
public:
  Parser() {
    app.require_subcommand(1);
    addOutput(addCompiling(Command::Build, "build", "Compile packages, and link the commands among them"));
    addCompiling(Command::Run, "run", "Build a program and run it with the arguments that follow it");
    addTest(addCompiling(Command::Test, "test", "Run the tests of packages"));
    addReading(Command::Check, "check", "Report compile errors without generating code");
    addEmit(addCompiling(Command::Emit, "emit", "Print one stage of the compilation of a package"));
    addCompiling(Command::Explain, "explain", "Say what each select and defer became, and why")
        .add_flag("--json", request.json, "Print a JSON object on each line");
    add(Command::Clean, "clean", "Empty the build cache");
    add(Command::Version, "version", "Print the versions of lowgo, LLVM and Go");
  }

  std::variant<Request, ExitStatus> parse(std::vector<std::string> words) {
    try {
      words = normalize(std::move(words));
      std::ranges::reverse(words);
      app.parse(words);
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
  CLI::App &add(Command command, const std::string &name, const std::string &help) {
    return *app.add_subcommand(name, help)->callback([this, command] { request.command = command; });
  }

  CLI::App &addReading(Command command, const std::string &name, const std::string &help) {
    CLI::App &sub = add(command, name, help);
    sub.add_option("input", request.inputs,
                   ".go files, folders, import paths, ./... or std; the default is .");
    sub.add_option("--tags", request.tags, "Build tags, separated by commas")
        ->delimiter(',')
        ->allow_extra_args(false);
    sub.add_option("-p", request.jobs, "How many packages to compile at once")->check(CLI::Range(1, 1024));
    sub.add_flag("-v", request.verbose,
                 command == Command::Test ? "Print each test as it runs"
                                          : "Name each package that is compiled");
    return sub;
  }

  CLI::App &addCompiling(Command command, const std::string &name, const std::string &help) {
    CLI::App &sub = addReading(command, name, help);
    sub.add_option("-O", request.level, "Optimisation level; the default is 2")
        ->check(CLI::Range(0, 3))
        ->take_last();
    sub.add_flag_callback("-N", [this] { request.level = 0; }, "The same as -O0");
    sub.add_option_function<std::string>(
        "--cpu", [this, command](const std::string &cpu) { setCpu(command, cpu); },
        "The processor to generate code for, such as x86-64-v3 or native");
    return sub;
  }

  /// `go test -cpu` takes a list of values for GOMAXPROCS.
  void setCpu(Command command, const std::string &cpu) {
    if (command == Command::Test && cpu.find_first_not_of("0123456789,") == std::string::npos)
      request.arguments.insert(request.arguments.begin(), "-test.cpu=" + cpu);
    else if (auto name = backend::resolveCpu(cpu))
      request.cpu = *name;
    else
      throw CLI::ValidationError("--cpu", cpu + " is not an x86-64 processor that LLVM knows");
  }

  void addOutput(CLI::App &sub) {
    sub.add_flag("-g", request.keepsSymbols, "Keep a symbol table, for profilers and debuggers");
    sub.add_option("-o", request.output, "The executable to write, or a folder for it");
  }

  void addEmit(CLI::App &sub) {
    const std::vector<std::string> stages = {"ast", "typed", "lowered", "llvm", "optimized", "asm"};
    auto setStage = [this, stages](const std::string &name) {
      request.stage = static_cast<Stage>(std::ranges::find(stages, name) - stages.begin());
    };
    sub.add_option_function<std::string>("--stage", setStage, "The default is lowered")
        ->check(CLI::IsMember(stages));
    sub.add_option("--func", request.function, "Print only this function, as f or T.m");
  }

  void addTest(CLI::App &sub) {
    addOutput(sub);
    sub.add_flag("-c", request.compileOnly, "Write the test binary and do not run it");
    sub.add_flag("--json", request.json, "Print events as JSON, as `go test -json` does");
    for (const TestFlag &flag : testFlags) {
      std::string name = flag.name;
      auto pass = [this, name](const std::string &value) {
        request.arguments.insert(request.arguments.begin(), "-test." + name + "=" + value);
      };
      if (flag.takesValue)
        sub.add_option_function<std::string>("--" + name, pass, flag.help)->take_last();
      else
        sub.add_flag_function(
            "--" + name, [pass](std::int64_t count) { pass(count > 0 ? "true" : "false"); }, flag.help);
    }
    sub.footer("Other flags after the packages, and all after -args, go to the test binary.");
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
    auto named = app.get_subcommands([&](CLI::App *sub) { return sub->get_name() == words[0]; });
    if (named.empty())
      throw CLI::ValidationError("unknown command " + words[0]);

    std::vector<std::string> own = {words[0]};
    bool sawInput = false;
    for (llvm::ArrayRef rest = llvm::ArrayRef(words).drop_front(); !rest.empty();) {
      if (startsArguments(own, sawInput, rest.front())) {
        request.arguments =
            rest.drop_front(rest.front().ends_with("-args") && own[0] == "test" ? 1 : 0).vec();
        break;
      }
      if (!rest.front().starts_with('-')) {
        own.push_back(rest.consume_front());
        sawInput = true;
      } else if (!takeFlag(*named.front(), rest, own)) {
        if (own[0] != "test" || (!sawInput && !rest.front().starts_with("-test.")))
          throw CLI::ValidationError("lowgo " + own[0] + " has no flag " + rest.front());
        passToTest(rest);
      }
    }
    request.arguments.insert(request.arguments.begin(), testersFlags.begin(), testersFlags.end());
    if (own[0] == "run" && !sawInput && !llvm::is_contained(own, "-h") && !llvm::is_contained(own, "--help"))
      throw CLI::ValidationError("name the program to run, as in `lowgo run .`");
    return own;
  }

  static bool startsArguments(const std::vector<std::string> &own, bool sawInput, StringRef next) {
    if (own[0] == "test")
      return next == "-args" || next == "--args";
    return own[0] == "run" && sawInput && !(own.back().ends_with(".go") && next.ends_with(".go"));
  }

  /// A flag that the tests define themselves may have its value in the next word.
  void passToTest(llvm::ArrayRef<std::string> &rest) {
    testersFlags.push_back(rest.consume_front());
    if (!StringRef(testersFlags.back()).contains('=') && !testersFlags.back().starts_with("-test.") &&
        !rest.empty() && !rest.front().starts_with('-'))
      testersFlags.push_back(rest.consume_front());
  }

  static bool takeFlag(const CLI::App &sub, llvm::ArrayRef<std::string> &rest,
                       std::vector<std::string> &own) {
    StringRef word = StringRef(rest.front()).ltrim('-');
    auto [name, value] = word.split('=');
    bool hasValue = word.contains('=');
    if (word.size() == 2 && word[0] == 'O')
      std::tie(name, value, hasValue) = std::tuple("O", word.drop_front(), true);
    if (llvm::is_contained(refusedFlags, name))
      throw CLI::ValidationError("the go command's flag -" + name.str() + " is not supported");
    std::string spelling = (name.size() == 1 ? "-" : "--") + name.str();
    const CLI::Option *option = sub.get_option_no_throw(spelling);
    if (!option)
      return false;
    rest.consume_front();
    if (option->get_items_expected_max() == 0) {
      if (hasValue && value != "true" && value != "false")
        throw CLI::ValidationError(spelling, "expected true or false, not " + value.str());
      if (value != "false")
        own.push_back(spelling);
      return true;
    }
    if (!hasValue && rest.empty())
      throw CLI::ValidationError(spelling, "a value is missing");
    std::string text = hasValue ? value.str() : rest.consume_front();
    if (!text.empty())
      own.push_back(spelling + (name.size() == 1 ? "" : "=") + text);
    return true;
  }

  CLI::App app{"lowgo compiles Go programs to native executables.", "lowgo"};
  Request request;
  std::vector<std::string> testersFlags;
};

} // namespace

std::variant<Request, ExitStatus> parseCommandLine(std::vector<std::string> words) {
  return Parser().parse(std::move(words));
}

} // namespace lowgo::driver
