#include "driver/commands/TestRun.h"

#include "driver/commands/Explore.h"
#include "packages/Paths.h"

namespace lowgo::driver {
namespace {

constexpr llvm::StringLiteral outputFolderFlag = "-test.outputdir=";

/// Tests run in their package's folder, but as with `go test` what they write goes in ours, or is named from
/// it.
std::vector<std::string> argumentsFor(const Request &request) {
  std::vector<std::string> arguments = request.arguments;
  const bool writesFiles =
      request.hasArgument("-test.cpuprofile=") || request.hasArgument("-test.artifacts=");
  if (writesFiles && !request.hasArgument(outputFolderFlag))
    arguments.insert(arguments.begin(), outputFolderFlag.str() + ".");
  for (std::string &argument : llvm::drop_end(arguments, request.wordsPassedOn))
    if (llvm::StringRef folder = argument; folder.consume_front(outputFolderFlag))
      argument = outputFolderFlag.str() + packages::absolute(folder);
  return arguments;
}

/// With the flags and variables that the go command gives to tests.
Launch launchFor(const std::string &binary, const Session &session, const std::string &folder) {
  const Request &request = session.request;
  Launch launch{{binary, "-test.paniconexit0", "-test.timeout=10m0s"}, {"PWD=" + folder}, folder};
  if (request.json || request.verbose)
    launch.words.emplace_back(request.json ? "-test.v=test2json" : "-test.v=true");
  llvm::append_range(launch.words, argumentsFor(request));

  if (const char *path = std::getenv("PATH"))
    launch.settings.push_back("PATH=" + session.workspace.distribution.root + "/bin:" + path);
  return launch;
}

/// The report shows one run: the first to fail, or else the last.
llvm::Expected<Ending> exploreTests(const Request &request, const Launch &launch, TestReport &report) {
  auto run = explore(request, launch);
  if (!run)
    return run.takeError();
  report.addOutput(run->output);
  report.addOutput(summarize(request, *run));
  return run->ending;
}

} // namespace

llvm::Expected<bool> runTests(const std::string &binary, const Session &session,
                              const packages::Target &target, TestReport &report) {
  Launch launch = launchFor(binary, session, target.folder);
  report.begin();
  auto ending = session.request.checks.seedsToExplore > 0
                    ? exploreTests(session.request, launch, report)
                    : runChild(launch, [&](llvm::StringRef text) { report.addOutput(text); });
  if (!ending)
    return ending.takeError();
  if (ending->isSuccess())
    report.pass();
  else
    report.fail(ending->describe());
  return ending->isSuccess();
}

} // namespace lowgo::driver
