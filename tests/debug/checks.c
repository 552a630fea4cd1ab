/* Each row of the table of checks, provoked; and the layer's switches. */
#include <grebe/compile.h>

#include "driver/driver.h"
#include "gpu/shaders/sample.h"
#include "gpu/shaders/scale.h"
#include "gpu/shaders/shape.h"

static grebe_memory named(const char *name, size_t size) {
    grebe_memory memory = memory_with(NULL, size);
    assert_ok(grebe_name_memory(device, memory.gpu, name));
    return memory;
}

static grebe_address freed(const char *name) {
    grebe_address address = named(name, 64).gpu;
    assert_ok(grebe_free(device, address));
    return address;
}

static void begin_pass(grebe_commands *commands, grebe_format format, uint32_t usage) {
    grebe_begin_pass(commands, &(grebe_pass_desc){.colors = {{texture_2d(format, 4, 4, usage)}}});
}

#define assert_dispatch_fails(id, root)                                                            \
    assert_list_fails(id, grebe_set_pipeline(commands, compute_pipeline(SCALE_SHADER)),            \
                      grebe_dispatch(commands, root, 1, 1, 1))

#define assert_says(part) assert_contains(messages.text, part)

static void provoke_HANDLE_NULL(const char *id) {
    assert_list_fails(id, grebe_set_pipeline(commands, (grebe_pipeline){0}));
}

static void provoke_HANDLE_STALE(const char *id) {
    grebe_texture texture = texture_2d(GREBE_FORMAT_R8_UNORM, 1, 1, 0);
    grebe_device *other = NULL;
    assert_ok(grebe_device_create(&(grebe_device_desc){.log = fixture_log()}, &other));
    assert_refused(grebe_texture_destroy(other, texture), GREBE_ERROR_INVALID_HANDLE, id);
    grebe_device_destroy(other);
    assert_ok(grebe_texture_destroy(device, texture));
    assert_list_fails(id, grebe_generate_mips(commands, texture));
}

static void provoke_LIST_CLOSED(const char *id) {
    assert_list_fails(id, grebe_discard(commands));
}

static void provoke_INSIDE_PASS(const char *id) {
    assert_list_fails(id, begin_pass(commands, GREBE_FORMAT_R8_UNORM, GREBE_USAGE_TARGET),
                      grebe_dispatch(commands, 0, 1, 1, 1));
}

static void provoke_OUTSIDE_PASS(const char *id) {
    assert_list_fails(id, grebe_draw(commands, 0, 0, 3, 1, 0, 0));
}

static void provoke_NO_PIPELINE(const char *id) {
    assert_list_fails(id, grebe_dispatch(commands, 0, 1, 1, 1));
}

static void provoke_PASS_FORMATS(const char *id) {
    assert_list_fails(id, begin_pass(commands, GREBE_FORMAT_R8_UNORM, GREBE_USAGE_TARGET),
                      grebe_set_pipeline(commands, graphics_pipeline(flat_desc())));
}

static void provoke_PASS_USAGE(const char *id) {
    assert_list_fails(id, begin_pass(commands, GREBE_FORMAT_R8_UNORM, GREBE_USAGE_SAMPLED));
}

static void provoke_VIEW_USAGE(const char *id) {
    grebe_texture target = texture_2d(GREBE_FORMAT_R8_UNORM, 1, 1, GREBE_USAGE_TARGET);
    assert_refused(grebe_view_create(device, target, NULL, &(uint32_t){0}),
                   GREBE_ERROR_INVALID_ARGUMENT, id);
}

static void provoke_MISALIGNED(const char *id) {
    grebe_address data = named("data", 64).gpu;
    assert_list_fails(id, grebe_set_pipeline(commands, compute_pipeline(SCALE_SHADER)),
                      grebe_dispatch_indirect(commands, 0, data + 2));
    assert_dispatch_fails(id, GREBE_ARGS(commands, Scale, data + 2, data));
    assert_says("args.src is 0x");
    assert_dispatch_fails(id, data + 8);
    assert_says("aligned to 16 bytes");
}

static void provoke_NOT_ALLOCATED(const char *id) {
    float on_the_stack = 0;
    assert_list_fails(id, grebe_fill(commands, (uintptr_t)&on_the_stack, 0, 4));
    assert_dispatch_fails(id, GREBE_ARGS(commands, Scale, .dst = (uintptr_t)&on_the_stack));
    assert_says("args.dst is 0x");
    grebe_address last = named("last", 1 << 20).gpu;
    assert_list_fails(id, grebe_fill(commands, last + (1 << 20) + 4096, 0, 4));
    assert_refused(grebe_name_memory(device, last + 16, "inner"), GREBE_ERROR_INVALID_ARGUMENT, id);
}

