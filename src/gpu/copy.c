/* Copies, fills and mip generation. */
#include <inttypes.h>

#include "gpu/backend.h"

GB_FLATTEN void grebe_copy(grebe_commands *commands, grebe_address destination,
                           grebe_address source, uint64_t size) {
    gb_place to;
    gb_place from;
    if (GB_EXPECT_WORK(commands) && size &&
        gb_require_destination(commands, destination, size, 1, "the copy's destination", &to) &&
        gb_require_range(commands, source, size, 1, "the copy's source", &from) &&
        GB_REQUIRE(commands, destination - source >= size && source - destination >= size,
                   "copy.overlap",
                   "the copy's ranges overlap: %" PRIu64 " bytes from 0x%" PRIx64 " to 0x%" PRIx64,
                   size, source, destination))
        gb_backend_copy(commands, to, from, size);
}

GB_FLATTEN void grebe_fill(grebe_commands *commands, grebe_address destination, uint8_t value,
                           uint64_t size) {
    gb_place to;
    if (GB_EXPECT_WORK(commands) && size &&
        gb_require_destination(commands, destination, size, 1, "the fill's destination", &to))
        gb_backend_fill(commands, to, value, size);
}

/* Settles one axis of a region: a length of 0 is the rest, and the edges lie on blocks. */
static bool settle_axis(uint32_t start, uint32_t *length, uint32_t total, uint32_t block) {
    if (start >= total || *length > total - start)
        return false;
    if (!*length)
        *length = total - start;
    return block == 1 || (start % block == 0 && (*length % block == 0 || start + *length == total));
}

static bool find_box(grebe_commands *commands, const grebe_region *region, gb_box *box) {
    const gb_texture *texture = GB_REQUIRE_OBJECT(commands, region->texture, GB_KIND_TEXTURE);
    if (!texture || (texture->swapchain && !gb_frame_use_in_copy(commands, texture)))
        return false;
    const grebe_texture_desc *desc = &texture->desc;
    const gb_format_traits *format = &gb_formats[desc->format];
    *box = (gb_box){texture,
                    region->mip,
                    region->x,
                    region->y,
                    region->z,
                    {region->width, region->height, region->depth},
                    gb_select_aspect(desc->format, region->aspect)};
    if (!GB_REQUIRE(commands, region->mip < desc->mip_count, "region.mip",
                    "texture '%s' has no mip %u", desc->name, region->mip) ||
        !GB_REQUIRE(commands, box->aspects, "region.aspect",
                    "texture '%s' is %s, which has no such aspect", desc->name, format->name))
        return false;
    gb_extent mip = gb_mip_extent(desc, region->mip);
    return GB_REQUIRE(
               commands,
               settle_axis(box->x, &box->size.width, mip.width, format->block_width) &&
                   settle_axis(box->y, &box->size.height, mip.height, format->block_height) &&
                   settle_axis(box->z, &box->size.depth, mip.depth, 1),
               "region.bounds",
               "the region %ux%ux%u at (%u, %u, %u) is outside mip %u of texture '%s', "
               "which is %ux%ux%u%s",
               region->width, region->height, region->depth, box->x, box->y, box->z, box->mip,
               desc->name, mip.width, mip.height, mip.depth,
               format->block_width > 1 ? ", or cuts its compressed blocks" : "") &&
           (((box->aspects & GB_HOLDS_COLOR) && desc->sample_count == 1) ||
            gb_require_queue(commands, GREBE_QUEUE_MAIN,
                             "a copy of depth, stencil or several samples"));
}

static void copy_texels(grebe_commands *commands, const grebe_region *region, grebe_address address,
                        uint32_t row_pitch, bool to_texture) {
    gb_box box;
    if (!find_box(commands, region, &box))
        return;
    const grebe_texture_desc *desc = &box.texture->desc;
    const gb_format_traits *format = &gb_formats[desc->format];
    uint32_t block_bytes = gb_box_block_bytes(&box);
    uint32_t row_bytes =
        (box.size.width + format->block_width - 1) / format->block_width * block_bytes;
    uint64_t rows = (box.size.height + format->block_height - 1U) / format->block_height;
    if (!row_pitch)
        row_pitch = row_bytes;
    uint32_t alignment = block_bytes;
    if (!(box.aspects & GB_HOLDS_COLOR) || commands->queue->kind == GREBE_QUEUE_COPY)
        alignment = GB_MAX(alignment, 4);

    gb_place place;
    if (GB_REQUIRE(commands, desc->sample_count == 1, "copy.samples",
                   "texture '%s' has several samples; resolve it before copying its texels",
                   desc->name) &&
        GB_REQUIRE(commands,
                   row_pitch >= row_bytes && (row_pitch & (block_bytes - 1)) == 0 &&
                       row_pitch <= INT32_MAX,
                   "copy.row-pitch", "the row pitch %u must be a multiple of %u, from %u to 2 GiB",
                   row_pitch, block_bytes, row_bytes) &&
        (to_texture ? gb_require_range : gb_require_destination)(
            commands, address, (rows * box.size.depth - 1) * row_pitch + row_bytes, alignment,
            "the copy's memory", &place))
        gb_backend_copy_texels(commands, &box, place, row_pitch, to_texture);
}

