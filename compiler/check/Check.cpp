// The passes over a package, in order.
#include "check/Checker.h"

#include <llvm/Support/ErrorHandling.h>
#include <llvm/Support/raw_ostream.h>

namespace lowgo::check {
namespace {

constexpr Error<StringRef, unsigned, unsigned> needsNewerLanguage{
    "needs-newer-language", "{0} came with go1.{1}, but go.mod or a //go:build line selects go1.{2}"};

} // namespace

const Package &checkPackage(Context &context, StringRef path, std::vector<std::unique_ptr<File>> files,
                            Importer importer, const Options &options,
                            diagnostics::Diagnostics &diagnostics) {
  Package &package = context.newPackage(path);
  package.files = std::move(files);
  package.hasErrors = llvm::any_of(package.files, [](const auto &file) { return file->hasSyntaxErrors; });
  if (package.hasErrors || package.files.empty())
    return package;
  package.name = package.files.front()->packageName->text;
  auto checker = std::make_unique<Checker>(context, package, options, diagnostics);
  checker->checkPackage(importer);
  package.hasErrors = package.hasErrors || diagnostics.hasErrors();
  if (package.files.front()->bodiesSkipped)
    package.checker = std::move(checker);
  return package;
}

void ensureBodyChecked(const Func &function) {
  if (!function.isBodyChecked.load(std::memory_order_acquire))
    static_cast<Checker &>(*function.package->checker).checkSkippedBody(const_cast<Func &>(function));
}

Checker::Checker(Context &context, Package &package, const Options &options,
                 diagnostics::Diagnostics &diagnostics)
    : context(context), package(package), options(options), diagnostics(&diagnostics),
      discarded(diagnostics.fileSet()), folder(package.arena),
      isTrusted(package.files.front()->bodiesSkipped) {}

void Checker::checkPackage(Importer importer) {
  for (const std::unique_ptr<File> &file : package.files)
    enterFile(fileScopes.emplace_back(*file), importer);
  collectDeclarations();
  attachMethods();

  // Types go first, so that a cycle through a type is found and reported from there.
  declaring = 1;
  for (const TypeName *name : package.typeNames)
    complete(*declarationOf.lookup(name));
  for (size_t number = 0, count = declarations.size(); number < count; ++number)
    complete(declarations[number]);
  declaring = 0;
  for (const FileScope &scope : fileScopes)
    checkDirectives(scope);
  if (isTrusted)
    return;

  runPostponed();
  for (Func *function : package.functions)
    checkFuncDecl(*function);
  orderInitializers();
  for (const FileScope &scope : fileScopes) {
    checkImportsAgainstPackage(scope);
    reportUnusedImports(scope);
  }
  // As in gc, what only keeps a well-typed program from being compiled waits until it is one.
  if (diagnostics->hasErrors() || package.hasErrors)
    return;
  rejectEndlessInstantiation();
  checkSizes();
  reportUnprintable();
  for (const Func *function : package.functions)
    checkBodyPresence(*function);
}

void Checker::checkSkippedBody(Func &function) {
  const std::scoped_lock lock(skippedBodiesMutex);
  if (function.isBodyChecked)
    return;
  diagnostics::Diagnostics errors(discarded.fileSet(), package.path);
  const llvm::SaveAndRestore sink(diagnostics, &errors);
  if (function.decl->function.hasBody())
    parseSkippedBody(*function.file, function.decl->function, errors);
  if (!errors.hasErrors())
    checkFuncDecl(function);
  if (errors.hasErrors()) {
    errors.print(llvm::errs());
    llvm::reportFatalInternalError("a package that compiled before no longer checks");
  }
}

void Checker::runPostponed() {
  while (declaring == 0 && !postponed.empty()) {
    for (const auto &[environment, validate] : std::exchange(postponed, {})) {
      const llvm::SaveAndRestore restore(env, environment);
      validate();
    }
  }
}

bool Checker::requireVersion(Place place, unsigned version, StringRef feature) {
  const unsigned selected = env.file->file->languageVersion;
  if (selected < version)
    report(place, needsNewerLanguage, feature, version, selected);
  return selected >= version;
}

} // namespace lowgo::check
