/* Beginning and ending passes. */
#include "gpu/backend.h"

/* Finds one mip and layer of a target, and checks that it has the pass's size. */
static bool find_target(grebe_commands *commands, gb_pass *pass, grebe_texture handle, uint32_t mip,
                        uint32_t layer, gb_holds holds, gb_target *target) {
    gb_texture *texture = GB_REQUIRE_OBJECT(commands, handle, GB_KIND_TEXTURE);
    if (!texture)
        return false;
    const grebe_texture_desc *desc = &texture->desc;
    if (!GB_REQUIRE(commands, desc->usage & GREBE_USAGE_TARGET, "pass.usage",
                    "texture '%s' needs GREBE_USAGE_TARGET to be a target", desc->name) ||
        !GB_REQUIRE(commands, gb_formats[desc->format].holds & holds, "pass.format",
                    "texture '%s' is %s, so it cannot be a %s target", desc->name,
                    gb_formats[desc->format].name, holds == GB_HOLDS_COLOR ? "colour" : "depth") ||
        !GB_REQUIRE(commands, mip < desc->mip_count && layer < gb_mip_extent(desc, mip).depth,
                    "pass.range", "texture '%s' has no mip %u with a layer %u", desc->name, mip,
                    layer))
        return false;
    gb_extent size = gb_mip_extent(desc, mip);
    if (!pass->width) {
        pass->width = size.width;
        pass->height = size.height;
    }
    *target = (gb_target){texture, mip, layer};
    return GB_REQUIRE(commands, size.width == pass->width && size.height == pass->height,
                      "pass.size", "target '%s' is %ux%u, but the pass's first target is %ux%u",
                      desc->name, size.width, size.height, pass->width, pass->height);
}

static bool check_drawn_target(grebe_commands *commands, const gb_texture *texture, grebe_load load,
                               grebe_store store) {
    gb_pass_formats *formats = &commands->pass_formats;
    if (!formats->sample_count)
        formats->sample_count = (uint8_t)texture->desc.sample_count;
    return GB_REQUIRE(commands, texture->desc.sample_count == formats->sample_count, "pass.samples",
                      "target '%s' has %u samples, but the pass's first target has %u",
                      texture->desc.name, texture->desc.sample_count, formats->sample_count) &&
           GB_REQUIRE(commands,
                      !GB_BEYOND(load, GREBE_LOAD_DISCARD) &&
                          !GB_BEYOND(store, GREBE_STORE_DISCARD),
                      "pass.enum", "target '%s' has a load or store that its enum lacks",
                      texture->desc.name);
}

static bool find_resolve(grebe_commands *commands, gb_pass *pass, uint32_t place) {
    const grebe_color_target *color = &pass->desc->colors[place];
    if (!find_target(commands, pass, color->resolve, color->resolve_mip, color->resolve_layer,
                     GB_HOLDS_COLOR, &pass->resolves[place]))
        return false;
    const grebe_texture_desc *from = &pass->colors[place].texture->desc;
    const grebe_texture_desc *to = &pass->resolves[place].texture->desc;
    return GB_REQUIRE(commands,
                      from->sample_count > 1 && to->sample_count == 1 &&
                          from->format == to->format &&
                          gb_formats[to->format].holds == GB_HOLDS_FLOAT,
                      "pass.resolve",
                      "cannot resolve '%s' to '%s': that goes from several samples to one, in one "
                      "format that is not integer",
                      from->name, to->name);
}

static bool same_target(const gb_target *a, const gb_target *b) {
    return a->texture && a->texture == b->texture && a->mip == b->mip && a->layer == b->layer;
}

static bool is_used_once(grebe_commands *commands, const gb_target *targets, uint32_t place) {
    for (uint32_t i = 0; i < place; i++)
        if (same_target(&targets[i], &targets[place]))
            return GB_REFUSE(commands, "pass.repeated", "texture '%s' is a target twice",
                             targets[place].texture->desc.name);
    return true;
}

static bool find_color(grebe_commands *commands, gb_pass *pass, uint32_t place) {
    const grebe_color_target *color = &pass->desc->colors[place];
    gb_target *target = &pass->colors[place];
    for (; pass->color_count <= place; pass->color_count++)
        pass->colors[pass->color_count].texture = pass->resolves[pass->color_count].texture = NULL;
    if (!GB_REQUIRE(commands, place < commands->device->info.limits.color_targets,
                    "pass.color-count", "this device has only %u colour targets",
                    commands->device->info.limits.color_targets) ||
        !find_target(commands, pass, color->texture, color->mip, color->layer, GB_HOLDS_COLOR,
                     target) ||
        !check_drawn_target(commands, target->texture, color->load, color->store) ||
        (color->resolve.generation && !find_resolve(commands, pass, place)))
        return false;
    if (target->texture->swapchain)
        gb_frame_use_in_pass(commands, target->texture, color->load != GREBE_LOAD_KEEP);
    if (pass->resolves[place].texture && pass->resolves[place].texture->swapchain)
        gb_frame_use_in_pass(commands, pass->resolves[place].texture, true);
    commands->pass_formats.colors[place] = (uint8_t)target->texture->desc.format;
    return is_used_once(commands, pass->colors, place) &&
           is_used_once(commands, pass->resolves, place);
}

