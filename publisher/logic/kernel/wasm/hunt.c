/* The browser has no SAT solver to fall back on, so two searches take turns. Random dives soon
 * find solutions where there are many. A proof that looks ahead finds the one, or that there is
 * none, in far fewer trials than bp_search needs. */
#include "web.h"

enum { DIVE_PATIENCE = 50 };

static void keep(bp_hunt *hunt, const char *solution) {
    bp_found *found = &hunt->found;
    if (found->number == 2) return;
    int fresh = !found->number;
    for (int square = 0; square < hunt->f.squares; square++) {
        fresh |= solution[square] != found->solutions[0][square];
        found->solutions[found->number][square] = solution[square];
    }
    found->number += (uint64_t)fresh;
}

/* How many squares a symbol there would fill, or 0 if it cannot stand there. */
static int yield_of(const frame *f, const bp_board *board, int square, int symbol) {
    bp_board trial;
    copy_board(f, &trial, board);
    place(f, &trial, square / f->width, (uint32_t)1 << square % f->width, symbol);
    return bp_settle(f, &trial, BP_MEDIUM) ? board->empties - trial.empties : 0;
}

/* Tries both symbols in every empty square, and writes what that settles. 0 at a dead end.
 * `best` becomes the square where both fill most, unless the board is full. */
static int look_ahead(const frame *f, bp_board *board, int *best) {
    int most = 0;
    if (!bp_settle(f, board, BP_HARD)) return 0;
    for (int square = 0, left = f->squares; left; left--, square = (square + 1) % f->squares) {
        int row = square / f->width, column = square % f->width;
        if (is_filled(board, row, column)) continue;
        int with0 = yield_of(f, board, square, 0);
        int both = with0 ? with0 * yield_of(f, board, square, 1) : 0;
        if (both > most) most = both, *best = square;
        if (both) continue;
        place(f, board, row, (uint32_t)1 << column, !with0);
        if (!bp_settle(f, board, BP_HARD)) return 0;
        most = 0, left = f->squares;
    }
    return 1;
}

static void prove_on(bp_hunt *hunt) {
    const frame *f = &hunt->f;
    bp_board *trial = &hunt->proof.trials[--hunt->open];
    int best = 0;
    if (!look_ahead(f, trial, &best)) return;
    if (!trial->empties) {
        char solution[BP_MAX_SQUARES];
        bp_write(f, trial, solution);
        keep(hunt, solution);
        return;
    }
    copy_board(f, trial + 1, trial);
    for (int symbol = 0; symbol < 2; symbol++)
        place(f, trial + symbol, best / f->width, (uint32_t)1 << best % f->width, symbol);
    hunt->open += 2;
}

static void dive(bp_hunt *hunt) {
    bp_found found;
    bp_explore(&hunt->f, &hunt->start, 2, DIVE_PATIENCE, &hunt->chance, &hunt->dive, &found);
    for (uint64_t i = 0; i < found.number; i++) keep(hunt, found.solutions[i]);
    if (found.settled) hunt->open = 0;
}

void bp_begin_hunt(bp_hunt *hunt, const bp_shape *shape, const char *cells) {
    hunt->shape = *shape;
    hunt->f = bp_frame(&hunt->shape);
    bp_read(&hunt->f, &hunt->start, cells);
    copy_board(&hunt->f, hunt->proof.trials, &hunt->start);
    hunt->open = 1;
    hunt->chance = hunt->found.number = 0;
    hunt->found.settled = 0;
}

void bp_hunt_on(bp_hunt *hunt) {
    if (hunt->open) dive(hunt);
    if (hunt->open) prove_on(hunt);
    hunt->found.settled = !hunt->open || hunt->found.number == 2;
}
