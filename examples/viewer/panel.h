/* The viewer's Dear ImGui panel. */
#ifndef EXAMPLES_VIEWER_PANEL_H
#define EXAMPLES_VIEWER_PANEL_H

#include "common/app.h"

#ifdef __cplusplus
extern "C" {
#endif

enum {
    TIMER_COMPUTE,
    TIMER_SHADOW,
    TIMER_SCENE,
    TIMER_COUNT
};
enum {
    FROM_EYE,
    FROM_SUN,
    VIEWPOINT_COUNT
};

typedef struct panel_state {
    grebe_timer timers[TIMER_COUNT]; /* null if the device has none */
    uint32_t instance_count;
    const uint32_t *drawn; /* for each viewpoint */
    bool paused;
    float pixel_error; /* how far a level of detail may stray */
} panel_state;

void panel_open(const example_app *app);
void panel_close(void);

/* Draws over the frame, in a pass of its own. */
void panel_draw(const example_app *app, panel_state *state);

#ifdef __cplusplus
}
#endif

#endif
