#include "stress/failing_memory.h"

#include <errno.h>

#include "base/arena.h"
#include "base/log.h"

/* NOLINTBEGIN(bugprone-reserved-identifier,cert-dcl37-c,cert-dcl51-cpp): the linker's names */
void *__real_malloc(size_t size);
void *__real_calloc(size_t count, size_t size);
void *__real_realloc(void *old, size_t size);
char *__real_strdup(const char *text);
void __real_free(void *memory);
FILE *__real_fopen(const char *path, const char *mode);
void *__real_gb_alloc(gb_arena *arena, size_t count, size_t size);
void *__real_gb_copy(gb_arena *arena, const void *bytes, size_t size);
void *__real_gb_grow(gb_arena *arena, const void *items, size_t *capacity, size_t item_size);

static int countdown; /* to the allocation that fails; 0 if none will */
static bool fails_arenas;
static bool is_spared;
static long live_count;

static bool must_fail(void) {
    if (is_spared || countdown == 0 || --countdown > 0)
        return false;
    errno = ENOMEM;
    return true;
}

static void *counted(void *memory) {
    live_count += memory != NULL;
    return memory;
}

static void may_escape(gb_arena *arena) {
    if (fails_arenas && must_fail())
        gb_escape(arena, GB_OUT_OF_MEMORY(arena->log));
#ifdef __SANITIZE_ADDRESS__ /* under which each allocation of an arena is also one of malloc's */
    is_spared = true;
#endif
}

static void *leave_arena(void *memory) {
    is_spared = false;
    return memory;
}

void *__wrap_malloc(size_t size) {
    return must_fail() ? NULL : counted(__real_malloc(size));
}

void *__wrap_calloc(size_t count, size_t size) {
    return must_fail() ? NULL : counted(__real_calloc(count, size));
}

void *__wrap_realloc(void *old, size_t size) {
    if (must_fail())
        return NULL;
    live_count += !old;
    return __real_realloc(old, size);
}

char *__wrap_strdup(const char *text) {
    return must_fail() ? NULL : counted(__real_strdup(text));
}

void __wrap_free(void *memory) {
    live_count -= memory != NULL;
    __real_free(memory);
}

FILE *__wrap_fopen(const char *path, const char *mode) {
    return must_fail() ? NULL : __real_fopen(path, mode);
}

void *__wrap_gb_alloc(gb_arena *arena, size_t count, size_t size) {
    may_escape(arena);
    return leave_arena(__real_gb_alloc(arena, count, size));
}

void *__wrap_gb_copy(gb_arena *arena, const void *bytes, size_t size) {
    may_escape(arena);
    return leave_arena(__real_gb_copy(arena, bytes, size));
}

void *__wrap_gb_grow(gb_arena *arena, const void *items, size_t *capacity, size_t item_size) {
    may_escape(arena);
    return leave_arena(__real_gb_grow(arena, items, capacity, item_size));
}
/* NOLINTEND(bugprone-reserved-identifier,cert-dcl37-c,cert-dcl51-cpp) */

/* Returns false once the program makes fewer than n allocations. */
static bool fail_allocation(const sweep *program, int n) {
    captured *messages = program->messages;
    long live_before = live_count;
    messages->count = 0;
    countdown = n;
    grebe_result result = program->run();
    bool has_failed = countdown == 0;
    countdown = 0;

    /* A long error that finds no memory is cut short, and keeps its result. */
    bool is_error_kept = program->expected != GREBE_OK && result == program->expected;
    grebe_result expected =
        has_failed && !is_error_kept ? GREBE_ERROR_OUT_OF_HOST_MEMORY : program->expected;
    if (result != expected ||
        (result != GREBE_OK && (!messages->count || messages->result != result)))
        fail_msg("%s, allocation %d: the result is '%s' with %d messages, the last: %s",
                 program->name, n, grebe_result_name(result), messages->count, messages->text);
    messages->count = 0;
    if (program->finish)
        program->finish();
    if (live_count != live_before)
        fail_msg("%s, allocation %d: %ld were leaked", program->name, n, live_count - live_before);
    return has_failed;
}

void sweep_allocations(sweep program) {
    int count = 0;
    fails_arenas = program.fails_arenas;
    while (fail_allocation(&program, count + 1))
        count++;
    print_message("%s: %d allocations failed in turn\n", program.name, count);
    assert_true(count >= program.least_count);
}
