/* What a run may change outside its memory, and how each change is undone.
 *
 * A seccomp filter lets through the system calls that leave no trace, and sends every other one here. */
#pragma once
#include <fcntl.h>
#include <linux/filter.h>
#include <linux/seccomp.h>
#include <signal.h>
#include <stddef.h>
#include <sys/mman.h>
#include <sys/prctl.h>
#include <sys/time.h>
#include <time.h>

#include "protocol.h"

enum { MOST_MAPPINGS = 1024, MOST_DESCRIPTORS = 64, SIGNALS = 32, SIGNAL_SET_BYTES = 8 };
/* Copies of standard input, output and error start at this descriptor. */
enum { SPARE_STREAMS = 203 };

struct changes {
    int mapping_count;
    struct {
        uintptr_t start, length;
    } mappings[MOST_MAPPINGS];
    /* One bit for each descriptor that was opened, closed or replaced. */
    uint64_t descriptors;
    /* One bit for each signal whose action was changed. */
    uint32_t signals;
    uint64_t first_actions[SIGNALS][4];
    int has_set_timer, may_have_made_file;
};

static int is_own_mapping(const struct changes *changes, uintptr_t start, uintptr_t length) {
    for (int index = changes->mapping_count - 1; index >= 0; index--) {
        const uintptr_t own_start = changes->mappings[index].start, own_length = changes->mappings[index].length;
        if (start >= own_start && length <= own_length && start - own_start <= own_length - length) {
            return 1;
        }
    }
    return 0;
}

static int is_tracked(long descriptor) { return descriptor >= 0 && descriptor < MOST_DESCRIPTORS; }

/* Whether a call can be undone. A run that makes any other call is made again in a fork. */
static int can_undo(const struct changes *changes, long number, const long *arguments) {
    const int has_room = changes->mapping_count < MOST_MAPPINGS;
    switch (number) {
    case SYS_mmap:
        return has_room && !(arguments[3] & MAP_FIXED);
    case SYS_mremap:
        return has_room && !(arguments[3] & MREMAP_FIXED) && is_own_mapping(changes, arguments[0], arguments[1]);
    case SYS_munmap:
    case SYS_mprotect:
        return is_own_mapping(changes, arguments[0], arguments[1]);
    case SYS_openat:
        /* If the run is made again, it must find the file as it would have. */
        return changes->descriptors >> (MOST_DESCRIPTORS - 1) == 0 &&
               ((arguments[2] & O_ACCMODE) == O_RDONLY || arguments[2] & O_TRUNC);
    case SYS_close:
        return is_tracked(arguments[0]);
    case SYS_dup2:
    case SYS_dup3:
        return is_tracked(arguments[1]);
    case SYS_rt_sigaction:
        return arguments[0] > 0 && arguments[0] < SIGNALS && arguments[0] != SIGSYS;
    case SYS_setitimer:
        return arguments[0] == ITIMER_PROF;
    /* These are harmless as long as they only ask. */
    case SYS_sigaltstack:
        return !arguments[0];
    case SYS_prlimit64:
        return !arguments[2];
    case SYS_fcntl:
        return arguments[1] == F_GETFD || arguments[1] == F_GETFL;
    /* The clocks of CPU time would count the earlier runs too. */
    case SYS_clock_gettime:
        return arguments[0] == CLOCK_REALTIME || arguments[0] == CLOCK_MONOTONIC;
    default:
        return 0;
    }
}

