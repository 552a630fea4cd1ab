/* Describing a checked program to the user. */
#include <string.h>

#include "base/log.h"
#include "layout/reflection.h"
#include "wgsl/layouts.h"
#include "wgsl/root.h"
#include "wgsl/scope.h"

typedef struct lists {
    GB_ARRAY(const grebe_type *) structs;
    GB_ARRAY(grebe_entry_point) entry_points;
    GB_ARRAY(grebe_binding) bindings;
    GB_ARRAY(grebe_override) overrides;
} lists;

/* Leaves `sizes` zero unless all of them are known and valid. */
static void reflect_workgroup_size(wgsl_program *program, const wgsl_function *function,
                                   uint32_t sizes[3]) {
    uint32_t known[3] = {1, 1, 1};
    for (size_t i = 0; i < 3 && function->workgroup_size[i]; i++) {
        const wgsl_value *value = gb_wgsl_evaluate(program, function->workgroup_size[i]);
        if (!value || value->integer < 1)
            return;
        known[i] = (uint32_t)value->integer;
    }
    memcpy(sizes, known, sizeof known);
}

static grebe_entry_point reflect_entry_point(wgsl_program *program, wgsl_entry_name named) {
    const wgsl_function *function = named.declaration->function;
    grebe_entry_point entry = {wgsl_keep_name(program, named.name), function->stage};
    if (function->stage == GREBE_STAGE_COMPUTE)
        reflect_workgroup_size(program, function, entry.workgroup_size);
    wgsl_type *root =
        function->root ? function->root->type->element : gb_wgsl_generated_root(program)->type;
    if (root)
        entry.root = gb_wgsl_layout(program, root);
    return entry;
}

static grebe_binding_kind binding_kind(const wgsl_declaration *declaration) {
    const wgsl_type *type = declaration->type;
    if (declaration->variable.space == WGSL_SPACE_UNIFORM)
        return GREBE_BINDING_UNIFORM;
    if (declaration->variable.space == WGSL_SPACE_STORAGE)
        return GREBE_BINDING_STORAGE;
    if (type->kind == WGSL_TYPE_TEXTURE)
        return wgsl_is_storage_texture(type) ? GREBE_BINDING_STORAGE_TEXTURE
                                             : GREBE_BINDING_TEXTURE;
    return type->kind == WGSL_TYPE_SAMPLER ? GREBE_BINDING_SAMPLER : GREBE_BINDING_OTHER;
}

static grebe_binding reflect_binding(wgsl_program *program, const wgsl_declaration *declaration) {
    const wgsl_variable *variable = &declaration->variable;
    wgsl_type *type = declaration->type;
    bool is_buffer = variable->space != WGSL_SPACE_HANDLE;
    const wgsl_root *root = gb_wgsl_generated_root(program);
    return (grebe_binding){
        .name = wgsl_keep_name(program, declaration->name),
        .module = declaration->module->path,
        .group = variable->group,
        .binding = variable->binding,
        .kind = binding_kind(declaration),
        .writable = (is_buffer ? variable->access : type->access) != WGSL_ACCESS_READ,
        .type_name = gb_wgsl_type_name(program->results, type),
        .layout = is_buffer ? gb_wgsl_layout(program, type) : NULL,
        .root_member = &root->type->layout->members[wgsl_root_member(root, declaration)],
    };
}

static grebe_override reflect_override(wgsl_program *program, const wgsl_declaration *declaration) {
    const wgsl_value *value = declaration->override.value;
    wgsl_scalar scalar = declaration->type->scalar;
    grebe_override override = {
        .name = wgsl_keep_name(program, declaration->name),
        .type_name = gb_wgsl_scalar_name(scalar),
        .has_id = declaration->override.has_id,
        .id = declaration->override.id,
        .has_default = value != NULL,
    };
    if (value)
        override.default_value = wgsl_is_float(scalar) ? value->real : (double)value->integer;
    return override;
}

static void mark_body_elements(const wgsl_module *module) {
    for (size_t i = 0; i < module->body_elements.count; i++) {
        const wgsl_node *node = module->body_elements.items[i];
        const wgsl_module *scope = node->left ? gb_wgsl_find_namespace(module, node) : module;
        const wgsl_declaration *found = scope ? gb_wgsl_find_declaration(scope, node->name) : NULL;
        if (found &&
            (found->kind == WGSL_DECLARATION_STRUCT || found->kind == WGSL_DECLARATION_ALIAS))
            found->type->nested = true;
    }
}

static void add_declarations(wgsl_program *program, lists *found, const wgsl_module *module) {
    gb_arena *arena = program->results;
    for (const wgsl_declaration *item = module->declarations; item; item = item->next) {
        if (item->kind == WGSL_DECLARATION_STRUCT) {
            item->type->layout->nested = item->type->nested;
            GB_PUSH(arena, &found->structs, item->type->layout);
        } else if (item->kind == WGSL_DECLARATION_VAR && item->variable.bound) {
            GB_PUSH(arena, &found->bindings, reflect_binding(program, item));
        } else if (item->kind == WGSL_DECLARATION_OVERRIDE) {
            GB_PUSH(arena, &found->overrides, reflect_override(program, item));
        }
    }
}

void gb_wgsl_fill_reflection(wgsl_program *program, grebe_reflection *reflection) {
    size_t count = program->modules.count;
    const char **paths = GB_NEW_ARRAY(program->results, const char *, count);
    for (size_t i = 0; i < count; i++) {
        paths[i] = program->modules.items[i]->path;
        mark_body_elements(program->modules.items[i]);
    }
    const wgsl_type *root = gb_wgsl_generated_root(program)->type;
    lists found = {0};
    for (size_t i = 0; i < count; i++)
        add_declarations(program, &found, program->modules.items[i]);
    if (root)
        GB_PUSH(program->results, &found.structs, root->layout);
    for (size_t i = 0; i < program->entry_points.count; i++)
        GB_PUSH(program->results, &found.entry_points,
                reflect_entry_point(program, program->entry_points.items[i]));
    gb_wgsl_link_pointers(program);
    *reflection = (grebe_reflection){
        .structs = found.structs.items,
        .struct_count = found.structs.count,
        .entry_points = found.entry_points.items,
        .entry_point_count = found.entry_points.count,
        .bindings = found.bindings.items,
        .binding_count = found.bindings.count,
        .overrides = found.overrides.items,
        .override_count = found.overrides.count,
        .modules = paths,
        .module_count = count,
    };
}

static void fill(wgsl_program *program, void *reflection) {
    gb_wgsl_fill_reflection(program, reflection);
}

static void reflect(gb_arena *arena, const void *desc, grebe_reflection *reflection) {
    gb_wgsl_run(arena, desc, true, fill, reflection);
}

grebe_result grebe_wgsl_reflect(const grebe_wgsl_desc *desc, grebe_reflection **reflection) {
    const grebe_log *log = desc ? desc->log : NULL;
    if (!reflection)
        return GB_FAIL(log, GREBE_ERROR_INVALID_ARGUMENT, "wgsl.invalid-argument",
                       "grebe_wgsl_reflect needs somewhere to put the reflection");
    return gb_reflection_create(log, reflect, desc, reflection);
}
