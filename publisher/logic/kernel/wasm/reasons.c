/* A step in more detail, for its sentences. reasons.py says what each part means. */
#include "web.h"

typedef struct {
    int kind;
    uint32_t twins;
    sign_reason why; /* with the argument -1 where signs play no part */
} part;

int bp_first_move(const frame *f, const bp_board *board, int line, int hardest, move *first) {
    move moves[BP_MAX_SIDE];
    for (int kind = BP_SIGN; kind <= hardest; kind++) {
        if (!bp_moves_in(f, board, line, kind, moves)) continue;
        *first = moves[0];
        return kind;
    }
    return -1;
}

static void find_shortage(const frame *f, const bp_board *board, int line, sign_reason *p) {
    const side *s = side_of(f, line);
    bp_board trial;
    move m;
    copy_board(f, &trial, board);
    place_both(f, &trial, line, (bp_line){{p->fills.has[1], p->fills.has[0]}});
    int left;
    while ((left = s->quota[p->symbol] - how_many(trial.lines[line].has[p->symbol])) &&
           bp_first_move(f, &trial, line, BP_GAP, &m) >= 0) {
        int symbol = m.fills.has[1] != 0;
        place(f, &trial, line, m.fills.has[symbol] & (0 - m.fills.has[symbol]), symbol);
    }
    p->trial = trial.lines[line];
    uint32_t open = left ? threes(s->all & ~p->trial.has[p->symbol]) : 0;
    while (open && p->needs.count <= left) {
        uint32_t group = (uint32_t)7 << lowest(open) & empty_in(s, p->trial);
        p->needs.positions[p->needs.count] = group;
        p->needs.amounts[p->needs.count++] = 1;
        open &= ~(uint32_t)(BIT(highest(group) + 1) - 1);
    }
}

static part part_of(const frame *f, const bp_board *board, int line, int kind, move m) {
    bp_step step;
    bp_line_step(f, board, line, kind, m, &step);
    part p = {kind, step.twins, {-1, step.symbol, BP_UNBROKEN, 0, m.fills, board->lines[line], {0}}};
    if (kind == BP_LINE) find_shortage(f, board, line, &p.why);
    return p;
}

static int length_of(const side *s, const part *p) {
    if (p->kind == BP_RULE3) return how_many(p->twins);
    return 2 * BP_MAX_SIDE * p->why.needs.count - how_many(empty_in(s, p->why.trial));
}

static part plainest_part(const frame *f, const bp_board *board, int line, int kind, move m) {
    if (kind <= BP_COUNT) return part_of(f, board, line, kind, m);
    const side *s = side_of(f, line);
    if (kind == BP_LINE && any_sign(signs_of(f, line)) & empty_in(s, board->lines[line]))
        return (part){kind, 0, bp_sign_reason(f, board, line, m.fills)};
    part best = {.kind = -1};
    for (uint32_t all = m.fills.has[0] | m.fills.has[1]; all; all &= all - 1) {
        uint32_t at = all & (0 - all);
        move single = {m.because, {{m.fills.has[0] & at, m.fills.has[1] & at}}};
        part p = part_of(f, board, line, kind, single);
        if (best.kind < 0 || length_of(s, &p) < length_of(s, &best)) best = p;
    }
    return best;
}

static void write_parts(const frame *f, bp_board *board, const bp_step *step, int32_t *to) {
    int32_t *count = to++;
    move m;
    *count = 0;
    for (int kind; (kind = bp_first_move(f, board, step->line, step->kind, &m)) >= 0; ++*count) {
        part p = plainest_part(f, board, step->line, kind, m);
        const sign_reason *why = &p.why;
        *to++ = kind_for_page(p.kind), *to++ = why->symbol, *to++ = (int32_t)p.twins;
        for (int symbol = 0; symbol < 2; symbol++) *to++ = (int32_t)why->fills.has[symbol];
        for (int symbol = 0; symbol < 2; symbol++) *to++ = (int32_t)why->trial.has[symbol];
        *to++ = why->needs.count;
        for (int i = 0; i < why->needs.count; i++) *to++ = (int32_t)why->needs.positions[i];
        if (f->signs) {
            *to++ = why->argument, *to++ = why->broken;
            for (int i = 0; i < why->needs.count; i++) *to++ = why->needs.amounts[i];
        }
        place_both(f, board, step->line, why->fills);
    }
}

static void write_links(const frame *f, bp_board *board, const bp_step *step, int32_t *to) {
    for (int i = 0; i < step->chain_count; i++) {
        int square = step->chain[i] / 2, symbol = step->chain[i] % 2;
        int row = square / f->width, column = square % f->width;
        for (int way = 0; i && way < 2 * (BP_COUNT + 1); way++) {
            int kind = way / 2, in_column = way % 2;
            bp_line open = bp_open_in(f, board, in_column ? f->height + column : row, kind);
            if (!(open.has[symbol] >> (in_column ? row : column) & 1)) continue;
            *to++ = kind_for_page(kind), *to++ = in_column;
            break;
        }
        place(f, board, row, (uint32_t)1 << column, symbol);
    }
}

void bp_write_reasons(const bp_shape *shape, const char *cells, int32_t *to) {
    frame f = bp_frame(shape);
    bp_board board;
    bp_step step;
    bp_read(&f, &board, cells);
    if (!bp_next_step(shape, cells, &step) || step.kind <= BP_COUNT) return;
    if (step.kind == BP_WHAT_IF) write_links(&f, &board, &step, to);
    else write_parts(&f, &board, &step, to);
}
