// The processes that lowgo starts: programs, and copies of itself.
//
// Invariant: no child outlives the thread that started it. The kernel kills it then, however lowgo ends.
#pragma once

#include "llvm/ADT/ArrayRef.h"
#include "llvm/ADT/STLFunctionalExtras.h"
#include "llvm/Support/Error.h"

#include <chrono>
#include <sys/types.h>

namespace lowgo::driver {

struct Launch {
  std::vector<std::string> words;    ///< The executable's path, and its arguments.
  std::vector<std::string> settings; ///< NAME=VALUE, over our environment.
  std::string folder = ".";
  std::string input = "/dev/null";
};

struct Ending {
  int status = 0; ///< As waitpid gives it.
  bool isOverdue = false;

  bool isSuccess() const { return status == 0 && !isOverdue; }
  /// In the go command's words, such as "exit status 2".
  std::string describe() const;
};

/// What becomes of a child's standard output and standard error.
enum class Outputs : std::uint8_t {
  Inherited,
  Merged, ///< Both go to Child::output.
  Apart,
};

/// A pipe from a child.
class Stream {
public:
  Stream() = default;
  Stream(const Stream &) = delete;
  Stream &operator=(const Stream &) = delete;
  ~Stream();

  /// What has been read since the last call.
  std::string take() { return std::exchange(text, ""); }

private:
  friend class Child;

  llvm::Error open();
  /// Returns whether there was anything. It never waits.
  bool read();

  int ourEnd = -1;
  int childsEnd = -1;
  std::string text;
};

class Child {
public:
  llvm::Error launch(const Launch &launch, Outputs outputs);
  /// Runs `job` in a copy of this process, which exits with its result. No other thread may be at work.
  llvm::Error fork(Outputs outputs, llvm::function_ref<int()> job);

  void send(int signal) const;
  /// Takes in what it has printed and whether it has ended, without waiting.
  void update();
  /// Waits until one of them may have printed or ended, but only for a moment, and updates them all.
  static void awaitAny(llvm::ArrayRef<Child *> children);

  Stream output;
  Stream errors;
  /// Once it is set, all that the child printed has been read.
  std::optional<Ending> ending;

private:
  llvm::Error prepare(Outputs outputs);
  void attachToParent() const;
  llvm::Error noteStart(pid_t started);

  pid_t id = 0;
  pid_t parent = 0;
  /// How long to wait for it once it has closed its outputs. Mostly it is then about to end.
  std::chrono::microseconds patience{50};
};

using Output = llvm::function_ref<void(llvm::StringRef)>;

/// Runs a program to its end, or kills it after `limit`. `take` gets both of its outputs as they come.
/// Several threads may do this at once.
llvm::Expected<Ending> runChild(const Launch &launch, Output take,
                                std::optional<std::chrono::seconds> limit = std::nullopt);

/// Replaces this process, which keeps its folder and input. It returns only if that fails.
llvm::Error becomeChild(const Launch &launch);

} // namespace lowgo::driver
