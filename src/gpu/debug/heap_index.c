/* Whether a slot of the heap holds what a shader reads it as. */
#include <ctype.h>

#include "base/text.h"
#include "gpu/debug/debug.h"
#include "spirv/image_formats.h"

static const struct {
    const char *name;
    SpvDim dimension;
    bool is_arrayed;
} shapes[] = {
    [GREBE_SHAPE_DEFAULT] = {"unsupported", SpvDimMax},
    [GREBE_SHAPE_1D] = {"1D", SpvDim1D},
    [GREBE_SHAPE_2D] = {"2D", SpvDim2D},
    [GREBE_SHAPE_2D_ARRAY] = {"2D array", SpvDim2D, true},
    [GREBE_SHAPE_3D] = {"3D", SpvDim3D},
    [GREBE_SHAPE_CUBE] = {"cube", SpvDimCube},
    [GREBE_SHAPE_CUBE_ARRAY] = {"cube array", SpvDimCube, true},
};

typedef struct texture_type {
    grebe_texture_shape shape;
    bool is_multisampled;
    gb_number_class numbers;
} texture_type;

static texture_type type_of_read(const gb_heap_read *read) {
    texture_type type = {GREBE_SHAPE_DEFAULT, read->is_multisampled, read->numbers};
    for (size_t i = 0; i < GB_COUNT(shapes); i++)
        if (shapes[i].dimension == read->dimension && shapes[i].is_arrayed == read->is_arrayed)
            type.shape = (grebe_texture_shape)i;
    return type;
}

static texture_type type_of_view(const gb_view *view) {
    gb_holds holds = gb_select_aspect(view->desc.format, view->desc.aspect);
    texture_type type = {view->desc.shape, view->texture->desc.sample_count > 1, GB_NUMBER_FLOAT};
    if (holds & (GB_HOLDS_UINT | GB_HOLDS_STENCIL))
        type.numbers = GB_NUMBER_UINT;
    else if (holds & GB_HOLDS_SINT)
        type.numbers = GB_NUMBER_SINT;
    return type;
}

static const char *type_name(gb_arena *arena, texture_type type) {
    static const char *const numbers[] = {[GB_NUMBER_NONE] = "nothing",
                                          [GB_NUMBER_FLOAT] = "floats",
                                          [GB_NUMBER_SINT] = "signed integers",
                                          [GB_NUMBER_UINT] = "unsigned integers"};
    return gb_format(arena, "%s%s texture of %s", type.is_multisampled ? "multisampled " : "",
                     shapes[type.shape].name, numbers[type.numbers]);
}

/* RGBA8_UNORM is the shader's rgba8unorm. A shader that states no format takes any. */
static bool has_format(const gb_view *view, SpvImageFormat format) {
    const char *theirs = gb_spirv_image_format_name(format);
    const char *ours = gb_formats[view->desc.format].name;
    for (; *ours && (*ours == '_' || tolower((unsigned char)*ours) == *theirs); ours++)
        theirs += *ours != '_';
    return format == SpvImageFormatUnknown || (!*ours && !*theirs);
}

static void index_retiring(gb_walk *walk) {
    walk->knows_retiring = true;
    for (gb_retiree *due = walk->commands->device->lifetimes.first_due; due; due = due->next) {
        if (due->kind != GB_KIND_VIEW && due->kind != GB_KIND_SAMPLER)
            continue;
        const uint32_t key[] = {due->kind, due->kind == GB_KIND_VIEW ? ((gb_view *)due)->index
                                                                     : ((gb_sampler *)due)->index};
        *gb_map_slot(walk->arena, &walk->retiring, key, sizeof key) = due;
    }
}

/* Returns the view or sampler that the list will see, which may have been destroyed since it began.
 */
static const void *find_entry(gb_walk *walk, gb_kind kind, uint32_t index) {
    const gb_heap *heap = &walk->commands->device->heap;
    const gb_heap_table *table = kind == GB_KIND_VIEW ? &heap->views : &heap->samplers;
    if (index >= table->used)
        return NULL;
    if (table->entries[index])
        return table->entries[index];
    if (!walk->knows_retiring)
        index_retiring(walk);
    const uint32_t key[] = {kind, index};
    const gb_retiree *due = gb_map_get(&walk->retiring, key, sizeof key);
    return due && due->serial >= walk->commands->serial ? due : NULL;
}

static bool suits(gb_walk *walk, const gb_heap_read *read, uint32_t index, bool explains) {
    bool is_sampler = read->binding == GB_ABI_SAMPLER_BINDING;
    const void *entry = find_entry(walk, is_sampler ? GB_KIND_SAMPLER : GB_KIND_VIEW, index);
    if (!entry)
        return explains && gb_find(&walk->finding, GB_CHECK_HEAP_DEAD,
                                   "is %s %u, which was destroyed or never created",
                                   is_sampler ? "sampler" : "view", index);
    if (is_sampler)
        return true;
    const gb_view *view = entry;
    const char *name = view->texture->desc.name;
    bool stores = read->binding == GB_ABI_STORAGE_TEXTURE_BINDING;
    if (!(view->usage & (stores ? GREBE_USAGE_STORAGE : GREBE_USAGE_SAMPLED)))
        return explains && gb_find(&walk->finding, GB_CHECK_HEAP_USAGE,
                                   "is view %u of texture '%s', which lacks GREBE_USAGE_%s", index,
                                   name, stores ? "STORAGE" : "SAMPLED");
    if (stores && !has_format(view, read->format))
        return explains && gb_find(&walk->finding, GB_CHECK_HEAP_TYPE,
                                   "is view %u of texture '%s', in %s, but the shader has it as %s",
                                   index, name, gb_formats[view->desc.format].name,
                                   gb_spirv_image_format_name(read->format));
    texture_type held = type_of_view(view);
    texture_type wanted = type_of_read(read);
    if (held.shape == wanted.shape && held.is_multisampled == wanted.is_multisampled &&
        held.numbers == wanted.numbers)
        return true;
    return explains &&
           gb_find(&walk->finding, GB_CHECK_HEAP_TYPE,
                   "is view %u of texture '%s', a %s, but the shader reads it as a %s", index, name,
                   type_name(walk->arena, held), type_name(walk->arena, wanted));
}

/* A shader that reads one index in several ways chooses among them as it runs. */
bool gb_check_heap_index(gb_walk *walk, const gb_heap_read *reads, uint32_t index) {
    for (const gb_heap_read *read = reads; read; read = read->next)
        if (suits(walk, read, index, !read->next))
            return true;
    return false;
}
