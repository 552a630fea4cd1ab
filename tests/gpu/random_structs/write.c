/* Samples as GLSL and as C. */
#include "gpu/random_structs/sample.h"

#define PRINT(...) (void)fprintf(out, __VA_ARGS__)

static const char *const rule_names[] = {"std430", "std140", "scalar"};

/* The layout rules of GLSL 4.60 and GL_EXT_scalar_block_layout */

static unsigned stored_components(const member *field) {
    return field->row_major ? field->columns : field->rows;
}

static unsigned stored_vectors(const member *field) {
    return field->row_major ? field->rows : field->columns;
}

static unsigned alignment_of(const sample *owner, const member *field) {
    unsigned alignment = sizeof(grebe_address);
    if (field->kind == NUMBERS) {
        unsigned count = owner->rule == SCALAR ? 1 : stored_components(field);
        alignment = numbers[field->number].size * (count == 3 ? 4 : count);
    } else if (field->kind == NESTED) {
        const shape *target = &owner->shapes[field->target];
        alignment = 1;
        for (unsigned i = 0; i < target->count; i++) {
            unsigned inner = alignment_of(owner, &target->members[i]);
            alignment = GB_MAX(alignment, inner);
        }
    }
    bool is_aggregate = field->counts[0] || field->columns > 1 || field->kind == NESTED;
    return owner->rule == STD140 && is_aggregate ? GB_MAX(alignment, 16) : alignment;
}

/* Returns how many scalars, padding included, each vector of a member takes up. */
static unsigned vector_room(const sample *owner, const member *field) {
    if (owner->rule == SCALAR || (!field->counts[0] && field->columns == 1))
        return stored_components(field);
    return alignment_of(owner, field) / numbers[field->number].size;
}

/* Declarations */

static void write_name(FILE *out, unsigned index, const member *field) {
    PRINT(" m%u", index);
    for (int i = 0; i < 2 && field->counts[i]; i++)
        PRINT("[%u]", field->counts[i]);
}

static void write_glsl_member(FILE *out, const char *name, const member *field) {
    const number *scalar = &numbers[field->number];
    PRINT("    %s", field->row_major ? "layout(row_major) " : "");
    if (field->kind != NUMBERS)
        PRINT("%s_%u%s", name, field->target, field->kind == POINTER ? "_list" : "");
    else if (field->columns > 1)
        PRINT("%smat%ux%u", scalar->glsl_prefix, field->columns, field->rows);
    else if (field->rows > 1)
        PRINT("%svec%u", scalar->glsl_prefix, field->rows);
    else
        PRINT("%s", scalar->glsl);
}

static void write_glsl_sample(FILE *out, const char *name, const sample *owner) {
    const char *rule = rule_names[owner->rule];
    for (unsigned level = 0; level < SHAPE_COUNT; level++) {
        if (level == TOP)
            PRINT("layout(buffer_reference, %s) buffer %s_%u {\n", rule, name, level);
        else
            PRINT("struct %s_%u {\n", name, level);
        for (unsigned i = 0; i < owner->shapes[level].count; i++) {
            write_glsl_member(out, name, &owner->shapes[level].members[i]);
            write_name(out, i, &owner->shapes[level].members[i]);
            PRINT(";\n");
        }
        PRINT("};\n");
        if (level != TOP)
            PRINT("layout(buffer_reference, %s) buffer %s_%u_list { %s_%u at[]; };\n", rule, name,
                  level, name, level);
    }
}

/* Uses one of Grebe's types where that has the right padding, and arrays otherwise. */
static void write_c_numbers(FILE *out, const sample *owner, unsigned index, const member *field) {
    const number *scalar = &numbers[field->number];
    unsigned room = vector_room(owner, field);
    bool is_matrix = field->columns > 1;
    unsigned own_room = is_matrix && field->rows == 3 ? 4 : field->rows;
    bool has_type = scalar->suffix && field->rows > 1 && !field->row_major && room == own_room;
    if (has_type && is_matrix)
        PRINT("grebe_mat%ux%u%c", field->columns, field->rows, scalar->suffix);
    else if (has_type)
        PRINT("grebe_vec%u%c", field->rows, scalar->suffix);
    else
        PRINT("%s", scalar->c);
    write_name(out, index, field);
    if (!has_type && is_matrix)
        PRINT("[%u]", stored_vectors(field));
    if (!has_type && room > 1)
        PRINT("[%u]", room);
}

