/* The next step, with the squares that it rests on. steps.py says what each part means. */
#include "board.h"

static int sign_moves(const side *s, bp_signs signs, bp_line held, move *moves) {
    int count = 0;
    for (uint32_t left = any_sign(signs); left; left &= left - 1) {
        uint32_t both = (uint32_t)3 << lowest(left), empty = both & empty_in(s, held);
        if (!empty || empty == both) continue;
        int symbol = ((held.has[1] & both) != 0) ^ (int)(signs.differ >> lowest(left) & 1);
        moves[count] = (move){both ^ empty, {{0, 0}}};
        moves[count++].fills.has[symbol] = empty;
    }
    return count;
}

int bp_moves_in(const frame *f, const bp_board *board, int line, int kind, move *moves) {
    bp_line held = board->lines[line], open = bp_open_in(f, board, line, kind);
    int count = 0;
    if (!(open.has[0] | open.has[1])) return 0;
    if (kind == BP_SIGN) return sign_moves(side_of(f, line), signs_of(f, line), held, moves);
    if (kind >= BP_COUNT) {
        uint32_t because = kind == BP_COUNT ? held.has[!open.has[1]] : held.has[0] | held.has[1];
        moves[0] = (move){because, open};
        return 1;
    }
    for (int p = 0; p < side_of(f, line)->length; p++) {
        uint64_t because = (uint64_t)(kind == BP_PAIR ? 3 : 5) << p;
        uint32_t targets = (uint32_t)(kind == BP_PAIR ? (uint64_t)9 << p >> 1 : (uint64_t)2 << p);
        for (int symbol = 0; symbol < 2; symbol++) {
            if ((held.has[symbol] & because) != because || !(open.has[!symbol] & targets)) continue;
            moves[count] = (move){(uint32_t)because, {{0, 0}}};
            moves[count++].fills.has[!symbol] = open.has[!symbol] & targets;
        }
    }
    return count;
}

static void mark(const frame *f, char *marks, int line, uint32_t positions) {
    for (; positions; positions &= positions - 1) marks[square_of(f, line, lowest(positions))] = 1;
}

static void list_because(const frame *f, const char *marks, bp_step *step) {
    step->because_count = 0;
    for (int square = 0; square < f->squares; square++)
        if (marks[square]) step->because[step->because_count++] = (uint16_t)square;
}

static int runs_short(const side *s, bp_signs signs, bp_line held, uint32_t at, int wrong) {
    side plenty_of_ones = *s;
    plenty_of_ones.quota[1] = s->length;
    held.has[wrong] |= at;
    bp_line possible = bp_possible(&plenty_of_ones, signs, held);
    return (possible.has[0] | possible.has[1]) != 0;
}

void bp_line_step(const frame *f, const bp_board *board, int line, int kind, move m,
                  bp_step *step) {
    const side *s = side_of(f, line);
    char marks[BP_MAX_SQUARES] = {0};
    uint32_t at = m.fills.has[0] | m.fills.has[1], first = at & (0 - at);
    step->kind = kind;
    step->line = line;
    step->broken = BP_UNBROKEN;
    step->twins = 0;
    step->fill_count = step->chain_count = 0;
    step->symbol = (m.fills.has[0] & first) != 0;
    if (kind == BP_SIGN) step->symbol = (board->lines[line].has[1] & m.because) != 0;
    if (kind == BP_LINE)
        step->symbol = runs_short(s, signs_of(f, line), board->lines[line], first, step->symbol);
    for (; at; at &= at - 1) {
        int p = lowest(at), symbol = m.fills.has[1] >> p & 1;
        step->fills[step->fill_count++] = (uint16_t)(2 * square_of(f, line, p) + symbol);
    }
    mark(f, marks, line, m.because);
    for (int n = 0; kind == BP_RULE3 && n < s->count; n++) {
        bp_line way = board->lines[s->first + n];
        if (empty_in(s, way) || !fits(board->lines[line], way) || fits(m.fills, way)) continue;
        if (broken_signs(signs_of(f, line), way)) continue;
        step->twins |= (uint32_t)1 << n;
        mark(f, marks, s->first + n, s->all);
    }
    list_because(f, marks, step);
}

/* A guess and all that followed from it. */
typedef struct {
    bp_board board;
    int count, broken_line;
    breach breach;
    struct {
        uint16_t fill, line;
        uint32_t because;
    } written[BP_MAX_SQUARES];
} trail;

static int crossing(const frame *f, int square, int which) {
    return which ? f->height + square % f->width : square / f->width;
}

