/* The generator. It gives what generation.py gives, with less work. */
#include "board.h"
#include "chance.h"

enum { FILL_PATIENCE = 50, FILL_STARTS = 20000, ATTEMPTS = 3000 };

typedef struct {
    const frame *f;
    const bp_spec *spec;
    const char *solution;
    char *givens;
    int left, fewest;
    uint16_t order[BP_MAX_SQUARES]; /* one square of each group */
} thinning;

static int partner_of(const thinning *t, int square) {
    return t->spec->rotate ? t->f->squares - 1 - square : square;
}

static void give(const thinning *t, bp_board *board, int square) {
    int row = square / t->f->width, column = square % t->f->width;
    if (!is_filled(board, row, column))
        place(t->f, board, row, (uint32_t)1 << column, t->solution[square] - '0');
}

/* Writes the groups from..to that are still givens, and takes the cheap steps that follow. */
static void give_all(const thinning *t, bp_board *board, int from, int to) {
    for (int i = from; i < to && board->empties; i++) {
        int square = t->order[i];
        if (t->givens[square] == '.') continue;
        give(t, board, square);
        if (t->spec->rotate) give(t, board, partner_of(t, square));
    }
    bp_settle(t->f, board, t->spec->level == BP_EASY ? BP_EASY : BP_MEDIUM);
}

/* Decides the groups from..to in order. `board` holds what follows from all other givens, so the
 * halves share that work. A group may go if the steps find it again: from there they finish as
 * they did before. */
static void thin_out(thinning *t, bp_board *board, int from, int to) {
    if (to - from > 1 && board->empties) {
        int middle = (from + to) / 2;
        bp_board first_half;
        copy_board(t->f, &first_half, board);
        give_all(t, &first_half, middle, to);
        thin_out(t, &first_half, from, middle);
        give_all(t, board, from, middle);
        thin_out(t, board, middle, to);
        return;
    }
    for (int i = from; i < to; i++) {
        int square = t->order[i], partner = partner_of(t, square), size = 1 + (square != partner);
        if (t->left - size < t->fewest) continue;
        if (board->empties && !bp_finds(t->f, board, t->spec->level, square, partner)) continue;
        t->givens[square] = t->givens[partner] = '.';
        t->left -= size;
    }
}

static int fill(const frame *f, uint64_t *chance, bp_room *room, char *solution) {
    bp_board blank;
    bp_found found = {0};
    bp_clear(f, &blank);
    for (int start = 0; start < FILL_STARTS && !found.settled; start++)
        bp_explore(f, &blank, 1, FILL_PATIENCE, chance, room, &found);
    for (int square = 0; square < f->squares; square++) solution[square] = found.solutions[0][square];
    return found.number != 0;
}

int bp_make(const bp_shape *shape, const bp_spec *spec, uint64_t number, bp_room *room,
            bp_memo *memo, char *givens, char *solution) {
    frame f = bp_frame(shape);
    if (f.width <= BP_MEMO_SIDE && f.height <= BP_MEMO_SIDE) f.memo = memo;
    const int seeds[] = {shape->width,  shape->height,      spec->level, shape->rule3,
                         shape->either, spec->min_givens, spec->rotate};
    uint64_t chance = 0;
    for (int i = 0; i < 8; i++) {
        uint64_t drawn = draw(&chance);
        chance = drawn ^ (i < 7 ? (uint64_t)seeds[i] : number);
    }

    /* The solution keeps rule 3, so below hard there is no need to look for twins while thinning. */
    frame lenient = f;
    lenient.rule3 = f.rule3 && spec->level >= BP_HARD;
    thinning t = {&lenient, spec, solution, givens, 0, 0, {0}};
    t.fewest = (f.squares * spec->min_givens + 99) / 100;
    const int groups = spec->rotate ? (f.squares + 1) / 2 : f.squares;
    bp_board board;
    for (int attempt = ATTEMPTS; attempt; attempt--) {
        if (!fill(&f, &chance, room, solution)) return 0;
        for (int square = 0; square < f.squares; square++) givens[square] = solution[square];
        for (int i = 0; i < groups; i++) t.order[i] = (uint16_t)i;
        for (int last = groups - 1; last > 0; last--) {
            int other = below(&chance, last + 1);
            uint16_t square = t.order[last];
            t.order[last] = t.order[other];
            t.order[other] = square;
        }
        t.left = f.squares;
        bp_clear(&f, &board);
        thin_out(&t, &board, 0, groups);

        if (spec->level == BP_EASY) return 1;
        bp_read(&f, &board, givens);
        bp_settle(&lenient, &board, spec->level - 1);
        if (board.empties) return 1;
    }
    return 0;
}
