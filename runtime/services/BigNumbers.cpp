// The inner loops of math/big and RSA. They are assembly, because LLVM does not keep a carry in the flags
// from one turn of a loop to the next. Each takes a positive number of groups of four words, least
// significant first.
#include "platform/Base.h"

namespace lowgo::services {

// NOLINTBEGIN(readability-non-const-parameter): the assembly writes to `z`.

/// Loops with LEA and DEC, which leave the carry alone.
#define CARRY_CHAIN(instruction)                                                                             \
  bool carry;                                                                                                \
  Word word;                                                                                                 \
  asm volatile("clc\n"                                                                                       \
               "1:\n"                                                                                        \
               ".irp offset, 0, 8, 16, 24\n"                                                                 \
               "  mov \\offset(%[x]), %[word]\n"                                                             \
               "  " instruction " \\offset(%[y]), %[word]\n"                                                 \
               "  mov %[word], \\offset(%[z])\n"                                                             \
               ".endr\n"                                                                                     \
               "lea 32(%[x]), %[x]; lea 32(%[y]), %[y]; lea 32(%[z]), %[z]\n"                                \
               "dec %[groups]; jnz 1b"                                                                       \
               : [z] "+r"(z), [x] "+r"(x), [y] "+r"(y), [groups] "+r"(groups), [word] "=&r"(word),           \
                 "=@ccc"(carry)                                                                              \
               :                                                                                             \
               : "memory");                                                                                  \
  return carry

extern "C" Word lowgo_addWords(Word *z, const Word *x, const Word *y, Int groups) { CARRY_CHAIN("adc"); }
extern "C" Word lowgo_subtractWords(Word *z, const Word *x, const Word *y, Int groups) { CARRY_CHAIN("sbb"); }

// The products need lowgo_hasProductInstructions.

/// z = x * factor + carry. Returns the word that does not fit.
extern "C" Word lowgo_multiplyWords(Word *z, const Word *x, Int groups, Word factor, Word carry) {
  Word low, high;
  asm volatile("clc\n"
               "1:\n"
               ".irp offset, 0, 8, 16, 24\n"
               "  mulx \\offset(%[x]), %[low], %[high]\n"
               "  adc %[carry], %[low]\n"
               "  mov %[low], \\offset(%[z])\n"
               "  mov %[high], %[carry]\n"
               ".endr\n"
               "lea 32(%[x]), %[x]; lea 32(%[z]), %[z]\n"
               "dec %[groups]; jnz 1b\n"
               "adc $0, %[carry]"
               : [z] "+r"(z), [x] "+r"(x), [groups] "+r"(groups), [carry] "+r"(carry), [low] "=&r"(low),
                 [high] "=&r"(high)
               : "d"(factor)
               : "memory", "cc");
  return carry;
}

/// z = x + y * factor + carry, with one sum on the carry flag and the other on the overflow flag.
extern "C" Word lowgo_multiplyAndAddWords(Word *z, const Word *x, const Word *y, Int groups, Word factor,
                                          Word carry) {
  Word low, high;
  asm volatile("xor %k[low], %k[low]\n"
               "1:\n"
               ".irp offset, 0, 8, 16, 24\n"
               "  mulx \\offset(%[y]), %[low], %[high]\n"
               "  adcx %[carry], %[low]\n"
               "  adox \\offset(%[x]), %[low]\n"
               "  mov %[low], \\offset(%[z])\n"
               "  mov %[high], %[carry]\n"
               ".endr\n"
               "lea 32(%[x]), %[x]; lea 32(%[y]), %[y]; lea 32(%[z]), %[z]\n"
               "lea -1(%%rcx), %%rcx; jrcxz 2f; jmp 1b\n"
               "2: adcx %%rcx, %[carry]; adox %%rcx, %[carry]"
               : [z] "+r"(z), [x] "+r"(x), [y] "+r"(y),
                 "+c"(groups), [carry] "+r"(carry), [low] "=&r"(low), [high] "=&r"(high)
               : "d"(factor)
               : "memory", "cc");
  return carry;
}

// NOLINTEND(readability-non-const-parameter)

} // namespace lowgo::services
