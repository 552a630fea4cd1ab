#include "wgsl/root.h"

#include <stdlib.h>
#include <string.h>

#include "base/text.h"
#include "layout/types.h"
#include "wgsl/layouts.h"
#include "wgsl/scope.h"

/* In the order of their members. */
typedef enum supply_kind {
    BINDING,
    IMMEDIATE,
    VERTEX_INPUT,
} supply_kind;

/* Something that the host supplies. */
typedef struct supply {
    const wgsl_declaration *declaration;
    supply_kind kind;
    uint64_t number; /* the group and the binding, or the location */
} supply;

typedef struct generator {
    wgsl_program *program;
    wgsl_root *root;
    GB_ARRAY(supply) supplies;
    grebe_member *placed;
    gb_map taken;  /* from a member's name to the last number put after it */
    gb_map inputs; /* from a location, a name and a type to a wgsl_member */
} generator;

static void find_input(generator *job, const wgsl_module *module, const wgsl_declaration *input) {
    const wgsl_attribute *location =
        wgsl_find_attribute(input->attributes, WGSL_ATTRIBUTE_LOCATION);
    if (!location ||
        (input->type->kind != WGSL_TYPE_SCALAR && input->type->kind != WGSL_TYPE_VECTOR))
        return;
    uint32_t number =
        wgsl_attribute_value(&(wgsl_checker){job->program, module}, location, 0, "@location");
    GB_PUSH(job->program->arena, &job->supplies, (supply){input, VERTEX_INPUT, number});
}

static void find_supplies(generator *job, const wgsl_declaration *item) {
    gb_arena *arena = job->program->arena;
    if (item->kind == WGSL_DECLARATION_VAR) {
        uint64_t number = (uint64_t)item->variable.group << 32 | item->variable.binding;
        if (item->variable.bound)
            GB_PUSH(arena, &job->supplies, (supply){item, BINDING, number});
        else if (item->variable.space == WGSL_SPACE_IMMEDIATE)
            GB_PUSH(arena, &job->supplies, (supply){item, IMMEDIATE});
    }
    if (item->kind != WGSL_DECLARATION_FUNCTION || item->function->stage != GREBE_STAGE_VERTEX)
        return;
    for (const wgsl_declaration *child = item->children; child; child = child->next) {
        find_input(job, item->module, child);
        const wgsl_type *type = child->type;
        for (uint32_t i = 0; type->kind == WGSL_TYPE_STRUCT && i < type->count; i++)
            find_input(job, type->module, type->members[i].declaration);
    }
}

static int compare_supplies(const void *left, const void *right) {
    const supply *a = left, *b = right;
    if (a->kind != b->kind)
        return a->kind < b->kind ? -1 : 1;
    if (a->number != b->number)
        return a->number < b->number ? -1 : 1;
    uint32_t a_start = a->declaration->span.start, b_start = b->declaration->span.start;
    return (a_start > b_start) - (a_start < b_start);
}

/* Two modules may use one name, and a variable may be called `x_size`. */
static const wgsl_name *unique_name(generator *job, const wgsl_name *wanted) {
    gb_arena *arena = job->program->arena;
    void **slot = gb_map_slot(arena, &job->taken, &wanted, sizeof wanted);
    uint32_t *repeats = *slot;
    if (!repeats) {
        *slot = GB_NEW(arena, uint32_t);
        return wanted;
    }
    const char *text = gb_format(arena, "%s_%u", wanted->text, (unsigned)++*repeats + 1);
    return unique_name(job, gb_wgsl_intern(job->program, text, strlen(text)));
}

static wgsl_member *add_member(generator *job, const wgsl_name *name, wgsl_type *type) {
    wgsl_program *program = job->program;
    wgsl_type *whole = job->root->type;
    wgsl_member *member = &whole->members[whole->count];
    *member = (wgsl_member){unique_name(job, name), type};
    job->placed[whole->count++] =
        (grebe_member){wgsl_keep_name(program, member->name), gb_wgsl_layout(program, type)};
    type->nested = true;
    if (type->traits & (WGSL_NOT_HOST_SHAREABLE | WGSL_HAS_RUNTIME_SIZE) ||
        (whole->layout->complete && !gb_place_member(whole->layout, job->placed))) {
        whole->layout->complete = false;
        whole->layout->problem = "an immediate has no fixed layout";
    }
    return member;
}

static void add_number(generator *job, const wgsl_name *of, const char *suffix) {
    wgsl_program *program = job->program;
    gb_text text = {program->arena};
    gb_text_append(&text, of->text, of->size);
    gb_text_add(&text, suffix);
    add_member(job, gb_wgsl_intern(program, text.bytes, text.size),
               wgsl_scalar_type(program, WGSL_U32));
}

