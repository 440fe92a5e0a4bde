/* A copy of all the memory that a process can write to, and the way back to it. */
#pragma once
#include <emmintrin.h>
#include <fcntl.h>
#include <sys/mman.h>
#include <sys/prctl.h>

#include "protocol.h"

enum { PAGE = 4096, MOST_SPANS = 512, MOST_SAVED = 8 << 20, LONGEST_MAPS = 64 << 10, PAGEMAP_CHUNK = 4096 };
/* Checking this many blank pages is quicker than dropping them and faulting them in again. */
enum { LONGEST_CHECKED_GAP = 48 * PAGE };
/* Most runs keep within this much stack. Any more is dropped. */
enum { CHECKED_STACK = 6 * PAGE };

/* How a span is restored. A page that is dropped reads again as zeros, or as its file has it. */
enum manner { COPY, CLEAR, DROP };

struct span {
    uintptr_t start, end;
    enum manner manner;
    const char *copy;
};

struct snapshot {
    long heap_end;
    int span_count;
    struct span spans[MOST_SPANS];
    uintptr_t saved_bytes;
    char maps[LONGEST_MAPS];
    uint64_t pagemap[PAGEMAP_CHUNK];
    __attribute__((aligned(PAGE))) char blank[PAGE], saved[MOST_SAVED];
};

/* The library's memcpy reads settings from the very memory that is being restored. */
static void copy_bytes(void *to, const void *from, uintptr_t count) {
    __asm__ volatile("rep movsb" : "+D"(to), "+S"(from), "+c"(count) : : "memory");
}

static int is_blank(uintptr_t page) {
    const __m128i *parts = (const __m128i *)page;
    __m128i bits = _mm_setzero_si128();
    for (int part = 0; part < PAGE / 16; part += 4) {
        bits |= (parts[part] | parts[part + 1]) | (parts[part + 2] | parts[part + 3]);
    }
    return !(bits[0] | bits[1]);
}

static int add_span(struct snapshot *snapshot, uintptr_t start, uintptr_t end, enum manner manner) {
    struct span *next = snapshot->spans + snapshot->span_count;
    char *copy = snapshot->saved + snapshot->saved_bytes;
    if (snapshot->span_count == MOST_SPANS || (manner == COPY && end - start > MOST_SAVED - snapshot->saved_bytes)) {
        return 0;
    }
    if (manner == COPY) {
        copy_bytes(copy, (const void *)start, end - start);
        snapshot->saved_bytes += end - start;
    }
    if (snapshot->span_count > 0 && next[-1].end == start && next[-1].manner == manner) {
        next[-1].end = end;
    } else {
        *next = (struct span){start, end, manner, copy};
        snapshot->span_count++;
    }
    return 1;
}

static int add_pages(struct snapshot *snapshot, uintptr_t start, uintptr_t end) {
    int has_room = 1;
    for (uintptr_t page = start; page < end; page += PAGE) {
        has_room &= add_span(snapshot, page, page + PAGE, is_blank(page) ? CLEAR : COPY);
    }
    return has_room;
}

/* The bits say: in memory, swapped out, and still the file's own page. */
static int is_written(uint64_t pagemap_entry) { return pagemap_entry >> 62 && !(pagemap_entry >> 61 & 1); }

static int add_mapping(struct snapshot *snapshot, long pagemap, uintptr_t start, uintptr_t end) {
    uintptr_t kept_from = start, gap_from = start;
    for (uintptr_t page = start; page <= end; page += PAGE) {
        const uintptr_t place = (page - start) / PAGE % PAGEMAP_CHUNK, left = (end - page) / PAGE;
        const long wanted = 8 * (left < PAGEMAP_CHUNK ? (long)left : PAGEMAP_CHUNK);
        if (place == 0 && CALL(pread64, pagemap, snapshot->pagemap, wanted, page / PAGE * 8) != wanted) {
            return 0;
        }
        if (page < end && !is_written(snapshot->pagemap[place])) {
            continue;
        }
        if (page - gap_from > LONGEST_CHECKED_GAP) {
            if (!add_pages(snapshot, kept_from, gap_from) || !add_span(snapshot, gap_from, page, DROP)) {
                return 0;
            }
            kept_from = page;
        }
        gap_from = page + PAGE;
    }
    return add_pages(snapshot, kept_from, end);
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
    /* A huge page could bring back a dropped page with no page fault. */
    CALL(prctl, PR_SET_THP_DISABLE, 1);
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
        if (start <= stack_pointer && stack_pointer < end) {
            /* The stack grows down into the room before it. */
            const uintptr_t wanted = stack_pointer / PAGE * PAGE - CHECKED_STACK, low = wanted > start ? wanted : start;
            is_whole = add_span(snapshot, previous_end, low, DROP) && add_pages(snapshot, low, end);
        } else if (line[1] == 'w' && line[3] == 'p') {
            is_whole = add_mapping(snapshot, pagemap, start, end);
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

/* To use a dropped page takes a page fault, so after a run with none there is nothing to drop. */
static void restore_snapshot(const struct snapshot *snapshot, int has_faulted) {
    CALL(brk, snapshot->heap_end);
    for (const struct span *span = snapshot->spans; span < snapshot->spans + snapshot->span_count; span++) {
        if (span->manner == COPY) {
            copy_bytes((void *)span->start, span->copy, span->end - span->start);
        } else if (span->manner == DROP && has_faulted) {
            CALL(madvise, span->start, span->end - span->start, MADV_DONTNEED);
        } else if (span->manner == CLEAR) {
            for (uintptr_t page = span->start; page < span->end; page += PAGE) {
                if (!is_blank(page)) {
                    copy_bytes((void *)page, snapshot->blank, PAGE);
                }
            }
        }
    }
}
