/* Draws and dispatches. These are the hot paths: each tests one state bit and goes to the back end.
 */
#include "gpu/backend.h"

/* Every device allows this many workgroups on each axis. */
enum {
    SURE_WORKGROUP_COUNT = 65535
};

/* Whether a draw or a dispatch may be recorded. The debug layer, if it is on, notes the roots. */
static inline bool can_work(grebe_commands *commands, gb_list_state wanted, grebe_address first,
                            grebe_address second, const char *function) {
    if (!gb_is_in_state(commands, wanted, function))
        return false;
    return !GB_UNLIKELY(commands->state & GB_LIST_WATCHED) ||
           ((wanted == GB_LIST_CAN_DRAW || gb_isolate(commands)) &&
            commands->device->debug->note_roots(commands, first, second));
}

static GB_NOINLINE void check_and_dispatch(grebe_commands *commands, grebe_address root, uint32_t x,
                                           uint32_t y, uint32_t z) {
    if (!can_work(commands, GB_LIST_CAN_DISPATCH, root, 0, "grebe_dispatch"))
        return;
    const uint32_t *limit = commands->device->info.limits.workgroup_count;
    if (x <= limit[0] && y <= limit[1] && z <= limit[2])
        gb_backend_dispatch(commands, root, x, y, z);
    else
        (void)GB_REFUSE_AS(commands, GREBE_ERROR_LIMIT, "dispatch.too-large",
                           "cannot dispatch %ux%ux%u workgroups: this device allows %ux%ux%u", x, y,
                           z, limit[0], limit[1], limit[2]);
}

GB_FLATTEN void grebe_dispatch(grebe_commands *commands, grebe_address root, uint32_t x, uint32_t y,
                               uint32_t z) {
    if (GB_UNLIKELY(!commands) || GB_UNLIKELY(commands->state != GB_LIST_CAN_DISPATCH) ||
        GB_UNLIKELY((x | y | z) > SURE_WORKGROUP_COUNT))
        check_and_dispatch(commands, root, x, y, z);
    else
        gb_backend_dispatch(commands, root, x, y, z);
}

GB_FLATTEN void grebe_dispatch_indirect(grebe_commands *commands, grebe_address root,
                                        grebe_address args) {
    gb_place place;
    if (can_work(commands, GB_LIST_CAN_DISPATCH, root, 0, __func__) &&
        gb_require_range(commands, args, sizeof(grebe_dispatch_args), 4,
                         "the indirect dispatch's counts", &place))
        gb_backend_dispatch_indirect(commands, root, place);
}

static GB_NOINLINE void check_and_draw(grebe_commands *commands, grebe_address vertex_root,
                                       grebe_address fragment_root, uint32_t vertex_count,
                                       uint32_t instance_count, uint32_t first_vertex,
                                       uint32_t first_instance) {
    if (can_work(commands, GB_LIST_CAN_DRAW, vertex_root, fragment_root, "grebe_draw"))
        gb_backend_draw(commands, vertex_root, fragment_root, vertex_count, instance_count,
                        first_vertex, first_instance);
}

GB_FLATTEN void grebe_draw(grebe_commands *commands, grebe_address vertex_root,
                           grebe_address fragment_root, uint32_t vertex_count,
                           uint32_t instance_count, uint32_t first_vertex,
                           uint32_t first_instance) {
    if (GB_UNLIKELY(!commands) || GB_UNLIKELY(commands->state != GB_LIST_CAN_DRAW))
        check_and_draw(commands, vertex_root, fragment_root, vertex_count, instance_count,
                       first_vertex, first_instance);
    else
        gb_backend_draw(commands, vertex_root, fragment_root, vertex_count, instance_count,
                        first_vertex, first_instance);
}

/* Binds the indices' whole block, so that later draws from it need only a first index. Indirect
 * draws count from the indices' own address, and a first index reaches no further than 4 GiB; those
 * bind from that address on. */
static GB_NOINLINE bool bind_indices(grebe_commands *commands, grebe_indices indices,
                                     bool from_address) {
    gb_place place;
    uint32_t shift = indices.format == GREBE_INDEX_U32 ? 2 : 1;
    if (!GB_REQUIRE(commands, !GB_BEYOND(indices.format, GREBE_INDEX_U16), "draw.index-format",
                    "%d is not a grebe_index_format", indices.format) ||
        !gb_require_range(commands, indices.address, (uint64_t)indices.count << shift, 1U << shift,
                          "the range of indices", &place))
        return false;
    const gb_block *block = place.block;
    grebe_address begin = from_address || place.offset > INT32_MAX ? indices.address : block->begin;
    if (GB_UNLIKELY(commands->state & GB_LIST_WATCHED) && commands->indices.count &&
        commands->indices.begin == begin && commands->indices.format == indices.format)
        return true;
    commands->indices = (gb_bound_indices){begin, GB_MIN(block->end - begin, UINT32_MAX) >> shift,
                                           indices.format, shift};
    gb_backend_bind_indices(commands, (gb_place){block, begin - block->gpu}, indices.format);
    return true;
}

