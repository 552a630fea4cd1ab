/* Tracing what other compilers wrote. */
#include "spirv/trace.h"

#include "base/text.h"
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

int main(void) {
    const struct CMUnitTest tests[] = {cmocka_unit_test(the_pointers_of_slang_shaders_are_found)};
    return RUN_TESTS(tests, NULL, NULL);
}
