/* A textured, depth-tested cube, with the window and the frame loop written out. */
#include <grebe/sdl3.h>

#include "common/camera.h"
#include "common/support.h"
#include "cube.wgsl.h"

static Cube create_material(grebe_device *device, grebe_queue *queue) {
    uint32_t pixels[8 * 8];
    for (int i = 0; i < 8 * 8; i++)
        pixels[i] = (i + i / 8) % 2 ? 0xff2070f0 : 0xffe8f4f8;
    grebe_texture_desc desc = {.format = GREBE_FORMAT_RGBA8_SRGB, .width = 8, .height = 8};
    grebe_sampler_desc blocky = {GREBE_FILTER_NEAREST, GREBE_FILTER_NEAREST};
    grebe_texture texture;
    Cube cube = {0};
    check(grebe_texture_create(device, &desc, &texture));
    check(grebe_view_create(device, texture, NULL, &cube.view));
    check(grebe_sampler_create(device, &blocky, &cube.sampler_index));

    grebe_commands *commands = grebe_begin(queue);
    grebe_address staged = grebe_scratch_copy(commands, pixels, sizeof pixels);
    grebe_copy_to_texture(commands, &(grebe_region){texture}, staged, 0);
    check(grebe_submit(queue, &(grebe_submit_desc){&commands, 1}, NULL));
    return cube;
}

static grebe_pipeline create_pipeline(grebe_device *device) {
    grebe_shader shader = {cube_wgsl, sizeof cube_wgsl, .root = GREBE_LAYOUT_OF(Cube)};
    grebe_graphics_desc desc = {shader, shader, .colors = {{GREBE_FORMAT_BGRA8_SRGB}},
                                .depth_format = GREBE_FORMAT_D32_FLOAT};
    grebe_pipeline pipeline;
    check(grebe_graphics_pipeline_create(device, &desc, &pipeline));
    return pipeline;
}

static void resize_depth(grebe_device *device, grebe_frame frame, grebe_texture *depth) {
    grebe_texture_desc desc = {.format = GREBE_FORMAT_D32_FLOAT,
                               .width = frame.width,
                               .height = frame.height,
                               .usage = GREBE_USAGE_TARGET};
    check(grebe_texture_destroy(device, *depth)); /* safe, though frames in flight use it */
    check(grebe_texture_create(device, &desc, depth));
}

int main(int argc, char **argv) {
    example_options options = parse_options(argc, argv, NULL);
    if (options.headless)
        SDL_SetHint(SDL_HINT_VIDEO_DRIVER, "dummy");
    SDL_Window *window =
        SDL_CreateWindow("Cube", (int)options.width, (int)options.height, SDL_WINDOW_RESIZABLE);
    if (!window)
        fail("%s; try --headless", SDL_GetError());

    grebe_device *device;
    grebe_swapchain swapchain;
    check(grebe_device_create(NULL, &device));
    check(grebe_swapchain_create(device, &(grebe_swapchain_desc){grebe_sdl3_window(window)},
                                 &swapchain));
    grebe_queue *queue = grebe_device_queue(device, GREBE_QUEUE_MAIN);
    grebe_pipeline pipeline = create_pipeline(device);
    Cube cube = create_material(device, queue);
    grebe_texture depth = {0};

    for (uint32_t number = 1, last = options.frames; !last || number <= last; number++) {
        for (SDL_Event event; SDL_PollEvent(&event);)
            if (event.type == SDL_EVENT_QUIT)
                last = number;
        grebe_frame frame;
        check(grebe_sdl3_acquire(device, swapchain, window, &frame));
        if (frame.hidden) {
            SDL_WaitEventTimeout(NULL, 100);
            continue;
        }
        if (frame.resized)
            resize_depth(device, frame, &depth);
        float aspect = (float)frame.width / (float)frame.height;
        cube.to_clip =
            perspective(orbit(0.6F + (float)number / 60, 5, 2.6F, -0.1F), 2.6F, aspect, 1, 20);

        grebe_commands *commands = grebe_begin(queue);
        grebe_color_target color = {frame.texture, .clear = {0.01, 0.012, 0.02, 1}};
        grebe_begin_pass(commands, &(grebe_pass_desc){{color}, {depth, .clear = 1}});
        grebe_set_pipeline(commands, pipeline);
        grebe_set_depth_stencil(commands, &(grebe_depth_stencil){GREBE_COMPARE_LESS, true});
        grebe_address root = grebe_scratch_copy(commands, &cube, sizeof cube);
        grebe_draw(commands, root, root, 36, 1, 0, 0);
        grebe_end_pass(commands);
        check(grebe_submit(queue, &(grebe_submit_desc){&commands, 1}, NULL));
        if (number == last && options.out)
            save_picture(device, frame.texture, options.out);
        check(grebe_present(device, swapchain, NULL, NULL));
    }
    grebe_device_destroy(device);
    SDL_Quit();
    return 0;
}
