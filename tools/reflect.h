/* What the two forms of `grebe reflect` share. */
#ifndef TOOLS_REFLECT_H
#define TOOLS_REFLECT_H

#include "support.h"

const char *binding_kind_name(grebe_binding_kind kind);

void print_reflection_json(pool *memory, const grebe_reflection *reflection);

#endif
