/* How far a level's steps get: cheap steps first, and only on lines that have changed. */
#if defined(__GNUC__) && !defined(__clang__)
/* GCC would move a line's two masks through a vector register, which costs a tenth of the time. */
#pragma GCC optimize("no-tree-slp-vectorize")
#endif
#include "board.h"

static inline int take(uint64_t *lines) {
    int line = lowest(*lines);
    *lines &= *lines - 1;
    return line;
}

/* A line is finished: it may have a twin, and its parallels have one more way to avoid. */
static int finish(bp_board *board, const side *s, int line) {
    bp_line held = board->lines[line];
    int equal = 0;
    for (int other = s->first; other < s->first + s->count; other++)
        equal += fits(held, board->lines[other]);
    board->changed[BP_HARD] |= (BIT(s->count) - 1) << s->first;
    return equal == 1;
}

/* Takes the easy steps within a line. 0 if it then breaks a rule. */
static INLINED int take_easy(const side *s, bp_line *line) {
    uint32_t zeros = line->has[0], ones = line->has[1], empty = empty_in(s, *line);
    for (;;) {
        uint32_t to0 = (pair_ends(ones) | gap_middles(ones)) & empty;
        uint32_t to1 = (pair_ends(zeros) | gap_middles(zeros)) & empty & ~to0;
        if (!(to0 | to1)) break;
        zeros |= to0;
        ones |= to1;
        empty &= ~(to0 | to1);
    }
    int room0 = s->quota[0] - how_many(zeros), room1 = s->quota[1] - how_many(ones);
    if (room0 == 0) ones |= empty, empty = 0;
    if (room1 == 0) zeros |= empty;
    *line = (bp_line){{zeros, ones}};
    return room0 >= 0 && room1 >= 0 && !(threes(zeros) | threes(ones));
}

/* The same for a line with signs. If it breaks a rule, the result has both symbols everywhere. */
static bp_line take_easy_with_signs(const side *s, bp_signs signs, bp_line line) {
    while (take_easy(s, &line) && !broken_signs(signs, line)) {
        uint32_t empty = empty_in(s, line), to0 = called_for(signs, line, 0) & empty;
        uint32_t to1 = called_for(signs, line, 1) & empty & ~to0;
        if (!(to0 | to1)) return line;
        line.has[0] |= to0;
        line.has[1] |= to1;
    }
    return (bp_line){{s->all, s->all}};
}

/* The easy steps and the line step in a line without signs, by way of the memo. */
static INLINED int take_medium(bp_memo *memo, const side *s, bp_line *line) {
    const uint32_t key = (uint32_t)s->length << 24 | line->has[1] << BP_MEMO_SIDE | line->has[0];
    struct bp_known *known = &memo->lines[key * 0x9e3779b1u >> (32 - BP_MEMO_BITS)];
    if (known->key != key) {
        const bp_signs none = {0, 0};
        bp_line after = *line;
        int sound = take_easy(s, &after);
        bp_line possible = sound ? bp_possible_after_easy(s, none, after) : (bp_line){{0, 0}};
        known->key = key;
        known->possible[0] = (uint16_t)possible.has[0];
        known->possible[1] = (uint16_t)possible.has[1];
    }
    *line = (bp_line){{s->all & ~known->possible[1], s->all & ~known->possible[0]}};
    return known->possible[0] | known->possible[1];
}

/* Looks at each changed line until none is left. With a memo, it takes the line step as well in
 * lines without signs. Each caller gets a copy, so a grid without signs pays nothing for them. */
static INLINED int settle_lines(const frame *f, bp_board *board, bp_memo *memo,
                                const bp_signs *signs) {
    while (board->changed[BP_EASY]) {
        int line = lowest(board->changed[BP_EASY]);
        const side *s = side_of(f, line);
        bp_line before = board->lines[line], after = before;
        int has_signs = signs && any_sign(signs[line]);
        if (has_signs) {
            after = take_easy_with_signs(s, signs[line], before);
            if (after.has[0] & after.has[1]) return 0;
        } else if (!(memo ? take_medium(memo, s, &after) : take_easy(s, &after))) {
            return 0;
        }
        place_both(f, board, line,
                   (bp_line){{after.has[0] ^ before.has[0], after.has[1] ^ before.has[1]}});
        board->changed[BP_EASY] &= ~BIT(line);
        board->changed[memo && !has_signs ? BP_HARD : BP_MEDIUM] |= BIT(line);
        if (f->rule3 && !empty_in(s, after) && !finish(board, s, line)) return 0;
    }
    return 1;
}

static int settle_easy(const frame *f, bp_board *board) {
    return f->signs ? settle_lines(f, board, 0, f->signs) : settle_lines(f, board, 0, 0);
}

static INLINED int settle_by_memo(const frame *f, bp_board *board) {
    return f->signs ? settle_lines(f, board, f->memo, f->signs) : settle_lines(f, board, f->memo, 0);
}

/* The finished parallel lines that this line could still turn into. */
static int copies(const frame *f, const bp_board *board, int line, bp_line *struck) {
    const side *s = side_of(f, line);
    int count = 0;
    if (!f->rule3 || !empty_in(s, board->lines[line])) return 0;
    for (int other = s->first; other < s->first + s->count; other++)
        if (!empty_in(s, board->lines[other]) && fits(board->lines[line], board->lines[other]) &&
            !broken_signs(signs_of(f, line), board->lines[other]))
            struck[count++] = board->lines[other];
    return count;
}

