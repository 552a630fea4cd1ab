/* Host structs described in JSON. */
#ifndef TOOLS_SCHEMA_H
#define TOOLS_SCHEMA_H

#include <grebe/layout.h>

#include "support.h"

/* Returns a schema for the caller to destroy, or prints why not and returns null. */
grebe_schema *read_schema(pool *memory, const char *path);

#endif