static void write_c_shape(FILE *out, const char *name, const sample *owner, unsigned level) {
    const shape *outer = &owner->shapes[level];
    PRINT("typedef struct {\n");
    for (unsigned i = 0; i < outer->count; i++) {
        const member *field = &outer->members[i];
        /* A struct takes its alignment from its members. */
        member whole = {NESTED, .target = level};
        PRINT("    _Alignas(%u) ", field->unaligned ? 0 : alignment_of(owner, i ? field : &whole));
        if (field->kind == NUMBERS) {
            write_c_numbers(out, owner, i, field);
        } else {
            if (field->kind == NESTED)
                PRINT("%s_%u", name, field->target);
            else
                PRINT("grebe_address");
            write_name(out, i, field);
        }
        PRINT(";\n");
    }
    PRINT("} %s_%u;\nGREBE_LAYOUT(%s_%u", name, level, name, level);
    for (unsigned i = 0; i < outer->count; i++) {
        const member *field = &outer->members[i];
        if (field->kind == NUMBERS)
            PRINT(", m%u", i);
        else
            PRINT(", GREBE_%s(m%u, %s_%u)", field->kind == NESTED ? "STRUCT" : "POINTER", i, name,
                  field->target);
    }
    PRINT(");\n");
}

/* Stores */

enum {
    PATH_SIZE = 256
};

#define SET_PATH(path, ...) assert_true(snprintf(path, PATH_SIZE, __VA_ARGS__) < PATH_SIZE)

typedef enum store_kind {
    GLSL_VALUES,
    C_VALUES,
    C_POINTERS
} store_kind;

typedef struct storer {
    FILE *out;
    store_kind kind;
    const sample *owner;
    unsigned index; /* of the sample */
    unsigned values, slots;
} storer;

static void store_numbers(storer *job, const char *path, const member *field) {
    FILE *out = job->out;
    const number *scalar = &numbers[field->number];
    unsigned room = vector_room(job->owner, field);
    assert_true(field->rows > 0);
    for (unsigned i = 0; job->kind != C_POINTERS && i < field->columns * field->rows; i++) {
        unsigned column = i / field->rows;
        unsigned row = i % field->rows;
        unsigned value = nth_value(job->values++);
        if (job->kind == C_VALUES) {
            PRINT("    ((%s *)&%s)[%u] = %s(%u);\n", scalar->c, path,
                  field->row_major ? row * room + column : column * room + row,
                  field->number == F16 ? "grebe_half_from_float" : "", value);
            continue;
        }
        PRINT("    %s", path);
        if (field->columns > 1)
            PRINT("[%u]", column);
        if (field->rows > 1)
            PRINT("[%u]", row);
        PRINT(" = %s(%u);\n", scalar->glsl, value);
    }
}

static void store_shape(storer *job, const char *path, unsigned level);

/* Gives a pointer the next slot, and stores to each struct there. */
static void store_pointee(storer *job, const char *path, unsigned level) {
    FILE *out = job->out;
    unsigned offset = ++job->slots * SLOT_SIZE;
    unsigned count = level == TOP ? 1 : POINTEE_COUNT;
    if (job->kind == C_POINTERS)
        PRINT("    %s = base + %u;\n    _Static_assert(sizeof(S%u_%u) * %u <= %d, \"\");\n", path,
              offset, job->index, level, count, SLOT_SIZE);
    for (unsigned i = 0; i < count; i++) {
        char inner[PATH_SIZE];
        if (job->kind == GLSL_VALUES)
            SET_PATH(inner, level == TOP ? "%s" : "%s.at[%u]", path, i);
        else
            SET_PATH(inner, "((S%u_%u *)(bytes + %u))[%u]", job->index, level, offset, i);
        store_shape(job, inner, level);
    }
}

