/* DWARF types as layouts. */
#ifndef TOOLS_DWARF_TYPES_H
#define TOOLS_DWARF_TYPES_H

#include <jansson.h>

#include "dwarf/index.h"
#include "dwarf/object.h"

/* Every grebe_type that is made here is the start of one of these. */
typedef struct host_type {
    grebe_type layout;
    grebe_scalar only_scalar; /* if all of its scalars are alike */
    uint64_t fingerprint;     /* of the layout and its names, short of any pointees */
    bool is_bool;
} host_type;

typedef struct open_pointer {
    grebe_type *pointer;
    const grebe_type *shader; /* the pointee */
} open_pointer;

typedef struct converter {
    pool *memory;
    type_index *index;
    const object_request *request;
    object_struct *result;
    const char *scope; /* the namespaces of the struct that was asked for, as "::outer::inner::" */
    json_t *known;     /* serves as a map; see recall */
    open_pointer *pointers;
    size_t pointer_count;
    int depth;
    size_t field_count;
    const char *field;        /* the one being converted, as "Struct.field" */
    const char *typedef_name; /* of the type being converted, or null */
    const char *problem;      /* why the last conversion failed */
} converter;

/* `shader` is the type that the shader has in the same place, or null. It only decides between
 * readings of the same bytes. Both return null, with `problem` set, for what cannot be compared. */
const host_type *convert_type(converter *job, Dwarf_Die *type, const grebe_type *shader);

/* Unless `keep_struct` is set, a struct that is really a vector, a matrix or a wrapper becomes
 * that. */
const host_type *convert_record(converter *job, Dwarf_Die *type, const grebe_type *shader,
                                bool keep_struct);

const host_type *keep_type(converter *job, grebe_type layout);

static inline const host_type *host_of(const grebe_type *layout) {
    return (const host_type *)layout;
}

/* Returns a dense array. A count of 0 makes it runtime-sized. */
const host_type *array_of(converter *job, const host_type *element, uint64_t count,
                          uint64_t stride);

/* Returns a vector of 2 to 4 scalars, or an array of anything else. */
const host_type *sequence_of(converter *job, const host_type *element, uint64_t count,
                             uint64_t stride);

/* Sets `problem`, as a clause about the current field, and returns null. */
const host_type *give_up(converter *job, const char *problem);

PRINTF(2, 3) void add_note(converter *job, const char *format, ...);

/* Returns where the type that was made from two things is kept, which holds null at first. */
const host_type **recall(converter *job, const void *first, const void *second);

/* Returns a type's size with all of its padding, or 0 if it has none. */
uint64_t size_of(Dwarf_Die *type);

#endif
