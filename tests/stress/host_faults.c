/* Running out of host memory anywhere in the parts that need no GPU. */
#include <grebe/compile.h>
#include <grebe/spirv.h>
#include <grebe/uniform.h>

#include "base/log.h"
#include "scale.comp.h"
#include "stress/failing_memory.h"

static captured messages;
static char shader_path[512];

static const char library[] = "export struct Light { color: vec3f, range: f32 }\n"
                              "export fn falloff(light: Light, at: f32) -> vec3f {\n"
                              "    return light.color * saturate(1 - at / light.range);\n"
                              "}\n";

static const char shader[] =
    "enable grebe_bindless;\n"
    "import { Light, falloff } from \"./light.wgsl\";\n"
    "override gain = 2.0;\n"
    "const corners = array(vec2f(-1, -1), vec2f(3, -1), vec2f(-1, 3));\n"
    "struct Scene { lights: ptr<device, array<Light>>, count: u32, view: u32, to_clip: mat4x4f }\n"
    "@vertex fn place(@builtin(vertex_index) i: u32) -> @builtin(position) vec4f {\n"
    "    return vec4f(corners[i], 0, 1);\n"
    "}\n"
    "@fragment fn shade(scene: ptr<device, Scene>, @builtin(position) at: vec4f)\n"
    "    -> @location(0) vec4f {\n"
    "    var sum = textureLoad(getResource<texture_2d<f32>>(scene.view), vec2i(at.xy), 0).rgb;\n"
    "    for (var i = 0u; i < scene.count; i++) { sum += falloff(scene.lights[i], at.z); }\n"
    "    return scene.to_clip * vec4f(sum * gain, 1);\n"
    "}\n";

static int write_files(void **state) {
    (void)state;
    capture(&messages);
    (void)snprintf(shader_path, sizeof shader_path, "%s/light.wgsl", scratch_folder());
    write_whole_file(shader_path, library, strlen(library));
    (void)snprintf(shader_path, sizeof shader_path, "%s/scene.wgsl", scratch_folder());
    write_whole_file(shader_path, shader, strlen(shader));
    return 0;
}

static grebe_result reflect_and_write_header(void) {
    grebe_reflection *reflection = NULL;
    GB_TRY(grebe_wgsl_reflect(&(grebe_wgsl_desc){shader_path, .log = &messages.log}, &reflection));
    char *header = NULL;
    char *name = NULL;
    grebe_header_desc desc = {(const grebe_reflection *[]){reflection}, 1};
    grebe_result result = grebe_write_header(&desc, &messages.log, &header);
    if (result == GREBE_OK)
        result = grebe_c_struct_name("Scene", "my_", &messages.log, &name);
    free(header);
    free(name);
    grebe_reflection_destroy(reflection);
    return result;
}

static grebe_result compile(grebe_wgsl_desc wgsl) {
    grebe_compiled *compiled = NULL;
    wgsl.log = &messages.log;
    grebe_result result = grebe_compile(&(grebe_compile_desc){wgsl, .line_info = true}, &compiled);
    assert_true((result == GREBE_OK) == (compiled != NULL));
    grebe_compiled_destroy(compiled);
    return result;
}

static grebe_result compile_files(void) {
    return compile((grebe_wgsl_desc){shader_path});
}

static grebe_result compile_a_mistake(void) {
    return compile((grebe_wgsl_desc){
        .source =
            "struct A { color: f32 } @compute @workgroup_size(1) fn f() { _ = A().colour; }"});
}

static grebe_result check_schema(const grebe_reflection *reflection) {
    const grebe_schema_field fields[] = {{"src", "ptr<device, array<f32>>", 0, 8},
                                         {"count", "u32", 8, 4},
                                         {"dst", "ptr<device, array<f32>>", 16, 8}};
    grebe_schema *schema = NULL;
    GB_TRY(grebe_schema_create(&(grebe_schema_desc){{"Scale", 24, fields, GB_COUNT(fields)}},
                               &messages.log, &schema));
    grebe_report *report = NULL;
    grebe_validate_desc desc = {.host = grebe_schema_type(schema), .reflection = reflection};
    grebe_result result = grebe_validate_uniform_layout(&desc, &messages.log, &report);
    grebe_report_destroy(report);
    grebe_schema_destroy(schema);
    return result;
}

static grebe_result reflect_spirv_and_find_a_mismatch(void) {
    grebe_reflection *reflection = NULL;
    grebe_spirv_desc desc = {scale_comp, sizeof scale_comp, .log = &messages.log};
    GB_TRY(grebe_spirv_reflect(&desc, &reflection));
    grebe_result result = check_schema(reflection);
    grebe_reflection_destroy(reflection);
    return result;
}

typedef struct Scale {
    grebe_address src, dst;
    uint32_t count;
    float factor;
} Scale;
GREBE_LAYOUT(Scale, GREBE_POINTER(src, float), GREBE_POINTER(dst, float), count, factor);

static grebe_result check_a_root(void) {
    return grebe_check_root(GREBE_LAYOUT_OF(Scale), scale_comp, sizeof scale_comp, NULL,
                            GREBE_STAGE_COMPUTE, GREBE_CHECK_NAMES, &messages.log);
}

static grebe_result fill_a_uniform(void) {
    const grebe_uniform_field fields[] = {{"time", "f32"}, {"colors", "array<vec4f, 8>"}};
    grebe_uniform *uniform = NULL;
    GB_TRY(grebe_uniform_create(&(grebe_uniform_desc){"Frame", fields, GB_COUNT(fields)},
                                &messages.log, &uniform));
    grebe_result result = grebe_uniform_set(uniform, "time", "f32", &(float){1}, 4, &messages.log);
    grebe_uniform_destroy(uniform);
    return result;
}

static void any_allocation_may_fail(void **state) {
    (void)state;
    const sweep programs[] = {
        {"WGSL reflect and header", reflect_and_write_header},
        {"WGSL compile", compile_files},
        {"WGSL compile of a mistake", compile_a_mistake, GREBE_ERROR_INVALID_SHADER},
        {"SPIR-V reflect, schema and mismatch", reflect_spirv_and_find_a_mismatch,
         GREBE_ERROR_LAYOUT_MISMATCH},
        {"root check", check_a_root},
        {"uniform", fill_a_uniform},
    };
    for (size_t i = 0; i < GB_COUNT(programs); i++)
        sweep_allocations((sweep){programs[i].name, programs[i].run, programs[i].expected,
                                  &messages, .fails_arenas = true, .least_count = 10});
}

int main(void) {
    const struct CMUnitTest tests[] = {cmocka_unit_test(any_allocation_may_fail)};
    return RUN_TESTS(tests, write_files, NULL);
}