/* Writes one square, and says whether that breaks a rule. */
static int write_down(const frame *f, trail *t, int line, int p, int symbol, uint32_t because) {
    int square = square_of(f, line, p);
    t->written[t->count].fill = (uint16_t)(2 * square + symbol);
    t->written[t->count].line = (uint16_t)line;
    t->written[t->count++].because = because;
    place(f, &t->board, line, (uint32_t)1 << p, symbol);
    for (int which = 0; which < 2; which++) {
        t->broken_line = crossing(f, square, which);
        t->breach = bp_breach_in(f, &t->board, t->broken_line);
        if (t->breach.broken != BP_UNBROKEN) return 1;
    }
    return 0;
}

static int follow_line(const frame *f, trail *t, int line) {
    move moves[4 * BP_MAX_SIDE];
    int count = 0;
    for (int kind = BP_SIGN; kind <= BP_COUNT; kind++)
        count += bp_moves_in(f, &t->board, line, kind, moves + count);
    for (move *m = moves; m < moves + count; m++) {
        int symbol = m->fills.has[1] != 0;
        uint32_t at = m->fills.has[symbol] & empty_in(side_of(f, line), t->board.lines[line]);
        for (; at; at &= at - 1)
            if (write_down(f, t, line, lowest(at), symbol, m->because)) return 1;
    }
    return 0;
}

static int follow(const frame *f, const bp_board *board, int square, int symbol, trail *t) {
    copy_board(f, &t->board, board);
    t->count = 0;
    if (write_down(f, t, square / f->width, square % f->width, symbol, 0)) return 1;
    for (int cause = 0; cause < t->count; cause++)
        for (int which = 0; which < 2; which++)
            if (follow_line(f, t, crossing(f, t->written[cause].fill / 2, which))) return 1;
    return 0;
}

static void trace(const frame *f, const trail *t, bp_step *step) {
    const side *s = side_of(f, t->broken_line);
    char needed[BP_MAX_SQUARES] = {0};
    int guess = t->written[0].fill, twin = t->breach.twin;
    needed[guess / 2] = 1;
    mark(f, needed, t->broken_line, t->breach.positions);
    if (twin >= 0) mark(f, needed, twin, s->all);
    for (int i = t->count - 1; i >= 0; i--)
        if (needed[t->written[i].fill / 2]) mark(f, needed, t->written[i].line, t->written[i].because);

    step->chain_count = 0;
    for (int i = 0; i < t->count; i++) {
        if (needed[t->written[i].fill / 2]) step->chain[step->chain_count++] = t->written[i].fill;
        needed[t->written[i].fill / 2] = 0;
    }
    list_because(f, needed, step);
    step->kind = BP_WHAT_IF;
    step->line = t->broken_line;
    step->broken = t->breach.broken;
    step->symbol = t->breach.symbol < 0 ? guess & 1 : t->breach.symbol;
    step->twins = twin >= 0 ? (uint32_t)1 << (twin - s->first) : 0;
    step->fill_count = 1;
    step->fills[0] = (uint16_t)(guess ^ 1);
}

static int shortest_what_if(const frame *f, const bp_board *board, bp_step *step) {
    trail t;
    bp_step other;
    int found = 0;
    for (int square = 0; square < f->squares; square++) {
        if (is_filled(board, square / f->width, square % f->width)) continue;
        for (int symbol = 0; symbol < 2; symbol++) {
            if (!follow(f, board, square, symbol, &t)) continue;
            trace(f, &t, &other);
            if (!found || other.chain_count < step->chain_count) trace(f, &t, step);
            found = 1;
        }
    }
    return found;
}

int bp_next_step(const bp_shape *shape, const char *cells, bp_step *step) {
    frame f = bp_frame(shape);
    bp_board board;
    bp_read(&f, &board, cells);
    if (bp_any_breach(&f, &board)) return 0;
    for (int kind = BP_SIGN; kind < BP_WHAT_IF; kind++) {
        int fewest = BP_MAX_SIDE + 1;
        for (int line = 0; line < f.line_count; line++) {
            move moves[BP_MAX_SIDE];
            int rank = kind < BP_LINE ? 0 : how_many(empty_in(side_of(&f, line), board.lines[line]));
            if (rank >= fewest || !bp_moves_in(&f, &board, line, kind, moves)) continue;
            fewest = rank;
            bp_line_step(&f, &board, line, kind, moves[0], step);
        }
        if (fewest <= BP_MAX_SIDE) return 1;
    }
    return shortest_what_if(&f, &board, step);
}
