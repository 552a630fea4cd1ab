/* Views of textures, and their slots in the heap. */
#include "gpu/backend.h"

#define REFUSE(id, format, ...)                                                                    \
    GB_INVALID(device, id, "a view of texture '%s': " format, texture->name, __VA_ARGS__)

static grebe_view_desc with_defaults(grebe_view_desc desc, const grebe_texture_desc *texture) {
    if (!desc.shape)
        desc.shape = texture->shape;
    if (!desc.format)
        desc.format = texture->format;
    if (!desc.mip_count)
        desc.mip_count = texture->mip_count - desc.mip;
    if (desc.layer_count)
        return desc;
    uint32_t rest = gb_layer_count(texture) - desc.layer;
    if (desc.shape == GREBE_SHAPE_2D_ARRAY)
        desc.layer_count = rest;
    else if (desc.shape == GREBE_SHAPE_CUBE_ARRAY)
        desc.layer_count = GB_MAX(rest / 6, 1) * 6;
    else
        desc.layer_count = desc.shape == GREBE_SHAPE_CUBE ? 6 : 1;
    return desc;
}

static bool shape_fits(const grebe_view_desc *desc, const grebe_texture_desc *texture) {
    bool is_layered = texture->shape != GREBE_SHAPE_1D && texture->shape != GREBE_SHAPE_3D;
    switch (desc->shape) {
    case GREBE_SHAPE_2D:
        return is_layered && desc->layer_count == 1;
    case GREBE_SHAPE_2D_ARRAY:
        return is_layered && texture->sample_count == 1;
    case GREBE_SHAPE_CUBE:
        return gb_is_cube(texture->shape) && desc->layer_count == 6;
    case GREBE_SHAPE_CUBE_ARRAY:
        return gb_is_cube(texture->shape) && desc->layer_count % 6 == 0;
    default:
        return desc->shape == texture->shape;
    }
}

static bool is_within(uint32_t first, uint32_t count, uint32_t total) {
    return first < total && count <= total - first;
}

static grebe_result check_range(const grebe_device *device, const grebe_view_desc *desc,
                                const grebe_texture_desc *texture) {
    if (!is_within(desc->mip, desc->mip_count, texture->mip_count))
        return REFUSE("view.mips", "the mips from %u go past the %u that it has", desc->mip,
                      texture->mip_count);
    if (!is_within(desc->layer, desc->layer_count, gb_layer_count(texture)))
        return REFUSE("view.layers", "the layers from %u go past the %u that it has", desc->layer,
                      gb_layer_count(texture));
    if (!shape_fits(desc, texture))
        return REFUSE("view.shape", "the view's shape does not fit the texture's, or %u layers",
                      desc->layer_count);
    if (!gb_select_aspect(texture->format, desc->aspect))
        return REFUSE("view.aspect", "%s has no such aspect", gb_formats[texture->format].name);
    return GREBE_OK;
}

static bool can_reinterpret(grebe_format from, grebe_format to) {
    const gb_format_traits *a = &gb_formats[from];
    const gb_format_traits *b = &gb_formats[to];
    if (a->block_width > 1 || b->block_width > 1)
        return a->linear == b->linear;
    return a->block_bytes == b->block_bytes && (b->holds & GB_HOLDS_COLOR);
}

/* Gives the ways in which shaders can use the view. */
static grebe_result check_format(const grebe_device *device, const grebe_view_desc *desc,
                                 const grebe_texture_desc *texture, uint32_t *usage) {
    *usage = texture->usage & (GREBE_USAGE_SAMPLED | GREBE_USAGE_STORAGE);
    if (!*usage)
        return REFUSE("view.usage", "%s", "the texture has neither sampled nor storage usage");
    if (desc->format == texture->format)
        return GREBE_OK;
    if (!(texture->usage & GREBE_USAGE_REINTERPRET))
        return REFUSE("view.format", "%s", "another format needs GREBE_USAGE_REINTERPRET");
    if (!gb_is_format(desc->format) || !can_reinterpret(texture->format, desc->format))
        return REFUSE("view.format", "the view's format has other texels than %s",
                      gb_formats[texture->format].name);
    *usage &= grebe_query_format(device, desc->format).usage;
    if (!*usage)
        return REFUSE("view.format", "this device does not support %s with the texture's usage",
                      gb_formats[desc->format].name);
    return GREBE_OK;
}

