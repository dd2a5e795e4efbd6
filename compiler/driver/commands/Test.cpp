#include "driver/commands/Test.h"

#include "driver/commands/Outputs.h"
#include "driver/commands/TestRun.h"
#include "driver/pipeline/Link.h"
#include "driver/process/Batch.h"
#include "driver/process/Failure.h"
#include "packages/Paths.h"
#include "packages/TestMain.h"

#include "llvm/ADT/DenseSet.h"
#include "llvm/Support/Threading.h"

namespace lowgo::driver {
namespace {

using packages::Target;

/// Package testing imports much of the library, and compiling it again for each such package would take
/// minutes. Test files only add to a package, so the ordinary objects of its importers serve. They are made
/// here, by a build that has never seen the tests, so that nothing of those can get into their entries in the
/// cache.
llvm::Error compileLibraryImporters(Session &session, Package &main) {
  Build ordinary(session);
  llvm::DenseSet<const Package *> reachTests;
  std::vector<Package *> importers;
  for (const Package *package : packages::withImports(&main)) {
    if (!package->isUnderTest &&
        llvm::none_of(package->imports, [&](Package *imported) { return reachTests.contains(imported); }))
      continue;
    reachTests.insert(package);
    if (package->isStandard && !package->isUnderTest)
      if (llvm::Error error = ordinary.loader.loadPath(package->path).moveInto(importers.emplace_back()))
        return error;
  }
  return ordinary.compile(importers);
}

bool writesBinaries(const Request &request) {
  return request.output != discardedOutput && (request.compileOnly || !request.output.empty());
}

/// Gives the path of the test binary, or an empty one if there are no test files.
llvm::Expected<std::string> buildTests(Build &build, const Target &target,
                                       const packages::TestedPackage &tested, bool isOneOfSeveral) {
  if (!tested.hasTestFiles()) {
    if (llvm::Error error = build.check(tested.parts()))
      return error;
    return "";
  }
  auto main = packages::loadTestMain(build.loader, target, tested);
  if (!main)
    return main.takeError();
  if (llvm::Error error = compileLibraryImporters(build.session, **main))
    return error;
  auto program = Program::compile(build, **main);
  if (!program)
    return program.takeError();
  const Request &request = build.session.request;
  const std::string name = testBinaryName(build.session, target, tested.parts().front()->name);
  if (writesBinaries(request)) {
    auto output = outputPath(request, name, isOneOfSeveral);
    if (llvm::Error error = output ? program->link(*output) : output.takeError())
      return error;
    if (request.compileOnly)
      return output;
  }
  auto entry = program->linkInCache();
  return entry ? build.session.cache->nameExecutable(*entry, name) : entry.takeError();
}

/// Binaries that are written to one folder must not replace each other.
llvm::Error checkNamesDiffer(const Session &session, llvm::ArrayRef<Target> targets) {
  llvm::StringMap<const Target *> byName;
  for (const Target &target : targets) {
    if (llvm::none_of(packages::listFolder(target.folder),
                      [](const packages::FolderEntry &entry) { return entry.name.ends_with("_test.go"); }))
      continue;
    if (auto [other, isNew] = byName.try_emplace(testBinaryName(session, target, ""), &target); !isNew)
      return llvm::createStringError("the tests of " + other->second->path + " and " + target.path +
                                     " would both be written to " + other->first());
  }
  return llvm::Error::success();
}

/// Returns whether the tests passed.
llvm::Expected<bool> testPackage(Session &session, const Target &target, bool isOneOfSeveral) {
  Build build(session);
  auto tested = packages::TestedPackage::load(build.loader, target);
  if (tested && tested->parts().empty())
    return true;
  TestReport outcome(session.request, target.path);
  auto binary = tested ? buildTests(build, target, *tested, isOneOfSeveral) : tested.takeError();
  if (!binary) {
    report(binary.takeError());
    outcome.failToBuild();
    return false;
  }
  if (binary->empty())
    outcome.skip();
  if (binary->empty() || session.request.compileOnly)
    return true;
  return runTests(*binary, session, target, outcome);
}

llvm::Expected<bool> testAll(Session &session, llvm::ArrayRef<Target> targets) {
  if (targets.size() == 1)
    return testPackage(session, targets.front(), /*isOneOfSeveral=*/false);
  const Request &request = session.request;
  if (request.hasArgument("-test.cpuprofile="))
    return llvm::createStringError(
        "-cpuprofile needs a single package, since each would write the same file");
  if (writesBinaries(request))
    if (llvm::Error error = checkNamesDiffer(session, targets))
      return error;
  // Benchmarks need the machine to themselves.
  unsigned atOnce = request.hasArgument("-test.bench=")
                        ? 1
                        : llvm::hardware_concurrency(request.jobs).compute_thread_count();
  return runInProcesses({targets.size(), atOnce, request.hasArgument("-test.failfast=")}, [&](size_t index) {
    auto passed = testPackage(session, targets[index], /*isOneOfSeveral=*/true);
    if (passed)
      return *passed;
    report(passed.takeError());
    return false;
  });
}

} // namespace

llvm::Error testPackages(Session &session) {
  const Request &request = session.request;
  auto targets = session.workspace.expand(request.inputs);
  if (!targets)
    return targets.takeError();
  if (targets->empty())
    return llvm::createStringError("no packages match " + request.inputs.front());
  auto allPassed = testAll(session, *targets);
  if (!allPassed)
    return allPassed.takeError();
  if (*allPassed)
    return llvm::Error::success();
  if (!request.json && !request.compileOnly && !request.inputs.empty())
    llvm::outs() << "FAIL\n";
  return alreadyReported();
}

} // namespace lowgo::driver
