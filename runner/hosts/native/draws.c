/* Records or replays the random draws of a C or C++ generator. src/draws.rs describes the two files.
 * This file takes over rand() and random(); engines.cpp takes over the sources that C++ adds. */
#include "draws.h"

#include <stdio.h>
#include <stdlib.h>

static FILE *script;
static FILE *record;
static struct {
    uint64_t replays, tail, draws_left;
} header;

static void open_files(void) {
    if (script) {
        return;
    }
    script = fopen("stress-script", "rb");
    record = fopen("stress-record", "wb");
    if (!script || !record || fread(&header, sizeof header, 1, script) != 1) {
        _Exit(1);
    }
}

/* SplitMix64. */
uint64_t stress_tail(uint64_t max) {
    open_files();
    uint64_t bits = header.tail += 0x9e3779b97f4a7c15U;
    bits = (bits ^ (bits >> 30)) * 0xbf58476d1ce4e5b9U;
    bits = (bits ^ (bits >> 27)) * 0x94d049bb133111ebU;
    bits ^= bits >> 31;
    return max == UINT64_MAX ? bits : bits % (max + 1);
}

uint64_t stress_draw(uint64_t natural, uint64_t max) {
    open_files();
    if (header.draws_left-- == 0) {
        _Exit(1);
    }
    uint64_t value = natural;
    if (header.replays && fread(&value, sizeof value, 1, script) != 1) {
        value = stress_tail(max);
    }
    const uint64_t entry[] = {value < max ? value : max, max};
    if (fwrite(entry, sizeof entry, 1, record) != 1) {
        _Exit(1);
    }
    return entry[0];
}

/* The linker's --wrap option dictates these names. */
int __real_rand(void);
long __real_random(void);

int __wrap_rand(void) { return (int)stress_draw((uint64_t)__real_rand(), RAND_MAX); }

long __wrap_random(void) { return (long)stress_draw((uint64_t)__real_random(), INT32_MAX); }
