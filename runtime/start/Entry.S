// The process's entry point. C++ can start only once %fs points at something with a stack limit.
#include "platform/Assembly.h"

#include <asm/prctl.h>
#include <asm/unistd.h>

FUNCTION _start
  mov $__NR_arch_prctl, %eax
  mov $ARCH_SET_FS, %edi
  mov $lowgo_bootBlock, %esi
  syscall
  xor %ebp, %ebp
  mov %rsp, %rdi
  and $-16, %rsp
  call lowgo_start
  ud2
END _start
