// Prints a shark board of side 2 to 6, from the seed in its first argument.
#include <cstdio>
#include <cstdlib>
#include <random>

int main(int, char **argv) {
    std::mt19937 random(std::strtoul(argv[1], nullptr, 10));
    const unsigned n = 2 + random() % 5, shark = random() % (n * n);
    std::printf("%u\n", n);
    for (unsigned cell = 0; cell < n * n; cell++) {
        const unsigned fish = random() % 2 ? 0 : 1 + random() % 6;
        std::printf("%u%c", cell == shark ? 9 : fish, cell % n == n - 1 ? '\n' : ' ');
    }
}
