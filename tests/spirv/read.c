/* What the reader accepts goes to a driver, so damage must be refused, and must never crash. */
#include <grebe/spirv.h>

#include "spirv/module.h"
#include "spirv/shaders.h"
#include "spirv/stage.h"

static captured messages;

static grebe_result reflect(const void *code, size_t size) {
    grebe_reflection *reflection;
    grebe_spirv_desc desc = {code, size, .log = capture(&messages)};
    grebe_result result = grebe_spirv_reflect(&desc, &reflection);
    assert_int_equal(messages.count, result != GREBE_OK);
    grebe_reflection_destroy(reflection);
    return result;
}

static void assert_refused(const void *code, size_t size, const char *id) {
    assert_int_not_equal(reflect(code, size), GREBE_OK);
    assert_string_equal(messages.id, id);
}

static const char busy_shader[] =
    "layout(buffer_reference) buffer Node;\n"
    "layout(buffer_reference) buffer Node { Node next; mat3 frames[2]; int64_t key; };\n"
    "layout(push_constant) uniform Push { Node head; };\n"
    "layout(binding = 0) uniform sampler samplers[]; layout(binding = 2) uniform texture2D all[];\n"
    "layout(location = 0) in Block { vec2 uv[2]; flat int kind; } block;\n"
    "layout(location = 0) out vec4 color; layout(constant_id = 0) const int steps = 4;\n"
    "vec3 shade(Node node, vec3 at) { return normalize(node.frames[steps & 1] * at); }\n"
    "void main() {\n"
    "  color = textureLodOffset(sampler2D(all[1], samplers[0]), block.uv[1], 2.0, ivec2(1));\n"
    "  for (int i = 0; i < steps * 2 && color.x > 0; i++) color.xyz += shade(head.next, "
    "color.xyz);\n"
    "  switch (int(head.key)) { case 1: discard; case 5: color.w = 1; break; default: break; "
    "}\n"
    "}";

static binary busy_module(void) {
    return compile_glsl("frag", busy_shader);
}

static void what_compilers_write_is_accepted(void **state) {
    (void)state;
    static const char *const options[] = {"--target-env vulkan1.0", "--target-env vulkan1.3 -g",
                                          "--target-env vulkan1.2 -gVS", "-V -Os -g0"};
    for (size_t i = 0; i < GB_COUNT(options); i++) {
        binary module = compile_glsl_with("frag", options[i], busy_shader);
        if (reflect(module.words, module.size) != GREBE_OK)
            fail_msg("with %s: %s", options[i], messages.text);
    }
}

static void either_byte_order_at_any_address_is_accepted(void **state) {
    (void)state;
    binary module = busy_module();
    unsigned char *bytes = malloc(module.size + 1);
    assert_non_null(bytes);
    for (size_t i = 0; i < module.size; i++)
        bytes[1 + i] = ((unsigned char *)module.words)[i ^ 3];
    assert_true(grebe_is_spirv(bytes + 1, module.size));
    assert_int_equal(reflect(bytes + 1, module.size), GREBE_OK);
    free(bytes);
}

static void other_bytes_are_told_what_they_are(void **state) {
    (void)state;
    static const char wgsl[] = "@compute @workgroup_size(1)\r\nfn main() {}\n";
    assert_refused(wgsl, sizeof wgsl, "spirv.source-text");
    assert_refused(busy_shader, strlen(busy_shader), "spirv.source-text");
    assert_refused("\x89PNG\r\n\x1a\n", 8, "spirv.magic");
    assert_refused(NULL, 8, "spirv.empty");
    assert_refused(wgsl, 0, "spirv.empty");

    binary module = busy_module();
    assert_refused(module.words, (size_t)1 << 30, "spirv.too-large");
    module.words[3] = UINT32_MAX;
    assert_refused(module.words, module.size, "spirv.bound");
    module.words[3] = 10;
    assert_refused(module.words, module.size, "spirv.id-range");
    module.words[1] = 0x00010700;
    assert_refused(module.words, module.size, "spirv.version");
}

#define PREAMBLE "OpCapability Shader\nOpMemoryModel Logical GLSL450\n"
#define ENTRY "OpEntryPoint GLCompute %main \"main\"\n"
#define TYPES                                                                                      \
    "%void = OpTypeVoid\n%action = OpTypeFunction %void\n%int = OpTypeInt 32 1\n"                  \
    "%one = OpConstant %int 1\n"
