/* startup: the time from starting a process to its having a compute shader's result. Each variant
 * is a small program that takes an adapter's name, and prints the wall clock when it has the
 * result. */
#include <stdlib.h>

#include "ours.h"

enum {
    ROUNDS = 101
};

typedef struct program {
    const char *path;
    char *adapter_name;
} program;

static double start_once(void *state) {
    const program *variant = state;
    double start = bench_wall_ns();
    double finish = strtod(bench_run(variant->path, variant->adapter_name, NULL), NULL);
    BENCH_CHECK(finish > start);
    return (finish - start) / 1e6;
}

void bench_startup(const char *row) {
    grebe_device *device = ours_open();
    grebe_adapter adapter = grebe_query_device(device)->adapter;
    grebe_device_destroy(device);
    program ours = {"bench/startup-grebe", adapter.name};
    program theirs = {"bench/startup-vulkan", adapter.name};
    const bench_variant variants[] = {{"grebe", start_once, &ours},
                                      {"vulkan", start_once, &theirs}};
    bench_compare(row, "ms", ROUNDS, variants, BENCH_COUNT(variants));
}
