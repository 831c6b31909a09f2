/* The kernel for the browser; layouts/web/scripts/kernel.js is the other half.
 * The page sets a shape and its signs, writes a grid into `cells`, makes a call and reads
 * what it leaves. */
#include "../chance.h"
#include "web.h"

#define EXPORT(name) __attribute__((export_name(#name))) name

enum { DAILY_NUMBERS = 1000000000 };

static bp_shape shape = {.width = BP_MIN_SIDE, .height = BP_MIN_SIDE};
static char cells[BP_MAX_SQUARES];
static int32_t numbers[3 * BP_MAX_SQUARES];
static bp_hunt hunt;

int EXPORT(cells_at)(void) { return (int)(uintptr_t)cells; }
int EXPORT(numbers_at)(void) { return (int)(uintptr_t)numbers; }
int EXPORT(solution_at)(int which) { return (int)(uintptr_t)hunt.found.solutions[which & 1]; }

/* Leaves no signs. 0, and no change, if a side is out of range. */
int EXPORT(set_shape)(int width, int height, int rule3, int either) {
    if (width < BP_MIN_SIDE || width > BP_MAX_SIDE || height < BP_MIN_SIDE || height > BP_MAX_SIDE)
        return 0;
    shape = (bp_shape){.width = width, .height = height, .rule3 = rule3 != 0, .either = either != 0};
    return 1;
}

int EXPORT(add_sign)(int code) { return bp_add_sign(&shape, code); }

int EXPORT(why_impossible)(void) { return bp_why_impossible(&shape); }

int EXPORT(quota)(int in_column, int symbol) {
    return bp_frame(&shape).sides[in_column & 1].quota[symbol & 1];
}

int EXPORT(can_make)(int level, int min_givens, int signs) {
    return bp_can_make(&shape, &(bp_spec){level, min_givens, 0, signs != 0});
}

/* Leaves the givens in `cells`, solution 0, and the signs in the shape. A double holds every id's
 * number exactly. */
int EXPORT(make)(int level, int min_givens, int rotate, double number, int signs) {
    const bp_spec spec = {level, min_givens, rotate != 0, signs != 0};
    return bp_can_make(&shape, &spec) &&
           bp_make(&shape, &spec, (uint64_t)number, &hunt.dive, 0, cells, hunt.found.solutions[0]);
}

int EXPORT(grade)(void) {
    int score;
    return bp_grade(&shape, cells, &score);
}

void EXPORT(mark_breaches)(void) { bp_mark_breaches(&shape, cells, numbers); }

static int32_t *list(int32_t *to, const uint16_t *values, int count) {
    *to++ = count;
    for (int i = 0; i < count; i++) *to++ = values[i];
    return to;
}

/* Leaves in `numbers` how many signs the shape has, and then their codes. */
void EXPORT(list_signs)(void) {
    uint16_t codes[BP_MAX_SIGNS];
    list(numbers, codes, bp_list_signs(&shape, codes));
}

/* Leaves in `numbers`: kind, line, symbol, broken, twins; then because, fills and chain, each
 * after its length. */
int EXPORT(next_step)(void) {
    bp_step step;
    if (!bp_next_step(&shape, cells, &step)) return 0;
    int32_t *to = numbers;
    *to++ = kind_for_page(step.kind), *to++ = step.line, *to++ = step.symbol, *to++ = step.broken;
    *to++ = (int32_t)step.twins;
    to = list(to, step.because, step.because_count);
    to = list(to, step.fills, step.fill_count);
    list(to, step.chain, step.chain_count);
    return 1;
}

void EXPORT(reasons)(void) { bp_write_reasons(&shape, cells, numbers); }

void EXPORT(begin_hunt)(void) { bp_begin_hunt(&hunt, &shape, cells); }
int EXPORT(solutions_found)(void) { return (int)hunt.found.number; }

/* 1 once the hunt is over. */
int EXPORT(hunt_on)(void) {
    bp_hunt_on(&hunt);
    return hunt.found.settled;
}

/* The number in a daily puzzle's id: Chance(seed, date, side).below(10**9), with the date as
 * 20261102. Visitors' results rest on it, so it never changes. */
int EXPORT(daily_number)(double seed, int date, int side) {
    const uint64_t seeds[] = {(uint64_t)(int64_t)seed, (uint64_t)date, (uint64_t)side};
    uint64_t chance = 0;
    for (int i = 0; i < 3; i++) {
        uint64_t drawn = draw(&chance);
        chance = drawn ^ seeds[i];
    }
    return below(&chance, DAILY_NUMBERS);
}
