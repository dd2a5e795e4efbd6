#include "driver/commands/Explore.h"

#include "abi/Checks.h"
#include "driver/process/Shell.h"

#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/FormatVariadic.h"
#include "llvm/Support/Process.h"
#include "llvm/Support/ThreadPool.h"

namespace lowgo::driver {
namespace {

using namespace std::chrono_literals;
using Clock = std::chrono::steady_clock;

constexpr size_t keptOutputBytes = 4 << 20;
constexpr int suggestedEvents = 30;

std::uint64_t firstSeed(const Request &request) { return request.checks.seed.value_or(1); }

/// One line that is rewritten on a terminal. Elsewhere a new one now and then.
class ProgressLine {
public:
  explicit ProgressLine(std::uint64_t total) : total(total) {}

  void advance() {
    ++done;
    if (Clock::now() - lastShown < (isTerminal ? 100ms : 5s))
      return;
    lastShown = Clock::now();
    llvm::errs() << llvm::formatv("lowgo: explored {0} of {1} seeds{2}", done, total,
                                  isTerminal ? '\r' : '\n');
  }

  void clear() const {
    if (isTerminal)
      llvm::errs() << "\x1b[K";
  }

private:
  bool isTerminal = llvm::sys::Process::StandardErrIsDisplayed();
  Clock::time_point lastShown = Clock::now();
  std::uint64_t done = 0;
  std::uint64_t total;
};

class Exploration {
public:
  Exploration(const Request &request, Launch launch)
      : launch(std::move(launch)), limit(request.checks.exploreTimeout), next(firstSeed(request)),
        end(next + request.checks.seedsToExplore), progress(request.checks.seedsToExplore) {}

  /// Each thread does this. Seeds begin in order, so all below a failing one get to finish.
  void work() {
    std::unique_lock lock(mutex);
    while (next < end) {
      std::uint64_t seed = next++;
      lock.unlock();
      auto run = runSeed(seed);
      lock.lock();
      record(std::move(run));
    }
  }

  llvm::Expected<SeededRun> finish() {
    progress.clear();
    if (failureToStart)
      return llvm::createStringError(*failureToStart);
    if (result.ending.isSuccess())
      llvm::errs() << outsideNotice;
    return std::move(result);
  }

private:
  llvm::Expected<SeededRun> runSeed(std::uint64_t seed) const {
    Launch seeded = launch;
    seeded.settings.push_back(llvm::formatv("{0}={1}", abi::seedVariable, seed));
    SeededRun run{seed};
    const auto keep = [&](llvm::StringRef text) {
      if (run.output.size() > 2 * keptOutputBytes)
        run.output.replace(0, run.output.size() - keptOutputBytes, "[lowgo: earlier output left out]\n");
      run.output += text;
    };
    if (llvm::Error error = runChild(seeded, keep, limit).moveInto(run.ending))
      return error;
    return run;
  }

  void record(llvm::Expected<SeededRun> run) {
    if (!run) {
      failureToStart = llvm::toString(run.takeError());
      end = 0;
      return;
    }
    progress.advance();
    if (size_t start = run->output.find(abi::outsideNotice); start != std::string::npos)
      outsideNotice = llvm::StringRef(run->output).substr(start).split('\n').first.str() + "\n";
    if (run->seed >= end)
      return;
    if (!run->ending.isSuccess())
      end = run->seed;
    else if (!result.ending.isSuccess())
      return;
    result = std::move(*run);
  }

  Launch launch;
  std::chrono::seconds limit; ///< For each run.
  std::mutex mutex;
  std::uint64_t next;
  std::uint64_t end; ///< No seed from here on is of interest.
  ProgressLine progress;
  SeededRun result;
  std::string outsideNotice;
  std::optional<std::string> failureToStart;
};

/// The command line as it was given, with this seed in place of the flags that chose seeds.
std::string replayCommand(const Request &request, std::uint64_t seed) {
  llvm::ArrayRef<std::string> words = request.commandLine;
  const size_t ours = words.size() - request.wordsPassedOn;
  std::vector<std::string> replay = {quoteIfNeeded(words[0]), words[1], "--seed", std::to_string(seed)};
  for (size_t index = 2; index < words.size(); ++index) {
    llvm::StringRef word = words[index];
    llvm::StringRef name = word.ltrim('-').split('=').first;
    const bool isForTests = !word.starts_with("--") && llvm::is_contained(request.arguments, word);
    if (index < ours && word.starts_with("-") && !isForTests &&
        llvm::is_contained({"seed", "explore", "explore-timeout"}, name))
      index += !word.contains('=');
    else
      replay.push_back(quoteIfNeeded(word));
  }
  return llvm::join(replay, " ");
}

} // namespace

llvm::Expected<SeededRun> explore(const Request &request, const Launch &launch) {
  Exploration exploration(request, launch);
  llvm::DefaultThreadPool pool(llvm::hardware_concurrency(request.jobs));
  for (unsigned thread = 0; thread < pool.getMaxConcurrency(); ++thread)
    pool.async([&] { exploration.work(); });
  pool.wait();
  return exploration.finish();
}

std::string summarize(const Request &request, const SeededRun &run) {
  std::uint64_t first = firstSeed(request);
  std::uint64_t count = request.checks.seedsToExplore;
  if (run.ending.isSuccess())
    return llvm::formatv("lowgo: seeds {0} to {1} all passed\n", first, first + count - 1);
  std::string text = llvm::formatv("\nlowgo: seed {0} failed, on run {1} of {2}: {3}\n", run.seed,
                                   run.seed - first + 1, count, run.ending.describe());
  if (request.checks.events == 0)
    text += llvm::formatv("Add --events {0} to see what led up to it. ", suggestedEvents);
  return text + "To replay it:\n\t" + replayCommand(request, run.seed) + "\n";
}

} // namespace lowgo::driver
