// What a command line asks for.
#pragma once

#include "driver/request/InspectRequest.h"
#include "driver/request/ProjectOptions.h"

#include <algorithm>
#include <cstdint>
#include <optional>
#include <string>
#include <vector>

namespace lowgo::driver {

enum ExitStatus : std::uint8_t { Success = 0, ProgramFault = 1, UsageFault = 2 };

enum class Command : std::uint8_t {
  Build,
  Run,
  Test,
  Install,
  Check,
  Emit,
  Explain,
  Env,
  Precompile,
  Clean,
  Version
};

enum class Stage : std::uint8_t { Ast, Typed, Lowered, Llvm, Optimized, Asm };

/// The flags that find and replay concurrency bugs.
struct Checks {
  std::optional<std::uint64_t> seed;
  std::uint64_t seedsToExplore = 0;
  std::uint64_t exploreTimeout = 60; ///< In seconds, for each run.
  std::uint64_t events = 0;
  bool reportsLeaks = false;

  bool isSeeded() const { return seed || seedsToExplore > 0; }
};

struct Request {
  std::vector<std::string> commandLine; ///< As it was given, from lowgo's own name on.
  Command command = Command::Version;
  std::vector<std::string> inputs;
  std::string tags; ///< Separated by commas or spaces.
  ProjectOptions project;
  int level = 2;
  std::string cpu = "x86-64-v2";
  unsigned jobs = 0; ///< Zero for one on each processor.
  bool verbose = false;
  bool writesDwarf = false;
  bool keepsSymbols = true;
  std::string output;
  std::vector<std::string> arguments; ///< For the program that is run, or for test binaries.
  size_t wordsPassedOn = 0;           ///< How many words at the end of the command line are only for them.
  Checks checks;
  Stage stage = Stage::Lowered;
  std::string function;
  InspectRequest inspect;
  bool json = false;
  bool compileOnly = false;

  bool hasArgument(std::string_view prefix) const {
    return std::ranges::any_of(arguments, [&](const std::string &word) { return word.starts_with(prefix); });
  }
};

} // namespace lowgo::driver
