// Takes a graph of packages through the pipeline, in parallel and as far as a command needs.
//
//   parse -> check -> analyze (lower, escape) -> generate (walk, codegen, LLVM) -> cache
//
// A package is checked after its imports are, and analysed after theirs are summarised; nothing waits for
// LLVM. Of a package in the cache only the declarations are checked, and only if something that imports it is
// not.
#pragma once

#include "driver/pipeline/RecordedPaths.h"
#include "driver/pipeline/Session.h"
#include "driver/process/Progress.h"
#include "driver/process/Tasks.h"
#include "ir/Module.h"
#include "packages/Loader.h"

namespace lowgo::driver {

using packages::Package;
/// The packages that a command line names.
using Roots = llvm::ArrayRef<Package *>;

/// Files below the working folder are named from there.
void printErrors(llvm::ArrayRef<Package *> packages);

class Build {
public:
  explicit Build(Session &session);
  ~Build();

  /// Each of these prints the errors in the packages, and may be called once.
  llvm::Error check(llvm::ArrayRef<Package *> roots);
  /// Leaves the IR of each root, with a journal, as far as the request asks.
  llvm::Error lower(llvm::ArrayRef<Package *> roots);
  /// Leaves the objects of the roots and all that they import in the cache. It may be called again.
  llvm::Error compile(llvm::ArrayRef<Package *> roots);

  const types::Package &typesOf(const Package &package) const { return *units.at(&package).types; }
  const ir::Module &moduleOf(const Package &package) const { return *units.at(&package).module; }
  const std::string &keyOf(const Package &package) const { return units.at(&package).key; }
  const ir::Summaries &summariesOf(const Package &package) const { return units.at(&package).summaries; }
  /// Whether its code must let a memory fault become a panic: see backend/Faults.h.
  bool catchesFaultsIn(const Package &package) const { return units.at(&package).catchesFaults; }

  Session &session;
  packages::Loader loader;
  RecordedPaths recordedPaths;

private:
  /// What is known of one package.
  struct Unit {
    Package *package = nullptr;
    std::string key;
    /// What the keys of importers depend on.
    std::string importKey;
    bool isCached = false;
    bool needsBodies = false;
    bool isInspected = false;
    bool hasFailed = false;
    bool catchesFaults = false;
    std::vector<std::unique_ptr<syntax::File>> trees;
    const types::Package *types = nullptr;
    std::unique_ptr<ir::Module> module;
    ir::Summaries summaries;
    Tasks::Task *checking = nullptr;
    Tasks::Task *analyzing = nullptr;
  };

  /// Makes units for the packages that have none, and returns them with imports first.
  std::vector<Unit *> addUnits(llvm::ArrayRef<Package *> roots);
  std::string keyFor(const Package &package, bool withTests) const;
  void lookUp(Unit &unit);
  Tasks::Task *scheduleCheck(Unit &unit);
  void scheduleAnalysis(Unit &unit);
  llvm::Error finish(llvm::ArrayRef<Package *> roots);

  void parse(Unit &unit);
  void check(Unit &unit);
  void analyze(Unit &unit);
  void generate(Unit &unit, bool waitForOtherBuild);

  types::Context types;
  std::map<const Package *, Unit> units;
  Tasks tasks;
  bool catchesFaults = false;
  std::int64_t parsesScheduled = 0;
  Progress progress;
  std::atomic<bool> hasFailed = false;
  std::mutex mutex; ///< For the two below.
  llvm::DenseMap<const types::Package *, const Unit *> unitOfTypes;
  std::string storeFailure;
};

} // namespace lowgo::driver
