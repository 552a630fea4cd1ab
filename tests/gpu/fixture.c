#include "gpu/fixture.h"

#include <math.h>

#include "base/thread.h"

grebe_device *device;
grebe_queue *queue;
captured messages;

static void keep_message(const grebe_message *message, void *user) {
    static gb_mutex mutex = PTHREAD_MUTEX_INITIALIZER;
    (void)user;
    gb_lock(&mutex);
    messages.log.callback(message, &messages);
    gb_unlock(&mutex);
}

grebe_log fixture_log(void) {
    if (!messages.log.callback)
        capture(&messages);
    return (grebe_log){keep_message};
}

int open_device(void **state) {
    grebe_result result = grebe_device_create(&(grebe_device_desc){.log = fixture_log()}, &device);
    if (result == GREBE_OK)
        print_message("running on %s\n", grebe_query_device(device)->adapter.name);
    queue = grebe_device_queue(device, GREBE_QUEUE_MAIN);
    return check_quiet(state) || result != GREBE_OK;
}

int close_device(void **state) {
    (void)state;
    grebe_device_destroy(device);
    device = NULL;
    return 0;
}

int check_quiet(void **state) {
    (void)state;
    if (device)
        (void)grebe_wait_idle(device);
    int count = messages.count;
    if (count)
        print_error("%d unexpected messages, the last %s: %s\n", count, messages.id, messages.text);
    messages.count = 0;
    return count != 0;
}

int finish_gpu_tests(int status) {
    return check_quiet(NULL) ? 1 : status;
}

grebe_memory memory_with(const void *data, size_t size) {
    grebe_memory memory;
    assert_ok(grebe_malloc(device, size, GREBE_MEMORY_READBACK, &memory));
    if (data)
        memcpy(memory.cpu, data, size);
    else
        memset(memory.cpu, 0, size);
    return memory;
}

grebe_result try_shader(grebe_shader shader) {
    return grebe_compute_pipeline_create(device, &(grebe_compute_desc){shader},
                                         &(grebe_pipeline){0});
}

grebe_pipeline compute_pipeline(grebe_shader shader) {
    grebe_pipeline pipeline;
    assert_ok(grebe_compute_pipeline_create(device, &(grebe_compute_desc){shader}, &pipeline));
    return pipeline;
}

grebe_texture texture_of(grebe_texture_desc desc) {
    grebe_texture texture;
    assert_ok(grebe_texture_create(device, &desc, &texture));
    return texture;
}

grebe_texture texture_2d(grebe_format format, uint32_t width, uint32_t height, uint32_t usage) {
    return texture_of(
        (grebe_texture_desc){.format = format, .width = width, .height = height, .usage = usage});
}

uint32_t view_of(grebe_texture texture, grebe_view_desc desc) {
    uint32_t view = 0;
    assert_ok(grebe_view_create(device, texture, &desc, &view));
    return view;
}

uint32_t sampler_of(grebe_sampler_desc desc) {
    uint32_t sampler = 0;
    assert_ok(grebe_sampler_create(device, &desc, &sampler));
    return sampler;
}

grebe_point submit_to(grebe_queue_kind kind, grebe_commands *commands, grebe_point wait) {
    grebe_submit_desc desc = {.commands = &commands, .count = 1, .waits = &wait, .wait_count = 1};
    grebe_point done;
    assert_ok(grebe_submit(grebe_device_queue(device, kind), &desc, &done));
    return done;
}

grebe_result submit(grebe_commands *commands, grebe_point *done) {
    return grebe_submit(queue, &(grebe_submit_desc){.commands = &commands, .count = 1}, done);
}

void run(grebe_commands *commands) {
    grebe_point done;
    assert_ok(submit(commands, &done));
    assert_ok(grebe_wait(device, done, GREBE_FOREVER));
}

void run_empty_pass(grebe_pass_desc pass) {
    grebe_commands *commands = grebe_begin(queue);
    grebe_begin_pass(commands, &pass);
    grebe_end_pass(commands);
    run(commands);
}

void write_texels(grebe_region region, const void *texels, size_t size) {
    grebe_commands *commands = grebe_begin(queue);
    grebe_copy_to_texture(commands, &region, grebe_scratch_copy(commands, texels, size), 0);
    run(commands);
}

void read_texels(grebe_region region, void *texels, size_t size) {
    grebe_memory memory = memory_with(NULL, size);
    grebe_commands *commands = grebe_begin(queue);
    grebe_copy_from_texture(commands, memory.gpu, 0, &region);
    run(commands);
    memcpy(texels, memory.cpu, size);
    assert_ok(grebe_free(device, memory.gpu));
}

bool is_near(grebe_vec4f seen, grebe_vec4f expected, float tolerance) {
    bool near = fabsf(seen.x - expected.x) <= tolerance &&
                fabsf(seen.y - expected.y) <= tolerance &&
                fabsf(seen.z - expected.z) <= tolerance && fabsf(seen.w - expected.w) <= tolerance;
    if (!near)
        print_error("expected %g %g %g %g\n     got %g %g %g %g\n", expected.x, expected.y,
                    expected.z, expected.w, seen.x, seen.y, seen.z, seen.w);
    return near;
}

static char letter_of(uint32_t texel) {
    static const uint32_t colors[] = {RGBA(255, 0, 0, 255),
                                      RGBA(0, 255, 0, 255),
                                      RGBA(0, 0, 255, 255),
                                      RGBA(255, 255, 0, 255),
                                      RGBA(255, 255, 255, 255),
                                      RGBA(0, 0, 0, 255),
                                      0};
    for (size_t i = 0; i < GB_COUNT(colors); i++)
        if (texel == colors[i])
            return "rgbywk."[i];
    return '?';
}

bool shows_picture(grebe_region region, const char *picture) {
    uint32_t texels[1024] = {0};
    char seen[GB_COUNT(texels)] = "";
    size_t length = strlen(picture);
    assert_true(length < sizeof seen);
    read_texels(region, texels, sizeof texels);
    const uint32_t *texel = texels;
    for (size_t i = 0; i < length; i++)
        seen[i] = (char)(picture[i] == ' ' ? ' ' : letter_of(*texel++));
    bool same = strcmp(seen, picture) == 0;
    if (!same)
        print_error("expected %s\n     got %s\n", picture, seen);
    return same;
}
