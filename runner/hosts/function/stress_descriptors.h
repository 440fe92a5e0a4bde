/* The calls with which a harness moves standard output. They have names of their own, since contest code often has
 * globals named `dup` or `close`. */
#pragma once

#ifdef __cplusplus
extern "C" {
#define STRESS_NO_THROW noexcept
#else
#define STRESS_NO_THROW
#endif

#if defined(__linux__) && !defined(STRESS_AS_MACOS)
#include <sys/syscall.h>
long syscall(long, ...) STRESS_NO_THROW;
#define stress_dup(from) syscall(SYS_dup, from)
#define stress_dup2(from, to) syscall(SYS_dup3, from, to, 0)
#define stress_close(descriptor) syscall(SYS_close, descriptor)
#else
#define STRESS_QUOTED(word) #word
#define STRESS_SYMBOL(prefix, name) STRESS_QUOTED(prefix) name
#ifdef _WIN32
#define STRESS_CALLS(name) __asm__(STRESS_SYMBOL(__USER_LABEL_PREFIX__, "_" name))
#else
#define STRESS_CALLS(name) __asm__(STRESS_SYMBOL(__USER_LABEL_PREFIX__, name))
#endif
int stress_dup(int) STRESS_CALLS("dup");
int stress_dup2(int, int) STRESS_CALLS("dup2");
int stress_close(int) STRESS_CALLS("close");
#endif

#ifdef __cplusplus
}
#endif