grebe_result gb_view_create_locked(grebe_device *device, const gb_texture *texture,
                                   const grebe_view_desc *desc, gb_view **view) {
    grebe_view_desc settled = with_defaults(desc ? *desc : (grebe_view_desc){0}, &texture->desc);
    uint32_t usage = 0;
    GB_TRY(check_range(device, &settled, &texture->desc));
    GB_TRY(check_format(device, &settled, &texture->desc, &usage));
    GB_TRY(gb_backend_view_create(device, texture, &settled, usage, view));
    (*view)->texture = texture;
    (*view)->desc = settled;
    return GREBE_OK;
}

static grebe_result add_view_locked(grebe_device *device, grebe_texture handle,
                                    const grebe_view_desc *desc, uint32_t *index) {
    gb_heap_table *table = &device->heap.views;
    gb_texture *texture = GB_LOOK_UP(device, handle, GB_KIND_TEXTURE);
    if (!texture)
        return GB_BAD_HANDLE(device, handle, GB_KIND_TEXTURE);
    gb_view *view = NULL;
    GB_TRY(gb_view_create_locked(device, texture, desc, &view));
    grebe_result result = gb_heap_take_index_locked(device, table, "view", &view->index);
    if (result != GREBE_OK) {
        gb_backend_view_destroy(device, view);
        return result;
    }
    view->next = texture->views;
    if (view->next)
        view->next->link = &view->next;
    view->link = &texture->views;
    texture->views = view;
    table->entries[view->index] = view;
    gb_backend_heap_set_view(device, view->index, view);
    *index = view->index;
    return GREBE_OK;
}

grebe_result grebe_view_create(grebe_device *device, grebe_texture texture,
                               const grebe_view_desc *desc, uint32_t *view) {
    if (view)
        *view = 0;
    if (!device || !view)
        return GB_NULL_ARGUMENT(device);
    gb_lock(&device->lock);
    grebe_result result = add_view_locked(device, texture, desc, view);
    gb_unlock(&device->lock);
    return result;
}

static void destroy_view_locked(grebe_device *device, gb_view *view) {
    *view->link = view->next;
    if (view->next)
        view->next->link = view->link;
    device->heap.views.entries[view->index] = NULL;
    gb_retire_locked(device, &view->retiree, GB_KIND_VIEW);
}

grebe_result grebe_view_destroy(grebe_device *device, uint32_t view) {
    if (view == 0)
        return GREBE_OK;
    if (!device)
        return GB_NULL_ARGUMENT(device);
    void *found = NULL;
    gb_lock(&device->lock);
    grebe_result result = gb_heap_find_locked(device, &device->heap.views, "view", view, &found);
    if (result == GREBE_OK)
        destroy_view_locked(device, found);
    gb_unlock(&device->lock);
    return result;
}

void gb_heap_destroy_views_locked(grebe_device *device, gb_texture *texture) {
    while (texture->views)
        destroy_view_locked(device, texture->views);
}

void gb_heap_release_view_locked(grebe_device *device, gb_view *view) {
    gb_heap *heap = &device->heap;
    for (size_t i = 0; i < GB_COUNT(heap->plain_views); i++)
        if (view->usage & heap->plain_views[i]->usage)
            gb_backend_heap_set_view(device, view->index, heap->plain_views[i]);
    gb_heap_give_index_locked(&heap->views, view->index);
    gb_backend_view_destroy(device, view);
}
