/* Shapes that cannot keep the rules, and squares that break them. */
#include "web.h"

/* From this length up there are more legal lines than any grid has room for. */
enum { ROOMY = 10 };

static int legal_lines(const side *s) {
    int count = 0;
    for (uint32_t ones = 0; ones <= s->all; ones++) {
        uint32_t zeros = s->all & ~ones;
        count += !threes(ones) && !threes(zeros) && how_many(zeros) <= s->quota[0] &&
                 how_many(ones) <= s->quota[1];
    }
    return count;
}

int bp_why_impossible(const bp_shape *shape) {
    const frame f = bp_frame(shape);
    if (!shape->either && (f.width % 2 || f.height % 2) && f.width != f.height)
        return BP_UNEQUAL_TOTALS;
    for (const side *s = f.sides; s < f.sides + 2; s++)
        if (f.rule3 && s->length < ROOMY && s->count > legal_lines(s)) return BP_TOO_FEW_LINES;
    return BP_POSSIBLE;
}

int bp_can_make(const bp_shape *shape, const bp_spec *spec) {
    if (shape->width < BP_MIN_GENERATED_SIDE || shape->height < BP_MIN_GENERATED_SIDE) return 0;
    if (spec->level < BP_EASY || spec->level > BP_EXPERT) return 0;
    if (spec->level == BP_HARD && !shape->rule3) return 0;
    if (spec->level == BP_MEDIUM && shape->width == 4 && shape->height == 4 && !spec->signs) return 0;
    const int most = spec->signs ? BP_MAX_MIN_GIVENS_WITH_SIGNS : BP_MAX_MIN_GIVENS;
    if (spec->min_givens < 0 || spec->min_givens > most) return 0;
    return bp_why_impossible(shape) == BP_POSSIBLE;
}

/* bp_breach_in stops at a line's first fault. A player is shown all of them. */
void bp_mark_breaches(const bp_shape *shape, const char *cells, int32_t *marks) {
    const frame f = bp_frame(shape);
    bp_board board;
    bp_read(&f, &board, cells);
    for (int square = 0; square < f.squares; square++) marks[square] = 0;
    for (int line = 0; line < f.line_count; line++) {
        const side *s = side_of(&f, line);
        const bp_line held = board.lines[line];
        uint32_t broken[BP_BROKEN_SIGN + 1] = {0}, signs = broken_signs(signs_of(&f, line), held);
        broken[BP_BROKEN_SIGN] = signs | signs << 1;
        for (int symbol = 0; symbol < 2; symbol++) {
            uint32_t starts = threes(held.has[symbol]);
            broken[BP_THREE] |= starts | starts << 1 | starts << 2;
            if (how_many(held.has[symbol]) > s->quota[symbol])
                broken[BP_TOO_MANY] |= held.has[symbol];
        }
        if (f.rule3 && !empty_in(s, held))
            for (int other = s->first; other < s->first + s->count; other++)
                if (other != line && fits(held, board.lines[other])) broken[BP_TWINS] = s->all;
        for (int rule = BP_THREE; rule <= BP_BROKEN_SIGN; rule++)
            for (uint32_t at = broken[rule]; at; at &= at - 1)
                marks[square_of(&f, line, lowest(at))] |= 1 << rule;
    }
}
