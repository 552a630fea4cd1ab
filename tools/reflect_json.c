#include <jansson.h>
#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "reflect.h"

/* Paths and SPIR-V's names can hold any bytes, but JSON is UTF-8. */
static json_t *string(pool *memory, const char *text) {
    json_t *value = json_string(text);
    if (value)
        return value;
    char *escaped = NEW(memory, char, strlen(text) * 4 + 1);
    char *end = escaped;
    for (const unsigned char *at = (const unsigned char *)text; *at; at++)
        end += snprintf(end, 5, *at < 0x80 ? "%c" : "\\x%02x", *at);
    return json_string(escaped);
}

static json_t *number_if(bool is_known, uint64_t value) {
    return is_known ? json_integer((json_int_t)value) : json_null();
}

static json_t *member_json(pool *memory, const grebe_member *member) {
    const grebe_type *type = member->layout;
    bool is_tail = type->kind == GREBE_TYPE_ARRAY && type->runtime_sized;
    return json_pack("{so so sI so sI so*}", "name", string(memory, member->name), "type",
                     string(memory, type_text(memory, type)), "offset", (json_int_t)member->offset,
                     "size", number_if(!type->runtime_sized, member->size), "align",
                     (json_int_t)member->alignment, "stride",
                     is_tail ? json_integer((json_int_t)type->stride) : NULL);
}

static void append(json_t *array, json_t *item) {
    if (json_array_append_new(array, item) != 0)
        must_have(NULL);
}

static json_t *struct_json(pool *memory, const grebe_type *type) {
    json_t *members = json_array();
    for (size_t i = 0; i < type->member_count; i++)
        append(members, member_json(memory, &type->members[i]));
    return json_pack("{so so so so sb sb so}", "name", string(memory, type->name), "module",
                     string(memory, type->module), "byteSize",
                     number_if(type->complete && !type->runtime_sized, type->size), "align",
                     number_if(type->complete, type->alignment), "complete", type->complete,
                     "strictUniform", type->complete && type->strict_uniform, "members", members);
}

static json_t *entry_point_json(pool *memory, const grebe_entry_point *entry) {
    const uint32_t *size = entry->workgroup_size;
    return json_pack(
        "{so ss so}", "name", string(memory, entry->name), "stage", grebe_stage_name(entry->stage),
        "workgroupSize",
        size[0] && size[1] && size[2]
            ? json_pack("[III]", (json_int_t)size[0], (json_int_t)size[1], (json_int_t)size[2])
            : json_null());
}

static json_t *binding_json(pool *memory, const grebe_binding *binding) {
    return json_pack("{so so sI sI ss sb so}", "name", string(memory, binding->name), "module",
                     string(memory, binding->module), "group", (json_int_t)binding->group,
                     "binding", (json_int_t)binding->binding, "kind",
                     binding_kind_name(binding->kind), "writable", binding->writable, "type",
                     string(memory, binding->type_name));
}

static json_t *default_json(const grebe_override *constant) {
    double value = constant->default_value;
    if (!constant->has_default || !isfinite(value))
        return json_null();
    if (strcmp(constant->type_name, "bool") == 0)
        return json_boolean(value != 0);
    bool is_integer = constant->type_name[0] != 'f' && fabs(value) < 0x1p63;
    return is_integer ? json_integer((json_int_t)value) : json_real(value);
}

static json_t *override_json(pool *memory, const grebe_override *constant) {
    return json_pack("{so so so so}", "name", string(memory, constant->name), "type",
                     string(memory, constant->type_name), "id",
                     number_if(constant->has_id, constant->id), "default", default_json(constant));
}

/* An item on each line suits grep and diff, and only one is in memory at a time. */
static void print_item(size_t index, json_t *item) {
    char *text = must_have(json_dumps(item, 0));
    printf("%s\n    %s", index ? "," : "", text);
    free(text);
    json_decref(item);
}

void print_reflection_json(pool *memory, const grebe_reflection *reflection) {
    printf("{\n  \"hostShareableLayouts\": [");
    for (size_t i = 0; i < reflection->struct_count; i++)
        print_item(i, struct_json(memory, reflection->structs[i]));
    printf("\n  ],\n  \"entryPoints\": [");
    for (size_t i = 0; i < reflection->entry_point_count; i++)
        print_item(i, entry_point_json(memory, &reflection->entry_points[i]));
    printf("\n  ],\n  \"bindings\": [");
    for (size_t i = 0; i < reflection->binding_count; i++)
        print_item(i, binding_json(memory, &reflection->bindings[i]));
    printf("\n  ],\n  \"overrides\": [");
    for (size_t i = 0; i < reflection->override_count; i++)
        print_item(i, override_json(memory, &reflection->overrides[i]));
    printf("\n  ]\n}\n");
}
