// Capturing the registers from which unwinding starts, and entering a landing pad.
#include "platform/Assembly.h"

// Calls `handler` with the caller's arguments in RDI and RSI and its platform::Context in RDX.
.macro UNWINDING_ENTRY name, handler
FUNCTION \name
  PUSH_CONTEXT
  lea 48(%rsp), %rbp
  FRAME_IS_LINKED
  mov %rsp, %rdx
  call \handler
  ud2
END \name
.endm

UNWINDING_ENTRY lowgo_gopanic, lowgo_beginPanic
UNWINDING_ENTRY lowgo_panicresume, lowgo_continuePanic
UNWINDING_ENTRY lowgo_goexit, lowgo_beginGoexit

// void lowgo_land(Context *context, Word stackPointer)
FUNCTION lowgo_land
  mov %rdi, %rsp
  POP_CONTEXT
  pop %rcx
  mov %rsi, %rsp
  jmp *%rcx
END lowgo_land
