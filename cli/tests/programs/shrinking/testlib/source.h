// A stand-in for testlib: it has the names that stress hooks, and spends its bits in the same way.
#pragma once
#include <climits>
#include <cstdlib>

class random_t {
    long long nextBits(int width) {
        state = state * 6364136223846793005ULL + 1;
        return static_cast<long long>(state >> (64 - width));
    }

  public:
    unsigned long long state;

    int next(int count) {
        long long bits = nextBits(31);
        if ((count & -count) == count) return static_cast<int>(bits * count >> 31);
        while (bits >= INT_MAX / count * count) bits = nextBits(31);
        return static_cast<int>(bits % count);
    }
};

static random_t rnd;

inline void seed(int, char **argv) { rnd.state = std::atoi(argv[1]); }
inline int between(int low, int high) { return low + rnd.next(high - low + 1); }
