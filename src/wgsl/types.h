/* WGSL's types. Each exists once in a program, so types compare as pointers. */
#ifndef GB_WGSL_TYPES_H
#define GB_WGSL_TYPES_H

#include "wgsl/builtins.h"
#include "wgsl/numbers.h"
#include "wgsl/predeclared.h"

typedef struct wgsl_expression wgsl_expression;
typedef struct wgsl_type wgsl_type;

/* What a type is or holds, at any depth short of a pointer. */
enum {
    WGSL_HAS_ABSTRACT = 1 << 0,
    WGSL_HAS_BOOL = 1 << 1,
    WGSL_HAS_ATOMIC = 1 << 2,
    WGSL_HAS_RUNTIME_SIZE = 1 << 3,
    WGSL_HAS_OVERRIDE_SIZE = 1 << 4,
    WGSL_HAS_OPAQUE = 1 << 5, /* a texture, sampler, buffer, or pointer not to device memory */
    WGSL_HAS_UNKNOWN = 1 << 6,
    WGSL_HAS_ARRAY = 1 << 7,
    WGSL_HAS_RESULT = 1 << 8, /* the struct that a builtin returns, which has no layout */

    WGSL_NOT_HOST_SHAREABLE = WGSL_HAS_ABSTRACT | WGSL_HAS_BOOL | WGSL_HAS_OVERRIDE_SIZE |
                              WGSL_HAS_OPAQUE | WGSL_HAS_UNKNOWN | WGSL_HAS_RESULT,
    WGSL_NOT_CONSTRUCTIBLE = WGSL_HAS_ATOMIC | WGSL_HAS_RUNTIME_SIZE | WGSL_HAS_OVERRIDE_SIZE |
                             WGSL_HAS_OPAQUE | WGSL_HAS_UNKNOWN,
};

typedef struct wgsl_member {
    const wgsl_name *name;
    wgsl_type *type;
    const wgsl_declaration *declaration; /* null in a builtin's result */
} wgsl_member;

struct wgsl_type {
    uint8_t kind; /* a wgsl_type_kind */
    /* A wgsl_scalar: of a scalar, vector, matrix, atomic or texture, or deep in an abstract type */
    uint8_t scalar;
    uint8_t rows, columns; /* 1 where a scalar or a vector has none */
    uint8_t space, access; /* of a pointer or a reference; a storage texture has an access too */
    /* A texture's row of gb_wgsl_textures; for a sampler, whether it compares; for the struct that
     * a builtin returns, which builtin */
    uint8_t variant;
    uint8_t format;     /* a storage texture's row of gb_wgsl_texel_formats */
    uint32_t count;     /* of elements, members or a buffer's bytes; 0 if it is not a constant */
    uint32_t id;        /* counts up from 0, for tables kept beside the types */
    wgsl_type *element; /* or what a pointer or reference is to */
    wgsl_expression *override_count; /* in place of `count` */

    uint16_t traits;
    uint8_t depth;      /* of composites within composites */
    uint8_t name_depth; /* of template lists within template lists */
    bool pending;       /* it is, or is made of, a struct whose members are not checked yet */
    bool nested;        /* it is an element or a member somewhere */
    wgsl_span span;     /* where it first appears */

    uint32_t scalar_count; /* that it holds, up to just past WGSL_MAX_SCALARS */
    wgsl_type *references; /* to it; in a reference, the next to the same type */

    const char *name;          /* of a struct or an unknown type */
    const wgsl_module *module; /* that declares a struct, or mentions an unknown type */
    wgsl_member *members;
    gb_map members_by_name;
    grebe_type *layout; /* see gb_wgsl_layout */
};

static inline bool wgsl_is_numeric(const wgsl_type *type) {
    return type->kind >= WGSL_TYPE_SCALAR && type->kind <= WGSL_TYPE_MATRIX;
}

static inline bool wgsl_is_device_pointer(const wgsl_type *type) {
    return type->kind == WGSL_TYPE_POINTER && type->space == WGSL_SPACE_DEVICE;
}

static inline bool wgsl_is_handle(const wgsl_type *type) {
    return type->kind == WGSL_TYPE_TEXTURE || type->kind == WGSL_TYPE_SAMPLER;
}

/* Returns what a reference is to, or any other type as it is. */
static inline wgsl_type *wgsl_stored_type(wgsl_type *type) {
    return type->kind == WGSL_TYPE_REFERENCE ? type->element : type;
}

