#include "ir/ExprPrinter.h"

#include "ir/Components.h"
#include "ir/Inlined.h"
#include "ir/Names.h"
#include "ir/RuntimeEntries.h"
#include "ir/Traverse.h"
#include "source/FileSet.h"
#include "types/Object.h"
#include "types/Quote.h"

#include <llvm/Support/Format.h>

namespace lowgo::ir {

namespace {

constexpr int unary = 6;
constexpr int primary = 7;

struct Spelling {
  Op op;
  llvm::StringRef text;
  int precedence = primary; ///< A primary one is printed as a call.
};

constexpr Spelling spellings[] = {
    {Op::OrElse, "||", 1},
    {Op::AndAlso, "&&", 2},
    {Op::Equal, "==", 3},
    {Op::NotEqual, "!=", 3},
    {Op::Less, "<", 3},
    {Op::LessEqual, "<=", 3},
    {Op::Greater, ">", 3},
    {Op::GreaterEqual, ">=", 3},
    {Op::Add, "+", 4},
    {Op::Sub, "-", 4},
    {Op::Or, "|", 4},
    {Op::Xor, "^", 4},
    {Op::Concat, "+", 4},
    {Op::Mul, "*", 5},
    {Op::Div, "/", 5},
    {Op::Rem, "%", 5},
    {Op::And, "&", 5},
    {Op::AndNot, "&^", 5},
    {Op::Shl, "<<", 5},
    {Op::Shr, ">>", 5},
    {Op::Send, "<-", 1},
    {Op::Negate, "-", unary},
    {Op::Complement, "^", unary},
    {Op::Deref, "*", unary},
    {Op::AddressOf, "&", unary},
    {Op::Receive, "<-", unary},
    {Op::Min, "min"},
    {Op::Max, "max"},
    {Op::Offset, "unsafe.Add"},
    {Op::Context, "closureContext"},
    {Op::MethodCode, "methodCode"},
    {Op::New, "new"},
    {Op::MakeSlice, "makeSlice"},
    {Op::MakeMap, "makeMap"},
    {Op::MakeChan, "makeChan"},
    {Op::Length, "len"},
    {Op::Capacity, "cap"},
    {Op::DynamicType, "typeOf"},
    {Op::MapInsert, "insert"},
    {Op::Delete, "delete"},
    {Op::Clear, "clear"},
    {Op::Append, "append"},
    {Op::AppendSlice, "appendAll"},
    {Op::Copy, "copy"},
    {Op::Close, "close"},
    {Op::Print, "print"},
    {Op::Panic, "panic"},
    {Op::Recover, "recover"},
};

constexpr llvm::StringRef intrinsicNames[] = {
#define LOWGO_INTRINSIC(name) #name,
#include "ir/Intrinsics.def"
};

const Spelling *spellingOf(Op op) {
  const auto *found = llvm::find_if(spellings, [&](const Spelling &spelling) { return spelling.op == op; });
  return found != std::end(spellings) ? found : nullptr;
}

/// The comparison that is true where `condition` is false. NaN leaves floats without one.
std::optional<Op> oppositeOf(const Expr &condition) {
  constexpr std::pair<Op, Op> opposites[] = {
      {Op::Equal, Op::NotEqual}, {Op::Less, Op::GreaterEqual}, {Op::Greater, Op::LessEqual}};
  for (const auto &[one, other] : opposites)
    if ((condition.op == one || condition.op == other) && !condition.operand()->type->isFloat())
      return condition.op == one ? other : one;
  return std::nullopt;
}

} // namespace

/// The programmer's variables get the first choice of names.
ExprPrinter::ExprPrinter(llvm::raw_ostream &out, const Module &module, const Function &function)
    : out(out), module(module), folded(findFoldedValues(function)) {
  const auto isSpelledAtItsPlace = [&](const Variable &variable) {
    const source::File &file = *module.files.fileOf(variable.pos);
    return file.text().substr(file.offsetOf(variable.pos)).starts_with(variable.name);
  };
  const auto reserveName = [&](const Variable &variable) {
    if (!taken.contains(variable.name) && isWrittenIn(function, variable) && isSpelledAtItsPlace(variable))
      names[&variable] = taken.insert(variable.name).first->first();
  };
  for (const Variable *variable : llvm::concat<Variable *const>(function.parameters, function.results))
    reserveName(*variable);
  forEachExpr(function.body, [&](const Expr &expr) {
    if (expr.op == Op::Variable)
      reserveName(*expr.variable);
  });
}

bool ExprPrinter::isFolded(const Stmt &statement) const {
  // `return total` assigns a named result to itself.
  if (statement.action == Action::Assign && statement.targets.front()->op == Op::Variable) {
    const Expr &value = resolve(*statement.value);
    return value.op == Op::Variable && value.variable == statement.targets.front()->variable;
  }
  return statement.action == Action::Declare && folded.contains(statement.targets.front()->variable);
}

const Expr &ExprPrinter::resolve(const Expr &expr) const {
  if (expr.op == Op::Deref)
    if (const Expr &pointer = resolve(*expr.operand()); pointer.op == Op::AddressOf)
      return resolve(*pointer.operand());
  const Expr *value = expr.op == Op::Variable ? folded.lookup(expr.variable) : nullptr;
  return value != nullptr ? resolve(*value) : expr;
}

llvm::StringRef ExprPrinter::nameOf(const void *entity, llvm::StringRef name) {
  llvm::StringRef &chosen = names[entity];
  while (chosen.empty()) {
    const unsigned number = ++uses[name];
    const auto [entry, isFree] =
        taken.insert(number == 1 && name != "t" ? name.str() : name.str() + std::to_string(number));
    if (isFree)
      chosen = entry->first();
  }
  return chosen;
}

std::string ExprPrinter::spell(const Type *type) const {
  if (const llvm::StringRef name = module.typeNames.lookup(type); !name.empty())
    return name.str();
  if (const auto *pointer = llvm::dyn_cast<types::Pointer>(type))
    return "*" + spell(pointer->element);
  if (const auto *array = llvm::dyn_cast<types::Array>(type))
    return "[" + std::to_string(array->length) + "]" + spell(array->element);
  return types::describe(type, module.package.path);
}

void ExprPrinter::printList(llvm::ArrayRef<Expr *> exprs) {
  llvm::interleaveComma(exprs, out, [&](const Expr *expr) { print(*expr); });
}

void ExprPrinter::printCall(const llvm::Twine &callee, llvm::ArrayRef<Expr *> arguments) {
  out << callee << '(';
  printList(arguments);
  out << ')';
}

void ExprPrinter::print(const Expr &written, int precedence) {
  const Expr &expr = resolve(written);
  // Changing one kind of pointer into another says nothing.
  if (expr.op == Op::Convert && isPointerLike(expr.type) && isPointerLike(expr.operand()->type) &&
      precedence < unary)
    print(*expr.operand(), precedence);
  else if (expr.op == Op::Not)
    printNegated(*expr.operand(), precedence);
  else if (spellingOf(expr.op) != nullptr)
    printOperator(expr, expr.op, precedence);
  else
    printUnparenthesized(expr);
}

void ExprPrinter::printNegated(const Expr &written, int precedence) {
  const Expr &condition = resolve(written);
  if (condition.op == Op::Not) {
    print(*condition.operand(), precedence);
  } else if (const std::optional<Op> opposite = oppositeOf(condition)) {
    printOperator(condition, *opposite, precedence);
  } else {
    out << '!';
    print(condition, unary);
  }
}

void ExprPrinter::printOperator(const Expr &expr, Op op, int precedence) {
  const Spelling *spelling = spellingOf(op);
  out << (spelling->precedence < precedence ? "(" : "");
  if (spelling->precedence == primary) {
    printCall(spelling->text, expr.operands);
  } else if (spelling->precedence == unary) {
    out << spelling->text;
    print(*expr.operand(), unary);
  } else {
    print(*expr.operand(), spelling->precedence);
    for (const Expr *operand : llvm::drop_begin(expr.operands)) {
      out << ' ' << spelling->text << ' ';
      print(*operand, spelling->precedence + 1);
    }
  }
  out << (spelling->precedence < precedence ? ")" : "");
}

void ExprPrinter::printUnparenthesized(const Expr &expr) {
  const llvm::ArrayRef<Expr *> operands = expr.operands;
  switch (expr.op) {
  case Op::Integer: printInteger(expr); break;
  case Op::Float: out << llvm::format("%g", expr.real); break;
  case Op::String: out << types::quote(expr.text); break;
  case Op::Zero: printZero(expr.type); break;
  case Op::Variable: printVariable(*expr.variable); break;
  case Op::FunctionValue:
  case Op::Code: out << shortName(expr.function->symbol); break;
  case Op::Descriptor: out << "type(" << spell(expr.subject) << ')'; break;
  case Op::Itab: out << "itab(" << spell(expr.itab->first) << ", " << spell(expr.itab->second) << ')'; break;
  case Op::Field: printField(expr); break;
  case Op::Index:
  case Op::Slice:
  case Op::MapIndex:
  case Op::MapLookup: printBrackets(expr); break;
  case Op::Composite: printComposite(expr); break;
  case Op::Element: printElement(expr); break;
  case Op::Call:
  case Op::CallMethod: printIndirectCall(expr); break;
  case Op::CallDirect:
  case Op::CallClosure:
  case Op::Closure: printCall(shortName(expr.function->symbol), operands); break;
  case Op::CallRuntime: printCall(expr.entry->name, operands); break;
  case Op::Intrinsic: printCall(intrinsicNames[static_cast<size_t>(expr.intrinsic)], operands); break;
  default: printConversion(expr);
  }
}

void ExprPrinter::printZero(const Type *type) {
  if (isPointerLike(type))
    out << "nil";
  else
    out << (isScalar(type) ? "0" : spell(type) + "{}");
}

void ExprPrinter::printElement(const Expr &element) {
  out << element.integer << ": ";
  print(*element.operand());
}

void ExprPrinter::printIndirectCall(const Expr &call) {
  print(*call.operand(), primary);
  if (call.op == Op::CallMethod)
    out << '.' << call.operand()->type->as<types::Interface>()->methods[call.integer].name;
  printCall("", llvm::ArrayRef(call.operands).drop_front());
}

void ExprPrinter::printConversion(const Expr &conversion) {
  const std::string type = spell(conversion.type);
  printCall(llvm::isa<types::Pointer, types::Signature>(conversion.type) ? "(" + type + ")" : type,
            conversion.operands);
}

/// The numbers in the symbols of unnamed data change with every edit to the package, so they are not shown.
void ExprPrinter::printVariable(const Variable &variable) {
  if (!variable.isGlobal())
    out << nameOf(&variable, variable.name);
  else if (!variable.name.contains("..data"))
    out << shortName(variable.name);
  else if (variable.isReadOnly && variable.initial != nullptr && variable.initial->isConstant())
    printCall("static", variable.initial);
  else
    out << nameOf(&variable, "static");
}

void ExprPrinter::printInteger(const Expr &expr) {
  if (expr.type->isBoolean())
    out << (expr.integer != 0 ? "true" : "false");
  else if (expr.type->isUnsigned())
    out << expr.integer;
  else
    out << static_cast<std::int64_t>(expr.integer);
}

/// The operand of a selector or index, which Go dereferences by itself.
void ExprPrinter::printOperand(const Expr &written) {
  const Expr &expr = resolve(written);
  const bool isImplicit =
      expr.op == Op::Deref && llvm::isa<types::Struct, types::Array>(expr.type->underlying());
  print(isImplicit ? *expr.operand() : expr, primary);
}

void ExprPrinter::printField(const Expr &expr) {
  const Type *holder = expr.operand()->type;
  const llvm::StringRef name = componentOf(holder, expr.integer).name;
  if (holder->as<types::Struct>() == nullptr && isScalar(expr.type) && !isPointerLike(expr.type)) {
    printCall(name, expr.operands);
    return;
  }
  printOperand(*expr.operand());
  out << '.' << name;
}

void ExprPrinter::printBrackets(const Expr &expr) {
  printOperand(*expr.operand());
  llvm::ArrayRef<Expr *> bounds = llvm::ArrayRef(expr.operands).drop_front();
  if (bounds.back() == nullptr)
    bounds = bounds.drop_back();
  out << '[';
  llvm::interleave(
      bounds, out,
      [&](const Expr *bound) {
        if (bound != nullptr)
          print(*bound);
      },
      ":");
  out << ']';
}

void ExprPrinter::printComposite(const Expr &expr) {
  out << spell(expr.type) << '{';
  printList(expr.operands);
  out << '}';
}

} // namespace lowgo::ir
