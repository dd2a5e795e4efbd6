// What //go: directives mean, and who may use them. The parser has checked where they stand.
#include "check/Checker.h"

#include <llvm/ADT/StringExtras.h>

namespace lowgo::check {
namespace {

constexpr Error<StringRef, StringRef> reservedDirective{"reserved-directive", "//go:{0} is reserved for {1}"};
constexpr Error<> malformedLinkname{"malformed-linkname",
                                    "//go:linkname takes a name from this package, and optionally a symbol"};
constexpr Error<StringRef> linknameTarget{
    "linkname-target", "//go:linkname names {0}, which is no function or variable of this package"};
constexpr Error<StringRef> duplicateLinkname{"duplicate-linkname", "{0} has a //go:linkname already"};
constexpr Error<StringRef> invalidEmbed{"invalid-embed", "//go:embed has no way to fill {0}"};
constexpr Error<> missingBody{"missing-body", "this function needs a body"};
constexpr Error<> noescapeWithBody{
    "noescape-with-body", "this function has a body, which decides what escapes; remove //go:noescape"};

bool isReserved(StringRef verb) {
  return verb == "systemstack" || verb == "uintptrkeepalive" || verb.starts_with("lowgo_") ||
         verb.contains("writebarrier");
}

bool canHoldFiles(TypeRef type) {
  const auto *named = dyn_cast<Named>(type);
  const auto *slice = type->as<Slice>();
  return type->isString() || (slice != nullptr && slice->element->underlyingKind() == Kind::Uint8) ||
         (named != nullptr && named->object->name == "FS" && named->object->package->path == "embed");
}

} // namespace

void Checker::checkDirectives(const FileScope &scope) {
  for (const Directive &directive : scope.file->directives) {
    if (directive.verb == "linkname")
      applyLinkname(scope, directive);
    else if (directive.verb.starts_with("cgo_") && directive.verb != "cgo_import_dynamic" &&
             !options.isStandard)
      report(directive.pos, reservedDirective, directive.verb, "code that cgo generates");
  }
  if (isTrusted)
    return;
  for (const Directive &directive : scope.file->funcDirectives)
    if (!options.isStandard && !scope.file->isOverlay && isReserved(directive.verb))
      report(directive.pos, reservedDirective, directive.verb, "the standard library");
  for (const Decl *decl : scope.file->decls)
    if (const auto *variables = dyn_cast<VarDecl>(decl); variables != nullptr && !variables->embeds.empty())
      checkEmbed(scope, *variables);
}

void Checker::applyLinkname(const FileScope &scope, const Directive &directive) {
  llvm::SmallVector<StringRef, 2> words;
  llvm::SplitString(directive.arguments, words);
  if (words.empty() || words.size() > 2)
    return void(report(directive.pos, malformedLinkname));
  if (!scope.importsUnsafe)
    return void(report(directive.pos, reservedDirective, "linkname", "files that import \"unsafe\""));
  Object *object = package.lookup(words[0]);
  if (!llvm::isa_and_present<Func, Var>(object)) {
    if (scope.file->languageVersion >= 18)
      report(directive.pos, linknameTarget, words[0]);
    return;
  }
  // A directive goes with the declaration that an overlay has replaced.
  if (declarationOf.lookup(object)->file->file->isOverlay && !scope.file->isOverlay)
    return;
  const StringRef symbol =
      words.size() == 2 ? words[1] : package.arena.save(package.path + "." + words[0].str());
  StringRef &linkName = isa<Func>(object) ? cast<Func>(object)->linkName : cast<Var>(object)->linkName;
  if (!linkName.empty() && !options.isStandard)
    report(directive.pos, duplicateLinkname, words[0]);
  linkName = symbol;
}

void Checker::checkEmbed(const FileScope &scope, const VarDecl &decl) {
  const Pos pos = decl.embeds.front().pos;
  const Object *variable = decl.names.front()->object;
  if (!scope.importsEmbed)
    report(pos, reservedDirective, "embed", "files that import \"embed\"");
  else if (decl.names.size() > 1)
    report(pos, invalidEmbed, "several variables");
  else if (!decl.values.empty())
    report(pos, invalidEmbed, "a variable with an initial value");
  else if (variable != nullptr && !canHoldFiles(variable->type) && !isBroken(variable->type))
    report(decl.pos, invalidEmbed, "a variable that is no string, []byte or embed.FS");
}

void Checker::checkBodyPresence(const Func &function) {
  const FuncDecl &decl = *function.decl;
  const bool mayBeElsewhere = (options.allowsBodyless || !function.linkName.empty()) && !function.isGeneric();
  if (!decl.function.hasBody() && !mayBeElsewhere && (function.name != "_" || function.isGeneric()))
    report(function.pos, missingBody);
  else if (decl.function.hasBody() && decl.pragmas.has(Pragma::NoEscape))
    report(function.pos, noescapeWithBody);
}

} // namespace lowgo::check
