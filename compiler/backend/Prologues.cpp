#include "backend/Prologues.h"

#include "llvm/CodeGen/MachineFunctionPass.h"

namespace lowgo::backend {
namespace {

using namespace llvm;

class PrologueMarking final : public MachineFunctionPass {
public:
  PrologueMarking() : MachineFunctionPass(identity) {}

  StringRef getPassName() const override { return "Mark stack checks as prologue"; }

  bool runOnMachineFunction(MachineFunction &function) override {
    for (MachineInstr &instruction : function.front()) {
      if (instruction.isMetaInstruction())
        continue;
      if (instruction.getDebugLoc())
        break;
      instruction.setFlag(MachineInstr::FrameSetup);
    }
    return true;
  }

private:
  /// LLVM tells passes apart by the address of this.
  static inline char identity = 0;
};

} // namespace

FunctionPass *createPrologueMarkingPass() { return new PrologueMarking; }

} // namespace lowgo::backend
