// From an LLVM module to optimised IR, assembly or an object file.
#pragma once

#include "llvm/ADT/STLFunctionalExtras.h"
#include "llvm/ADT/StringMap.h"
#include "llvm/Support/MemoryBufferRef.h"

#include <memory>
#include <string>

namespace llvm {
class AsmPrinter;
class Module;
class TargetMachine;
} // namespace llvm

namespace lowgo::backend {

/// Whether code is for a seeded run, and then whose it is: see SeededPoints.h.
enum class Seeding : std::uint8_t { None, Program, Library };

struct Options {
  int level = 2; ///< As in -O2.
  std::string cpu = "x86-64-v2";
  /// Frames are described in .debug_frame, and at level 0 variables stay in their slots.
  bool forDebugger = false;
  Seeding seeding = Seeding::None;
  unsigned forcedPieceSize = 0; ///< See LargeFunctions.h.
  bool catchesFaults = false;   ///< See Faults.h.
  bool verifies = false;        ///< See BasePointers.h. A failure is an internal error.
};

/// The steps of optimisation, in order: see Optimize.cpp.
enum class Pass : std::uint8_t { Simplify, Recursion, Checks, Vectorize, Polls, FastPaths, BasePointers };
constexpr Pass lastPass = Pass::BasePointers;

enum class Format : std::uint8_t { Object, Assembly };

/// The bytes of stack that each function takes, with its return address.
using FrameSizes = llvm::StringMap<std::uint64_t>;

/// Call once, before any thread uses the backend.
void initialize();

/// LLVM's name for an x86-64 processor, where "native" is this machine's.
std::optional<std::string> resolveCpu(llvm::StringRef name);

/// Compiles one module.
class Backend {
public:
  explicit Backend(const Options &options);
  ~Backend();

  /// Optimises Go code, inlines the runtime's `fastPaths` and makes the result safe to preempt and collect.
  void optimize(llvm::Module &module, llvm::MemoryBufferRef fastPaths, Pass last = lastPass);
  /// Optimises the runtime's own code across its files.
  void optimizeRuntime(llvm::Module &module);
  /// Generates code with frame tables. It can be called once, and spoils the module.
  std::string emit(llvm::Module &module, Format format, FrameSizes *frameSizes = nullptr,
                   llvm::function_ref<void(llvm::AsmPrinter &)> addHandlers = {});

private:
  void setTargetAttributes(llvm::Module &module) const;

  Options options;
  std::unique_ptr<llvm::TargetMachine> machine;
};

} // namespace lowgo::backend