static bool find_depth(grebe_commands *commands, gb_pass *pass) {
    const grebe_depth_target *depth = &pass->desc->depth;
    if (!find_target(commands, pass, depth->texture, depth->mip, depth->layer,
                     GB_HOLDS_DEPTH_STENCIL, &pass->depth))
        return false;
    const gb_texture *texture = pass->depth.texture;
    commands->pass_formats.depth = (uint8_t)texture->desc.format;
    return check_drawn_target(commands, texture, depth->load, depth->store) &&
           check_drawn_target(commands, texture, depth->stencil_load, depth->stencil_store) &&
           GB_REQUIRE(commands, depth->clear >= 0 && depth->clear <= 1, "pass.clear-depth",
                      "the depth to clear to is %g; it must be from 0 to 1", depth->clear);
}

static bool find_targets(grebe_commands *commands, gb_pass *pass) {
    commands->pass_formats = (gb_pass_formats){0};
    pass->width = pass->height = pass->color_count = 0;
    pass->depth.texture = NULL;
    for (uint32_t i = 0; i < GREBE_MAX_COLOR_TARGETS; i++) {
        const grebe_color_target *color = &pass->desc->colors[i];
        if ((color->texture.generation || color->resolve.generation) &&
            !find_color(commands, pass, i))
            return false;
    }
    if (pass->desc->depth.texture.generation && !find_depth(commands, pass))
        return false;
    return GB_REQUIRE(commands, pass->width, "pass.no-targets", "a pass needs at least one target");
}

static GB_NOINLINE void reset_dynamic_state(grebe_commands *commands) {
    if (commands->changed_state & GB_DYNAMIC_AREA) {
        gb_backend_set_viewport(commands, 0, 0, (float)commands->pass_width,
                                (float)commands->pass_height, 0, 1);
        gb_backend_set_scissor(commands, 0, 0, commands->pass_width, commands->pass_height);
    }
    if (commands->changed_state & GB_DYNAMIC_CULL)
        gb_backend_set_cull(commands, GREBE_CULL_NONE, GREBE_WINDING_COUNTER_CLOCKWISE);
    if (commands->changed_state & GB_DYNAMIC_DEPTH_STENCIL)
        gb_backend_set_depth_stencil(commands, &(grebe_depth_stencil){0});
    if (commands->changed_state & GB_DYNAMIC_BIAS)
        gb_backend_set_depth_bias(commands, 0, 0, 0);
    if (commands->changed_state & GB_DYNAMIC_BLEND)
        gb_backend_set_blend_constant(commands, (const float[4]){0});
    commands->changed_state = 0;
}

void gb_forget_state(grebe_commands *commands) {
    commands->indices.count = 0;
    commands->changed_state = GB_DYNAMIC_ALL;
    if (commands->state & GB_INSIDE_PASS) {
        commands->state = GB_LIST_IN_PASS;
        reset_dynamic_state(commands);
    } else if (commands->state & GB_OUTSIDE_PASS) {
        commands->state = GB_LIST_IDLE;
    }
}

GB_FLATTEN void grebe_begin_pass(grebe_commands *commands, const grebe_pass_desc *desc) {
    gb_pass pass; /* of its targets, only those that count are set */
    pass.desc = desc;
    if (!GB_EXPECT_WORK(commands) || !GB_REQUIRE_POINTER(commands, desc) ||
        !gb_require_queue(commands, GREBE_QUEUE_MAIN, "a pass") || !find_targets(commands, &pass) ||
        !gb_commands_keep(commands, gb_backend_begin_pass(commands, &pass)))
        return;
    commands->state = GB_LIST_IN_PASS;
    if (pass.width != commands->pass_width || pass.height != commands->pass_height)
        commands->changed_state |= GB_DYNAMIC_AREA;
    commands->pass_width = pass.width;
    commands->pass_height = pass.height;
    commands->group_depth_at_pass = commands->group_depth;
    if (commands->changed_state)
        reset_dynamic_state(commands);
}

GB_FLATTEN void grebe_end_pass(grebe_commands *commands) {
    if (!GB_EXPECT(commands, GB_INSIDE_PASS) ||
        !GB_REQUIRE(commands, commands->group_depth == commands->group_depth_at_pass,
                    "group.not-popped", "a debug group was pushed in the pass and not popped"))
        return;
    commands->state = GB_LIST_IDLE;
    gb_backend_end_pass(commands);
}
