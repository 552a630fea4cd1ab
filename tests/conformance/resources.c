#include <stdio.h>

#include "runner.h"

uint32_t choice_at(const json_t *object, const char *key, const char *const *names) {
    const char *text = text_at(object, key);
    for (uint32_t i = 0; text && names[i]; i++)
        if (strcmp(names[i], text) == 0)
            return i;
    return 0;
}

/* A target that the shader does not declare has no member. */
static void set_member(const job *work, const resource *item, const char *suffix, uint64_t value) {
    char name[64];
    (void)snprintf(name, sizeof name, "%s%s", item->name, suffix);
    for (size_t i = 0; work->root_type && i < work->root_type->member_count; i++) {
        const grebe_member *member = &work->root_type->members[i];
        if (strcmp(member->name, name) == 0)
            memcpy((char *)work->root.cpu + member->offset, &value, member->layout->size);
    }
}

static void allocate(const job *work, resource *item, uint64_t size_if_no_words) {
    size_t count = json_array_size(json_object_get(item->description, "words"));
    uint64_t size = count ? count * sizeof(uint32_t) : size_if_no_words;
    if (grebe_malloc(work->device, size, GREBE_MEMORY_READBACK, &item->memory))
        return;
    for (size_t i = 0; i < count; i++)
        ((uint32_t *)item->memory.cpu)[i] = element_at(item->description, "words", i);
}

static void create_buffer(const job *work, resource *item) {
    allocate(work, item, 0);
    set_member(work, item, "", item->memory.gpu);
    set_member(work, item, "_size", item->memory.size);
    set_member(work, item, "_stride", number_at(item->description, "stride"));
    set_member(work, item, "_step",
               choice_at(item->description, "step", (const char *[]){"vertex", "instance", NULL}));
}

static grebe_format format_named(const grebe_device *device, const char *name) {
    for (grebe_format format = GREBE_FORMAT_NONE + 1; format < GREBE_FORMAT_COUNT; format++)
        if (strcmp(grebe_query_format(device, format).name, name) == 0)
            return format;
    return GREBE_FORMAT_NONE;
}

static uint64_t mip_extent(uint32_t extent, uint32_t mip) {
    return extent >> mip ? extent >> mip : 1;
}

static uint64_t mip_bytes(const job *work, const grebe_texture_desc *desc, uint32_t mip) {
    return mip_extent(desc->width, mip) * mip_extent(desc->height, mip) *
           mip_extent(desc->depth, desc->shape == GREBE_SHAPE_3D ? mip : 0) *
           grebe_query_format(work->device, desc->format).block_bytes;
}

static void create_texture(const job *work, resource *item) {
    static const char *const shapes[] = {"",   "1d",   "2d",         "2d-array",
                                         "3d", "cube", "cube-array", NULL};
    const json_t *description = item->description;
    const grebe_texture_desc *desc = &item->texture_desc;
    item->texture_desc = (grebe_texture_desc){
        .shape = choice_at(description, "shape", shapes),
        .format = format_named(work->device, text_at(description, "format")),
        .width = element_at(description, "size", 0),
        .height = element_at(description, "size", 1),
        .depth = element_at(description, "size", 2),
        .mip_count = number_at(description, "mips"),
        .sample_count = number_at(description, "samples"),
        .usage = GREBE_USAGE_SAMPLED | (text_at(description, "access") ? GREBE_USAGE_STORAGE : 0) |
                 (flag_at(description, "target") ? GREBE_USAGE_TARGET : 0),
    };
    uint32_t view = 0;
    if (grebe_texture_create(work->device, desc, &item->texture) ||
        grebe_view_create(work->device, item->texture, NULL, &view))
        return;
    set_member(work, item, "", view);
    allocate(work, item, mip_bytes(work, desc, 0));
    grebe_address texels = item->memory.gpu;
    for (uint32_t mip = 0; json_object_get(description, "words") && mip < desc->mip_count; mip++) {
        grebe_copy_to_texture(work->commands, &(grebe_region){item->texture, mip}, texels, 0);
        texels += mip_bytes(work, desc, mip);
    }
}

static void create_sampler(const job *work, resource *item) {
    static const char *const filters[] = {"linear", "nearest", NULL};
    static const char *const wraps[] = {"repeat", "mirror-repeat", "clamp-to-edge", NULL};
    static const char *const comparisons[] = {"", "never", "less", NULL};
    grebe_filter filter = choice_at(item->description, "filter", filters);
    grebe_wrap wrap = choice_at(item->description, "wrap", wraps);
    grebe_sampler_desc desc = {filter,
                               filter,
                               filter,
                               wrap,
                               wrap,
                               wrap,
                               .compare = choice_at(item->description, "compare", comparisons)};
    if (!grebe_sampler_create(work->device, &desc, &item->sampler))
        set_member(work, item, "", item->sampler);
}

void resource_create(job *work, const json_t *description) {
    static const char *const kinds[] = {"buffer", "vertex", "texture", "sampler", NULL};
    static void (*const creators[])(const job *, resource *) = {create_buffer, create_buffer,
                                                                create_texture, create_sampler};
    resource *item = &work->resources[work->resource_count++];
    *item = (resource){description, text_at(description, "name")};
    creators[choice_at(description, "kind", kinds)](work, item);
}

void resource_save(const job *work, const resource *item) {
    if (item->texture.generation && flag_at(item->description, "saved"))
        grebe_copy_from_texture(work->commands, item->memory.gpu, 0,
                                &(grebe_region){item->texture});
}

void resource_destroy(const job *work, const resource *item) {
    grebe_free(work->device, item->memory.gpu);
    grebe_texture_destroy(work->device, item->texture);
    if (item->sampler)
        grebe_sampler_destroy(work->device, item->sampler);
}
