/* The shader's variables, and which setting is for which. */
#include <ctype.h>
#include <stdlib.h>
#include <string.h>

#include "run/run.h"

/* Types that take longer to search are taken to hold a pointer. */
enum {
    SEARCH_STEPS = 1 << 20
};

static bool starts_with(const char *text, const char *start) {
    return strncmp(text, start, strlen(start)) == 0;
}

static bool root_is_generated(const job *work) {
    const grebe_type *root = work->entry->root;
    const grebe_reflection *reflection = work->reflection;
    return work->bindings_used && root == reflection->structs[reflection->struct_count - 1];
}

static void list_variables(job *work) {
    const grebe_type *root = work->entry->root;
    bool has_members = root && root->kind == GREBE_TYPE_STRUCT && !root->runtime_sized;
    work->variable_count = has_members ? root->member_count : root != NULL;
    work->variables = NEW(work->memory, variable, work->variable_count + 1);
    work->variables[0] = (variable){"root", root, .needed = true};
    if (!has_members)
        return;
    for (size_t i = 0; i < root->member_count; i++) {
        const grebe_member *member = &root->members[i];
        bool is_pointer = member->layout->kind == GREBE_TYPE_POINTER;
        work->variables[i] =
            (variable){member->name, is_pointer ? member->layout->element : member->layout, member,
                       .needed = !root_is_generated(work)};
    }
    for (size_t i = 0; root_is_generated(work) && i < work->reflection->binding_count; i++) {
        const grebe_binding *binding = &work->reflection->bindings[i];
        variable *item = &work->variables[binding->root_member - root->members];
        item->binding = binding;
        item->needed = work->bindings_used[i];
    }
}

/* In a generated root, which SPIR-V shows only by this name, a buffer's size follows its address.
 */
static void find_sizes(job *work) {
    for (size_t i = 1; i < work->variable_count; i++) {
        variable *item = &work->variables[i];
        const variable *before = item - 1;
        const grebe_type *type = item->member->layout;
        item->is_size = is_buffer(before) && type->kind == GREBE_TYPE_SCALAR &&
                        type->scalar == GREBE_SCALAR_U32 &&
                        (before->binding ||
                         (!work->is_wgsl && strcmp(item->name, pool_format(work->memory, "%s_size",
                                                                           before->name)) == 0));
    }
}

static const char *list_names(const job *work) {
    const char *list = "";
    size_t count = work->variable_count + work->reflection->override_count;
    for (size_t i = 0; i < count && i < MOST_LISTED; i++) {
        const char *name = i < work->variable_count
                               ? work->variables[i].name
                               : work->reflection->overrides[i - work->variable_count].name;
        list = pool_format(work->memory, "%s%s'%s'", list, i ? ", " : "", name);
    }
    return count ? list : "none";
}

bool parse_number(const char **text, double *number) {
    bool is_true = starts_with(*text, "true");
    if (is_true || starts_with(*text, "false")) {
        *number = is_true;
        *text += strlen(is_true ? "true" : "false");
        return true;
    }
    const char *start = *text;
    char *end;
    *number = strtod(start, &end);
    *text = end;
    return end != start;
}

static grebe_constant_kind constant_kind(const char *type_name) {
    static const char *const names[] = {[GREBE_CONSTANT_U32] = "u32",
                                        [GREBE_CONSTANT_I32] = "i32",
                                        [GREBE_CONSTANT_F32] = "f32",
                                        [GREBE_CONSTANT_F16] = "f16"};
    size_t kind = 0;
    while (kind < COUNT(names) && strcmp(names[kind], type_name) != 0)
        kind++;
    return kind < COUNT(names) ? (grebe_constant_kind)kind : GREBE_CONSTANT_BOOL;
}

static bool set_override(job *work, const setting *given) {
    bool is_id = isdigit((unsigned char)given->name[0]);
    for (size_t i = 0; given->option == OPTION_SET && i < work->reflection->override_count; i++) {
        const grebe_override *override = &work->reflection->overrides[i];
        const char *name = is_id && override->has_id ? pool_format(work->memory, "%u", override->id)
                                                     : override->name;
        if (strcmp(name, given->name) != 0)
            continue;
        grebe_constant *constant = &work->constants[work->constant_count++];
        *constant = (grebe_constant){override->id, constant_kind(override->type_name),
                                     .name = override->has_id ? NULL : override->name};
        const char *text = given->value;
        if (!parse_number(&text, &constant->value) || *text)
            return REFUSE("the override '%s' takes one number, true or false, not '%s'",
                          given->name, given->value);
        return true;
    }
    return REFUSE("the shader has no variable%s '%s'; its variables and overrides are %s",
                  given->option == OPTION_SET ? " or override" : "", given->name, list_names(work));
}

static const grebe_member *find_member(const grebe_type *type, const char *name, size_t length) {
    for (size_t i = 0; i < type->member_count; i++) {
        const grebe_member *member = &type->members[i];
        if (strlen(member->name) == length && memcmp(member->name, name, length) == 0)
            return member;
    }
    return NULL;
}

