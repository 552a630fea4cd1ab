/* grebe-bench [--json] [NAME...] measures Grebe beside its peers; docs/performance.md has the
 * workloads and the method. */
#include <jansson.h>
#include <stdio.h>
#include <string.h>

#include "bench.h"

static const struct {
    const char *name;
    void (*run)(const char *row);
} rows[] = {
#define ROW(name, function) {name, function},
#include "rows.h"
#undef ROW
    {NULL, NULL},
};

static bool prints_json;
static json_t *device_name, *results;

void bench_set_device(const char *name) {
    if (device_name)
        return;
    device_name = json_string(name);
    if (!prints_json)
        printf("device: %s\n", name);
}

void bench_report(const char *row, const char *unit, double ours, const char *peer, double theirs) {
    json_array_append_new(results, json_pack("{ss sf ss ss sf}", "name", row, "ours", ours, "unit",
                                             unit, "peer", peer, "theirs", theirs));
    if (prints_json)
        return;
    printf("%-22s grebe %10.2f %-6s %-8s %10.2f %-6s cost %.3fx, speed %.2fx\n", row, ours, unit,
           peer, theirs, unit, ours / theirs, theirs / ours);
    (void)fflush(stdout);
}

static int usage(FILE *stream) {
    (void)fputs("usage: grebe-bench [--json] [NAME...]\nnames:", stream);
    for (size_t i = 0; rows[i].name; i++)
        (void)fprintf(stream, " %s", rows[i].name);
    (void)fputc('\n', stream);
    return stream == stdout ? 0 : 2;
}

int main(int argc, char **argv) {
    bool chosen[BENCH_COUNT(rows)] = {0};
    bool runs_all = true;
    for (int at = 1; at < argc; at++) {
        size_t i = 0;
        while (rows[i].name && strcmp(rows[i].name, argv[at]) != 0)
            i++;
        if (rows[i].name) {
            chosen[i] = true;
            runs_all = false;
        } else if (strcmp(argv[at], "--json") == 0) {
            prints_json = true;
        } else if (strcmp(argv[at], "--help") == 0) {
            return usage(stdout);
        } else {
            (void)fprintf(stderr, "grebe-bench: there is no benchmark or option '%s'\n", argv[at]);
            return usage(stderr);
        }
    }

    bench_keep_heap();
    results = json_array();
    for (size_t i = 0; rows[i].name; i++)
        if (runs_all || chosen[i])
            rows[i].run(rows[i].name);

    json_t *report = json_pack("{so? so}", "device", device_name, "results", results);
    if (prints_json && json_dumpf(report, stdout, JSON_INDENT(2) | JSON_REAL_PRECISION(6)) == 0)
        putchar('\n');
    json_decref(report);
    return fflush(stdout) != 0;
}
