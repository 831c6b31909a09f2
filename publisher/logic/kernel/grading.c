/* Level and score. grading.py explains the rounds and the weights. */
#include "board.h"

enum { POINT = 60, WRITING = 60 };
static const int EFFORT[] = {5, 5, 5, 15, 600, 2400, 6000};

/* Adds to `next` what `board` lacks of these fills. 0 if one of them clashes with another. */
static int add(const frame *f, bp_board *next, int line, bp_line fills) {
    for (int symbol = 0; symbol < 2; symbol++) {
        if (fills.has[symbol] & next->lines[line].has[!symbol]) return 0;
        place(f, next, line, fills.has[symbol] & ~next->lines[line].has[symbol], symbol);
    }
    return 1;
}

static bp_line what_ifs_in(const frame *f, const bp_board *board, int row) {
    bp_line fills = {{0, 0}};
    for (uint32_t empty = empty_in(f->sides, board->lines[row]); empty; empty &= empty - 1)
        for (int symbol = 0; symbol < 2; symbol++)
            if (bp_refuted(f, board, row, lowest(empty), symbol))
                fills.has[!symbol] |= empty & (0 - empty);
    return fills;
}

/* Takes all open steps of one kind in these lines at once. The squares found, or -1 on a clash. */
static int take_round(const frame *f, bp_board *board, int kind, uint64_t lines) {
    bp_line found[BP_MAX_LINES];
    uint64_t fruitful = 0;
    int before = board->empties;
    for (; lines; lines &= lines - 1) {
        int line = lowest(lines);
        found[line] =
            kind == BP_WHAT_IF ? what_ifs_in(f, board, line) : bp_open_in(f, board, line, kind);
        if (found[line].has[0] | found[line].has[1]) fruitful |= BIT(line);
    }
    for (; fruitful; fruitful &= fruitful - 1)
        if (!add(f, board, lowest(fruitful), found[lowest(fruitful)])) return -1;
    return before - board->empties;
}

int bp_grade(const bp_shape *shape, char *cells, int *score) {
    frame f = bp_frame(shape);
    bp_board board;
    bp_read(&f, &board, cells);
    const uint64_t all = board.changed[BP_EASY];
    uint64_t unseen[BP_LINE + 1] = {0}; /* for each kind, the lines changed since it last looked */
    const int easiest = f.signs ? BP_SIGN : BP_PAIR;
    int hardest = easiest, work = 0;

    for (int kind = easiest; kind <= BP_WHAT_IF && board.empties;) {
        for (int k = easiest; k <= BP_LINE; k++) unseen[k] |= board.changed[BP_EASY];
        board.changed[BP_EASY] = 0;
        uint64_t lines = kind == BP_RULE3 ? all : BIT(f.height) - 1;
        if (kind <= BP_LINE) lines = unseen[kind], unseen[kind] = 0;
        if (kind == BP_RULE3 && bp_any_breach(&f, &board)) return BP_NO_SOLUTION;

        int found = take_round(&f, &board, kind, lines);
        if (found < 0) return BP_NO_SOLUTION;
        if (found) {
            work += WRITING * found + EFFORT[kind] + EFFORT[kind] / found;
            if (kind > hardest) hardest = kind;
        }
        kind = found ? easiest : kind + 1;
    }

    board.changed[BP_EASY] = all;
    if (!bp_settle(&f, &board, BP_HARD)) return BP_NO_SOLUTION;
    *score = (work + board.empties * (WRITING + EFFORT[BP_WHAT_IF])) / POINT;
    bp_write(&f, &board, cells);
    return board.empties ? BP_SEARCH : hardest <= BP_COUNT ? BP_EASY : hardest - BP_COUNT;
}
