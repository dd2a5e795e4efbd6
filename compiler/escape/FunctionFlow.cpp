#include "escape/FunctionFlow.h"

#include "escape/KnownValues.h"
#include "ir/Components.h"
#include "ir/Inlined.h"
#include "ir/Traverse.h"

#include <llvm/ADT/SmallVectorExtras.h>
#include <llvm/Support/SaveAndRestore.h>

namespace lowgo::escape {

using ir::Action;
using ir::Expr;
using ir::Op;
using ir::Variable;

namespace {

// gc's limits on what may live in a frame.
constexpr std::uint64_t maxVariableBytes = 128 << 10;
constexpr std::uint64_t maxAllocationBytes = 64 << 10;
constexpr const char *tooLarge = "it is too large for the stack";
constexpr const char *keptInSecret = "it is passed to a function that may keep it, as a uintptr or otherwise";

/// The pointer variable through which `place` is reached by one dereference, if there is one.
const Variable *basePointerOf(const Expr &place) {
  if (place.op == Op::Field)
    return basePointerOf(*place.operand());
  return place.op == Op::Deref && place.operand()->op == Op::Variable ? place.operand()->variable : nullptr;
}

/// `p.a = p.b` and `p.a = p.b[i:j]` store nothing that was not reachable from *p already.
bool staysInObject(const Expr &place, const Expr &value) {
  const bool reslices = value.op == Op::Slice && value.operand()->type->as<types::Pointer>() == nullptr;
  const Variable *base = basePointerOf(place);
  return base != nullptr && base == basePointerOf(reslices ? *value.operand() : value);
}

/// reflect's SliceHeader or StringHeader, or a copy of one. Its Data is a pointer in all but type: see rule 6
/// of unsafe.Pointer.
bool isHeader(const ir::Type *type) {
  const auto *record = type->as<types::Struct>();
  return record != nullptr && record->fields.size() >= 2 && record->fields[ir::Data].name == "Data" &&
         record->fields[ir::Data].type->underlyingKind() == types::Kind::Uintptr &&
         record->fields[ir::Len].name == "Len";
}

bool holdsAddresses(const ir::Type *type) { return type->hasPointers() || isHeader(type); }

/// Whether `place` is a uintptr that keeps alive what it points to. A temporary does, because it stands for a
/// part of one expression of the source.
bool isAddressAsInteger(const Expr &place) {
  if (place.op == Op::Field)
    return place.integer == ir::Data && isHeader(place.operand()->type);
  return place.op == Op::Variable && place.variable->role == Variable::Role::Temporary &&
         place.type->underlyingKind() == types::Kind::Uintptr;
}

class FunctionFlow {
public:
  FunctionFlow(const ir::Module &module, ir::Function &function, LeaksOf leaksOf)
      : function(function), leaksOf(leaksOf), known(module, function), graph(module.journal.get()) {}

  llvm::SmallVector<ir::Leaks, 2> run() {
    visit(function.body);
    const auto locate = [&](Variable *variable) { return locationOf(*variable); };
    const auto inputs =
        llvm::map_to_vector(llvm::concat<Variable *>(function.parameters, function.captures), locate);
    graph.solve(llvm::map_to_vector(function.results, locate));
    return llvm::map_to_vector<2>(inputs, [](const Location *input) { return input->leaks; });
  }

private:
  Sink heap(const char *cause) { return {graph.heap(), 0, {cause, pos}}; }
  Sink into(Location *location) { return {location, 0, {nullptr, pos}}; }

  Location *locationOf(Variable &variable) {
    Location *&location = locations[&variable];
    // A capture's own location is the closure's copy of the value or pointer, whose address is never taken.
    if (location == nullptr)
      location = graph.add(0, variable.role == Variable::Role::Capture ? nullptr : &variable.escape,
                           {.variable = ir::isWrittenIn(function, variable) ? &variable : nullptr});
    return location;
  }

  void visit(const ir::Block &block) {
    const llvm::SaveAndRestore outerDepth(loopDepth);
    const llvm::SaveAndRestore outerLoop(loop);
    for (ir::Stmt *statement : block)
      visit(*statement);
  }

  void enterLoop(source::Pos cause) {
    ++loopDepth;
    loop = cause;
  }

