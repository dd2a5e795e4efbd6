// How Go functions are called. Codegen and the overlay on package reflect both follow this rule, which needs
// nothing but type descriptors.
//
// Functions use LLVM's swiftcc. The receiver is the first argument.
//
//   1. A value is split into scalars as in gc's register ABI. It takes registers if all of its scalars fit in
//      those that are left, and it holds no array longer than 1.
//   2. Arguments use RDI, RSI, RDX, RCX, R8, R9 and XMM0-7. Results use RAX, RDX, RCX, R8 and XMM0-3.
//   3. Every other value of non-zero size goes in one *frame*, a block that the caller owns: the arguments in
//      order at their natural alignment, then, from the next multiple of 8, the results likewise.
//      The callee may change the arguments there.
//   4. If that leaves anything in the frame, the arguments are assigned again without R9, which carries the
//      frame's address. So nothing is ever passed on the machine stack.
//   5. A call through a func value passes the closure in R13. Methods ignore it.
//
// A function that only direct calls in its own package can reach is free to differ: see codegen/Shapes.h.
// Bits of a register beyond the scalar's size are undefined.
#pragma once

namespace lowgo::abi {

constexpr int integerArgumentRegisters = 6;
constexpr int floatArgumentRegisters = 8;
constexpr int integerResultRegisters = 4;
constexpr int floatResultRegisters = 4;

} // namespace lowgo::abi
