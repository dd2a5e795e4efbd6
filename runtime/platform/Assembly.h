// Macros for the runtime's assembly files.
#pragma once

#include "platform/Offsets.h"

// clang-format off
#ifdef __ASSEMBLER__
.macro FUNCTION name
  .text
  .p2align 4
  .globl \name
  .type \name, @function
\name:
.endm

.macro END name
  .size \name, . - \name
.endm

// Makes the segment in `register` the current one, and keeps a pending request to yield. Overwrites `scratch`.
.macro ENTER_SEGMENT register, scratch
  mov \register, %fs:THREAD_SEGMENT
  mov SEGMENT_LIMIT(\register), \scratch
  or %fs:THREAD_YIELD_REQUEST, \scratch
  mov \scratch, %fs:THREAD_STACK_LIMIT
.endm

.macro ENTER_SYSTEM_STACK
  mov %fs:THREAD_SYSTEM_STACK, %rsp
  mov %rsp, %fs:THREAD_SEGMENT
  movq $0, %fs:THREAD_STACK_LIMIT
.endm

// With a return address above them, these make a platform::Context.
.macro PUSH_CONTEXT
  .irp register, rbp, rbx, r12, r13, r14, r15
  push %\register
  .endr
  push %fs:THREAD_SEGMENT
.endm

.macro POP_CONTEXT
  pop %rcx
  ENTER_SEGMENT %rcx, %rcx
  .irp register, r15, r14, r13, r12, rbx, rbp
  pop %\register
  .endr
.endm

.section .note.GNU-stack, "", @progbits
#endif
    // clang-format on
