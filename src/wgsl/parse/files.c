#include "wgsl/parse/files.h"

#include <errno.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>

#ifdef _WIN32
#define SEPARATORS "/\\"
#else
#define SEPARATORS "/"
#endif

const char *gb_wgsl_normalize_path(gb_arena *arena, const char *path) {
    char *result = gb_alloc(arena, strlen(path) + 2, 1);
    /* On Windows, two slashes start a network path. */
    size_t root = GB_MIN(strspn(path, SEPARATORS), strlen(SEPARATORS));
    memset(result, '/', root);
    size_t size = root;
    size_t removable = 0; /* the parts that a ".." can undo */
    while (*(path += strspn(path, SEPARATORS))) {
        size_t length = strcspn(path, SEPARATORS);
        bool is_up = length == 2 && memcmp(path, "..", 2) == 0;
        if (is_up && removable > 0) {
            removable--;
            while (size > root && result[--size] != '/')
                continue;
        } else if (is_up ? root == 0 : (length > 1 || *path != '.')) {
            if (size > root)
                result[size++] = '/';
            memcpy(result + size, path, length);
            size += length;
            removable += !is_up;
        }
        path += length;
    }
    result[size] = 0;
    return size ? result : ".";
}

static int read_stream(FILE *stream, size_t limit, wgsl_file *file) {
    struct stat status;
    if (fstat(fileno(stream), &status) != 0)
        return errno;
    if (status.st_ino != 0) {
        file->identity[0] = (uint64_t)status.st_dev;
        file->identity[1] = (uint64_t)status.st_ino;
    }
    /* A pipe reports no size, so the size is only a first guess. */
    size_t capacity = (size_t)GB_MIN((uint64_t)status.st_size, limit) + 1;
    for (;; capacity = GB_MIN(capacity * 2, limit + 1)) {
        char *larger = realloc(file->text, capacity);
        if (!larger)
            return ENOMEM;
        file->text = larger;
        file->size += fread(file->text + file->size, 1, capacity - file->size, stream);
        if (ferror(stream))
            return errno;
        if (file->size < capacity || file->size > limit)
            return 0;
    }
}

int gb_wgsl_read_file(const char *path, size_t limit, wgsl_file *file) {
    *file = (wgsl_file){0};
    FILE *stream = fopen(path, "rb");
    if (!stream)
        return errno;
    int error = read_stream(stream, limit, file);
    (void)fclose(stream);
    return error;
}
