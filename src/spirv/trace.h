/* What an entry point's code does with the memory behind its roots: which members it follows as
 * pointers, which it uses as heap indices, and which it writes. It comes from the flow of values,
 * so it needs no names and serves every compiler. What cannot be followed, such as an index that
 * is computed, is left out. */
#ifndef GB_SPIRV_TRACE_H
#define GB_SPIRV_TRACE_H

#include "spirv/module.h"
#include "spirv/stage.h"

/* One type as which the code reads a slot of the heap. */
typedef struct gb_heap_read {
    uint32_t binding;
    SpvDim dimension; /* this and the next four are for textures */
    bool is_arrayed, is_multisampled;
    gb_number_class numbers;
    SpvImageFormat format;
    const gb_spirv_definition *variable;
    const struct gb_heap_read *next;
} gb_heap_read;

#define GB_ANY_ELEMENT UINT32_MAX

/* What a pointer points to, or a member or an element within that. */
typedef struct gb_part gb_part;
struct gb_part {
    const gb_spirv_definition *type;
    gb_part *parent; /* of a pointee, the first pointer that led to it */
    gb_part *children, *sibling;
    gb_part *pointee;  /* the one that it lies in, which may be itself; null in a variable */
    const char *name;  /* of a member, if the module has names */
    uint32_t index;    /* in its parent */
    uint64_t offset;   /* likewise */
    uint64_t position; /* in `pointee`, with every index that varies at 0 */
    uint64_t stride;   /* not 0 if it stands for every element of an array */
    uint64_t count;    /* of those; 0 if that is not known */
    bool is_in_array, varies;

    gb_part *target;  /* set if the code follows it as a pointer */
    bool leads_back;  /* to a pointee on its own path, as in a list */
    bool holds_links; /* it, or a part of it, is followed or is an index */
    const gb_heap_read *reads;

    /* Of a buffer's address in a generated root */
    const gb_part *size_member;
    uint32_t least_size; /* with fewer bytes, the entry point does not run */

    /* Of a pointee */
    uint32_t alignment;                  /* that the code's accesses claim */
    uint64_t needed_size;                /* to hold the members that are used, arrays aside */
    uint64_t written_begin, written_end; /* around all that is written; the end may be UINT64_MAX */

    struct gb_facts *held; /* by a part of a variable */
};

enum {
    GB_ROOT_COUNT = GB_ABI_PUSH_SIZE / 8
};

typedef struct gb_spirv_trace {
    const gb_part
        *roots[GB_ROOT_COUNT]; /* the pointers, in the ABI's order; null if not followed */
} gb_spirv_trace;

/* The result is in the module's arena. The time is at most a multiple of the module's size. */
gb_spirv_trace gb_spirv_trace_entry(const gb_spirv_module *module, const gb_spirv_entry *entry);

#endif
