/* Preparing one entry point for a driver: the shader ABI, and linking stages. */
#include "spirv/stage.h"
#include "spirv/shaders.h"

#define ARGS "layout(buffer_reference) buffer Args { vec4 value; };\n"
#define COLOR "layout(location = 0) out vec4 color;\n"
#define ONE_THREAD "layout(local_size_x = 1) in;\n"

static captured messages;
static gb_arena arena;

typedef struct request {
    binary module;
    const char *entry;
    grebe_stage stage;
    gb_spirv_stage prepared;
} request;

static grebe_result run_request(gb_arena *memory, void *context) {
    request *job = context;
    job->prepared =
        gb_spirv_prepare_stage(memory, job->module.words, job->module.size, job->entry, job->stage);
    return GREBE_OK;
}

static gb_spirv_stage prepare(binary module, const char *entry, grebe_stage stage) {
    request job = {module, entry, stage};
    arena.log = capture(&messages);
    if (gb_arena_run(&arena, run_request, &job) != GREBE_OK)
        fail_msg("refused: %s", messages.text);
    return job.prepared;
}

static void assert_refused(binary module, const char *entry, grebe_stage stage, const char *id,
                           const char *part) {
    request job = {module, entry, stage};
    assert_int_not_equal(gb_with_arena(capture(&messages), run_request, &job), GREBE_OK);
    assert_string_equal(messages.id, id);
    assert_contains(messages.text, part);
}

static int free_arena(void **state) {
    (void)state;
    gb_arena_finish(&arena);
    return 0;
}

static void assert_untouched(binary module, grebe_stage stage) {
    gb_spirv_stage prepared = prepare(module, NULL, stage);
    assert_int_equal(prepared.word_count * 4, module.size);
    assert_memory_equal(prepared.words, module.words, module.size);
}

static void assert_disassembly_has(gb_spirv_stage stage, const char *part) {
    char *text = disassemble(stage.words, stage.word_count * 4);
    assert_contains(text, part);
    free(text);
}

static void compute_stage_reports_what_it_needs(void **state) {
    (void)state;
    binary module = compile_glsl("comp", ARGS "layout(local_size_x = 8, local_size_y_id = 1,\n"
                                              "       local_size_y = 4) in;\n"
                                              "layout(push_constant) uniform P { Args args; };\n"
                                              "shared vec4 tile[10]; shared uint total;\n"
                                              "shared float unused[999];\n"
                                              "void add() { total++; }\n"
                                              "void main() { add(); args.value = tile[3]; }");
    gb_spirv_stage stage = prepare(module, NULL, GREBE_STAGE_COMPUTE);
    assert_string_equal(stage.entry, "main");
    assert_memory_equal(stage.workgroup_size, ((uint32_t[]){8, 4, 1}), sizeof stage.workgroup_size);
    assert_int_equal(stage.workgroup_memory, 164);
    assert_int_equal(stage.capability_count, 2);
    assert_untouched(module, GREBE_STAGE_COMPUTE);
}

static void workgroup_size_builtin_overrules_the_mode(void **state) {
    (void)state;
    binary module = compile_glsl_with("comp", "--target-env vulkan1.0",
                                      "layout(local_size_x_id = 0, local_size_x = 32) in;\n"
                                      "void main() {}");
    assert_int_equal(prepare(module, NULL, GREBE_STAGE_COMPUTE).workgroup_size[0], 32);
}

static void a_root_may_be_any_kind_of_address(void **state) {
    (void)state;
    static const char *const sources[] = {
        "layout(push_constant) uniform P { uint64_t a; }; void main() { Args(a).value.x++; }",
        "#extension GL_EXT_buffer_reference_uvec2 : require\n"
        "layout(push_constant) uniform P { uvec2 a; }; void main() { Args(a).value.x++; }",
        "struct W { Args a; }; layout(push_constant) uniform P { W w; };\n"
        "void main() { w.a.value.x++; }",
    };
    for (size_t i = 0; i < GB_COUNT(sources); i++) {
        char source[512];
        (void)snprintf(source, sizeof source, ARGS ONE_THREAD "%s", sources[i]);
        assert_untouched(compile_glsl("comp", source), GREBE_STAGE_COMPUTE);
    }
}

