#include "gpu/texture.h"

#include "gpu/backend.h"

enum {
    ALL_USAGE =
        GREBE_USAGE_SAMPLED | GREBE_USAGE_STORAGE | GREBE_USAGE_TARGET | GREBE_USAGE_REINTERPRET
};

#define REFUSE(result, id, format, ...)                                                            \
    GB_FAIL(&device->log, result, id, "texture '%s': " format, desc->name, __VA_ARGS__)

static uint32_t full_mip_count(const grebe_texture_desc *desc) {
    uint32_t depth = desc->shape == GREBE_SHAPE_3D ? desc->depth : 1;
    if (desc->shape == GREBE_SHAPE_1D) /* Metal's have no mips */
        return 1;
    return gb_highest_bit(desc->width | desc->height | depth) + 1;
}

static grebe_texture_desc with_defaults(grebe_texture_desc desc) {
    if (!desc.shape)
        desc.shape = GREBE_SHAPE_2D;
    if (!desc.height && desc.shape == GREBE_SHAPE_1D)
        desc.height = 1;
    if (!desc.depth)
        desc.depth = gb_is_cube(desc.shape) ? 6 : 1;
    if (desc.mip_count == GREBE_ALL_MIPS && desc.width)
        desc.mip_count = full_mip_count(&desc);
    desc.mip_count = GB_MAX(desc.mip_count, 1);
    desc.sample_count = GB_MAX(desc.sample_count, 1);
    if (!(desc.usage & ~(uint32_t)GREBE_USAGE_REINTERPRET))
        desc.usage |= GREBE_USAGE_SAMPLED;
    if (!desc.name)
        desc.name = gb_unnamed;
    return desc;
}

/* Returns what the shape asks of the size, if the size does not meet it. */
static const char *broken_shape_rule(const grebe_texture_desc *desc) {
    switch (desc->shape) {
    case GREBE_SHAPE_1D:
        return desc->height == 1 && desc->depth == 1 ? NULL : "a 1D texture has only a width";
    case GREBE_SHAPE_2D:
        return desc->depth == 1 ? NULL : "layers need GREBE_SHAPE_2D_ARRAY";
    case GREBE_SHAPE_CUBE:
        return desc->width == desc->height && desc->depth == 6 ? NULL
                                                               : "a cube has six square layers";
    case GREBE_SHAPE_CUBE_ARRAY:
        return desc->width == desc->height && desc->depth % 6 == 0
                   ? NULL
                   : "a cube array has six square layers for each cube";
    default:
        return NULL;
    }
}

static grebe_result check_size(const grebe_device *device, const grebe_texture_desc *desc) {
    const grebe_limits *limits = &device->info.limits;
    if (GB_BEYOND(desc->shape, GREBE_SHAPE_CUBE_ARRAY))
        return REFUSE(GREBE_ERROR_INVALID_ARGUMENT, "texture.shape",
                      "%d is not a grebe_texture_shape", desc->shape);
    if (!desc->width || !desc->height)
        return REFUSE(GREBE_ERROR_INVALID_ARGUMENT, "texture.zero-size",
                      "its size, %ux%u, is empty", desc->width, desc->height);
    const char *rule = broken_shape_rule(desc);
    if (rule)
        return REFUSE(GREBE_ERROR_INVALID_ARGUMENT, "texture.shape", "it is %ux%ux%u, but %s",
                      desc->width, desc->height, desc->depth, rule);
    bool is_3d = desc->shape == GREBE_SHAPE_3D;
    uint32_t side = is_3d ? limits->texture_size_3d : limits->texture_size;
    uint32_t depth = is_3d ? side : limits->texture_layers;
    if (desc->width > side || desc->height > side || desc->depth > depth)
        return REFUSE(GREBE_ERROR_LIMIT, "texture.too-large",
                      "it is %ux%ux%u, and this device allows at most %ux%ux%u", desc->width,
                      desc->height, desc->depth, side, side, depth);
    if (desc->mip_count > full_mip_count(desc))
        return REFUSE(GREBE_ERROR_INVALID_ARGUMENT, "texture.mip-count",
                      "it has room for %u mips, not %u", full_mip_count(desc), desc->mip_count);
    return GREBE_OK;
}

