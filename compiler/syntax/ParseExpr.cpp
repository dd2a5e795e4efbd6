// Expressions.
#include "syntax/Parser.h"

#include <llvm/Support/SaveAndRestore.h>

namespace lowgo::syntax {

using llvm::dyn_cast;
using llvm::isa;

constexpr diagnostics::Error<llvm::StringRef> missingSliceIndex{"missing-slice-index",
                                                                "{0} index required in 3-index slice"};

Name *Parser::parseName() {
  auto *name = make<Name>(scanner.pos);
  if (at(Token::Name)) {
    name->text = scanner.text;
  } else {
    name->text = "_";
    unexpected("expected name");
  }
  scanner.next();
  return name;
}

Expr *Parser::parseExpr() {
  return branch([&] { return parseBinary(parseUnary(), 1); });
}

/// ExpressionList = Expression { "," Expression } .
List<Expr> Parser::parseExprs() {
  Buffer<Expr> exprs{parseExpr()};
  while (accept(Token::Comma))
    exprs.push_back(parseExpr());
  return keep(exprs);
}

/// Expression = UnaryExpr | Expression binary_op Expression .
Expr *Parser::parseBinary(Expr *left, int minPrecedence) {
  while (precedence(token()) >= minPrecedence) {
    const Token op = token();
    auto *binary = take<BinaryExpr>();
    binary->op = op;
    binary->left = left;
    binary->right = branch([&] { return parseBinary(parseUnary(), precedence(op) + 1); });
    left = binary;
    addLink();
  }
  return left;
}

/// UnaryExpr = PrimaryExpr | unary_op UnaryExpr .
Expr *Parser::parseUnary() {
  const Nested nested(*this);
  switch (const Token op = token()) {
  case Token::Add:
  case Token::Sub:
  case Token::Not:
  case Token::Xor:
  case Token::Mul:
  case Token::And:
  case Token::Tilde: {
    auto *unary = take<UnaryExpr>();
    unary->op = op;
    unary->operand = parseUnary();
    return unary;
  }
  case Token::Arrow: return parseReceiveOrChanType();
  default: return parseSuffixes(parseOperand());
  }
}

/// `<-chan T(x)` receives from a conversion, but `<-chan T` is a type. In that case each arrow was taken
/// for part of the `chan` before it, and moves to the one after it.
Expr *Parser::parseReceiveOrChanType() {
  auto *receive = take<UnaryExpr>();
  receive->op = Token::Arrow;
  receive->operand = parseUnary();
  auto *outermost = dyn_cast<ChanType>(receive->operand);
  if (outermost == nullptr)
    return receive;
  outermost->pos = receive->pos;
  for (ChanType *chan = outermost;; chan = dyn_cast<ChanType>(chan->element)) {
    if (chan == nullptr || chan->direction == ChanDir::Receive) {
      syntaxError(scanner.pos, "expected chan after <-");
      return outermost;
    }
    if (std::exchange(chan->direction, ChanDir::Receive) == ChanDir::Both)
      return outermost;
  }
}

/// Operand = Literal | identifier | "(" Expression ")" . Types count too.
Expr *Parser::parseOperand() {
  if (isLiteral(token())) {
    auto *literal = make<BasicLit>(scanner.pos);
    literal->token = token();
    literal->text = scanner.text;
    scanner.next();
    return literal;
  }
  switch (token()) {
  case Token::Name: return parseName();
  case Token::Func: return parseFuncLitOrType();
  case Token::LeftBracket:
  case Token::Chan:
  case Token::Map:
  case Token::Struct:
  case Token::Interface: return parseType();
  case Token::LeftParen: {
    auto *paren = take<ParenExpr>();
    const llvm::SaveAndRestore level(bracketLevel, bracketLevel + 1);
    paren->inner = parseExpr();
    expect(Token::RightParen);
    return paren;
  }
  default:
    auto *bad = make<BadExpr>(scanner.pos);
    unexpected("expected expression");
    skipTo({Token::RightParen, Token::RightBracket, Token::RightBrace});
    return bad;
  }
}

/// FunctionLit = "func" Signature Block .
Expr *Parser::parseFuncLitOrType() {
  auto *signature = llvm::cast<FuncType>(parseTypeOrNull());
  if (!at(Token::LeftBrace))
    return signature;
  auto *literal = make<FuncLit>(signature->pos);
  literal->function.signature = signature;
  parseFunctionBody(literal->function);
  return literal;
}

/// PrimaryExpr = Operand { Selector | TypeAssertion | Index | Slice | Arguments | LiteralValue } .
Expr *Parser::parseSuffixes(Expr *operand) {
  for (;; addLink()) {
    switch (token()) {
    case Token::Dot: operand = parseSelectorOrAssertion(operand); break;
    case Token::LeftBracket: operand = parseIndexOrSlice(operand); break;
    case Token::LeftParen: operand = parseCall(operand); break;
    case Token::LeftBrace:
      if (!startsCompositeLit(unparen(operand)))
        return operand;
      if (isa<ParenExpr>(operand))
        syntaxError(scanner.pos, "cannot parenthesize type in composite literal");
      operand = parseCompositeLit(operand);
      break;
    default: return operand;
    }
  }
}

/// Selector = "." identifier .  TypeAssertion = "." "(" ( Type | "type" ) ")" .
Expr *Parser::parseSelectorOrAssertion(Expr *operand) {
  const Pos dot = scanner.pos;
  scanner.next();
  if (at(Token::Name)) {
    auto *selector = make<SelectorExpr>(dot);
    selector->operand = operand;
    selector->name = parseName();
    return selector;
  }
  if (!accept(Token::LeftParen)) {
    unexpected("expected name or (");
    skipTo({Token::Semicolon, Token::RightParen});
    return operand;
  }
  auto *assertion = make<AssertExpr>(dot);
  assertion->operand = operand;
  assertion->typeExpr = accept(Token::Type) ? nullptr : parseType();
  expect(Token::RightParen);
  return assertion;
}

/// Index = "[" ExpressionList [ "," ] "]" .
Expr *Parser::parseIndexOrSlice(Expr *operand) {
  const Pos bracket = scanner.pos;
  scanner.next();
  const llvm::SaveAndRestore level(bracketLevel, bracketLevel + 1);
  Expr *first = at(Token::Colon) ? nullptr : parseExpr();
  if (at(Token::Colon))
    return parseSlice(bracket, operand, first);
  Buffer<Expr> indices{first};
  while (accept(Token::Comma) && !at(Token::RightBracket))
    indices.push_back(parseExpr());
  if (!at(Token::RightBracket)) {
    unexpected("expected comma, : or ]");
    skipTo({Token::RightBracket});
  }
  expect(Token::RightBracket);
  auto *index = make<IndexExpr>(bracket);
  index->operand = operand;
  index->indices = keep(indices);
  return index;
}

/// Slice = "[" [ Expression ] ":" ( [ Expression ] | Expression ":" Expression ) "]" .
Expr *Parser::parseSlice(Pos bracket, Expr *operand, Expr *low) {
  auto *slice = make<SliceExpr>(bracket);
  slice->operand = operand;
  slice->low = low;
  scanner.next();
  if (!at(Token::Colon) && !at(Token::RightBracket))
    slice->high = parseExpr();
  if (at(Token::Colon)) {
    if (slice->high == nullptr)
      diagnostics.report(scanner.pos, missingSliceIndex, "middle");
    scanner.next();
    if (at(Token::RightBracket))
      diagnostics.report(scanner.pos, missingSliceIndex, "final");
    else
      slice->max = parseExpr();
  }
  expect(Token::RightBracket);
  return slice;
}

/// Arguments = "(" [ ExpressionList [ "..." ] [ "," ] ] ")" .
Expr *Parser::parseCall(Expr *callee) {
  auto *call = take<CallExpr>();
  call->callee = callee;
  const llvm::SaveAndRestore level(bracketLevel, bracketLevel + 1);
  Buffer<Expr> args;
  call->rightParen = parseList("argument list", Token::Comma, Token::RightParen, [&] {
    args.push_back(parseExpr());
    call->hasDots = accept(Token::Ellipsis);
    return !call->hasDots;
  });
  call->args = keep(args);
  return call;
}

bool Parser::startsCompositeLit(const Expr *operand) const {
  if (isa<Name, SelectorExpr, IndexExpr>(operand))
    return bracketLevel >= 0;
  return isa<ArrayType, SliceType, StructType, MapType>(operand);
}

/// LiteralValue = "{" [ KeyedElement { "," KeyedElement } [ "," ] ] "}" .
Expr *Parser::parseCompositeLit(Expr *type) {
  const Nested nested(*this);
  auto *literal = make<CompositeLit>(scanner.pos);
  literal->typeExpr = type;
  const auto *array = llvm::dyn_cast_if_present<ArrayType>(type);
  literal->skipped = mode == ParseMode::Declarations && (array == nullptr || array->length != nullptr);
  if (literal->skipped)
    scanner.skipToClosingBrace();
  else
    scanner.next();
  const llvm::SaveAndRestore level(bracketLevel, bracketLevel + 1);
  Buffer<Expr> elements;
  literal->rightBrace = parseList("composite literal", Token::Comma, Token::RightBrace, [&] {
    Expr *element = parseElement();
    if (at(Token::Colon)) {
      auto *pair = take<KeyValue>();
      pair->key = element;
      pair->value = parseElement();
      element = pair;
    }
    elements.push_back(element);
    return true;
  });
  literal->elements = keep(elements);
  return literal;
}

/// Element = Expression | LiteralValue .
Expr *Parser::parseElement() { return at(Token::LeftBrace) ? parseCompositeLit(nullptr) : parseExpr(); }

} // namespace lowgo::syntax
