/* Making samples and their mutants. */
#include "gpu/random_structs/sample.h"

const number numbers[NUMBER_COUNT] = {
    [F32] = {"f32", "float", "", "float", 4, 'f'},
    [F16] = {"f16", "float16_t", "f16", "grebe_half", 2, 'h'},
    [F64] = {"f64", "double", "d", "double", 8},
    [I32] = {"i32", "int", "i", "int32_t", 4, 'i'},
    [U32] = {"u32", "uint", "u", "uint32_t", 4, 'u'},
    [I64] = {"i64", "int64_t", "i64", "int64_t", 8},
    [U64] = {"u64", "uint64_t", "u64", "uint64_t", 8},
};

/* Keeps shaders quick to compile, and each pointee within its slot. */
enum {
    SCALARS_IN_INNER_MEMBER = 12,
    SCALARS_IN_TOP_MEMBER = 48
};

typedef struct maker {
    uint64_t *random;
    const grebe_capabilities *capabilities;
} maker;

static unsigned below(const maker *make, unsigned limit) {
    return random_below(make->random, limit);
}

static unsigned random_number(const maker *make, bool is_matrix) {
    const grebe_capabilities *has = make->capabilities;
    for (;;) {
        unsigned chosen = below(make, 3) == 0 ? F32 : below(make, is_matrix ? I32 : NUMBER_COUNT);
        if ((chosen != F16 || has->shader_f16) && (chosen != F64 || has->shader_f64) &&
            (chosen < I64 || has->shader_i64))
            return chosen;
    }
}

static unsigned scalars_in(const sample *owner, const member *field) {
    unsigned count = field->kind == NUMBERS ? field->rows * field->columns : 0;
    const shape *target = &owner->shapes[field->target];
    for (unsigned i = 0; field->kind != NUMBERS && i < target->count; i++)
        count += scalars_in(owner, &target->members[i]);
    return count * GB_MAX(field->counts[0], 1) * GB_MAX(field->counts[1], 1);
}

static member any_member(const maker *make, unsigned level) {
    unsigned choice = below(make, level == TOP ? 12 : level > 0 ? 10 : 8);
    member made = {.rows = 1, .columns = 1};
    if (choice >= 8) {
        made.kind = choice >= 10 ? POINTER : NESTED;
        made.target = below(make, level);
    } else {
        made.rows = choice < 2 ? 1 : 2 + below(make, 3);
        made.columns = choice < 6 ? 1 : 2 + below(make, 3);
        made.row_major = level == TOP && made.columns > 1 && below(make, 3) == 0;
        made.number = random_number(make, made.columns > 1);
    }
    for (int i = 0; i < 2 && made.kind != POINTER && below(make, 3) == 0; i++)
        made.counts[i] = 1 + below(make, 3);
    return made;
}

static member random_member(const maker *make, const sample *owner, unsigned level) {
    for (;;) {
        member made = any_member(make, level);
        if (scalars_in(owner, &made) <=
            (level == TOP ? SCALARS_IN_TOP_MEMBER : SCALARS_IN_INNER_MEMBER))
            return made;
    }
}

static unsigned widest_number(const sample *owner, const shape *outer) {
    unsigned widest = F16;
    for (unsigned i = 0; i < outer->count; i++) {
        const member *field = &outer->members[i];
        unsigned found = field->kind == NESTED ? widest_number(owner, &owner->shapes[field->target])
                                               : field->number;
        if (numbers[found].size > numbers[widest].size)
            widest = found;
    }
    return widest;
}

static sample random_sample(const maker *make, layout_rule rule) {
    sample made = {rule};
    for (unsigned level = 0; level < SHAPE_COUNT; level++) {
        shape *next = &made.shapes[level];
        for (unsigned count = 1 + below(make, level == TOP ? 7 : 3); next->count < count;
             next->count++)
            next->members[next->count] = random_member(make, &made, level);
        /* Scalar layout puts the next member in a struct's trailing padding, which C cannot. */
        if (rule == SCALAR && level != TOP) {
            member last = {NUMBERS, widest_number(&made, next), 1, 1};
            next->members[next->count++] = last;
        }
    }
    return made;
}

/* Returns whether the kind of change that was drawn could be made. */
static bool mutate(const maker *make, sample *changed) {
    unsigned level = below(make, 2) ? TOP : below(make, TOP);
    shape *outer = &changed->shapes[level];
    unsigned at = below(make, outer->count);
    member *field = &outer->members[at];
    member before = *field;
    size_t rest = (outer->count - at - 1) * sizeof *field;
    switch (below(make, 7)) {
    case 0:
        memmove(field + 1, field, rest + sizeof *field);
        outer->count++;
        *field = random_member(make, changed, level);
        return true;
    case 1:
        if (outer->count == 1)
            return false;
        memmove(field, field + 1, rest);
        outer->count--;
        return true;
    case 2:
        if (rest == 0)
            return false;
        field[0] = field[1];
        field[1] = before;
        return true;
    case 3:
        field->number = random_number(make, field->columns > 1);
        return field->kind == NUMBERS && field->number != before.number;
    case 4:
        field->rows = 2 + below(make, 3);
        return field->kind == NUMBERS && field->rows != before.rows;
    case 5:
        field->counts[0] = 1 + below(make, 4);
        return field->kind != POINTER && field->counts[0] != before.counts[0];
    default:
        field->unaligned = true;
        return changed->rule != SCALAR && at > 0;
    }
}

void make_batch(uint64_t *random, layout_rule rule, const grebe_capabilities *capabilities,
                batch *made) {
    maker make = {.capabilities = capabilities};
    make.random = random;
    for (int i = 0; i < SAMPLE_COUNT; i++) {
        made->samples[i] = random_sample(&make, rule);
        for (int j = 0; j < MUTANT_COUNT; j++) {
            do
                made->mutants[i][j] = made->samples[i];
            while (!mutate(&make, &made->mutants[i][j]));
        }
    }
}
