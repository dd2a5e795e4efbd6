#include "driver/commands/Stats.h"

#include "driver/commands/Outputs.h"
#include "driver/process/Child.h"
#include "driver/process/Failure.h"
#include "inspect/CountsReport.h"
#include "packages/Paths.h"

#include "diagnostics/Counted.h"
#include "llvm/Support/Path.h"

#include <csignal>
#include <sys/mman.h>
#include <sys/resource.h>
#include <sys/wait.h>
#include <unistd.h>

namespace lowgo::driver {
namespace {

llvm::Error systemError() {
  return llvm::createStringError("cannot set up --stats: " + llvm::errnoAsErrorCode().message());
}

/// Only the child enters the folder that -C names.
std::string workingFolderOf(const Request &request) {
  return packages::absolute(request.project.workingFolder.empty() ? "." : request.project.workingFolder);
}

std::string countsFileOf(const Request &request) {
  llvm::SmallString<0> path(request.inspect.countsFile);
  if (!path.empty())
    llvm::sys::path::make_absolute(workingFolderOf(request), path);
  return std::string(path);
}

/// The programs open it by a path, so they need inherit nothing but the environment.
llvm::Expected<abi::CountsHeader *> shareMemory() {
  const int file = memfd_create("lowgo-stats", MFD_CLOEXEC);
  if (file < 0 || ftruncate(file, abi::countsBytes) != 0)
    return systemError();
  void *memory = mmap(nullptr, abi::countsBytes, PROT_READ, MAP_SHARED, file, 0);
  if (memory == MAP_FAILED)
    return systemError();
  setenv(abi::countsVariable, llvm::formatv("/proc/{0}/fd/{1}", getpid(), file).str().c_str(), 1);
  return static_cast<abi::CountsHeader *>(memory);
}

/// Those that stop a job are left to stop both processes.
sigset_t signalsToRelay() {
  sigset_t signals;
  sigfillset(&signals);
  for (const int signal : {SIGTSTP, SIGTTIN, SIGTTOU})
    sigdelset(&signals, signal);
  return signals;
}

/// What the terminal sends has reached the child already.
void relaySignals(Child &child, const sigset_t &signals) {
  while (!child.ending) {
    siginfo_t received{};
    if (sigwaitinfo(&signals, &received) > 0 && received.si_code <= SI_USER)
      child.send(received.si_signo);
    child.update();
  }
}

/// After a failure with nothing counted, such as a compile error, there is nothing to say or to save.
llvm::Error reportCounts(const Request &request, abi::CountsHeader &shared, bool hasFailed) {
  auto counts = inspect::collectCounts(shared);
  if (!counts || (counts->empty() && hasFailed))
    return counts.takeError();
  inspect::Terminal terminal(llvm::errs(), workingFolderOf(request));
  terminal.printLine();
  terminal.printLine("lowgo --stats: " + diagnostics::counted(counts->size(), "site") + " ran");
  inspect::printCounts(terminal, *counts);
  const std::string path = countsFileOf(request);
  return path.empty()
             ? llvm::Error::success()
             : writeReport(path, [&](llvm::raw_ostream &out) { inspect::writeCounts(out, *counts); });
}

/// Does not return if a signal ended the child.
int endAs(int status, const sigset_t &blocked) {
  if (WIFSIGNALED(status)) {
    const rlimit noCore{};
    setrlimit(RLIMIT_CORE, &noCore);
    signal(WTERMSIG(status), SIG_DFL);
    sigprocmask(SIG_UNBLOCK, &blocked, nullptr);
    raise(WTERMSIG(status));
  }
  return WEXITSTATUS(status);
}

bool areCounts(llvm::StringRef text) { return !llvm::errorToBool(inspect::readCounts(text).takeError()); }

llvm::Expected<abi::CountsHeader *> prepare(const Request &request) {
  if (request.compileOnly)
    return llvm::createStringError("--stats needs lowgo to run the tests, so it cannot go with -c");
  if (const std::string path = countsFileOf(request); !path.empty())
    if (llvm::Error error = checkReportPath(path, areCounts))
      return error;
  return shareMemory();
}

int failWith(llvm::Error error) {
  report(std::move(error));
  return ProgramFault;
}

} // namespace

void addStatsFlags(Flags &flags) {
  InspectRequest &asked = flags.request.inspect;
  flags.addSwitch("stats", "Count what each select and defer does, and print that at exit",
                  asked.countsSites);
  flags.addValue("stats-file", "As --stats, and save the counts in this file for `lowgo explain`",
                 [&asked](const std::string &path) {
                   asked.countsSites = true;
                   asked.countsFile = path;
                   return llvm::Error::success();
                 });
}

int runWithStats(const Request &request, llvm::function_ref<int()> command) {
  auto shared = prepare(request);
  if (!shared)
    return failWith(shared.takeError());

  const sigset_t signals = signalsToRelay();
  sigset_t before;
  sigprocmask(SIG_BLOCK, &signals, &before);
  const auto runCommand = [&] {
    sigprocmask(SIG_SETMASK, &before, nullptr);
    return command();
  };
  Child child;
  if (llvm::Error error = child.fork(Outputs::Inherited, runCommand))
    return failWith(std::move(error));
  relaySignals(child, signals);

  const int status = child.ending->status;
  llvm::Error error = reportCounts(request, **shared, status != 0);
  const int ownStatus = error ? failWith(std::move(error)) : Success;
  return status != 0 ? endAs(status, signals) : ownStatus;
}

} // namespace lowgo::driver
