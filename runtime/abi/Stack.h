// What compiled code may assume of its stack. %fs points at the running thread's block.
#pragma once

namespace lowgo::abi {

/// The word that split-stack prologues compare RSP with. All ones while the goroutine is asked to yield.
constexpr int stackLimitOffset = 112;

/// Zero, or all ones while the goroutine is asked to yield. A loop poll is `cmp %fs:120,%rsp; jbe slow`,
/// where slow calls `pollSymbol`. It cannot use the limit, because a small frame may lie below that for good.
/// The runtime's own prologues never yield, so a call into the runtime does not excuse a loop from its poll.
constexpr int yieldRequestOffset = 120;

/// Preserves every register but the flags.
constexpr const char *pollSymbol = "lowgo_poll";

/// LLVM lets a frame smaller than this start anywhere above the limit.
constexpr int smallFrameBytes = 256;
/// The most that a call to code without a stack check may use, with its return address, callees and red zone.
constexpr int uncheckedCallBytes = 176;
/// Usable bytes below the limit: a small frame with its return address, then an unchecked call.
constexpr int stackReserveBytes = smallFrameBytes + 16 + uncheckedCallBytes;

} // namespace lowgo::abi