static inline bool wgsl_is_storage_texture(const wgsl_type *type) {
    return type->kind == WGSL_TYPE_TEXTURE &&
           gb_wgsl_textures[type->variant].kind == WGSL_TEXTURE_STORAGE;
}

/* Of a scalar, a vector or a matrix. */
static inline unsigned wgsl_component_count(const wgsl_type *type) {
    return (unsigned)type->rows * type->columns;
}

/* Returns a matrix, or a vector if `columns` is 1, or a scalar if `rows` is too. */
wgsl_type *gb_wgsl_numeric_type(wgsl_program *program, wgsl_scalar scalar, unsigned columns,
                                unsigned rows);

static inline wgsl_type *wgsl_scalar_type(wgsl_program *program, wgsl_scalar scalar) {
    return gb_wgsl_numeric_type(program, scalar, 1, 1);
}

wgsl_type *gb_wgsl_reference_type(wgsl_program *program, wgsl_space space, wgsl_access access,
                                  wgsl_type *element);

/* Returns a pointer to `element`, with the address space and access mode of `view`. */
wgsl_type *gb_wgsl_pointer_type(wgsl_program *program, const wgsl_type *view, wgsl_type *element,
                                wgsl_span span);

/* Returns the type, not numeric, a struct or a reference, that has the fields of `model` from
 * `kind` to `override_count`. Fails at `model->span` if WGSL has no such type. */
wgsl_type *gb_wgsl_type(wgsl_program *program, const wgsl_type *model);

/* Returns a type that equals no other: a struct or an unknown type. */
wgsl_type *gb_wgsl_new_type(wgsl_program *program, wgsl_type_kind kind, const char *name,
                            wgsl_span span);

/* Returns the struct that frexp, modf or atomicCompareExchangeWeak gives, whose first member is
 * `first`. */
wgsl_type *gb_wgsl_result_type(wgsl_program *program, wgsl_builtin builtin, wgsl_type *first);

/* Accounts for an element or a member in the traits and depth of `whole`. */
void gb_wgsl_embed(wgsl_program *program, wgsl_type *whole, wgsl_type *part, wgsl_span span);

/* Finishes an array or a pointer that was pending, if the struct that it waits for is checked. */
void gb_wgsl_settle(wgsl_program *program, wgsl_type *type);

/* Returns a numeric or an abstract type with another scalar in place of its own. */
wgsl_type *gb_wgsl_with_scalar(wgsl_program *program, wgsl_type *type, wgsl_scalar scalar);

/* Whether a value converts automatically, or needs no conversion. */
bool gb_wgsl_converts(wgsl_program *program, wgsl_type *from, const wgsl_type *to);

/* Returns the index of a struct's member, or -1. */
int gb_wgsl_find_member(wgsl_program *program, wgsl_type *type, const wgsl_name *name);

/* Returns a type as WGSL text, in `arena`. */
const char *gb_wgsl_type_name(gb_arena *arena, const wgsl_type *type);

/* Returns a clause that says why a type has one of `traits`, such as "bool is not `quality`". */
const char *gb_wgsl_explain(wgsl_program *program, const wgsl_type *type, unsigned traits,
                            const char *quality);

/* Fails if the type has one of `traits`. `what` must be `quality`. */
void gb_wgsl_forbid(wgsl_program *program, const wgsl_type *type, unsigned traits, wgsl_span span,
                    const char *what, const char *quality);

/* Fails if a value or a variable of the type would be too large. */
void gb_wgsl_limit_size(wgsl_program *program, const wgsl_type *type, wgsl_span span);

/* Fails unless the type can be loaded and stored whole. `verb` is "load" or "store". */
void gb_wgsl_require_movable(wgsl_program *program, const wgsl_type *type, wgsl_span span,
                             const char *verb);

/* Fails unless a parameter can have the type. */
void gb_wgsl_require_passable(wgsl_program *program, const wgsl_type *type, wgsl_span span);

/* These fail unless a pointer can have its pointee, or a variable in the address space that type.
 */
void gb_wgsl_check_pointee(wgsl_program *program, const wgsl_type *pointer);
void gb_wgsl_check_store_type(wgsl_program *program, const wgsl_type *type, wgsl_space space,
                              wgsl_span span);

#endif
