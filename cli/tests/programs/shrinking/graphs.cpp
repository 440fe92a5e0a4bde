// A directed graph of up to 100 edges. Each folder beside this file has a source.h with one random source.
#include <cstdio>

#include "source.h"

int main(int argc, char **argv) {
    seed(argc, argv);
    const int n = between(2, 20), m = between(1, 100);
    std::printf("%d %d\n", n, m);
    for (int i = 0; i < m; i++) {
        const int from = between(1, n);
        int to = between(1, n);
        while (to == from) to = between(1, n);
        std::printf("%d %d %d\n", from, to, between(1, 100));
    }
}
