// Instances of generic types and functions: explicit type arguments, constraints, and the rule that a
// program has finitely many instances.
#include "check/Checker.h"
#include "check/Graph.h"

#include <llvm/ADT/SetVector.h>

namespace lowgo::check {
namespace {

constexpr Error<Expr> notGeneric{"not-generic", "{0} takes no type arguments"};
constexpr Error<StringRef, Expr, size_t, size_t> typeArgumentCount{
    "type-argument-count", "{0} type arguments: this gives {2}, and {1} takes {3}"};
constexpr Error<TypeRef, TypeRef, std::string> unsatisfiedConstraint{
    "unsatisfied-constraint", "the constraint {1} does not admit {0}{2}"};
constexpr Error<TypeRef> endlessInstantiation{
    "endless-instantiation", "each instance needs another, with a larger type for {0}, without end"};

constexpr Note<> growsHere{"it grows here"};

} // namespace

const TypeName *genericTypeNamedBy(const Expr &expr) {
  const Name *name = isa<SelectorExpr>(expr) ? cast<SelectorExpr>(expr).name : dyn_cast<Name>(&expr);
  const auto *object = name != nullptr ? dyn_cast_if_present<TypeName>(name->object) : nullptr;
  return object != nullptr && !object->typeParams.empty() ? object : nullptr;
}

bool Checker::checkTypeArgs(const IndexExpr &expr, size_t limit, TypeVector &args) {
  requireVersion(expr.pos, 18, "instantiation");
  for (Expr *index : expr.indices)
    args.push_back(checkValueType(*index));
  if (args.size() > limit)
    report(expr.indices[limit], typeArgumentCount, "too many", *expr.operand, args.size(), limit);
  return args.size() <= limit && llvm::none_of(args, isBroken);
}

Operand Checker::instantiateType(IndexExpr &expr, const Operand &generic) {
  const TypeName *object = genericTypeNamedBy(*expr.operand);
  if (object == nullptr) {
    use(expr.indices);
    return isBroken(generic.type) ? Operand() : fail(generic, notGeneric, *expr.operand);
  }
  const TypeList params = object->typeParams;
  TypeVector args;
  if (!checkTypeArgs(expr, params.size(), args))
    return {};
  if (args.size() < params.size())
    return fail(&expr, typeArgumentCount, "not enough", *expr.operand, args.size(), params.size());
  later([this, &expr, params, args] { verifyInstance(expr, params, args); });
  if (object->isAlias)
    return {Mode::Type, context.substitute(object->type, params, args)};
  const auto *origin = cast<Named>(object->type);
  return {Mode::Type, context.instantiate(origin, args, origin->outerArgs)};
}

/// `f[args]`, which stays generic if some arguments are left to inference.
Operand Checker::applyTypeArgs(IndexExpr &expr, Operand function) {
  TypeVector args;
  if (!checkTypeArgs(expr, function.generic->typeParams.size(), args))
    return {};
  function.expr = &expr;
  if (args.size() == function.generic->typeParams.size())
    instantiateFunction(function, args);
  return function;
}

void Checker::instantiateFunction(Operand &function, TypeList args) {
  const Func &generic = *std::exchange(function.generic, nullptr);
  args = package.arena.copy(args);
  function.type = context.substitute(generic.type, generic.typeParams, args);
  later([this, expr = function.expr, &generic, args] { verifyInstance(*expr, generic.typeParams, args); });
  for (Expr *expr = function.expr;;) {
    expr->type = function.type;
    if (auto *name = dyn_cast<Name>(expr)) {
      name->typeArgs = args;
      return;
    }
    if (auto *index = dyn_cast<IndexExpr>(expr))
      expr = index->operand;
    else
      expr = cast<SelectorExpr>(expr)->name;
  }
}

void Checker::verifyInstance(const Expr &expr, TypeList params, TypeList args) {
  const auto *explicitArgs = dyn_cast<IndexExpr>(&expr);
  for (const auto [index, param, arg] : llvm::enumerate(params, args)) {
    const bool isExplicit = explicitArgs != nullptr && index < explicitArgs->indices.size();
    const Place place = isExplicit ? explicitArgs->indices[index] : &expr;
    const TypeRef constraint = context.substitute(cast<TypeParam>(param)->constraint, params, args);
    if (const auto *interface = constraint->as<Interface>())
      if (const std::string why = whyNotSatisfies(arg, *interface, wording()); !why.empty())
        return void(report(place, unsatisfiedConstraint, arg, constraint, why));

    if (cast<TypeParam>(param)->bound().needsComparable &&
        incomparablePart(arg, /*strictly=*/true) != nullptr)
      requireVersion(place, 20, "satisfying comparable with a type that holds an interface");

    llvm::SmallSetVector<TypeRef, 8> parts;
    parts.insert(arg);
    for (size_t next = 0; next < parts.size() && arg->hasTypeParams(); ++next) {
      if (isa<TypeParam>(parts[next]))
        typeFlows.push_back({parts[next], param, parts[next] != arg, place.pos});
      forEachPart(parts[next], [&](TypeRef part) { parts.insert(part); });
    }
  }
}

/// There would be no end of instances if a type parameter could flow back into itself and grow on the way.
void Checker::rejectEndlessInstantiation() {
  llvm::DenseMap<TypeRef, unsigned> nodes;
  const auto nodeOf = [&](TypeRef param) { return nodes.try_emplace(param, nodes.size()).first->second; };
  Graph graph(2 * typeFlows.size());
  for (const TypeFlow &flow : typeFlows)
    graph[nodeOf(flow.from)].push_back(nodeOf(flow.to));
  const std::vector<unsigned> components = componentsOf(graph);
  llvm::DenseSet<unsigned> reported;
  for (const TypeFlow &flow : typeFlows) {
    const unsigned component = components[nodeOf(flow.from)];
    if (flow.grows && component == components[nodeOf(flow.to)] && reported.insert(component).second)
      report(cast<TypeParam>(flow.to)->object->pos, endlessInstantiation, flow.to).note(flow.pos, growsHere);
  }
}

} // namespace lowgo::check
