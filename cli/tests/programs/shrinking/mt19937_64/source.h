#pragma once
#include <random>

static std::mt19937_64 engine;

inline void seed(int, char **argv) { engine.seed(std::atoi(argv[1])); }
inline int between(int low, int high) { return low + static_cast<int>(engine() % (high - low + 1)); }
