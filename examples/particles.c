/* A galaxy of points that live in device memory: compute shaders move them, and a draw adds up
 * their light. */
#include "common/app.h"
#include "particles.wgsl.h"

enum {
    COUNT = 200000
};

static grebe_shader shader(const char *entry) {
    return (grebe_shader){particles_wgsl, sizeof particles_wgsl, .entry = entry,
                          .root = GREBE_LAYOUT_OF(Galaxy)};
}

int main(int argc, char **argv) {
    example_app app;
    app_open(&app, "Particles", parse_options(argc, argv, NULL));
    grebe_graphics_desc desc = {
        .vertex = shader("place"),
        .fragment = {particles_wgsl, sizeof particles_wgsl},
        .colors = {{APP_FORMAT, .color_blend = {GREBE_FACTOR_ONE, GREBE_FACTOR_ONE}}},
        .topology = GREBE_TOPOLOGY_POINTS,
    };
    grebe_pipeline scatter;
    grebe_pipeline advance;
    grebe_pipeline points;
    grebe_memory particles;
    check(grebe_compute_pipeline_create(app.device, &(grebe_compute_desc){shader("scatter")},
                                        &scatter));
    check(grebe_compute_pipeline_create(app.device, &(grebe_compute_desc){shader("advance")},
                                        &advance));
    check(grebe_graphics_pipeline_create(app.device, &desc, &points));
    check(grebe_malloc(app.device, COUNT * sizeof(Particle), GREBE_MEMORY_DEVICE, &particles));

    while (app_begin_frame(&app)) {
        grebe_commands *commands = app.commands;
        grebe_address galaxy =
            GREBE_ARGS(commands, Galaxy, particles.gpu, COUNT, app.step, app.aspect);
        grebe_set_pipeline(commands, app.frame_number == 0 ? scatter : advance);
        grebe_dispatch(commands, galaxy, (COUNT + 63) / 64, 1, 1);
        grebe_barrier(commands, GREBE_SYNC_COMPUTE, GREBE_SYNC_VERTEX);

        grebe_color_target color = {app.frame.texture, .clear = {0, 0, 0.002, 1}};
        grebe_begin_pass(commands, &(grebe_pass_desc){.colors = {color}});
        grebe_set_pipeline(commands, points);
        grebe_draw(commands, galaxy, 0, COUNT, 1, 0, 0);
        grebe_end_pass(commands);
        app_end_frame(&app);
    }
    app_close(&app);
    return 0;
}
