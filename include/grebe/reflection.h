/* The layout model, and what reflecting a WGSL or SPIR-V shader yields. Offsets and strides are
 * explicit, so one model holds WGSL, std140, std430, scalar and C layouts. */
#ifndef GREBE_REFLECTION_H
#define GREBE_REFLECTION_H

#include "core.h"

#ifdef __cplusplus
extern "C" {
#endif

typedef enum grebe_type_kind {
    GREBE_TYPE_UNKNOWN, /* undeclared, not modelled or not host-shareable; only `name` is set */
    GREBE_TYPE_SCALAR,
    GREBE_TYPE_VECTOR,
    GREBE_TYPE_MATRIX,
    GREBE_TYPE_ARRAY,
    GREBE_TYPE_STRUCT,
    GREBE_TYPE_POINTER,
} grebe_type_kind;

typedef enum grebe_scalar {
    GREBE_SCALAR_NONE,
    GREBE_SCALAR_I8,
    GREBE_SCALAR_U8,
    GREBE_SCALAR_I16,
    GREBE_SCALAR_U16,
    GREBE_SCALAR_I32,
    GREBE_SCALAR_U32,
    GREBE_SCALAR_I64,
    GREBE_SCALAR_U64,
    GREBE_SCALAR_F16,
    GREBE_SCALAR_F32,
    GREBE_SCALAR_F64,
} grebe_scalar;

typedef struct grebe_type grebe_type;

typedef struct grebe_member {
    const char *name;
    const grebe_type *layout;
    uint64_t offset;
    uint64_t size;      /* the type's size, or more under WGSL's @size */
    uint64_t alignment; /* the type's alignment, or WGSL's @align */
    bool padding;       /* a host field that is marked as padding */
} grebe_member;

/* Types form a graph, with cycles only through pointers. */
struct grebe_type {
    grebe_type_kind kind;
    uint64_t size; /* for a runtime-sized type, the bytes before the first element of its tail */
    uint64_t alignment;
    bool runtime_sized; /* an array with no count, or a struct that ends in one */

    /* Scalars, vectors and matrices */
    grebe_scalar scalar;
    uint32_t rows; /* a vector's components */
    uint32_t columns;
    bool atomic;
    bool row_major;

    /* Arrays, matrices and pointers */
    const grebe_type *element; /* or the pointee, which is null if a host pointer names none */
    uint64_t count;
    uint64_t stride;   /* between elements, or a matrix's columns (rows, if row-major) */
    bool writable;     /* a read_write pointer */
    bool not_followed; /* a host pointer that is marked opaque */

    /* Structs */
    const char *name;   /* as in the source */
    const char *module; /* the path of the file that declares it; null on the host */
    const grebe_member *members;
    size_t member_count;
    bool complete;       /* if false, `members` stops before the first that has no known layout */
    const char *problem; /* why it is not complete, as a clause for a message */
    bool nested;         /* the shader uses it as an element or a member somewhere */
    bool strict_uniform; /* meets WGSL's extra conditions on the uniform address space */
    /* SPIR-V states no size for a struct that has no stride. A host's may then be anything from
     * `size` up to this; it is 0 where the size is stated. */
    uint64_t largest_size;
    const grebe_type *block; /* a SPIR-V block that holds only this, which a host may mirror */
};

typedef struct grebe_entry_point {
    const char *name;
    grebe_stage stage;
    uint32_t workgroup_size[3]; /* overrides at their defaults; 0 outside compute, or if unknown */
    const grebe_type *root; /* what its root pointer points to, or the generated root; or null */
} grebe_entry_point;

typedef enum grebe_binding_kind {
    GREBE_BINDING_OTHER,
    GREBE_BINDING_UNIFORM,
    GREBE_BINDING_STORAGE,
    GREBE_BINDING_TEXTURE,
    GREBE_BINDING_STORAGE_TEXTURE,
    GREBE_BINDING_SAMPLER,
} grebe_binding_kind;

typedef struct grebe_binding {
    const char *name;
    const char *module;
    uint32_t group;
    uint32_t binding;
    grebe_binding_kind kind;
    bool writable;
    const char *type_name;    /* as WGSL text */
    const grebe_type *layout; /* a buffer's contents; null for the other kinds */
    /* In WGSL's generated root, a texture's or a sampler's heap index, or a buffer's address, whose
     * size is the next member. Null in SPIR-V. */
    const grebe_member *root_member;
} grebe_binding;

/* A WGSL override, or a SPIR-V specialization constant. */
typedef struct grebe_override {
    const char *name;
    const char *type_name; /* "bool", "i32", "u32", "f32"... */
    bool has_id;
    uint32_t id;
    bool has_default;
    double default_value;
} grebe_override;

/* Read-only, so any thread may use it. It owns everything that it points to. */
typedef struct grebe_reflection {
    const grebe_type *const *structs; /* every struct, bound or not; a generated root is the last */
    size_t struct_count;
    const grebe_entry_point *entry_points;
    size_t entry_point_count;
    const grebe_binding *bindings;
    size_t binding_count;
    const grebe_override *overrides;
    size_t override_count;
    const char *const *modules; /* the path of each file that was read */
    size_t module_count;
} grebe_reflection;

/* Frees a reflection and all its types. Null is ignored. */
GREBE_API void grebe_reflection_destroy(grebe_reflection *reflection);

#ifdef __cplusplus
}
#endif

#endif
