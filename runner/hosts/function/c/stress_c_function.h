/* The harness for a C function: one JSON value on a line for each argument, and the result as JSON.
 * stress has checked the input against the signature, so this checks nothing.
 *
 * A type is a `[` for each list, and then a letter: c char, s string, b bool, h short, i int, l 64 bits, H I and L
 * the same without a sign, d double, N ListNode or T TreeNode. */
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "stress_descriptors.h"

/* The end of the program's globals, if `items` lies among them, and the size of a block from `malloc`. */
#if defined(__APPLE__)
#include <mach-o/getsect.h>
#include <mach-o/ldsyms.h>
#include <malloc/malloc.h>
static inline char *stress_end_of_globals(char *items) {
    unsigned long size = 0;
    char *start = (char *)getsegmentdata(&_mh_execute_header, "__DATA", &size);
    return malloc_size(items) == 0 && items < start + size ? start + size : NULL;
}
#define stress_block_size malloc_size
#elif defined(_WIN32)
#include <malloc.h>
extern char stress_image __asm__(STRESS_SYMBOL(__USER_LABEL_PREFIX__, "__ImageBase")), stress_last __asm__("__bss_end__");
#define stress_end_of_globals(items) (&stress_image <= (items) && (items) < &stress_last ? &stress_last : NULL)
#define stress_block_size _msize
#else
#include <malloc.h>
extern char _end;
#define stress_end_of_globals(items) ((items) < &_end ? &_end : NULL)
#define stress_block_size malloc_usable_size
#endif

enum { STRESS_MOST_NODES = 2000000, STRESS_MOST_STATIC_ITEMS = 100000, STRESS_UNSIZED = -1 };

/* It lies as both ListNode and TreeNode do. */
struct __attribute__((may_alias)) stress_node {
    int value;
    struct stress_node *links[2];
};

/* Any one value. A list is its `pointer`. */
union stress_value {
    char c;
    _Bool b;
    short h;
    int i;
    long long l;
    double d;
    void *pointer;
};

struct stress_argument {
    union stress_value value;
    int length, *row_lengths;
};

static char *stress_at;
static FILE *stress_out;

static inline size_t stress_size(const char *type) {
    return strchr("cb", *type) ? 1 : strchr("hH", *type) ? 2 : strchr("iI", *type) ? 4 : 8;
}

static inline void *stress_resized(void *memory, size_t bytes) {
    void *resized = realloc(memory, bytes);
    if (!resized && bytes) abort();
    return resized;
}

static inline char stress_next(void) {
    stress_at += strspn(stress_at, " ,\n");
    return *stress_at;
}

/* Prints go to standard error from here on. */
static inline void stress_begin(void) {
    size_t length = 0;
    for (size_t room = 4096; !feof(stdin) && !ferror(stdin); room *= 2) {
        stress_at = stress_resized(stress_at, room + 1);
        length += fread(stress_at + length, 1, room - length, stdin);
    }
    if (length == 0) exit(1);
    stress_at[length] = '\0';
    stress_out = fdopen(stress_dup(1), "w");
    stress_dup2(2, 1);
}

static inline void stress_end(void) {
    fflush(stdout);
    stress_dup2(fileno(stress_out), 1);
    fclose(stress_out);
}

static inline char *stress_read_text(void) {
    char *start = ++stress_at, *end = start;
    for (; *stress_at != '"'; ++stress_at) {
        if (*stress_at != '\\') {
            *end++ = *stress_at;
        } else if (*++stress_at == 'u') {
            const char digits[] = {stress_at[3], stress_at[4], '\0'};
            *end++ = (char)strtol(digits, NULL, 16);
            stress_at += 4;
        } else {
            *end++ = *stress_at == 'n' ? '\n' : *stress_at == 't' ? '\t' : *stress_at;
        }
    }
    ++stress_at;
    char *text = memcpy(stress_resized(NULL, end - start + 1), start, end - start);
    text[end - start] = '\0';
    return text;
}

static inline struct stress_argument stress_read(const char *type);

/* With no spare room, the sanitizers see an index just past the end. */
static inline struct stress_argument stress_read_list(const char *item) {
    struct stress_argument list = {{0}, 0, NULL};
    const size_t size = stress_size(item);
    char *items = NULL;
    int room = 0;
    for (++stress_at; stress_next() != ']'; ++list.length) {
        const struct stress_argument read = stress_read(item);
        if (list.length == room) {
            room = 2 * room + 1;
            items = stress_resized(items, room * size);
            list.row_lengths = stress_resized(list.row_lengths, room * sizeof(int));
        }
        memcpy(items + list.length * size, &read.value, size);
        list.row_lengths[list.length] = read.length;
    }
    ++stress_at;
    list.value.pointer = stress_resized(items, list.length * size);
    if (!list.row_lengths) list.row_lengths = calloc(1, sizeof(int));
    return list;
}

static inline void *stress_read_nodes(int links) {
    const struct stress_argument list = stress_read_list("n");
    struct stress_node **nodes = list.value.pointer;
    for (int place = 0, child = 1; place < list.length; ++place) {
        for (int link = 0; nodes[place] && link < links && child < list.length; ++link) {
            nodes[place]->links[link] = nodes[child++];
        }
    }
    return list.length ? nodes[0] : NULL;
}