  void visit(ir::Stmt &statement) {
    pos = ir::writtenPosOf(statement.at);
    switch (statement.action) {
    case Action::Declare:
    case Action::Reserve: declare(statement); break;
    case Action::Assign: assign(statement); break;
    case Action::Loop: visitLoop(statement); break;
    case Action::Label:
      if (statement.label->loopsFrom.isValid())
        enterLoop(statement.label->loopsFrom);
      break;
    case Action::Defer: visitDefer(statement); break;
    case Action::Go: capture(*statement.value, heap("a goroutine uses it")); break;
    default: visitParts(statement);
    }
  }

  void visitParts(const ir::Stmt &statement) {
    flow(statement.value, {});
    visit(statement.body);
    visit(statement.otherwise);
  }

  void visitLoop(const ir::Stmt &statement) {
    const llvm::SaveAndRestore outerDepth(loopDepth);
    const llvm::SaveAndRestore outerLoop(loop);
    enterLoop(pos);
    visit(statement.body);
    visit(statement.otherwise);
  }

  /// Even a pooled record is gone when its function returns, and stacks never move. So a thunk may point into
  /// the frame, unless it is deferred for another function.
  void visitDefer(ir::Stmt &statement) {
    const bool isForOuterFunction = !statement.targets.empty();
    statement.enclosingLoop = isForOuterFunction ? function.pos : loop;
    capture(*statement.value, isForOuterFunction ? heap("a deferred call uses it") : into(graph.add(0)));
  }

  void declare(const ir::Stmt &statement) {
    for (const Expr *target : statement.targets) {
      Variable &variable = *target->variable;
      locationOf(variable)->loopDepth = loopDepth;
      if (variable.type->size() > maxVariableBytes)
        variable.escape = {tooLarge, pos};
    }
    assign(statement);
  }

  void assign(const ir::Stmt &statement) {
    Expr *value = statement.value;
    auto sinks = llvm::map_to_vector<2>(statement.targets, [&](Expr *place) { return sinkFor(*place); });
    if (value != nullptr && staysInObject(*statement.targets.front(), *value))
      sinks.front() = {};
    if (value != nullptr && value->isEffect())
      flowEffect(*value, sinks);
    else if (value != nullptr && isAddressAsInteger(*statement.targets.front()))
      flowThroughIntegers(*value, sinks.front());
    else
      flow(value, sinks.front());
  }

  Sink sinkFor(Expr &place) {
    flow(&place, {});
    Variable *variable = ir::variableUnder(place);
    if (variable == nullptr)
      return heap("it is stored through a pointer");
    if (variable->isGlobal())
      return heap("it is stored in a package variable");
    return variable->byReference ? heap("it is stored in a captured variable") : into(locationOf(*variable));
  }

  /// Sends the first operand to `sink`, and the others to `rest`.
  void flowFirst(Expr &expr, Sink sink, Sink rest = {}) {
    for (Expr *operand : expr.operands)
      flow(operand, std::exchange(sink, rest));
  }

  void flowAll(llvm::ArrayRef<Expr *> exprs, Sink sink) {
    for (Expr *expr : exprs)
      flow(expr, sink);
  }

  void flow(Expr *value, Sink sink) {
    if (value == nullptr)
      return;
    Expr &expr = *value;
    if (expr.isEffect()) {
      flowEffect(expr, {});
      return;
    }
    if (sink.derefs >= 0 && !holdsAddresses(expr.type))
      sink = {};
    switch (expr.op) {
    case Op::Variable: flowVariable(*expr.variable, sink); break;
    case Op::AddressOf: flowFirst(expr, sink.shifted(-1)); break;
    case Op::Deref: flowFirst(expr, sink.shifted(1)); break;
    case Op::Index:
      flowFirst(expr, sink.shifted(expr.operand()->type->as<types::Array>() != nullptr ? 0 : 1));
      break;
    case Op::Unbox: flowFirst(expr, sink.shifted(ir::isDirectInInterface(expr.type) ? 0 : 1)); break;
    case Op::Convert: flowThroughIntegers(*expr.operand(), sink); break;
    case Op::Field:
    case Op::Offset:
    case Op::Slice:
    case Op::ArrayOf:
    case Op::Reinterface: flowFirst(expr, sink); break;
    case Op::Composite: flowComposite(expr, sink); break;
    case Op::Element:
    case Op::Min:
    case Op::Max: flowAll(expr.operands, sink); break;
    case Op::New: flowAll(expr.operands, allocate(expr, sink, ir::elementOf(expr.type)->size())); break;
    case Op::Box: flowBox(expr, sink); break;
    case Op::Closure: capture(expr, allocate(expr, sink, 0)); break;
    case Op::MakeSlice: flowMakeSlice(expr, sink); break;
    case Op::MakeMap:
    case Op::Concat:
    case Op::Transcode: flowFresh(expr, sink, 0); break;
    default: flowAll(expr.operands, {});
    }
  }

