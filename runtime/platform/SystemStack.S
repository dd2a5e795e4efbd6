// The ways onto a thread's system stack: by a call, by a signal, and as a new thread.
#include "platform/Assembly.h"

#include <asm/unistd.h>

// void lowgo_callOnSystemStack(const void *argument, void (*function)(const void *))
FUNCTION lowgo_callOnSystemStack
  .cfi_signal_frame // Or gdb would not follow a backtrace to another stack.
  mov %fs:THREAD_SEGMENT, %rax
  cmpq $0, SEGMENT_LIMIT(%rax)
  jne 1f
  jmp *%rsi
1:
  PUSH_CONTEXT
  lea 48(%rsp), %rbp
  FRAME_IS_LINKED
  mov %rsp, %rbx
  mov %rsp, %fs:THREAD_SAVED_CONTEXT
  ENTER_SYSTEM_STACK
  call *%rsi
  movq $0, %fs:THREAD_SAVED_CONTEXT
  mov %rbx, %rsp
  POP_CONTEXT
  ret
END lowgo_callOnSystemStack

// The handler of every signal. The signal stack counts as a system stack, so that no prologue tries to grow it.
FUNCTION lowgo_signalEntry
  push %rbp
  mov %rsp, %rbp
  FRAME_IS_LINKED
  push %fs:THREAD_SEGMENT
  push %fs:THREAD_STACK_LIMIT
  mov %fs:THREAD_SYSTEM_STACK, %rax
  mov %rax, %fs:THREAD_SEGMENT
  movq $0, %fs:THREAD_STACK_LIMIT
  call lowgo_dispatchSignal
  pop %fs:THREAD_STACK_LIMIT
  pop %fs:THREAD_SEGMENT
  pop %rbp
  ret
END lowgo_signalEntry

FUNCTION lowgo_signalReturn
  mov $__NR_rt_sigreturn, %eax
  syscall
END lowgo_signalReturn

// Int lowgo_clone(Word flags, void *stack, int *id, void (*main)(), ThreadBlock *block)
FUNCTION lowgo_clone
  mov %rdx, %r10
  mov %rcx, %r9
  mov $__NR_clone, %eax
  syscall
  test %rax, %rax
  jz 1f
  ret
1:
  FRAME_IS_OUTERMOST
  xor %ebp, %ebp
  call *%r9
  ud2
END lowgo_clone
