/* Tracing what other compilers wrote. */
#include "spirv/trace.h"

#include "base/text.h"
#include "scene.comp.h"
#include "support/test.h"

typedef struct job {
    const void *code;
    size_t size;
    char paths[4096];
} job;

/* Adds a line for each pointer that is followed and each heap index. */
static void list_links(gb_text *lines, const gb_part *part, const char *outer) {
    const char *path = gb_format(lines->arena, "%s%s%s%s", outer, part->name ? "." : "",
                                 part->name ? part->name : "", part->stride ? "[]" : "");
    if (part->target || part->reads)
        gb_text_format(lines, "%s %s\n", path, part->target ? "pointer" : "index");
    if (part->target && !part->leads_back)
        list_links(lines, part->target, path);
    for (const gb_part *child = part->children; child; child = child->sibling)
        list_links(lines, child, path);
}

static grebe_result trace_all(gb_arena *arena, void *context) {
    job *work = context;
    gb_text lines = {arena};
    const gb_spirv_module *module = gb_spirv_read(arena, work->code, work->size);
    for (size_t i = 0; i < module->entries.count; i++) {
        gb_spirv_trace trace = gb_spirv_trace_entry(module, &module->entries.items[i]);
        for (size_t place = 0; place < GB_ROOT_COUNT; place++)
            if (trace.roots[place])
                list_links(&lines, trace.roots[place], "");
    }
    (void)snprintf(work->paths, sizeof work->paths, "%s", gb_text_string(&lines));
    return GREBE_OK;
}

static void the_pointers_of_slang_shaders_are_found(void **state) {
    (void)state;
    static const struct {
        const char *file, *paths;
    } cases[] = {
        {"spirv/reflect_pointer_in_struct_2.spv", ".b pointer\n.b[].y pointer\n"},
        {"spirv/samples_update_vbo.comp.spv", ".positions pointer\n.positions[] pointer\n"},
        {"spirv/sascha_bufferdeviceaddress_cube.vert.spv",
         ".sceneMatrices pointer\n.modelMatrices pointer\n"},
        {"spirv/sascha_raytracingtextures_closesthit.rchit.spv",
         ".vertices pointer\n.indices pointer\n"},
        {"spirv/reflect_phy_storage_buffer_used_2.spv", ""}, /* it has no root */
    };
    for (size_t i = 0; i < GB_COUNT(cases); i++) {
        job work = {0};
        char *code = read_whole_file(shared_path(cases[i].file), &work.size);
        work.code = code;
        assert_int_equal(gb_with_arena(NULL, trace_all, &work), GREBE_OK);
        assert_string_equal(work.paths, cases[i].paths);
        free(code);
    }
}

/* The reader does not check the types of values, so a trace meets code that makes no sense. */
static void code_with_its_ids_swapped_is_traced_without_a_fault(void **state) {
    (void)state;
    captured messages;
    uint64_t random = 1;
    int traced_count = 0;
    for (int round = 0; round < 4000; round++) {
        uint32_t words[GB_COUNT(scene_comp)];
        memcpy(words, scene_comp, sizeof words);
        for (int changes = 0; changes < 3; changes++) {
            uint32_t *word =
                &words[GB_COUNT(words) - 1 - random_below(&random, GB_COUNT(words) / 2)];
            if (*word < words[GB_SPIRV_BOUND_WORD])
                *word = random_below(&random, *word + 1);
        }
        job work = {words, sizeof words};
        traced_count += gb_with_arena(capture(&messages), trace_all, &work) == GREBE_OK;
    }
    assert_true(traced_count > 200);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_pointers_of_slang_shaders_are_found),
        cmocka_unit_test(code_with_its_ids_swapped_is_traced_without_a_fault),
    };
    return RUN_TESTS(tests, NULL, NULL);
}
