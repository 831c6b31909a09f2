/* The puzzle logic again, in freestanding C: no allocation, no global state, no library.
 * The Python in the folder above is the definition, and every result here must equal it.
 * Callers check their arguments: sides from 2 to 32, cells of '0', '1' and '.' alone. */
#ifndef BP_KERNEL_H
#define BP_KERNEL_H

#include <stdint.h>

enum { BP_MIN_SIDE = 2, BP_MIN_GENERATED_SIDE = 4, BP_MAX_SIDE = 32, BP_MAX_MIN_GIVENS = 90 };
enum { BP_MAX_LINES = 2 * BP_MAX_SIDE, BP_MAX_SQUARES = BP_MAX_SIDE * BP_MAX_SIDE };
enum { BP_MAX_SIGNS = 2 * BP_MAX_SQUARES, BP_MAX_MIN_GIVENS_WITH_SIGNS = 70 };
enum { BP_NO_SOLUTION = -1, BP_EASY, BP_MEDIUM, BP_HARD, BP_EXPERT, BP_SEARCH };
enum { BP_SIGN, BP_PAIR, BP_GAP, BP_COUNT, BP_LINE, BP_RULE3, BP_WHAT_IF };
enum { BP_UNBROKEN = -1, BP_THREE, BP_TOO_MANY, BP_TWINS, BP_BROKEN_SIGN };

/* The signs in a line. Bit p is for the sign between positions p and p + 1. */
typedef struct {
    uint32_t same, differ;
} bp_signs;

/* All of a puzzle but its squares. Rows come first in `signs`, then columns. */
typedef struct {
    int width, height, rule3, either, has_signs;
    bp_signs signs[BP_MAX_LINES];
} bp_shape;

/* A sign's code is 4 * its left or upper square, + 2 if it is below that square, + 1 for x.
 * Returns 0, and adds nothing, if the sign lies outside the grid or its place is taken. */
int bp_add_sign(bp_shape *shape, int code);

/* Writes the codes in rising order, and returns how many there are. */
int bp_list_signs(const bp_shape *shape, uint16_t *codes);

void bp_clear_signs(bp_shape *shape);

/* One bit a position, for each symbol. Position 0 is the lowest bit:
 *     the line   0 . 1 1 . .
 *     has[0]     1 0 0 0 0 0
 *     has[1]     0 0 1 1 0 0     */
typedef struct {
    uint32_t has[2];
} bp_line;

/* Rows come first, then columns, so every square is held twice. */
typedef struct {
    uint64_t changed[3]; /* lines that the easy, medium and hard steps have yet to look at */
    int empties;
    bp_line lines[BP_MAX_LINES];
} bp_board;

/* The caller lends this room for the search's open trials. */
typedef struct {
    bp_board trials[BP_MAX_SQUARES + 1];
} bp_room;

/* What easy and medium steps made of short lines, which come up again and again. The caller lends
 * it, zeroed, and may keep it for as long as the shape stays the same. */
enum { BP_MEMO_SIDE = 12, BP_MEMO_BITS = 14 };
typedef struct {
    struct bp_known {
        uint32_t key;
        uint16_t possible[2];
    } lines[1 << BP_MEMO_BITS];
} bp_memo;

/* Squares count row by row from 0. A fill is 2 * square + symbol. */
typedef struct {
    int kind, line, symbol, broken;
    uint32_t twins; /* bit n: parallel line n + 1 */
    int because_count, fill_count, chain_count;
    uint16_t because[BP_MAX_SQUARES], fills[BP_MAX_SIDE], chain[BP_MAX_SQUARES];
} bp_step;

typedef struct {
    int level, min_givens, rotate, signs;
} bp_spec;

typedef struct {
    uint64_t number;
    int settled;
    char solutions[2][BP_MAX_SQUARES];
} bp_found;

/* Fills in `cells` as far as the level's steps go. 0 if they show that there is no solution. */
int bp_reach(const bp_shape *shape, char *cells, int level);

/* The level, or BP_NO_SOLUTION. Fills in `cells` as far as all steps go. */
int bp_grade(const bp_shape *shape, char *cells, int *score);

/* 0 if no step applies, or a rule is broken already. */
int bp_next_step(const bp_shape *shape, const char *cells, bp_step *step);

void bp_search(const bp_shape *shape, const char *cells, uint64_t limit, uint64_t patience,
               bp_room *room, bp_found *found);

/* 0 if the id's attempts run out. It leaves the puzzle's signs in `shape`. `memo` may be null. */
int bp_make(bp_shape *shape, const bp_spec *spec, uint64_t number, bp_room *room,
            bp_memo *memo, char *givens, char *solution);

#endif
