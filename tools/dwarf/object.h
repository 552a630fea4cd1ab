/* Host structs as a compiler laid them out, read from DWARF. */
#ifndef TOOLS_DWARF_OBJECT_H
#define TOOLS_DWARF_OBJECT_H

#include "support.h"

typedef struct object_struct {
    const grebe_type *layout;
    const char **notes; /* that may explain a verdict other than a match */
    size_t note_count;
} object_struct;

typedef struct object_request {
    const char *path;
    const char *name;   /* may have namespaces before it; null to go by the shader's name */
    const char *prefix; /* that the host puts before the shader's names; may be null */
    const grebe_type *shader;
} object_request;

/* Reads a struct into `memory`, or prints why not. C has no type for a device pointer, so the
 * shader says which 64-bit integers are pointers, and each points to the host struct that has the
 * name of the shader's. */
exit_code read_object_struct(pool *memory, const object_request *request, object_struct *host);

#endif
