// The lists in types and signatures: fields, methods, parameters and type parameters.
#include "syntax/Parser.h"
#include "syntax/Walk.h"

#include <llvm/ADT/Sequence.h>

namespace lowgo::syntax {

Field *Parser::makeField(Name *name, Expr *type) {
  auto *field = make<Field>(name != nullptr ? name->pos : startOf(*type));
  field->name = name;
  field->typeExpr = type;
  return field;
}

/// StructType = "struct" "{" { FieldDecl ";" } "}" .
Expr *Parser::parseStructType() {
  const auto context = reading("a struct type");
  auto *type = take<StructType>();
  Buffer<Field> fields;
  parseLines(Token::LeftBrace, [&] { parseFieldDecl(fields); });
  type->fields = keep(fields);
  return type;
}

/// FieldDecl = ( IdentifierList Type | EmbeddedField ) [ Tag ] .
void Parser::parseFieldDecl(Buffer<Field> &fields) {
  const bool hasNames = at(Token::Name) && (ahead.isNameBeforeType() || ahead.next() == Token::Comma);
  const List<Name> names = hasNames ? parseNames() : List<Name>();
  Expr *type = hasNames ? parseType() : parseEmbeddedField();
  BasicLit *tag = at(Token::StringLiteral) ? parseBasicLit() : nullptr;
  if (isLiteral(token()))
    missing("the end of the line", "a field can have one tag, which is a string");
  for (const size_t index : llvm::seq(std::max<size_t>(names.size(), 1))) {
    fields.push_back(makeField(hasNames ? names[index] : nullptr, type));
    fields.back()->tag = tag;
  }
}

/// EmbeddedField = [ "*" ] TypeName [ TypeArgs ] .
Expr *Parser::parseEmbeddedField() {
  UnaryExpr *pointer = at(Token::Mul) ? take<UnaryExpr>() : nullptr;
  if (!at(Token::Name))
    missing("the name of a field or of a type to embed",
            at(Token::LeftParen) ? "leave out the parentheses" : "");
  Expr *type = parseTypeName();
  if (pointer == nullptr)
    return type;
  pointer->op = Token::Mul;
  pointer->operand = type;
  return pointer;
}

/// InterfaceType = "interface" "{" { InterfaceElem ";" } "}" .
Expr *Parser::parseInterfaceType() {
  const auto context = reading("an interface type");
  auto *type = take<InterfaceType>();
  Buffer<Field> elements;
  parseLines(Token::LeftBrace, [&] { elements.push_back(parseInterfaceElement()); });
  type->elements = keep(elements);
  return type;
}

/// InterfaceElem = identifier Signature | TypeConstraint .
Field *Parser::parseInterfaceElement() {
  if (!at(Token::Name) || !ahead.isNameBeforeType())
    return makeField(nullptr, parseConstraint());
  Name *name = parseName();
  refuseTypeParameters("a method has no type parameters of its own; give them to the interface");
  return makeField(name, parseSignature(scanner.pos));
}

/// Signature = Parameters [ Parameters | Type ] .
FuncType *Parser::parseSignature(Pos pos) {
  auto *signature = make<FuncType>(pos);
  signature->params = parseParameters();
  if (at(Token::LeftParen))
    signature->results = parseParameters();
  else if (startsType(token()))
    signature->results = keep(Buffer<Field>{makeField(nullptr, parseType())});
  return signature;
}

/// Parameters = "(" { [ IdentifierList ] ParameterType "," } ")" . Either all have names, or none has.
///
/// Each entry is read as a type unless another type follows it. Then it is a name, and so are the entries
/// that have had no name before it, as in (a, b T).
List<Field> Parser::parseParameters() {
  const auto context = reading("a list of parameters");
  Buffer<Field> parameters;
  size_t named = 0;
  const Pos end = parseCommaList(Token::LeftParen, [&] {
    Name *name = at(Token::Name) && ahead.isNameBeforeType() ? parseName() : nullptr;
    Expr *type = parseParameterType();
    for (; name != nullptr && named < parameters.size(); ++named) {
      Field &earlier = *parameters[named];
      earlier.name = llvm::dyn_cast<Name>(std::exchange(earlier.typeExpr, type));
      if (earlier.name == nullptr)
        refuse(earlier.pos, "a later parameter has a name, so this one needs one too");
    }
    parameters.push_back(makeField(name, type));
    named += name != nullptr;
  });
  if (named > 0 && named < parameters.size()) {
    if (llvm::isa<Name>(parameters.back()->typeExpr))
      refuse(end, "the last parameter needs both a name and a type, as the others have");
    else
      refuse(parameters[named]->pos, "an earlier parameter has a name, so this one needs one too");
  }
  return keep(parameters);
}

/// ParameterType = [ "..." ] Type .
Expr *Parser::parseParameterType() {
  if (!at(Token::Ellipsis))
    return parseType();
  auto *dots = take<DotsType>();
  dots->element = parseType();
  return dots;
}

/// TypeParameters = "[" { IdentifierList TypeConstraint "," } "]" , with at least one.
List<Field> Parser::parseTypeParameters() {
  const auto context = reading("a list of type parameters");
  Buffer<Field> parameters;
  const Pos end = parseCommaList(Token::LeftBracket, [&] {
    const List<Name> names = parseNames();
    if (!startsType(token()) && !at(Token::Tilde))
      missing("a constraint", "`any` allows every type");
    Expr *constraint = parseConstraint();
    for (Name *name : names)
      parameters.push_back(makeField(name, constraint));
  });
  if (parameters.empty())
    refuse(end, "it has none; leave out the brackets");
  return keep(parameters);
}

void Parser::refuseTypeParameters(const char *complaint) {
  if (!at(Token::LeftBracket))
    return;
  refuse(scanner.pos, complaint);
  std::ignore = parseTypeParameters();
}

} // namespace lowgo::syntax
