// The packages may have come from the cache, so their declarations are parsed again.
#include "driver/pipeline/Undefined.h"

#include "driver/pipeline/Build.h"
#include "driver/process/Failure.h"
#include "packages/Paths.h"
#include "syntax/Parse.h"
#include "syntax/Print.h"

#include "llvm/ADT/StringExtras.h"

namespace lowgo::driver {
namespace {

using llvm::StringRef;

constexpr diagnostics::Error<StringRef, StringRef> definedNowhere{
    "defined-nowhere", "{0} needs {1}, which has no body and is defined nowhere in Go; assembly is not "
                       "supported, and lowgo's runtime has only some of gc's private functions"};

/// What a //go:linkname directive in any of the `files` makes of the function `name`, or nothing.
StringRef linkNameOf(StringRef name, llvm::ArrayRef<std::unique_ptr<syntax::File>> files) {
  for (const auto &file : files)
    for (const syntax::Directive &directive : file->directives)
      if (const auto words = packages::wordsOf(directive.arguments);
          directive.verb == "linkname" && words.size() == 2 && words[0] == name)
        return words[1];
  return {};
}

std::string ownSymbolOf(const Package &package, const syntax::FuncDecl &function) {
  std::string prefix = ir::symbolPrefix(package.symbolPath()) + ".";
  if (function.receiver) {
    const std::string receiver = syntax::toText(*function.receiver->typeExpr);
    prefix += receiver.starts_with('*') ? "(" + receiver + ")." : receiver + ".";
  }
  return prefix + function.name->text.str();
}

/// Adds the places of the package's functions that have no body, by symbol.
void findBodyless(Package &package, llvm::StringMap<std::pair<Package *, source::Pos>> &places) {
  std::vector<std::unique_ptr<syntax::File>> files;
  for (const packages::SourceFile &file : package.files)
    files.push_back(syntax::parseFile(*file.source, syntax::ParseMode::Declarations, package.diagnostics()));
  for (const auto &file : files)
    for (const syntax::Decl *declaration : file->decls) {
      const auto *function = llvm::dyn_cast<syntax::FuncDecl>(declaration);
      if (!function || function->function.hasBody())
        continue;
      const StringRef linkName = function->receiver ? "" : linkNameOf(function->name->text, files);
      places[linkName.empty() ? ownSymbolOf(package, *function) : linkName.str()] = {&package, function->pos};
    }
}

} // namespace

llvm::Error explainFailedLink(StringRef messages, llvm::ArrayRef<Package *> linked) {
  constexpr llvm::StringLiteral undefined = "error: undefined symbol: ";
  if (!messages.contains(undefined))
    return llvm::createStringError("linking failed:\n" + messages.rtrim());

  // Importers come later, so the user's own declaration of a symbol is the one that stays.
  llvm::StringMap<std::pair<Package *, source::Pos>> places;
  for (Package *package : linked)
    findBodyless(*package, places);
  for (StringRef message : llvm::drop_begin(llvm::split(messages, undefined))) {
    const StringRef symbol = message.split('\n').first;
    const StringRef user = message.split(":(").second.split(")\n").first;
    if (symbol == "main.main")
      report(llvm::createStringError(missingMain));
    else if (const auto [package, pos] = places.lookup(symbol); package)
      package->diagnostics().report(pos, definedNowhere, user, symbol);
    else
      report(llvm::createStringError(diagnostics::fillIn(definedNowhere.format, {user.str(), symbol.str()})));
  }
  printErrors(linked);
  return alreadyReported();
}

} // namespace lowgo::driver
