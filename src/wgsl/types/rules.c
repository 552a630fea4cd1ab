/* Naming types, and saying why one cannot be used. */
#include "base/text.h"
#include "wgsl/expression.h"
#include "wgsl/scope.h"

static void add_name(gb_text *text, const wgsl_type *type);

static void add_count(gb_text *text, const wgsl_type *type) {
    const wgsl_expression *count = type->override_count;
    if (!count)
        gb_text_format(text, "%u", (unsigned)type->count);
    else if (count->kind == WGSL_EXPRESSION_NAME)
        gb_text_add(text, count->declaration->name->text);
    else
        gb_text_add(text, "(an override-expression)");
}

/* Returns whether it opened a template list. */
static bool add_generator(gb_text *text, const wgsl_type *type) {
    static const char *const vectors[] = {[2] = "vec2<", "vec3<", "vec4<"};
    switch ((wgsl_type_kind)type->kind) {
    case WGSL_TYPE_UNKNOWN:
    case WGSL_TYPE_STRUCT:
        gb_text_add(text, type->name);
        return false;
    case WGSL_TYPE_SCALAR:
        gb_text_add(text, gb_wgsl_scalar_name(type->scalar));
        return false;
    case WGSL_TYPE_SAMPLER:
        gb_text_add(text, type->variant ? "sampler_comparison" : "sampler");
        return false;
    case WGSL_TYPE_VECTOR:
        gb_text_add(text, vectors[type->rows]);
        return true;
    case WGSL_TYPE_MATRIX:
        gb_text_format(text, "mat%ux%u<", type->columns, type->rows);
        return true;
    case WGSL_TYPE_ATOMIC:
    case WGSL_TYPE_ARRAY:
        gb_text_add(text, type->kind == WGSL_TYPE_ARRAY ? "array<" : "atomic<");
        return true;
    case WGSL_TYPE_POINTER:
    case WGSL_TYPE_REFERENCE:
        gb_text_add(text, type->kind == WGSL_TYPE_POINTER ? "ptr<" : "ref<");
        return true;
    case WGSL_TYPE_BUFFER:
        gb_text_add(text, type->traits & WGSL_HAS_RUNTIME_SIZE ? "buffer" : "buffer<");
        return !(type->traits & WGSL_HAS_RUNTIME_SIZE);
    case WGSL_TYPE_TEXTURE:
        break;
    }
    const wgsl_texture *texture = &gb_wgsl_textures[type->variant];
    bool templated = texture->kind == WGSL_TEXTURE_SAMPLED || texture->kind == WGSL_TEXTURE_STORAGE;
    gb_text_add(text, texture->name);
    gb_text_add(text, templated ? "<" : "");
    return templated;
}

static void add_template_arguments(gb_text *text, const wgsl_type *type) {
    if (type->kind == WGSL_TYPE_ARRAY) {
        add_name(text, type->element);
        if (type->count || type->override_count) {
            gb_text_add(text, ", ");
            add_count(text, type);
        }
    } else if (type->element) {
        gb_text_format(text, "%s, ", gb_wgsl_spaces[type->space].name);
        add_name(text, type->element);
        if (type->access != gb_wgsl_spaces[type->space].access)
            gb_text_format(text, ", %s", gb_wgsl_accesses[type->access]);
    } else if (type->kind == WGSL_TYPE_BUFFER) {
        add_count(text, type);
    } else if (wgsl_is_storage_texture(type)) {
        gb_text_format(text, "%s, %s", gb_wgsl_texel_formats[type->format].name,
                       gb_wgsl_accesses[type->access]);
    } else {
        gb_text_add(text, gb_wgsl_scalar_name(type->scalar));
    }
}

static void add_name(gb_text *text, const wgsl_type *type) {
    if (add_generator(text, type)) {
        add_template_arguments(text, type);
        gb_text_add(text, ">");
    }
}

const char *gb_wgsl_type_name(gb_arena *arena, const wgsl_type *type) {
    gb_text text = {arena};
    add_name(&text, type);
    return gb_text_string(&text);
}

/* Returns the innermost part of `type` that has one of `traits`. */
static const wgsl_type *find_culprit(const wgsl_type *type, unsigned traits) {
    if (type->kind == WGSL_TYPE_ARRAY && type->element->traits & traits)
        return find_culprit(type->element, traits);
    /* Many structs may hold this one, so pass over the members that are known to have a layout. */
    size_t first =
        traits == WGSL_NOT_HOST_SHAREABLE && type->layout ? type->layout->member_count : 0;
    for (size_t i = first; type->kind == WGSL_TYPE_STRUCT && i < type->count; i++) {
        if (type->members[i].type->traits & traits)
            return find_culprit(type->members[i].type, traits);
    }
    return type;
}

const char *gb_wgsl_explain(wgsl_program *program, const wgsl_type *type, unsigned traits,
                            const char *quality) {
    gb_arena *arena = program->arena;
    const wgsl_type *culprit = find_culprit(type, traits);
    if (culprit->kind == WGSL_TYPE_UNKNOWN)
        return gb_wgsl_undeclared_text(program, culprit->module, culprit->name);
    if (culprit == type)
        return gb_format(arena, "'%s' is not %s", gb_wgsl_type_name(arena, type), quality);
    return gb_format(arena, "'%s' holds '%s', which is not %s", gb_wgsl_type_name(arena, type),
                     gb_wgsl_type_name(arena, culprit), quality);
}

