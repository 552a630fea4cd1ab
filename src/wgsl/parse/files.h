/* Paths, and reading the files that they name. */
#ifndef GB_WGSL_PARSE_FILES_H
#define GB_WGSL_PARSE_FILES_H

#include "base/arena.h"

/* Returns the path with single forward slashes, and no "." or inner ".." parts. */
const char *gb_wgsl_normalize_path(gb_arena *arena, const char *path);

typedef struct wgsl_file {
    char *text; /* from malloc */
    size_t size;
    uint64_t identity[2]; /* the same for every path to one file; zero where that is not known */
} wgsl_file;

/* Reads a file, but stops once it has more than `limit` bytes. Returns 0 or an errno value; either
 * way, the caller frees `file->text`. */
int gb_wgsl_read_file(const char *path, size_t limit, wgsl_file *file);

#endif
