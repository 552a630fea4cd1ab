/* The shaders that benchmarks read. */
#ifndef BENCH_FILES_H
#define BENCH_FILES_H

#include <glob.h>
#include <stdbool.h>
#include <stddef.h>

typedef struct bench_file {
    char *text; /* ends with a zero byte; the caller frees it */
    size_t size;
} bench_file;

/* Returns a path relative to the source tree, valid as long as bench_beside_program's is. */
const char *bench_in_source(const char *relative);

/* Lists the public shaders in the folders of the corpus that match a pattern. Returns false, having
 * said so, if they are not there. */
bool bench_find_shaders(const char *row, const char *folder, glob_t *files);

bench_file bench_read_file(const char *path);

#endif
