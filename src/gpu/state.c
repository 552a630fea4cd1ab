/* The current pipeline, and the state that may change within a pass. */
#include "gpu/backend.h"

static GB_COLD void report_misfit(grebe_commands *commands, const gb_pipeline *pipeline) {
    const gb_pass_formats *made = &pipeline->formats;
    const gb_pass_formats *pass = &commands->pass_formats;
    const char *name = pipeline->object.name;
    for (unsigned i = 0; i < GREBE_MAX_COLOR_TARGETS; i++)
        if (!GB_REQUIRE(commands, made->colors[i] == pass->colors[i], "pipeline.pass-formats",
                        "pipeline '%s' was made for %s as colour target %u, but the pass has %s",
                        name, gb_formats[made->colors[i]].name, i,
                        gb_formats[pass->colors[i]].name))
            return;
    if (made->depth != pass->depth)
        (void)GB_REFUSE(commands, "pipeline.pass-formats",
                        "pipeline '%s' was made for %s as depth target, but the pass has %s", name,
                        gb_formats[made->depth].name, gb_formats[pass->depth].name);
    else
        (void)GB_REFUSE(commands, "pipeline.pass-formats",
                        "pipeline '%s' was made for %u samples, but the pass has %u", name,
                        made->sample_count, pass->sample_count);
}

GB_FLATTEN void grebe_set_pipeline(grebe_commands *commands, grebe_pipeline pipeline) {
    if (!GB_EXPECT(commands, GB_RECORDING))
        return;
    const gb_pipeline *found = GB_LOOK_UP(commands->device, pipeline, GB_KIND_PIPELINE);
    bool in_pass = commands->state & GB_INSIDE_PASS;
    if (GB_UNLIKELY(!found)) {
        gb_commands_keep(commands, GB_BAD_HANDLE(commands->device, pipeline, GB_KIND_PIPELINE));
    } else if (GB_UNLIKELY(found->is_graphics != in_pass)) {
        (void)GB_REFUSE(commands, "pipeline.stage", "%s pipeline '%s' must be set %s a pass",
                        in_pass ? "compute" : "graphics", found->object.name,
                        in_pass ? "outside" : "inside");
    } else if (in_pass &&
               memcmp(&found->formats, &commands->pass_formats, sizeof found->formats) != 0) {
        report_misfit(commands, found);
    } else if (in_pass || gb_require_queue(commands, GREBE_QUEUE_COMPUTE, "a compute pipeline")) {
        commands->state = in_pass ? GB_LIST_CAN_DRAW : GB_LIST_CAN_DISPATCH;
        if (GB_UNLIKELY(found->traced)) {
            commands->state |= GB_LIST_WATCHED;
            commands->watched_pipeline = found;
        }
        gb_backend_set_pipeline(commands, found);
    }
}

/* Every device allows a viewport as large as its largest target, and that far outside it. */
static bool fits_viewport(float start, float length, float limit) {
    return length > 0 && length <= limit && start >= -limit && start + length < 2 * limit - 1;
}

GB_FLATTEN void grebe_set_viewport(grebe_commands *commands, float x, float y, float width,
                                   float height, float min_depth, float max_depth) {
    if (!GB_EXPECT(commands, GB_INSIDE_PASS))
        return;
    float limit = (float)commands->device->info.limits.texture_size;
    commands->changed_state |= GB_DYNAMIC_AREA;
    if (GB_REQUIRE(commands, fits_viewport(x, width, limit) && fits_viewport(y, height, limit),
                   "viewport.size",
                   "the viewport %gx%g at (%g, %g) is empty, or beyond the limit of %g pixels",
                   width, height, x, y, limit) &&
        GB_REQUIRE(commands, min_depth >= 0 && min_depth <= 1 && max_depth >= 0 && max_depth <= 1,
                   "viewport.depth", "the viewport's depths, %g and %g, must be from 0 to 1",
                   min_depth, max_depth))
        gb_backend_set_viewport(commands, x, y, width, height, min_depth, max_depth);
}

