// Raw Linux system calls. They keep the worker, so one that may block goes through scheduler/Blocking.h.
#pragma once

#include "platform/Base.h"

#include <asm/unistd.h>
#include <linux/errno.h>

namespace lowgo::platform {

template <class T> LOWGO_INLINE Word syscallWord(T value) {
  if constexpr (std::is_null_pointer_v<T>)
    return 0;
  else if constexpr (std::is_pointer_v<T>)
    return reinterpret_cast<Word>(value);
  else
    return static_cast<Word>(value);
}

/// `number` is one of the __NR_ constants. Returns the result, or an error number negated.
template <class... Arguments> LOWGO_INLINE Int syscall(Int number, Arguments... arguments) {
  const Word words[6] = {syscallWord(arguments)...};
  register Word fourth asm("r10") = words[3];
  register Word fifth asm("r8") = words[4];
  register Word sixth asm("r9") = words[5];
  asm volatile("syscall"
               : "+a"(number)
               : "D"(words[0]), "S"(words[1]), "d"(words[2]), "r"(fourth), "r"(fifth), "r"(sixth)
               : "rcx", "r11", "memory");
  return number;
}

/// A call as Go code describes it.
struct SystemCall {
  Int number;
  Word arguments[6];

  LOWGO_INLINE Int make() const {
    return syscall(number, arguments[0], arguments[1], arguments[2], arguments[3], arguments[4],
                   arguments[5]);
  }
};

} // namespace lowgo::platform
