/* Linked into a program with switched edits. It reads the order that runner/src/api/trial.rs writes for each run. */
#define _GNU_SOURCE
#include <stdio.h>
#include <string.h>
#include <sys/time.h>

#include "stress_trial.h"

enum { MOST_LINES = 1 << 16, MOST_VALUES = 2000, MICROS = 1000000 };

int stress_edit;
static char is_noted[MOST_LINES];
static int takes_notes;

#if defined(__linux__) && !defined(STRESS_AS_MACOS)
/* These are raw system calls, since contest code often has globals named `read` or `write`. */
#include <fcntl.h>
#include <sys/syscall.h>
#include <unistd.h>

static void read_order(char *order, size_t most) {
    const long file = syscall(SYS_openat, AT_FDCWD, ".stress-trial", O_RDONLY);
    if (file >= 0) {
        syscall(SYS_read, file, order, most);
        syscall(SYS_close, file);
    }
}

static long notes;
#define open_notes() (notes = syscall(SYS_openat, AT_FDCWD, ".stress-lines", O_WRONLY | O_CREAT | O_TRUNC, 0600)) >= 0
#define write_note(text) syscall(SYS_write, notes, text, strlen(text))
#define set_timer(timer) syscall(SYS_setitimer, ITIMER_PROF, timer, NULL)
#else
static void read_order(char *order, size_t most) {
    FILE *file = fopen(".stress-trial", "rb");
    if (file) {
        order[fread(order, 1, most, file)] = '\0';
        fclose(file);
    }
}

static FILE *notes;
#define open_notes() (notes = fopen(".stress-lines", "wb")) != NULL
#define write_note(text) (fputs(text, notes), fflush(notes))
#define set_timer(timer) setitimer(ITIMER_PROF, timer, NULL)
#endif

/* A line is written at once, so that a crash or a kill loses nothing. */
int stress_reach(int line) {
    if (takes_notes && line < MOST_LINES && !is_noted[line]) {
        char text[16];
        is_noted[line] = 1;
        snprintf(text, sizeof text, "%d\n", line);
        write_note(text);
    }
    return 1;
}

void stress_watch(int line, const char *name, long double value) {
    static int noted;
    if (takes_notes && noted++ < MOST_VALUES) {
        char text[160];
        const int digits = value > -1e19L && value < 1e19L && value == (long long)value ? 19 : 9;
        snprintf(text, sizeof text, "%d %.80s %.*Lg\n", line, name, digits, value);
        write_note(text);
    }
}

/* This runs after the fork server's constructor, and so once for each case, but before the program's own. */
__attribute__((constructor(102))) static void begin(void) {
    char order[64] = {0};
    long long micros = 0;
    read_order(order, sizeof order - 1);
    if (sscanf(order, "%d %lld %d", &stress_edit, &micros, &takes_notes) != 3) {
        return;
    }
    takes_notes = takes_notes && open_notes();
    /* Windows has no such timer, so there stress ends the run a little later. */
#ifndef _WIN32
    const struct itimerval timer = {{0, 0}, {micros / MICROS, micros % MICROS}};
    set_timer(&timer);
#endif
}
