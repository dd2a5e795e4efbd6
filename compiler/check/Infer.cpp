// Type inference. All the generic functions in a call, the callee and its arguments, are solved together:
//
//   1. Unify each parameter's type with that of its typed argument.
//   2. Unify each type parameter with its constraint, until nothing new is learnt.
//   3. Give a type parameter that is still open the default type of its untyped constant arguments.
//   4. Substitute the solutions into each other.
#include "check/Checker.h"
#include "check/Unifier.h"

#include <llvm/ADT/MapVector.h>
#include <llvm/ADT/Sequence.h>

namespace lowgo::check {
namespace {

constexpr Error<Expr, std::string> cannotInfer{"cannot-infer", "cannot infer the type arguments of {0}: {1}"};

class Inference {
public:
  Inference(Context &context, const Wording &wording, const File &file)
      : context(context), wording(wording), unifier(file.languageVersion) {}

  /// Adds a function's type parameters, and returns its signature in terms of them. They are copies if
  /// `needsCopies`, which is so where the originals may also stand for themselves.
  TypeRef addFunction(Operand &function, bool needsCopies) {
    const TypeList original = function.generic->typeParams;
    const TypeVector params = needsCopies ? copiesOf(original) : TypeVector(original);
    const auto *given = dyn_cast<IndexExpr>(function.expr);
    // An explicit type argument takes its parameter's place, so a value need only be assignable to it.
    TypeVector standIns = params;
    for (const auto [index, param] : llvm::enumerate(params)) {
      const bool isGiven = given != nullptr && index < given->indices.size();
      if (isGiven)
        standIns[index] = given->indices[index]->type;
      unifier.add(param, isGiven ? standIns[index] : nullptr);
    }
    functions.push_back(&function);
    return context.substitute(function.type, original, standIns);
  }

  bool addArgument(TypeRef param, const Operand &arg, TypeRef argType) {
    if (!unifier.occursIn(param) && !unifier.occursIn(argType))
      return true;
    if (!argType->isUntyped())
      return unifier.unify(param, argType, Unifier::Match::Assignable) ||
             giveUp("type " + text(argType) + " of " + toText(*arg.expr) + " does not match " + text(param),
                    &arg);
    if (unifier.solvesFor(param) && !arg.isNil())
      untyped.emplace_back(param, &arg);
    return true;
  }

  bool solve() { return applyConstraints() && applyUntyped() && substituteSolutions(); }

  /// Calls `instantiate` with each function and its type arguments.
  void forEachSolution(llvm::function_ref<void(Operand &, TypeList)> instantiate) {
    TypeList rest = solutions;
    for (Operand *function : functions) {
      const size_t count = function->generic->typeParams.size();
      instantiate(*function, rest.take_front(count));
      rest = rest.drop_front(count);
    }
  }

  [[nodiscard]] const Operand &firstFunction() const { return *functions.front(); }

  std::string failure;
  const Operand *culprit = nullptr; ///< The argument that the failure is about, if any.

private:
  bool giveUp(std::string why, const Operand *arg = nullptr) {
    failure = std::move(why);
    culprit = arg;
    return false;
  }

  /// The type with what is known so far filled in.
  std::string text(TypeRef type) {
    TypeVector known;
    for (const TypeRef param : unifier.params())
      known.push_back(unifier.solutionOf(param) != nullptr ? unifier.solutionOf(param) : param);
    return describe(context.substitute(type, unifier.params(), known), wording);
  }

  TypeVector copiesOf(TypeList params) {
    llvm::SmallVector<TypeParam *> copies;
    for (const TypeRef param : params)
      copies.push_back(context.declareTypeParam(*cast<TypeParam>(param)->object, copies.size()));
    TypeVector result(copies.begin(), copies.end());
    for (const auto [copy, param] : llvm::zip(copies, params))
      copy->constraint = context.substitute(&cast<TypeParam>(param)->bound(), params, result);
    return result;
  }

  size_t openCount() {
    return llvm::count_if(unifier.params(),
                          [&](TypeRef param) { return unifier.solutionOf(param) == nullptr; });
  }

  bool applyConstraints() {
    for (size_t before = SIZE_MAX; std::exchange(before, openCount()) != before;)
      for (const TypeRef param : unifier.params())
        if (!applyConstraint(*cast<TypeParam>(param)))
          return giveUp(text(param) + " does not satisfy " + text(cast<TypeParam>(param)->constraint));
    return true;
  }

