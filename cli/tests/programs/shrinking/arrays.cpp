// An array of up to 200 numbers. Each folder beside this file has a source.h with one random source.
#include <cstdio>

#include "source.h"

int main(int argc, char **argv) {
    seed(argc, argv);
    const int n = between(1, 200);
    std::printf("%d\n", n);
    for (int i = 0; i < n; i++) std::printf("%d%c", between(-100, 100), i + 1 < n ? ' ' : '\n');
}
