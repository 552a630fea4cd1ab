/* Overrides at pipeline creation, and the sizes that depend on them. */
#include "codegen/device.h"

#define OUT "@group(0) @binding(0) var<storage, read_write> out: array<u32>;"
#define WITH(...)                                                                                  \
    ((grebe_shader){.constants = (grebe_constant[]){__VA_ARGS__},                                  \
                    .constant_count = GB_COUNT(((grebe_constant[]){__VA_ARGS__}))})
#define NAMED(text, number)                                                                        \
    { .name = (text), .value = (number) }

static void a_derived_override_follows_its_inputs_unless_it_is_set(void **state) {
    (void)state;
    const char *source =
        OUT "override base = 2.0; override twice = base * 2; @id(0) override on = true;"
            "override unused = 1; var<private> start = u32(twice) + 1;"
            "fn fetch() -> u32 { return u32(twice); }"
            "@compute @workgroup_size(1) fn main() {"
            "    out[0] = fetch(); out[1] = start; out[2] = u32(on); }";
    assert_words(run_on_zeros(source, (grebe_shader){0}, 12), 4, 5, 1);
    assert_words(run_on_zeros(source, WITH(NAMED("base", 3.5), NAMED("unused", -1)), 12), 7, 8, 1);
    assert_words(
        run_on_zeros(source, WITH(NAMED("twice", 4), NAMED("base", 9), {0, GREBE_CONSTANT_BOOL, 0}),
                     12),
        4, 5, 0);
}

static void only_an_entry_point_that_uses_an_override_with_no_default_needs_it(void **state) {
    (void)state;
    const char *source = OUT "override seed: u32; override next = seed + 1;"
                             "@compute @workgroup_size(1) fn uses() { out[0] = next; }"
                             "@compute @workgroup_size(1) fn ignores() { out[0] = 3; }";
    grebe_compiled *compiled;
    assert_ok(grebe_compile(&(grebe_compile_desc){{.source = source}}, &compiled));
    grebe_shader shader = {compiled->code, compiled->size, .entry = "ignores"};
    assert_ok(try_shader(shader));
    shader.entry = "uses";
    assert_refused(try_shader(shader), GREBE_ERROR_INVALID_ARGUMENT, "constant.missing");
    assert_contains(messages.text, "'seed'");
    grebe_compiled_destroy(compiled);
    shader = WITH(NAMED("seed", 0));
    shader.entry = "uses";
    assert_words(run_on_zeros(source, shader, 4), 1);
}

static const char *sized_by(const char *size) {
    static char source[1024];
    (void)snprintf(source, sizeof source,
                   OUT "override n = 1; override u = u32(n); override f = f32(n);"
                       "var<workgroup> marks: array<atomic<u32>, (%1$s) * 2>;"
                       "@compute @workgroup_size(%1$s) fn main() {"
                       "    atomicAdd(&marks[out[2] - 1], 1); workgroupBarrier();"
                       "    let computed = u32(%1$s);"
                       "    out[0] = atomicLoad(&marks[computed * 2 - 1]);"
                       "    out[1] = atomicLoad(&marks[computed * 2 - 2]); }",
                   size);
    return source;
}