#define BEGIN(name) "%" name " = OpFunction %void None %action\n%" name "_start = OpLabel\n"
#define END "OpReturn\nOpFunctionEnd\n"
#define WITH(notes, types, body) PREAMBLE ENTRY notes TYPES types BEGIN("main") body END

static void each_kind_of_fault_has_its_id(void **state) {
    (void)state;
    static const char *const cases[][2] = {
        {WITH("", "", ""), ""},
        {WITH("", "%long = OpTypeInt 64 0\n%big = OpConstant %long 5000000000\n",
              "OpSelectionMerge %next None\nOpSwitch %big %next 5000000000 %next\n%next = "
              "OpLabel\n"),
         ""},
        {WITH("", "", "%x = OpIAdd %int %one %absent\n"), "spirv.undefined"},
        {WITH("", "", "%x = OpIAdd %int %one %x\n"), "spirv.undefined"},
        {WITH("OpName %absent \"a\"\n", "", ""), "spirv.undefined"},
        {WITH("", "%s = OpTypeStruct %later\n%later = OpTypeBool\n", ""), "spirv.undefined"},
        {WITH("", "OpTypeForwardPointer %p PhysicalStorageBuffer\n", ""), "spirv.undefined"},
        {WITH("", "", "%one = OpIAdd %int %one %one\n"), "spirv.redefined"},
        {WITH("", "", "%x = OpIAdd %one %one %one\n"), "spirv.operand-kind"},
        {WITH("", "", "%x = OpIAdd %int %int %one\n"), "spirv.operand-kind"},
        {WITH("", "", "OpBranch %one\n%next = OpLabel\n"), "spirv.operand-kind"},
        {WITH("", "", "OpBranch %f_start\n%next = OpLabel\n") BEGIN("f") END, "spirv.operand-kind"},
        {WITH("", "", "%x = OpIAdd %int %one %one\n") BEGIN("f") "%y = OpNot %int %x\n" END,
         "spirv.operand-kind"},
        {WITH("OpMemberDecorate %s 1 Offset 0\n", "%s = OpTypeStruct %int\n", ""),
         "spirv.operand-kind"},
        {WITH("", "", "!0x00010080\n"), "spirv.operands"},
        {WITH("", "", "!0x00020000 !0\n"), "spirv.operands"},
        {WITH("", "", "!0x0001ffff\n"), "spirv.unknown"},
        {WITH("", "", "!0\n"), "spirv.length"},
        {WITH("OpName %one \"one\"\n!0x00020004 !0x41414141\n", "", ""), "spirv.string"},
        {WITH("", "OpDecorate %one Flat\n", ""), "spirv.order"},
        {WITH("", "", "%next = OpLabel\n"), "spirv.order"},
        {WITH("", "", "%bool = OpTypeBool\n"), "spirv.order"},
        {WITH("", "", "OpReturn\n"), "spirv.order"},
        {"OpCapability Shader\n" ENTRY TYPES BEGIN("main") END, "spirv.order"},
        {PREAMBLE TYPES BEGIN("main") END, "spirv.no-entry"},
        {WITH("", "%v = OpTypeVector %int 7\n", ""), "spirv.declaration"},
        {WITH("", "%less = OpConstant %int -1\n%a = OpTypeArray %int %less\n", ""),
         "spirv.declaration"},
        {WITH("", "%x = OpVariable %int Private\n", ""), "spirv.declaration"},
        {WITH("", "", "%x = OpFunctionCall %void %f %one\n") BEGIN("f") END, "spirv.function"},
        {WITH("", "", "%x = OpFunctionCall %void %main\n"), "spirv.recursion"},
        {WITH("OpDecorate %one SpecId 1\nOpDecorate %one SpecId 2\n", "", ""), "spirv.decoration"},
    };
    for (size_t i = 0; i < GB_COUNT(cases); i++) {
        binary module = assemble(cases[i][0]);
        reflect(module.words, module.size);
        if (strcmp(messages.id, cases[i][1]) != 0)
            fail_msg("case %zu gave '%s': %s", i, messages.id, messages.text);
    }
}

