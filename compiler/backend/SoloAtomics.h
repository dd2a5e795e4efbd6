// Gives each atomic write a second form without a locked instruction, for while no other thread can see it.
// That is most of the cost of a WaitGroup, an RWMutex or a counter whose goroutines share one worker.
#pragma once

namespace llvm {
class Function;
} // namespace llvm

namespace lowgo::backend {

/// Must come after the loop polls are placed: the answer holds only until the next safe point.
void addSoloAtomics(llvm::Function &function);

} // namespace lowgo::backend
