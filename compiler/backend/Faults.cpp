#include "backend/Faults.h"

#include "backend/LargeFunctions.h"
#include "backend/Ordering.h"
#include "backend/Pieces.h"
#include "backend/SharedFrames.h"

#include "llvm/IR/Module.h"

namespace lowgo::backend {
namespace {

using namespace llvm;

/// What is left of the function is set aside, so that LLVM keeps its pad whatever it finds out about the
/// body.
void moveBodyIntoCallee(Passes &passes, Function &function) {
  for (Function *body : cutIntoPieces(function, std::numeric_limits<unsigned>::max()))
    body->addFnAttr(Attribute::NoInline);
  setAside(passes, function);
}

} // namespace

void prepareForFaults(Passes &passes, Module &module) {
  for (Function *function : to_vector(make_pointer_range(module.getFunctionDefs()))) {
    // A deferred closure must not join the pad, where no call would be around a fault of its own.
    function->removeFnAttr(Attribute::AlwaysInline);
    if (function->hasPersonalityFn() && !function->hasOptNone() && !function->callsFunctionThatReturnsTwice())
      moveBodyIntoCallee(passes, *function);
  }
  for (Function &function : module.getFunctionDefs()) {
    // The pad reads that frame, though no call in the piece does.
    if (function.getName().contains(pieceMark))
      function.removeParamAttr(SharedFrames::Private, Attribute::NoAlias);
    pinStores(function);
  }
}

} // namespace lowgo::backend