/* Rotating, not shifting, turns a misaligned address into an index that is far out of range. */
static inline uint64_t first_index(const gb_bound_indices *bound, grebe_address address) {
    uint64_t offset = address - bound->begin;
    return offset >> bound->shift | offset << (-bound->shift & 63);
}

static inline bool are_bound(const gb_bound_indices *bound, grebe_indices indices) {
    uint64_t first = first_index(bound, indices.address);
    return indices.format == bound->format && first < bound->count &&
           first + indices.count <= bound->count;
}

static inline void draw_bound(grebe_commands *commands, grebe_address vertex_root,
                              grebe_address fragment_root, grebe_indices indices,
                              uint32_t instance_count, int32_t base_vertex,
                              uint32_t first_instance) {
    gb_backend_draw_indexed(commands, vertex_root, fragment_root,
                            (uint32_t)first_index(&commands->indices, indices.address),
                            indices.count, instance_count, base_vertex, first_instance);
}

/* Apart from grebe_draw_indexed, so that its common case saves no registers. */
static GB_NOINLINE void bind_and_draw(grebe_commands *commands, grebe_address vertex_root,
                                      grebe_address fragment_root, grebe_indices indices,
                                      uint32_t instance_count, int32_t base_vertex,
                                      uint32_t first_instance) {
    if (can_work(commands, GB_LIST_CAN_DRAW, vertex_root, fragment_root, "grebe_draw_indexed") &&
        indices.count && bind_indices(commands, indices, false))
        draw_bound(commands, vertex_root, fragment_root, indices, instance_count, base_vertex,
                   first_instance);
}

GB_FLATTEN void grebe_draw_indexed(grebe_commands *commands, grebe_address vertex_root,
                                   grebe_address fragment_root, grebe_indices indices,
                                   uint32_t instance_count, int32_t base_vertex,
                                   uint32_t first_instance) {
    if (GB_UNLIKELY(!commands) || GB_UNLIKELY(commands->state != GB_LIST_CAN_DRAW) ||
        GB_UNLIKELY(!are_bound(&commands->indices, indices)))
        bind_and_draw(commands, vertex_root, fragment_root, indices, instance_count, base_vertex,
                      first_instance);
    else
        draw_bound(commands, vertex_root, fragment_root, indices, instance_count, base_vertex,
                   first_instance);
}

static bool find_draws(grebe_commands *commands, const grebe_indirect *draws, uint32_t args_size,
                       gb_indirect *found) {
    uint32_t limit = commands->device->info.limits.indirect_draws;
    *found =
        (gb_indirect){.count = draws->count, .stride = draws->stride ? draws->stride : args_size};
    if (draws->count > limit)
        return GB_REFUSE_AS(commands, GREBE_ERROR_LIMIT, "indirect.too-many",
                            "cannot make %u indirect draws at once: this device allows %u",
                            draws->count, limit);
    return GB_REQUIRE(commands, found->stride >= args_size && found->stride % 4 == 0,
                      "indirect.stride", "the stride %u must be a multiple of 4, and at least %u",
                      found->stride, args_size) &&
           gb_require_range(commands, draws->args,
                            (uint64_t)(draws->count - 1) * found->stride + args_size, 4,
                            "the array of indirect draws", &found->args) &&
           (!draws->count_address ||
            (GB_REQUIRE_CAPABILITY(commands, "a count in GPU memory", draw_count) &&
             gb_require_range(commands, draws->count_address, 4, 4, "the draw count",
                              &found->count_place)));
}

GB_FLATTEN void grebe_draw_indirect(grebe_commands *commands, grebe_address vertex_root,
                                    grebe_address fragment_root, const grebe_indirect *draws) {
    gb_indirect found;
    if (can_work(commands, GB_LIST_CAN_DRAW, vertex_root, fragment_root, __func__) &&
        GB_REQUIRE_POINTER(commands, draws) && draws->count &&
        find_draws(commands, draws, sizeof(grebe_draw_args), &found))
        gb_backend_draw_indirect(commands, vertex_root, fragment_root, &found, false);
}

GB_FLATTEN void grebe_draw_indexed_indirect(grebe_commands *commands, grebe_address vertex_root,
                                            grebe_address fragment_root, grebe_indices indices,
                                            const grebe_indirect *draws) {
    gb_indirect found;
    if (!can_work(commands, GB_LIST_CAN_DRAW, vertex_root, fragment_root, __func__) ||
        !GB_REQUIRE_POINTER(commands, draws) || !draws->count ||
        !find_draws(commands, draws, sizeof(grebe_draw_indexed_args), &found))
        return;
    if ((commands->state == GB_LIST_CAN_DRAW && indices.address == commands->indices.begin &&
         are_bound(&commands->indices, indices)) ||
        bind_indices(commands, indices, true))
        gb_backend_draw_indirect(commands, vertex_root, fragment_root, &found, true);
}