  bool applyConstraint(const TypeParam &param) {
    const Interface &bound = param.bound();
    const TypeRef known = unifier.solutionOf(&param);
    const bool isOneType = bound.terms.size() == 1 && !bound.terms.front().tilde;
    if (known == nullptr) {
      if (isOneType)
        unifier.solutionOf(&param) = bound.terms.front().type;
      return true;
    }
    const TypeRef core = isOneType ? bound.terms.front().type : coreType(&param);
    if (core != nullptr && unifier.occursIn(core) && !unifier.unify(known, core, Unifier::Match::Loose))
      return false;
    // Methods that mention no unknown are left to the check of the constraint, which explains more.
    return !unifier.occursIn(&bound) || unifier.unifyMethods(known, bound) || unifier.occursIn(known);
  }

  bool applyUntyped() {
    llvm::SmallMapVector<TypeRef, TypeRef, 4> widest;
    for (const auto &[param, arg] : untyped) {
      if (unifier.solutionOf(param) != nullptr)
        continue;
      TypeRef &kind = widest.try_emplace(param, arg->type).first->second;
      const TypeRef wider = widerUntyped(kind, arg->type);
      if (wider == nullptr)
        return giveUp("mismatched types " + text(kind) + " and " + text(arg->type) + " for " + text(param),
                      arg);
      kind = wider;
    }
    for (const auto &[param, kind] : widest)
      unifier.solutionOf(param) = defaultType(kind);
    return true;
  }

  bool substituteSolutions() {
    const TypeList params = unifier.params();
    for (const TypeRef param : params) {
      if (unifier.solutionOf(param) == nullptr)
        return giveUp("nothing decides " + text(param));
      solutions.push_back(unifier.solutionOf(param));
    }
    // Each round doubles the length of the chains that are resolved, so what is left then is a cycle.
    for (size_t reach = 1; reach < 2 * params.size(); reach *= 2)
      for (TypeRef &solution : solutions)
        solution = context.substitute(solution, params, solutions);
    for (const auto [param, solution] : llvm::zip(params, solutions))
      if (unifier.occursIn(solution))
        return giveUp(describe(param, wording) + " is defined in terms of itself");
    return true;
  }

  Context &context;
  Wording wording;
  Unifier unifier;
  llvm::SmallVector<Operand *, 2> functions;
  llvm::SmallVector<std::pair<TypeRef, const Operand *>, 2> untyped;
  TypeVector solutions;
};

} // namespace

/// The number of arguments is right. Instantiates the callee and the arguments that are generic.
bool Checker::inferCall(const CallExpr &call, Operand &callee, Operands &args) {
  Inference inference(context, wording(), *env.file->file);
  const bool isRecursive = callee.generic != nullptr && callee.generic->typeParams == env.typeParams;
  const Signature &signature = *coreAs<Signature>(
      callee.generic != nullptr ? inference.addFunction(callee, isRecursive) : callee.type);
  if (callee.generic != nullptr)
    requireVersion(call.pos, 18, "calling a generic function");
  TypeVector argTypes;
  for (Operand &arg : args) {
    if (arg.generic != nullptr && !isa<IndexExpr>(arg.expr))
      requireVersion(arg, 21, "a generic function as an argument");
    argTypes.push_back(arg.generic != nullptr ? inference.addFunction(arg, true) : arg.type);
  }
  if (llvm::any_of(argTypes, isBroken) || isBroken(&signature))
    return false;

  const auto addArgument = [&](size_t index) {
    return inference.addArgument(paramTypeAt(call, signature, index), args[index], argTypes[index]);
  };
  const bool isSolved = llvm::all_of(llvm::seq(args.size()), addArgument) && inference.solve();
  if (isSolved)
    inference.forEachSolution(
        [&](Operand &function, TypeList typeArgs) { instantiateFunction(function, typeArgs); });
  else
    report(inference.culprit != nullptr ? Place(*inference.culprit) : Place(call.rightParen), cannotInfer,
           *inference.firstFunction().expr, inference.failure);
  return isSolved;
}

/// Instantiates a generic function that is not called. `target` is the type it is assigned to, or null.
bool Checker::inferFromTarget(Operand &function, TypeRef target) {
  Inference inference(context, wording(), *env.file->file);
  const TypeRef signature = inference.addFunction(function, true);
  const bool hasTarget = target != nullptr && coreAs<Signature>(target) != nullptr;
  if (hasTarget)
    requireVersion(function, 21, "assigning a generic function");
  const bool isSolved =
      (!hasTarget || inference.addArgument(target, function, signature)) && inference.solve();
  if (isSolved)
    inference.forEachSolution(
        [&](Operand &solved, TypeList typeArgs) { instantiateFunction(solved, typeArgs); });
  else
    function = fail(function, cannotInfer, *function.expr, inference.failure);
  return isSolved;
}

} // namespace lowgo::check
