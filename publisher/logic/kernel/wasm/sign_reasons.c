/* Why a line step holds in a line with signs. sign_reasons.py explains each argument. */
#include "web.h"

enum { LONGEST_NEED = 4 };

static bp_line written(bp_line line, bp_line fills) {
    return (bp_line){{line.has[0] | fills.has[0], line.has[1] | fills.has[1]}};
}

static bp_line fills_of(uint32_t at, int symbol) {
    return (bp_line){{symbol ? 0 : at, symbol ? at : 0}};
}

static int left_of(const side *s, bp_line line, int symbol) {
    return s->quota[symbol] - how_many(line.has[symbol]);
}

/* The first position of each empty = pair. */
static uint32_t same_pairs(const side *s, bp_signs signs, bp_line line) {
    return signs.same & empty_in(s, line) & empty_in(s, line) >> 1;
}

/* The first = pair that stands next to a known symbol, filled with the other. */
static bp_line beside(const side *s, bp_signs signs, bp_line line) {
    for (uint32_t pairs = same_pairs(s, signs, line); pairs; pairs &= pairs - 1) {
        uint32_t first = pairs & (0 - pairs), known = line.has[0] | line.has[1];
        uint32_t end = known & first >> 1 ? first >> 1 : known & first << 2;
        if (end) return fills_of(first | first << 1, (line.has[0] & end) != 0);
    }
    return (bp_line){{0, 0}};
}

static int fewest(bp_signs signs, bp_line line, int symbol, uint32_t stretch) {
    int least = -1;
    for (uint32_t ones = stretch;; ones = (ones - 1) & stretch) {
        bp_line fills = {{stretch ^ ones, ones}}, way = written(line, fills);
        int sound = !(threes(way.has[0]) | threes(way.has[1]) | broken_signs(signs, way));
        if (sound && (least < 0 || how_many(fills.has[symbol]) < least))
            least = how_many(fills.has[symbol]);
        if (!ones) return least < 0 ? 0 : least;
    }
}

static int worth(const need_list *needs) {
    return 4096 * needs->total - 64 * how_many(needs->taken) + needs->count;
}

static void add_need(need_list *needs, uint32_t positions, int amount) {
    needs->positions[needs->count] = positions;
    needs->amounts[needs->count++] = amount;
    needs->total += amount;
    needs->taken |= positions;
}

static need_list needs_of(const side *s, bp_signs signs, bp_line line, int symbol,
                          uint32_t apart_from) {
    need_list best[BP_MAX_SIDE + 1];
    const uint32_t empty = empty_in(s, line);
    best[0] = (need_list){0};
    for (int last = 0; last < s->length; last++) {
        best[last + 1] = best[last];
        for (int first = last < LONGEST_NEED ? 0 : last + 1 - LONGEST_NEED; first < last; first++) {
            uint32_t stretch = empty & (uint32_t)(BIT(last + 1) - BIT(first));
            if (!(empty >> first & empty >> last & 1) || stretch & apart_from) continue;
            need_list option = best[first];
            add_need(&option, stretch, fewest(signs, line, symbol, stretch));
            if (worth(&option) > worth(&best[last + 1])) best[last + 1] = option;
        }
    }
    return best[s->length];
}

static need_list enough(const need_list *needs, int amount) {
    need_list first = {0};
    for (int i = 0; first.total < amount; i++)
        add_need(&first, needs->positions[i], needs->amounts[i]);
    return first;
}

/* Keeps whichever of the two is quicker to say. */
static void offer(const side *s, bp_signs signs, sign_reason *best, sign_reason other) {
    int length = 0;
    for (int i = 0; i < other.needs.count; i++) {
        uint32_t at = other.needs.positions[i], first = at & (0 - at);
        length += at == 3 * first && signs.differ & first ? 1 : 2 * other.needs.amounts[i];
    }
    other.length = 64 * length + (other.argument == BP_STUCK) * (1 << 16);
    if (other.argument >= BP_BREAKS) other.length -= how_many(empty_in(s, other.trial));
    if (best->argument < 0 || other.length < best->length) *best = other;
}

static void by_counting(const side *s, bp_signs signs, bp_line line, sign_reason *best) {
    for (int symbol = 0; symbol < 2; symbol++) {
        const int left = left_of(s, line, symbol);
        sign_reason r = {BP_PLACED, symbol, BP_UNBROKEN, 0, {{0, 0}}, line,
                         needs_of(s, signs, line, symbol, 0)};
        r.fills = fills_of(empty_in(s, line) & ~r.needs.taken, !symbol);
        if (r.fills.has[!symbol] && r.needs.total == left) offer(s, signs, best, r);
        for (uint32_t pairs = same_pairs(s, signs, line); pairs; pairs &= pairs - 1) {
            uint32_t pair = (uint32_t)3 << lowest(pairs);
            need_list needs = needs_of(s, signs, line, symbol, pair);
            if (needs.total + 2 <= left) continue;
            r.argument = BP_DOUBLE, r.fills = fills_of(pair, !symbol);
            r.needs = enough(&needs, left - 1);
            offer(s, signs, best, r);
        }
    }
}

static sign_reason by_trial(const frame *f, const bp_board *board, int line, uint32_t at,
                            int right) {
    const side *s = side_of(f, line);
    const bp_signs signs = f->signs[line];
    frame alone = *f;
    bp_board trial;
    breach fault;
    alone.rule3 = 0;
    copy_board(f, &trial, board);
    place(f, &trial, line, at, !right);
    while ((fault = bp_breach_in(&alone, &trial, line)).broken == BP_UNBROKEN) {
        move m;
        int kind = bp_first_move(f, &trial, line, BP_COUNT, &m);
        bp_line fills = beside(s, signs, trial.lines[line]);
        int is_beside = (fills.has[0] | fills.has[1]) != 0;
        if (kind < 0 && !is_beside) break;
        if (kind >= 0 && (kind < BP_COUNT || !is_beside)) fills = m.fills;
        place_both(f, &trial, line, fills);
    }
    sign_reason r = {fault.broken == BP_UNBROKEN ? BP_STUCK : BP_BREAKS,
                     fault.symbol < 0 ? !right : fault.symbol,
                     fault.broken, 0, fills_of(at, right), trial.lines[line], {0}};
    for (int symbol = 0; symbol < 2 && r.argument == BP_STUCK; symbol++) {
        need_list needs = needs_of(s, signs, r.trial, symbol, 0);
        int left = left_of(s, r.trial, symbol);
        if (needs.total > left)
            r.argument = BP_SHORT, r.symbol = symbol, r.needs = enough(&needs, left + 1);
    }
    return r;
}

sign_reason bp_sign_reason(const frame *f, const bp_board *board, int line, bp_line agreed_on) {
    const side *s = side_of(f, line);
    const bp_signs signs = f->signs[line];
    const bp_line held = board->lines[line], pair = beside(s, signs, held);
    sign_reason best = {BP_BESIDE, pair.has[0] != 0, BP_UNBROKEN, 0, pair, held, {0}};
    if (pair.has[0] | pair.has[1]) return best;
    best.argument = -1;
    by_counting(s, signs, held, &best);
    if (best.argument >= 0) return best;
    for (uint32_t all = agreed_on.has[0] | agreed_on.has[1]; all; all &= all - 1) {
        uint32_t at = all & (0 - all);
        offer(s, signs, &best, by_trial(f, board, line, at, (agreed_on.has[1] & at) != 0));
    }
    return best;
}
