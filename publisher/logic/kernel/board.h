/* A grid as bit masks, and what the kernel's files share about it. */
#ifndef BP_BOARD_H
#define BP_BOARD_H

#include "line.h"

typedef struct {
    int width, height, squares, line_count, rule3;
    side sides[2]; /* rows, columns */
    bp_memo *memo; /* or null */
    const bp_signs *signs; /* of each line; null if the grid has none */
} frame;

frame bp_frame(const bp_shape *shape);
void bp_clear(const frame *f, bp_board *board);
void bp_read(const frame *f, bp_board *board, const char *cells);
void bp_write(const frame *f, const bp_board *board, char *cells);

/* The first rule that a line breaks, with its positions and its symbol or its twin's line. */
typedef struct {
    int broken, symbol, twin;
    uint32_t positions;
} breach;

breach bp_breach_in(const frame *f, const bp_board *board, int line);
int bp_any_breach(const frame *f, const bp_board *board);

/* What steps of one kind, short of what-if, settle in a line. Ask for the easier kinds first. */
bp_line bp_open_in(const frame *f, const bp_board *board, int line, int kind);

typedef struct {
    uint32_t because;
    bp_line fills;
} move;

/* The moves of one kind in a line, earliest first. `moves` has room for one a position. */
int bp_moves_in(const frame *f, const bp_board *board, int line, int kind, move *moves);

/* The step that makes one of those moves. */
void bp_line_step(const frame *f, const bp_board *board, int line, int kind, move m, bp_step *step);

/* Whether this symbol there, followed by easy steps, breaks a rule. */
int bp_refuted(const frame *f, const bp_board *board, int row, int column, int symbol);

/* Takes the level's steps until they run out. 0 if they show that there is no solution. */
int bp_settle(const frame *f, bp_board *board, int level);

/* The same, but stops once both squares, which may be one, are filled. Says whether they are. */
int bp_finds(const frame *f, bp_board *board, int level, int square, int partner);

/* The search. `chance` is null, or makes its choices. */
void bp_explore(const frame *f, const bp_board *start, uint64_t limit, uint64_t patience,
                uint64_t *chance, bp_room *room, bp_found *found);

static inline const side *side_of(const frame *f, int line) { return &f->sides[line >= f->height]; }

static inline bp_signs signs_of(const frame *f, int line) {
    return f->signs ? f->signs[line] : (bp_signs){0, 0};
}

static inline int square_of(const frame *f, int line, int position) {
    return line < f->height ? line * f->width + position : position * f->width + line - f->height;
}

static inline int is_filled(const bp_board *board, int row, int column) {
    return (board->lines[row].has[0] | board->lines[row].has[1]) >> column & 1;
}

static inline void copy_board(const frame *f, bp_board *to, const bp_board *from) {
    for (int i = 0; i < 3; i++) to->changed[i] = from->changed[i];
    to->empties = from->empties;
    for (int i = 0; i < f->line_count; i++) to->lines[i] = from->lines[i];
}

/* Writes both symbols into a line, at positions that are empty. */
static inline void place_both(const frame *f, bp_board *board, int line, bp_line fills) {
    uint32_t at = fills.has[0] | fills.has[1];
    if (!at) return;
    int is_row = line < f->height;
    int first_across = is_row ? f->height : 0;
    uint32_t here = (uint32_t)1 << (is_row ? line : line - f->height);
    board->lines[line].has[0] |= fills.has[0];
    board->lines[line].has[1] |= fills.has[1];
    board->changed[BP_EASY] |= BIT(line) | (uint64_t)at << first_across;
    int empties = board->empties;
    for (; at; at &= at - 1, empties--)
        board->lines[first_across + lowest(at)].has[fills.has[1] >> lowest(at) & 1] |= here;
    board->empties = empties;
}

static inline void place(const frame *f, bp_board *board, int line, uint32_t at, int symbol) {
    uint32_t ones = at & (0 - (uint32_t)symbol);
    place_both(f, board, line, (bp_line){{at ^ ones, ones}});
}

#endif
