// Files and declarations.
#include "source/Encoding.h"
#include "syntax/Characters.h"
#include "syntax/Parser.h"

#include <llvm/Support/SaveAndRestore.h>

namespace lowgo::syntax {
namespace {

using llvm::dyn_cast;

/// Whether `expr` can only be a constraint, and not part of an array's length.
bool isCertainlyType(const Expr *expr) {
  if (const auto *unary = dyn_cast<UnaryExpr>(expr))
    return unary->op == Token::Tilde || isCertainlyType(unary->operand);
  if (const auto *binary = dyn_cast<BinaryExpr>(expr))
    return isCertainlyType(binary->right) || isCertainlyType(binary->left);
  if (const auto *paren = dyn_cast<ParenExpr>(expr))
    return isCertainlyType(paren->inner);
  return expr->kind >= NodeKind::ArrayType;
}

/// Reads the expression `P *C`, `P (C)` or `P *C | D` as a type parameter with its constraint, if `isType`
/// or if it can be nothing else. Otherwise the name is null.
std::pair<Name *, Expr *> splitTypeParam(source::Arena &arena, Expr *expr, bool isType) {
  if (auto *call = dyn_cast<CallExpr>(expr)) {
    if (call->args.size() == 1 && !call->hasDots && (isType || isCertainlyType(call->args[0])))
      return {dyn_cast<Name>(call->callee), call->args[0]};
  } else if (auto *binary = dyn_cast<BinaryExpr>(expr)) {
    isType = isType || isCertainlyType(binary->right);
    if (binary->op == Token::Mul && isType) {
      auto *pointer = arena.make<UnaryExpr>();
      pointer->pos = binary->pos;
      pointer->op = Token::Mul;
      pointer->operand = binary->right;
      return {dyn_cast<Name>(binary->left), pointer};
    }
    if (binary->op == Token::Or) {
      auto *terms = arena.make<BinaryExpr>(*binary);
      Name *name = nullptr;
      std::tie(name, terms->left) = splitTypeParam(arena, binary->left, isType);
      return {name, terms};
    }
  }
  return {};
}

} // namespace

/// SourceFile = PackageClause ";" { ImportDecl ";" } { TopLevelDecl ";" } .
void Parser::parseSourceFile() {
  if (mode == ParseMode::Full || source::isUtf16(file.source->text()))
    scanner.checkEncoding();
  scanner.next();
  if (!parsePackageClause())
    return;
  bool importsAllowed = true;
  while (!at(Token::EndOfFile) && (mode != ParseMode::Header || at(Token::Import))) {
    if (at(Token::Import) && !importsAllowed)
      syntaxError(scanner.pos, "imports must appear before other declarations");
    importsAllowed = at(Token::Import);
    links = 0;
    parseTopLevelDecl();
  }
  if (mode != ParseMode::Header)
    rejectPendingDirectives();
}

/// PackageClause = "package" identifier .
bool Parser::parsePackageClause() {
  takeBuildConstraint();
  if (!accept(Token::Package)) {
    syntaxError(scanner.pos, "a file must begin with its package clause");
    return false;
  }
  Name *name = parseName();
  rejectPendingDirectives();
  if (!accept(Token::Semicolon))
    unexpected("after the package clause");
  if (file.hasSyntaxErrors)
    return false;
  file.packageName = name;
  return true;
}

/// TopLevelDecl = ImportDecl | ConstDecl | TypeDecl | VarDecl | FuncDecl .
void Parser::parseTopLevelDecl() {
  const auto skipToNextDecl = [&] {
    skipTo({Token::Import, Token::Const, Token::Type, Token::Var, Token::Func});
  };
  switch (token()) {
  case Token::Import: parseGroup([&] { file.imports.push_back(parseImportSpec()); }); break;
  case Token::Const:
  case Token::Type:
  case Token::Var: parseDeclGroup([&](Decl *decl) { file.decls.push_back(decl); }); break;
  case Token::Func: file.decls.push_back(parseFuncDecl()); break;
  default:
    const auto *last = file.decls.empty() ? nullptr : dyn_cast<FuncDecl>(file.decls.back());
    const bool braceOnNextLine = at(Token::LeftBrace) && last != nullptr && !last->function.hasBody();
    syntaxError(scanner.pos, braceOnNextLine ? "unexpected semicolon or newline before {"
                                             : "non-declaration statement outside function body");
    return skipToNextDecl();
  }
  rejectPendingDirectives();
  if (!at(Token::EndOfFile) && !accept(Token::Semicolon)) {
    unexpected("after top level declaration");
    skipToNextDecl();
  }
}

/// Group = keyword ( Spec | "(" { Spec ";" } ")" ) .
void Parser::parseGroup(llvm::function_ref<void()> parseSpec) {
  scanner.next();
  if (!at(Token::LeftParen))
    return parseSpec();
  rejectPendingDirectives();
  scanner.next();
  parseList("grouped declaration", Token::Semicolon, Token::RightParen, [&] {
    parseSpec();
    rejectPendingDirectives();
    return true;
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
    unexpected("expected an import path in quotes");
    skipTo({Token::Semicolon, Token::RightParen});
    return decl;
  }
  decl->path = file.arena.save(unquote(scanner.text));
  if (decl->path.empty())
    syntaxError(scanner.pos, "the import path is empty");
  scanner.next();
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
  decl->typeExpr = parseTypeOrNull();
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
    unexpected("expected =");
  if (accept(Token::Assign) || accept(Token::Define))
    decl->values = parseExprs();
  return decl;
}

/// TypeSpec = identifier [ TypeParameters ] [ "=" ] Type .
TypeDecl *Parser::parseTypeSpec() {
  auto *decl = make<TypeDecl>(scanner.pos);
  decl->name = parseName();
  if (at(Token::LeftBracket))
    parseAfterTypeNameAndBracket(*decl);
  decl->isAlias = decl->typeExpr == nullptr && accept(Token::Assign);
  if (inFunction && !decl->isAlias)
    file.localTypes.push_back(decl->pos);
  if (decl->typeExpr == nullptr)
    decl->typeExpr = parseTypeOrNull();
  if (decl->typeExpr == nullptr) {
    unexpected("in type declaration");
    skipTo({Token::Semicolon, Token::RightParen});
  }
  return decl;
}

/// Tells `type T[P C] ...` from `type T [N]E`. Where both readings are possible, it is an array.
void Parser::parseAfterTypeNameAndBracket(TypeDecl &decl) {
  const Pos bracket = scanner.pos;
  scanner.next();
  if (!at(Token::Name)) {
    decl.typeExpr = parseAfterBracket(bracket, nullptr);
    return;
  }
  Name *first = parseName();
  Expr *expr = first;
  if (!at(Token::LeftBracket)) {
    const llvm::SaveAndRestore level(bracketLevel, bracketLevel + 1);
    expr = parseBinary(parseSuffixes(first), 1);
  }
  if (expr == first && !at(Token::RightBracket))
    decl.typeParams = parseParams(Token::RightBracket, parseParam(Token::RightBracket, first));
  else if (const auto [name, constraint] = splitTypeParam(file.arena, expr, at(Token::Comma));
           name != nullptr)
    decl.typeParams = parseParams(Token::RightBracket, makeField(name, constraint));
  else
    decl.typeExpr = parseAfterBracket(bracket, expr);
}

/// FuncDecl = "func" [ Receiver ] identifier [ TypeParameters ] Signature [ Block ] .
FuncDecl *Parser::parseFuncDecl() {
  auto *decl = make<FuncDecl>(scanner.pos);
  decl->keywordPos = scanner.pos;
  decl->pragmas = takePragmas();
  scanner.next();
  const bool isMethod = accept(Token::LeftParen);
  if (isMethod) {
    const List<Field> receivers = parseParams(Token::RightParen);
    if (receivers.size() == 1)
      decl->receiver = receivers.front();
    else
      syntaxError(scanner.pos,
                  receivers.empty() ? "method has no receiver" : "method has multiple receivers");
  }
  decl->pos = scanner.pos;
  if (at(Token::Name)) {
    decl->name = parseName();
  } else {
    unexpected("expected name");
    skipTo({Token::LeftBrace, Token::Semicolon});
  }
  if (isMethod) {
    rejectTypeParams("a method");
  } else if (accept(Token::LeftBracket)) {
    if (at(Token::RightBracket))
      syntaxError(scanner.pos, "empty type parameter list");
    decl->typeParams = parseParams(Token::RightBracket);
  }
  decl->function.signature = parseSignature(scanner.pos);
  if (at(Token::LeftBrace))
    parseFunctionBody(decl->function);
  return decl;
}

void Parser::parseFunctionBody(Function &function) {
  function.bodyPos = scanner.pos;
  if (mode == ParseMode::Declarations) {
    scanner.skipToClosingBrace();
    return scanner.next();
  }
  const llvm::SaveAndRestore inside(inFunction, true);
  const llvm::SaveAndRestore level(bracketLevel, 0);
  function.body = parseBlock();
}

} // namespace lowgo::syntax