static uint32_t cut(int64_t value, uint32_t limit) {
    return (uint32_t)GB_MIN(GB_MAX(value, 0), limit);
}

GB_FLATTEN void grebe_set_scissor(grebe_commands *commands, int32_t x, int32_t y, uint32_t width,
                                  uint32_t height) {
    if (!GB_EXPECT(commands, GB_INSIDE_PASS))
        return;
    commands->changed_state |= GB_DYNAMIC_AREA;
    if ((uint64_t)(uint32_t)x + width <= commands->pass_width &&
        (uint64_t)(uint32_t)y + height <= commands->pass_height) {
        gb_backend_set_scissor(commands, (uint32_t)x, (uint32_t)y, width, height);
        return;
    }
    uint32_t left = cut(x, commands->pass_width);
    uint32_t top = cut(y, commands->pass_height);
    gb_backend_set_scissor(commands, left, top,
                           cut((int64_t)x + width, commands->pass_width) - left,
                           cut((int64_t)y + height, commands->pass_height) - top);
}

GB_FLATTEN void grebe_set_cull(grebe_commands *commands, grebe_cull cull, grebe_winding front) {
    if (!GB_EXPECT(commands, GB_INSIDE_PASS) ||
        !GB_REQUIRE(commands,
                    !GB_BEYOND(cull, GREBE_CULL_FRONT) &&
                        !GB_BEYOND(front, GREBE_WINDING_CLOCKWISE),
                    "state.enum", "grebe_set_cull was given a value that its enum lacks"))
        return;
    commands->changed_state |= GB_DYNAMIC_CULL;
    gb_backend_set_cull(commands, cull, front);
}

static bool is_valid_face(const grebe_stencil_face *face) {
    return !GB_BEYOND(face->compare, GREBE_COMPARE_ALWAYS) &&
           !GB_BEYOND(face->on_fail | face->on_depth_fail | face->on_pass,
                      GREBE_STENCIL_DECREMENT_WRAP);
}

GB_FLATTEN void grebe_set_depth_stencil(grebe_commands *commands,
                                        const grebe_depth_stencil *state) {
    if (!GB_EXPECT(commands, GB_INSIDE_PASS) || !GB_REQUIRE_POINTER(commands, state))
        return;
    gb_holds holds = gb_formats[commands->pass_formats.depth].holds;
    if (!GB_REQUIRE(commands,
                    !GB_BEYOND(state->depth_compare, GREBE_COMPARE_ALWAYS) &&
                        is_valid_face(&state->front) && is_valid_face(&state->back),
                    "state.enum", "the depth and stencil state has a value that its enum lacks") ||
        !GB_REQUIRE(commands, (holds & GB_HOLDS_DEPTH) || !gb_uses_depth(state), "state.no-depth",
                    "depth is tested or written, but the pass has no depth target") ||
        !GB_REQUIRE(commands, (holds & GB_HOLDS_STENCIL) || !gb_uses_stencil(state),
                    "state.no-stencil",
                    "stencil is tested or written, but the pass has no target with stencil"))
        return;
    commands->changed_state |= GB_DYNAMIC_DEPTH_STENCIL;
    gb_backend_set_depth_stencil(commands, state);
}

GB_FLATTEN void grebe_set_depth_bias(grebe_commands *commands, float constant, float slope,
                                     float clamp) {
    if (!GB_EXPECT(commands, GB_INSIDE_PASS) ||
        (clamp != 0 && !GB_REQUIRE_CAPABILITY(commands, "a clamp on depth bias", depth_clamp)))
        return;
    commands->changed_state |= GB_DYNAMIC_BIAS;
    gb_backend_set_depth_bias(commands, constant, slope, clamp);
}

GB_FLATTEN void grebe_set_blend_constant(grebe_commands *commands, float red, float green,
                                         float blue, float alpha) {
    if (!GB_EXPECT(commands, GB_INSIDE_PASS))
        return;
    commands->changed_state |= GB_DYNAMIC_BLEND;
    gb_backend_set_blend_constant(commands, (const float[4]){red, green, blue, alpha});
}
