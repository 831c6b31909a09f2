/* The ways to finish a line, without listing them. */
#include "line.h"

/* A legal line is runs of one or two, of each symbol in turn. At each border between positions we
 * keep, as a bit set, how many 1s may lie before it:
 *     ends[s][p]    given that a run of s ends there, in some legal start of the line
 *     starts[s][p]  given that a run of s starts there, in some legal rest of the line
 * A run is at most two long, so every position starts or ends one. No run ends at an =, and
 * none goes on across an x. */
bp_line bp_possible(const side *s, bp_signs signs, bp_line line) {
    const int n = s->length;
    const uint64_t may0 = ~line.has[1] & s->all, may1 = ~line.has[0] & s->all;
    const uint64_t may_end = ~(uint64_t)signs.same, may_go_on = ~(uint64_t)signs.differ;
    uint64_t ends[2][BP_MAX_SIDE + 1];
    uint64_t last0 = 1, last1 = 1, one0 = 0, one1 = 0;

    ends[0][0] = ends[1][0] = 1;
    for (int p = 0; p < n; p++) {
        uint64_t zero = 0 - (may0 >> p & 1), one = 0 - (may1 >> p & 1);
        uint64_t fresh0 = last1 & zero, fresh1 = last0 << 1 & one; /* runs of one */
        uint64_t end = 0 - (may_end >> p & 1), go_on = 0 - (may_go_on >> p & 1);
        ends[0][p + 1] = last0 = (fresh0 | (one0 & zero)) & end;
        ends[1][p + 1] = last1 = (fresh1 | (one1 << 1 & one)) & end;
        one0 = fresh0 & go_on;
        one1 = fresh1 & go_on;
    }

    uint64_t totals = (BIT(s->quota[1] + 1) - 1) & ~(BIT(n - s->quota[0]) - 1);
    uint64_t next0 = totals, next1 = totals; /* starts[s][p + 1] */
    bp_line possible = {{0, 0}};
    one0 = one1 = 0;
    for (int p = n - 1; p >= 0; p--) {
        uint64_t zero = 0 - (may0 >> p & 1), one = 0 - (may1 >> p & 1);
        uint64_t end = 0 - (may_end >> p & 1), go_on = 0 - (may_go_on >> p & 1);
        uint64_t fresh0 = next1 & zero & end, fresh1 = next0 >> 1 & one & end;
        uint64_t start0 = fresh0 | (one0 & zero & go_on), start1 = fresh1 | (one1 >> 1 & one & go_on);
        possible.has[0] |= (uint32_t)(((ends[1][p] & start0) | (ends[0][p + 1] & next1)) != 0) << p;
        possible.has[1] |= (uint32_t)(((ends[0][p] & start1) | (ends[1][p + 1] & next0)) != 0) << p;
        next0 = start0;
        next1 = start1;
        one0 = fresh0;
        one1 = fresh1;
    }
    return possible;
}

/* Any three neighbours need one of each symbol. Placing a symbol only where it must stand, each as
 * late as may be, takes the fewest of it; so does placing each as early as may be:
 *     the line   . . . . . . 1 0      needs two more 0s
 *     late       . . 0 . . 0 . .
 *     early      . 0 . . 0 . . .
 * Filling one square raises that least number by one at the most. So with one to spare, the symbol
 * settles nothing. With none to spare, each stands between its early and its late place. */
bp_line bp_possible_after_easy(const side *s, bp_signs signs, bp_line line) {
    const uint32_t empty = empty_in(s, line);
    if (any_sign(signs) & empty) return bp_possible(s, signs, line); /* the short cut ignores signs */
    bp_line possible = {{line.has[0] | empty, line.has[1] | empty}};
    for (int symbol = 0; symbol < 2; symbol++) {
        const uint32_t lacking = threes(s->all & ~line.has[symbol]); /* where such threes start */
        int spare = s->quota[symbol] - how_many(line.has[symbol]);
        uint32_t late = 0, early = 0;
        for (uint32_t open = lacking; open; spare--) {
            uint32_t first = open & (0 - open), at = empty & first << 2 ? first << 2 : first << 1;
            late |= at;
            open &= ~(at | (at - 1));
        }
        if (spare < 0) return (bp_line){{0, 0}};
        if (spare > 0) continue;
        for (uint32_t open = lacking; open;) {
            uint32_t first = (uint32_t)1 << highest(open), at = empty & first ? first : first << 1;
            early |= at;
            open &= ~(at | at >> 1 | at >> 2);
        }
        possible.has[symbol] &= line.has[symbol] | ((late << 1) - early);
        possible.has[!symbol] &= ~(early & late);
    }
    return possible;
}

/* Split the ways on one empty square after another, until a part holds no struck way. */
static void gather(const side *s, bp_signs signs, bp_line line, bp_line *struck, int count,
                   bp_line *possible) {
    uint32_t news = (~line.has[1] & ~possible->has[0]) | (~line.has[0] & ~possible->has[1]);
    uint32_t empty = empty_in(s, line);
    if (!(news & s->all)) return;
    if (count == 0) {
        bp_line more = bp_possible(s, signs, line);
        possible->has[0] |= more.has[0];
        possible->has[1] |= more.has[1];
        return;
    }
    if (!empty) return;

    uint32_t at = empty & (0 - empty);
    int zeros = 0;
    for (int i = 0; i < count; i++) {
        if (struck[i].has[0] & at) {
            bp_line way = struck[i];
            struck[i] = struck[zeros];
            struck[zeros++] = way;
        }
    }
    int sparser = zeros > count - zeros;
    for (int turn = 0; turn < 2; turn++) {
        int symbol = sparser ^ turn;
        bp_line part = line;
        part.has[symbol] |= at;
        if (threes(part.has[symbol])) continue;
        gather(s, signs, part, symbol ? struck + zeros : struck, symbol ? count - zeros : zeros,
               possible);
    }
}

bp_line bp_possible_unlike(const side *s, bp_signs signs, bp_line line, bp_line *struck,
                           int struck_count) {
    bp_line possible = {{0, 0}};
    gather(s, signs, line, struck, struck_count, &possible);
    return possible;
}