static inline struct stress_argument stress_read(const char *type) {
    struct stress_argument read = {{0}, 0, NULL};
    union stress_value *value = &read.value;
    const char first = stress_next();
    if (*type == '[') return stress_read_list(type + 1);
    if (*type == 'N' || *type == 'T') {
        value->pointer = stress_read_nodes(*type == 'N' ? 1 : 2);
    } else if (*type == 's') {
        value->pointer = stress_read_text();
    } else if (*type == 'c') {
        value->c = *stress_read_text();
    } else if (first == 't' || first == 'f' || first == 'n') {
        value->l = first == 't';
        stress_at += first == 'f' ? 5 : 4;
    } else if (*type == 'n') {
        struct stress_node *node = value->pointer = calloc(1, sizeof *node);
        node->value = (int)strtol(stress_at, &stress_at, 10);
    } else if (*type == 'd') {
        value->d = strtod(stress_at, &stress_at);
    } else {
        /* A narrower integer is the first bytes of this one. */
        value->l = (long long)strtoull(stress_at, &stress_at, 10);
    }
    return read;
}

static inline void stress_fail(const char *message) {
    fprintf(stderr, "%s\n", message);
    abort();
}

static inline void stress_write_text(const char *text, size_t length) {
    fputc('"', stress_out);
    for (; length--; ++text) {
        const int is_control = (unsigned char)*text < ' ';
        fprintf(stress_out, is_control ? "\\u%04x" : *text == '"' || *text == '\\' ? "\\%c" : "%c", *text);
    }
    fputc('"', stress_out);
}

static inline void stress_write_nodes(struct stress_node *first, int links) {
    size_t room = 4, count = 1;
    struct stress_node **nodes = malloc(room * sizeof *nodes);
    nodes[0] = first;
    for (size_t place = 0; place < count; ++place) {
        if (count > STRESS_MOST_NODES) stress_fail("the returned nodes form a cycle");
        if (count + 2 > room) nodes = stress_resized(nodes, (room *= 2) * sizeof *nodes);
        for (int link = 0; nodes[place] && link < links; ++link) nodes[count++] = nodes[place]->links[link];
    }
    while (count && !nodes[count - 1]) --count;
    fputc('[', stress_out);
    for (size_t place = 0; place < count; ++place) {
        fputs(place ? ", " : "", stress_out);
        nodes[place] ? fprintf(stress_out, "%d", nodes[place]->value) : fputs("null", stress_out);
    }
    fputc(']', stress_out);
}

/* The fewest digits that give the same number again, as the other languages print it. */
static inline void stress_write_real(double number) {
    char text[40];
    for (int digits = 15; digits <= 17; ++digits) {
        snprintf(text, sizeof text, "%.*g", digits, number);
        if (strtod(text, NULL) == number) break;
    }
    fprintf(stress_out, "%s%s", text, text[strspn(text, "-0123456789")] ? "" : ".0");
}

/* How many items an array that has no length may hold: as far as its memory goes, or to its first null pointer. */
static inline long stress_room(char *items, const char *item) {
    if (!items) return 0;
    const char *end = stress_end_of_globals(items);
    const size_t bytes = end ? (size_t)(end - items) : stress_block_size(items);
    long room = bytes / stress_size(item), length = 0;
    if (end && room > STRESS_MOST_STATIC_ITEMS) room = STRESS_MOST_STATIC_ITEMS;
    if (*item != '[' && *item != 's') return room;
    while (length < room && ((char **)items)[length]) ++length;
    return length;
}

/* A global array with no length is read past its end. */
__attribute__((no_sanitize_address))
static void stress_write(const char *type, const char *from, long length, const int *row_lengths) {
    union stress_value value = {0};
    for (size_t byte = 0; byte < stress_size(type); ++byte) ((volatile char *)&value)[byte] = from[byte];
    switch (*type) {
    case '[':
        if (length == STRESS_UNSIZED) length = stress_room(value.pointer, type + 1);
        fputc('[', stress_out);
        for (long place = 0; place < length; ++place) {
            fputs(place ? ", " : "", stress_out);
            const char *item = (char *)value.pointer + place * stress_size(type + 1);
            stress_write(type + 1, item, row_lengths && type[1] == '[' ? row_lengths[place] : STRESS_UNSIZED, NULL);
        }
        fputc(']', stress_out);
        break;
    case 's':
        value.pointer ? stress_write_text(value.pointer, strlen(value.pointer)) : (void)fputs("null", stress_out);
        break;
    case 'c': stress_write_text(&value.c, 1); break;
    case 'b': fputs(value.c ? "true" : "false", stress_out); break;
    case 'N': stress_write_nodes(value.pointer, 1); break;
    case 'T': stress_write_nodes(value.pointer, 2); break;
    case 'd': stress_write_real(value.d); break;
    case 'h': fprintf(stress_out, "%d", value.h); break;
    case 'H': fprintf(stress_out, "%u", (unsigned short)value.h); break;
    case 'i': fprintf(stress_out, "%d", value.i); break;
    case 'I': fprintf(stress_out, "%u", (unsigned)value.i); break;
    case 'l': fprintf(stress_out, "%lld", value.l); break;
    default: fprintf(stress_out, "%llu", (unsigned long long)value.l);
    }
}

static inline void stress_answer(const char *type, const void *from, long length, const int *row_lengths) {
    stress_write(type, from, length, row_lengths);
    fputc('\n', stress_out);
}

static inline long stress_count(long count, long most) {
    if (count < 0 || count > most) stress_fail("the count that the function gives is not one of the list's");
    return count;
}
