/* SplitMix64, as in chance.py. */
#ifndef BP_CHANCE_H
#define BP_CHANCE_H

#include <stdint.h>

static inline uint64_t draw(uint64_t *chance) {
    uint64_t z = *chance += 0x9E3779B97F4A7C15u;
    z = (z ^ z >> 30) * 0xBF58476D1CE4E5B9u;
    z = (z ^ z >> 27) * 0x94D049BB133111EBu;
    return z ^ z >> 31;
}

static inline int below(uint64_t *chance, int limit) {
    return (int)((draw(chance) >> 32) * (uint64_t)limit >> 32);
}

#endif
