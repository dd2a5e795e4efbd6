// The flags of `lowgo test`.
#include "driver/request/Flags.h"

namespace lowgo::driver {
namespace {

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
    {"cpuprofile", true, "Write a CPU profile to this file, for `go tool pprof`"},
    {"outputdir", true, "Put the profile and artifacts in this folder"},
    {"artifacts", false, "Keep the tests' artifacts"},
    {"short", false, "Tell long tests to shorten their run"},
    {"failfast", false, "Start no test after one has failed"},
    {"fullpath", false, "Show full file names in messages"},
};

} // namespace

bool isFlagOfTesting(llvm::StringRef name) {
  return name == "v" || name == "cpu" ||
         std::ranges::any_of(testFlags, [&](const TestFlag &flag) { return name == flag.name; });
}

void addTestFlags(Flags &flags) {
  Request &request = flags.request;
  flags.addSwitch("c", "Write the test binary and do not run it", request.compileOnly);
  flags.addSwitch("json", "Print events as JSON, as `go test -json` does", request.json);
  for (const TestFlag &flag : testFlags) {
    auto pass = [&request, &flag](const std::string &value) {
      request.arguments.insert(request.arguments.begin(), "-test." + std::string(flag.name) + "=" + value);
    };
    if (!flag.takesValue)
      flags.addSwitch(flag.name, flag.help, [pass] { pass("true"); });
    else
      flags.addValue(flag.name, flag.help, [pass](const std::string &value) {
        pass(value);
        return llvm::Error::success();
      });
  }
  flags.addNote(
      "Any other flag ends the list of packages and goes to the test binary, as does all after -args.");
}

} // namespace lowgo::driver