/* Makes a call that can be undone, and notes how. */
static long make_change(struct changes *changes, long number, const long *arguments) {
    if (number == SYS_rt_sigaction && arguments[1] && !(changes->signals >> arguments[0] & 1)) {
        changes->signals |= 1U << arguments[0];
        CALL(rt_sigaction, arguments[0], 0, changes->first_actions[arguments[0]], SIGNAL_SET_BYTES);
    }
    const long result =
        stress_system_call(number, arguments[0], arguments[1], arguments[2], arguments[3], arguments[4], arguments[5]);
    if (result < 0) {
        return result;
    }
    if (number == SYS_mmap || number == SYS_mremap) {
        changes->mappings[changes->mapping_count].start = result;
        changes->mappings[changes->mapping_count++].length = arguments[number == SYS_mmap ? 1 : 2];
    } else if (number == SYS_openat || number == SYS_dup2 || number == SYS_dup3 || number == SYS_close) {
        changes->descriptors |= 1ULL << (number == SYS_close ? arguments[0] : result) % MOST_DESCRIPTORS;
    }
    changes->may_have_made_file |= number == SYS_openat && arguments[2] & (O_CREAT | O_TRUNC);
    changes->has_set_timer |= number == SYS_setitimer;
    return result;
}

static void undo_changes(struct changes *changes) {
    static const struct itimerval STOPPED;
    if (changes->has_set_timer) {
        CALL(setitimer, ITIMER_PROF, &STOPPED);
    }
    for (int index = 0; index < changes->mapping_count; index++) {
        CALL(munmap, changes->mappings[index].start, changes->mappings[index].length);
    }
    for (; changes->descriptors; changes->descriptors &= changes->descriptors - 1) {
        const int descriptor = __builtin_ctzll(changes->descriptors);
        descriptor <= STDERR_FILENO ? CALL(dup2, SPARE_STREAMS + descriptor, descriptor) : CALL(close, descriptor);
    }
    for (; changes->signals; changes->signals &= changes->signals - 1) {
        const int number = __builtin_ctz(changes->signals);
        CALL(rt_sigaction, number, changes->first_actions[number], 0, SIGNAL_SET_BYTES);
    }
    changes->mapping_count = changes->has_set_timer = changes->may_have_made_file = 0;
}

#define LOAD(field, word) BPF_STMT(BPF_LD | BPF_W | BPF_ABS, offsetof(struct seccomp_data, field) + 4 * (word))
#define UNLESS_EQUAL(value, skipped) BPF_JUMP(BPF_JMP | BPF_JEQ | BPF_K, (uint32_t)(value), 0, skipped)
#define DECIDE(action) BPF_STMT(BPF_RET | BPF_K, SECCOMP_RET_##action)
#define ALLOW(name) UNLESS_EQUAL(SYS_##name, 1), DECIDE(ALLOW)

/* From now on, a call that could leave a trace raises SIGSYS. False if the system allows no filter. */
static int watch_for_changes(void) {
    const uint64_t host = (uintptr_t)stress_after_system_call;
    struct sock_filter rules[] = {
        LOAD(instruction_pointer, 0), UNLESS_EQUAL(host, 3),
        LOAD(instruction_pointer, 1), UNLESS_EQUAL(host >> 32, 1), DECIDE(ALLOW),
        LOAD(nr, 0),
        ALLOW(read), ALLOW(write), ALLOW(readv), ALLOW(writev), ALLOW(pread64), ALLOW(lseek), ALLOW(poll),
        ALLOW(fstat), ALLOW(newfstatat), ALLOW(statx), ALLOW(access), ALLOW(readlink), ALLOW(getcwd), ALLOW(ioctl),
        ALLOW(brk), ALLOW(futex), ALLOW(rt_sigreturn), ALLOW(getrandom), ALLOW(gettid), ALLOW(sysinfo),
        ALLOW(sched_getaffinity), ALLOW(time), ALLOW(gettimeofday), ALLOW(nanosleep), ALLOW(clock_nanosleep),
        DECIDE(TRAP),
    };
    const struct sock_fprog filter = {sizeof rules / sizeof *rules, rules};
    for (int stream = 0; stream <= STDERR_FILENO; stream++) {
        CALL(dup2, stream, SPARE_STREAMS + stream);
    }
    /* Without the flag, older kernels slow the program down to guard against speculation. */
    return CALL(prctl, PR_SET_NO_NEW_PRIVS, 1) == 0 &&
           CALL(seccomp, SECCOMP_SET_MODE_FILTER, SECCOMP_FILTER_FLAG_SPEC_ALLOW, &filter) == 0;
}