static const char *usage_name(uint32_t usage) {
    static const char *const names[] = {"sampled", "storage", "target", "reinterpret"};
    return names[gb_lowest_bit(usage)];
}

static grebe_result check_use(const grebe_device *device, const grebe_texture_desc *desc) {
    if (!gb_is_format(desc->format))
        return REFUSE(GREBE_ERROR_INVALID_ARGUMENT, "texture.format",
                      "it needs a format, and has %d", desc->format);
    if (desc->usage > ALL_USAGE)
        return REFUSE(GREBE_ERROR_INVALID_ARGUMENT, "texture.usage",
                      "0x%x is not a set of GREBE_USAGE bits", desc->usage);
    grebe_format_info format = grebe_query_format(device, desc->format);
    if (desc->usage & ~format.usage)
        return REFUSE(GREBE_ERROR_UNSUPPORTED, "texture.unsupported",
                      "this device does not support %s with %s usage", format.name,
                      usage_name(desc->usage & ~format.usage));
    bool is_color = gb_formats[desc->format].holds & GB_HOLDS_COLOR;
    if (desc->shape == GREBE_SHAPE_1D &&
        (!is_color || format.block_width > 1 || (desc->usage & GREBE_USAGE_TARGET)))
        return REFUSE(GREBE_ERROR_INVALID_ARGUMENT, "texture.shape", "%s",
                      "a 1D texture is uncompressed colour, and not a target");
    if (desc->shape == GREBE_SHAPE_3D && !is_color)
        return REFUSE(GREBE_ERROR_INVALID_ARGUMENT, "texture.shape", "%s cannot be 3D",
                      format.name);
    if (desc->sample_count == 1)
        return GREBE_OK;
    if (desc->shape != GREBE_SHAPE_2D || desc->mip_count > 1 ||
        (desc->usage & (GREBE_USAGE_TARGET | GREBE_USAGE_STORAGE)) != GREBE_USAGE_TARGET)
        return REFUSE(GREBE_ERROR_INVALID_ARGUMENT, "texture.sample-count",
                      "with %u samples it must be a 2D target with one mip and no storage usage",
                      desc->sample_count);
    if (!gb_is_power_of_two(desc->sample_count) || !(desc->sample_count & format.sample_counts))
        return REFUSE(GREBE_ERROR_UNSUPPORTED, "texture.sample-count",
                      "this device does not support %s with %u samples", format.name,
                      desc->sample_count);
    return GREBE_OK;
}

static void add_fresh(grebe_device *device, gb_texture *texture) {
    texture->next_fresh = device->fresh_textures;
    if (texture->next_fresh)
        texture->next_fresh->fresh_link = &texture->next_fresh;
    texture->fresh_link = &device->fresh_textures;
    device->fresh_textures = texture;
}

static grebe_result give_memory(grebe_device *device, gb_texture *texture, gb_request request) {
    const grebe_texture_desc *desc = &texture->desc;
    if (request.size > device->info.limits.allocation_size)
        return REFUSE(GREBE_ERROR_LIMIT, "texture.too-large",
                      "it needs %llu bytes, more than this device allows at once",
                      (unsigned long long)request.size);
    GB_TRY(gb_memory_take_locked(device, request, &texture->memory));
    return gb_backend_texture_bind(device, texture);
}

