/* compile and compile-first. They run in the program of compilers.c, so that only that needs the
 * peers' libraries. */
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#include "bench.h"

#define COMPILERS "bench/compilers"

enum {
    FIRST_ROUNDS = 21
};

static bool has_peers(const char *row) {
    if (access(bench_beside_program(COMPILERS), X_OK) == 0)
        return true;
    (void)fprintf(stderr, "grebe-bench: skipping %s: built without wgpu-native and glslang\n", row);
    return false;
}

void bench_compile(const char *row) {
    static const char *const peers[] = {"naga", "glslang"};
    for (size_t i = 0; i < BENCH_COUNT(peers) && has_peers(row); i++) {
        char *rest = NULL;
        double ours = strtod(bench_run(COMPILERS, "beside", peers[i]), &rest);
        if (ours > 0)
            bench_report(row, "us", ours, peers[i], strtod(rest, NULL));
    }
}

static double first_compile(void *compiler) {
    return strtod(bench_run(COMPILERS, "first", compiler), NULL);
}

void bench_compile_first(const char *row) {
    char names[][8] = {"grebe", "glslang"};
    bench_variant variants[BENCH_COUNT(names)];
    for (size_t i = 0; i < BENCH_COUNT(names); i++)
        variants[i] = (bench_variant){names[i], first_compile, names[i]};
    if (has_peers(row))
        bench_compare(row, "us", FIRST_ROUNDS, variants, BENCH_COUNT(variants));
}
