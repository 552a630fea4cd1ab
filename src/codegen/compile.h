/* Compiling several modules from one reading of a shader. */
#ifndef GB_CODEGEN_COMPILE_H
#define GB_CODEGEN_COMPILE_H

#include "base/arena.h"

#include <grebe/wgsl.h>

/* A module that is wanted, and then its code. */
typedef struct gb_module_request {
    const char *entry; /* if null, the only entry point of `stage` */
    grebe_stage stage; /* GREBE_STAGE_OTHER for any; with no `entry`, for all of them */
    bool line_info;
    const void *code;
    size_t size;
    const bool *bindings_used; /* if there is a reflection */
} gb_module_request;

/* Puts the code, and the reflection unless that is null, in `results`. Called within a run of that
 * arena, which it escapes from on failure. */
void gb_compile(gb_arena *results, const grebe_wgsl_desc *desc, gb_module_request *requests,
                size_t count, grebe_reflection *reflection);

#endif
