#pragma once
#include <stdint.h>

#ifdef __cplusplus
extern "C" {
#endif

/* One draw in 0..=max: `natural`, the source's own value, unless a script is being replayed. */
uint64_t stress_draw(uint64_t natural, uint64_t max);

/* A seeded value in 0..=max, for draws that the script does not cover. */
uint64_t stress_tail(uint64_t max);

#ifdef __cplusplus
}
#endif
