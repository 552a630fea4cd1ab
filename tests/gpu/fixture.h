/* What GPU tests share: one device, whose every message fails the test unless it is expected. */
#ifndef TESTS_GPU_FIXTURE_H
#define TESTS_GPU_FIXTURE_H

#include "support/test.h"

#include <grebe/gpu.h>

extern grebe_device *device;
extern grebe_queue *queue;
extern captured messages;

/* Returns the log that feeds `messages`, for tests that open devices of their own. */
grebe_log fixture_log(void);

int open_device(void **state);
int close_device(void **state);
int check_quiet(void **state);

#define GPU_TEST(name) cmocka_unit_test_teardown(name, check_quiet)
#define RUN_GPU_TESTS(tests) finish_gpu_tests(RUN_TESTS(tests, open_device, close_device))

/* cmocka ignores a group's failed teardown, so messages from closing the device are counted here.
 */
int finish_gpu_tests(int status);

#define assert_ok(call)                                                                            \
    do {                                                                                           \
        if ((call) != GREBE_OK)                                                                    \
            fail_msg("%s failed: %s", #call, messages.text);                                       \
    } while (0)

/* Asserts that exactly one message has come, with this id. Its text stays in `messages`. */
#define assert_message(expected_id)                                                                \
    do {                                                                                           \
        if (messages.count != 1 || strcmp(messages.id, expected_id) != 0)                          \
            fail_msg("expected one message %s, but got %d, the last %s: %s", expected_id,          \
                     messages.count, messages.id, messages.text);                                  \
        messages.count = 0;                                                                        \
    } while (0)

#define assert_refused(call, expected_result, expected_id)                                         \
    do {                                                                                           \
        assert_int_equal(call, expected_result);                                                   \
        assert_message(expected_id);                                                               \
    } while (0)

/* Records the statements into a new list, whose submit must then fail with the message `id`. */
#define assert_list_fails(id, ...)                                                                 \
    do {                                                                                           \
        grebe_commands *commands = grebe_begin(queue);                                             \
        __VA_ARGS__;                                                                               \
        assert_true(submit(commands, NULL) != GREBE_OK);                                           \
        assert_message(id);                                                                        \
    } while (0)

/* The debug layer spaces allocations out, holds freed ones back, and has finer ids for mistakes. */
#define UNDER_DEBUG_LAYER (getenv("GREBE_DEBUG") != NULL)
#define OVERRUN_ID (UNDER_DEBUG_LAYER ? "address.overrun" : "address.not-allocated")

/* What the device can do. */
#define CAN(capability) (grebe_query_device(device)->capabilities.capability)

#define assert_lacks(call, capability)                                                             \
    do {                                                                                           \
        assert_refused(call, GREBE_ERROR_UNSUPPORTED, "device.capability");                        \
        assert_contains(messages.text, capability);                                                \
    } while (0)

/* The code of a shader that grebe_embed_glsl has compiled, as fields of a grebe_shader. */
#define CODE(words) .code = (words), .size = sizeof(words)

/* Allocates readback memory, copied from `data`, or zeroed if that is null. */
grebe_memory memory_with(const void *data, size_t size);

grebe_result try_shader(grebe_shader shader);
grebe_pipeline compute_pipeline(grebe_shader shader);
grebe_texture texture_2d(grebe_format format, uint32_t width, uint32_t height, uint32_t usage);
grebe_texture texture_of(grebe_texture_desc desc);
uint32_t view_of(grebe_texture texture, grebe_view_desc desc);
uint32_t sampler_of(grebe_sampler_desc desc);

/* Submits a list that waits for a point, which may be zero. */
grebe_point submit_to(grebe_queue_kind kind, grebe_commands *commands, grebe_point wait);

/* Submits a list to the main queue. */
grebe_result submit(grebe_commands *commands, grebe_point *done);

/* Submits a list to the main queue and waits for it. */
void run(grebe_commands *commands);

/* Each runs a list of its own. */
void run_empty_pass(grebe_pass_desc pass);
void write_texels(grebe_region region, const void *texels, size_t size);
void read_texels(grebe_region region, void *texels, size_t size);

/* Prints both if they are further apart than `tolerance`. */
bool is_near(grebe_vec4f seen, grebe_vec4f expected, float tolerance);

/* An RGBA8 texel, as it lies in memory on a little-endian machine. */
#define RGBA(r, g, b, a)                                                                           \
    ((uint32_t)(r) | (uint32_t)(g) << 8 | (uint32_t)(b) << 16 | (uint32_t)(a) << 24)

/* Asserts that an RGBA8 region shows `picture`, a letter for each texel from the top left: r, g, b,
 * y(ellow), w(hite), k (black), or a dot for transparent black. Spaces are ignored. */
#define assert_picture(region, picture) assert_true(shows_picture(region, picture))
bool shows_picture(grebe_region region, const char *picture);

#endif
