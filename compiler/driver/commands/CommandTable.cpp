#include "driver/commands/CommandTable.h"
#include "driver/commands/Inspect.h"
#include "driver/commands/Installation.h"
#include "driver/commands/Stats.h"

namespace lowgo::driver {

namespace {

constexpr const char *generalHelp = R"(Examples:
  lowgo run main.go            build a program and run it
  lowgo build -o bin/ ./...    build every command of a module
  lowgo test ./...             run a module's tests
  lowgo explain main.go        see what each select and defer became

`lowgo help COMMAND` lists the flags of a command.)";

std::vector<CommandSyntax> commands() {
  const char *packages = ".go files, folders, import paths, ./... or std; the default is .";
  return {
      {Command::Build,
       "build",
       "Compile packages, and link the commands among them",
       packages,
       {addLoadingFlags, addCompilingFlags, addProjectFlags, addLinkingFlags, addCheckFlags},
       "  lowgo build -o server ./cmd/server\n"
       "  lowgo build -trimpath -ldflags='-s -X main.version=1.2.0' -o dist/ ./..."},
      {Command::Run,
       "run",
       "Build a program and run it with the arguments that follow it",
       packages,
       {addLoadingFlags, addCompilingFlags, addProjectFlags, addLinkingFlags, addCheckFlags, addStatsFlags},
       "  lowgo run main.go\n"
       "  lowgo run ./cmd/server -port 8080"},
      {Command::Test,
       "test",
       "Run the tests of packages",
       packages,
       {addLoadingFlags, addCompilingFlags, addProjectFlags, addLinkingFlags, addCheckFlags, addTestFlags,
        addStatsFlags},
       "  lowgo test ./...\n"
       "  lowgo test -v -run TestParse ./parser\n"
       "  lowgo test -run NONE -bench . -benchmem"},
      {Command::Install,
       "install",
       "Build commands into $GOBIN, which is ~/go/bin by default",
       packages,
       {addLoadingFlags, addCompilingFlags, addProjectFlags},
       "  lowgo install ./cmd/..."},
      {Command::Check,
       "check",
       "Report compile errors without generating code",
       packages,
       {addLoadingFlags, addProjectFlags},
       "  lowgo check ./..."},
      {Command::Emit,
       "emit",
       "Print one stage of the compilation of a package",
       packages,
       {addLoadingFlags, addCompilingFlags, addProjectFlags, addEmitFlags},
       "  lowgo emit --stage=asm --func=main main.go"},
      {Command::Explain,
       "explain",
       "Say what each select and defer became, and why",
       packages,
       {addLoadingFlags, addCompilingFlags, addProjectFlags, addExplainFlags},
       "  lowgo explain ./...\n"
       "  lowgo explain --lowering=deferproc ./...    find the heap-allocated defers\n"
       "  lowgo explain --html page.html ./server"},
      {Command::Env,
       "env",
       "Print the settings in effect",
       "The settings to print; the default is all",
       {addEnvFlags},
       "  lowgo env\n"
       "  lowgo env GOROOT LOWGO_CACHE"},
      {Command::Precompile,
       "precompile",
       "Compile library packages into lowgo's installation, for all its users",
       "Import paths in the standard library, or std",
       {addLoadingFlags, addCompilingFlags},
       "  lowgo precompile std\n"
       "  lowgo precompile --cpu x86-64-v3 fmt net/http"},
      {Command::Clean, "clean", "Empty the build cache"},
      {Command::Version, "version", "Print the versions of lowgo, LLVM and Go"},
  };
}

} // namespace

CommandTable commandTable() { return {commands(), generalHelp}; }

} // namespace lowgo::driver
