/* Checking structs, and giving types their layouts. */
#ifndef GB_WGSL_LAYOUTS_H
#define GB_WGSL_LAYOUTS_H

#include "wgsl/expression.h"

/* Checks a struct's members and lays them out, as far as they are host-shareable. */
void gb_wgsl_check_struct(wgsl_checker *checker, const wgsl_declaration *declaration);

/* Returns a type's layout, in `program->results`. If the type is not host-shareable, that is an
 * incomplete struct or of the unknown kind. */
grebe_type *gb_wgsl_layout(wgsl_program *program, wgsl_type *type);

/* Gives each pointer's layout its pointee, which may be laid out after it. */
void gb_wgsl_link_pointers(wgsl_program *program);

/* Returns a copy of a name in `program->results`. */
static inline const char *wgsl_keep_name(wgsl_program *program, const wgsl_name *name) {
    return gb_copy(program->results, name->text, name->size);
}

#endif
