#include "lower/Intrinsics.h"

#include <llvm/ADT/SmallVectorExtras.h>

namespace lowgo::lower {

using ir::Builder;
using ir::Expr;
using ir::Intrinsic;
using types::Type;

namespace {

struct Binding {
  llvm::StringRef name;
  Intrinsic intrinsic;
};

/// By the start of the name, in sync/atomic and internal/runtime/atomic.
constexpr Binding atomics[] = {
    {"Load", Intrinsic::atomicLoad}, {"Store", Intrinsic::atomicStore},
    {"Swap", Intrinsic::atomicSwap}, {"Xchg", Intrinsic::atomicSwap},
    {"Add", Intrinsic::atomicAdd},   {"Xadd", Intrinsic::atomicAdd},
    {"And", Intrinsic::atomicAnd},   {"CompareAndSwap", Intrinsic::atomicCompareAndSwap},
    {"Or", Intrinsic::atomicOr},     {"Cas", Intrinsic::atomicCompareAndSwap},
};

constexpr Binding mathFunctions[] = {
    {"Sqrt", Intrinsic::sqrt}, {"sqrt", Intrinsic::sqrt},         {"Floor", Intrinsic::floor},
    {"Ceil", Intrinsic::ceil}, {"Trunc", Intrinsic::trunc},       {"RoundToEven", Intrinsic::roundToEven},
    {"Abs", Intrinsic::abs},   {"Copysign", Intrinsic::copysign},
};

/// By the whole name, or the name without its width.
constexpr Binding bitFunctions[] = {
    {"LeadingZeros", Intrinsic::leadingZeros},
    {"TrailingZeros", Intrinsic::trailingZeros},
    {"Len", Intrinsic::bitLength},
    {"OnesCount", Intrinsic::onesCount},
    {"ReverseBytes", Intrinsic::reverseBytes},
    {"Reverse", Intrinsic::reverseBits},
    {"RotateLeft", Intrinsic::rotateLeft},
    {"Add64", Intrinsic::add64},
    {"Sub64", Intrinsic::sub64},
    {"Mul64", Intrinsic::mul64},
};

IntrinsicBody instruction(Intrinsic intrinsic) {
  return [=](Builder &build, const Type *result, ir::Exprs parameters) {
    return build.intrinsic(intrinsic, result, parameters);
  };
}

IntrinsicBody findInstruction(llvm::ArrayRef<Binding> bindings,
                              llvm::function_ref<bool(llvm::StringRef)> fits) {
  const auto *found = llvm::find_if(bindings, [&](const Binding &binding) { return fits(binding.name); });
  return found != bindings.end() ? instruction(found->intrinsic) : nullptr;
}

Expr *codeOfFuncInInterface(Builder &build, const Type *result, ir::Exprs parameters) {
  return build.load(build.field(parameters.front(), ir::Held), result);
}

Expr *boolAsInteger(Builder &build, const Type *result, ir::Exprs parameters) {
  return build.convert(parameters.front(), result);
}

/// unique.Make hides its argument from escape analysis and copies the strings in it. It keeps all the rest.
Expr *escapeUnlessOnlyStrings(Builder &build, const Type *result, ir::Exprs parameters) {
  const bool isKept = ir::hasPart(parameters.front()->type,
                                  [](const Type *part) { return part->hasPointers() && !part->isString(); });
  return isKept ? build.intrinsic(Intrinsic::escape, result, parameters) : nullptr;
}

} // namespace

IntrinsicBody intrinsicBodyOf(const types::Func &function) {
  if (function.isMethod())
    return nullptr;
  const llvm::StringRef path = function.package->path;
  const llvm::StringRef name = function.name;
  if ((path == "sync/atomic" || path == "internal/runtime/atomic") && !function.decl->function.hasBody())
    return findInstruction(atomics, [&](llvm::StringRef prefix) { return name.starts_with(prefix); });
  if (path == "math")
    return findInstruction(mathFunctions, [&](llvm::StringRef whole) { return name == whole; });
  if (path == "math/bits")
    return findInstruction(
        bitFunctions, [&](llvm::StringRef stem) { return name == stem || name.rtrim("123468") == stem; });
  if (path == "runtime" && name == "KeepAlive")
    return instruction(Intrinsic::keepAlive);
  if (path == "internal/abi" && name.starts_with("FuncPCABI"))
    return codeOfFuncInInterface;
  if (path == "internal/abi" && name == "EscapeNonString")
    return escapeUnlessOnlyStrings;
  if (path == "crypto/internal/constanttime" && name == "boolToUint8")
    return boolAsInteger;
  return nullptr;
}

void defineIntrinsic(ir::Module &module, ir::Function &function, const IntrinsicBody &body) {
  module.defineAnonymously(function);
  Builder build(module, function.body, function.pos);
  const auto use = [&](ir::Variable *variable) { return build.use(variable); };
  Expr *value = body(build, build.valuesType(function.signature->results),
                     llvm::map_to_vector(function.parameters, use));
  if (value != nullptr)
    build.emit(function.results.empty() ? ir::Action::Evaluate : ir::Action::Assign, value,
               llvm::map_to_vector(function.results, use));
}

} // namespace lowgo::lower
