/* The warm host for C and C++. Linked into the program, it forks a fresh copy for each case before
 * the program's own constructors run. docs/architecture.md describes the protocol.
 *
 * It makes raw system calls, since contest code often has globals named `read` or `write`. */
#define _GNU_SOURCE
#include <errno.h>
#include <signal.h>
#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/resource.h>
#include <sys/syscall.h>
#include <sys/wait.h>
#include <unistd.h>

enum { REQUESTS = 200, REPLIES = 201, NO_SEED = -1 };

static void reply(int64_t status, int64_t micros, int64_t peak_kb, int64_t spent) {
    const int64_t message[] = {status, micros, peak_kb, spent};
    if (syscall(SYS_write, REPLIES, message, sizeof message) != (long)sizeof message) {
        _exit(1);
    }
}

static int64_t in_micros(struct timeval span) {
    return (int64_t)span.tv_sec * 1000000 + span.tv_usec;
}

static void await_and_reply(pid_t child) {
    int status = 0;
    struct rusage usage;
    while (syscall(SYS_wait4, child, &status, 0, &usage) < 0) {
        if (errno != EINTR) {
            _exit(1);
        }
    }
    const int has_strays = syscall(SYS_wait4, -1, NULL, WNOHANG, NULL) >= 0;
    reply(status, in_micros(usage.ru_utime) + in_micros(usage.ru_stime), usage.ru_maxrss, has_strays);
}

/* std::cout and its flush(), which are null in a program that has neither. */
extern char cxx_cout __asm__("_ZSt4cout") __attribute__((weak));
extern void cxx_flush(void *stream) __asm__("_ZNSo5flushEv") __attribute__((weak));

/* Shows what a program that waits for input has left in its buffers. */
static void flush_and_exit(int number) {
    if (cxx_flush && &cxx_cout) {
        cxx_flush(&cxx_cout);
    }
    fflush(stdout);
    _exit(number);
}

/* glibc passes main's arguments to constructors, and 101 is the earliest priority open to programs. */
__attribute__((constructor(101))) static void serve(int argc, char **argv) {
    static char seed_text[24];
    if (getenv("STRESS_FLUSH")) {
        struct sigaction action;
        __builtin_memset(&action, 0, sizeof action);
        action.sa_handler = flush_and_exit;
        sigaction(SIGTERM, &action, NULL);
    }
    if (!getenv("STRESS_SERVE")) {
        return;
    }
    unsetenv("STRESS_SERVE");
    reply(syscall(SYS_getpid), 0, 0, 0);

    int64_t seed = NO_SEED;
    while (syscall(SYS_read, REQUESTS, &seed, sizeof seed) == (long)sizeof seed) {
        if (seed != NO_SEED && argc > 1) {
            snprintf(seed_text, sizeof seed_text, "%lld", (long long)seed);
            argv[argc - 1] = seed_text;
        }
        const pid_t child = fork();
        if (child < 0) {
            break;
        }
        if (child == 0) {
            syscall(SYS_close, REQUESTS);
            syscall(SYS_close, REPLIES);
            return;
        }
        await_and_reply(child);
    }
    _exit(0);
}