static void other_push_blocks_are_refused(void **state) {
    (void)state;
    static const char *const members[][2] = {
        {"uint a;", "a"},           {"vec2 a;", "a.x"},
        {"Args a; uint b;", "b"},   {"Args a, b;", "a.value.x"},
        {"uint64_t a[1];", "a[0]"}, {"layout(offset = 8) Args a;", "a.value.x"},
    };
    for (size_t i = 0; i < GB_COUNT(members); i++) {
        char source[512];
        (void)snprintf(source, sizeof source,
                       ARGS ONE_THREAD "layout(push_constant) uniform P { %s } pushed;\n"
                                       "void main() { float x = float(pushed.%s); }",
                       members[i][0], members[i][1]);
        assert_refused(compile_glsl("comp", source), NULL, GREBE_STAGE_COMPUTE, "shader.push-block",
                       "'pushed'");
    }
}

static void fragment_root_at_0_moves_to_8(void **state) {
    (void)state;
    binary module = compile_glsl("frag", ARGS COLOR "layout(push_constant) uniform P { Args a; };\n"
                                                    "void main() { color = a.value; }");
    gb_spirv_stage stage = prepare(module, NULL, GREBE_STAGE_FRAGMENT);
    assert_valid_spirv(stage.words, stage.word_count * 4);
    assert_disassembly_has(stage, "OpMemberDecorate %P 0 Offset 8");
    assert_disassembly_has(stage, "OpMemberDecorate %Args 0 Offset 0");
    assert_disassembly_has((gb_spirv_stage){module.words, module.size / 4}, "%P 0 Offset 0");
}

static void roots_that_are_in_place_are_left_alone(void **state) {
    (void)state;
    assert_untouched(compile_glsl("frag", ARGS COLOR
                                  "layout(push_constant) uniform P { layout(offset=8) Args a; };\n"
                                  "void main() { color = a.value; }"),
                     GREBE_STAGE_FRAGMENT);
#define BOTH ARGS "layout(push_constant) uniform P { Args vertex, fragment; };\n"
    assert_untouched(compile_glsl("frag", BOTH COLOR "void main() { color = fragment.value; }"),
                     GREBE_STAGE_FRAGMENT);
    assert_untouched(compile_glsl("vert", BOTH "void main() { gl_Position = vertex.value; }"),
                     GREBE_STAGE_VERTEX);
    assert_refused(compile_glsl("vert", BOTH "void main() { gl_Position = fragment.value; }"), NULL,
                   GREBE_STAGE_VERTEX, "shader.push-block", "byte 8");
}

/* Both stages use one push block, whose type is also what its pointer points to. */
static const char shared_block[] =
    "OpCapability Shader\nOpCapability Int64\nOpCapability PhysicalStorageBufferAddresses\n"
    "OpMemoryModel PhysicalStorageBuffer64 GLSL450\n"
    "OpEntryPoint Vertex %vs \"vs\" %push\nOpEntryPoint Fragment %fs \"fs\" %push\n"
    "OpEntryPoint Fragment %other \"other\" %buffer\n"
    "OpExecutionMode %fs OriginUpperLeft\nOpExecutionMode %other OriginUpperLeft\n"
    "OpName %Link \"Link\"\nOpName %push \"push\"\nOpName %buffer \"buffer\"\n"
    "OpDecorate %Link Block\nOpMemberDecorate %Link 0 Offset 0\n"
    "OpDecorate %buffer DescriptorSet 1\nOpDecorate %buffer Binding 0\n"
    "%void = OpTypeVoid\n%action = OpTypeFunction %void\n%int = OpTypeInt 32 1\n"
    "%zero = OpConstant %int 0\nOpTypeForwardPointer %next PhysicalStorageBuffer\n"
    "%Link = OpTypeStruct %next\n%next = OpTypePointer PhysicalStorageBuffer %Link\n"
    "%pushed = OpTypePointer PushConstant %Link\n%member = OpTypePointer PushConstant %next\n"
    "%stored = OpTypePointer StorageBuffer %Link\n"
    "%push = OpVariable %pushed PushConstant\n%buffer = OpVariable %stored StorageBuffer\n"
    "%vs = OpFunction %void None %action\n%1 = OpLabel\n%2 = OpAccessChain %member %push %zero\n"
    "OpReturn\nOpFunctionEnd\n"
    "%fs = OpFunction %void None %action\n%3 = OpLabel\n%4 = OpLoad %Link %push\n"
    "%5 = OpCompositeExtract %next %4 0\nOpStore %5 %4 Aligned 8\nOpReturn\nOpFunctionEnd\n"
    "%other = OpFunction %void None %action\n%6 = OpLabel\n%7 = OpLoad %Link %buffer\n"
    "OpReturn\nOpFunctionEnd\n";

