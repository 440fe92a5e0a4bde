#pragma once
#include <random>

static std::mt19937 engine;

inline void seed(int, char **argv) { engine.seed(std::atoi(argv[1])); }
inline int between(int low, int high) { return std::uniform_int_distribution<int>(low, high)(engine); }
