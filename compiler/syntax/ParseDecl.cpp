// Files and declarations.
#include "source/Encoding.h"
#include "syntax/Characters.h"
#include "syntax/Parser.h"

namespace lowgo::syntax {

/// SourceFile = PackageClause ";" { ImportDecl ";" } { TopLevelDecl ";" } .
void Parser::parseSourceFile() {
  if (mode == ParseMode::Full || source::isUtf16(file.source->text()))
    scanner.checkEncoding();
  scanner.next();
  if (!parsePackageClause())
    return;
  parseItems(Token::EndOfFile, [&] {
    if (mode == ParseMode::Header && !at(Token::Import))
      return scanner.abandon();
    links = 0;
    parseTopLevelDecl();
    rejectPendingDirectives();
  });
  if (mode != ParseMode::Header)
    rejectPendingDirectives();
}

/// PackageClause = "package" identifier .
bool Parser::parsePackageClause() {
  const auto context = reading("the package clause");
  takeBuildConstraint();
  if (!accept(Token::Package))
    missing(quoted(Token::Package), "every file begins with the name of its package");
  Name *name = parseName();
  rejectPendingDirectives();
  if (!accept(Token::Semicolon))
    missing("the end of the line");
  if (file.hasSyntaxErrors)
    return false;
  file.packageName = name;
  return true;
}

/// TopLevelDecl = ImportDecl | ConstDecl | TypeDecl | VarDecl | FuncDecl .
void Parser::parseTopLevelDecl() {
  switch (token()) {
  case Token::Import:
    if (!file.decls.empty())
      refuse(scanner.pos, "this import comes too late; move it up to the others, after the package clause");
    return parseGroup([&] { file.imports.push_back(parseImportSpec()); });
  case Token::Const:
  case Token::Type:
  case Token::Var: return parseDeclGroup([&](Decl *decl) { file.decls.push_back(decl); });
  case Token::Func: return file.decls.push_back(parseFuncDecl());
  case Token::LeftBrace:
    return missing("a declaration", "a function's `{` goes on the line where its signature ends");
  default: return missing("a declaration", "only a function can hold statements");
  }
}

/// Group = keyword ( Spec | "(" { Spec ";" } ")" ) .
void Parser::parseGroup(ParseItem parseSpec) {
  const auto context = reading(at(Token::Import) ? "an import" : "a declaration");
  advance();
  if (!at(Token::LeftParen))
    return parseSpec();
  rejectPendingDirectives();
  parseLines(Token::LeftParen, [&] {
    parseSpec();
    rejectPendingDirectives();
  });
}

void Parser::parseDeclGroup(llvm::function_ref<void(Decl *)> add) {
  const Token keyword = token();
  ConstDecl *previous = nullptr;
  parseGroup([&] {
    if (keyword == Token::Const)
      add(previous = parseConstSpec(previous));
    else if (keyword == Token::Var)
      add(parseVarSpec());
    else
      add(parseTypeSpec());
  });
}

/// ImportSpec = [ "." | identifier ] string_lit .
ImportDecl *Parser::parseImportSpec() {
  auto *decl = make<ImportDecl>(scanner.pos);
  if (at(Token::Name)) {
    decl->name = parseName();
  } else if (at(Token::Dot)) {
    decl->name = take<Name>();
    decl->name->text = ".";
  }
  decl->pathPos = scanner.pos;
  if (!at(Token::StringLiteral)) {
    missing("a path in quotes");
    return decl;
  }
  decl->path = file.arena.save(unquote(scanner.text));
  if (decl->path.empty())
    refuse(scanner.pos, "the path is empty");
  advance();
  return decl;
}

List<Name> Parser::parseNames() {
  Buffer<Name> names{parseName()};
  while (accept(Token::Comma))
    names.push_back(parseName());
  return keep(names);
}

/// ConstSpec = IdentifierList [ [ Type ] "=" ExpressionList ] .
ConstDecl *Parser::parseConstSpec(const ConstDecl *previous) {
  auto *decl = make<ConstDecl>(scanner.pos);
  decl->names = parseNames();
  decl->typeExpr = startsType(token()) ? parseType() : nullptr;
  if (accept(Token::Assign))
    decl->values = parseExprs();
  if (previous == nullptr)
    return decl;
  decl->iota = previous->iota + 1;
  if (decl->typeExpr == nullptr && decl->values.empty()) {
    decl->repeats = true;
    decl->typeExpr = previous->typeExpr;
    decl->values = previous->values;
  }
  return decl;
}

/// VarSpec = IdentifierList ( Type [ "=" ExpressionList ] | "=" ExpressionList ) .
VarDecl *Parser::parseVarSpec() {
  auto *decl = make<VarDecl>(scanner.pos);
  if (!inFunction)
    decl->embeds = takeEmbeds();
  decl->names = parseNames();
  if (!at(Token::Assign) && !at(Token::Define))
    decl->typeExpr = parseType();
  if (at(Token::Define))
    missing(quoted(Token::Assign), "`:=` declares without `var`");
  if (accept(Token::Assign))
    decl->values = parseExprs();
  return decl;
}

/// TypeSpec = identifier [ TypeParameters ] [ "=" ] Type .
TypeDecl *Parser::parseTypeSpec() {
  auto *decl = make<TypeDecl>(scanner.pos);
  decl->name = parseName();
  if (at(Token::LeftBracket) && ahead.opensTypeParameters())
    decl->typeParams = parseTypeParameters();
  decl->isAlias = accept(Token::Assign);
  if (inFunction && !decl->isAlias)
    file.localTypes.push_back(decl->pos);
  decl->typeExpr = parseType();
  return decl;
}

/// FuncDecl = "func" ( Receiver identifier | identifier [ TypeParameters ] ) Signature [ Block ] .
FuncDecl *Parser::parseFuncDecl() {
  const auto context = reading("a function's declaration");
  auto *decl = make<FuncDecl>(scanner.pos);
  decl->keywordPos = scanner.pos;
  decl->pragmas = takePragmas();
  advance();
  const bool isMethod = at(Token::LeftParen);
  decl->receiver = isMethod ? parseReceiver() : nullptr;
  decl->pos = scanner.pos;
  decl->name = parseName();
  if (isMethod)
    refuseTypeParameters("a method has no type parameters of its own; give them to its receiver's type");
  else if (at(Token::LeftBracket))
    decl->typeParams = parseTypeParameters();
  decl->function.signature = parseSignature(scanner.pos);
  if (at(Token::LeftBrace))
    parseFunctionBody(decl->function);
  return decl;
}

/// Receiver = Parameters .
Field *Parser::parseReceiver() {
  const List<Field> receivers = parseParameters();
  if (receivers.size() == 1)
    return receivers.front();
  refuse(scanner.pos, "a method takes exactly one receiver, and this has " + llvm::Twine(receivers.size()));
  return nullptr;
}

void Parser::parseFunctionBody(Function &function) {
  function.bodyPos = scanner.pos;
  if (mode == ParseMode::Declarations)
    return skipBraces();
  const llvm::SaveAndRestore inside(inFunction, true);
  function.body = parseBlock();
}

} // namespace lowgo::syntax
