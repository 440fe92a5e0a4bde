/* Linked into a program with switched edits. It reads the order that runner/src/api/trial.rs writes for each run.
 *
 * It makes raw system calls, since contest code often has globals named `read` or `write`. */
#define _GNU_SOURCE
#include <fcntl.h>
#include <stdio.h>
#include <sys/syscall.h>
#include <sys/time.h>
#include <unistd.h>

#include "stress_trial.h"

enum { MOST_LINES = 1 << 16, MOST_VALUES = 2000, MICROS = 1000000 };

int stress_edit;
static long notes = -1;
static char is_noted[MOST_LINES];

/* A line is written at once, so that a crash or a kill loses nothing. */
int stress_reach(int line) {
    if (notes >= 0 && line < MOST_LINES && !is_noted[line]) {
        char text[16];
        is_noted[line] = 1;
        syscall(SYS_write, notes, text, snprintf(text, sizeof text, "%d\n", line));
    }
    return 1;
}

void stress_watch(int line, const char *name, long double value) {
    static int noted;
    if (notes >= 0 && noted++ < MOST_VALUES) {
        char text[160];
        const int digits = value > -1e19L && value < 1e19L && value == (long long)value ? 19 : 9;
        syscall(SYS_write, notes, text, snprintf(text, sizeof text, "%d %.80s %.*Lg\n", line, name, digits, value));
    }
}

/* This runs after the fork server's constructor, and so once for each case, but before the program's own. */
__attribute__((constructor(102))) static void begin(void) {
    char order[64] = {0};
    long long micros = 0;
    int takes_notes = 0;
    const long file = syscall(SYS_openat, AT_FDCWD, ".stress-trial", O_RDONLY);
    if (file < 0) {
        return;
    }
    syscall(SYS_read, file, order, sizeof order - 1);
    syscall(SYS_close, file);
    sscanf(order, "%d %lld %d", &stress_edit, &micros, &takes_notes);
    if (takes_notes) {
        notes = syscall(SYS_openat, AT_FDCWD, ".stress-lines", O_WRONLY | O_CREAT | O_TRUNC, 0600);
    }
    const struct itimerval timer = {{0, 0}, {micros / MICROS, micros % MICROS}};
    syscall(SYS_setitimer, ITIMER_PROF, &timer, NULL);
}
