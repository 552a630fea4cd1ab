/* A glTF and OBJ viewer: thousands of instances with culling and levels of detail on the GPU, a
 * filtered shadow map, MSAA and a computed sky. */
#include <stdio.h>

#include "renderer.h"

/* SkyJob as it might be left after someone has edited only the shader. */
typedef struct DriftedSkyJob {
    uint32_t faces;
    grebe_vec3f sun;
} DriftedSkyJob;
GREBE_LAYOUT(DriftedSkyJob, faces, sun);

static void show_drift(example_app *app) {
    puts("This C struct has drifted from its shader on purpose, so its pipeline is refused:\n");
    grebe_compute_desc desc = {viewer_shader("paint_sky", GREBE_LAYOUT_OF(DriftedSkyJob))};
    grebe_pipeline pipeline;
    app->expects_error = true;
    grebe_result result = grebe_compute_pipeline_create(app->device, &desc, &pipeline);
    app->expects_error = false;
    if (result != GREBE_ERROR_LAYOUT_MISMATCH)
        fail("the drifted struct was not refused");
    putchar('\n');
}

int main(int argc, char **argv) {
    example_app app;
    app_open(&app, "Viewer", parse_options(argc, argv, "a glTF or OBJ model; a knot by default"));
    grebe_commands *commands = grebe_begin(app.queue);
    const char *path = app.options.file;
    mesh source =
        path ? mesh_load(app.device, commands, path) : mesh_make_knot(app.device, commands);
    printf("%d instances of %s, %zu triangles each\n", INSTANCE_COUNT, path ? path : "a knot",
           source.index_count / 3);
    renderer field =
        renderer_create(app.device, commands, model_upload(app.device, commands, source));
    submit(app.device, commands);
    show_drift(&app);

    panel_open(&app);
    while (app_begin_frame(&app)) {
        renderer_draw(&field, &app);
        app_end_frame(&app);
    }
    panel_close();
    app_close(&app);
    return 0;
}
