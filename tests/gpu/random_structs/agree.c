/* Random structs must lie in memory alike by three accounts: Grebe's reflection of glslang's
 * SPIR-V, the C compiler's, and the bytes that the shader writes. GREBE_ROUNDS asks for more. */
#include <dlfcn.h>
#include <grebe/spirv.h>

#include "gpu/fixture.h"
#include "gpu/random_structs/host_side.h"
#include "gpu/random_structs/sample.h"
#include "spirv/shaders.h"

/* A scalar of the shader's, behind the pointer at byte `via` of its sample, if that is not -1. */
typedef struct leaf {
    int64_t via;
    uint64_t offset;
    const char *number;
} leaf;

typedef struct reflected_walk {
    char *bytes;
    grebe_address base;
    unsigned values, slots;
    int64_t via;
    size_t origin; /* of the slot that offsets count from */
    leaf leaves[4096];
    size_t leaf_count;
} reflected_walk;

static struct { unsigned samples, scalars, mutants, changed, others_refused; } totals;

static void store_scalar(reflected_walk *walk, grebe_scalar scalar, uint64_t offset) {
    static const int by_scalar[] = {
        [GREBE_SCALAR_F16] = F16, [GREBE_SCALAR_F32] = F32, [GREBE_SCALAR_F64] = F64,
        [GREBE_SCALAR_I32] = I32, [GREBE_SCALAR_U32] = U32, [GREBE_SCALAR_I64] = I64,
        [GREBE_SCALAR_U64] = U64,
    };
    int kind = by_scalar[scalar];
    uint64_t whole = nth_value(walk->values++);
    float single = (float)whole;
    double wide = single;
    grebe_half half = grebe_half_from_float(single);
    const void *forms[] = {[F32] = &single, [F16] = &half, [F64] = &wide, [I32] = &whole};
    assert_true(offset < SLOT_SIZE && walk->leaf_count < GB_COUNT(walk->leaves));
    memcpy(walk->bytes + walk->origin + offset, forms[GB_MIN(kind, I32)], numbers[kind].size);
    walk->leaves[walk->leaf_count++] = (leaf){walk->via, offset, numbers[kind].wgsl};
}

static void store_type(reflected_walk *walk, const grebe_type *type, uint64_t offset);

static void store_pointer(reflected_walk *walk, const grebe_type *type, uint64_t offset,
                          int64_t via) {
    size_t outer_origin = walk->origin;
    walk->origin = (size_t)++walk->slots * SLOT_SIZE;
    walk->via = via;
    grebe_address address = walk->base + walk->origin;
    memcpy(walk->bytes + outer_origin + offset, &address, sizeof address);
    store_type(walk, type->element, 0);
    walk->origin = outer_origin;
    walk->via = -1;
}

static void store_type(reflected_walk *walk, const grebe_type *type, uint64_t offset) {
    if (type->kind == GREBE_TYPE_STRUCT) {
        assert_true(type->complete);
        for (size_t i = 0; i < type->member_count; i++)
            store_type(walk, type->members[i].layout, offset + type->members[i].offset);
    } else if (type->kind == GREBE_TYPE_ARRAY) {
        for (uint64_t i = 0; i < (type->runtime_sized ? POINTEE_COUNT : type->count); i++)
            store_type(walk, type->element, offset + i * type->stride);
    } else if (type->kind == GREBE_TYPE_POINTER) {
        store_pointer(walk, type, offset, (int64_t)offset);
    } else {
        uint64_t size = type->alignment;
        uint64_t column_step = type->row_major ? size : type->stride;
        uint64_t row_step = type->row_major ? type->stride : size;
        for (uint32_t column = 0; column < GB_MAX(type->columns, 1); column++) {
            for (uint32_t row = 0; row < GB_MAX(type->rows, 1); row++)
                store_scalar(walk, type->scalar, offset + column * column_step + row * row_step);
        }
    }
}

/* Whether the C compiler put a scalar of that type there. This asks nothing of the checker. */
static bool host_has(const grebe_layout *host, leaf wanted) {
    for (const grebe_field *field = host->fields; field < host->fields + host->field_count;
         field++) {
        const grebe_layout *pointee = field->pointee.layout;
        if (wanted.via == (int64_t)field->offset && field->kind == GREBE_FIELD_POINTER)
            return host_has(pointee, (leaf){-1, wanted.offset % pointee->size, wanted.number});
        const grebe_shape *form = &field->shape;
        grebe_type basic = {.size = form->layout ? form->layout->size : 0};
        assert_true(form->layout || grebe_basic_type(form->type_name, &basic));
        uint64_t size = basic.size;
        for (int i = 0; i < GREBE_MAX_DIMENSIONS && form->counts[i]; i++)
            size *= form->counts[i];
        if (wanted.via >= 0 || wanted.offset - field->offset >= size)
            continue;
        uint64_t inside = (wanted.offset - field->offset) % basic.size;
        if (form->layout)
            return host_has(form->layout, (leaf){-1, inside, wanted.number});
        grebe_type scalar;
        assert_true(grebe_basic_type(wanted.number, &scalar));
        return scalar.scalar == basic.scalar && inside % scalar.size == 0;
    }
    return false;
}

