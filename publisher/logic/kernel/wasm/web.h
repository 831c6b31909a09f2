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
 * trial's 0s and 1s, the number of needs, and each need. */
void bp_write_reasons(const bp_shape *shape, const char *cells, int32_t *to);

/* A search for two solutions that goes on a little at a time, so the page can give up on it. */
typedef struct {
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
