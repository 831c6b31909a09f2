/* Boards in and out of text, and the rules that they break. */
#include "board.h"

static side make_side(int length, int first, int count, int either) {
    int most = (length + 1) / 2;
    side s = {length, {either ? most : length / 2, most}, (uint32_t)(BIT(length) - 1), first, count};
    return s;
}

frame bp_frame(const bp_shape *shape) {
    int w = shape->width, h = shape->height, either = shape->either;
    frame f = {w, h, w * h, w + h, shape->rule3,
               {make_side(w, 0, h, either), make_side(h, h, w, either)}, 0,
               shape->has_signs ? shape->signs : 0};
    return f;
}

int bp_add_sign(bp_shape *shape, int code) {
    int row = code / 4 / shape->width, column = code / 4 % shape->width, down = code >> 1 & 1;
    if (code < 0 || row + down >= shape->height || column + !down >= shape->width) return 0;
    bp_signs *signs = &shape->signs[down ? shape->height + column : row];
    uint32_t at = (uint32_t)1 << (down ? row : column);
    if (any_sign(*signs) & at) return 0;
    *(code & 1 ? &signs->differ : &signs->same) |= at;
    return shape->has_signs = 1;
}

int bp_list_signs(const bp_shape *shape, uint16_t *codes) {
    int count = 0;
    for (int square = 0; shape->has_signs && square < shape->width * shape->height; square++) {
        int row = square / shape->width, column = square % shape->width;
        for (int down = 0; down < 2; down++) {
            bp_signs signs = shape->signs[down ? shape->height + column : row];
            int p = down ? row : column;
            if (any_sign(signs) >> p & 1)
                codes[count++] = (uint16_t)(4 * square + 2 * down + (int)(signs.differ >> p & 1));
        }
    }
    return count;
}

void bp_clear_signs(bp_shape *shape) {
    shape->has_signs = 0;
    for (int i = 0; i < shape->width + shape->height; i++) shape->signs[i] = (bp_signs){0, 0};
}

void bp_clear(const frame *f, bp_board *board) {
    board->changed[BP_EASY] = ~(uint64_t)0 >> (64 - f->line_count);
    board->changed[BP_MEDIUM] = board->changed[BP_HARD] = 0;
    board->empties = f->squares;
    for (int i = 0; i < f->line_count; i++) board->lines[i].has[0] = board->lines[i].has[1] = 0;
}

void bp_read(const frame *f, bp_board *board, const char *cells) {
    bp_clear(f, board);
    for (int row = 0; row < f->height; row++) {
        bp_line line = {{0, 0}};
        for (int column = 0; column < f->width; column++, cells++) {
            line.has[0] |= (uint32_t)(*cells == '0') << column;
            line.has[1] |= (uint32_t)(*cells == '1') << column;
        }
        place_both(f, board, row, line);
    }
}

void bp_write(const frame *f, const bp_board *board, char *cells) {
    for (int row = 0; row < f->height; row++) {
        bp_line line = board->lines[row];
        for (int column = 0; column < f->width; column++)
            *cells++ = ".01"[(line.has[0] >> column & 1) + 2 * (line.has[1] >> column & 1)];
    }
}

breach bp_breach_in(const frame *f, const bp_board *board, int line) {
    const side *s = side_of(f, line);
    bp_line held = board->lines[line];
    for (int symbol = 0; symbol < 2; symbol++) {
        uint32_t starts = threes(held.has[symbol]);
        if (starts) return (breach){BP_THREE, symbol, -1, (uint32_t)7 << lowest(starts)};
    }
    for (int symbol = 0; symbol < 2; symbol++)
        if (how_many(held.has[symbol]) > s->quota[symbol])
            return (breach){BP_TOO_MANY, symbol, -1, held.has[symbol]};
    uint32_t broken = broken_signs(signs_of(f, line), held);
    if (broken) return (breach){BP_BROKEN_SIGN, -1, -1, (uint32_t)3 << lowest(broken)};
    if (f->rule3 && !empty_in(s, held))
        for (int other = s->first; other < s->first + s->count; other++)
            if (other != line && fits(held, board->lines[other]))
                return (breach){BP_TWINS, -1, other, s->all};
    return (breach){BP_UNBROKEN, -1, -1, 0};
}

int bp_any_breach(const frame *f, const bp_board *board) {
    for (int line = 0; line < f->line_count; line++)
        if (bp_breach_in(f, board, line).broken != BP_UNBROKEN) return 1;
    return 0;
}
