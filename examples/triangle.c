/* One triangle, whose corners are the draw's arguments. */
#include "common/app.h"
#include "triangle.wgsl.h"

int main(int argc, char **argv) {
    example_app app;
    app_open(&app, "Triangle", parse_options(argc, argv, NULL));
    grebe_graphics_desc desc = {
        .vertex = {triangle_wgsl, sizeof triangle_wgsl, .root = GREBE_LAYOUT_OF(Triangle)},
        .fragment = {triangle_wgsl, sizeof triangle_wgsl},
        .colors = {{APP_FORMAT}},
    };
    grebe_pipeline pipeline;
    check(grebe_graphics_pipeline_create(app.device, &desc, &pipeline));

    while (app_begin_frame(&app)) {
        grebe_commands *commands = app.commands;
        float half_width = 0.85F / app.aspect;
        grebe_address triangle = GREBE_ARGS(commands, Triangle,
                                            {{{0, 0.75F}, 0xff0000ff},
                                             {{-half_width, -0.75F}, 0xff00ff00},
                                             {{half_width, -0.75F}, 0xffff0000}});
        grebe_color_target color = {app.frame.texture, .clear = {0.01, 0.012, 0.02, 1}};
        grebe_begin_pass(commands, &(grebe_pass_desc){.colors = {color}});
        grebe_set_pipeline(commands, pipeline);
        grebe_draw(commands, triangle, 0, 3, 1, 0, 0);
        grebe_end_pass(commands);
        app_end_frame(&app);
    }
    app_close(&app);
    return 0;
}
