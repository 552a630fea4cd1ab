#include "cli/program.h"

#include <sys/stat.h>

char *out, *err;

static const char *path_of(const char *name) {
    static char path[4096];
    (void)snprintf(path, sizeof path, "%s/caf\xc3\xa9 au lait", scratch_folder());
    mkdir(path, 0777);
    (void)snprintf(path + strlen(path), sizeof path - strlen(path), "/%s", name);
    return path;
}

static GB_PRINTF(2, 0) int run(const char *program, const char *format, va_list arguments) {
    char words[8192];
    assert_true(vsnprintf(words, sizeof words, format, arguments) < (int)sizeof words);
    free(out);
    free(err);
    int status = run_shell(&out, "SOURCE=$PWD; cd '%s' && { %s %s\n} 2> errors.txt", path_of(""),
                           program, words);
    err = read_whole_file(path_of("errors.txt"), NULL);
    return status;
}

int shell(const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    int status = run("grebe() { '" GREBE_PROGRAM "' \"$@\"; };", format, arguments);
    va_end(arguments);
    return status;
}

int grebe(const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    int status = run("'" GREBE_PROGRAM "'", format, arguments);
    va_end(arguments);
    /* A sanitizer exits with 1, as a mismatch does. */
    if (strstr(err, "Sanitizer") || strstr(err, "runtime error"))
        fail_msg("%s", err);
    return status;
}

void put_bytes(const char *name, const void *bytes, size_t size) {
    write_whole_file(path_of(name), bytes, size);
}

void put_file(const char *name, const char *text) {
    put_bytes(name, text, strlen(text));
}

void link_shared(void) {
    assert_exits(0,
                 shell("ln -sfn \"$(cd \"$SOURCE\" && cd '%s' && pwd)\" shared", shared_path("")));
}

json_t *parse_output(void) {
    json_error_t error;
    json_t *value = json_loads(out, JSON_REJECT_DUPLICATES, &error);
    if (!value)
        fail_msg("%s in:\n%s", error.text, out);
    return value;
}

json_t *load_shared_json(const char *relative) {
    json_t *value = json_load_file(shared_path(relative), 0, NULL);
    assert_non_null(value);
    return value;
}

const char *text_at(const json_t *object, const char *key) {
    const char *text = json_string_value(json_object_get(object, key));
    assert_non_null(text);
    return text;
}
