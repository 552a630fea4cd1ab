/* Transfer commands, in their second forms, to which Mesa's drivers convert the first. */
#include "gpu/vulkan/objects.h"

void gb_backend_copy(grebe_commands *commands, gb_place to, gb_place from, uint64_t size) {
    VkBufferCopy2 region = {VK_STRUCTURE_TYPE_BUFFER_COPY_2, NULL, from.offset, to.offset, size};
    GB_VK_RECORD(commands, CopyBuffer2,
                 &(VkCopyBufferInfo2){VK_STRUCTURE_TYPE_COPY_BUFFER_INFO_2, NULL,
                                      gb_vk_buffer_of(from), gb_vk_buffer_of(to), 1, &region});
}

static GB_COLD void fill_part_of_word(grebe_commands *commands, gb_place to, uint32_t word,
                                      uint64_t size) {
    if (size)
        grebe_copy(commands, to.block->gpu + to.offset,
                   grebe_scratch_copy(commands, &word, sizeof word), size);
}

/* Vulkan fills whole words only, so ragged ends are copied from scratch memory. */
static GB_NOINLINE void fill_ragged(grebe_commands *commands, gb_place to, uint32_t word,
                                    uint64_t size) {
    uint64_t head = GB_MIN(gb_align_up(to.offset, 4) - to.offset, size);
    uint64_t body = (size - head) / 4 * 4;
    if (body)
        GB_VK_RECORD(commands, FillBuffer, gb_vk_buffer_of(to), to.offset + head, body, word);
    fill_part_of_word(commands, to, word, head);
    to.offset += head + body;
    fill_part_of_word(commands, to, word, size - head - body);
}

void gb_backend_fill(grebe_commands *commands, gb_place to, uint8_t value, uint64_t size) {
    uint32_t word = value * 0x01010101U;
    if (GB_UNLIKELY((to.offset | size) % 4))
        fill_ragged(commands, to, word, size);
    else
        GB_VK_RECORD(commands, FillBuffer, gb_vk_buffer_of(to), to.offset, size, word);
}

static bool is_3d(const gb_box *box) {
    return box->texture->desc.shape == GREBE_SHAPE_3D;
}

static VkImageSubresourceLayers layers_of(const gb_box *box) {
    return (VkImageSubresourceLayers){gb_vk_aspects(box->aspects), box->mip,
                                      is_3d(box) ? 0 : box->z, is_3d(box) ? 1 : box->size.depth};
}

static VkOffset3D offset_of(const gb_box *box) {
    return (VkOffset3D){(int32_t)box->x, (int32_t)box->y, is_3d(box) ? (int32_t)box->z : 0};
}

static VkExtent3D extent_of(const gb_box *box) {
    return (VkExtent3D){box->size.width, box->size.height, is_3d(box) ? box->size.depth : 1};
}

void gb_backend_copy_texels(grebe_commands *commands, const gb_box *box, gb_place memory,
                            uint32_t row_pitch, bool to_texture) {
    uint32_t block_width = gb_formats[box->texture->desc.format].block_width;
    VkBufferImageCopy2 region = {
        .sType = VK_STRUCTURE_TYPE_BUFFER_IMAGE_COPY_2,
        .bufferOffset = memory.offset,
        .bufferRowLength = (row_pitch >> gb_lowest_bit(gb_box_block_bytes(box))) * block_width,
        .imageSubresource = layers_of(box),
        .imageOffset = offset_of(box),
        .imageExtent = extent_of(box),
    };
    VkImage image = gb_vk_image_of(box->texture);
    VkBuffer buffer = gb_vk_buffer_of(memory);
    if (to_texture)
        GB_VK_RECORD(commands, CopyBufferToImage2,
                     &(VkCopyBufferToImageInfo2){VK_STRUCTURE_TYPE_COPY_BUFFER_TO_IMAGE_INFO_2,
                                                 NULL, buffer, image, VK_IMAGE_LAYOUT_GENERAL, 1,
                                                 &region});
    else
        GB_VK_RECORD(commands, CopyImageToBuffer2,
                     &(VkCopyImageToBufferInfo2){VK_STRUCTURE_TYPE_COPY_IMAGE_TO_BUFFER_INFO_2,
                                                 NULL, image, VK_IMAGE_LAYOUT_GENERAL, buffer, 1,
                                                 &region});
}

void gb_backend_copy_texture(grebe_commands *commands, const gb_box *to, const gb_box *from) {
    VkImageCopy2 region = {VK_STRUCTURE_TYPE_IMAGE_COPY_2,
                           NULL,
                           layers_of(from),
                           offset_of(from),
                           layers_of(to),
                           offset_of(to),
                           extent_of(is_3d(to) ? to : from)};
    GB_VK_RECORD(commands, CopyImage2,
                 &(VkCopyImageInfo2){VK_STRUCTURE_TYPE_COPY_IMAGE_INFO_2, NULL,
                                     gb_vk_image_of(from->texture), VK_IMAGE_LAYOUT_GENERAL,
                                     gb_vk_image_of(to->texture), VK_IMAGE_LAYOUT_GENERAL, 1,
                                     &region});
}

static void describe_mip(const gb_texture *texture, uint32_t mip, VkImageSubresourceLayers *layers,
                         VkOffset3D *corner) {
    gb_box box = {texture, mip, .size = gb_mip_extent(&texture->desc, mip),
                  .aspects = GB_HOLDS_FLOAT};
    VkExtent3D size = extent_of(&box);
    *layers = layers_of(&box);
    *corner = (VkOffset3D){(int32_t)size.width, (int32_t)size.height, (int32_t)size.depth};
}

void gb_backend_generate_mips(grebe_commands *commands, const gb_texture *texture) {
    VkImage image = gb_vk_image_of(texture);
    VkImageBlit2 blit = {VK_STRUCTURE_TYPE_IMAGE_BLIT_2};
    const VkBlitImageInfo2 info = {VK_STRUCTURE_TYPE_BLIT_IMAGE_INFO_2,
                                   NULL,
                                   image,
                                   VK_IMAGE_LAYOUT_GENERAL,
                                   image,
                                   VK_IMAGE_LAYOUT_GENERAL,
                                   1,
                                   &blit,
                                   VK_FILTER_LINEAR};
    describe_mip(texture, 0, &blit.dstSubresource, &blit.dstOffsets[1]);
    for (uint32_t mip = 1; mip < texture->desc.mip_count; mip++) {
        blit.srcSubresource = blit.dstSubresource;
        blit.srcOffsets[1] = blit.dstOffsets[1];
        describe_mip(texture, mip, &blit.dstSubresource, &blit.dstOffsets[1]);
        if (mip > 1)
            gb_vk_barrier(commands, VK_PIPELINE_STAGE_2_BLIT_BIT, VK_PIPELINE_STAGE_2_BLIT_BIT);
        GB_VK_RECORD(commands, BlitImage2, &info);
    }
}
