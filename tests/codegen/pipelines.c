/* A pipeline from every compute and vertex entry point of the public shaders. */
#include "codegen/support.h"
#include "gpu/fixture.h"

static size_t compute_count, vertex_count;

static grebe_result create(const grebe_wgsl_desc *wgsl, grebe_stage stage, grebe_shader shader,
                           grebe_pipeline *pipeline) {
    if (stage == GREBE_STAGE_COMPUTE)
        return grebe_wgsl_compute_pipeline_create(device, wgsl, &(grebe_compute_desc){shader},
                                                  pipeline);
    grebe_graphics_desc desc = {shader, .depth_format = GREBE_FORMAT_D32_FLOAT};
    return grebe_wgsl_graphics_pipeline_create(device, wgsl, &desc, pipeline);
}

static void create_pipelines(const grebe_wgsl_desc *wgsl, const grebe_reflection *reflection) {
    grebe_constant constants[64];
    grebe_shader shader = {.constants = constants};
    assert_true(reflection->override_count <= GB_COUNT(constants));
    for (size_t i = 0; i < reflection->override_count; i++) {
        if (!reflection->overrides[i].has_default)
            constants[shader.constant_count++] =
                (grebe_constant){.name = reflection->overrides[i].name, .value = 1};
    }
    for (size_t i = 0; i < reflection->entry_point_count; i++) {
        const grebe_entry_point *entry = &reflection->entry_points[i];
        if (entry->stage == GREBE_STAGE_FRAGMENT)
            continue;
        shader.entry = entry->name;
        grebe_pipeline pipeline;
        if (create(wgsl, entry->stage, shader, &pipeline) != GREBE_OK || messages.count)
            fail_msg("%s, %s: %s", wgsl->path, entry->name, messages.text);
        assert_ok(grebe_pipeline_destroy(device, pipeline));
        ++*(entry->stage == GREBE_STAGE_COMPUTE ? &compute_count : &vertex_count);
    }
}

static void the_driver_takes_every_public_shader(void **state) {
    (void)state;
    visit_corpus(create_pipelines);
    print_message("%zu compute and %zu vertex pipelines\n", compute_count, vertex_count);
    assert_true(compute_count > 100 && vertex_count > 50);
}

static void a_program_that_brings_spirv_does_not_link_the_compiler(void **state) {
    (void)state;
    char *symbols;
    assert_int_equal(run_shell(&symbols, "nm '" PROGRAM_WITHOUT_WGSL "'"), 0);
    assert_non_null(strstr(symbols, "grebe_compute_pipeline_create"));
    assert_null(strstr(symbols, "wgsl"));
    assert_null(strstr(symbols, "gb_spirv_intern"));
    free(symbols);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        GPU_TEST(the_driver_takes_every_public_shader),
        GPU_TEST(a_program_that_brings_spirv_does_not_link_the_compiler),
    };
    return RUN_GPU_TESTS(tests);
}