  void flowVariable(Variable &variable, Sink sink) {
    if (!variable.isGlobal() && sink.target != nullptr)
      Graph::connect(sink.shifted(variable.byReference ? 1 : 0), locationOf(variable));
  }

  void flowComposite(Expr &composite, Sink sink) {
    if (!isHeader(composite.type)) {
      flowAll(composite.operands, sink);
      return;
    }
    for (Expr *operand : composite.operands)
      flowThroughIntegers(*operand, sink);
  }

  /// unsafe.Pointer(uintptr(p) + n) points where p does. A uintptr that was stored in a variable does not.
  void flowThroughIntegers(Expr &expr, Sink sink) {
    if (expr.type->isInteger() && (expr.op == Op::Convert || (expr.op >= Op::Negate && expr.op <= Op::Shr))) {
      for (Expr *operand : expr.operands)
        flowThroughIntegers(*operand, sink);
    } else if (!isAddressAsInteger(expr)) {
      flow(&expr, sink);
    } else if (expr.op == Op::Variable) {
      flowVariable(*expr.variable, sink);
    } else {
      flowFirst(expr, sink);
    }
  }

  /// Sends the address of a new location to `sink`, and returns the way into it.
  Sink allocate(Expr &allocation, Sink sink, std::uint64_t bytes) {
    if (bytes > maxAllocationBytes)
      allocation.escape = {tooLarge, pos};
    Location *location = graph.add(loopDepth, &allocation.escape, {.allocation = &allocation});
    Graph::connect(sink.shifted(-1), location);
    return into(location);
  }

  /// For an allocation that keeps none of its operands.
  void flowFresh(Expr &allocation, Sink sink, std::uint64_t bytes) {
    allocate(allocation, sink, bytes);
    flowAll(allocation.operands, {});
  }

  void flowBox(Expr &box, Sink sink) {
    box.operands.front() = known.constantOr(box.operand());
    const ir::Type *held = box.operand()->type;
    flow(box.operand(), ir::isDirectInInterface(held) ? sink : allocate(box, sink, held->size()));
  }

  void flowMakeSlice(Expr &make, Sink sink) {
    for (Expr *&size : make.operands)
      size = known.constantOr(size);
    const Expr &capacity = *make.operands.back();
    const std::uint64_t count = capacity.op == Op::Integer ? capacity.integer : 0;
    flowFresh(make, sink, llvm::SaturatingMultiply(count, ir::elementOf(make.type)->size()));
  }

  /// Sends an argument wherever its callee sends the parameter, and also to `holder`. That even gets a
  /// pointer that is converted to a uintptr, as in `go syscall.Syscall(n, uintptr(p), 0, 0)`.
  void pass(Expr *argument, const ir::Leaks &leaks, llvm::ArrayRef<Sink> results, Sink holder = {},
            const ir::Function *callee = nullptr) {
    if (!holdsAddresses(argument->type)) {
      flowThroughIntegers(*argument, holder);
      return;
    }
    Location *parameter = graph.add(loopDepth, nullptr, {.callee = callee});
    Graph::connect(holder, parameter);
    if (leaks.toHeap != ir::Leaks::never)
      Graph::connect(heap("it is passed to a function that keeps it").shifted(leaks.toHeap), parameter);
    for (const auto [derefs, result] : llvm::zip(leaks.toResult, results))
      if (derefs != ir::Leaks::never)
        Graph::connect(result.shifted(derefs), parameter);
    flow(argument, into(parameter));
  }

