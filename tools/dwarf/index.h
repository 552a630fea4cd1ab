/* Finding structs by name in a file's debug information. */
#ifndef TOOLS_DWARF_INDEX_H
#define TOOLS_DWARF_INDEX_H

#include <elfutils/libdwfl.h>

#include "support.h"

/* A struct, a typedef or a namespace. */
typedef struct named_die {
    const char *name;
    const struct named_die *scope;
    struct named_die *next; /* in its bucket */
    Dwarf_Die die;
} named_die;

typedef struct type_index {
    pool *memory;
    Dwfl *session;
    named_die **buckets;
    named_die *spare; /* allocated but not yet used */
    size_t spare_count;
    bool has_units, has_locals;
} type_index;

/* Prints why not if the file has no debug information to read. Close the index either way. */
exit_code open_index(pool *memory, const char *path, type_index *index);
void close_index(type_index *index);

/* Returns the first of a name's definitions, or the one after `previous`, and yields the struct.
 * Returns null when there are no more. The same struct may come several times. */
const named_die *find_definition(type_index *index, const char *name, const named_die *previous,
                                 Dwarf_Die *definition);

const char *qualified_name(pool *memory, const named_die *entry);

/* Follows an entry's DW_AT_type, through typedefs and qualifiers. */
bool type_of(Dwarf_Die *entry, Dwarf_Die *type);

/* Returns the name of the innermost typedef that type_of passes through, or null. */
const char *typedef_name_of(Dwarf_Die *entry);

bool is_record(Dwarf_Die *type);

#endif
