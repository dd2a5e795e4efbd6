// Gives the functions, variables and types that a package mentions their place in the module. Functions are
// declared when first mentioned and defined on demand, so only what is needed gets lowered.
#pragma once

#include "ir/Builder.h"
#include "lower/Lower.h"
#include "types/Members.h"
#include "types/Object.h"

namespace lowgo::lower {

using ir::Action;
using ir::Expr;
using ir::Op;
using types::Type;

class PackageLowerer {
public:
  PackageLowerer(ir::Module &module, const Inputs &inputs) : module(module), inputs(inputs) {}

  ir::Module &module;
  const Inputs &inputs;

  /// A declared function or method, or an instance of a generic one.
  ir::Function &functionOf(const types::Func &object, types::TypeList typeArgs = {});
  ir::Variable *globalOf(const types::Var &object);
  /// Lowers the body of `function`, unless that is done or there is none to be had.
  void define(ir::Function &function);

  // Methods.cpp
  /// The function that takes a `receiver` and calls `method` on it: the method itself, or a wrapper.
  ir::Function &methodOf(const Type *receiver, const types::Member &method);
  /// The code of a method value, which captures the result of receiverFor.
  ir::Function &boundMethodOf(const types::Member &method);
  /// The call of `method` on the result of receiverFor.
  Expr *callMethod(ir::Builder &build, const types::Member &method, Expr *receiver, ir::Exprs arguments);

  // Descriptors.cpp
  /// Prepares the code that the descriptor of `type`, and all that it leads to, will point at.
  void needDescriptor(const Type *type);
  /// Prepares for putting a `concrete` in an `interface`.
  void needTab(const Type *concrete, const Type *interface);

  /// Fills in the likely callees of an interface method that is being called.
  void noteImplementations(const types::Member &method);

private:
  ir::Function &declareFunction(const types::Func &object, types::TypeList typeArgs, llvm::StringRef symbol);
  ir::Function &methodViaInterface(const Type *type, const types::Member &method);
  ir::TypeCode::Entry entryFor(const Type *type, const types::Member &method, ir::Function &function,
                               std::uint64_t key);
  std::vector<const Type *> prepareDescriptor(const Type *type);

  llvm::DenseMap<const types::Func *, ir::Function *> plainFunctions;
  llvm::StringMap<ir::Function *> sharedFunctions; ///< Instances and wrappers, by symbol.
  llvm::DenseMap<const types::Var *, ir::Variable *> globals;
  llvm::DenseMap<const ir::Function *, std::function<void()>> definitions;
  llvm::DenseMap<const types::Func *, unsigned> instanceCounts;
  unsigned initFunctions = 0;
};

bool isInitFunction(const types::Object &object);
/// The embedded field of `operand` that `path` leads to.
Expr *followPath(ir::Builder &build, Expr *operand, llvm::ArrayRef<unsigned> path);
/// What `method` takes as its receiver when it is selected from `operand`.
Expr *receiverFor(ir::Builder &build, Expr *operand, const types::Member &method);
/// Ends `wrapper` with `call`, whose results it returns and to which it passes on the right to recover.
void finishWrapper(ir::Builder &build, ir::Function &wrapper, Expr *call);
/// A method's name as in gc, such as `main.(*List[...]).Len`.
std::string methodName(const Type *receiver, llvm::StringRef method, llvm::StringRef typeArgs = "[...]");

} // namespace lowgo::lower