static wgsl_member *add_buffer(generator *job, const wgsl_declaration *declaration,
                               uint8_t access) {
    wgsl_program *program = job->program;
    wgsl_type *contents = declaration->type;
    /* The contents of a `buffer` have no type. */
    if (contents->kind == WGSL_TYPE_BUFFER)
        contents =
            gb_wgsl_type(program, &(wgsl_type){WGSL_TYPE_ARRAY, .span = declaration->span,
                                               .element = wgsl_scalar_type(program, WGSL_U32)});
    wgsl_type pointer = {WGSL_TYPE_POINTER, .space = WGSL_SPACE_DEVICE, .access = access,
                         .element = contents, .span = declaration->span};
    wgsl_member *first = add_member(job, declaration->name, gb_wgsl_type(program, &pointer));
    add_number(job, declaration->name, "_size");
    return first;
}

/* Vertex stages that declare an input alike share its members. */
static wgsl_member *add_vertex_input(generator *job, const supply *input) {
    const wgsl_declaration *declaration = input->declaration;
    uint64_t key[] = {input->number, (uintptr_t)declaration->name, declaration->type->id};
    void **slot = gb_map_slot(job->program->arena, &job->inputs, key, sizeof key);
    if (!*slot) {
        *slot = add_buffer(job, declaration, WGSL_ACCESS_READ);
        add_number(job, declaration->name, "_stride");
        add_number(job, declaration->name, "_step");
    }
    return *slot;
}

static wgsl_member *add_supply(generator *job, const supply *item) {
    const wgsl_declaration *declaration = item->declaration;
    if (item->kind == VERTEX_INPUT)
        return add_vertex_input(job, item);
    if (item->kind == IMMEDIATE)
        return add_member(job, declaration->name, declaration->type);
    if (declaration->variable.space == WGSL_SPACE_HANDLE)
        return add_member(job, declaration->name, wgsl_scalar_type(job->program, WGSL_U32));
    return add_buffer(job, declaration, declaration->variable.access);
}

/* "shaders/box_blur.wgsl" gives "BoxBlurRoot", so that a program can include several headers. */
static const char *root_name(wgsl_program *program, const wgsl_module *shader) {
    const char *slash = strrchr(shader->path, '/');
    const char *stem = slash ? slash + 1 : shader->path;
    const char *dot = strrchr(stem, '.');
    gb_text name = {program->results};
    bool starts_word = true;
    for (const char *at = stem; *at && at != dot; at++) {
        bool kept = gb_is_word_character(*at) && *at != '_' && (name.size || *at > '9');
        if (kept)
            gb_text_append(&name,
                           &(char){(char)(starts_word && *at >= 'a' ? *at - 'a' + 'A' : *at)}, 1);
        starts_word = !kept;
    }
    gb_text_add(&name, "Root");
    while (gb_wgsl_find_declaration(shader, gb_wgsl_intern(program, name.bytes, name.size)))
        gb_text_add(&name, "_");
    return gb_text_string(&name);
}

static void generate(generator *job) {
    wgsl_program *program = job->program;
    const wgsl_module *shader = program->modules.items[0];
    size_t most_members = job->supplies.count * (WGSL_ROOT_STEP + 1);
    wgsl_type *type = gb_wgsl_new_type(program, WGSL_TYPE_STRUCT, root_name(program, shader),
                                       job->supplies.items[0].declaration->span);
    type->module = shader;
    type->members = GB_NEW_ARRAY(program->arena, wgsl_member, most_members);
    type->layout = gb_keep_type(program->results, gb_struct_type(type->name, shader->path));
    job->root->type = type;
    type->layout->members = job->placed =
        GB_NEW_ARRAY(program->results, grebe_member, most_members);
    qsort(job->supplies.items, job->supplies.count, sizeof(supply), compare_supplies);
    for (size_t i = 0; i < job->supplies.count; i++) {
        const supply *item = &job->supplies.items[i];
        wgsl_member *first = add_supply(job, item);
        *gb_map_slot(program->arena, &job->root->by_declaration, &item->declaration,
                     sizeof item->declaration) = first;
    }
}

const wgsl_root *gb_wgsl_generated_root(wgsl_program *program) {
    if (program->root)
        return program->root;
    generator job = {program, GB_NEW(program->arena, wgsl_root)};
    for (size_t i = 0; i < program->ordered.count; i++)
        find_supplies(&job, program->ordered.items[i]);
    if (job.supplies.count)
        generate(&job);
    return program->root = job.root;
}
