/* For people who bring their own SPIR-V: GLSL shaders, and a hand-written struct checked against
 * them. */
#include "common/app.h"
#include "tunnel.frag.h"
#include "tunnel.vert.h"

typedef struct Tunnel {
    float aspect, seconds;
    uint32_t view, sampler_index;
} Tunnel;
GREBE_LAYOUT(Tunnel, aspect, seconds, view, sampler_index);

static uint32_t create_bricks(grebe_device *device, grebe_queue *queue) {
    uint32_t pixels[64][64];
    for (int y = 0; y < 64; y++)
        for (int x = 0; x < 64; x++)
            pixels[y][x] = y % 16 < 2 || (x + y / 16 * 16) % 32 < 2 ? 0xffc0d0d8 : 0xff3048b8;
    grebe_commands *commands = grebe_begin(queue);
    uint32_t view = upload_image(device, commands, pixels, 64, 64);
    submit(device, commands);
    return view;
}

int main(int argc, char **argv) {
    example_app app;
    app_open(&app, "Tunnel", parse_options(argc, argv, NULL));
    grebe_graphics_desc desc = {
        .vertex = {tunnel_vert, sizeof tunnel_vert},
        .fragment = {tunnel_frag, sizeof tunnel_frag, .root = GREBE_LAYOUT_OF(Tunnel)},
        .colors = {{APP_FORMAT}},
    };
    grebe_pipeline pipeline;
    check(grebe_graphics_pipeline_create(app.device, &desc, &pipeline));
    uint32_t bricks = create_bricks(app.device, app.queue);

    while (app_begin_frame(&app)) {
        grebe_commands *commands = app.commands;
        grebe_begin_pass(commands, &(grebe_pass_desc){.colors = {{app.frame.texture}}});
        grebe_set_pipeline(commands, pipeline);
        grebe_draw(commands, 0, GREBE_ARGS(commands, Tunnel, app.aspect, app.seconds, bricks), 3, 1,
                   0, 0);
        grebe_end_pass(commands);
        app_end_frame(&app);
    }
    app_close(&app);
    return 0;
}
