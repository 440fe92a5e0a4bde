/* Linked into a sanitized C or C++ program, to fill its unset variables and to sample its stack. */
#define _GNU_SOURCE
#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/time.h>

enum { INTERVAL_MICROS = 20000 };

void __sanitizer_print_stack_trace(void);

static unsigned long first_junk, end_of_junk;
static unsigned junk_byte;

void stress_fill(unsigned long variable, void *place, unsigned long size) {
    memset(place, first_junk <= variable && variable < end_of_junk ? (int)junk_byte : 0, size);
}

#ifndef _WIN32
/* This is not safe in a signal handler, but at worst it spoils a run that decides no verdict. */
static void print_stack(int signal_number) {
    (void)signal_number;
    fputs("Stack (most recent call first):\n", stderr);
    __sanitizer_print_stack_trace();
}
#endif

__attribute__((constructor(101))) static void start(void) {
    const char *junk = getenv("STRESS_JUNK");
    if (junk && sscanf(junk, "%lu %lu %u", &first_junk, &end_of_junk, &junk_byte) != 3) {
        abort();
    }
#ifndef _WIN32
    if (getenv("STRESS_SAMPLER")) {
        const struct sigaction action = {.sa_handler = print_stack, .sa_flags = SA_RESTART};
        const struct itimerval timer = {{0, INTERVAL_MICROS}, {0, INTERVAL_MICROS}};
        sigaction(SIGPROF, &action, NULL);
        setitimer(ITIMER_PROF, &timer, NULL);
    }
#endif
}
