/* Reports the compiler's checks of arithmetic and of indexes in the sanitizer's words, since MinGW has no library
 * for that. The compiler dictates these names and layouts. */
#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>

struct place {
    const char *file;
    uint32_t line, column;
};

struct type {
    uint16_t kind;
    /* Twice the logarithm of its width in bits, plus one if it has a sign. */
    uint16_t form;
    char name[];
};

struct check {
    struct place place;
    const struct type *first, *second;
};

static int width(const struct type *type) { return 1 << (type->form >> 1); }

/* A value that is wider than a pointer is passed by its address. */
static long long number(const struct type *type, uintptr_t value) {
    const int spare = width(type) < 64 ? 64 - width(type) : 0;
    const unsigned long long bits = (width(type) > 8 * (int)sizeof value ? *(const uint64_t *)value : value) << spare;
    return type->form & 1 ? (long long)bits >> spare : (long long)(bits >> spare);
}

/* Each place is reported once. */
static int begins_report(struct place *place) {
    const uint32_t column = place->column;
    place->column = UINT32_MAX;
    return column != UINT32_MAX && fprintf(stderr, "%s:%u:%u: runtime error: ", place->file, place->line, column);
}

#define REPORT(place, ...) \
    if (begins_report(place)) fprintf(stderr, __VA_ARGS__), fflush(stderr)

static void overflow(struct check *check, uintptr_t left, char sign, uintptr_t right) {
    REPORT(&check->place, "signed integer overflow: %lld %c %lld cannot be represented in type %s\n",
           number(check->first, left), sign, number(check->first, right), check->first->name);
}

void __ubsan_handle_add_overflow(void *check, void *a, void *b) { overflow(check, (uintptr_t)a, '+', (uintptr_t)b); }

void __ubsan_handle_sub_overflow(void *check, void *a, void *b) { overflow(check, (uintptr_t)a, '-', (uintptr_t)b); }

void __ubsan_handle_mul_overflow(void *check, void *a, void *b) { overflow(check, (uintptr_t)a, '*', (uintptr_t)b); }

void __ubsan_handle_negate_overflow(void *data, void *value) {
    struct check *check = data;
    REPORT(&check->place, "negation of %lld cannot be represented in type %s\n",
           number(check->first, (uintptr_t)value), check->first->name);
}

void __ubsan_handle_divrem_overflow(void *data, void *left, void *right) {
    struct check *check = data;
    if (number(check->first, (uintptr_t)right) != 0) overflow(check, (uintptr_t)left, '/', (uintptr_t)right);
    REPORT(&check->place, "division by zero\n");
}

void __ubsan_handle_shift_out_of_bounds(void *data, void *left, void *right) {
    struct check *check = data;
    const long long places = number(check->second, (uintptr_t)right);
    if (places >= width(check->first)) {
        REPORT(&check->place, "shift exponent %lld is too large for %d-bit type %s\n", places, width(check->first),
               check->first->name);
    }
    REPORT(&check->place, "left shift of %lld by %lld places cannot be represented in type %s\n",
           number(check->first, (uintptr_t)left), places, check->first->name);
}

void __ubsan_handle_out_of_bounds(void *data, void *index) {
    struct check *check = data;
    REPORT(&check->place, "index %lld out of bounds for type %s\n", number(check->second, (uintptr_t)index),
           check->first->name);
}

void __ubsan_handle_missing_return(void *place) {
    REPORT(place, "execution reached the end of a value-returning function without returning a value\n");
    _Exit(1);
}
