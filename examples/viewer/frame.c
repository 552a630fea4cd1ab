/* Recording one frame. */
#include "common/camera.h"
#include "renderer.h"

#define ZOOM 2.3F

typedef struct frame {
    const renderer *renderer;
    grebe_commands *commands;
    grebe_address scene;
    grebe_texture target;
    bool has_draw_count;
} frame;

static void move_camera(renderer *self, const example_app *app) {
    Scene *scene = &self->scene;
    if (!self->panel.paused)
        scene->seconds += app->step;
    camera view = orbit(0.45F + scene->seconds / 12, 14, 5.5F, 2.6F);
    scene->to_clip = perspective(view, ZOOM, app->aspect, 0.5F, 300);
    scene->eye = view.eye;
    scene->detail = ZOOM * (float)app->frame.height / 2 / self->panel.pixel_error;
    scene->to_middle = view.forward;
    scene->to_right = scale(view.right, app->aspect / ZOOM);
    scene->to_top = scale(view.up, 1 / ZOOM);
}

static grebe_indirect draws_from(const frame *now, uint32_t viewpoint) {
    return (grebe_indirect){.args = now->renderer->draws.gpu +
                                    viewpoint * sizeof(grebe_draw_indexed_args[INSTANCE_COUNT]),
                            .count = INSTANCE_COUNT,
                            .count_address =
                                now->renderer->counts.gpu + viewpoint * sizeof(uint32_t)};
}

static void animate_and_cull(const frame *now) {
    const renderer *self = now->renderer;
    grebe_commands *commands = now->commands;
    grebe_fill(commands, self->counts.gpu, 0, self->counts.size);
    if (!now->has_draw_count) /* all of them will run, so the unused ones must be empty */
        grebe_fill(commands, self->draws.gpu, 0, self->draws.size);
    grebe_set_pipeline(commands, self->animate);
    grebe_dispatch(commands, now->scene, INSTANCE_COUNT / 64, 1, 1);
    grebe_barrier(commands, GREBE_SYNC_COPY | GREBE_SYNC_COMPUTE, GREBE_SYNC_COMPUTE);

    grebe_set_pipeline(commands, self->cull);
    for (uint32_t viewpoint = 0; viewpoint < VIEWPOINT_COUNT; viewpoint++) {
        grebe_indirect draws = draws_from(now, viewpoint);
        grebe_mat4x4f to_clip = viewpoint == FROM_EYE ? self->scene.to_clip : self->scene.to_shadow;
        grebe_address job =
            GREBE_ARGS(commands, CullJob, to_clip, now->scene, draws.args, draws.count_address);
        grebe_dispatch(commands, job, INSTANCE_COUNT / 64, 1, 1);
    }
    grebe_barrier(commands, GREBE_SYNC_COPY | GREBE_SYNC_COMPUTE,
                  GREBE_SYNC_INDIRECT | GREBE_SYNC_VERTEX | GREBE_SYNC_COPY);
    grebe_copy(commands, self->counts_seen.gpu, self->counts.gpu, self->counts.size);
}

static void draw_instances(const frame *now, grebe_pipeline pipeline, uint32_t viewpoint) {
    grebe_indirect draws = draws_from(now, viewpoint);
    if (!now->has_draw_count)
        draws.count_address = 0;
    grebe_set_pipeline(now->commands, pipeline);
    grebe_set_depth_stencil(now->commands, &(grebe_depth_stencil){GREBE_COMPARE_LESS, true});
    grebe_draw_indexed_indirect(now->commands, now->scene, now->scene, now->renderer->indices,
                                &draws);
}

static void draw_shadow_map(const frame *now) {
    grebe_begin_pass(now->commands,
                     &(grebe_pass_desc){.depth = {now->renderer->shadow_map, .clear = 1}});
    grebe_set_depth_bias(now->commands, 2, 2.5F, 0);
    draw_instances(now, now->renderer->shadow, FROM_SUN);
    grebe_end_pass(now->commands);
    grebe_barrier(now->commands, GREBE_SYNC_FRAGMENT, GREBE_SYNC_FRAGMENT);
}

static void draw_scene(const frame *now) {
    const renderer *self = now->renderer;
    grebe_commands *commands = now->commands;
    grebe_pass_desc pass = {.colors = {{self->color, .load = GREBE_LOAD_DISCARD,
                                        .store = GREBE_STORE_DISCARD, .resolve = now->target}},
                            .depth = {self->depth, .store = GREBE_STORE_DISCARD, .clear = 1}};
    grebe_begin_pass(commands, &pass);
    draw_instances(now, self->models, FROM_EYE);
    grebe_set_pipeline(commands, self->backdrop);
    grebe_set_depth_stencil(commands, &(grebe_depth_stencil){GREBE_COMPARE_LESS_EQUAL});
    grebe_draw(commands, now->scene, now->scene, 3, 1, 0, 0);
    grebe_end_pass(commands);
    grebe_barrier(commands, GREBE_SYNC_FRAGMENT, GREBE_SYNC_FRAGMENT);
}

static void timed(const frame *now, int step, const char *name, void (*record)(const frame *)) {
    grebe_timer timer = now->renderer->panel.timers[step];
    grebe_push_group(now->commands, name);
    if (timer.generation)
        grebe_begin_timer(now->commands, timer);
    record(now);
    if (timer.generation)
        grebe_end_timer(now->commands, timer);
    grebe_pop_group(now->commands);
}

void renderer_draw(renderer *self, const example_app *app) {
    app_fit_target(app, &self->color, APP_FORMAT, SAMPLE_COUNT);
    app_fit_target(app, &self->depth, DEPTH_FORMAT, SAMPLE_COUNT);
    move_camera(self, app);
    frame now = {self, app->commands,
                 grebe_scratch_copy(app->commands, &self->scene, sizeof self->scene),
                 app->frame.texture, grebe_query_device(app->device)->capabilities.draw_count};
    timed(&now, TIMER_COMPUTE, "animate and cull", animate_and_cull);
    timed(&now, TIMER_SHADOW, "shadow map", draw_shadow_map);
    timed(&now, TIMER_SCENE, "scene", draw_scene);
    panel_draw(app, &self->panel);
}