grebe_result gb_texture_create_locked(grebe_device *device, const grebe_texture_desc *desc,
                                      gb_texture **texture) {
    grebe_texture_desc settled = with_defaults(*desc);
    GB_TRY(check_size(device, &settled));
    GB_TRY(check_use(device, &settled));

    gb_texture *created = NULL;
    gb_request request;
    GB_TRY(gb_backend_texture_create(device, &settled, &created, &request));
    gb_object_init(&created->object, GB_KIND_TEXTURE, desc->name);
    created->desc.name = created->object.name;
    grebe_result result = give_memory(device, created, request);
    if (result != GREBE_OK) {
        gb_texture_release_locked(device, created);
        return result;
    }
    created->first_serial = device->lifetimes.serial;
    add_fresh(device, created);
    *texture = created;
    return GREBE_OK;
}

void gb_texture_release_locked(grebe_device *device, gb_texture *texture) {
    if (texture->fresh_link) {
        *texture->fresh_link = texture->next_fresh;
        if (texture->next_fresh)
            texture->next_fresh->fresh_link = texture->fresh_link;
    }
    gb_span *memory = texture->memory;
    gb_backend_texture_destroy(device, texture);
    if (memory)
        gb_memory_give_locked(device, memory);
}

static void paint_white(grebe_commands *commands, const gb_texture *texture) {
    const uint32_t white = UINT32_MAX;
    const gb_box texel = {texture, .aspects = GB_HOLDS_FLOAT, .size = {1, 1, 1}};
    grebe_address address = grebe_scratch_copy(commands, &white, sizeof white);
    gb_place source;
    if (address && gb_require_range(commands, address, sizeof white, 1, "a white texel", &source))
        gb_backend_copy_texels(commands, &texel, source, sizeof white, true);
}

gb_texture *gb_texture_initialize_fresh(grebe_commands *commands) {
    grebe_device *device = commands->device;
    gb_lock(&device->lock);
    gb_texture *chain = device->fresh_textures;
    device->fresh_textures = NULL;
    for (gb_texture *texture = chain; texture; texture = texture->next_fresh)
        texture->fresh_link = NULL;
    gb_unlock(&device->lock);

    gb_backend_initialize_textures(commands, chain);
    for (const gb_texture *texture = chain; texture; texture = texture->next_fresh) {
        if (texture->starts_white && commands->error == GREBE_OK)
            paint_white(commands, texture);
    }
    return chain;
}

void gb_texture_restore_fresh(grebe_device *device, gb_texture *chain) {
    gb_lock(&device->lock);
    for (gb_texture *next; chain; chain = next) {
        next = chain->next_fresh;
        add_fresh(device, chain);
    }
    gb_unlock(&device->lock);
}

grebe_result grebe_texture_create(grebe_device *device, const grebe_texture_desc *desc,
                                  grebe_texture *texture) {
    if (texture)
        *texture = (grebe_texture){0};
    if (!device || !desc || !texture)
        return GB_NULL_ARGUMENT(device);
    gb_texture *created = NULL;
    gb_lock(&device->lock);
    grebe_result result = gb_texture_create_locked(device, desc, &created);
    if (result == GREBE_OK)
        result = gb_publish_locked(device, &created->object);
    if (result == GREBE_OK)
        *texture = (grebe_texture){created->object.slot, created->object.generation};
    gb_unlock(&device->lock);
    return result;
}

grebe_result grebe_texture_destroy(grebe_device *device, grebe_texture texture) {
    return gb_destroy_handle(device, texture.slot, texture.generation, GB_KIND_TEXTURE);
}

grebe_result grebe_query_texture(grebe_device *device, grebe_texture texture,
                                 grebe_texture_desc *desc) {
    if (desc)
        *desc = (grebe_texture_desc){0};
    if (!device || !desc)
        return GB_NULL_ARGUMENT(device);
    gb_lock(&device->lock);
    const gb_texture *found = GB_LOOK_UP(device, texture, GB_KIND_TEXTURE);
    if (found)
        *desc = found->desc;
    gb_unlock(&device->lock);
    return found ? GREBE_OK : GB_BAD_HANDLE(device, texture, GB_KIND_TEXTURE);
}