static bool set_member(job *work, variable *item, const setting *given) {
    if (given->option != OPTION_SET)
        return REFUSE("only --set takes a member such as '%s'; name all of '%s'", given->name,
                      item->name);
    member_setting found = {given, item, item->type};
    for (const char *rest = given->name + strlen(item->name); *rest;) {
        size_t length = strcspn(rest + 1, ".");
        const grebe_member *member = find_member(found.type, rest + 1, length);
        if (!member)
            return REFUSE("'%.*s' is %s, which has no member '%.*s'", (int)(rest - given->name),
                          given->name, type_text(work->memory, found.type), (int)length, rest + 1);
        found.type = member->layout;
        found.offset += member->offset;
        rest += length + 1;
    }
    for (size_t i = 0; i < work->member_setting_count; i++) {
        if (strcmp(work->member_settings[i].given->name, given->name) == 0)
            return REFUSE("'%s' is given twice", given->name);
    }
    work->member_settings[work->member_setting_count++] = found;
    item->has_set_members = true;
    item->needed = true;
    return true;
}

static bool apply_setting(job *work, const setting *given) {
    for (size_t i = 0; i < work->variable_count; i++) {
        variable *item = &work->variables[i];
        if (starts_with(given->name, item->name) && given->name[strlen(item->name)] == '.')
            return set_member(work, item, given);
        if (strcmp(item->name, given->name) != 0)
            continue;
        const setting **slot = given->option == OPTION_OUT ? &item->saved_as : &item->source;
        if (item->is_size && given->option != OPTION_OUT)
            return REFUSE("'%s' is set from the size of '%s'", item->name, item[-1].name);
        if (*slot)
            return REFUSE("'%s' is given twice", item->name);
        *slot = given;
        item->needed = true;
        return true;
    }
    return set_override(work, given);
}

static bool holds_pointer(const grebe_type *type, int *steps) {
    if (type->kind == GREBE_TYPE_POINTER || --*steps < 0)
        return true;
    for (size_t i = 0; i < type->member_count; i++) {
        if (holds_pointer(type->members[i].layout, steps))
            return true;
    }
    return type->kind == GREBE_TYPE_ARRAY && holds_pointer(type->element, steps);
}

static bool check_texture(const job *work, const variable *item) {
    const char *type = item->binding->type_name;
    if (strcmp(type, "texture_2d<f32>") != 0 && strcmp(type, "texture_external") != 0 &&
        !starts_with(type, "texture_storage_2d<rgba8unorm,"))
        return REFUSE("'%s' is a %s; a PNG can stand only for a texture_2d<f32> or a "
                      "texture_storage_2d<rgba8unorm>",
                      item->name, type);
    if (item->source ? item->source->option == OPTION_IN : item->binding->writable && work->size[0])
        return true;
    return REFUSE("the texture '%s' needs --in %s=FILE.png%s", item->name, item->name,
                  item->binding->writable ? ", or --size" : "");
}

static bool check_variable(const job *work, const variable *item) {
    if (is_texture(item))
        return check_texture(work, item);
    if (item->binding && strcmp(item->binding->type_name, "sampler_comparison") == 0)
        return REFUSE("'%s' is a comparison sampler, which 'run' cannot supply", item->name);
    if (item->binding && item->binding->kind == GREBE_BINDING_SAMPLER && item->source)
        return REFUSE("'%s' is a sampler, which takes no value", item->name);
    if (item->type->kind == GREBE_TYPE_UNKNOWN || holds_pointer(item->type, &(int){SEARCH_STEPS}))
        return REFUSE("'%s' is %s, and a file cannot supply the pointers in that", item->name,
                      type_text(work->memory, item->type));
    if (!is_buffer(item) || item->source)
        return true;
    if (item->type->runtime_sized)
        return REFUSE("'%s' has no size; give it one with --in %s=FILE or --zero %s=SIZE",
                      item->name, item->name, item->name);
    if (item->member && !item->member->layout->writable && !item->has_set_members)
        return REFUSE("the shader reads '%s'; give it %llu bytes with --in %s=FILE%s", item->name,
                      (unsigned long long)item->type->size, item->name,
                      item->type->member_count
                          ? pool_format(work->memory, ", or use --set %s.MEMBER=N", item->name)
                          : "");
    return true;
}

bool plan_variables(job *work) {
    list_variables(work);
    find_sizes(work);
    work->member_settings = NEW(work->memory, member_setting, work->given->setting_count + 1);
    work->constants = NEW(work->memory, grebe_constant, work->given->setting_count + 1);
    for (size_t i = 0; i < work->given->setting_count; i++) {
        if (!apply_setting(work, &work->given->settings[i]))
            return false;
    }
    for (size_t i = 0; i < work->variable_count; i++) {
        if (work->variables[i].needed && !check_variable(work, &work->variables[i]))
            return false;
    }
    return true;
}