GB_FLATTEN void grebe_copy_to_texture(grebe_commands *commands, const grebe_region *destination,
                                      grebe_address source, uint32_t row_pitch) {
    if (GB_EXPECT_WORK(commands) && GB_REQUIRE_POINTER(commands, destination))
        copy_texels(commands, destination, source, row_pitch, true);
}

GB_FLATTEN void grebe_copy_from_texture(grebe_commands *commands, grebe_address destination,
                                        uint32_t row_pitch, const grebe_region *source) {
    if (GB_EXPECT_WORK(commands) && GB_REQUIRE_POINTER(commands, source))
        copy_texels(commands, source, destination, row_pitch, false);
}

static bool axes_overlap(uint32_t a, uint32_t b, uint32_t length) {
    return a < b + length && b < a + length;
}

static bool boxes_overlap(const gb_box *a, const gb_box *b) {
    return a->texture == b->texture && a->mip == b->mip &&
           axes_overlap(a->x, b->x, a->size.width) && axes_overlap(a->y, b->y, a->size.height) &&
           axes_overlap(a->z, b->z, a->size.depth);
}

static bool can_copy_between(const gb_box *to, const gb_box *from) {
    const grebe_texture_desc *a = &to->texture->desc;
    const grebe_texture_desc *b = &from->texture->desc;
    return gb_formats[a->format].linear == gb_formats[b->format].linear &&
           a->sample_count == b->sample_count &&
           (a->shape == GREBE_SHAPE_1D) == (b->shape == GREBE_SHAPE_1D);
}

GB_FLATTEN void grebe_copy_texture(grebe_commands *commands, const grebe_region *destination,
                                   const grebe_region *source) {
    gb_box to;
    gb_box from;
    if (!GB_EXPECT_WORK(commands) || !GB_REQUIRE_POINTER(commands, destination && source) ||
        !find_box(commands, source, &from))
        return;
    grebe_region sized = *destination;
    sized.width = sized.width ? sized.width : from.size.width;
    sized.height = sized.height ? sized.height : from.size.height;
    sized.depth = sized.depth ? sized.depth : from.size.depth;
    if (!find_box(commands, &sized, &to) ||
        !GB_REQUIRE(commands, can_copy_between(&to, &from), "copy.textures",
                    "cannot copy '%s' to '%s': they differ in format or samples, or only "
                    "one is 1D",
                    from.texture->desc.name, to.texture->desc.name) ||
        !GB_REQUIRE(commands, memcmp(&to.size, &from.size, sizeof to.size) == 0, "copy.size",
                    "the copy's regions differ in size") ||
        !GB_REQUIRE(commands, !boxes_overlap(&to, &from), "copy.overlap",
                    "the copy's regions overlap in texture '%s'", to.texture->desc.name))
        return;
    /* Metal has no such copy, and lavapipe would overwrite the other aspect. */
    to.aspects = from.aspects = gb_formats[to.texture->desc.format].holds;
    if (GB_REQUIRE(
            commands,
            to.aspects != GB_HOLDS_DEPTH_STENCIL || !(source->aspect || destination->aspect),
            "copy.aspect",
            "a copy to texture '%s' takes its depth and stencil together: leave both aspects "
            "at the default, or copy one through memory",
            to.texture->desc.name))
        gb_backend_copy_texture(commands, &to, &from);
}

GB_FLATTEN void grebe_generate_mips(grebe_commands *commands, grebe_texture texture) {
    if (!GB_EXPECT_WORK(commands) ||
        !gb_require_queue(commands, GREBE_QUEUE_MAIN, "mip generation"))
        return;
    const gb_texture *found = GB_REQUIRE_OBJECT(commands, texture, GB_KIND_TEXTURE);
    if (!found)
        return;
    if (grebe_query_format(commands->device, found->desc.format).generates_mips)
        gb_backend_generate_mips(commands, found);
    else
        (void)GB_REFUSE_AS(commands, GREBE_ERROR_UNSUPPORTED, "mips.format",
                           "texture '%s' is %s, for which this device cannot generate mips",
                           found->desc.name, gb_formats[found->desc.format].name);
}
