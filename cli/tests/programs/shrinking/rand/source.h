#pragma once
#include <cstdlib>

inline void seed(int, char **argv) { std::srand(std::atoi(argv[1])); }
inline int between(int low, int high) { return low + std::rand() % (high - low + 1); }
