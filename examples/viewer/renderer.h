/* Draws a field of instances of one model. The CPU records the same few commands however many there
 * are: compute shaders move and cull them, and write the draws. */
#ifndef EXAMPLES_VIEWER_RENDERER_H
#define EXAMPLES_VIEWER_RENDERER_H

#include "model.h"
#include "panel.h"

enum {
    INSTANCE_COUNT = 4096,
    SAMPLE_COUNT = 4
};
#define DEPTH_FORMAT GREBE_FORMAT_D32_FLOAT

typedef struct renderer {
    grebe_pipeline animate, cull, shadow, models, backdrop;
    grebe_texture shadow_map, color, depth;
    grebe_indices indices;
    grebe_memory draws;  /* INSTANCE_COUNT for each viewpoint */
    grebe_memory counts; /* one for each viewpoint */
    grebe_memory counts_seen;
    Scene scene;
    panel_state panel;
} renderer;

grebe_shader viewer_shader(const char *entry, const grebe_layout *root);

/* Records its set-up. All that it creates lives as long as the device. */
renderer renderer_create(grebe_device *device, grebe_commands *commands, gpu_model model);

void renderer_draw(renderer *self, const example_app *app);

#endif
