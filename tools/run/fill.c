/* Giving the shader's variables their contents. */
#include <ctype.h>
#include <float.h>
#include <stdlib.h>
#include <string.h>

#include "run/run.h"

/* Returns whether the scalar can hold the number. */
static bool encode(grebe_scalar scalar, double number, uint8_t *bytes) {
    if (scalar == GREBE_SCALAR_F16 && number >= -65504 && number <= 65504)
        return memcpy(bytes, &(uint16_t){grebe_half_from_float((float)number).bits}, 2);
    if (scalar == GREBE_SCALAR_F32 && number >= -FLT_MAX && number <= FLT_MAX)
        return memcpy(bytes, &(float){(float)number}, 4);
    bool fits = (scalar == GREBE_SCALAR_I32 && number >= INT32_MIN && number <= INT32_MAX) ||
                (scalar == GREBE_SCALAR_U32 && number >= 0 && number <= UINT32_MAX);
    return fits && (double)(int64_t)number == number &&
           memcpy(bytes, &(uint32_t){(uint32_t)(int64_t)number}, 4);
}

static bool parse_numbers(const job *work, const setting *given, const grebe_type *type,
                          uint8_t *bytes) {
    uint32_t count = type->kind == GREBE_TYPE_VECTOR ? type->rows : 1;
    const char *text = given->value;
    bool sound = type->kind == GREBE_TYPE_SCALAR || type->kind == GREBE_TYPE_VECTOR;
    if (!sound)
        return REFUSE("'%s' is %s; --set takes a scalar or a vector, so %suse --in", given->name,
                      type_text(work->memory, type), type->member_count ? "name a member or " : "");
    for (uint32_t i = 0; sound && i < count; i++) {
        const char *start = text;
        double number;
        if (!parse_number(&text, &number) || (*text && *text != ','))
            return REFUSE(
                "'%.*s' is not a number; write '%s' with numbers such as 2 or -0.5, with no suffix",
                (int)strcspn(start, ","), start, given->name);
        sound = *text++ == (i + 1 < count ? ',' : '\0') &&
                encode(type->scalar, number, bytes + i * type->size / count);
    }
    return sound || REFUSE("'%s' is %s, which cannot hold '%s'", given->name,
                           type_text(work->memory, type), given->value);
}

/* Sets the variable's size, and `*contents` unless it is all zeros. */
static bool find_contents(const job *work, variable *item, const void **contents) {
    const setting *source = item->source;
    item->size = item->type->size;
    if (source && source->option == OPTION_IN)
        return (*contents = read_file(work->memory, source->value, &item->size)) != NULL;
    if (source && source->option == OPTION_SET) {
        uint8_t *bytes = NEW(work->memory, uint8_t, 4 * sizeof(double));
        *contents = bytes;
        return parse_numbers(work, source, item->type, bytes);
    }
    if (!source)
        return true;
    char *end;
    item->size = strtoull(source->value, &end, 10);
    return (isdigit((unsigned char)source->value[0]) && !*end) ||
           REFUSE("--zero takes a number of bytes, not '%s'", source->value);
}

static bool check_size(const job *work, const variable *item) {
    const grebe_type *type = item->type, *tail = type;
    if (type->runtime_sized && type->kind == GREBE_TYPE_STRUCT)
        tail = type->members[type->member_count - 1].layout;
    unsigned long long least = type->size + (type->runtime_sized ? tail->stride : 0);
    if (item->size < least || (item->size > least && !is_buffer(item)))
        return REFUSE("'%s' is given %zu bytes, but it is %s, which takes %s%llu", item->name,
                      item->size, type_text(work->memory, type), is_buffer(item) ? "at least " : "",
                      least);
    return item->size <= UINT32_MAX || REFUSE("'%s' must be smaller than 4 GiB", item->name);
}

static bool allocate(const job *work, size_t size, grebe_memory *memory) {
    if (grebe_malloc(work->device, size, GREBE_MEMORY_READBACK, memory) != GREBE_OK)
        return false;
    memset(memory->cpu, 0, size);
    return true;
}

static void put_member(const job *work, const grebe_member *member, const void *bytes,
                       size_t size) {
    memcpy((char *)work->root.cpu + member->offset, bytes, size);
}

static void point_to(const job *work, const variable *item, grebe_memory memory) {
    put_member(work, item->member, &memory.gpu, sizeof memory.gpu);
    if (item[1].is_size)
        put_member(work, item[1].member, &(uint32_t){(uint32_t)item->size}, sizeof(uint32_t));
}

static bool fill_texture(job *work, variable *item) {
    bool is_storage = item->binding->kind == GREBE_BINDING_STORAGE_TEXTURE;
    uint32_t view;
    if (!create_picture(work, item->source ? item->source->value : NULL,
                        GREBE_USAGE_SAMPLED | (is_storage ? GREBE_USAGE_STORAGE : 0),
                        &item->texture) ||
        grebe_view_create(work->device, item->texture, NULL, &view) != GREBE_OK)
        return false;
    put_member(work, item->member, &view, sizeof view);
    return true;
}

static bool fill_variable(job *work, variable *item) {
    if (is_texture(item))
        return fill_texture(work, item);
    const void *contents = NULL;
    if (!find_contents(work, item, &contents) || !check_size(work, item))
        return false;
    grebe_memory memory = work->root;
    if (is_buffer(item) && !allocate(work, item->size, &memory))
        return false;
    item->bytes = (uint8_t *)memory.cpu + (is_buffer(item) ? 0 : item->member->offset);
    if (contents)
        memcpy(item->bytes, contents, item->size);
    if (!item->member)
        work->root = memory;
    else if (is_buffer(item))
        point_to(work, item, memory);
    return true;
}

bool fill_variables(job *work) {
    if (work->variables[0].member && !allocate(work, work->entry->root->size, &work->root))
        return false;
    for (size_t i = 0; i < work->variable_count; i++) {
        if (work->variables[i].needed && !fill_variable(work, &work->variables[i]))
            return false;
    }
    for (size_t i = 0; i < work->member_setting_count; i++) {
        const member_setting *member = &work->member_settings[i];
        if (!parse_numbers(work, member->given, member->type,
                           member->owner->bytes + member->offset))
            return false;
    }
    return true;
}
