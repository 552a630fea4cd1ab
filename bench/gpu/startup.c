/* startup: the time from starting a process to its having a compute shader's result. Each variant
 * is a small program that takes an adapter's name, and prints the wall clock when it has the
 * result. */
#include <spawn.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/wait.h>
#include <unistd.h>

#include "ours.h"

enum {
    ROUNDS = 101
};

extern char **environ;

typedef struct program {
    const char *path;
    char *adapter_name;
} program;

static double start_once(void *state) {
    const program *variant = state;
    const char *path = bench_beside_program(variant->path);
    char name[] = "startup";
    int channel[2];
    posix_spawn_file_actions_t actions;
    BENCH_CHECK(pipe(channel) == 0 && posix_spawn_file_actions_init(&actions) == 0);
    BENCH_CHECK(posix_spawn_file_actions_adddup2(&actions, channel[1], STDOUT_FILENO) == 0);

    pid_t child = 0;
    int status = 0;
    double start = bench_wall_ns();
    if (posix_spawn(&child, path, &actions, NULL, (char *[]){name, variant->adapter_name, NULL},
                    environ))
        bench_fail("cannot run %s", path);
    BENCH_CHECK(waitpid(child, &status, 0) == child && status == 0);

    char printed[64] = "";
    close(channel[1]);
    BENCH_CHECK(read(channel[0], printed, sizeof printed - 1) > 0);
    close(channel[0]);
    posix_spawn_file_actions_destroy(&actions);
    return (strtod(printed, NULL) - start) / 1e6;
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