/* One line step or rule 3 step, on the next line that waits for it. 0 if no way is left. */
static int look_along(const frame *f, bp_board *board, int level) {
    int line = take(&board->changed[level]);
    const side *s = side_of(f, line);
    bp_line held = board->lines[line], possible, struck[BP_MAX_SIDE];
    if (!empty_in(s, held)) return 1;
    if (level == BP_MEDIUM) {
        board->changed[BP_HARD] |= BIT(line);
        possible = bp_possible_after_easy(s, signs_of(f, line), held);
    } else {
        int count = copies(f, board, line, struck);
        if (!count) return 1;
        possible = bp_possible_unlike(s, signs_of(f, line), held, struck, count);
    }
    place_both(f, board, line, agreed(s, held, possible));
    return (possible.has[0] | possible.has[1]) != 0;
}

int bp_refuted(const frame *f, const bp_board *board, int row, int column, int symbol) {
    bp_board trial;
    copy_board(f, &trial, board);
    place(f, &trial, row, (uint32_t)1 << column, symbol);
    return !settle_easy(f, &trial);
}

/* Writes the first what-if from `*square` on, going round the grid once. 0 if there is none. */
static int what_if(const frame *f, bp_board *board, int *square) {
    bp_line harmless[BP_MAX_SIDE]; /* all that a harmless trial wrote is harmless too */
    for (int row = 0; row < f->height; row++) harmless[row] = board->lines[row];
    int row = *square / f->width, column = *square % f->width;
    for (int left = f->squares; left; left--) {
        for (int symbol = 0; symbol < 2 && !is_filled(board, row, column); symbol++) {
            if (harmless[row].has[symbol] >> column & 1) continue;
            bp_board trial;
            copy_board(f, &trial, board);
            place(f, &trial, row, (uint32_t)1 << column, symbol);
            if (!settle_easy(f, &trial)) {
                place(f, board, row, (uint32_t)1 << column, !symbol);
                *square = row * f->width + column;
                return 1;
            }
            for (int r = 0; r < f->height; r++) {
                harmless[r].has[0] |= trial.lines[r].has[0];
                harmless[r].has[1] |= trial.lines[r].has[1];
            }
        }
        if (++column == f->width) column = 0, row = (row + 1) % f->height;
    }
    return 0;
}

static inline int has_square(const frame *f, const bp_board *board, int square) {
    return is_filled(board, square / f->width, square % f->width);
}

static int settle_until(const frame *f, bp_board *board, int level, int square, int partner) {
    int next_trial = square < 0 ? 0 : square;
    for (;;) {
        if (board->changed[BP_EASY]) {
            int by_memo = f->memo && level >= BP_MEDIUM;
            if (!(by_memo ? settle_by_memo(f, board) : settle_easy(f, board))) return 0;
            if (!board->empties) return 1;
            if (square >= 0 && has_square(f, board, square) && has_square(f, board, partner))
                return 1;
        }
        if (level >= BP_MEDIUM && board->changed[BP_MEDIUM]) {
            if (!look_along(f, board, BP_MEDIUM)) return 0;
        } else if (level >= BP_HARD && board->changed[BP_HARD]) {
            if (!look_along(f, board, BP_HARD)) return 0;
        } else if (level < BP_EXPERT || !what_if(f, board, &next_trial)) {
            return 1;
        }
    }
}

int bp_settle(const frame *f, bp_board *board, int level) {
    return settle_until(f, board, level, -1, -1);
}

int bp_finds(const frame *f, bp_board *board, int level, int square, int partner) {
    if (has_square(f, board, square) && has_square(f, board, partner)) return 1;
    settle_until(f, board, level, square, partner);
    return has_square(f, board, square) && has_square(f, board, partner);
}

bp_line bp_open_in(const frame *f, const bp_board *board, int line, int kind) {
    const side *s = side_of(f, line);
    bp_line held = board->lines[line], fills = {{0, 0}}, struck[BP_MAX_SIDE];
    uint32_t empty = empty_in(s, held);
    bp_signs signs = signs_of(f, line);
    if (!empty) return fills;
    if (kind == BP_LINE) return agreed(s, held, bp_possible_after_easy(s, signs, held));
    if (kind == BP_RULE3) {
        int count = copies(f, board, line, struck);
        return count ? agreed(s, held, bp_possible_unlike(s, signs, held, struck, count)) : fills;
    }
    for (int symbol = 0; symbol < 2; symbol++) {
        uint32_t has = held.has[symbol];
        if (kind == BP_SIGN) fills.has[symbol] = empty & called_for(signs, held, symbol);
        if (kind == BP_PAIR) fills.has[!symbol] = empty & pair_ends(has);
        if (kind == BP_GAP) fills.has[!symbol] = empty & gap_middles(has);
        if (kind == BP_COUNT && how_many(has) == s->quota[symbol]) fills.has[!symbol] = empty;
    }
    return fills;
}

int bp_reach(const bp_shape *shape, char *cells, int level) {
    frame f = bp_frame(shape);
    bp_board board;
    bp_read(&f, &board, cells);
    if (!bp_settle(&f, &board, level)) return 0;
    bp_write(&f, &board, cells);
    return 1;
}
