/* Each program has its own build of this, since BENCH_SOURCE_ROOT is relative to the program. */
#include "files.h"

#include <stdio.h>
#include <stdlib.h>

#include "bench.h"

const char *bench_in_source(const char *relative) {
    char path[256];
    (void)snprintf(path, sizeof path, BENCH_SOURCE_ROOT "/%s", relative);
    return bench_beside_program(path);
}

bool bench_find_shaders(const char *row, const char *folder, glob_t *files) {
    const char *shared = getenv("GREBE_SHARED");
    char pattern[4096];
    (void)snprintf(pattern, sizeof pattern, "%s/wgsl/corpus/%s/*.wgsl",
                   shared ? shared : bench_in_source("../shared"), folder);
    if (glob(pattern, 0, NULL, files) == 0)
        return true;
    (void)fprintf(stderr, "grebe-bench: skipping %s: no %s; set GREBE_SHARED\n", row, pattern);
    return false;
}

bench_file bench_read_file(const char *path) {
    bench_file file = {0};
    size_t capacity = 0;
    FILE *stream = fopen(path, "rb");
    if (!stream)
        bench_fail("cannot read %s", path);
    ssize_t size = getdelim(&file.text, &capacity, 0, stream);
    BENCH_CHECK(size > 0 && fclose(stream) == 0);
    file.size = (size_t)size;
    return file;
}
