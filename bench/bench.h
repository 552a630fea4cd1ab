/* What benchmarks share: clocks, interleaved measurement and reporting. */
#ifndef BENCH_BENCH_H
#define BENCH_BENCH_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

#ifdef __cplusplus
extern "C" {
#endif

#define BENCH_COUNT(array) (sizeof(array) / sizeof((array)[0]))

/* Each row of rows.h is a function that measures it and reports the result under `name`. */
#define ROW(name, function) void function(const char *row);
#include "rows.h"
#undef ROW

/* Ends the program with a message: a benchmark whose result is wrong has no figure. */
__attribute__((noreturn, format(printf, 1, 2))) void bench_fail(const char *format, ...);

#define BENCH_CHECK(condition)                                                                     \
    ((condition) ? (void)0 : bench_fail("%s:%d: %s is false", __func__, __LINE__, #condition))

/* Returns zeroed memory, or ends the program. */
void *bench_allocate(size_t count, size_t size);

/* The CPU time of the calling thread and of the process, and the time on the wall. */
double bench_thread_ns(void);
double bench_process_ns(void);
double bench_wall_ns(void);

/* The same `*state` always gives the same numbers. */
uint32_t bench_random(uint64_t *state, uint32_t limit);

/* Returns a path relative to the folder of this program, valid until the next call. */
const char *bench_beside_program(const char *relative);

/* Runs a program, whose path is relative to this one's folder, with one or two arguments. Returns
 * the few words that it prints, valid until the next call. */
const char *bench_run(const char *program, const char *first, const char *second);

/* Stops glibc from giving memory back to the system, which makes timings bimodal. */
void bench_keep_heap(void);

/* One way of doing a workload. `round` does it once, checks the result, and returns its cost. */
typedef struct bench_variant {
    const char *name;
    double (*round)(void *state);
    void *state;
} bench_variant;

/* Runs the variants in turn, once to warm up and then `rounds` times, starting each round with
 * another. Reports the median of the first, which is Grebe, beside that of each of the others. */
void bench_compare(const char *row, const char *unit, int rounds, const bench_variant *variants,
                   size_t count);

/* Reports one line of results, in a unit where lower is better. */
void bench_report(const char *row, const char *unit, double ours, const char *peer, double theirs);

/* Notes the GPU that benchmarks run on. */
void bench_set_device(const char *name);

#ifdef __cplusplus
}
#endif

#endif
