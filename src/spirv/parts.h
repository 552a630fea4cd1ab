/* The tree of parts that a trace grows, and the sets of facts that flow between values. */
#ifndef GB_SPIRV_PARTS_H
#define GB_SPIRV_PARTS_H

#include "spirv/trace.h"

/* A value may be the address of a part, or a copy of what the part holds. */
typedef struct gb_fact {
    gb_part *part;
    bool is_address;
} gb_fact;

typedef struct gb_facts {
    GB_ARRAY(gb_fact) all;
} gb_facts;

typedef struct gb_tracer {
    const gb_spirv_module *module;
    gb_facts *facts;  /* by id; a function's are those of its result */
    gb_part **owned;  /* by id: the part that a variable or a constructed value is */
    uint8_t *stores;  /* by id: how many instructions assign to an integer variable, up to 2 */
    int64_t effort;   /* what is left; when it runs out, the trace ends with what it has */
    bool has_changed; /* in this round */
} gb_tracer;

void gb_facts_add(gb_tracer *tracer, gb_facts *facts, gb_fact fact);

/* Returns a part that lies in nothing else. */
gb_part *gb_part_create(gb_tracer *tracer, const gb_spirv_definition *type, bool is_memory);

/* Returns a member or an element, or null if there is none. */
gb_part *gb_part_child(gb_tracer *tracer, gb_part *parent, uint32_t index);

/* Returns what a part of memory points to when the code takes it for a pointer to `type`, or null.
 */
gb_part *gb_part_follow(gb_tracer *tracer, gb_part *pointer, const gb_spirv_definition *type);

/* Adds what a load from the part may yield. */
void gb_part_load(gb_tracer *tracer, gb_part *part, gb_facts *loaded);

/* Makes a part of a variable hold a value too. */
void gb_part_store(gb_tracer *tracer, gb_part *part, gb_fact value);

/* Notes a load or a store in memory. `alignment` is 0 if it claims none. */
void gb_part_access(gb_part *part, uint32_t alignment, bool writes);

/* Notes that `address` leads to `size` bytes, if those are neighbours in a struct in memory. */
void gb_part_bind(gb_part *address, const gb_part *size, uint32_t least_size);

/* Notes that a part of memory is an index into `variable`, an array of the heap. */
void gb_part_index_heap(gb_tracer *tracer, gb_part *part, const gb_spirv_definition *variable);

#endif
