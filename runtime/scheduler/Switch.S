// The goroutine switch, and the first instructions on a fresh stack.
#include "platform/Assembly.h"

// RDI is the goroutine to leave, RCX where it will go on, and RSI the context to resume.
FUNCTION lowgo_switchContext
  push %rcx
  PUSH_CONTEXT
  mov %rsp, GOROUTINE_CONTEXT(%rdi)
.globl lowgo_resumeContext
lowgo_resumeContext:
  mov %rsi, %rsp
  POP_CONTEXT
  pop %rcx
  jmp *%rcx
END lowgo_switchContext

FUNCTION lowgo_enterLoop
  FRAME_IS_OUTERMOST
  ENTER_SYSTEM_STACK
  call lowgo_schedule
  ud2
END lowgo_enterLoop

FUNCTION lowgo_goroutineStart
  FRAME_IS_OUTERMOST
  xor %edi, %edi
  call lowgo_runGoroutines
  ud2
END lowgo_goroutineStart

FUNCTION lowgo_goroutineEnd
  FRAME_IS_OUTERMOST
  mov $1, %edi
  call lowgo_runGoroutines
  ud2
END lowgo_goroutineEnd

// void lowgo_enterSystemStack(void (*main)())
FUNCTION lowgo_enterSystemStack
  FRAME_IS_OUTERMOST
  ENTER_SYSTEM_STACK
  xor %ebp, %ebp
  call *%rdi
  ud2
END lowgo_enterSystemStack