static void provoke_FREE_UNKNOWN(const char *id) {
    assert_refused(grebe_free(device, named("terrain", 64).gpu + 16), GREBE_ERROR_INVALID_ARGUMENT,
                   id);
    assert_says("is 16 bytes into \"terrain\"");
    grebe_commands *commands = grebe_begin(queue);
    assert_refused(grebe_free(device, grebe_scratch(commands, 4).gpu), GREBE_ERROR_INVALID_ARGUMENT,
                   id);
    grebe_discard(commands);
}

static void provoke_FREE_TWICE(const char *id) {
    grebe_address address = freed("terrain");
    for (int i = 0; i < 1000; i++) /* without quarantine, the first would get that address */
        assert_true(named("other", 64).gpu != address);
    assert_refused(grebe_free(device, address), GREBE_ERROR_INVALID_ARGUMENT, id);
    assert_says("was freed already: \"terrain\"");
}

static void provoke_FREED(const char *id) {
    grebe_address gone = freed("terrain");
    assert_list_fails(id, grebe_fill(commands, gone + 8, 0, 4));
    assert_says("the fill's destination points into memory that was freed: \"terrain\"");
    assert_dispatch_fails(id, gone);

    grebe_address held = memory_with(NULL, 24).gpu;
    grebe_commands *earlier = grebe_begin(queue);
    assert_ok(grebe_free(device, held));
    assert_list_fails(id, grebe_fill(commands, held, 0, 4));
    assert_says(" (24 bytes)");
    grebe_fill(earlier, held, 0, 24);
    run(earlier);
}

static void provoke_OVERRUN(const char *id) {
    grebe_address data = named("data", 10).gpu;
    assert_list_fails(id, grebe_fill(commands, data + 4, 0, 7));
    assert_says("needs 7 bytes from byte 4 of \"data\", which has 10");
    assert_list_fails(id, grebe_copy(commands, data, grebe_scratch(commands, 4).gpu, 5));
    assert_dispatch_fails(id, grebe_scratch(commands, sizeof(Scale) - 1).gpu);

    canvas drawn = begin_canvas(flat_desc());
    grebe_draw_indexed(drawn.commands, 0, 0, (grebe_indices){data, 2}, 0, 0, 0);
    assert_int_equal(messages.count, 0);
    grebe_draw_indexed(drawn.commands, 0, 0, (grebe_indices){data, 3}, 0, 0, 0);
    assert_message(id);
    grebe_discard(drawn.commands);
}

static void provoke_HOST_POINTER(const char *id) {
    grebe_address pointer = (uintptr_t)named("data", 64).cpu;
    assert_list_fails(id, grebe_fill(commands, pointer, 0, 4));
    assert_dispatch_fails(id, GREBE_ARGS(commands, Scale, pointer));
    assert_refused(grebe_free(device, pointer), GREBE_ERROR_INVALID_ARGUMENT, id);
}

static void provoke_SCRATCH_FINISHED(const char *id) {
    grebe_commands *earlier = grebe_begin(queue);
    grebe_address stale = GREBE_ARGS(earlier, Scale, 0);
    run(earlier);
    assert_dispatch_fails(id, (grebe_scratch(commands, sizeof(Scale)), stale));
}

static void provoke_SCRATCH_FOREIGN(const char *id) {
    grebe_memory result = memory_with(NULL, 4);
    grebe_commands *lists[] = {grebe_begin(queue), grebe_begin(queue)};
    grebe_address lent = grebe_scratch_copy(lists[1], "abc", 4);
    assert_list_fails(id, grebe_copy(commands, result.gpu, lent, 4));
    assert_dispatch_fails(id, GREBE_ARGS(commands, Scale, lent));

    grebe_copy(lists[0], result.gpu, lent, 4);
    assert_ok(grebe_submit(queue, &(grebe_submit_desc){lists, 2}, NULL));
    assert_ok(grebe_wait_idle(device));
    assert_string_equal(result.cpu, "abc");
}

static void provoke_ROOT_TYPE(const char *id) {
    _Static_assert(sizeof(Shape) == sizeof(Scale), "only their names tell them apart");
    assert_dispatch_fails(id, GREBE_ARGS(commands, Shape, 0));
    assert_says("the root was built as Shape (24 bytes), but the pipeline takes Scale (24 bytes)");

    grebe_layout alias = *GREBE_LAYOUT_OF(Scale);
    alias.name = "ScaleByAnotherName";
    grebe_commands *fine = grebe_begin(queue);
    grebe_set_pipeline(fine, compute_pipeline((grebe_shader){CODE(scale_comp), .root = &alias}));
    grebe_dispatch(fine, GREBE_ARGS(fine, Scale, 0), 0, 0, 0);
    run(fine);

    canvas drawn = begin_canvas(flat_desc());
    grebe_address shape = GREBE_ARGS(drawn.commands, struct Shape, 0);
    grebe_draw(drawn.commands, shape, shape, 0, 0, 0, 0);
    grebe_end_pass(drawn.commands);
    assert_refused(submit(drawn.commands, NULL), GREBE_ERROR_INVALID_ARGUMENT, id);
    assert_says("draw 1 of the list, with pipeline 'unnamed': the fragment root was built as");
}

