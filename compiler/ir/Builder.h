// Makes expressions, and appends statements to a block.
#pragma once

#include "ir/Components.h"
#include "ir/Module.h"
#include "ir/RuntimeEntries.h"

#include <llvm/ADT/DenseMap.h>
#include <llvm/ADT/STLFunctionalExtras.h>
#include <llvm/ADT/SetVector.h>
#include <llvm/ADT/SmallVectorExtras.h>

#include <functional>

namespace lowgo::ir {

using Exprs = llvm::ArrayRef<Expr *>;
using Fill = llvm::function_ref<void()>;

class Builder {
public:
  Builder(Module &module, Block &block, source::Pos pos = {})
      : module(module), types(module.types), at{pos}, outermost(block), block(&block) {}

  Module &module;
  types::Context &types;
  Position at; ///< Given to each new node.

  [[nodiscard]] const Type *basic(types::Kind kind) const { return types.basic(kind); }
  [[nodiscard]] const Type *boolType() const { return basic(types::Kind::Bool); }
  [[nodiscard]] const Type *intType() const { return basic(types::Kind::Int); }
  [[nodiscard]] const Type *rawPointer() const { return basic(types::Kind::UnsafePointer); }
  [[nodiscard]] const Type *noValue() const { return types.tupleOf({}); }
  /// The type of an expression that gives these values.
  [[nodiscard]] const Type *valuesType(types::TypeList results) const {
    return results.size() == 1 ? results.front() : types.tupleOf(results);
  }
  /// A struct of the runtime's, printed as `name`.
  const Type *runtimeStruct(llvm::StringRef name, llvm::ArrayRef<types::Field> fields);

  Expr *make(Op op, const Type *type, Exprs operands = {});
  /// A copy of `expr` with other operands.
  Expr *rebuild(const Expr &expr, Exprs operands);
  Expr *integer(std::uint64_t value, const Type *type = nullptr);
  Expr *boolean(bool value) { return integer(value ? 1 : 0, boolType()); }
  Expr *string(llvm::StringRef text, const Type *type = nullptr);
  Expr *zero(const Type *type) { return make(Op::Zero, type); }
  Expr *null() { return zero(rawPointer()); }
  Expr *use(Variable *variable);
  Expr *refer(Op op, const Type *type, Function &function, Exprs operands = {});
  Expr *code(Function &function) { return refer(Op::Code, rawPointer(), function); }
  Expr *descriptor(const Type *type);
  /// The first word of an `interface` that holds a `concrete`.
  Expr *tab(const Type *concrete, const Type *interface);
  Expr *numbered(Op op, const Type *type, std::uint64_t number, Exprs operands);

  Expr *binary(Op op, Expr *left, Expr *right) { return make(op, left->type, {left, right}); }
  Expr *compare(Op op, Expr *left, Expr *right) { return make(op, boolType(), {left, right}); }
  Expr *isZero(Expr *value) { return compare(Op::Equal, value, zero(value->type)); }
  Expr *isNonZero(Expr *value) { return compare(Op::NotEqual, value, zero(value->type)); }
  Expr *negation(Expr *condition);
  Expr *convert(Expr *value, const Type *type);
  Expr *field(Expr *value, size_t index);
  Expr *index(Expr *sequence, Expr *position, bool checked = true);
  Expr *deref(Expr *pointer, bool checked = true);
  /// The `type` that `pointer`, which is not nil, points to.
  Expr *load(Expr *pointer, const Type *type);
  Expr *addressOf(Expr *place);
  Expr *intrinsic(Intrinsic which, const Type *type, Exprs operands);
  Expr *unlikely(Expr *condition) { return intrinsic(Intrinsic::unlikely, boolType(), condition); }
  Expr *call(Function &callee, Exprs arguments);
  template <class Signature, class... Arguments>
    requires(sizeof...(Arguments) == Entry<Signature>::arity)
  Expr *call(const Entry<Signature> &entry, Arguments... arguments) {
    return callRuntime(entry, std::initializer_list<Expr *>{arguments...});
  }
  /// Calls an entry as a statement.
  template <class Signature, class... Arguments>
  void run(const Entry<Signature> &entry, Arguments... arguments) {
    evaluate(call(entry, arguments...));
  }

  Stmt *emit(Action action, Expr *value = nullptr, Exprs targets = {});
  Stmt *emit(Action action, Label *label);
  void append(const Block &statements);
  void evaluate(Expr *value) { emit(Action::Evaluate, value); }
  void assign(Expr *place, Expr *value) { emit(Action::Assign, value, place); }
  /// A new variable that holds `value`, or zero if that is null.
  Expr *declare(llvm::StringRef name, const Type *type, Expr *value = nullptr);
  /// A new variable that holds nothing yet.
  Expr *reserve(llvm::StringRef name, const Type *type);
  /// Evaluates `value` now, into a variable that never changes.
  Expr *temporary(Expr *value);
  /// As temporary, for each of the results of `value`.
  llvm::SmallVector<Expr *, 2> temporaries(Expr *value, llvm::ArrayRef<llvm::StringRef> names = {});
  /// As temporary, unless the value can never change anyway.
  Expr *stable(Expr *value);

  /// Has `fill` append to `inner`.
  void into(Block &inner, Fill fill);
  /// Puts what `fill` appends before all else in the block that this builder began with.
  void atStart(Fill fill);
  void ifThen(Expr *condition, Fill then, Fill otherwise = {});
  /// Repeats `body`, which gets the loop's label, and then `post`.
  void loop(llvm::function_ref<void(Label *)> body, Fill post = {});
  void breakUnless(Expr *condition, Label *loop);
  /// Runs `body` for each index from 0 up to `count`, which does not change.
  void countTo(Expr *count, llvm::function_ref<void(Expr *index, Label *loop)> body);
  /// `left && right` or `left || right`, where making the right side may append statements.
  Expr *shortCircuit(Op op, Expr *left, llvm::function_ref<Expr *()> right);

  /// Has `value` evaluated before any statement that is appended later, without needing a temporary if the
  /// next one contains it. That keeps `len(s)` ahead of the call in `f(len(s), pop())`.
  Expr *inOrder(Expr *value);
  /// Says that no call follows in this statement, so what inOrder was given can wait for its use.
  void endOrder() { unsettled.clear(); }
  /// The opposite of inOrder, for a value that needs statements: `compute` appends them only just before the
  /// first statement that contains the result. Its value must allocate nothing.
  Expr *whenUsed(const Type *type, std::function<Expr *()> compute);

private:
  /// What whenUsed gave out is a conversion of a stand-in, so that a copy of it still leads to the stand-in.
  struct Postponed {
    Expr *conversion;
    std::function<Expr *()> compute;
  };

  Expr *callRuntime(const RuntimeEntry &entry, Exprs arguments);
  void settleOrderBefore(const Stmt &statement);
  void settleOrder();
  void computePostponedIn(const Expr *expr);

  Block &outermost;
  Block *block;
  llvm::SmallSetVector<Expr *, 4> unsettled;
  llvm::DenseMap<const Expr *, Postponed> postponed; ///< By the stand-in.
};

/// The type of one of an entry's parameters or results.
const Type *typeOfKind(types::Context &types, types::Kind kind);

} // namespace lowgo::ir
