/* What can be seen in one line. Each technique gives the squares that it settles, by symbol. */
#ifndef BP_LINE_H
#define BP_LINE_H

#include "kernel.h"

#if defined(_MSC_VER) && !defined(__clang__)
#include <intrin.h>
#define INLINED __forceinline
static inline int lowest(uint64_t bits) {
    unsigned long index;
    _BitScanForward64(&index, bits);
    return (int)index;
}
static inline int highest(uint32_t bits) {
    unsigned long index;
    _BitScanReverse(&index, bits);
    return (int)index;
}
#else
#define INLINED inline __attribute__((always_inline))
static inline int highest(uint32_t bits) { return 31 - __builtin_clz(bits); }
static inline int lowest(uint64_t bits) { return __builtin_ctzll(bits); }
#endif

/* Spelt out because the builtin is a slow library call unless the target promises POPCNT. */
static inline int how_many(uint32_t bits) {
    bits -= bits >> 1 & 0x55555555u;
    bits = (bits & 0x33333333u) + (bits >> 2 & 0x33333333u);
    return (int)(((bits + (bits >> 4)) & 0x0f0f0f0fu) * 0x01010101u >> 24);
}

#define BIT(n) ((uint64_t)1 << (n))

/* What all rows, or all columns, have in common. */
typedef struct {
    int length, quota[2];
    uint32_t all;     /* every position */
    int first, count; /* where these lines stand in a board */
} side;

static inline uint32_t empty_in(const side *s, bp_line line) {
    return s->all & ~(line.has[0] | line.has[1]);
}

static inline uint32_t threes(uint32_t has) { return has & has >> 1 & has >> 2; }

static inline uint32_t pair_ends(uint32_t has) {
    uint32_t pairs = has & has >> 1;
    return pairs >> 1 | pairs << 2;
}

static inline uint32_t gap_middles(uint32_t has) { return has << 1 & has >> 1; }

static inline uint32_t any_sign(bp_signs signs) { return signs.same | signs.differ; }

/* The positions on the other side of a sign from those in `has`. */
static inline uint32_t across(uint32_t signs, uint32_t has) {
    return (has & signs) << 1 | (has >> 1 & signs);
}

/* Where the signs call for a symbol, whether or not the square is empty. */
static inline uint32_t called_for(bp_signs signs, bp_line line, int symbol) {
    return across(signs.same, line.has[symbol]) | across(signs.differ, line.has[!symbol]);
}

/* The position before each sign that its two squares contradict. */
static inline uint32_t broken_signs(bp_signs signs, bp_line line) {
    uint32_t zeros = line.has[0], ones = line.has[1];
    return (signs.same & ((zeros & ones >> 1) | (ones & zeros >> 1))) |
           (signs.differ & ((zeros & zeros >> 1) | (ones & ones >> 1)));
}

/* Whether `way`, a finished line, keeps all that `line` holds. */
static inline int fits(bp_line line, bp_line way) {
    return !((line.has[0] & ~way.has[0]) | (line.has[1] & ~way.has[1]));
}

/* For each symbol, the positions where some way to finish the line puts it. None: no way. */
bp_line bp_possible(const side *s, bp_signs signs, bp_line line);

/* The same in a few operations, for a line in which no easy step is open. */
bp_line bp_possible_after_easy(const side *s, bp_signs signs, bp_line line);

/* The same as bp_possible, leaving out the ways in `struck`, which it reorders. */
bp_line bp_possible_unlike(const side *s, bp_signs signs, bp_line line, bp_line *struck,
                           int struck_count);

static inline bp_line agreed(const side *s, bp_line line, bp_line possible) {
    uint32_t empty = empty_in(s, line);
    bp_line fills = {{empty & possible.has[0] & ~possible.has[1],
                      empty & possible.has[1] & ~possible.has[0]}};
    return fills;
}

#endif
