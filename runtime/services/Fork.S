// func syscall.rawVforkSyscall(trap, a1, a2, a3 uintptr) (r1 uintptr, err Errno)
//
// The child returns first, and goes on to use the same stack and thread block. So what the parent needs of
// them is kept in registers, which the two do not share: the return address and the current stack segment.
// The child must never enter the scheduler, so it stays pinned. Not every caller has seen to that.
#include "platform/Offsets.h"

        .section .text.syscall.rawVforkSyscall, "ax", @progbits
        .globl  syscall.rawVforkSyscall
        .type   syscall.rawVforkSyscall, @function
syscall.rawVforkSyscall:
        mov     %rdi, %rax
        mov     %rsi, %rdi
        mov     %rdx, %rsi
        mov     %rcx, %rdx
        xor     %r10d, %r10d
        mov     %fs:THREAD_SEGMENT, %r8         // As an argument it is ignored, without CLONE_SETTLS.
        pop     %r9
        incq    %fs:THREAD_PINS
        syscall
        push    %r9
        test    %rax, %rax
        jz      1f
        decq    %fs:THREAD_PINS
1:
        mov     %r8, %fs:THREAD_SEGMENT
        mov     SEGMENT_LIMIT(%r8), %rcx
        xchg    %rcx, %fs:THREAD_STACK_LIMIT
        mov     %fs:THREAD_YIELD_REQUEST, %rcx  // Keep a request to yield, which is all ones.
        lock orq %rcx, %fs:THREAD_STACK_LIMIT

        xor     %edx, %edx
        cmp     $-4095, %rax
        jb      2f
        sub     %rax, %rdx
        mov     $-1, %rax
2:      ret
        .size   syscall.rawVforkSyscall, . - syscall.rawVforkSyscall

        .section .note.GNU-stack, "", @progbits
