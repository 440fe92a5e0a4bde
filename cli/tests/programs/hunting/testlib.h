// The few calls of testlib that the tests' validators use.
#pragma once
#include <cstdio>
#include <cstdlib>

inline void ensuref(bool holds, const char *message) {
    if (!holds) {
        std::fputs(message, stderr);
        std::exit(3);
    }
}

inline void registerValidation(int, char **) {}

static struct {
    static int readInt(int low, int high, const char *name) {
        int value = 0;
        ensuref(std::scanf("%d", &value) == 1 && low <= value && value <= high, name);
        return value;
    }
    static void readSpace() { ensuref(std::getchar() == ' ', "a space"); }
    static void readEoln() { ensuref(std::getchar() == '\n', "a line break"); }
    static void readEof() { ensuref(std::getchar() == EOF, "the end"); }
} inf;
