#include "ir/Printer.h"

#include "ir/ExprPrinter.h"
#include "ir/Inlined.h"
#include "ir/Names.h"
#include "ir/Traverse.h"
#include "source/FileSet.h"

#include <llvm/Support/Path.h>
#include <llvm/Support/SaveAndRestore.h>

namespace lowgo::ir {

namespace {

/// Whether `statement` does nothing but leave `loop` on a condition.
bool isExitTest(const Stmt &statement, const Label *loop) {
  return statement.action == Action::If && statement.otherwise.empty() && statement.body.size() == 1 &&
         statement.body.front()->action == Action::Break && statement.body.front()->label == loop;
}

class FunctionPrinter {
public:
  FunctionPrinter(const Module &module, const Function &function)
      : function(function), exprs(out, module, function) {
    for (const Block *block : {&function.body, &function.pad})
      forEachStmt(*block, [&](const Stmt &statement) {
        if (statement.action == Action::Break || statement.action == Action::Continue)
          ++branches[statement.label];
      });
  }

  std::vector<PrintedLine> run() {
    lines.push_back({.pos = function.pos});
    out << "func " << shortName(function.symbol);
    printVariables(function.parameters);
    if (!function.results.empty()) {
      out << ' ';
      printVariables(function.results);
    }
    printBlock(function.body);
    if (!function.pad.empty()) {
      out << " on panic";
      printBlock(function.pad);
    }
    lines.back().text = text;
    return std::move(lines);
  }

private:
  void printVariables(llvm::ArrayRef<Variable *> variables) {
    out << '(';
    llvm::interleaveComma(variables, out, [&](const Variable *variable) {
      out << exprs.nameOf(variable, variable->name) << ' ' << exprs.spell(variable->type);
      remarkOnEscape(variable->name, variable->escape);
    });
    out << ')';
  }

  void startLine(unsigned indent) {
    lines.back().text = std::exchange(text, std::string(indent, '\t'));
    lines.emplace_back();
  }

  void remark(const llvm::Twine &words) {
    std::string &remarks = lines.back().remark;
    remarks += ((remarks.empty() ? "" : "; ") + words).str();
  }

  void remarkOnEscape(llvm::StringRef subject, Escape escape) {
    if (escape)
      remark(subject + " is on the heap, since " + escape.cause);
  }

  void annotate(const Stmt &statement) {
    const InlinedCall *call = outermostCall(statement.at);
    lines.back().pos = writtenPosOf(statement.at);
    if (call != nullptr)
      remark("inlined " + shortName(call->callee->name));
    if (statement.action == Action::Declare || statement.action == Action::Reserve)
      for (const Expr *target : statement.targets)
        remarkOnEscape(target->variable->name, target->variable->escape);
    forEachExpr(statement.value, [&](const Expr &part) { remarkOnEscape("what it makes", part.escape); });
  }

  void printLines(llvm::ArrayRef<Stmt *> block) {
    const llvm::SaveAndRestore inner(depth, depth + 1);
    for (const Stmt *statement : block) {
      if (exprs.isFolded(*statement))
        continue;
      const bool isOutdented = statement->action == Action::Label || statement->action == Action::Case;
      startLine(isOutdented ? depth - 1 : depth);
      annotate(*statement);
      print(*statement);
    }
  }

  void printBlock(llvm::ArrayRef<Stmt *> block) {
    out << " {";
    printLines(block);
    startLine(depth);
    out << '}';
  }

  void print(const Stmt &statement) {
    switch (statement.action) {
    case Action::Declare:
    case Action::Reserve: printDeclaration(statement); break;
    case Action::Assign:
    case Action::Initialize: printAssignment(statement, " = "); break;
    case Action::Evaluate: printValue(statement.value->isEffect() ? "" : "_ = ", statement); break;
    case Action::If: printIf(statement); break;
    case Action::Loop: printLoop(statement); break;
    case Action::Break: printLoopBranch("break", statement); break;
    case Action::Continue: printLoopBranch("continue", statement); break;
    case Action::Switch: printCases("switch ", statement); break;
    case Action::Select: printCases("select", statement); break;
    case Action::Case: printCase(statement); break;
    case Action::Label: out << labelName(statement) << ':'; break;
    case Action::Goto: out << "goto " << labelName(statement); break;
    case Action::Return: out << "return"; break;
    case Action::Defer: printValue("defer ", statement); break;
    case Action::Go: printValue("go ", statement); break;
    }
  }

  llvm::StringRef labelName(const Stmt &statement) {
    return exprs.nameOf(statement.label, statement.label->name);
  }

  void printValue(llvm::StringRef prefix, const Stmt &statement) {
    out << prefix;
    if (statement.value != nullptr)
      exprs.print(*statement.value);
  }

  void printAssignment(const Stmt &statement, llvm::StringRef sign) {
    exprs.printList(statement.targets);
    printValue(sign, statement);
  }