void gb_wgsl_forbid(wgsl_program *program, const wgsl_type *type, unsigned traits, wgsl_span span,
                    const char *what, const char *quality) {
    if (type->traits & traits)
        gb_wgsl_fail(program, span, "wgsl.invalid-type", "%s must be %s, but %s", what, quality,
                     gb_wgsl_explain(program, type, traits, quality));
}

void gb_wgsl_limit_size(wgsl_program *program, const wgsl_type *type, wgsl_span span) {
    if (type->scalar_count > WGSL_MAX_SCALARS && !program->reflecting)
        gb_wgsl_fail_with(program, GREBE_ERROR_LIMIT, span, "wgsl.value-too-large",
                          "outside a buffer, a value or a variable may hold at most %d numbers; "
                          "keep this in a buffer, and use it part by part",
                          WGSL_MAX_SCALARS);
}

void gb_wgsl_require_movable(wgsl_program *program, const wgsl_type *type, wgsl_span span,
                             const char *verb) {
    if (type->traits & WGSL_NOT_CONSTRUCTIBLE)
        gb_wgsl_fail(program, span, "wgsl.invalid-type", "cannot %s this directly: %s; %s", verb,
                     gb_wgsl_explain(program, type, WGSL_NOT_CONSTRUCTIBLE, "constructible"),
                     type->kind == WGSL_TYPE_ATOMIC ? "use atomicLoad or atomicStore, with '&'"
                                                    : "use its parts, or point to it with '&'");
    gb_wgsl_limit_size(program, type, span);
}

void gb_wgsl_require_passable(wgsl_program *program, const wgsl_type *type, wgsl_span span) {
    if (type->kind != WGSL_TYPE_POINTER && !wgsl_is_handle(type))
        gb_wgsl_forbid(program, type, WGSL_NOT_CONSTRUCTIBLE, span,
                       "a parameter that is not a pointer, a texture or a sampler",
                       "constructible");
    gb_wgsl_limit_size(program, type, span);
}

/* `excused` are traits that the type may have although a variable's could not. */
static void check_held_type(wgsl_program *program, const wgsl_type *type, wgsl_space space,
                            unsigned excused, wgsl_span span) {
    static const struct {
        unsigned forbidden;
        const char *what, *quality;
    } rules[] = {
        [WGSL_SPACE_DEVICE] = {WGSL_NOT_HOST_SHAREABLE, "a device pointer's pointee",
                               "host-shareable"},
        [WGSL_SPACE_FUNCTION] = {WGSL_NOT_CONSTRUCTIBLE, "function data", "constructible"},
        [WGSL_SPACE_IMMEDIATE] = {WGSL_NOT_HOST_SHAREABLE | WGSL_NOT_CONSTRUCTIBLE | WGSL_HAS_ARRAY,
                                  "immediate data",
                                  "host-shareable, constructible and free of arrays"},
        [WGSL_SPACE_PRIVATE] = {WGSL_NOT_CONSTRUCTIBLE, "private data", "constructible"},
        [WGSL_SPACE_STORAGE] = {WGSL_NOT_HOST_SHAREABLE, "storage data", "host-shareable"},
        [WGSL_SPACE_UNIFORM] = {WGSL_NOT_HOST_SHAREABLE | WGSL_NOT_CONSTRUCTIBLE, "uniform data",
                                "host-shareable and constructible"},
        [WGSL_SPACE_WORKGROUP] = {WGSL_HAS_OPAQUE | WGSL_HAS_RUNTIME_SIZE, "workgroup data",
                                  "plain data of a fixed size"},
        [WGSL_SPACE_HANDLE] = {0},
    };
    unsigned forbidden = rules[space].forbidden & ~excused;
    if (program->reflecting)
        forbidden &= ~(unsigned)WGSL_NOT_HOST_SHAREABLE;
    bool takes_buffers =
        space == WGSL_SPACE_STORAGE || space == WGSL_SPACE_UNIFORM || space == WGSL_SPACE_WORKGROUP;
    if (type->kind == WGSL_TYPE_BUFFER && takes_buffers)
        forbidden &= ~(unsigned)WGSL_HAS_OPAQUE;
    gb_wgsl_forbid(program, type, forbidden, span, rules[space].what, rules[space].quality);
}

void gb_wgsl_check_store_type(wgsl_program *program, const wgsl_type *type, wgsl_space space,
                              wgsl_span span) {
    check_held_type(program, type, space, 0, span);
}

void gb_wgsl_check_pointee(wgsl_program *program, const wgsl_type *pointer) {
    /* A view of a buffer may be runtime-sized wherever the buffer is. */
    bool views = pointer->space == WGSL_SPACE_UNIFORM || pointer->space == WGSL_SPACE_WORKGROUP;
    check_held_type(program, pointer->element, pointer->space, views ? WGSL_HAS_RUNTIME_SIZE : 0,
                    pointer->span);
    if (pointer->space == WGSL_SPACE_STORAGE && pointer->access == WGSL_ACCESS_READ &&
        pointer->element->traits & WGSL_HAS_ATOMIC && !program->reflecting)
        gb_wgsl_fail(program, pointer->span, "wgsl.invalid-access",
                     "a storage pointer to an atomic must be read_write");
}
