/* present: acquire, clear and present frames on a headless surface, with two in flight. The frames
 * are tiny, so that the time goes to the frame loop itself. */
#include "present.h"

#include <grebe/window.h>

#include "ours.h"

enum {
    FRAMES = 200,
    ROUNDS = 41
};

typedef struct our_side {
    grebe_device *device;
    grebe_swapchain swapchain;
    grebe_memory pixel;
} our_side;

static void our_frame(void *state, uint8_t blue, uint32_t *pixel) {
    const our_side *side = state;
    grebe_frame frame;
    BENCH_CHECK(!grebe_acquire(side->device, side->swapchain, PRESENT_SIZE, PRESENT_SIZE, &frame));
    grebe_commands *commands = ours_begin(side->device);
    grebe_begin_pass(commands, &(grebe_pass_desc){{{frame.texture, .clear[2] = blue / 255.0}}});
    grebe_end_pass(commands);
    if (pixel) {
        grebe_barrier(commands, GREBE_SYNC_FRAGMENT, GREBE_SYNC_COPY);
        grebe_copy_from_texture(commands, side->pixel.gpu, 0,
                                &(grebe_region){frame.texture, .width = 1, .height = 1});
    }
    BENCH_CHECK(
        !grebe_present(side->device, side->swapchain, &(grebe_submit_desc){&commands, 1}, NULL));
    if (pixel) {
        BENCH_CHECK(!grebe_wait_idle(side->device));
        *pixel = *(uint32_t *)side->pixel.cpu;
    }
}

typedef struct frame_loop {
    present_frame *frame;
    void *side;
    double (*clock)(void);
    uint8_t blue;
} frame_loop;

static double run_round(void *state) {
    frame_loop *loop = state;
    uint32_t pixel = 0;
    double start = loop->clock();
    for (int i = 1; i <= FRAMES; i++)
        loop->frame(loop->side, ++loop->blue, i == FRAMES ? &pixel : NULL);
    double cost = (loop->clock() - start) / FRAMES / 1000;
    BENCH_CHECK(pixel == loop->blue);
    return cost;
}

static void compare(const char *row, double (*clock)(void)) {
    our_side ours = {ours_open()};
    grebe_swapchain_desc desc = {{GREBE_WINDOW_HEADLESS}, GREBE_FORMAT_BGRA8_UNORM};
    BENCH_CHECK(!grebe_swapchain_create(ours.device, &desc, &ours.swapchain));
    ours.pixel = ours_malloc(ours.device, sizeof(uint32_t), GREBE_MEMORY_READBACK);
    present_peer *theirs = present_peer_open(ours_name(ours.device));

    const bench_variant variants[] = {
        {"grebe", run_round, &(frame_loop){our_frame, &ours, clock}},
        {"vulkan", run_round, &(frame_loop){present_peer_frame, theirs, clock}}};
    bench_compare(row, "us", ROUNDS, variants, BENCH_COUNT(variants));

    present_peer_close(theirs);
    grebe_device_destroy(ours.device);
}

void bench_present(const char *row) {
    compare(row, bench_wall_ns);
}

void bench_present_cpu(const char *row) {
    compare(row, bench_thread_ns);
}
