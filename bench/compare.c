#include <stdlib.h>

#include "bench.h"

static int ascending(const void *a, const void *b) {
    return (*(const double *)a > *(const double *)b) - (*(const double *)a < *(const double *)b);
}

static double median(double *values, size_t count) {
    qsort(values, count, sizeof *values, ascending);
    return (values[(count - 1) / 2] + values[count / 2]) / 2;
}

void bench_compare(const char *row, const char *unit, int rounds, const bench_variant *variants,
                   size_t count) {
    size_t samples = (size_t)rounds;
    double *costs = bench_allocate(count * samples, sizeof *costs);
    for (size_t i = 0; i < count; i++)
        (void)variants[i].round(variants[i].state);
    for (size_t round = 0; round < samples; round++) {
        for (size_t turn = 0; turn < count; turn++) {
            size_t i = (round + turn) % count;
            costs[i * samples + round] = variants[i].round(variants[i].state);
        }
    }
    double ours = median(costs, samples);
    for (size_t i = 1; i < count; i++)
        bench_report(row, unit, ours, variants[i].name, median(costs + i * samples, samples));
    free(costs);
}
