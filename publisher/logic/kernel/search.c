/* Trial and error, making the same choices as search.py. */
#include "board.h"
#include "chance.h"

static int steering(const frame *f) {
    int narrow = (f->width < 10 || f->height < 10) && f->width != f->height;
    return f->rule3 && narrow ? BP_HARD : BP_MEDIUM;
}

static int choose(uint64_t *chance, int options) { return chance ? below(chance, options) : 0; }

/* Splits a trial in two: `first` gets the symbol to try first, `second` the other. */
static void branch(const frame *f, bp_board *second, bp_board *first, uint64_t *chance) {
    int nearest[BP_MAX_LINES] = {0}, count = 0, fewest = BP_MAX_SIDE;
    for (int line = 0; line < f->line_count; line++) {
        uint32_t empty = empty_in(side_of(f, line), second->lines[line]);
        if (!empty) continue;
        int empties = how_many(empty);
        if (empties < fewest) fewest = empties, count = 0;
        if (empties == fewest) nearest[count++] = line;
    }
    int line = nearest[choose(chance, count)];
    uint32_t empty = empty_in(side_of(f, line), second->lines[line]);
    for (int skip = choose(chance, fewest); skip; skip--) empty &= empty - 1;
    int symbol = choose(chance, 2);
    copy_board(f, first, second);
    place(f, first, line, empty & (0 - empty), symbol);
    place(f, second, line, empty & (0 - empty), !symbol);
}

void bp_explore(const frame *f, const bp_board *start, uint64_t limit, uint64_t patience,
                uint64_t *chance, bp_room *room, bp_found *found) {
    int level = steering(f), open = 1;
    copy_board(f, room->trials, start);
    found->number = 0;
    while (open && found->number < limit && patience) {
        bp_board *trial = &room->trials[--open];
        if (!bp_settle(f, trial, level)) {
            patience--;
        } else if (!trial->empties) {
            if (found->number < 2) bp_write(f, trial, found->solutions[found->number]);
            found->number++;
        } else {
            branch(f, trial, trial + 1, chance);
            open += 2;
        }
    }
    found->settled = !open || found->number == limit;
}

void bp_search(const bp_shape *shape, const char *cells, uint64_t limit, uint64_t patience,
               bp_room *room, bp_found *found) {
    frame f = bp_frame(shape);
    bp_board board;
    bp_read(&f, &board, cells);
    bp_explore(&f, &board, limit, patience, 0, room, found);
}
