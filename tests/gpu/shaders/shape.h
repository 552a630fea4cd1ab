/* The host's side of shape.vert and color.frag. */
#ifndef TESTS_GPU_SHADERS_SHAPE_H
#define TESTS_GPU_SHADERS_SHAPE_H

#include "color.frag.h"
#include "gpu/fixture.h"
#include "shape.vert.h"

typedef struct Shape {
    grebe_address points;
    grebe_vec2f step;
    float depth;
    float tilt; /* how much depth grows with x */
} Shape;
GREBE_LAYOUT(Shape, GREBE_POINTER(points, grebe_vec2f), step, depth, tilt);

typedef struct Paint {
    grebe_vec4f color;
} Paint;
GREBE_LAYOUT(Paint, color);

#define RED ((grebe_vec4f){1, 0, 0, 1})
#define GREEN ((grebe_vec4f){0, 1, 0, 1})
#define BLUE ((grebe_vec4f){0, 0, 1, 1})

/* Flat colour onto one RGBA8 target. */
static inline grebe_graphics_desc flat_desc(void) {
    return (grebe_graphics_desc){
        .vertex = {CODE(shape_vert), .root = GREBE_LAYOUT_OF(Shape)},
        .fragment = {CODE(color_frag), .root = GREBE_LAYOUT_OF(Paint)},
        .colors = {{GREBE_FORMAT_RGBA8_UNORM}},
    };
}

static inline grebe_pipeline graphics_pipeline(grebe_graphics_desc desc) {
    grebe_pipeline pipeline;
    assert_ok(grebe_graphics_pipeline_create(device, &desc, &pipeline));
    return pipeline;
}

static inline grebe_result try_graphics(grebe_graphics_desc desc) {
    return grebe_graphics_pipeline_create(device, &desc, &(grebe_pipeline){0});
}

/* Returns the six corners of two counter-clockwise triangles. */
static inline grebe_address rectangle(grebe_commands *commands, float left, float bottom,
                                      float right, float top) {
    const grebe_vec2f points[] = {{left, bottom}, {right, bottom}, {left, top},
                                  {left, top},    {right, bottom}, {right, top}};
    return grebe_scratch_copy(commands, points, sizeof points);
}

static inline grebe_address whole_target(grebe_commands *commands) {
    return rectangle(commands, -1, -1, 1, 1);
}

static inline void paint(grebe_commands *commands, grebe_address points, float depth,
                         grebe_vec4f color) {
    grebe_draw(commands, GREBE_ARGS(commands, Shape, .points = points, .depth = depth),
               GREBE_ARGS(commands, Paint, color), 6, 1, 0, 0);
}

/* Opens a list, begins a pass in it and sets a new pipeline. */
static inline grebe_commands *begin_drawing(grebe_pass_desc pass, grebe_graphics_desc desc) {
    grebe_commands *commands = grebe_begin(queue);
    grebe_begin_pass(commands, &pass);
    grebe_set_pipeline(commands, graphics_pipeline(desc));
    return commands;
}

static inline void begin_next_pass(grebe_commands *commands, grebe_pass_desc pass,
                                   grebe_graphics_desc desc) {
    grebe_end_pass(commands);
    grebe_barrier(commands, GREBE_SYNC_FRAGMENT, GREBE_SYNC_FRAGMENT);
    grebe_begin_pass(commands, &pass);
    grebe_set_pipeline(commands, graphics_pipeline(desc));
}

static inline void end_drawing(grebe_commands *commands) {
    grebe_end_pass(commands);
    run(commands);
}

/* A list inside a pass onto a 4x4 target, which is cleared to transparent black. */
typedef struct canvas {
    grebe_commands *commands;
    grebe_region region;
} canvas;

static inline canvas begin_canvas(grebe_graphics_desc desc) {
    grebe_texture target = texture_2d(GREBE_FORMAT_RGBA8_UNORM, 4, 4, GREBE_USAGE_TARGET);
    grebe_pass_desc pass = {.colors = {{target}}, .depth.clear = 1};
    if (desc.depth_format)
        pass.depth.texture = texture_2d(desc.depth_format, 4, 4, GREBE_USAGE_TARGET);
    return (canvas){begin_drawing(pass, desc), {target}};
}

static inline bool ends_as(canvas drawn, const char *picture) {
    end_drawing(drawn.commands);
    return shows_picture(drawn.region, picture);
}

#endif