static void moving_a_root_leaves_other_uses_of_its_type_alone(void **state) {
    (void)state;
    binary module = assemble(shared_block);
    assert_valid_spirv(module.words, module.size);
    assert_untouched(module, GREBE_STAGE_VERTEX);

    gb_spirv_stage stage = prepare(module, "fs", GREBE_STAGE_FRAGMENT);
    assert_valid_spirv(stage.words, stage.word_count * 4);
    uint32_t new_type = module.words[3];
    char line[128];
    assert_disassembly_has(stage, "OpMemberDecorate %Link 0 Offset 0");
    (void)snprintf(line, sizeof line, "OpMemberDecorate %%_struct_%u 0 Offset 8", new_type);
    assert_disassembly_has(stage, line);
    (void)snprintf(line, sizeof line, "%%push = OpVariable %%_ptr_PushConstant__struct_%u",
                   new_type);
    assert_disassembly_has(stage, line);
}

static void entry_points_are_found_and_checked_one_by_one(void **state) {
    (void)state;
    binary module = assemble(shared_block);
    const char *list = "'vs' (vertex), 'fs' (fragment), 'other' (fragment)";
    assert_refused(module, "other", GREBE_STAGE_FRAGMENT, "shader.binding", "'buffer'");
    assert_refused(module, NULL, GREBE_STAGE_FRAGMENT, "shader.entry-ambiguous", list);
    assert_refused(module, "main", GREBE_STAGE_FRAGMENT, "shader.entry-missing", list);
    assert_refused(module, "vs", GREBE_STAGE_FRAGMENT, "shader.entry-missing", list);
    assert_refused(module, NULL, GREBE_STAGE_COMPUTE, "shader.entry-missing", "no compute");
}

static void the_heap_is_allowed_and_unused_bindings_do_not_count(void **state) {
    (void)state;
    binary module = compile_glsl(
        "frag", COLOR "layout(binding = 0) uniform sampler samplers[];\n"
                      "layout(binding = 2) uniform texture2D textures[];\n"
                      "layout(binding = 3, rgba8) uniform image2D images[];\n"
                      "layout(set = 4, binding = 7) uniform Unused { float unused; };\n"
                      "layout(push_constant) uniform AlsoUnused { mat4 big; };\n"
                      "layout(location = 2) out uvec2 id; layout(location = 3) out int flag;\n"
                      "void main() {\n"
                      "  color = texture(sampler2D(textures[1], samplers[1]), vec2(0));\n"
                      "  color += imageLoad(images[2], ivec2(0));\n"
                      "}");
    gb_number_class expected[GB_MAX_COLOR_OUTPUTS] = {GB_NUMBER_FLOAT, GB_NUMBER_NONE,
                                                      GB_NUMBER_UINT, GB_NUMBER_SINT};
    gb_spirv_stage stage = prepare(module, NULL, GREBE_STAGE_FRAGMENT);
    assert_memory_equal(stage.color_outputs, expected, sizeof expected);
}

static void other_bindings_are_refused(void **state) {
    (void)state;
    static const char *const cases[][3] = {
        {"binding = 1) uniform texture2D it", "texelFetch(it, ivec2(0), 0)", "set 0, binding 2"},
        {"set = 1, binding = 2) uniform texture2D it", "texelFetch(it, ivec2(0), 0)", "at set 1"},
        {"binding = 2, rgba8) uniform image2D it", "imageLoad(it, ivec2(0))", "set 0, binding 3"},
        {"binding = 2) uniform sampler2D it", "texture(it, vec2(0))", "combined image and sampler"},
        {"binding = 2) uniform textureBuffer it", "texelFetch(it, 0)", "texel buffer"},
        {"binding = 0) uniform U { vec4 v; } it", "it.v", "pass its address"},
    };
    for (size_t i = 0; i < GB_COUNT(cases); i++) {
        char source[512];
        (void)snprintf(source, sizeof source, COLOR "layout(%s;\nvoid main() { color = %s; }",
                       cases[i][0], cases[i][1]);
        assert_refused(compile_glsl("frag", source), NULL, GREBE_STAGE_FRAGMENT, "shader.binding",
                       cases[i][2]);
        assert_contains(messages.text, "'it'");
    }
}

