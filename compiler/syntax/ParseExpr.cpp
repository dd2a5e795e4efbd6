// Expressions.
#include "syntax/Parser.h"

namespace lowgo::syntax {

using llvm::dyn_cast;
using llvm::isa;

constexpr diagnostics::Error<llvm::StringRef> missingSliceIndex{
    "missing-slice-index", "a slice with two colons needs its {0} bound"};

Name *Parser::parseName() {
  auto *name = make<Name>(scanner.pos);
  name->text = at(Token::Name) ? scanner.text : "_";
  if (!accept(Token::Name))
    missing("a name");
  return name;
}

Expr *Parser::parseExpr() {
  return branch([&] { return parseBinary(1); });
}

/// ExpressionList = Expression { "," Expression } .
List<Expr> Parser::parseExprs() {
  Buffer<Expr> exprs{parseExpr()};
  while (accept(Token::Comma))
    exprs.push_back(parseExpr());
  return keep(exprs);
}

/// Expression = UnaryExpr | Expression binary_op Expression .
Expr *Parser::parseBinary(int minPrecedence) {
  Expr *left = parseUnary();
  while (precedence(token()) >= minPrecedence) {
    const Token op = token();
    auto *binary = take<BinaryExpr>();
    binary->op = op;
    binary->left = left;
    binary->right = branch([&] { return parseBinary(precedence(op) + 1); });
    left = binary;
    addLink();
  }
  return left;
}

/// UnaryExpr = PrimaryExpr | unary_op UnaryExpr .
Expr *Parser::parseUnary() {
  const Nested nested(*this);
  const Token op = token();
  if (op == Token::Arrow && ahead.next() == Token::Chan)
    return parseArrowAndChan();
  if (!isUnaryOperator(op))
    return parseSuffixes(parseOperand());
  auto *unary = take<UnaryExpr>();
  unary->op = op;
  unary->operand = parseUnary();
  return unary;
}

/// `<-chan T` is a type. But by the specification `<-chan T(x)` receives from a conversion to `chan T`, and
/// each further arrow then belongs to the `chan` on its left.
Expr *Parser::parseArrowAndChan() {
  ChanType *type = parseChanType();
  if (!at(Token::LeftParen))
    return type;
  for (ChanType *chan = type; chan != nullptr;) {
    auto *inner = dyn_cast<ChanType>(chan->element);
    const bool takesArrow = inner != nullptr && inner->direction == ChanDir::Receive;
    chan->direction = takesArrow ? ChanDir::Send : ChanDir::Both;
    chan = takesArrow ? inner : nullptr;
  }
  auto *receive = make<UnaryExpr>(type->pos);
  receive->op = Token::Arrow;
  receive->operand = parseSuffixes(type);
  return receive;
}

/// Operand = Literal | identifier | "(" Expression ")" . Types count too.
Expr *Parser::parseOperand() {
  if (isLiteral(token()))
    return parseBasicLit();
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
    paren->inner = parseExpr();
    expect(Token::RightParen);
    return paren;
  }
  default: missing("an expression"); return make<BadExpr>(scanner.pos);
  }
}

BasicLit *Parser::parseBasicLit() {
  auto *literal = make<BasicLit>(scanner.pos);
  literal->token = token();
  literal->text = scanner.text;
  advance();
  return literal;
}

/// FunctionLit = "func" Signature Block .
Expr *Parser::parseFuncLitOrType() {
  FuncType *signature = parseFuncType();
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
        refuse(scanner.pos, "a literal's type stands bare; remove the parentheses around it");
      operand = parseCompositeLit(operand);
      break;
    default: return operand;
    }
  }
}

/// Selector = "." identifier .  TypeAssertion = "." "(" ( Type | "type" ) ")" .
Expr *Parser::parseSelectorOrAssertion(Expr *operand) {
  const Pos dot = scanner.pos;
  advance();
  if (at(Token::Name)) {
    auto *selector = make<SelectorExpr>(dot);
    selector->operand = operand;
    selector->name = parseName();
    return selector;
  }
  if (!accept(Token::LeftParen)) {
    missing("a name after the dot, or a type in parentheses");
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
  const auto context = reading("an index");
  const Pos bracket = scanner.pos;
  advance();
  Expr *first = at(Token::Colon) ? nullptr : parseExpr();
  if (at(Token::Colon))
    return parseSlice(bracket, operand, first);
  Buffer<Expr> indices{first};
  while (accept(Token::Comma) && !at(Token::RightBracket))
    indices.push_back(parseExpr());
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
  advance();
  if (!at(Token::Colon) && !at(Token::RightBracket))
    slice->high = parseExpr();
  if (at(Token::Colon)) {
    if (slice->high == nullptr)
      diagnostics.report(scanner.pos, missingSliceIndex, "second");
    advance();
    if (at(Token::RightBracket))
      diagnostics.report(scanner.pos, missingSliceIndex, "third");
    else
      slice->max = parseExpr();
  }
  expect(Token::RightBracket);
  return slice;
}

/// Arguments = "(" [ ExpressionList [ "..." ] [ "," ] ] ")" .
Expr *Parser::parseCall(Expr *callee) {
  const auto context = reading("a call");
  auto *call = make<CallExpr>(scanner.pos);
  call->callee = callee;
  Buffer<Expr> args;
  call->rightParen = parseCommaList(Token::LeftParen, [&] {
    if (call->hasDots)
      missing(quoted(Token::RightParen), "only the last argument can have `...`");
    args.push_back(parseExpr());
    call->hasDots = accept(Token::Ellipsis);
  });
  call->args = keep(args);
  return call;
}

bool Parser::startsCompositeLit(const Expr *operand) const {
  if (isa<Name, SelectorExpr, IndexExpr>(operand))
    return headerDepth != openBrackets.size();
  return isa<ArrayType, SliceType, StructType, MapType>(operand);
}

/// LiteralValue = "{" [ KeyedElement { "," KeyedElement } [ "," ] ] "}" .
Expr *Parser::parseCompositeLit(Expr *type) {
  const Nested nested(*this);
  auto *literal = make<CompositeLit>(scanner.pos);
  literal->typeExpr = type;
  const auto *array = llvm::dyn_cast_if_present<ArrayType>(type);
  literal->skipped = mode == ParseMode::Declarations && (array == nullptr || array->length != nullptr);
  if (literal->skipped) {
    skipBraces();
    return literal;
  }
  const auto context = reading("a composite literal");
  Buffer<Expr> elements;
  literal->rightBrace = parseCommaList(Token::LeftBrace, [&] {
    Expr *element = parseElement();
    if (at(Token::Colon)) {
      auto *pair = take<KeyValue>();
      pair->key = element;
      pair->value = parseElement();
      element = pair;
    }
    elements.push_back(element);
  });
  literal->elements = keep(elements);
  return literal;
}

/// Element = Expression | LiteralValue .
Expr *Parser::parseElement() { return at(Token::LeftBrace) ? parseCompositeLit(nullptr) : parseExpr(); }

} // namespace lowgo::syntax
