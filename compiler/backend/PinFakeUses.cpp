// The last step of BasePointers.h. In machine code a FAKE_USE has no side effects, so LLVM would hoist it out
// of a loop, above the safe points that it is there for.
#include "backend/BasePointers.h"

#include "llvm/CodeGen/MachineFunctionPass.h"
#include "llvm/CodeGen/MachineInstrBuilder.h"
#include "llvm/CodeGen/TargetLowering.h"
#include "llvm/CodeGen/TargetSubtargetInfo.h"

namespace lowgo::backend {
namespace {

using namespace llvm;

class PinningPass final : public MachineFunctionPass {
public:
  PinningPass() : MachineFunctionPass(identity) {}

  StringRef getPassName() const override { return "Pin fake uses"; }

  /// Every call defines the stack pointer, so no pass moves a reader of it across one.
  bool runOnMachineFunction(MachineFunction &function) override {
    const Register stack =
        function.getSubtarget().getTargetLowering()->getStackPointerRegisterToSaveRestore();
    for (MachineBasicBlock &block : function)
      for (MachineInstr &instruction : block)
        if (instruction.isFakeUse())
          MachineInstrBuilder(function, instruction).addReg(stack, RegState::Implicit);
    return true;
  }

private:
  /// LLVM tells passes apart by the address of this.
  static inline char identity = 0;
};

} // namespace

FunctionPass *createFakeUsePinningPass() { return new PinningPass; }

} // namespace lowgo::backend
