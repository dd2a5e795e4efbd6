#include "escape/Facts.h"

#include "ir/Components.h"
#include "ir/Inlined.h"
#include "ir/Places.h"
#include "ir/RuntimeEntries.h"
#include "ir/Traverse.h"
#include "types/Object.h"

#include <llvm/ADT/Sequence.h>
#include <llvm/Support/JSON.h>
#include <llvm/Support/Process.h>

namespace lowgo::escape {

namespace {

using Fact = llvm::json::Object;

class FactWriter {
public:
  FactWriter(const ir::Module &module, const ir::Function &function, llvm::raw_ostream &out)
      : module(module), function(function), out(out) {}

  void run() {
    for (const auto [parameter, leaks] : llvm::zip_first(function.parameters, function.summary.leaks))
      writeParameter(*parameter, leaks);
    for (const ir::Variable *variable :
         llvm::concat<ir::Variable *const>(function.parameters, function.results))
      writeVariable(*variable);
    ir::forEachStmt(function.body, [&](const ir::Stmt &statement) {
      if (statement.action == ir::Action::Declare || statement.action == ir::Action::Reserve)
        for (const ir::Expr *target : statement.targets)
          writeVariable(*target->variable);
      ir::forEachOwnExpr(statement, [&](const ir::Expr &expr) {
        writeIfAllocation(expr);
        if (expr.op == ir::Op::CallRuntime && expr.entry->name == rt::mapIterStart.name)
          write(expr.at.pos, Fact{{"kind", "map range"}, {"name", ""}});
      });
    });
  }

private:
  void writeParameter(const ir::Variable &parameter, const ir::Leaks &leaks) {
    Fact toResult;
    // gc calls a result by its name, or else by its number.
    for (const auto [index, result, derefs] :
         llvm::zip(llvm::seq(function.results.size()), function.results, leaks.toResult))
      for (const std::string &name : {result->name.str(), "~r" + std::to_string(index)})
        toResult[name] = derefs;
    if (parameter.type->hasPointers())
      write(parameter.pos, Fact{{"kind", "parameter"},
                                {"name", parameter.name},
                                {"toHeap", leaks.toHeap},
                                {"toResult", std::move(toResult)}});
  }

  void writeVariable(const ir::Variable &variable) {
    if (ir::isWrittenIn(function, variable))
      write(variable.pos,
            Fact{{"kind", "variable"}, {"name", variable.name}, {"onHeap", bool(variable.escape)}});
  }

  void writeIfAllocation(const ir::Expr &expr) {
    const bool needsNoMemory = expr.op == ir::Op::Box && (ir::isDirectInInterface(expr.operand()->type) ||
                                                          ir::isConstantData(*expr.operand()));
    if (expr.op >= ir::Op::New && expr.op <= ir::Op::Transcode && !needsNoMemory)
      write(expr.at.pos, Fact{{"kind", "allocation"}, {"name", ""}, {"onHeap", bool(expr.escape)}});
  }

  void write(source::Pos pos, Fact fact) {
    if (!pos.isValid())
      return;
    const ir::Place place = ir::placeOf(module, pos);
    fact["function"] = function.symbol;
    fact["file"] = place.file;
    fact["line"] = place.line;
    fact["column"] = place.column;
    out << llvm::json::Value(std::move(fact)) << '\n';
  }

  const ir::Module &module;
  const ir::Function &function;
  llvm::raw_ostream &out;
};

} // namespace

void writeFactsIfAsked(const ir::Module &module) {
  const std::optional<std::string> folder = llvm::sys::Process::GetEnv("LOWGO_ESCAPE_FACTS");
  if (!folder)
    return;
  std::string name = module.package.path;
  std::ranges::replace(name, '/', ' ');
  llvm::ExitOnError("lowgo: ")(
      llvm::writeToOutput(*folder + "/" + name + ".json", [&](llvm::raw_ostream &out) {
        for (const ir::Function &function : module.functions)
          if (function.isDefinedHere())
            FactWriter(module, function, out).run();
        return llvm::Error::success();
      }));
}

} // namespace lowgo::escape
