/* Describing a C struct to the layout checker. You list the fields, and the compiler supplies
 * their offsets and types:
 *
 *     typedef struct Scale { grebe_address src, dst; uint32_t count; float factor; } Scale;
 *     GREBE_LAYOUT(Scale, GREBE_POINTER(src, float), GREBE_POINTER(dst, float), count, factor);
 *
 * GREBE_LAYOUT_OF(Scale) is then a pointer to constant data, which can also be written by hand. */
#ifndef GREBE_DESCRIBE_H
#define GREBE_DESCRIBE_H

#include "vectors.h"

#ifdef __cplusplus
extern "C" {
#endif

#define GREBE_MAX_DIMENSIONS 4

typedef enum grebe_check_mode {
    GREBE_CHECK_LAYOUT, /* compares bytes */
    GREBE_CHECK_NAMES,  /* also wants one field for each member, with the same name */
} grebe_check_mode;

typedef struct grebe_layout grebe_layout;

/* A C type: a scalar, vector, matrix or struct, or a dense array of one. */
typedef struct grebe_shape {
    const char *type_name; /* WGSL text, such as "vec3f"; null for a struct */
    const grebe_layout *layout;
    uint64_t counts[GREBE_MAX_DIMENSIONS]; /* outermost first; 0 ends the list */
} grebe_shape;

typedef enum grebe_field_kind {
    GREBE_FIELD_VALUE,   /* padding all the same, if grebe_is_padding_name says so */
    GREBE_FIELD_PADDING, /* padding, whatever its name */
    GREBE_FIELD_POINTER, /* `shape` is u64 or an array of it; each points to `pointee` */
    GREBE_FIELD_OPAQUE,  /* likewise, but not followed */
    GREBE_FIELD_TAIL,    /* any number of `shape` */
} grebe_field_kind;

typedef struct grebe_field {
    const char *name;
    grebe_field_kind kind;
    uint64_t offset;
    grebe_shape shape;
    grebe_shape pointee;
} grebe_field;

struct grebe_layout {
    const char *name;
    uint64_t size;
    const grebe_field *fields; /* in any order */
    size_t field_count;
    /* grebe_check_root. The GPU layer reaches the checker only through here, so a program with no
     * layouts does not link it. */
    grebe_result (*check_root)(const grebe_layout *host, const void *code, size_t size,
                               const char *entry, grebe_stage stage, grebe_check_mode mode,
                               const grebe_log *log);
};

/* Compares `host` with what the root pointer of an entry point points to, in `size` bytes of
 * SPIR-V. Fails as grebe_check does, or because the module is malformed or lacks the entry point.
 * Any thread. */
GREBE_API grebe_result grebe_check_root(const grebe_layout *host, const void *code, size_t size,
                                        const char *entry, grebe_stage stage, grebe_check_mode mode,
                                        const grebe_log *log);

#ifdef __cplusplus
}
#endif

#include "describe_macros.h"

/* GREBE_LAYOUT(Type, entry...); goes at file scope, in a header or not, after the types that it
 * names are complete. Each type is named by one identifier. An entry is one of the macros below, or
 * the bare name of a field that is a number, an enum, a type from vectors.h or an array of these.
 * Any other type is a compile error.
 *
 * With GREBE_NO_CHECKS defined, GREBE_LAYOUT is nothing and GREBE_LAYOUT_OF is null. */
#ifdef GREBE_NO_CHECKS
#define GREBE_LAYOUT(Type, ...) GREBE_STATIC_ASSERT(sizeof(Type) != 0, "")
#define GREBE_LAYOUT_OF(Type) ((const grebe_layout *)0)
#else
#define GREBE_LAYOUT(Type, ...)                                                                    \
    GREBE_EACH_(GREBE_DECLARE_FIELD, Type, __VA_ARGS__)                                            \
    GREBE_LAYOUT_BEGIN(Type)                                                                       \
    GREBE_EACH_(GREBE_DESCRIBE_FIELD, Type, __VA_ARGS__)                                           \
    GREBE_LAYOUT_END(Type)
#define GREBE_LAYOUT_OF(Type) GREBE_ADDRESS_(Type)
#endif

/* The most entries that GREBE_LAYOUT takes. For more, write out its four steps, with a different
 * number as each entry's `index`. */
#define GREBE_MAX_ENTRIES 100

/* A struct, or an array of them, whose GREBE_LAYOUT comes earlier. */
#define GREBE_STRUCT(field, Struct) (GREBE_STRUCT_, #field, field, Struct, 0)

/* A grebe_address, or an array of them, that points to one `Pointee` or to an array of them. A
 * struct's GREBE_LAYOUT may come later in the file, so structs can point to each other. */
#define GREBE_POINTER(field, Pointee) (GREBE_POINTER_, #field, field, Pointee, 0)

/* A grebe_address, or an array of them, whose pointee is not to be checked. */
#define GREBE_OPAQUE(field) (GREBE_OPAQUE_, #field, field, void, 0)

/* Padding whose name does not say so. */
#define GREBE_PADDING(field) (GREBE_PADDING_, #field, field, void, 0)

/* A runtime-sized array of `Element` that starts at byte `offset`. The struct need not have a
 * field for it. */
#define GREBE_TAIL(name, Element, offset) (GREBE_TAIL_, #name, name, Element, offset)

/* Any entry, under the name that the shader has for it: GREBE_NAMED("class", class_). */
#define GREBE_NAMED(name, entry) GREBE_APPLY_(GREBE_RENAME_, name, GREBE_PARTS_(entry))

#endif