  /// Sends what a closure captures to `holder`. Whoever calls it may keep its results.
  void capture(Expr &closure, Sink holder) {
    if (closure.op != Op::Closure)
      return;
    const auto leaks = leaksOf(*closure.function);
    const llvm::SmallVector<Sink> results(ir::Leaks::trackedResults, heap("a closure returns it"));
    for (const auto [operand, leak] :
         llvm::zip_equal(closure.operands, llvm::ArrayRef(leaks).take_back(closure.operands.size())))
      pass(operand, leak, results, holder);
  }

  void flowCall(ir::Function *callee, llvm::ArrayRef<Expr *> arguments, llvm::ArrayRef<Sink> results) {
    const auto leaks = callee != nullptr ? leaksOf(*callee) : llvm::SmallVector<ir::Leaks, 2>();
    if (callee != nullptr && callee->leaksUintptrs)
      for (Expr *argument : arguments)
        if (isAddressAsInteger(*argument))
          flowThroughIntegers(*argument, heap(keptInSecret));
    if (leaks.empty())
      flowAll(arguments, heap("it is passed to a function that is not known here"));
    for (const auto [argument, leak] : llvm::zip(arguments, leaks))
      pass(argument, leak, results, {}, callee);
  }

  /// The elements may be copied to a new array on the heap.
  void flowElements(Expr *slice, Sink alias = {}) {
    const bool hasPointers = ir::elementOf(slice->type)->hasPointers();
    pass(slice, {.toHeap = hasPointers ? std::uint8_t{1} : ir::Leaks::never}, {}, alias);
  }

  void flowCallOfValue(Expr &call, llvm::ArrayRef<Sink> results) {
    flow(call.operand(), {});
    flowCall(known.calleeOf(call), llvm::ArrayRef(call.operands).drop_front(), results);
  }

  /// The first operand is an address, from which the result may be loaded.
  void flowIntrinsic(Expr &call, Sink result) {
    const bool leaks = call.intrinsic == ir::Intrinsic::escape;
    flowFirst(call, leaks ? heap(keptInSecret) : result.shifted(1), heap("it is stored atomically"));
  }

  void flowAppend(Expr &append, Sink result) {
    // Its first array may be in the frame, which serves once in a call and so outlasts any loop.
    Graph::connect(result.shifted(-1), graph.add(0, &append.escape));
    flowElements(append.operand(), result);
    flowAll(llvm::ArrayRef(append.operands).drop_front(), heap("it is appended to a slice"));
  }

  void flowAppendSlice(Expr &append, Sink result) {
    flowElements(append.operand(0), result);
    flowElements(append.operand(1));
  }

  void flowCopy(Expr &copy) {
    flow(copy.operand(0), {});
    flowElements(copy.operand(1));
  }

  void flowEffect(Expr &expr, llvm::ArrayRef<Sink> results) {
    const Sink result = results.empty() ? Sink{} : results.front();
    switch (expr.op) {
    case Op::CallDirect: flowCall(expr.function, expr.operands, results); break;
    case Op::Call: flowCallOfValue(expr, results); break;
    case Op::CallMethod: flowCall(known.calleeOf(expr), expr.operands, results); break;
    case Op::Intrinsic: flowIntrinsic(expr, result); break;
    case Op::MapInsert: flowFirst(expr, {}, heap("it is a key in a map")); break;
    case Op::Send: flowFirst(expr, {}, heap("it is sent on a channel")); break;
    case Op::Panic: flowFirst(expr, heap("it is the value of a panic")); break;
    case Op::Append: flowAppend(expr, result); break;
    case Op::AppendSlice: flowAppendSlice(expr, result); break;
    case Op::Copy: flowCopy(expr); break;
    default: flowAll(expr.operands, {});
    }
  }

  ir::Function &function;
  LeaksOf leaksOf;
  KnownValues known;
  Graph graph;
  llvm::DenseMap<const Variable *, Location *> locations;
  unsigned loopDepth = 0;
  source::Pos loop; ///< The innermost loop, or goto that makes one.
  source::Pos pos;
};

} // namespace

llvm::SmallVector<ir::Leaks, 2> analyzeFunction(const ir::Module &module, ir::Function &function,
                                                LeaksOf leaksOf) {
  return FunctionFlow(module, function, leaksOf).run();
}

} // namespace lowgo::escape
