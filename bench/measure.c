#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <time.h>
#include <unistd.h>

#include "bench.h"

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
