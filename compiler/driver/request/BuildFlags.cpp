// The flags that several commands share.
#include "backend/Backend.h"
#include "driver/request/Flags.h"

#include "llvm/ADT/StringExtras.h"

namespace lowgo::driver {
namespace {

constexpr unsigned mostJobs = 1024;

/// `go test -cpu` takes a list of values for GOMAXPROCS.
llvm::Error setCpu(Request &request, Command command, const std::string &cpu) {
  if (command == Command::Test && cpu.find_first_not_of("0123456789,") == std::string::npos)
    request.arguments.insert(request.arguments.begin(), "-test.cpu=" + cpu);
  else if (auto name = backend::resolveCpu(cpu))
    request.cpu = *name;
  else
    return llvm::createStringError(cpu + " is not an x86-64 processor that LLVM knows");
  return llvm::Error::success();
}

void prepareForDebugger(Request &request) {
  request.writesDwarf = true;
  request.level = 0;
}

/// Editors and Makefiles pass `all=-N -l` to get a build for a debugger.
llvm::Error setCompilerFlags(Request &request, llvm::StringRef text) {
  text.consume_front("all=");
  llvm::SmallVector<llvm::StringRef> words;
  llvm::SplitString(text, words);
  if (words.empty())
    return llvm::Error::success();
  llvm::sort(words);
  if (llvm::join(words, " ") != "-N -l")
    return llvm::createStringError(
        "only '-N -l' is supported, which means -g; for -m, use `lowgo explain --allocations`");
  prepareForDebugger(request);
  return llvm::Error::success();
}

} // namespace

void addLoadingFlags(Flags &flags) {
  Request &request = flags.request;
  flags.addValue("tags", "Build tags, separated by commas", request.tags);
  flags.addNumber("p", "How many packages to compile at once", 1, mostJobs,
                  [&request](std::uint64_t jobs) { request.jobs = jobs; });
  flags.addSwitch("v",
                  flags.command == Command::Test ? "Print each test as it runs"
                                                 : "Name each package that is compiled",
                  request.verbose);
}

void addCompilingFlags(Flags &flags) {
  Request &request = flags.request;
  // Flags take effect in the order of their declarations, so -O wins wherever it stands.
  flags.addSwitch("g", "Write DWARF for debuggers, and do not optimise unless -O says so",
                  [&request] { prepareForDebugger(request); });
  flags.addValue("gcflags", "'all=-N -l' is the same as -g",
                 [&request](const std::string &text) { return setCompilerFlags(request, text); });
  flags.addNumber("O", "Optimisation level; the default is 2", 0, 3,
                  [&request](std::uint64_t level) { request.level = static_cast<int>(level); });
  flags.addSwitch("N", "The same as -O0", [&request] { request.level = 0; });
  flags.addValue(
      "cpu", "The processor to generate code for, such as x86-64-v3 or native",
      [&request, command = flags.command](const std::string &cpu) { return setCpu(request, command, cpu); });
}

void addLinkingFlags(Flags &flags) {
  Request &request = flags.request;
  if (flags.command == Command::Run)
    return;
  flags.addValue("o", "The executable to write, or a folder for it", request.output);
}

} // namespace lowgo::driver
