/* The C structs that mirror a shader's, ready to be written out. */
#ifndef GB_LAYOUT_C_PLAN_H
#define GB_LAYOUT_C_PLAN_H

#include <grebe/layout.h>

#include "base/arena.h"

typedef struct gb_c_struct gb_c_struct;

/* A basic type or a struct, or a dense array of one. */
typedef struct gb_c_type {
    const char *name;
    bool is_struct;
    uint64_t alignment; /* as a C compiler would have it, at most */
    uint64_t counts[GREBE_MAX_DIMENSIONS];
    unsigned dimensions;
    const grebe_type *pointer; /* if the basic type is an address */
} gb_c_type;

typedef struct gb_c_field {
    const char *name;
    const grebe_member *member; /* null for padding that the shader does not declare */
    gb_c_type type;
    uint64_t offset;
    const char *pointee; /* the C type that a pointer points to, if there is one */
} gb_c_field;

/* A runtime-sized array at the end of a struct. `field.type` is its element. */
typedef struct gb_c_tail {
    gb_c_field field;
    const char *element_name, *offset_name, *stride_name;
} gb_c_tail;

struct gb_c_struct {
    const char *name;
    const grebe_type *source;
    const gb_c_struct *owner; /* the shader's struct that a wrapper serves, or else itself */
    const char *problem;      /* why there is no C struct for it, or null */
    bool is_wrapper;          /* made up, to give an element its stride or a pointee a name */
    bool packed;
    bool planned;
    uint64_t alignment;
    GB_ARRAY(gb_c_field) fields;
    gb_c_tail *tail;
};

typedef GB_ARRAY(gb_c_struct *) gb_c_plan;

/* Each struct comes after those that it holds. Fails by escaping. */
gb_c_plan gb_plan_header(gb_arena *arena, const grebe_header_desc *desc);

#endif
