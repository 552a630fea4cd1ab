/* 6,400 cubes, each a draw of its own with its own arguments. */
#include "common/app.h"
#include "common/camera.h"
#include "cubes.wgsl.h"

enum {
    REACH = 40
};

static void draw_cubes(grebe_commands *commands, grebe_address view, float seconds) {
    for (int row = -REACH; row < REACH; row++) {
        for (int column = -REACH; column < REACH; column++) {
            float x = (float)column;
            float z = (float)row;
            float wave = sinf(sqrtf(x * x + z * z) * 0.35F - seconds * 2) * 0.5F + 0.5F;
            grebe_vec3f color = {wave * wave, 0.15F + wave * 0.3F, 0.7F - wave * 0.6F};
            grebe_draw(commands, GREBE_ARGS(commands, Block, {x, wave * 4, z}, 0.4F, view),
                       GREBE_ARGS(commands, Paint, color), 36, 1, 0, 0);
        }
    }
}

int main(int argc, char **argv) {
    example_app app;
    app_open(&app, "Many cubes", parse_options(argc, argv, NULL));
    grebe_graphics_desc desc = {
        .vertex = {cubes_wgsl, sizeof cubes_wgsl, .root = GREBE_LAYOUT_OF(Block)},
        .fragment = {cubes_wgsl, sizeof cubes_wgsl, .root = GREBE_LAYOUT_OF(Paint)},
        .colors = {{APP_FORMAT}},
        .depth_format = GREBE_FORMAT_D32_FLOAT,
    };
    grebe_pipeline pipeline;
    check(grebe_graphics_pipeline_create(app.device, &desc, &pipeline));

    grebe_texture depth = {0};
    while (app_begin_frame(&app)) {
        grebe_commands *commands = app.commands;
        app_fit_target(&app, &depth, desc.depth_format, 1);
        camera eye = orbit(0.6F + app.seconds / 10, 42, 24, -6);
        grebe_color_target color = {app.frame.texture, .clear = {0.01, 0.012, 0.02, 1}};
        grebe_begin_pass(commands, &(grebe_pass_desc){{color}, {depth, .clear = 1}});
        grebe_set_pipeline(commands, pipeline);
        grebe_set_depth_stencil(commands, &(grebe_depth_stencil){GREBE_COMPARE_LESS, true});
        grebe_set_cull(commands, GREBE_CULL_BACK, GREBE_WINDING_COUNTER_CLOCKWISE);
        draw_cubes(commands,
                   GREBE_ARGS(commands, Camera, perspective(eye, 2.2F, app.aspect, 1, 200)),
                   app.seconds);
        grebe_end_pass(commands);
        app_end_frame(&app);
    }
    app_close(&app);
    return 0;
}
