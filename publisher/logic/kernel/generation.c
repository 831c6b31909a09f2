/* The generator. It gives what generation.py gives, with less work. */
#include "board.h"
#include "chance.h"

enum { FILL_PATIENCE = 50, FILL_STARTS = 20000, ATTEMPTS = 3000 };
enum { LEAST_SIGN_SHARE = 14, SIGN_SHARES = 6, LEAST_GIVEN_SHARE = 19, GIVEN_SHARES = 7 };
enum { GIVENS_A_SIGN = 3 };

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
    if (t->left <= t->fewest) return;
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

static int other_side(const bp_shape *shape, int code) {
    return code / 4 + (code & 2 ? shape->width : 1);
}

/* Adds the sign that is true of the solution, right of a square or below it. 0 if one is there. */
static int add_true_sign(bp_shape *shape, const char *solution, int square, int down) {
    int code = 4 * square + 2 * down;
    return bp_add_sign(shape, code + (solution[square] != solution[other_side(shape, code)]));
}

/* Puts signs in `shape`, and raises the number of givens to keep. */
static void scatter(bp_shape *shape, thinning *t, uint64_t *chance) {
    const int squares = t->f->squares;
    int count = (squares * (LEAST_SIGN_SHARE + below(chance, SIGN_SHARES)) + 50) / 100;
    int kept = (squares * (LEAST_GIVEN_SHARE + below(chance, GIVEN_SHARES)) + 50) / 100;
    if (count < t->fewest / 2) count = t->fewest / 2;
    if (t->spec->level > BP_MEDIUM) kept /= 2;
    if (t->fewest < kept) t->fewest = kept;
    bp_clear_signs(shape);
    while (count > 0) {
        int row = below(chance, shape->height), column = below(chance, shape->width);
        int down = below(chance, 2), square = row * shape->width + column;
        if (row + down == shape->height || column + !down == shape->width) continue;
        count -= add_true_sign(shape, t->solution, square, down);
        int opposite = squares - 1 - other_side(shape, 4 * square + 2 * down);
        if (t->spec->rotate) count -= add_true_sign(shape, t->solution, opposite, down);
    }
}

/* Moves the squares beside a sign to the front of the order, and keeps it otherwise. */
static void put_signed_first(thinning *t, int groups) {
    const frame *f = t->f;
    uint16_t later[BP_MAX_SQUARES];
    int front = 0, back = 0;
    for (int i = 0; i < groups; i++) {
        int row = t->order[i] / f->width, column = t->order[i] % f->width;
        uint32_t in_row = any_sign(f->signs[row]), in_column = any_sign(f->signs[f->height + column]);
        if (((in_row | in_row << 1) >> column | (in_column | in_column << 1) >> row) & 1)
            t->order[front++] = t->order[i];
        else
            later[back++] = t->order[i];
    }
    for (int i = 0; i < back; i++) t->order[front + i] = later[i];
}

/* Drops each sign between two givens, and returns how many are left. */
static int drop_idle_signs(const frame *f, bp_shape *shape, const char *givens) {
    bp_board board;
    int count = 0;
    bp_read(f, &board, givens);
    for (int line = 0; line < f->line_count; line++) {
        uint32_t empty = empty_in(side_of(f, line), board.lines[line]);
        shape->signs[line].same &= empty | empty >> 1;
        shape->signs[line].differ &= empty | empty >> 1;
        count += how_many(any_sign(shape->signs[line]));
    }
    return count;
}

int bp_make(bp_shape *shape, const bp_spec *spec, uint64_t number, bp_room *room,
            bp_memo *memo, char *givens, char *solution) {
    bp_clear_signs(shape);
    frame f = bp_frame(shape);
    if (f.width <= BP_MEMO_SIDE && f.height <= BP_MEMO_SIDE) f.memo = memo;
    const int seeds[] = {shape->width, shape->height, spec->level + BP_SEARCH * spec->signs,
                         shape->rule3, shape->either, spec->min_givens, spec->rotate};
    uint64_t chance = 0;
    for (int i = 0; i < 8; i++) {
        uint64_t drawn = draw(&chance);
        chance = drawn ^ (i < 7 ? (uint64_t)seeds[i] : number);
    }

    /* The solution keeps rule 3, so below hard there is no need to look for twins while thinning. */
    frame lenient = f;
    lenient.rule3 = f.rule3 && spec->level >= BP_HARD;
    if (spec->signs) lenient.signs = shape->signs;
    thinning t = {&lenient, spec, solution, givens, 0, 0, {0}};
    const int groups = spec->rotate ? (f.squares + 1) / 2 : f.squares;
    bp_board board;
    for (int attempt = ATTEMPTS; attempt; attempt--) {
        if (!fill(&f, &chance, room, solution)) return 0;
        for (int square = 0; square < f.squares; square++) givens[square] = solution[square];
        t.fewest = (f.squares * spec->min_givens + 99) / 100;
        if (spec->signs) scatter(shape, &t, &chance);
        for (int i = 0; i < groups; i++) t.order[i] = (uint16_t)i;
        for (int last = groups - 1; last > 0; last--) {
            int other = below(&chance, last + 1);
            uint16_t square = t.order[last];
            t.order[last] = t.order[other];
            t.order[other] = square;
        }
        if (spec->signs) put_signed_first(&t, groups);
        t.left = f.squares;
        bp_clear(&f, &board);
        thin_out(&t, &board, 0, groups);
        if (spec->signs && GIVENS_A_SIGN * drop_idle_signs(&f, shape, givens) < t.left) continue;

        if (spec->level == BP_EASY) return 1;
        bp_read(&f, &board, givens);
        bp_settle(&lenient, &board, spec->level - 1);
        if (board.empties) return 1;
    }
    return 0;
}
