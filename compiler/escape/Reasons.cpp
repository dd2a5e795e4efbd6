#include "escape/Reasons.h"

#include "ir/Components.h"
#include "ir/Inlined.h"
#include "ir/Names.h"
#include "ir/Traverse.h"
#include "source/FileSet.h"
#include "types/Object.h"

#include <llvm/Support/FormatVariadic.h>

namespace lowgo::escape {

using ir::Expr;
using ir::Op;

namespace {

/// A longer path keeps its start and its end. Paths continue each other, so this also bounds their total
/// size.
constexpr size_t maxPathNotes = 12;
/// Beyond this a path goes straight to its end, so that a long chain of variables takes linear time.
constexpr size_t maxSteps = 100;

std::string describe(const Expr &allocation, llvm::StringRef home = {}) {
  const auto spell = [&](const ir::Type *type) { return types::describe(type, home); };
  switch (allocation.op) {
  case Op::New: return "a new " + spell(ir::elementOf(allocation.type));
  case Op::Closure: return "a closure";
  case Op::Box: return "an interface's copy of the " + spell(allocation.operand()->type);
  case Op::Concat: return "a joined string";
  case Op::Transcode: return "a conversion to " + spell(allocation.type);
  default: return "a new " + spell(allocation.type);
  }
}

const char *adviceFor(Op allocation) {
  switch (allocation) {
  case Op::Closure:
    return "a func literal that captures nothing needs no memory, so pass it the values instead";
  case Op::Box:
    return "keep the value's own type on a hot path, or put a pointer that you already have in the interface";
  case Op::Concat:
  case Op::Transcode: return "append to a []byte that you use again";
  case Op::MakeSlice:
  case Op::MakeMap: return "make one and use it again, perhaps by having the caller pass it in";
  default: return "pass on its value and not its address, or make one and use it again";
  }
}

/// Empty for a step that users would not recognise.
std::string describeStepInto(const Subject &subject) {
  if (subject.callee != nullptr)
    return "it is passed to " + ir::shortName(subject.callee->name);
  if (subject.allocation != nullptr)
    return "it goes into " + describe(*subject.allocation);
  if (subject.variable != nullptr)
    return ("it flows to " + subject.variable->name).str();
  return "";
}

/// Steps at one place share a note.
void addNote(std::vector<ir::Note> &path, ir::Note note) {
  if (note.text.empty() || !note.pos.isValid())
    return;
  if (path.empty() || path.back().pos != note.pos)
    path.push_back(std::move(note));
  else if (!llvm::StringRef(path.back().text).contains(note.text))
    path.back().text += ", and " + note.text;
}

class AllocationExplainer {
public:
  AllocationExplainer(const ir::Module &module, const ir::Function &function)
      : files(module.files), function(function), journal(*module.journal) {}

  void run() {
    for (const ir::Variable *variable :
         llvm::concat<ir::Variable *const>(function.parameters, function.results))
      explainVariable(*variable, {variable->pos});
    ir::forEachStmt(function.body, [&](const ir::Stmt &statement) {
      if (statement.action == ir::Action::Declare || statement.action == ir::Action::Reserve)
        for (const Expr *target : statement.targets)
          explainVariable(*target->variable, statement.at);
      ir::forEachOwnExpr(statement, [&](const Expr &expr) { explainExpr(expr); });
    });
  }

private:
  void explainVariable(const ir::Variable &variable, ir::Position at) {
    if (!variable.escape || variable.type->size() == 0)
      return;
    if (ir::isWrittenIn(function, variable))
      at = {variable.pos};
    const bool isNamed = variable.role != ir::Variable::Role::Temporary;
    explainEscape(at, isNamed ? "the variable " + variable.name.str() : "a temporary", variable.escape,
                  Op::New);
  }

  void explainExpr(const Expr &expr) {
    switch (expr.op) {
    case Op::MakeChan: record(expr.at, {"a channel is always on the heap"}); break;
    case Op::AppendSlice: appended = expr.operand(1); [[fallthrough]];
    case Op::Append:
      record(expr.at, {.reason = "append moves a full slice to a larger array on the heap",
                       .advice = "make the slice with all the capacity that it will need"});
      break;
    default:
      if (expr.escape && needsMemory(expr))
        explainEscape(expr.at, describe(expr, function.package->path), expr.escape, expr.op);
      else if (expr.op == Op::MakeSlice && expr.operands.back()->op != Op::Integer && &expr != appended)
        record(expr.at, {.reason = "the slice does not escape, but its size is not constant, so it is in "
                                   "the frame only when it is tiny",
                         .advice = "make it with a constant capacity, if there is a bound"});
    }
  }

  static bool needsMemory(const Expr &allocation) {
    if (allocation.op == Op::Box)
      return allocation.operand()->type->size() > 1 && !ir::isConstantData(*allocation.operand());
    return allocation.op != Op::New || ir::elementOf(allocation.type)->size() > 0;
  }

  void explainEscape(ir::Position at, const std::string &subject, const ir::Escape &escape, Op kind) {
    std::vector<ir::Note> path = journal.escapePaths.lookup(&escape);
    const char *advice = path.empty() ? "make it smaller, or make one and use it again" : adviceFor(kind);
    if (path.size() == 1 && files.locate(path.front().pos).line == files.locate(ir::writtenPosOf(at)).line)
      path.clear(); // The reason says it all.
    record(at,
           {llvm::formatv("{0} is on the heap, since {1}", subject, escape.cause), std::move(path), advice});
  }

  /// What an inlined function allocates is blamed on the call.
  void record(ir::Position at, ir::Explanation why) {
    if (at.inlinedAt != nullptr)
      why.notes.insert(
          why.notes.begin(),
          {at.pos, "it is made in " + ir::shortName(at.inlinedAt->callee->name) + ", which is inlined"});
    if (const source::Pos pos = ir::writtenPosOf(at); pos.isValid())
      journal.decisions.push_back({&function, pos, "allocation", "heap", std::move(why)});
  }

  const source::FileSet &files;
  const ir::Function &function;
  ir::Journal &journal;
  const Expr *appended = nullptr; ///< `append(s, make(T, n)...)` never makes the second slice.
};

} // namespace

void notePath(ir::Journal &journal, const ir::Escape &verdict, const Step &first) {
  std::vector<ir::Note> path;
  const Step *last = &first;
  bool isKeptByCallee = false;
  for (size_t steps = 0; last->next != nullptr && steps < maxSteps; last = last->next, ++steps) {
    const Subject &subject = last->target->subject;
    isKeptByCallee = subject.callee != nullptr && last->next->target->subject.isHeap;
    addNote(path, {last->pos, describeStepInto(subject) + (isKeptByCallee ? ", which keeps it" : "")});
  }

  // The way may end at something that had escaped already, and then goes on as that one's does.
  const auto onward = journal.escapePaths.find(last->target->verdict);
  if (onward == journal.escapePaths.end() || last->target->verdict == &verdict) {
    addNote(path, {verdict.where, isKeptByCallee ? "" : verdict.cause});
  } else {
    addNote(path, {last->pos, describeStepInto(last->target->subject)});
    for (const ir::Note &note : onward->second)
      addNote(path, note);
  }
  if (path.size() > maxPathNotes)
    path.erase(path.begin() + maxPathNotes / 2, path.end() - maxPathNotes / 2);
  journal.escapePaths[&verdict] = std::move(path);
}

void explainAllocations(const ir::Module &module) {
  for (const ir::Function &function : module.functions)
    if (function.isDefinedHere() && function.package == &module.package)
      AllocationExplainer(module, function).run();
}

} // namespace lowgo::escape
