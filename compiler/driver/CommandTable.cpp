#include "driver/CommandTable.h"

namespace lowgo::driver {

std::vector<CommandSyntax> commandTable() {
  const char *packages = ".go files, folders, import paths, ./... or std; the default is .";
  return {
      {Command::Build,
       "build",
       "Compile packages, and link the commands among them",
       packages,
       {addLoadingFlags, addCompilingFlags, addLinkingFlags}},
      {Command::Run,
       "run",
       "Build a program and run it with the arguments that follow it",
       packages,
       {addLoadingFlags, addCompilingFlags, addLinkingFlags}},
      {Command::Test,
       "test",
       "Run the tests of packages",
       packages,
       {addLoadingFlags, addCompilingFlags, addLinkingFlags, addTestFlags}},
      {Command::Check, "check", "Report compile errors without generating code", packages, {addLoadingFlags}},
      {Command::Emit,
       "emit",
       "Print one stage of the compilation of a package",
       packages,
       {addLoadingFlags, addCompilingFlags, addEmitFlags}},
      {Command::Explain,
       "explain",
       "Say what each select and defer became, and why",
       packages,
       {addLoadingFlags, addCompilingFlags, addExplainFlags}},
      {Command::Clean, "clean", "Empty the build cache"},
      {Command::Version, "version", "Print the versions of lowgo, LLVM and Go"},
  };
}

} // namespace lowgo::driver
