#include <limits.h>
#include <malloc.h>
#include <spawn.h>
#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/wait.h>
#include <time.h>
#include <unistd.h>

#include "bench.h"

extern char **environ;

void bench_fail(const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    (void)fputs("grebe-bench: ", stderr);
    (void)vfprintf(stderr, format, arguments);
    (void)fputc('\n', stderr);
    va_end(arguments);
    exit(1);
}

void *bench_allocate(size_t count, size_t size) {
    void *memory = calloc(count, size);
    if (!memory)
        bench_fail("out of memory");
    return memory;
}

static double read_clock(clockid_t clock) {
    struct timespec now;
    BENCH_CHECK(clock_gettime(clock, &now) == 0);
    return (double)now.tv_sec * 1e9 + (double)now.tv_nsec;
}

double bench_thread_ns(void) {
    return read_clock(CLOCK_THREAD_CPUTIME_ID);
}

double bench_process_ns(void) {
    return read_clock(CLOCK_PROCESS_CPUTIME_ID);
}

double bench_wall_ns(void) {
    return read_clock(CLOCK_MONOTONIC);
}

uint32_t bench_random(uint64_t *state, uint32_t limit) {
    *state = *state * 6364136223846793005 + 1442695040888963407;
    return (uint32_t)(((*state >> 32) * limit) >> 32);
}

const char *bench_beside_program(const char *relative) {
    static char path[4096];
    ssize_t length = readlink("/proc/self/exe", path, sizeof path - 1);
    BENCH_CHECK(length > 0);
    path[length] = '\0';
    char *name = strrchr(path, '/') + 1;
    size_t room = sizeof path - (size_t)(name - path);
    BENCH_CHECK((size_t)snprintf(name, room, "%s", relative) < room);
    return path;
}

const char *bench_run(const char *program, const char *first, const char *second) {
    static char printed[64];
    const char *path = bench_beside_program(program);
    int channel[2];
    posix_spawn_file_actions_t actions;
    BENCH_CHECK(pipe(channel) == 0 && posix_spawn_file_actions_init(&actions) == 0);
    BENCH_CHECK(posix_spawn_file_actions_adddup2(&actions, channel[1], STDOUT_FILENO) == 0);

    const char *arguments[] = {program, first, second, NULL};
    pid_t child = 0;
    int status = 0;
    if (posix_spawn(&child, path, &actions, NULL, (void *)arguments, environ))
        bench_fail("cannot run %s", path);
    BENCH_CHECK(waitpid(child, &status, 0) == child && status == 0);

    close(channel[1]);
    ssize_t size = read(channel[0], printed, sizeof printed - 1);
    BENCH_CHECK(size >= 0);
    printed[size] = '\0';
    close(channel[0]);
    posix_spawn_file_actions_destroy(&actions);
    return printed;
}

void bench_keep_heap(void) {
    mallopt(M_TRIM_THRESHOLD, INT_MAX);
    mallopt(M_MMAP_MAX, 0);
}