static void provoke_ROOT_NULL(const char *id) {
    assert_dispatch_fails(id, 0);
    assert_says("the root is null");

    canvas drawn = begin_canvas(flat_desc());
    grebe_draw(drawn.commands, GREBE_ARGS(drawn.commands, Shape, 0), 0, 3, 1, 0, 0);
    grebe_end_pass(drawn.commands);
    assert_refused(submit(drawn.commands, NULL), GREBE_ERROR_INVALID_ARGUMENT, id);
    assert_says("the fragment root is null");
}

static void provoke_BINDING_SIZE(const char *id) {
    const grebe_wgsl_desc shader = {
        .source = "@group(0) @binding(0) var<storage, read_write> sums: array<vec2f>;\n"
                  "@compute @workgroup_size(1) fn main() { sums[3] = vec2f(); }\n"};
    grebe_pipeline pipeline;
    assert_ok(grebe_wgsl_compute_pipeline_create(device, &shader, NULL, &pipeline));
    const uint64_t root[] = {named("sums", 64).gpu, 7};
    assert_list_fails(id, grebe_set_pipeline(commands, pipeline),
                      grebe_dispatch(commands, memory_with(root, sizeof root).gpu, 1, 1, 1));
    assert_says("root.sums_size is 7, and with fewer than 8 bytes");
}

static void provoke_HEAP_DEAD(const char *id) {
    uint32_t view = view_of(texture_2d(GREBE_FORMAT_R8_UNORM, 1, 1, 0), (grebe_view_desc){0});
    uint32_t sampler = sampler_of((grebe_sampler_desc){.wrap_u = GREBE_WRAP_CLAMP});
    grebe_commands *earlier = grebe_begin(queue);
    assert_ok(grebe_view_destroy(device, view));
    assert_ok(grebe_sampler_destroy(device, sampler));
    assert_list_fails(id, record_sample(commands, (Probe){.view = view}));
    assert_says("probe.view is view ");
    record_sample(earlier, (Probe){.view = view, .sampler_index = sampler});
    run(earlier);
    assert_list_fails(id, record_sample(commands, (Probe){.sampler_index = sampler}));
    assert_says("probe.sampler_index is sampler ");
    assert_list_fails(id, record_sample(commands, (Probe){.view = 1U << 30}));
}

static void provoke_HEAP_USAGE(const char *id) {
    grebe_texture texture = texture_2d(GREBE_FORMAT_RGBA8_UNORM, 1, 1, GREBE_USAGE_STORAGE);
    uint32_t view = view_of(texture, (grebe_view_desc){0});
    assert_list_fails(id, record_sample(commands, (Probe){.view = view}));
    assert_says("lacks GREBE_USAGE_SAMPLED");
}

static void provoke_HEAP_TYPE(const char *id) {
    const struct {
        grebe_texture_desc desc;
        const char *name;
    } cases[] = {
        {{GREBE_SHAPE_CUBE, GREBE_FORMAT_R8_UNORM, 1, 1}, "a cube texture of floats"},
        {{GREBE_SHAPE_2D_ARRAY, GREBE_FORMAT_R8_UNORM, 1, 1}, "a 2D array texture of floats"},
        {{GREBE_SHAPE_2D, GREBE_FORMAT_R8_UINT, 1, 1}, "a 2D texture of unsigned integers"},
        {{GREBE_SHAPE_2D, GREBE_FORMAT_R8_UNORM, 1, 1, .sample_count = 4,
          .usage = GREBE_USAGE_SAMPLED | GREBE_USAGE_TARGET},
         "a multisampled 2D texture of floats"},
    };
    for (size_t i = 0; i < GB_COUNT(cases); i++) {
        uint32_t view = view_of(texture_of(cases[i].desc), (grebe_view_desc){0});
        assert_list_fails(id, record_sample(commands, (Probe){.view = view}));
        assert_says(cases[i].name);
        assert_says("but the shader reads it as a 2D texture of floats");
    }
}

static grebe_device *device_with(uint32_t debug) {
    grebe_device *own = NULL;
    assert_ok(grebe_device_create(&(grebe_device_desc){fixture_log(), .debug = debug}, &own));
    return own;
}

