/* The input is a SPIR-V module. It is reflected, specialized, prepared, traced and checked, as
 * creating a pipeline would. */
#include <grebe/spirv.h>

#include "fuzz/target.h"
#include "spirv/entry.h"
#include "spirv/specialize.h"
#include "spirv/stage.h"
#include "spirv/trace.h"

/* Bounds the work on an input, which would otherwise be its size times these counts. */
enum {
    MOST_TRIED = 4
};

typedef struct Node {
    grebe_address next, values;
    uint32_t count;
    float factor;
} Node;
GREBE_LAYOUT(Node, GREBE_POINTER(next, Node), GREBE_POINTER(values, float), count, factor);

typedef struct trial {
    const uint8_t *code;
    size_t size;
    const grebe_reflection *reflection;
    const grebe_entry_point *entry;
    gb_spirv_stage stages[GREBE_STAGE_COMPUTE + 1];
} trial;

static void require_readable(const void *code, size_t size) {
    grebe_reflection *reflection;
    grebe_spirv_desc desc = {code, size, .log = watch()};
    REQUIRE(succeeded(grebe_spirv_reflect(&desc, &reflection)));
    grebe_reflection_destroy(reflection);
}

static grebe_result specialize(gb_arena *arena, void *context) {
    const trial *job = context;
    static const double values[] = {0, 1, 3, -1, 0.5, 65536, 4294967295};
    gb_spirv_constant constants[MOST_TRIED];
    size_t count = 0;
    for (size_t i = 0; i < job->reflection->override_count && count < MOST_TRIED; i++) {
        const grebe_override *constant = &job->reflection->overrides[i];
        /* The GPU layer has no 64-bit constants. */
        if (!constant->has_id || strstr(constant->type_name, "64"))
            continue;
        size_t choice = job->size / sizeof(uint32_t) + i;
        constants[count++] =
            (gb_spirv_constant){choice % 2 ? constant->name : NULL, constant->id,
                                constant->type_name, values[choice % GB_COUNT(values)]};
    }
    require_readable(gb_spirv_specialize(arena, job->code, job->size, job->entry->name,
                                         job->entry->stage, constants, count),
                     job->size);
    return GREBE_OK;
}

static grebe_result prepare(gb_arena *arena, void *context) {
    trial *job = context;
    gb_spirv_stage stage =
        gb_spirv_prepare_stage(arena, job->code, job->size, job->entry->name, job->entry->stage);
    job->stages[job->entry->stage] = stage;
    const gb_spirv_module *original = gb_spirv_read(arena, job->code, job->size);
    gb_spirv_trace_entry(original,
                         gb_spirv_find_entry(original, job->entry->name, job->entry->stage));
    size_t size = stage.word_count * sizeof(uint32_t);
    if (size == job->size && memcmp(stage.words, original->words, size) == 0)
        return GREBE_OK;
    require_readable(stage.words, size);
    if (is_valid_spirv(original->words, original->word_count, false))
        REQUIRE(is_valid_spirv(stage.words, stage.word_count, true));
    return GREBE_OK;
}

static grebe_result link_stages(gb_arena *arena, void *context) {
    const trial *job = context;
    const gb_spirv_stage *vertex = &job->stages[GREBE_STAGE_VERTEX];
    const gb_spirv_stage *fragment = &job->stages[GREBE_STAGE_FRAGMENT];
    if (vertex->words && fragment->words)
        gb_spirv_link_stages(arena, vertex, fragment);
    return GREBE_OK;
}

static void attempt(gb_arena *arena, gb_arena_task *task, trial *job) {
    arena->log = watch();
    succeeded(gb_arena_run(arena, task, job));
}

static void use_as_shader(trial job) {
    gb_arena arena = {0};
    for (size_t i = 0; i < GB_MIN(job.reflection->entry_point_count, MOST_TRIED); i++) {
        job.entry = &job.reflection->entry_points[i];
        if (job.entry->stage == GREBE_STAGE_OTHER)
            continue;
        attempt(&arena, specialize, &job);
        attempt(&arena, prepare, &job);
        succeeded(grebe_check_root(GREBE_LAYOUT_OF(Node), job.code, job.size, job.entry->name,
                                   job.entry->stage, (grebe_check_mode)(job.size / 4 % 2),
                                   watch()));
    }
    attempt(&arena, link_stages, &job);
    gb_arena_finish(&arena);
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    grebe_reflection *reflection;
    grebe_spirv_desc desc = {data, size, .log = watch()};
    if (!succeeded(grebe_spirv_reflect(&desc, &reflection))) {
        REQUIRE(!reflection);
        return 0;
    }
    inspect_reflection(reflection);
    write_header(reflection, NULL);
    const grebe_type *const *structs = reflection->structs;
    for (size_t i = 0; i < GB_MIN(reflection->struct_count, MOST_TRIED); i++)
        check_layouts((grebe_check_desc){.host = structs[i / 2], .shader = structs[i]});
    use_as_shader((trial){data, size, reflection});
    grebe_reflection_destroy(reflection);
    return 0;
}
