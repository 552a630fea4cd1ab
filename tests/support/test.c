#include "support/test.h"

#include <sys/wait.h>
#include <unistd.h>

static bool any_skipped;

int exit_status(int failures) {
    if (failures)
        return 1;
    return any_skipped ? 77 : 0;
}

void skip_without(const char *what) {
    if (getenv("GREBE_NO_SKIPS"))
        fail_msg("this test needs %s, and GREBE_NO_SKIPS is set", what);
    print_message("this test needs %s\n", what);
    any_skipped = true;
    skip();
}

static void keep_message(const grebe_message *message, void *user) {
    captured *messages = user;
    const grebe_location *at = &message->location;
    messages->count++;
    messages->result = message->result;
    (void)snprintf(messages->id, sizeof messages->id, "%s", message->id);
    (void)snprintf(messages->text, sizeof messages->text, "%s", message->text);
    (void)snprintf(messages->file, sizeof messages->file, "%s", at->file ? at->file : "");
    messages->line = at->line;
    messages->column = at->column;
    messages->length = at->length;
}

const grebe_log *capture(captured *messages) {
    *messages = (captured){.log = {keep_message, messages}};
    return &messages->log;
}

/* SplitMix64 */
uint64_t random_next(uint64_t *state) {
    uint64_t value = *state += 0x9e3779b97f4a7c15;
    value = (value ^ (value >> 30)) * 0xbf58476d1ce4e5b9;
    value = (value ^ (value >> 27)) * 0x94d049bb133111eb;
    return value ^ (value >> 31);
}

uint32_t random_below(uint64_t *state, uint32_t limit) {
    return (uint32_t)(((random_next(state) >> 32) * limit) >> 32);
}

const char *shared_path(const char *relative) {
    static char path[4096];
    const char *folder = getenv("GREBE_SHARED");
    if (!folder)
        folder = "../shared";
    if (access(folder, R_OK) != 0)
        skip_without("the test data folder that GREBE_SHARED names");
    (void)snprintf(path, sizeof path, "%s/%s", folder, relative);
    return path;
}

static char *read_stream(FILE *stream, size_t *size) {
    char *bytes = NULL;
    size_t total = 0;
    FILE *memory = open_memstream(&bytes, &total);
    assert_non_null(memory);
    char block[65536];
    for (size_t got; (got = fread(block, 1, sizeof block, stream)) > 0;)
        assert_int_equal(fwrite(block, 1, got, memory), got);
    assert_int_equal(fclose(memory), 0);
    if (size)
        *size = total;
    return bytes;
}

char *read_whole_file(const char *path, size_t *size) {
    FILE *file = fopen(path, "rb");
    if (!file)
        fail_msg("cannot open %s", path);
    char *bytes = read_stream(file, size);
    (void)fclose(file);
    return bytes;
}

void write_whole_file(const char *path, const void *bytes, size_t size) {
    FILE *file = fopen(path, "wb");
    if (!file)
        fail_msg("cannot create %s", path);
    assert_int_equal(fwrite(bytes, 1, size, file), size);
    assert_int_equal(fclose(file), 0);
}

static char scratch[] = "/tmp/grebe-test-XXXXXX";

static void remove_scratch(void) {
    run_shell(NULL, "rm -rf '%s'", scratch);
}

const char *scratch_folder(void) {
    static bool made;
    if (!made) {
        assert_non_null(mkdtemp(scratch));
        assert_int_equal(atexit(remove_scratch), 0);
        made = true;
    }
    return scratch;
}

int run_shell(char **output, const char *format, ...) {
    char command[16384];
    va_list arguments;
    va_start(arguments, format);
    int length = vsnprintf(command, sizeof command, format, arguments);
    va_end(arguments);
    assert_true(length >= 0 && length < (int)sizeof command);

    FILE *pipe = popen(command, "r");
    assert_non_null(pipe);
    char *text = read_stream(pipe, NULL);
    int status = pclose(pipe);
    if (output)
        *output = text;
    else
        free(text);
    return WIFEXITED(status) ? WEXITSTATUS(status) : 128 + WTERMSIG(status);
}
