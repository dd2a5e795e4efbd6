#include "driver/process/Threads.h"

#include "llvm/Support/Compiler.h"

#include <array>
#include <csignal>
#include <sys/prctl.h>
#include <sys/resource.h>

namespace lowgo::driver {
namespace {

/// Enough for the longest chain that the parser accepts. Only the pages that are touched cost memory.
constexpr unsigned stackBytes = (LLVM_ADDRESS_SANITIZER_BUILD ? 2048U : 384U) << 20;

} // namespace

llvm::thread startThread(std::function<void()> work) {
  int signalAtParentsDeath = 0;
  prctl(PR_GET_PDEATHSIG, &signalAtParentsDeath);
  return llvm::thread(std::optional(stackBytes), [signalAtParentsDeath, work = std::move(work)] {
    // Threads do not inherit it, and a program has only that of the thread that became it.
    prctl(PR_SET_PDEATHSIG, signalAtParentsDeath);
    // A crash is reported from here, so that it can be even if the stack has overflowed.
    std::array<char, 128 << 10> signalStack; // NOLINT(*-member-init)
    const stack_t own{.ss_sp = signalStack.data(), .ss_size = signalStack.size()};
    stack_t before{};
    sigaltstack(&own, &before);
    work();
    sigaltstack(&before, nullptr);
  });
}

size_t affordableThreads() {
  constexpr rlim_t bytesPerThread = rlim_t{4} * stackBytes;
  rlimit addressSpace{};
  getrlimit(RLIMIT_AS, &addressSpace);
  return std::max<rlim_t>(1, addressSpace.rlim_cur / bytesPerThread);
}

} // namespace lowgo::driver