/* Each struct holds the one before it twice, so a walk that does not share work would not end. */
static binary nested_module(int depth) {
    char *text = NULL;
    size_t size;
    FILE *out = open_memstream(&text, &size);
    assert_non_null(out);
    (void)fputs(PREAMBLE ENTRY, out);
    for (int i = 1; i <= depth; i++)
        (void)fprintf(out,
                      "OpMemberDecorate %%s%d 0 Offset 0\nOpMemberDecorate %%s%d 1 Offset %u\n", i,
                      i, 2u << GB_MIN(i, 29));
    (void)fputs(TYPES "%s0 = OpTypeFloat 32\n", out);
    for (int i = 1; i <= depth; i++)
        (void)fprintf(out, "%%s%d = OpTypeStruct %%s%d %%s%d\n", i, i - 1, i - 1);
    (void)fputs(BEGIN("main") END, out);
    assert_int_equal(fclose(out), 0);
    binary module = assemble(text);
    free(text);
    return module;
}

static void nesting_has_a_limit(void **state) {
    (void)state;
    binary deepest = nested_module(GB_SPIRV_MAX_NESTING);
    assert_int_equal(reflect(deepest.words, deepest.size), GREBE_OK);
    binary deeper = nested_module(GB_SPIRV_MAX_NESTING + 1);
    assert_refused(deeper.words, deeper.size, "spirv.nesting");
}

static binary sample(size_t index) {
    return index < GB_COUNT(slang_modules) ? load_slang_module(slang_modules[index])
                                           : busy_module();
}

static void every_truncation_is_refused(void **state) {
    (void)state;
    for (size_t i = 0; i <= GB_COUNT(slang_modules); i++) {
        binary module = sample(i);
        for (size_t size = 0; size < module.size; size += size < 32 ? 1 : 4)
            assert_int_equal(reflect(module.words, size), GREBE_ERROR_INVALID_SHADER);
    }
}

typedef struct stage_request {
    binary module;
    grebe_stage stage;
} stage_request;

static grebe_result prepare(gb_arena *arena, void *context) {
    const stage_request *request = context;
    gb_spirv_stage stage = gb_spirv_prepare_stage(arena, request->module.words,
                                                  request->module.size, NULL, request->stage);
    gb_spirv_read(arena, stage.words, stage.word_count * 4);
    return GREBE_OK;
}

static uint32_t mutate(uint64_t *random, binary module, uint32_t word) {
    switch (random_below(random, 4)) {
    case 0:
        return word ^ 1u << random_below(random, 32);
    case 1:
        return random_below(random, module.words[3]);
    case 2:
        return word + random_below(random, 3) - 1;
    default:
        return module.words[random_below(random, (uint32_t)module.size / 4)];
    }
}

static void mutations_never_crash(void **state) {
    (void)state;
    const char *setting = getenv("GREBE_MUTATIONS");
    long rounds = setting ? strtol(setting, NULL, 10) : 1000;
    uint64_t random = 1;
    long accepted = 0;
    long refused = 0;
    for (size_t i = 0; i <= GB_COUNT(slang_modules); i++) {
        binary module = sample(i);
        binary copy = {malloc(module.size), module.size};
        assert_non_null(copy.words);
        for (long round = 0; round < rounds; round++) {
            memcpy(copy.words, module.words, module.size);
            for (uint32_t changes = 1 + random_below(&random, 2); changes > 0; changes--) {
                uint32_t at = random_below(&random, (uint32_t)module.size / 4);
                copy.words[at] = mutate(&random, module, copy.words[at]);
            }
            if (reflect(copy.words, copy.size) != GREBE_OK) {
                refused++;
                continue;
            }
            accepted++;
            for (grebe_stage stage = GREBE_STAGE_VERTEX; stage <= GREBE_STAGE_COMPUTE; stage++)
                gb_with_arena(capture(&messages), prepare, &(stage_request){copy, stage});
        }
        free(copy.words);
    }
    print_message("%ld mutations were refused and %ld accepted\n", refused, accepted);
    assert_true(accepted > 0 && refused > accepted);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(what_compilers_write_is_accepted),
        cmocka_unit_test(either_byte_order_at_any_address_is_accepted),
        cmocka_unit_test(other_bytes_are_told_what_they_are),
        cmocka_unit_test(each_kind_of_fault_has_its_id),
        cmocka_unit_test(nesting_has_a_limit),
        cmocka_unit_test(every_truncation_is_refused),
        cmocka_unit_test(mutations_never_crash),
    };
    return RUN_TESTS(tests, NULL, NULL);
}
