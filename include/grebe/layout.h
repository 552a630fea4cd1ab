/* Comparing a host struct with a shader's, and writing C structs from a shader's. No GPU is needed.
 * docs/layout-checking.md states the rule.
 *
 * The host side is either a grebe_layout (describe.h) or a grebe_type. A grebe_type comes from a
 * grebe_schema, from a grebe_uniform (uniform.h), or from a tool that fills one in. */
#ifndef GREBE_LAYOUT_H
#define GREBE_LAYOUT_H

#include "describe.h"
#include "reflection.h"

#ifdef __cplusplus
extern "C" {
#endif

/* How deep structs and arrays may nest in one another. A pointer starts the count again. */
#define GREBE_MAX_NESTING 256

/* Writes a type as WGSL text, such as "array<vec3<f32>, 4>", in the manner of snprintf: at most
 * `capacity` bytes with the terminator, and the whole length is returned. Any thread. */
GREBE_API size_t grebe_type_name(const grebe_type *layout, char *text, size_t capacity);

/* Whether a name marks padding: `pad` or `padding` in any case, with only underscores and digits
 * around it, or `_pad` before anything but another small letter. Any thread. */
GREBE_API bool grebe_is_padding_name(const char *name);

/* Fills in a scalar, vector or matrix type from its WGSL name ("f16", "vec3f", "mat4x4<f32>"), and
 * returns whether it is one. The types of vectors.h have these names after `grebe_`, but for
 * grebe_half. Any thread. */
GREBE_API bool grebe_basic_type(const char *name, grebe_type *layout);

/* Reports */

typedef enum grebe_row_status {
    GREBE_ROW_OK,
    GREBE_ROW_MISSING,    /* no host field holds the member, or some part of it */
    GREBE_ROW_SHIFTED,    /* the field of that name is at another offset */
    GREBE_ROW_WRONG_TYPE, /* the bytes are there, as something else */
    GREBE_ROW_WRONG_SIZE, /* a struct's size or an array's stride differs */
    GREBE_ROW_WRONG_NAME, /* in GREBE_CHECK_NAMES only */
    GREBE_ROW_STRADDLE,   /* a field covers parts of two members */
    GREBE_ROW_EXTRA,      /* a field that the shader does not have */
    GREBE_ROW_INSIDE,     /* a struct that the member holds or points to differs; see later rows */
    GREBE_ROW_UNCHECKED,  /* too little is known */
} grebe_row_status;

/* One shader member with the host fields that stand for it; or an extra field; or, with neither
 * name, the size of the struct that was asked about. Offsets are from the start of the struct at
 * `path`. */
typedef struct grebe_row {
    grebe_row_status status;
    const char *path;        /* such as "Scene.lights[]" or "Scene.mesh->vertices[]" */
    uint64_t offset;         /* the member's, or an extra field's */
    uint64_t size;           /* 0 for a runtime-sized array */
    const char *member_name; /* null if there is no member */
    const char *member_type;
    const char *field_name; /* of the first field; null if there is none */
    const char *field_type;
    uint64_t field_offset;
    size_t field_count;
    const char *note; /* what differs, for people; may be empty */
} grebe_row;

/* Holds every row of the struct that was asked about, then of each struct within it that has a
 * fault of its own. Read-only, and owns all that it points to. */
typedef struct grebe_report {
    const grebe_row *rows;
    size_t row_count;
    const char *text; /* a summary and the table, with no final newline */
} grebe_report;

/* Frees a report. Null is ignored. */
GREBE_API void grebe_report_destroy(grebe_report *report);

/* Checking */

/* Set one of `layout` and `host`. Of a `host` that you fill in, alignments are not read; a struct
 * must be marked `complete`, and may list its members in any order. */
typedef struct grebe_check_desc {
    const grebe_layout *layout;
    const grebe_type *host;
    const grebe_type *shader; /* if it is an array, the host may be its element */
    grebe_check_mode mode;
} grebe_check_desc;

/* Returns GREBE_OK for a match, GREBE_ERROR_LAYOUT_MISMATCH with the table as its message, or
 * GREBE_ERROR_CANNOT_CHECK. With each of these three verdicts, `report`, unless null, receives a
 * report for the caller to destroy. A host that contradicts itself is GREBE_ERROR_INVALID_SCHEMA.
 * Any thread. */
GREBE_API grebe_result grebe_check(const grebe_check_desc *desc, const grebe_log *log,
                                   grebe_report **report);

/* Finds a struct, which the reflection owns. `module` is null, a module's path, or the last
 * components of one. Fails with GREBE_ERROR_AMBIGUOUS or GREBE_ERROR_NOT_FOUND, and lists the
 * candidates. Any thread. */
GREBE_API grebe_result grebe_find_struct(const grebe_reflection *reflection, const char *name,
                                         const char *module, const grebe_log *log,
                                         const grebe_type **found);

/* Set one of `layout` and `host`. */
typedef struct grebe_validate_desc {
    const grebe_layout *layout;
    const grebe_type *host;
    const grebe_reflection *reflection;
    const char *struct_name; /* null for the host struct's own name */
    const char *module;      /* needed if several modules have a struct of that name */
    grebe_check_mode mode;
} grebe_validate_desc;

/* grebe_find_struct, then grebe_check; it fails as they do. Call it once, at set-up, and leave the
 * call out of release builds, which then link none of the checker. Any thread. */
GREBE_API grebe_result grebe_validate_uniform_layout(const grebe_validate_desc *desc,
                                                     const grebe_log *log, grebe_report **report);

/* Host structs described at run time */

typedef struct grebe_schema_field {
    const char *name;
    /* WGSL text, in which a struct's name refers to the schema's own structs. i8, u8, i16, u16,
     * i64, u64 and f64 are scalars too, and `ptr<device>` is a pointer that names no pointee. */
    const char *type_name;
    uint64_t offset;
    uint64_t size; /* an array's stride is this over its count; 0 for a runtime-sized array */
    bool padding;
    bool not_followed; /* an opaque pointer, or an array of them */
    uint64_t stride;   /* of a runtime-sized array, if it is not the one that WGSL would give */
} grebe_schema_field;

typedef struct grebe_schema_struct {
    const char *name; /* may be null for the root */
    uint64_t size;    /* may be 0 if it ends in a runtime-sized array */
    const grebe_schema_field *fields;
    size_t field_count;
} grebe_schema_struct;

typedef struct grebe_schema_desc {
    grebe_schema_struct root;
    const grebe_schema_struct *structs; /* those that the fields name, in any order */
    size_t struct_count;
} grebe_schema_desc;

typedef struct grebe_schema grebe_schema;

/* Makes a schema, which keeps nothing of `desc`. Fails with GREBE_ERROR_INVALID_SCHEMA if a type
 * does not parse, or a field is out of bounds, overlaps another or is too small for its type. Any
 * thread. */
GREBE_API grebe_result grebe_schema_create(const grebe_schema_desc *desc, const grebe_log *log,
                                           grebe_schema **schema);

/* Returns the root struct, which the schema owns. Any thread. */
GREBE_API const grebe_type *grebe_schema_type(const grebe_schema *schema);

/* Frees a schema and its types. Null is ignored. */
GREBE_API void grebe_schema_destroy(grebe_schema *schema);

/* Writing C */

typedef struct grebe_header_desc {
    const grebe_reflection *const *reflections; /* a struct that several share is written once */
    size_t reflection_count;
    const char *prefix; /* put before each name at file scope; may be null */
} grebe_header_desc;

/* Writes a header, valid as C11 and C++17, with each struct, its static assertions and its
 * GREBE_LAYOUT. `*text` is terminated, and the caller frees it with free(). A struct that C cannot
 * mirror gets a comment and the warning "header.left-out", which say why. Fails past
 * GREBE_MAX_NESTING, or if the prefix cannot start a C name. Any thread. */
GREBE_API grebe_result grebe_write_header(const grebe_header_desc *desc, const grebe_log *log,
                                          char **text);

/* Gives the name that grebe_write_header gives a struct unless another has it: the prefix, which
 * may be null, and the name, respelled if C or C++ would refuse it. The caller frees `*text` with
 * free(). Fails only for want of memory. Any thread. */
GREBE_API grebe_result grebe_c_struct_name(const char *name, const char *prefix,
                                           const grebe_log *log, char **text);

#ifdef __cplusplus
}
#endif

#endif
