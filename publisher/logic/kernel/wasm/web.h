/* What the web edition needs of the logic, beyond the kernel's own calls. */
#ifndef BP_WEB_H
#define BP_WEB_H

#include "../board.h"

enum { BP_POSSIBLE, BP_UNEQUAL_TOTALS, BP_TOO_FEW_LINES };

/* Why no full grid has this shape, where counting shows it. As why_impossible in rules.py. */
int bp_why_impossible(const bp_shape *shape);

/* Whether an id may ask for this. As Spec in spec.py. */
int bp_can_make(const bp_shape *shape, const bp_spec *spec);

/* For each square, a bit for each rule that it helps to break: 1 << BP_THREE, and so on. */
void bp_mark_breaches(const bp_shape *shape, const char *cells, int32_t *marks);

/* The reasons for the next step, if it is not an easy one. Sets of positions or lines are bits.
 * For a what-if, each link after the guess: its kind, and 1 if it lies in a column.
 * Otherwise the number of parts, and each part: its kind, symbol and twins, its 0s and its 1s, the
 * trial's 0s and 1s, the number of needs, and each need. In a grid with signs a part goes on with
 * its argument (-1 if signs play no part), the rule that the trial breaks, and each need's amount. */
void bp_write_reasons(const bp_shape *shape, const char *cells, int32_t *to);

/* The page lists the kinds from pair to what-if, and then the sign step. */
static inline int kind_for_page(int kind) { return kind == BP_SIGN ? BP_WHAT_IF : kind - 1; }

/* The easiest move that is open in a line, up to a kind. Returns its kind, or -1. */
int bp_first_move(const frame *f, const bp_board *board, int line, int hardest, move *first);

enum { BP_BESIDE, BP_PLACED, BP_DOUBLE, BP_BREAKS, BP_SHORT, BP_STUCK };

typedef struct {
    int count, total, amounts[BP_MAX_SIDE];
    uint32_t taken, positions[BP_MAX_SIDE];
} need_list;

typedef struct {
    int argument, symbol, broken, length;
    bp_line fills, trial;
    need_list needs;
} sign_reason;

/* For a line with open signs, in which a line step fills `agreed_on` and no easy step is open. */
sign_reason bp_sign_reason(const frame *f, const bp_board *board, int line, bp_line agreed_on);

/* A search for two solutions that goes on a little at a time, so the page can give up on it. */
typedef struct {
    bp_shape shape; /* its own copy, as `f` points to the signs */
    frame f;
    bp_board start;
    bp_room proof, dive;
    int open; /* trials in the proof */
    uint64_t chance;
    bp_found found;
} bp_hunt;

void bp_begin_hunt(bp_hunt *hunt, const bp_shape *shape, const char *cells);
void bp_hunt_on(bp_hunt *hunt);

#endif