static void store_member(storer *job, const char *path, const member *field, int dimension) {
    if (dimension < 2 && field->counts[dimension]) {
        for (unsigned i = 0; i < field->counts[dimension]; i++) {
            char inner[PATH_SIZE];
            SET_PATH(inner, "%s[%u]", path, i);
            store_member(job, inner, field, dimension + 1);
        }
    } else if (field->kind == NUMBERS) {
        store_numbers(job, path, field);
    } else if (field->kind == NESTED) {
        store_shape(job, path, field->target);
    } else {
        store_pointee(job, path, field->target);
    }
}

static void store_shape(storer *job, const char *path, unsigned level) {
    const shape *outer = &job->owner->shapes[level];
    for (unsigned i = 0; i < outer->count; i++) {
        char inner[PATH_SIZE];
        SET_PATH(inner, "%s.m%u", path, i);
        store_member(job, inner, &outer->members[i], 0);
    }
}

/* Returns how many slots are in use. */
static unsigned write_stores(FILE *out, const batch *samples, store_kind kind) {
    storer job = {out, kind};
    for (; job.index < SAMPLE_COUNT; job.index++) {
        char path[64];
        (void)snprintf(path, sizeof path, "%ss%u",
                       kind == GLSL_VALUES ? "args." : "((Args *)bytes)->", job.index);
        job.owner = &samples->samples[job.index];
        store_pointee(&job, path, TOP);
    }
    PRINT("}\n");
    return job.slots + 1;
}

void write_glsl(FILE *out, const batch *samples) {
    for (int i = 0; i < SAMPLE_COUNT; i++) {
        char name[32];
        (void)snprintf(name, sizeof name, "S%d", i);
        write_glsl_sample(out, name, &samples->samples[i]);
    }
    PRINT("layout(buffer_reference) buffer Args {\n");
    for (int i = 0; i < SAMPLE_COUNT; i++)
        PRINT("    S%d_%d s%d;\n", i, TOP, i);
    PRINT("};\nlayout(push_constant) uniform Push { Args args; };\n"
          "layout(local_size_x = 1) in;\nvoid main() {\n");
    write_stores(out, samples, GLSL_VALUES);
}

static void write_c_sample(FILE *out, char letter, int index, const sample *owner) {
    char name[32];
    (void)snprintf(name, sizeof name, "%c%d", letter, index);
    for (unsigned level = 0; level < SHAPE_COUNT; level++)
        write_c_shape(out, name, owner, level);
}

void write_c(FILE *out, const batch *samples) {
    PRINT("#include \"gpu/random_structs/host_side.h\"\n");
    for (int i = 0; i < SAMPLE_COUNT; i++)
        write_c_sample(out, 'S', i, &samples->samples[i]);
    for (int i = 0; i < SAMPLE_COUNT * MUTANT_COUNT; i++)
        write_c_sample(out, 'M', i, &samples->mutants[i / MUTANT_COUNT][i % MUTANT_COUNT]);
    PRINT("typedef struct {\n");
    for (int i = 0; i < SAMPLE_COUNT; i++)
        PRINT("    grebe_address s%d;\n", i);
    PRINT("} Args;\nGREBE_LAYOUT(Args");
    for (int i = 0; i < SAMPLE_COUNT; i++)
        PRINT(", GREBE_POINTER(s%d, S%d_%d)", i, i, TOP);
    PRINT(");\nstatic const grebe_layout *const mutants[] = {\n");
    for (int i = 0; i < SAMPLE_COUNT * MUTANT_COUNT; i++)
        PRINT("    GREBE_LAYOUT_OF(M%d_%d),\n", i, TOP);
    PRINT("};\nstatic void store_pointers(char *bytes, grebe_address base) {\n");
    write_stores(out, samples, C_POINTERS);
    PRINT("static void store_values(char *bytes) {\n");
    unsigned slots = write_stores(out, samples, C_VALUES);
    PRINT("const host_side host = {GREBE_LAYOUT_OF(Args), mutants, store_pointers, store_values, "
          "%u};\n",
          slots * SLOT_SIZE);
}
