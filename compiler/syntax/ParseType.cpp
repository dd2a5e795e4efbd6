// Types, and the lists of fields, methods and parameters in them.
#include "syntax/Parser.h"
#include "syntax/Walk.h"

#include <llvm/ADT/STLExtras.h>
#include <llvm/Support/SaveAndRestore.h>

namespace lowgo::syntax {
namespace {

bool startsType(Token token) {
  return llvm::is_contained({Token::Name, Token::Mul, Token::Arrow, Token::Func, Token::LeftBracket,
                             Token::Chan, Token::Map, Token::Struct, Token::Interface, Token::LeftParen},
                            token);
}

} // namespace

Expr *Parser::parseType() {
  if (Expr *type = parseTypeOrNull())
    return type;
  auto *bad = make<BadExpr>(scanner.pos);
  unexpected("expected type");
  skipTo({Token::Comma, Token::Colon, Token::Semicolon, Token::RightParen, Token::RightBracket,
          Token::RightBrace});
  return bad;
}

/// Type = TypeName [ TypeArgs ] | TypeLit | "(" Type ")" .
Expr *Parser::parseTypeOrNull() {
  const Nested nested(*this);
  const Pos pos = scanner.pos;
  switch (token()) {
  case Token::Name: return parseTypeName(parseName());
  case Token::Arrow:
  case Token::Chan: return parseChanType();
  case Token::Map: return parseMapType();
  case Token::Struct: return parseStructType();
  case Token::Interface: return parseInterfaceType();
  case Token::LeftBracket: scanner.next(); return parseAfterBracket(pos, nullptr);
  case Token::Func:
    scanner.next();
    rejectTypeParams("a function type");
    return parseSignature(pos);
  case Token::Mul: {
    auto *pointer = take<UnaryExpr>();
    pointer->op = Token::Mul;
    pointer->operand = parseType();
    return pointer;
  }
  case Token::LeftParen: {
    auto *paren = take<ParenExpr>();
    paren->inner = parseType();
    expect(Token::RightParen);
    return paren;
  }
  default: return nullptr;
  }
}

/// TypeName = identifier [ "." identifier ] .  TypeArgs = "[" TypeList [ "," ] "]" .
Expr *Parser::parseTypeName(Name *first) {
  Expr *type = first;
  if (at(Token::Dot)) {
    auto *qualified = take<SelectorExpr>();
    qualified->operand = first;
    qualified->name = parseName();
    type = qualified;
  }
  if (!at(Token::LeftBracket))
    return type;
  auto *instance = take<IndexExpr>();
  instance->operand = type;
  if (at(Token::RightBracket))
    unexpected("expected type argument list");
  Buffer<Expr> args;
  parseList("type argument list", Token::Comma, Token::RightBracket, [&] {
    args.push_back(parseType());
    return true;
  });
  instance->indices = keep(args);
  return instance;
}

/// The rest of a slice or array type, whose `length` may have been parsed already.
Expr *Parser::parseAfterBracket(Pos bracket, Expr *length) {
  if (length == nullptr && accept(Token::RightBracket)) {
    auto *slice = make<SliceType>(bracket);
    slice->element = parseType();
    return slice;
  }
  auto *array = make<ArrayType>(bracket);
  if (length == nullptr && !accept(Token::Ellipsis)) {
    const llvm::SaveAndRestore level(bracketLevel, bracketLevel + 1);
    length = parseExpr();
  }
  array->length = length;
  if (at(Token::Comma)) {
    unexpected("expected ]");
    scanner.next();
  }
  expect(Token::RightBracket);
  array->element = parseType();
  return array;
}

/// After a name in a list of fields or parameters, tells the type in `name [N]E` from `Name[Args]`.
Expr *Parser::parseArrayOrInstance(Name *name, bool &isInstance) {
  const Pos bracket = scanner.pos;
  scanner.next();
  isInstance = false;
  if (at(Token::RightBracket) || at(Token::Ellipsis))
    return parseAfterBracket(bracket, nullptr);
  Buffer<Expr> args;
  {
    const llvm::SaveAndRestore level(bracketLevel, bracketLevel + 1);
    do
      args.push_back(parseExpr());
    while (accept(Token::Comma) && !at(Token::RightBracket));
  }
  expect(Token::RightBracket);
  if (args.size() == 1 && startsType(token())) {
    auto *array = make<ArrayType>(bracket);
    array->length = args.front();
    array->element = parseType();
    return array;
  }
  isInstance = true;
  auto *instance = make<IndexExpr>(bracket);
  instance->operand = name;
  instance->indices = keep(args);
  return instance;
}

/// ChannelType = ( "chan" | "chan" "<-" | "<-" "chan" ) Type .
Expr *Parser::parseChanType() {
  auto *chan = make<ChanType>(scanner.pos);
  if (accept(Token::Arrow))
    chan->direction = ChanDir::Receive;
  expect(Token::Chan);
  if (chan->direction == ChanDir::Both && accept(Token::Arrow))
    chan->direction = ChanDir::Send;
  chan->element = parseTypeOrNull();
  if (chan->element == nullptr) {
    unexpected("expected the channel's element type");
    chan->element = make<BadExpr>(scanner.pos);
  }
  return chan;
}

/// MapType = "map" "[" Type "]" Type .
Expr *Parser::parseMapType() {
  auto *map = take<MapType>();
  expect(Token::LeftBracket);
  map->key = parseType();
  expect(Token::RightBracket);
  map->element = parseType();
  return map;
}

Field *Parser::makeField(Name *name, Expr *type) {
  auto *field = make<Field>(name != nullptr ? name->pos : startOf(*type));
  field->name = name;
  field->typeExpr = type;
  return field;
}

/// StructType = "struct" "{" { FieldDecl ";" } "}" .
Expr *Parser::parseStructType() {
  auto *type = take<StructType>();
  expect(Token::LeftBrace);
  Buffer<Field> fields;
  parseList("struct type", Token::Semicolon, Token::RightBrace, [&] {
    parseFieldDecl(fields);
    return true;
  });
  type->fields = keep(fields);
  return type;
}

/// FieldDecl = ( IdentifierList Type | EmbeddedField ) [ Tag ] .
void Parser::parseFieldDecl(Buffer<Field> &fields) {
  Buffer<Name> names;
  Expr *type = nullptr;
  if (at(Token::Name)) {
    names.push_back(parseName());
    bool isEmbedded = at(Token::Dot) || isLiteral(token()) || at(Token::Semicolon) || at(Token::RightBrace);
    if (isEmbedded) {
      type = parseTypeName(names.front());
    } else if (at(Token::LeftBracket)) {
      type = parseArrayOrInstance(names.front(), isEmbedded);
    } else {
      while (accept(Token::Comma))
        names.push_back(parseName());
      type = parseType();
    }
    if (isEmbedded)
      names = {nullptr};
  } else if (at(Token::Mul) || at(Token::LeftParen)) {
    names = {nullptr};
    type = parseEmbeddedField();
  } else {
    unexpected("expected field name or embedded type");
    return skipTo({Token::Semicolon, Token::RightBrace});
  }
  if (isLiteral(token()) && !at(Token::StringLiteral))
    syntaxError(scanner.pos, "struct field tag must be a string");
  auto *tag = isLiteral(token()) ? llvm::cast<BasicLit>(parseOperand()) : nullptr;
  for (Name *name : names) {
    fields.push_back(makeField(name, type));
    fields.back()->tag = tag;
  }
}

/// EmbeddedField = [ "*" ] TypeName [ TypeArgs ] .
Expr *Parser::parseEmbeddedField() {
  UnaryExpr *pointer = at(Token::Mul) ? take<UnaryExpr>() : nullptr;
  if (at(Token::LeftParen)) {
    syntaxError(scanner.pos, "cannot parenthesize embedded type");
    return parseType();
  }
  Expr *type = parseTypeName(parseName());
  if (pointer == nullptr)
    return type;
  pointer->op = Token::Mul;
  pointer->operand = type;
  return pointer;
}

/// InterfaceType = "interface" "{" { InterfaceElem ";" } "}" .
Expr *Parser::parseInterfaceType() {
  auto *type = take<InterfaceType>();
  expect(Token::LeftBrace);
  Buffer<Field> elements;
  parseList("interface type", Token::Semicolon, Token::RightBrace, [&] {
    elements.push_back(parseInterfaceElement());
    return true;
  });
  type->elements = keep(elements);
  return type;
}

/// InterfaceElem = identifier Signature | Union .
Field *Parser::parseInterfaceElement() {
  if (!at(Token::Name))
    return makeField(nullptr, parseUnion(parseTerm()));
  Name *name = parseName();
  if (at(Token::LeftParen))
    return makeField(name, parseSignature(scanner.pos));
  return makeField(nullptr, parseUnion(parseTypeName(name)));
}

/// Union = Term { "|" Term } .
Expr *Parser::parseUnion(Expr *first) {
  return branch([&] {
    while (at(Token::Or)) {
      auto *terms = take<BinaryExpr>();
      terms->op = Token::Or;
      terms->left = first;
      terms->right = parseTerm();
      first = terms;
      addLink();
    }
    return first;
  });
}

/// Term = [ "~" ] Type .
Expr *Parser::parseTerm() {
  if (!at(Token::Tilde))
    return parseType();
  auto *term = take<UnaryExpr>();
  term->op = Token::Tilde;
  term->operand = parseType();
  return term;
}

void Parser::rejectTypeParams(llvm::StringRef owner) {
  if (!at(Token::LeftBracket))
    return;
  syntaxError(scanner.pos, owner.str() + " must have no type parameters");
  scanner.next();
  std::ignore = parseParams(Token::RightBracket);
}

/// Signature = Parameters [ Parameters | Type ] .
FuncType *Parser::parseSignature(Pos pos) {
  auto *signature = make<FuncType>(pos);
  expect(Token::LeftParen);
  signature->params = parseParams(Token::RightParen);
  if (accept(Token::LeftParen))
    signature->results = parseParams(Token::RightParen);
  else if (Expr *result = parseTypeOrNull())
    signature->results = keep(Buffer<Field>{makeField(nullptr, result)});
  return signature;
}

/// Parameters, or type parameters if `close` is a bracket, from after the opening or after `first`.
List<Field> Parser::parseParams(Token close, Field *first) {
  Buffer<Field> params;
  const auto parseItem = [&] {
    if (Field *param = first != nullptr ? std::exchange(first, nullptr) : parseParam(close, nullptr))
      params.push_back(param);
    return true;
  };
  if (first != nullptr && at(close))
    parseItem();
  const Pos end = parseList("parameter list", Token::Comma, close, parseItem);
  distributeTypes(params, close, end);
  return keep(params);
}

/// ParameterDecl = [ identifier ] [ "..." ] Type . A lone identifier is left as a name without a type.
Field *Parser::parseParam(Token close, Name *name) {
  const bool isTypeParam = close == Token::RightBracket;
  if (name == nullptr && at(Token::Name))
    name = parseName();
  Expr *type = nullptr;
  if (name != nullptr && at(Token::LeftBracket)) {
    bool isInstance = false;
    type = parseArrayOrInstance(name, isInstance);
    name = isInstance ? nullptr : name;
  } else if (name != nullptr && (at(Token::Dot) || (isTypeParam && at(Token::Or)))) {
    type = parseTypeName(std::exchange(name, nullptr));
  } else if (at(Token::Ellipsis)) {
    auto *dots = take<DotsType>();
    dots->element = parseType();
    type = dots;
  } else {
    type = isTypeParam && at(Token::Tilde) ? parseTerm() : parseTypeOrNull();
  }
  if (type != nullptr && isTypeParam)
    type = parseUnion(type);
  if (name != nullptr || type != nullptr)
    return makeField(name, type);
  unexpected("expected " + spelling(close).str());
  skipTo({Token::Comma, close});
  return nullptr;
}

/// Decides whether lone identifiers are types, as in (a, b), or names, as in (a, b T).
void Parser::distributeTypes(Buffer<Field> &params, Token close, Pos end) {
  const bool isTypeParams = close == Token::RightBracket;
  const auto isComplete = [](const Field *param) {
    return param->name != nullptr && param->typeExpr != nullptr;
  };
  if (!isTypeParams && llvm::none_of(params, isComplete)) {
    for (Field *param : params)
      if (param->typeExpr == nullptr)
        param->typeExpr = std::exchange(param->name, nullptr);
    return;
  }
  if (!params.empty() && params.back()->typeExpr == nullptr)
    return syntaxError(end, isTypeParams ? "missing type constraint" : "missing parameter type");
  Expr *type = nullptr;
  const Field *unnamed = nullptr;
  for (Field *param : llvm::reverse(params)) {
    type = param->typeExpr = param->typeExpr != nullptr ? param->typeExpr : type;
    unnamed = param->name == nullptr ? param : unnamed;
  }
  if (unnamed != nullptr)
    syntaxError(unnamed->pos, isTypeParams ? "missing type parameter name" : "missing parameter name");
}

} // namespace lowgo::syntax