static bool host_has_all(const grebe_layout *host, const reflected_walk *walk) {
    for (size_t i = 0; i < walk->leaf_count; i++) {
        if (!host_has(host, walk->leaves[i]))
            return false;
    }
    return true;
}

static void check_mutants(const grebe_layout *const *mutants, const grebe_type *shader,
                          const reflected_walk *walk) {
    for (int i = 0; i < MUTANT_COUNT; i++) {
        captured verdict;
        grebe_check_desc desc = {.layout = mutants[i], .shader = shader};
        grebe_result result = grebe_check(&desc, capture(&verdict), NULL);
        bool changed = !host_has_all(mutants[i], walk);
        if (changed && result != GREBE_ERROR_LAYOUT_MISMATCH && result != GREBE_ERROR_CANNOT_CHECK)
            fail_msg("%s changes the bytes, but gave '%s' %s", mutants[i]->name,
                     grebe_result_name(result), verdict.text);
        totals.mutants++;
        totals.changed += changed;
        totals.others_refused += !changed && result != GREBE_OK;
    }
}

/* Fills `bytes` as the reflection says that the shader will, and checks the mutants on the way. */
static void follow_reflection(binary module, const host_side *host, char *bytes,
                              grebe_address base) {
    grebe_reflection *reflection;
    assert_ok(grebe_spirv_reflect(&(grebe_spirv_desc){module.words, module.size}, &reflection));
    const grebe_type *root = reflection->entry_points[0].root;
    static reflected_walk walk;
    walk = (reflected_walk){.base = base};
    walk.bytes = bytes;
    for (size_t i = 0; i < SAMPLE_COUNT; i++) {
        walk.leaf_count = 0;
        store_pointer(&walk, root->members[i].layout, root->members[i].offset, -1);
        assert_true(host_has_all(host->root->fields[i].pointee.layout, &walk));
        check_mutants(host->mutants + i * MUTANT_COUNT, root->members[i].layout->element, &walk);
    }
    totals.samples += SAMPLE_COUNT;
    totals.scalars += walk.values;
    grebe_reflection_destroy(reflection);
}

static binary compile_shader(const batch *samples) {
    char *source = NULL;
    size_t size;
    FILE *out = open_memstream(&source, &size);
    assert_non_null(out);
    write_glsl(out, samples);
    assert_int_equal(fclose(out), 0);
    binary module = compile_glsl("comp", source);
    free(source);
    return module;
}

static void *compile_host(const batch *samples) {
    char path[256];
    (void)snprintf(path, sizeof path, "%s/host-%u", scratch_folder(), totals.samples);
    FILE *out = fopen(path, "w");
    assert_non_null(out);
    write_c(out, samples);
    assert_int_equal(fclose(out), 0);
    assert_int_equal(run_shell(NULL,
                               "'" C_COMPILER "' -std=c11 -Iinclude -Itests -shared -fPIC -x c "
                               "'%s' -o '%s.so'",
                               path, path),
                     0);
    (void)snprintf(path + strlen(path), sizeof path - strlen(path), ".so");
    void *library = dlopen(path, RTLD_NOW);
    if (!library)
        fail_msg("%s", dlerror());
    return library;
}

static void try_batch(const batch *samples) {
    binary module = compile_shader(samples);
    void *library = compile_host(samples);
    const host_side *host = dlsym(library, "host");
    grebe_memory from_shader = memory_with(NULL, host->size);
    char *from_c = test_calloc(1, host->size);
    char *from_reflection = test_calloc(1, host->size);

    host->store_pointers(from_c, from_shader.gpu);
    host->store_values(from_c);
    follow_reflection(module, host, from_reflection, from_shader.gpu);
    /* Before the shader runs, since it would follow a misplaced pointer anywhere. */
    assert_memory_equal(from_reflection, from_c, host->size);

    host->store_pointers(from_shader.cpu, from_shader.gpu);
    grebe_commands *commands = grebe_begin(queue);
    grebe_set_pipeline(
        commands, compute_pipeline((grebe_shader){module.words, module.size, .root = host->root}));
    grebe_dispatch(commands, from_shader.gpu, 1, 1, 1);
    run(commands);
    assert_memory_equal(from_shader.cpu, from_c, host->size);

    assert_ok(grebe_free(device, from_shader.gpu));
    test_free(from_c);
    test_free(from_reflection);
    dlclose(library);
}

static void random_structs_agree_three_ways_and_mutants_are_caught(void **state) {
    (void)state;
    const char *setting = getenv("GREBE_ROUNDS");
    long rounds = setting ? strtol(setting, NULL, 10) : 1;
    uint64_t random = 1;
    static batch samples;
    for (long i = 0; i < rounds * RULE_COUNT; i++) {
        make_batch(&random, (layout_rule)(i % RULE_COUNT),
                   &grebe_query_device(device)->capabilities, &samples);
        try_batch(&samples);
    }
    print_message("%u structs with %u scalars agree; %u of %u mutants changed the bytes and were "
                  "caught, and %u of the rest were refused too\n",
                  totals.samples, totals.scalars, totals.changed, totals.mutants,
                  totals.others_refused);
    assert_true(totals.changed > totals.mutants / 3);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        GPU_TEST(random_structs_agree_three_ways_and_mutants_are_caught),
    };
    return RUN_GPU_TESTS(tests);
}
