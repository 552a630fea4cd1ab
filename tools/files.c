#include <errno.h>
#include <libgen.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

#include "support.h"

enum {
    MAX_FILE_SIZE = 256 << 20,
    FIRST_PIPE_READ = 64 << 10
};

/* Returns null if there is too much. A pipe does not say its size, so the room may have to grow. */
static char *read_stream(pool *memory, FILE *file, size_t *size) {
    struct stat facts;
    bool is_sized = fstat(fileno(file), &facts) == 0 && S_ISREG(facts.st_mode);
    char *bytes = NULL;
    *size = 0;
    for (size_t room = is_sized ? (size_t)facts.st_size : FIRST_PIPE_READ; room <= MAX_FILE_SIZE;
         room = room ? room * 2 : FIRST_PIPE_READ) {
        char *larger = NEW(memory, char, room + 1);
        bytes = *size ? memcpy(larger, bytes, *size) : larger;
        *size += fread(bytes + *size, 1, room + 1 - *size, file);
        if (*size <= room)
            return bytes;
    }
    return NULL;
}

char *read_file(pool *memory, const char *path, size_t *size) {
    FILE *file = fopen(path, "rb");
    char *bytes = file ? read_stream(memory, file, size) : NULL;
    if (!file || ferror(file)) {
        print_error("cannot read '%s': %s", path, strerror(errno));
        bytes = NULL;
    } else if (!bytes) {
        print_error("cannot read '%s': it is larger than %d MiB", path, MAX_FILE_SIZE >> 20);
    }
    if (file)
        (void)fclose(file);
    return bytes;
}

static const char *resolve_output(pool *memory, const char *path) {
    char *file = realpath(path, NULL);
    char *folder = realpath(dirname(pool_format(memory, "%s", path)), NULL);
    const char *resolved = path;
    if (file)
        resolved = pool_format(memory, "%s", file);
    else if (folder)
        resolved = pool_format(memory, "%s/%s", folder, basename(pool_format(memory, "%s", path)));
    free(file);
    free(folder);
    return resolved;
}

bool is_same_output(pool *memory, const char *first, const char *second) {
    struct stat facts;
    if (stat(first, &facts) == 0 && !S_ISREG(facts.st_mode))
        return false;
    return strcmp(resolve_output(memory, first), resolve_output(memory, second)) == 0;
}

static bool write_and_close(FILE *file, const void *bytes, size_t size) {
    if (!file)
        return false;
    bool written = fwrite(bytes, 1, size, file) == size;
    return fclose(file) == 0 && written;
}

static bool replace(pool *memory, const char *path, mode_t mode, const void *bytes, size_t size) {
    char *temporary = pool_format(memory, "%s.XXXXXX", path);
    int descriptor = mkstemp(temporary);
    if (descriptor < 0)
        return false;
    /* Some file systems have no modes to set. */
    (void)fchmod(descriptor, mode);
    if (write_and_close(fdopen(descriptor, "wb"), bytes, size) && rename(temporary, path) == 0)
        return true;
    int cause = errno;
    (void)unlink(temporary);
    errno = cause;
    return false;
}

exit_code write_file(pool *memory, const char *path, const void *bytes, size_t size) {
    struct stat facts;
    bool written;
    if (stat(path, &facts) != 0) {
        mode_t mask = umask(0);
        umask(mask);
        written = replace(memory, path, 0666 & ~mask, bytes, size);
    } else if (S_ISREG(facts.st_mode)) {
        /* A link stays a link. */
        char *target = realpath(path, NULL);
        written = target && replace(memory, target, facts.st_mode & 0777, bytes, size);
        free(target);
    } else {
        written = write_and_close(fopen(path, "wb"), bytes, size);
    }
    return written ? EXIT_DONE
                   : FAIL(EXIT_BAD_INPUT, "cannot write '%s': %s", path, strerror(errno));
}
