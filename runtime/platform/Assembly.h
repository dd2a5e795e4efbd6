// Macros for the runtime's assembly files.
#pragma once

#include "platform/Offsets.h"

// clang-format off
#ifdef __ASSEMBLER__
// Only debuggers read the descriptions of frames.
.cfi_sections .debug_frame

.macro FUNCTION name
  .text
  .p2align 4
  .globl \name
  .type \name, @function
\name:
  .cfi_startproc
.endm

.macro END name
  .cfi_endproc
  .size \name, . - \name
.endm

// From here on RBP points at the caller's RBP, with the return address above it.
.macro FRAME_IS_LINKED
  .cfi_def_cfa %rbp, 16
  .cfi_offset %rbp, -16
.endm

.macro FRAME_IS_OUTERMOST
  .cfi_undefined %rip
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
