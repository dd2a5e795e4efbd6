// Translates one function. Every check that Go requires is explicit, so no program reaches LLVM's undefined
// behaviour. A small variable that never changes is just its scalars; any other has a stack slot.
#pragma once

#include "codegen/ModuleEmitter.h"
#include "ir/Components.h"

#include <llvm/IR/ConstantRange.h>
#include <llvm/IR/IRBuilder.h>

namespace lowgo::codegen {

using Scalars = llvm::SmallVector<llvm::Value *, 3>;

/// What a length or capacity can be.
inline llvm::ConstantRange lengthRange() {
  constexpr unsigned bits = 64;
  return {llvm::APInt::getZero(bits), llvm::APInt::getSignedMinValue(bits)};
}

class FunctionEmitter {
public:
  FunctionEmitter(ModuleEmitter &emitter, const ir::Function &source, llvm::Function &function);

  void emit();

private:
  /// A value as its scalars or, if `address` is not null, as memory that must be read at once.
  struct Operand {
    Scalars scalars;
    llvm::Value *address = nullptr;
  };
  using Operands = llvm::SmallVector<Operand, 2>;

  struct Targets {
    llvm::BasicBlock *start = nullptr; ///< Of a label, or of what a loop runs on Continue.
    llvm::BasicBlock *end = nullptr;
  };

  // FunctionEmitter.cpp: the entry, the exits and statements.
  void receiveArguments();
  void showToDebugger(const ir::Variable &variable);
  void emitReturn();
  void emitPad();
  void emit(const ir::Block &block);
  void emit(const ir::Stmt &statement);
  void emitAssignment(const ir::Stmt &statement);
  void emitIf(const ir::Stmt &statement);
  void emitLoop(const ir::Stmt &statement);
  void emitSwitch(const ir::Stmt &statement);
  llvm::BasicBlock *blockOf(const ir::Label &label);
  llvm::BasicBlock *newBlock(const llvm::Twine &name);
  /// Falls through into `block`.
  void enter(llvm::BasicBlock *block);
  void jump(llvm::BasicBlock *target);
  void noteCodeOf(const ir::Function &written);
  void moveTo(ir::Position position);

  // Values.cpp
  Operand evaluate(const ir::Expr &expr);
  Scalars scalarsOf(const ir::Expr &expr);
  llvm::Value *scalarOf(const ir::Expr &expr) { return scalarsOf(expr).front(); }
  Scalars converted(const ir::Expr &conversion);
  llvm::Value *offsetPointer(const ir::Expr &sum);
  Scalars partsOf(const ir::Expr &composite);
  llvm::Value *selectedCode(const ir::Expr &selection);
  llvm::Value *operate(const ir::Expr &operation);
  Scalars fieldOf(const ir::Expr &field);
  Scalars zeroOf(const ir::Type *type);
  /// Builds the value in memory that it does not read.
  void initialize(llvm::Value *address, const ir::Expr &value, bool isZeroed);
  void bind(const ir::Variable &variable, const Operand &value);
  [[nodiscard]] bool hasSlot(const ir::Variable &variable) const;

  // Memory.cpp
  [[nodiscard]] bool isAddressable(const ir::Expr &expr) const;
  /// Of a place, or else of a copy.
  llvm::Value *addressOf(const ir::Expr &expr);
  llvm::Value *slotOf(const ir::Variable &variable);
  llvm::Value *newSlot(std::uint64_t bytes, std::uint64_t alignment, const llvm::Twine &name);
  llvm::Value *addressOfElement(const ir::Expr &index);
  llvm::Value *nonNil(const ir::Expr &user);
  Scalars slice(const ir::Expr &expr);
  llvm::Value *arrayOf(const ir::Expr &conversion);
  llvm::Value *methodCode(llvm::Value *tab, std::uint64_t index);
  llvm::Value *offset(llvm::Value *address, std::uint64_t bytes);
  llvm::Value *elementAt(llvm::Value *data, const ir::Type *element, llvm::Value *index);
  /// The `place` that the address came from tells whether a lone integer is a length.
  Scalars load(llvm::Value *address, const ir::Type *type, const ir::Expr *place = nullptr);
  void store(llvm::Value *address, const Operand &value, const ir::Type *type);
  void clear(llvm::Value *address, const ir::Type *type);
  llvm::Value *asWord(const ir::Expr &integer);
  /// Calls the entry, which panics, unless `holds`.
  void check(llvm::Value *holds, const ir::RuntimeEntry &entry, llvm::ArrayRef<llvm::Value *> arguments = {});
  void checkNotNil(llvm::Value *pointer);
  void checkBound(llvm::Value *holds, llvm::Value *value, llvm::Value *limit, abi::BoundsFault fault,
                  bool isUnsigned);

  // Arithmetic.cpp
  llvm::Value *condition(const ir::Expr &expr);
  llvm::Value *shortCircuit(const ir::Expr &expr);
  llvm::Value *compare(const ir::Expr &expr);
  llvm::Value *arithmetic(const ir::Expr &expr);
  llvm::Value *floatArithmetic(ir::Op op, llvm::Value *left, llvm::Value *right);
  llvm::Value *divide(const ir::Expr &expr, llvm::Value *dividend, llvm::Value *divisor);
  llvm::Value *shift(const ir::Expr &expr, llvm::Value *value, llvm::Value *count);
  llvm::Value *convert(llvm::Value *value, const ir::Type *from, const ir::Type *to);
  llvm::Value *truncateFloat(llvm::Value *value, const ir::Type *to);
  /// The same bits as another integer or pointer type.
  llvm::Value *coerce(llvm::Value *value, llvm::Type *type);

  // Calls.cpp and Intrinsics.cpp
  Operands emitEffect(const ir::Expr &expr);
  Operands call(Callee callee, llvm::ArrayRef<Operand> arguments, llvm::Value *closure = nullptr);
  llvm::CallBase *callOrInvoke(Callee callee, llvm::ArrayRef<llvm::Value *> arguments);
  Operands callRuntime(const ir::Expr &expr);
  Operands evaluateAll(llvm::ArrayRef<ir::Expr *> exprs);
  Scalars emitIntrinsic(const ir::Expr &expr);
  void keepAlive(llvm::Value *value);
  Scalars emitAtomic(ir::Intrinsic which, const ir::Type *type, llvm::ArrayRef<llvm::Value *> operands);
  Scalars emitBits(ir::Intrinsic which, llvm::ArrayRef<llvm::Value *> operands);

  ModuleEmitter &emitter;
  Shapes &shapes;
  const ir::Function &source;
  const Convention &convention;
  llvm::Function &function;
  llvm::IRBuilder<> builder;
  llvm::BasicBlock *slotBlock;     ///< The entry, which holds the allocas.
  llvm::BasicBlock *pad = nullptr; ///< Where calls unwind to.
  ir::Position position;
  llvm::DenseMap<const ir::Variable *, llvm::Value *> slots;
  llvm::DenseMap<const ir::Variable *, Scalars> fixedValues;
  llvm::DenseMap<const ir::Label *, Targets> targets;
  llvm::SmallPtrSet<llvm::Value *, 8> elementAddresses; ///< Past their bounds checks, so never nil.
};

} // namespace lowgo::codegen