  void printDeclaration(const Stmt &statement) {
    if (statement.value != nullptr && statement.value->op != Op::Zero) {
      printAssignment(statement, " := ");
      return;
    }
    out << "var ";
    exprs.printList(statement.targets);
    out << ' ' << exprs.spell(statement.targets.front()->type);
  }

  [[nodiscard]] llvm::ArrayRef<Stmt *> withoutFolded(llvm::ArrayRef<Stmt *> block) const {
    return block.drop_while([&](const Stmt *statement) { return exprs.isFolded(*statement); });
  }

  void printIf(const Stmt &statement) {
    printValue("if ", statement);
    printBlock(statement.body);
    if (statement.otherwise.empty())
      return;
    out << " else";
    const llvm::ArrayRef<Stmt *> otherwise = withoutFolded(statement.otherwise);
    if (otherwise.size() == 1 && otherwise.front()->action == Action::If) {
      out << ' ';
      annotate(*otherwise.front());
      printIf(*otherwise.front());
    } else {
      printBlock(statement.otherwise);
    }
  }

  void printLoop(const Stmt &statement) {
    const llvm::ArrayRef<Stmt *> body = withoutFolded(statement.body);
    const size_t tests = !body.empty() && isExitTest(*body.front(), statement.label) ? 1 : 0;
    if (branches.lookup(statement.label) > tests)
      out << labelName(statement) << ": ";
    out << "for";
    if (tests > 0) {
      out << ' ';
      exprs.printNegated(*body.front()->value);
    }
    printBlock(body.drop_front(tests));
    if (!statement.otherwise.empty()) {
      out << " then";
      printBlock(statement.otherwise);
    }
  }

  void printLoopBranch(llvm::StringRef keyword, const Stmt &statement) {
    out << keyword << ' ' << labelName(statement);
  }

  void printCases(llvm::StringRef keyword, const Stmt &statement) {
    printValue(keyword, statement);
    printBlock(statement.body);
  }

  void printReceivers(const Stmt &clause) {
    const auto receivers = llvm::ArrayRef(clause.targets).take_while([](const Expr *each) { return each; });
    exprs.printList(receivers);
    out << (receivers.empty() ? "" : " = ");
  }

  void printCase(const Stmt &statement) {
    if (statement.value != nullptr) {
      out << "case ";
      printReceivers(statement);
      exprs.print(*statement.value);
    } else {
      out << (statement.targets.empty() ? "default" : "case ");
      exprs.printList(statement.targets);
    }
    out << ':';
    const llvm::SaveAndRestore level(depth, depth - 1);
    printLines(statement.body);
  }

  const Function &function;
  std::vector<PrintedLine> lines;
  std::string text; ///< Of the last line.
  llvm::raw_string_ostream out{text};
  ExprPrinter exprs;
  llvm::DenseMap<const Label *, size_t> branches;
  unsigned depth = 0;
};

/// A comment gives a line's origin only where that changes.
void printFunction(llvm::raw_ostream &out, const Module &module, const Function &function) {
  const source::Location start = module.files.locate(function.pos);
  if (start.line != 0)
    out << "// " << llvm::sys::path::filename(start.file) << ':' << start.line << '\n';
  std::pair<unsigned, std::string> previous{start.line, ""};
  for (const PrintedLine &line : listFunction(module, function)) {
    out << line.text;
    const std::pair origin{module.files.locate(line.pos).line, line.remark};
    if (origin.first != 0 && origin != std::exchange(previous, origin))
      out << " // line " << origin.first << (line.remark.empty() ? "" : ": ") << line.remark;
    out << '\n';
  }
  out << '\n';
}

} // namespace

std::vector<PrintedLine> listFunction(const Module &module, const Function &function) {
  return FunctionPrinter(module, function).run();
}

std::vector<const Function *> functionsToShow(const Module &module, llvm::StringRef filter) {
  std::vector<const Function *> chosen;
  for (const Function &function : module.functions) {
    const bool isNoise = filter.empty() && (!function.pos.isValid() || function.package != &module.package ||
                                            (function.body.empty() && function.symbol.ends_with("..init")));
    if (function.isDefinedHere() && !isNoise && matchesFilter(function, filter))
      chosen.push_back(&function);
  }
  llvm::sort(chosen, [&](const Function *left, const Function *right) {
    const auto key = [&](const Function *function) {
      const source::Location where = module.files.locate(function->pos);
      return std::tuple(where.file, where.line, where.column, function->symbol);
    };
    return key(left) < key(right);
  });
  return chosen;
}

bool printModule(llvm::raw_ostream &out, const Module &module, llvm::StringRef filter) {
  const std::vector<const Function *> chosen = functionsToShow(module, filter);
  for (const Function *function : chosen)
    printFunction(out, module, *function);
  return !chosen.empty() || filter.empty();
}

} // namespace lowgo::ir
