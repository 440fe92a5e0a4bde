/* A copy of all the memory that a process can write to, and the way back to it. */
#pragma once
#include <fcntl.h>
#include <sys/mman.h>

#include "protocol.h"

enum { PAGE = 4096, MOST_SPANS = 512, MOST_SAVED = 8 << 20, LONGEST_MAPS = 64 << 10, PAGEMAP_CHUNK = 4096 };
/* Copying this many untouched pages is quicker than dropping them and faulting them in again. */
enum { LONGEST_COPIED_GAP = 48 * PAGE };

struct span {
    uintptr_t start, length;
    /* Null for pages that the process has not written to. Dropping those restores them. */
    const char *copy;
};

struct snapshot {
    long heap_end;
    int span_count;
    struct span spans[MOST_SPANS];
    uintptr_t saved_bytes;
    char maps[LONGEST_MAPS];
    uint64_t pagemap[PAGEMAP_CHUNK];
    __attribute__((aligned(PAGE))) char saved[MOST_SAVED];
};

/* The library's memcpy reads settings from the very memory that is being restored. */
static void copy_bytes(void *to, const void *from, uintptr_t count) {
    __asm__ volatile("rep movsb" : "+D"(to), "+S"(from), "+c"(count) : : "memory");
}

static int add_span(struct snapshot *snapshot, uintptr_t start, uintptr_t end, int is_copied) {
    const uintptr_t length = end - start;
    if (length == 0) {
        return 1;
    }
    if (snapshot->span_count == MOST_SPANS || (is_copied && length > MOST_SAVED - snapshot->saved_bytes)) {
        return 0;
    }
    char *copy = is_copied ? snapshot->saved + snapshot->saved_bytes : 0;
    if (copy) {
        copy_bytes(copy, (const void *)start, length);
        snapshot->saved_bytes += length;
    }
    snapshot->spans[snapshot->span_count++] = (struct span){start, length, copy};
    return 1;
}

/* The bits say: in memory, swapped out, and still the file's own page. */
static int is_written(uint64_t pagemap_entry) { return pagemap_entry >> 62 && !(pagemap_entry >> 61 & 1); }

static int add_mapping(struct snapshot *snapshot, long pagemap, uintptr_t start, uintptr_t end) {
    uintptr_t copied_from = start, gap_from = start;
    for (uintptr_t page = start; page <= end; page += PAGE) {
        const uintptr_t place = (page - start) / PAGE % PAGEMAP_CHUNK, left = (end - page) / PAGE;
        const long wanted = 8 * (left < PAGEMAP_CHUNK ? (long)left : PAGEMAP_CHUNK);
        if (place == 0 && CALL(pread64, pagemap, snapshot->pagemap, wanted, page / PAGE * 8) != wanted) {
            return 0;
        }
        if (page < end && !is_written(snapshot->pagemap[place])) {
            continue;
        }
        if (page - gap_from > LONGEST_COPIED_GAP) {
            if (!add_span(snapshot, copied_from, gap_from, 1) || !add_span(snapshot, gap_from, page, 0)) {
                return 0;
            }
            copied_from = page;
        }
        gap_from = page + PAGE;
    }
    return add_span(snapshot, copied_from, end, 1);
}

/* Reads a number, and steps over the character after it. */
static uintptr_t take_hexadecimal(const char **text) {
    uintptr_t value = 0;
    for (char digit = *(*text)++; digit >= '0'; digit = *(*text)++) {
        value = value * 16 + (uintptr_t)(digit <= '9' ? digit - '0' : digit - 'a' + 10);
    }
    return value;
}

/* False if it cannot be taken. The caller must run on a shared mapping, since those are left out. */
static int take_snapshot(struct snapshot *snapshot, uintptr_t stack_pointer) {
    const long maps = CALL(open, "/proc/self/maps", O_RDONLY), pagemap = CALL(open, "/proc/self/pagemap", O_RDONLY);
    long length = 0, count;
    while ((count = CALL(read, maps, snapshot->maps + length, LONGEST_MAPS - length)) > 0) {
        length += count;
    }
    int is_whole = count == 0 && length < LONGEST_MAPS;
    uintptr_t previous_end = 0;
    /* Each line starts like "00400000-00401000 rw-p". */
    for (const char *line = snapshot->maps; is_whole && line < snapshot->maps + length;) {
        const uintptr_t start = take_hexadecimal(&line), end = take_hexadecimal(&line);
        if (line[1] == 'w' && line[3] == 'p') {
            is_whole = add_mapping(snapshot, pagemap, start, end);
        }
        if (start <= stack_pointer && stack_pointer < end) {
            /* The stack grows down into this room. */
            is_whole &= add_span(snapshot, previous_end, start, 0);
        }
        previous_end = end;
        while (*line++ != '\n') {
        }
    }
    snapshot->heap_end = CALL(brk, 0);
    CALL(close, maps);
    CALL(close, pagemap);
    return is_whole;
}

static void restore_snapshot(const struct snapshot *snapshot) {
    CALL(brk, snapshot->heap_end);
    for (const struct span *span = snapshot->spans; span < snapshot->spans + snapshot->span_count; span++) {
        if (span->copy) {
            copy_bytes((void *)span->start, span->copy, span->length);
        } else {
            CALL(madvise, span->start, span->length, MADV_DONTNEED);
        }
    }
}