/* Each invocation counts itself in the array's last element, which it reaches by clamping. */
static void workgroups_and_their_arrays_are_sized_by_overrides(void **state) {
    (void)state;
    static const struct {
        const char *size;
        uint32_t with_six;
    } cases[] = {
        {"n", 6},
        {"(u * 7 + 3) / 2 % 13 - 1", 8},
        {"abs(-n / 4) + (-n % 4) * -3 + sign(n)", 8},
        {"((u << 2) | 1) & (~(u >> 1) ^ 8)", 16},
        {"-(-n >> 2) + countOneBits(n) + firstLeadingBit(n) + countTrailingZeros(n)", 7},
        {"select(2, clamp(n, 1, 5), n > 3 && u <= 6 && !(f == 2) && f < 7)", 5},
        {"u32(ceil(sqrt(f)) * exp2(floor(log2(f))) + round(f / 4 + 1) - trunc(f % 4))", 12},
        {"i32(pow(f, 2) / 5 + mix(1, 3, saturate(f)) + step(2, f) + fract(f) + abs(-f))", 17},
        {"array(1, 2, 3, 4, 5, 6, 11, 8)[n] + array(n, 2)[u32(n > 0)]", 13},
        {"dot(vec3(vec2(n, 1).yx, 2) * 2, vec3(1)) + i32(any(vec2(u) > vec2(9, 5)))", 19},
    };
    for (size_t i = 0; i < GB_COUNT(cases); i++) {
        grebe_memory out = run_on_zeros(sized_by(cases[i].size), WITH(NAMED("n", 6)), 12);
        const uint32_t *words = out.cpu;
        if (words[0] != cases[i].with_six || words[1] != 0)
            fail_msg("%s ran %u and %u invocations", cases[i].size, words[0], words[1]);
    }
    assert_words(run_on_zeros(sized_by("n + 2"), (grebe_shader){0}, 12), 3, 0);
}

static void sizes_and_values_that_cannot_be_are_refused(void **state) {
    (void)state;
    const char *array = "override n = 1u; var<workgroup> a: array<vec4f, n * n>;"
                        "@compute @workgroup_size(1) fn main() { a[0].x = 1; }";
    grebe_pipeline pipeline;
    assert_refused(try_wgsl(array, WITH(NAMED("n", 1000)), &pipeline), GREBE_ERROR_LIMIT,
                   "shader.workgroup-memory");
    assert_refused(try_wgsl(sized_by("n * n"), WITH(NAMED("n", 1000)), &pipeline),
                   GREBE_ERROR_LIMIT, "shader.workgroup-size");
    assert_refused(try_wgsl(sized_by("n"), WITH(NAMED("n", -2)), &pipeline),
                   GREBE_ERROR_INVALID_ARGUMENT, "constant.size");
    assert_refused(try_wgsl(sized_by("n - 1"), (grebe_shader){0}, &pipeline),
                   GREBE_ERROR_INVALID_ARGUMENT, "constant.size");
    assert_refused(try_wgsl(sized_by("pack2x16unorm(vec2(f))"), (grebe_shader){0}, &pipeline),
                   GREBE_ERROR_UNSUPPORTED, "constant.size");
    assert_refused(try_wgsl(array, WITH(NAMED("n", 1.5)), &pipeline), GREBE_ERROR_INVALID_ARGUMENT,
                   "constant.value");
    assert_refused(try_wgsl(array, WITH(NAMED("n", 1), {0}), &pipeline),
                   GREBE_ERROR_INVALID_ARGUMENT, "constant.repeated");
    assert_refused(try_wgsl(array, WITH(NAMED("m", 1)), &pipeline), GREBE_ERROR_NOT_FOUND,
                   "constant.not-found");
    assert_contains(messages.text, "it has the constant 'n'");
}

static void a_compile_error_goes_to_the_log_of_the_device(void **state) {
    (void)state;
    grebe_pipeline pipeline = {1, 1};
    assert_refused(try_wgsl("@compute @workgroup_size(1) fn main() {\n let a = b; }",
                            (grebe_shader){0}, &pipeline),
                   GREBE_ERROR_INVALID_SHADER, "wgsl.undeclared");
    assert_int_equal(messages.line, 2);
    assert_int_equal(pipeline.slot, 0);
    assert_refused(try_wgsl(WHOLE_TARGET, (grebe_shader){0}, &pipeline), GREBE_ERROR_NOT_FOUND,
                   "shader.entry-missing");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        GPU_TEST(a_derived_override_follows_its_inputs_unless_it_is_set),
        GPU_TEST(only_an_entry_point_that_uses_an_override_with_no_default_needs_it),
        GPU_TEST(workgroups_and_their_arrays_are_sized_by_overrides),
        GPU_TEST(sizes_and_values_that_cannot_be_are_refused),
        GPU_TEST(a_compile_error_goes_to_the_log_of_the_device),
    };
    return RUN_GPU_TESTS(tests);
}
