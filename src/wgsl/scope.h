/* What a name means in a module, or in the function that is being checked. */
#ifndef GB_WGSL_SCOPE_H
#define GB_WGSL_SCOPE_H

#include "wgsl/predeclared.h"

typedef struct wgsl_meaning {
    wgsl_meaning_kind kind;
    unsigned index; /* of something predeclared */
    wgsl_declaration *declaration;
} wgsl_meaning;

/* Returns what the module declares or imports under that name, or null. */
wgsl_declaration *gb_wgsl_find_declaration(const wgsl_module *module, const wgsl_name *name);

/* Returns the namespace that a member node looks into, or null if it is any other node. */
const wgsl_module *gb_wgsl_find_namespace(const wgsl_module *module, const wgsl_node *node);

/* Looks up a name, or a name in a namespace, which fails if that does not export it. Any other
 * node means nothing. */
wgsl_meaning gb_wgsl_look_up(wgsl_program *program, const wgsl_module *module,
                             const wgsl_node *node);

/* Fails because `name`, at `span`, is taken in its scope. */
GB_COLD _Noreturn void gb_wgsl_refuse_redeclaration(wgsl_program *program, const wgsl_name *name,
                                                    wgsl_span span,
                                                    const wgsl_declaration *earlier);

/* Returns "a -> b -> a", for a path of declarations that has come to `again` a second time. */
const char *gb_wgsl_cycle_text(wgsl_program *program, const wgsl_declarations *path,
                               const wgsl_declaration *again);

/* Returns "'name' is not declared", and the nearest name that is. */
const char *gb_wgsl_undeclared_text(wgsl_program *program, const wgsl_module *module,
                                    const char *name);

/* Fails because the node is undeclared, or means something other than `wanted`. */
_Noreturn void gb_wgsl_refuse_meaning(wgsl_program *program, const wgsl_module *module,
                                      const wgsl_node *node, const char *wanted);

#endif