static void provoke_LEAK(const char *id) {
    grebe_device *own = device_with(GREBE_DEBUG_LEAKS);
    grebe_memory memory[2];
    for (size_t i = 0; i < GB_COUNT(memory); i++)
        assert_ok(grebe_malloc(own, 8, GREBE_MEMORY_DEVICE, &memory[i]));
    assert_ok(grebe_name_memory(own, memory[0].gpu, "terrain"));
    assert_ok(grebe_free(own, memory[1].gpu));
    grebe_device_destroy(own);
    assert_message(id);
    assert_int_equal(messages.result, GREBE_OK);
    assert_says("\"terrain\" was never freed");

    own = device_with(GREBE_DEBUG_LEAKS);
    grebe_texture_desc desc = {GREBE_SHAPE_2D, GREBE_FORMAT_R8_UNORM, 1, 1, .name = "sky"};
    grebe_texture texture;
    assert_ok(grebe_texture_create(own, &desc, &texture));
    assert_ok(grebe_view_create(own, texture, NULL, &(uint32_t){0}));
    grebe_device_destroy(own);
    assert_message(id);
    assert_says("texture 'sky' was never destroyed");
}

#define CHECK(name, id, ...)                                                                       \
    static void name##_is_reported_by_its_id(void **state) {                                       \
        (void)state;                                                                               \
        provoke_##name(id);                                                                        \
    }
#include "gpu/debug/check_table.h"
#undef CHECK

static void the_manual_lists_every_check(void **state) {
    (void)state;
    char *manual = read_whole_file("docs/debugging.md", NULL);
#define ALWAYS "always"
#define CHECKS "`checks`"
#define LEAKS "`leaks`"
#define CHECK(name, id, when, catches, way_out)                                                    \
    assert_contains(manual, "| `" id "` | " when " | " catches " | " way_out " |");
#include "gpu/debug/check_table.h"
#undef CHECK
    free(manual);
}

static int barriers_for_four_commands(uint32_t debug) {
    grebe_device *shared = device;
    device = device_with(debug);
    grebe_address data = memory_with(NULL, 12).gpu;
    grebe_commands *commands = grebe_begin(grebe_device_queue(device, GREBE_QUEUE_MAIN));
    driver_start_record();
    grebe_fill(commands, data, 0, 4);
    record_scale(commands, compute_pipeline(SCALE_SHADER), (Scale){data, data, 1, 2});
    grebe_copy(commands, data + 8, data + 4, 4);
    begin_pass(commands, GREBE_FORMAT_R8_UNORM, GREBE_USAGE_TARGET);
    int count = 0;
    for (const char *at = driver_record(); (at = strstr(at, "\nbarrier")); at++)
        count++;
    grebe_device_destroy(device);
    device = shared;
    return count;
}

static void the_barriers_switch_puts_one_between_any_two_commands(void **state) {
    (void)state;
    assert_int_equal(barriers_for_four_commands(GREBE_DEBUG_BARRIERS), 4);
    assert_int_equal(barriers_for_four_commands(GREBE_DEBUG_CHECKS), 0);
}

/* Whether a second free is told from a wild one. */
static bool has_layer(uint32_t debug, const char *variable) {
    setenv("GREBE_DEBUG", variable, 1);
    grebe_device *own = device_with(debug);
    grebe_memory memory;
    assert_ok(grebe_malloc(own, 8, GREBE_MEMORY_DEVICE, &memory));
    assert_ok(grebe_free(own, memory.gpu));
    assert_int_equal(grebe_free(own, memory.gpu), GREBE_ERROR_INVALID_ARGUMENT);
    grebe_device_destroy(own);
    messages.count = 0;
    return strcmp(messages.id, "free.twice") == 0;
}

static void the_descriptor_overrules_the_environment(void **state) {
    (void)state;
    assert_false(has_layer(0, ""));
    assert_true(has_layer(0, "barriers, leaks"));
    assert_false(has_layer(GREBE_DEBUG_NONE, "1"));
    assert_true(has_layer(GREBE_DEBUG_CHECKS, "none"));
    setenv("GREBE_DEBUG", "checks,leak", 1);
    grebe_device *own = NULL;
    assert_refused(grebe_device_create(&(grebe_device_desc){fixture_log()}, &own),
                   GREBE_ERROR_INVALID_ARGUMENT, "device.debug");
}

int main(void) {
    const struct CMUnitTest tests[] = {
#define CHECK(name, ...) GPU_TEST(name##_is_reported_by_its_id),
#include "gpu/debug/check_table.h"
#undef CHECK
        GPU_TEST(the_manual_lists_every_check),
        GPU_TEST(the_barriers_switch_puts_one_between_any_two_commands),
        GPU_TEST(the_descriptor_overrules_the_environment),
    };
    return RUN_GPU_TESTS(tests);
}
