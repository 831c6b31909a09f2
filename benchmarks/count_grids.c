/* Counts the full grids of an even side up to 10, from its legal lines: count_grids SIDE LINE...
 *
 * A half is side/2 different rows with no three alike down a column. Turned upside down, a half is
 * a half too, so one list serves for top and bottom. Two halves make a grid if their columns' counts
 * of 1s add up, no three alike meet at the seam, they share no row, and no two columns are equal in
 * both. A grid upside down is a grid too, so each pair of different counts is joined once, for two. */
#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>

typedef struct {
    uint64_t rows[2];  /* which of the legal lines it uses */
    uint64_t twins;    /* one bit for each pair of columns that are equal so far */
    uint32_t counts;   /* three bits a column */
    uint16_t seam[2];  /* the row at the seam, and the one behind it */
} half;

static int side, line_count;
static unsigned lines[128], all;
static half *halves;
static size_t half_count, room;

static int three(unsigned a, unsigned b, unsigned c) { return (a & b & c) || (a | b | c) != all; }

static void grow(half h, int depth) {
    if (depth == side / 2) {
        if (half_count == room) halves = realloc(halves, (room = 2 * room + 1024) * sizeof h);
        if (!halves) exit(1);
        halves[half_count++] = h;
        return;
    }
    for (int i = 0; i < line_count; i++) {
        unsigned row = lines[i];
        if (h.rows[i / 64] >> i % 64 & 1 || (depth >= 2 && three(row, h.seam[0], h.seam[1]))) continue;
        half next = h;
        next.rows[i / 64] |= (uint64_t)1 << i % 64;
        next.seam[0] = (uint16_t)row;
        next.seam[1] = h.seam[0];
        for (int a = 0, pair = 0; a < side; a++) {
            next.counts += (row >> a & 1) << 3 * a;
            for (int b = 0; b < a; b++, pair++)
                next.twins &= ~((uint64_t)((row >> a ^ row >> b) & 1) << pair);
        }
        grow(next, depth + 1);
    }
}

static uint64_t key(const half *h) { return (uint64_t)h->counts << 32 | (uint32_t)h->seam[0] << 16 | h->seam[1]; }

static int by_key(const void *a, const void *b) { return (key(a) > key(b)) - (key(a) < key(b)); }

/* Halves with one key stand together: a run. */
typedef struct {
    const half *first, *end;
} run;

static uint64_t join(run top, run bottom) {
    const uint16_t *t = top.first->seam, *b = bottom.first->seam;
    uint64_t grids = 0;
    if (three(t[1], t[0], b[0]) || three(t[0], b[0], b[1])) return 0;
    for (const half *x = top.first; x < top.end; x++)
        for (const half *y = bottom.first; y < bottom.end; y++)
            grids += !((x->rows[0] & y->rows[0]) | (x->rows[1] & y->rows[1]) | (x->twins & y->twins));
    return grids;
}

int main(int argc, char **argv) {
    side = atoi(argv[1]);
    all = (1u << side) - 1;
    for (line_count = 0; line_count < argc - 2; line_count++) lines[line_count] = (unsigned)atoi(argv[line_count + 2]);
    grow((half){.twins = ((uint64_t)1 << side * (side - 1) / 2) - 1}, 0);
    qsort(halves, half_count, sizeof *halves, by_key);

    run *runs = malloc(half_count * sizeof *runs);
    size_t run_count = 0;
    if (!runs) return 1;
    for (const half *h = halves; h < halves + half_count; h++) {
        if (h == halves || key(h) != key(h - 1)) runs[run_count++].first = h;
        runs[run_count - 1].end = h + 1;
    }

    uint32_t full = 0;
    uint64_t grids = 0;
    for (int column = 0; column < side; column++) full += (uint32_t)side / 2 << 3 * column;
    /* As the top's counts rise, those that the bottom needs fall. */
    for (size_t top = 0, end = run_count; top < run_count; top++) {
        uint32_t counts = runs[top].first->counts, needed = full - counts;
        if (counts > needed) break;
        while (end && runs[end - 1].first->counts > needed) end--;
        for (size_t bottom = end; bottom && runs[bottom - 1].first->counts == needed; bottom--)
            grids += (counts < needed ? 2 : 1) * join(runs[top], runs[bottom - 1]);
    }
    printf("%llu\n", (unsigned long long)grids);
    return 0;
}
