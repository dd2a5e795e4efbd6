#include "driver/pipeline/Build.h"

#include "check/Check.h"
#include "driver/pipeline/Generate.h"
#include "driver/pipeline/SetStrings.h"
#include "driver/process/Failure.h"
#include "escape/Escape.h"
#include "ir/Journal.h"
#include "lower/Lower.h"
#include "packages/Paths.h"
#include "syntax/Parse.h"
#include "walk/Walk.h"

#include "llvm/ADT/SetVector.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/PrettyStackTrace.h"
#include "llvm/Support/Threading.h"

#include <set>

namespace lowgo::driver {
namespace {

// What others wait for comes first, which also shows errors early. LLVM's tasks follow, by size.
constexpr std::int64_t checkPriority = std::int64_t{3} << 40;
constexpr std::int64_t parsePriority = std::int64_t{2} << 40;
constexpr std::int64_t analyzePriority = std::int64_t{1} << 40;
constexpr std::int64_t retryPriority = -1;

std::string sourceKey(const Build &build, const Package &package, bool withTests) {
  packages::KeyBuilder key;
  key.add(build.session.compilerKey).add(package.symbolPath()).add(package.languageVersion);
  key.add(package.isStandard).add(package.allowsBodyless).add(forcedPieceSize(package.isStandard));
  for (const packages::SourceFile &file : package.files)
    if (withTests || !file.isTest)
      key.add(build.recordedPaths.nameOf(file.source->name())).add(file.source->text());
  for (const auto &[name, contents] : package.embeds.files)
    key.add(name).add(contents->getBuffer());
  return key.finish();
}

std::vector<lower::EmbeddedFile> embeddedFiles(const packages::Embeds &embeds,
                                               const syntax::VarDecl &variable) {
  std::set<std::string> names;
  for (const syntax::EmbedPattern &embed : variable.embeds)
    if (auto found = embeds.filesOfPattern.find(embed.pattern.str()); found != embeds.filesOfPattern.end())
      names.insert(found->second.begin(), found->second.end());
  std::vector<lower::EmbeddedFile> files;
  files.reserve(names.size());
  for (const std::string &name : names)
    files.push_back({name, embeds.files.at(name)->getBuffer().str()});
  return files;
}

/// It goes by the tokens, since the answer is part of the keys that tell what need not be parsed.
bool asksForFaultPanics(const Package &package) {
  return package.imported.contains("runtime/debug") &&
         llvm::any_of(package.files, [](const packages::SourceFile &file) {
           return syntax::mentionsName(*file.source, "SetPanicOnFault");
         });
}

/// What a package's cgo files declare is missing in it and in its importers.
void explainLeftOutFiles(Roots roots) {
  llvm::SetVector<const Package *> suspects;
  for (Package *package : packages::withImports(roots))
    if (package->diagnostics().hasErrors()) {
      suspects.insert(package);
      suspects.insert_range(package->imports);
    }
  for (const Package *package : suspects)
    if (package->cgoCall && !package->isStandard)
      llvm::errs() << "lowgo: " << package->describeCgo() << ", so its files that import \"C\" were left out"
                   << (package->firstImporter ? "\n\t" + package->importChain() : "") << "\n";
}

} // namespace

void printErrors(llvm::ArrayRef<Package *> packages) {
  const std::string workingFolder = packages::absolute(".");
  for (Package *package : packages)
    package->diagnostics().print(llvm::errs(), workingFolder);
}

Build::Build(Session &session)
    : session(session), loader(session.workspace), recordedPaths(session),
      progress(session.request.verbose && session.request.command != Command::Test) {}

Build::~Build() = default;

llvm::Error Build::check(llvm::ArrayRef<Package *> roots) {
  for (Unit *unit : addUnits(roots)) {
    unit->needsBodies = !unit->package->isStandard || llvm::is_contained(roots, unit->package);
    scheduleCheck(*unit);
  }
  return finish(roots);
}

llvm::Error Build::lower(llvm::ArrayRef<Package *> roots) {
  for (Unit *unit : addUnits(roots)) {
    unit->isInspected = llvm::is_contained(roots, unit->package);
    lookUp(*unit);
    if (unit->isInspected || !unit->isCached)
      scheduleAnalysis(*unit);
    if (unit->isInspected && session.request.inspect.lastIrPass == IrPass::Walk)
      tasks.add(0, {unit->analyzing}, [unit] {
        if (!unit->hasFailed)
          walk::walkModule(*unit->module);
      });
  }
  return finish(roots);
}

llvm::Error Build::compile(llvm::ArrayRef<Package *> roots) {
  bool isAdding = false;
  for (Unit *unit : addUnits(roots)) {
    lookUp(*unit);
    if (unit->isCached)
      continue;
    scheduleAnalysis(*unit);
    std::int64_t bytes = 0;
    for (const packages::SourceFile &file : unit->package->files)
      bytes += std::ssize(file.source->text());
    tasks.add(bytes, {unit->analyzing}, [this, unit] { generate(*unit, /*waitForOtherBuild=*/false); });
    progress.expect();
    isAdding = true;
  }
  llvm::Error result = finish(roots);
  if (isAdding)
    session.cache->trim();
  return result;
}

std::vector<Build::Unit *> Build::addUnits(llvm::ArrayRef<Package *> roots) {
  std::vector<Unit *> added;
  for (Package *package : packages::withImports(roots))
    if (auto [entry, isNew] = units.try_emplace(package); isNew) {
      entry->second.package = package;
      added.push_back(&entry->second);
      recordedPaths.add(*package);
      catchesFaults |= !package->isStandard && asksForFaultPanics(*package);
    }
  // A fault in any package that the program brings may have to run that one's deferred calls.
  for (Unit *unit : added)
    unit->catchesFaults = unit->package->isStandard
                              ? unit->package->isUnderTest && asksForFaultPanics(*unit->package)
                              : catchesFaults;
  return added;
}

std::string Build::keyFor(const Package &package, bool withTests) const {
  packages::KeyBuilder key;
  key.add(sourceKey(*this, package, withTests));
  if (withTests && isCounted(session.request, package))
    key.add(package.folder); // Counted code names its files in full, even with -trimpath.
  std::set<llvm::StringRef> importKeys;
  for (const packages::Import &import : package.importsWritten)
    if (const Package *imported = package.imported.lookup(import.path);
        imported && (withTests || !import.isForTests))
      importKeys.insert(units.at(imported).importKey);
  for (llvm::StringRef importKey : importKeys)
    key.add(importKey);
  // External tests see what the internal ones export.
  for (const Package *imported : package.imports)
    if (imported->isUnderTest && (package.isUnderTest || !package.isStandard))
      key.add(units.at(imported).key);
  return key.finish();
}

void Build::lookUp(Unit &unit) {
  Package &package = *unit.package;
  unit.key = keyFor(package, /*withTests=*/true);
  // The rest of the library is not compiled again against a library package's tests: see Test.cpp.
  unit.importKey =
      package.isUnderTest && package.isStandard ? keyFor(package, /*withTests=*/false) : unit.key;
  // Importers see only the variables' symbols.
  for (const auto &[name, value] : stringsFor(session.request.project, package))
    unit.key = packages::KeyBuilder().add(unit.key).add(name).add(value).finish();
  if (unit.catchesFaults)
    unit.key = packages::KeyBuilder().add(unit.key).add("faults").finish();

  auto stored = package.diagnostics().hasErrors() ? std::nullopt : session.cache->find(unit.key);
  if (auto summaries = stored ? ir::Summaries::deserialize(*stored) : std::nullopt) {
    unit.summaries = std::move(*summaries);
    unit.isCached = true;
  }
}

Tasks::Task *Build::scheduleCheck(Unit &unit) {
  if (unit.checking)
    return unit.checking;
  std::vector<Tasks::Task *> after;
  for (const Package *imported : unit.package->imports)
    after.push_back(scheduleCheck(units.at(imported)));
  // Parsing in the order of scheduling lets the checks start early.
  after.push_back(tasks.add(parsePriority - ++parsesScheduled, {}, [this, &unit] { parse(unit); }));
  return unit.checking = tasks.add(checkPriority, after, [this, &unit] { check(unit); });
}

void Build::scheduleAnalysis(Unit &unit) {
  unit.needsBodies = true;
  std::vector<Tasks::Task *> after = {scheduleCheck(unit)};
  for (const Package *imported : packages::withImports(unit.package->imports))
    after.push_back(units.at(imported).analyzing);
  unit.analyzing = tasks.add(analyzePriority, after, [this, &unit] { analyze(unit); });
}

llvm::Error Build::finish(llvm::ArrayRef<Package *> roots) {
  tasks.run(llvm::hardware_concurrency(session.request.jobs).compute_thread_count());
  progress.clear();
  if (!storeFailure.empty())
    return llvm::createStringError("cannot write to the build cache: " + storeFailure);
  if (!hasFailed)
    return llvm::Error::success();
  printErrors(packages::withImports(roots));
  explainLeftOutFiles(roots);
  return alreadyReported();
}

void Build::parse(Unit &unit) {
  auto mode = unit.needsBodies ? syntax::ParseMode::Full : syntax::ParseMode::Declarations;
  for (const packages::SourceFile &file : unit.package->files) {
    llvm::PrettyStackTraceFormat activity("parsing %s", file.source->name().data());
    unit.trees.push_back(syntax::parseFile(*file.source, mode, unit.package->diagnostics()));
    unit.trees.back()->isOverlay = file.isOverlay;
  }
}

void Build::check(Unit &unit) {
  Package &package = *unit.package;
  llvm::PrettyStackTraceFormat activity("checking %s", package.path.c_str());
  unit.hasFailed =
      llvm::any_of(package.imports, [&](const Package *imported) { return units.at(imported).hasFailed; });
  if (package.lacksDependency)
    hasFailed = unit.hasFailed = true;
  if (unit.hasFailed)
    return;
  auto importer = [&](const syntax::ImportDecl &import) {
    const Package *imported = package.imported.lookup(import.path);
    return imported ? units.at(imported).types : nullptr;
  };
  unit.types = &check::checkPackage(types, package.symbolPath(), std::move(unit.trees), importer,
                                    {package.languageVersion, package.allowsBodyless, package.isStandard},
                                    package.diagnostics());
  if (package.diagnostics().hasErrors())
    hasFailed = unit.hasFailed = true;
  std::scoped_lock lock(mutex);
  unitOfTypes[unit.types] = &unit;
}

void Build::analyze(Unit &unit) {
  if (unit.hasFailed)
    return;
  llvm::PrettyStackTraceFormat activity("lowering %s", unit.package->path.c_str());
  unit.module = std::make_unique<ir::Module>(types, *unit.types, loader.files, session.request.level > 0);
  const IrPass lastPass = unit.isInspected ? session.request.inspect.lastIrPass : IrPass::Walk;
  if (unit.isInspected)
    unit.module->journal = std::make_shared<ir::Journal>();
  if (isCounted(session.request, *unit.package))
    for (const Package *reached : packages::withImports(unit.package))
      if (isCounted(session.request, *reached))
        unit.module->countedPackages.insert(units.at(reached).types);
  lower::Inputs inputs;
  inputs.inlines = lastPass >= IrPass::Inline;
  inputs.summariesOf = [&](const types::Package &package) {
    std::scoped_lock lock(mutex);
    const Unit *owner = unitOfTypes.lookup(&package);
    return owner && owner != &unit ? &owner->summaries : nullptr;
  };
  inputs.embeddedFiles = [&](const syntax::VarDecl &variable) {
    return embeddedFiles(unit.package->embeds, variable);
  };
  lower::lowerPackage(*unit.module, inputs);
  setStrings(session.request.project, *unit.package, *unit.module);
  if (unit.package->diagnostics().hasErrors())
    hasFailed = true;
  if (lastPass >= IrPass::Escape)
    escape::analyzeEscapes(*unit.module);
  unit.summaries = unit.module->summaries;
}

void Build::generate(Unit &unit, bool waitForOtherBuild) {
  if (hasFailed)
    return;
  packages::Cache::Claim claim(*session.cache, unit.key, waitForOtherBuild);
  if (!claim.isGranted) {
    tasks.add(retryPriority, {}, [this, &unit] { generate(unit, /*waitForOtherBuild=*/true); });
    return;
  }
  progress.begin(unit.package->path);
  if (session.cache->find(unit.key))
    return;
  llvm::PrettyStackTraceFormat activity("generating code for %s", unit.package->path.c_str());
  walk::walkModule(*unit.module);
  std::string object = generateObject(*this, *unit.package);
  unit.module.reset();
  if (llvm::Error error = session.cache->store(unit.key, object, unit.summaries.serialize())) {
    std::scoped_lock lock(mutex);
    storeFailure = llvm::toString(std::move(error));
    hasFailed = true;
  }
}

} // namespace lowgo::driver
