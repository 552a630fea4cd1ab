/* The input is WGSL. A line "//// PATH" starts a file that it may import. Whatever compiles must be
 * valid SPIR-V, from which a pipeline could be made. */
#include <grebe/compile.h>
#include <grebe/spirv.h>

#include "fuzz/target.h"
#include "spirv/specialize.h"
#include "spirv/stage.h"

enum {
    MOST_FILES = 8,
    MOST_ENTRIES = 4,
};

typedef struct folder {
    const char *paths[MOST_FILES], *texts[MOST_FILES];
    size_t count;
} folder;

static grebe_result read_file(const char *path, const char **text, size_t *size, void *user) {
    const folder *files = user;
    for (size_t i = 0; i < files->count; i++) {
        if (strcmp(files->paths[i], path) == 0) {
            *text = files->texts[i];
            *size = strlen(*text);
            return GREBE_OK;
        }
    }
    return GREBE_ERROR_NOT_FOUND;
}

typedef struct stage_trial {
    const grebe_compiled *compiled;
    const grebe_entry_point *entry;
} stage_trial;

/* The front end and the SPIR-V layer each work out a workgroup's size, and must agree. */
static grebe_result prepare(gb_arena *arena, void *context) {
    const stage_trial *job = context;
    const grebe_entry_point *entry = job->entry;
    size_t size = job->compiled->size;
    const void *code =
        gb_spirv_specialize(arena, job->compiled->code, size, entry->name, entry->stage, NULL, 0);
    gb_spirv_stage stage = gb_spirv_prepare_stage(arena, code, size, entry->name, entry->stage);
    if (entry->workgroup_size[0])
        REQUIRE(memcmp(stage.workgroup_size, entry->workgroup_size, sizeof stage.workgroup_size) ==
                0);
    return GREBE_OK;
}

/* WGSL leaves overrides and the number of locations to be checked when a pipeline is made. */
static void require_usable(const grebe_compiled *compiled) {
    const grebe_reflection *reflection = compiled->reflection;
    for (size_t i = 0; i < GB_MIN(reflection->entry_point_count, MOST_ENTRIES); i++) {
        stage_trial job = {compiled, &reflection->entry_points[i]};
        grebe_result result = gb_with_arena(watch(), prepare, &job);
        REQUIRE(succeeded(result) || result == GREBE_ERROR_LIMIT || last_error_is("constant.") ||
                last_error_is("shader.color-output") || last_error_is("shader.varying"));
    }
}

static void require_valid(const grebe_compiled *compiled) {
    REQUIRE(is_valid_spirv(compiled->code, compiled->size / sizeof(uint32_t), true));
    grebe_reflection *reflection;
    grebe_spirv_desc desc = {compiled->code, compiled->size, .log = watch()};
    REQUIRE(succeeded(grebe_spirv_reflect(&desc, &reflection)));
    grebe_reflection_destroy(reflection);
}

/* The SPIR-V target starts from these modules. */
static void save_if_asked(const grebe_compiled *compiled) {
    const char *destination = getenv("GREBE_FUZZ_MODULES");
    if (!destination)
        return;
    char path[4096];
    (void)snprintf(path, sizeof path, "%s/compiled-%zu", destination, compiled->size);
    FILE *file = fopen(path, "wb");
    REQUIRE(file && fwrite(compiled->code, compiled->size, 1, file) == 1 && fclose(file) == 0);
}

static void compile(grebe_compile_desc desc) {
    grebe_compiled *compiled;
    desc.wgsl.log = watch();
    if (!succeeded(grebe_compile(&desc, &compiled))) {
        REQUIRE(!compiled);
        return;
    }
    require_valid(compiled);
    require_usable(compiled);
    save_if_asked(compiled);
    inspect_reflection(compiled->reflection);

    /* Reflecting checks less than compiling does. */
    grebe_reflection *reflection;
    desc.wgsl.log = watch();
    REQUIRE(succeeded(grebe_wgsl_reflect(&desc.wgsl, &reflection)));
    REQUIRE(reflection->struct_count == compiled->reflection->struct_count);
    grebe_reflection_destroy(reflection);
    grebe_compiled_destroy(compiled);
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    char *text = copy_text(data, size);
    char *rest = text;
    folder files = {{"shader.wgsl"}, {split_off(&rest, "\n//// ")}, 1};
    for (; rest && files.count < MOST_FILES; files.count++) {
        char *file = split_off(&rest, "\n//// ");
        files.paths[files.count] = split_off(&file, "\n");
        files.texts[files.count] = file ? file : "";
    }
    compile((grebe_compile_desc){
        .wgsl = {.path = files.paths[0], .root = ".", .reader = {read_file, &files}},
        .line_info = size % 4 == 0,
    });
    free(text);
    return 0;
}
