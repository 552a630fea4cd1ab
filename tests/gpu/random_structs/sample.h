/* Random structs, written out as GLSL and as C. The C is aligned by GLSL's layout rules, which are
 * stated here afresh: nothing in it comes from Grebe's reflection. */
#ifndef TESTS_GPU_RANDOM_STRUCTS_SAMPLE_H
#define TESTS_GPU_RANDOM_STRUCTS_SAMPLE_H

#include <grebe/gpu.h>

#include "support/test.h"

typedef enum layout_rule {
    STD430,
    STD140,
    SCALAR,
    RULE_COUNT
} layout_rule;

typedef struct number {
    const char *wgsl, *glsl, *glsl_prefix, *c;
    unsigned size;
    char suffix; /* of Grebe's vector types, if it has them */
} number;

enum {
    F32,
    F16,
    F64,
    I32,
    U32,
    I64,
    U64,
    NUMBER_COUNT
};

extern const number numbers[NUMBER_COUNT];

typedef enum member_kind {
    NUMBERS,
    NESTED,
    POINTER, /* to POINTEE_COUNT structs */
} member_kind;

typedef struct member {
    member_kind kind;
    unsigned number, rows, columns; /* a scalar is 1 by 1, and a vector has 1 column */
    bool row_major;
    bool unaligned;     /* the host forgets the rule's alignment */
    unsigned target;    /* an earlier shape */
    unsigned counts[2]; /* 0 ends the list */
} member;

enum {
    MAX_MEMBERS = 10,
    SHAPE_COUNT = 3,
    TOP = SHAPE_COUNT - 1,
    POINTEE_COUNT = 2,
    SAMPLE_COUNT = 16,
    MUTANT_COUNT = 6,
    SLOT_SIZE = 8192, /* of the memory behind each pointer */
};

typedef struct shape {
    member members[MAX_MEMBERS];
    unsigned count;
} shape;

typedef struct sample {
    layout_rule rule;
    shape shapes[SHAPE_COUNT];
} sample;

/* What one shader and one C file are made from. Each root, `Args`, points to every sample. */
typedef struct batch {
    sample samples[SAMPLE_COUNT];
    sample mutants[SAMPLE_COUNT][MUTANT_COUNT];
} batch;

void make_batch(uint64_t *random, layout_rule rule, const grebe_capabilities *capabilities,
                batch *made);

/* What is stored in the nth scalar, counted in the order of declaration. */
static inline unsigned nth_value(unsigned n) {
    return n % 251 + 1;
}

/* Writes a compute shader that stores every scalar. */
void write_glsl(FILE *out, const batch *samples);

/* Writes the C that defines `const host_side host`. */
void write_c(FILE *out, const batch *samples);

#endif
