/* Compiles a shader again whenever its file changes. An edit that does not compile, or that moves
 * Params away from the struct here, prints why and leaves the old pipeline running. */
#include <SDL3/SDL.h>
#include <grebe/compile.h>
#include <stdio.h>

#include "common/app.h"

typedef struct Params {
    grebe_vec2f size;
    float seconds, zoom;
} Params;
GREBE_LAYOUT(Params, size, seconds, zoom);

static grebe_result load(grebe_device *device, const char *path, grebe_pipeline *pipeline) {
    grebe_graphics_desc desc = {.fragment.root = GREBE_LAYOUT_OF(Params), .colors = {{APP_FORMAT}}};
    grebe_pipeline fresh;
    grebe_result result =
        grebe_wgsl_graphics_pipeline_create(device, &(grebe_wgsl_desc){path}, &desc, &fresh);
    if (result == GREBE_OK) {
        check(grebe_pipeline_destroy(device, *pipeline)); /* safe, though frames in flight use it */
        *pipeline = fresh;
        printf("loaded %s\n", path);
    } else if (pipeline->generation) {
        printf("keeping the old pipeline\n");
    }
    (void)fflush(stdout);
    return result;
}

/* An editor may remove the file for a moment while it saves. */
static bool has_changed(const char *path, SDL_PathInfo *seen) {
    SDL_PathInfo now;
    if (!SDL_GetPathInfo(path, &now) ||
        (now.modify_time == seen->modify_time && now.size == seen->size))
        return false;
    *seen = now;
    return true;
}

int main(int argc, char **argv) {
    example_app app;
    app_open(&app, "Hot reload",
             parse_options(argc, argv, "the shader; examples/reload.wgsl by default"));
    const char *path = app.options.file ? app.options.file : "examples/reload.wgsl";
    SDL_PathInfo seen = {0};
    grebe_pipeline pipeline = {0};
    has_changed(path, &seen);
    check(load(app.device, path, &pipeline));

    while (app_begin_frame(&app)) {
        if (has_changed(path, &seen))
            load(app.device, path, &pipeline);
        grebe_commands *commands = app.commands;
        grebe_vec2f size = {(float)app.frame.width, (float)app.frame.height};
        grebe_begin_pass(commands, &(grebe_pass_desc){.colors = {{app.frame.texture}}});
        grebe_set_pipeline(commands, pipeline);
        grebe_draw(commands, 0, GREBE_ARGS(commands, Params, size, app.seconds, 6), 3, 1, 0, 0);
        grebe_end_pass(commands);
        app_end_frame(&app);
    }
    app_close(&app);
    return 0;
}
