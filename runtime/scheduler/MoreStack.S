// Where a failed stack check and a loop poll go.
//
// LLVM's prologue calls __morestack with the frame's size in R10 and that of its stack arguments in R11, and
// follows the call with a one-byte `ret` and then the function's body. So __morestack calls the body on another
// segment, and returns to that `ret` afterwards. It keeps every register but R10 and R11, both ways.
//
// Its frame looks as if the function's caller had called it, so that perf and gdb miss no frame.
//
//    16(%rbp)  stack arguments
//     8(%rbp)  the return address into the function's caller
//    -8(%rbp)  the return address into the prologue
//   -16(%rbp)  RAX
#include "platform/Assembly.h"

#define SCRATCH_REGISTERS rcx, rdx, rsi, rdi, r8, r9, r10, r11
#define SCRATCH_REGISTERS_REVERSED r11, r10, r9, r8, rdi, rsi, rdx, rcx
#define VECTORS 0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15

// XSAVE's components for x87, SSE, AVX and AVX-512, and the room that they need.
#define VECTOR_STATE 0xe7
#define VECTOR_STATE_BYTES 2688
#define POLL_STACK_BYTES 3400

.macro MAKE_FRAME
  push (%rsp)
  mov %rbp, 8(%rsp)
  lea 8(%rsp), %rbp
  push %rax
.endm

FUNCTION __morestack
  MAKE_FRAME
  FRAME_IS_LINKED
  cmpq $-1, %fs:THREAD_STACK_LIMIT
  je .Lrequested
.Lgrow:
  lea 32(%r10, %r11), %r10
  mov %fs:THREAD_SEGMENT, %rax
  mov SEGMENT_NEXT(%rax), %rax
  test %rax, %rax
  jz .Lextend
  add SEGMENT_LIMIT(%rax), %r10
  cmp %rax, %r10
  jae .Ltoo_small
.Lenter:
  mov %rbp, SEGMENT_CALLER_FRAME(%rax)
  ENTER_SEGMENT %rax, %r10
  mov %rax, %rsp
  mov -16(%rbp), %rax
  test %r11, %r11
  jnz .Lcopy_arguments
.Lcall:
  mov -8(%rbp), %r10
  inc %r10
  call *%r10
.globl lowgo_morestackReturn
lowgo_morestackReturn:
  mov %fs:THREAD_SEGMENT, %r10
  mov SEGMENT_PREVIOUS(%r10), %r10
  ENTER_SEGMENT %r10, %r10
  lea -8(%rbp), %rsp
  mov (%rbp), %rbp
  ret $8

.Lcopy_arguments:
  add $15, %r11
  and $-16, %r11
1:
  push 8(%rbp, %r11)
  sub $8, %r11
  jnz 1b
  jmp .Lcall

.Ltoo_small:
  sub SEGMENT_LIMIT(%rax), %r10
.Lextend:
  mov $lowgo_extendStack, %eax
  call callKeepingRegisters
  jmp .Lenter

// The check failed because the goroutine is asked to yield, and perhaps for lack of room as well.
.Lrequested:
  mov %fs:THREAD_SEGMENT, %rax
  cmpq $0, SEGMENT_LIMIT(%rax)
  je .Lcheck_room
  cmpq $0, %fs:THREAD_PINS
  jne .Lcheck_room
  push %r10
  mov -8(%rbp), %r10
  mov $lowgo_isGoCode, %eax
  call callKeepingRegisters
  pop %r10
  test %al, %al
  jz .Lcheck_room
  call lowgo_poll
.Lcheck_room:
  mov %fs:THREAD_SEGMENT, %rax
  mov SEGMENT_LIMIT(%rax), %rax
  test %rax, %rax
  jnz 1f
  mov %rax, %fs:THREAD_STACK_LIMIT
1:
  add %r10, %rax
  cmp %rsp, %rax
  jae .Lgrow
  pop %rax
  pop %r10
  pop %rbp
  inc %r10
  jmp *%r10

// As __morestack, for a caller that knows that it lacks room.
growUnconditionally:
  MAKE_FRAME
  jmp .Lgrow

// Calls the function at RAX with the argument R10, on the system stack. Changes only RAX, the result.
.p2align 4
callKeepingRegisters:
  push %rbx
  mov %rsp, %rbx
  push %fs:THREAD_SEGMENT
  ENTER_SYSTEM_STACK
  .irp register, SCRATCH_REGISTERS
  push %\register
  .endr
  sub $256, %rsp
  .irp n, VECTORS
  movaps %xmm\n, 16 * \n(%rsp)
  .endr
  mov %r10, %rdi
  mov -8(%rbx), %rsi
  call *%rax
  mov -8(%rbx), %rcx
  .irp n, VECTORS
  movaps 16 * \n(%rsp), %xmm\n
  .endr
  add $256, %rsp
  ENTER_SEGMENT %rcx, %rcx
  .irp register, SCRATCH_REGISTERS_REVERSED
  pop %\register
  .endr
  mov %rbx, %rsp
  pop %rbx
  ret
.globl lowgo_morestackEnd
lowgo_morestackEnd:
END __morestack

// Lets the scheduler stop or preempt the goroutine. The registers go on its stack, where the collector finds them.
FUNCTION lowgo_poll
  push %rbp
  mov %rsp, %rbp
  FRAME_IS_LINKED
  push %r10
  push %r11
  mov %fs:THREAD_SEGMENT, %r10
  mov SEGMENT_LIMIT(%r10), %r10
  test %r10, %r10
  jz 2f
  cmpq $0, %fs:THREAD_PINS
  jne 2f
  movq $0, %fs:THREAD_YIELD_REQUEST
  mov %r10, %fs:THREAD_STACK_LIMIT
  call yieldKeepingRegisters
2:
  pop %r11
  pop %r10
  pop %rbp
  ret
END lowgo_poll

FUNCTION yieldKeepingRegisters
  add $POLL_STACK_BYTES, %r10
  cmp %r10, %rsp
  ja 1f
  mov $POLL_STACK_BYTES, %r10d
  xor %r11d, %r11d
  call growUnconditionally
  ret
1:
  push %rbp
  mov %rsp, %rbp
  FRAME_IS_LINKED
  .irp register, rax, SCRATCH_REGISTERS
  push %\register
  .endr
  sub $VECTOR_STATE_BYTES, %rsp
  and $-64, %rsp
  // XRSTOR needs a clean header, and the collector would take what the unused parts hold for pointers.
  mov %rsp, %rdi
  mov $VECTOR_STATE_BYTES / 8, %ecx
  xor %eax, %eax
  rep stosq
  cmpb $0, lowgo_hasXsave(%rip)
  je 2f
  mov $VECTOR_STATE, %eax
  xor %edx, %edx
  xsave (%rsp)
  call lowgo_preempt
  mov $VECTOR_STATE, %eax
  xor %edx, %edx
  xrstor (%rsp)
  jmp 3f
2:
  fxsave (%rsp)
  call lowgo_preempt
  fxrstor (%rsp)
3:
  lea -72(%rbp), %rsp
  .irp register, SCRATCH_REGISTERS_REVERSED, rax
  pop %\register
  .endr
  pop %rbp
  ret
END yieldKeepingRegisters
