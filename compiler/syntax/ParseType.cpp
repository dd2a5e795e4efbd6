// Types, apart from the lists in them.
#include "syntax/Parser.h"

namespace lowgo::syntax {

/// Type = TypeName [ TypeArgs ] | TypeLit | "(" Type ")" .
Expr *Parser::parseType() {
  const Nested nested(*this);
  switch (token()) {
  case Token::Name: return parseTypeName();
  case Token::Mul: return parsePrefixedType(Token::Mul);
  case Token::LeftParen: return parseParenthesizedType();
  case Token::LeftBracket: return parseArrayOrSliceType();
  case Token::Arrow:
  case Token::Chan: return parseChanType();
  case Token::Map: return parseMapType();
  case Token::Func: return parseFuncType();
  case Token::Struct: return parseStructType();
  case Token::Interface: return parseInterfaceType();
  default: missing("a type"); return make<BadExpr>(scanner.pos);
  }
}

/// TypeName = identifier [ "." identifier ] .  TypeArgs = "[" TypeList [ "," ] "]" .
Expr *Parser::parseTypeName() {
  Expr *type = parseName();
  if (at(Token::Dot)) {
    auto *qualified = take<SelectorExpr>();
    qualified->operand = type;
    qualified->name = parseName();
    type = qualified;
  }
  if (!at(Token::LeftBracket))
    return type;
  const auto context = reading("a list of type arguments");
  auto *instance = make<IndexExpr>(scanner.pos);
  Buffer<Expr> arguments;
  const Pos end = parseCommaList(Token::LeftBracket, [&] { arguments.push_back(parseType()); });
  if (arguments.empty())
    refuse(end, "it has none; a slice of T is written []T");
  instance->operand = type;
  instance->indices = keep(arguments);
  return instance;
}

/// PointerType = "*" Type .  UnderlyingType = "~" Type .
Expr *Parser::parsePrefixedType(Token prefix) {
  auto *type = take<UnaryExpr>();
  type->op = prefix;
  type->operand = parseType();
  return type;
}

Expr *Parser::parseParenthesizedType() {
  auto *paren = take<ParenExpr>();
  paren->inner = parseType();
  expect(Token::RightParen);
  return paren;
}

/// SliceType = "[" "]" Type .  ArrayType = "[" ( Expression | "..." ) "]" Type .
Expr *Parser::parseArrayOrSliceType() {
  const Pos bracket = scanner.pos;
  advance();
  if (accept(Token::RightBracket)) {
    auto *slice = make<SliceType>(bracket);
    slice->element = parseType();
    return slice;
  }
  const auto context = reading("an array type");
  auto *array = make<ArrayType>(bracket);
  array->length = accept(Token::Ellipsis) ? nullptr : parseExpr();
  expect(Token::RightBracket);
  array->element = parseType();
  return array;
}

/// ChannelType = ( "chan" | "chan" "<-" | "<-" "chan" ) Type .
ChanType *Parser::parseChanType() {
  const auto context = reading("a channel type");
  auto *chan = make<ChanType>(scanner.pos);
  const bool receives = accept(Token::Arrow);
  expect(Token::Chan);
  if (receives)
    chan->direction = ChanDir::Receive;
  else if (accept(Token::Arrow))
    chan->direction = ChanDir::Send;
  chan->element = parseType();
  return chan;
}

/// MapType = "map" "[" Type "]" Type .
Expr *Parser::parseMapType() {
  const auto context = reading("a map type");
  auto *map = take<MapType>();
  expect(Token::LeftBracket);
  map->key = parseType();
  expect(Token::RightBracket);
  map->element = parseType();
  return map;
}

/// FunctionType = "func" Signature .
FuncType *Parser::parseFuncType() {
  const auto context = reading("a function's type");
  const Pos keyword = scanner.pos;
  advance();
  refuseTypeParameters("only a function that is declared by name can have type parameters");
  return parseSignature(keyword);
}

/// TypeConstraint = Term { "|" Term } .  Term = Type | UnderlyingType .
Expr *Parser::parseConstraint() {
  const auto parseTerm = [&] { return at(Token::Tilde) ? parsePrefixedType(Token::Tilde) : parseType(); };
  return branch([&] {
    Expr *terms = parseTerm();
    for (; at(Token::Or); addLink()) {
      auto *longer = take<BinaryExpr>();
      longer->op = Token::Or;
      longer->left = terms;
      longer->right = parseTerm();
      terms = longer;
    }
    return terms;
  });
}

} // namespace lowgo::syntax
