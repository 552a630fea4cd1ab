/* What the mutators share. They change an input in ways that its parser is likely to take, which
 * libFuzzer's own changes of bytes seldom are. */
#ifndef TESTS_FUZZ_MUTATE_H
#define TESTS_FUZZ_MUTATE_H

#include <stdlib.h>
#include <string.h>

#include "base/macros.h"

size_t LLVMFuzzerMutate(uint8_t *data, size_t size, size_t capacity);
size_t LLVMFuzzerCustomMutator(uint8_t *data, size_t size, size_t capacity, unsigned seed);

/* In bytes. */
typedef struct span {
    size_t start, size;
} span;

typedef struct mutant {
    uint8_t *bytes;
    size_t size, capacity;
    unsigned seed;
} mutant;

static inline size_t pick(mutant *input, size_t limit) {
    return limit ? (size_t)rand_r(&input->seed) % limit : 0;
}

#define PICK_FROM(input, array) ((array)[pick(input, GB_COUNT(array))])

/* `bytes` may lie in the input. Does nothing if there is no room. */
static inline void replace(mutant *input, span old, const void *bytes, size_t size) {
    uint8_t copy[4096];
    if (size > sizeof copy || input->size - old.size + size > input->capacity)
        return;
    memcpy(copy, bytes, size);
    uint8_t *at = input->bytes + old.start;
    memmove(at + size, at + old.size, input->size - old.start - old.size);
    memcpy(at, copy, size);
    input->size += size - old.size;
}

static inline void replace_with_span(mutant *input, span old, span source) {
    replace(input, old, input->bytes + source.start, source.size);
}

#endif