static void vertex_attributes_are_refused(void **state) {
    (void)state;
    binary module = compile_glsl("vert", "layout(location = 3) in vec4 position;\n"
                                         "void main() { gl_Position = position; }");
    assert_refused(module, NULL, GREBE_STAGE_VERTEX, "shader.vertex-attribute",
                   "'position' at location 3");
}

static grebe_result link_stages(gb_arena *memory, void *context) {
    const gb_spirv_stage *stages = context;
    gb_spirv_link_stages(memory, &stages[0], &stages[1]);
    return GREBE_OK;
}

static void fragment_inputs_must_be_written_as_their_type(void **state) {
    (void)state;
    binary vertex =
        compile_glsl("vert", "layout(location = 0) out vec3 normal;\n"
                             "layout(location = 0, component = 3) out float fog;\n"
                             "layout(location = 1) out mat3 frame;\n"
                             "layout(location = 4) out Block { vec2 uv[2]; flat uint id; } block;\n"
                             "layout(location = 8) flat out dvec3 wide;\n"
                             "void main() { gl_Position = vec4(gl_VertexIndex); }");
    static const char *const cases[][3] = {
        {"0) in vec2 a; layout(location = 0, component = 3) in float b", "", ""},
        {"1) in mat3 a; layout(location = 8) flat in dvec3 b", "", ""},
        {"4) in Block { vec2 uv[2]; flat uint id; } a", "", ""},
        {"6) pervertexEXT in uint a[]", "", ""},
        {"7) in float a", "shader.varying-missing", "'a' reads location 7"},
        {"1) in mat4 a", "shader.varying-missing", "vertex output 'frame'"},
        {"8) flat in dvec4 a", "shader.varying-missing", "location 9, component 2"},
        {"4) in vec2 a[3]", "shader.varying-type", "location 6 as f32"},
        {"6) flat in int a", "shader.varying-type", "'block' writes it as u32"},
        {"0) in float16_t a", "shader.varying-type", "as f16"},
    };
    gb_spirv_stage stages[2] = {prepare(vertex, NULL, GREBE_STAGE_VERTEX)};
    assert_int_equal(stages[0].varying_locations, 10);
    for (size_t i = 0; i < GB_COUNT(cases); i++) {
        char source[512];
        (void)snprintf(source, sizeof source, "layout(location = %s;\nvoid main() {}", cases[i][0]);
        stages[1] = prepare(compile_glsl("frag", source), NULL, GREBE_STAGE_FRAGMENT);
        gb_with_arena(capture(&messages), link_stages, stages);
        assert_string_equal(messages.id, cases[i][1]);
        assert_contains(messages.text, cases[i][2]);
    }
}

static void slang_modules_outside_the_abi_are_told_why(void **state) {
    (void)state;
    assert_refused(load_slang_module("samples_render.vert"), NULL, GREBE_STAGE_VERTEX,
                   "shader.push-block", "'entryPointParams'");
    assert_refused(load_slang_module("sascha_bufferdeviceaddress_cube.vert"), NULL,
                   GREBE_STAGE_VERTEX, "shader.push-block", "byte 8");
    assert_refused(load_slang_module("sascha_descriptorheapuntyped_cube.frag"), NULL,
                   GREBE_STAGE_FRAGMENT, "shader.binding", "'slang_resourceHeap'");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(compute_stage_reports_what_it_needs),
        cmocka_unit_test(workgroup_size_builtin_overrules_the_mode),
        cmocka_unit_test(a_root_may_be_any_kind_of_address),
        cmocka_unit_test(other_push_blocks_are_refused),
        cmocka_unit_test(fragment_root_at_0_moves_to_8),
        cmocka_unit_test(roots_that_are_in_place_are_left_alone),
        cmocka_unit_test(moving_a_root_leaves_other_uses_of_its_type_alone),
        cmocka_unit_test(entry_points_are_found_and_checked_one_by_one),
        cmocka_unit_test(the_heap_is_allowed_and_unused_bindings_do_not_count),
        cmocka_unit_test(other_bindings_are_refused),
        cmocka_unit_test(vertex_attributes_are_refused),
        cmocka_unit_test(fragment_inputs_must_be_written_as_their_type),
        cmocka_unit_test(slang_modules_outside_the_abi_are_told_why),
    };
    return RUN_TESTS(tests, NULL, free_arena);
}
