#include "ir/Printer.h"

#include "ir/ExprPrinter.h"
#include "source/FileSet.h"

#include <llvm/Support/Path.h>
#include <llvm/Support/SaveAndRestore.h>

namespace lowgo::ir {

namespace {

class FunctionPrinter {
public:
  FunctionPrinter(llvm::raw_ostream &out, const Module &module)
      : out(out), module(module), exprs(out, module) {}

  void print(const Function &function) {
    if (const source::Location where = module.files.locate(function.pos); where.line != 0)
      out << "// " << llvm::sys::path::filename(where.file) << ':' << where.line << '\n';
    out << "func " << function.symbol;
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
    out << "\n\n";
  }

private:
  void printVariables(llvm::ArrayRef<Variable *> variables) {
    out << '(';
    llvm::interleaveComma(variables, out, [&](const Variable *variable) {
      out << exprs.nameOf(variable, variable->name) << ' ' << exprs.spell(variable->type);
    });
    out << ')';
  }

  void startLine(unsigned indent) { out << '\n' << std::string(indent, '\t'); }

  void printLines(const Block &block) {
    const llvm::SaveAndRestore inner(depth, depth + 1);
    for (const Stmt *statement : block) {
      const bool isOutdented = statement->action == Action::Label || statement->action == Action::Case;
      startLine(isOutdented ? depth - 1 : depth);
      print(*statement);
    }
  }

  void printBlock(const Block &block) {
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

  void printIf(const Stmt &statement) {
    printValue("if ", statement);
    printBlock(statement.body);
    if (statement.otherwise.empty())
      return;
    out << " else";
    if (statement.otherwise.size() == 1 && statement.otherwise.front()->action == Action::If) {
      out << ' ';
      printIf(*statement.otherwise.front());
    } else {
      printBlock(statement.otherwise);
    }
  }

  void printLoop(const Stmt &statement) {
    out << labelName(statement) << ": for";
    printBlock(statement.body);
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

  void printCase(const Stmt &statement) {
    if (statement.value != nullptr) {
      printValue("case ", statement);
    } else {
      out << (statement.targets.empty() ? "default" : "case ");
      exprs.printList(statement.targets);
    }
    out << ':';
    const llvm::SaveAndRestore level(depth, depth - 1);
    printLines(statement.body);
  }

  llvm::raw_ostream &out;
  const Module &module;
  ExprPrinter exprs;
  unsigned depth = 0;
};

} // namespace

bool printModule(llvm::raw_ostream &out, const Module &module, llvm::StringRef filter) {
  std::vector<const Function *> chosen;
  for (const Function &function : module.functions) {
    // Generated helpers have no position, and are shown only on request.
    const bool isNoise = filter.empty() && (!function.pos.isValid() || function.package != &module.package ||
                                            (function.body.empty() && function.symbol.ends_with("..init")));
    if (function.isDefinedHere() && !isNoise && function.matches(filter))
      chosen.push_back(&function);
  }
  llvm::sort(chosen, [&](const Function *left, const Function *right) {
    const auto key = [&](const Function *function) {
      const source::Location where = module.files.locate(function->pos);
      return std::tuple(where.file, where.line, where.column, function->symbol);
    };
    return key(left) < key(right);
  });
  for (const Function *function : chosen)
    FunctionPrinter(out, module).print(*function);
  return !chosen.empty() || filter.empty();
}

} // namespace lowgo::ir
