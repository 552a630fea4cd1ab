/* A shader with the modules that it imports, and the phases that it goes through. Everything lives
 * in the program's arena, and the first error ends the arena's run. */
#ifndef GB_WGSL_PROGRAM_H
#define GB_WGSL_PROGRAM_H

#include <grebe/wgsl.h>

#include "base/arena.h"
#include "base/map.h"
#include "wgsl/syntax.h"

/* docs/wgsl.md lists these. */
enum {
    WGSL_MAX_SOURCE_SIZE = 64 << 20, /* of all modules together */
    WGSL_MAX_MODULES = 4096,
    WGSL_MAX_NESTING = 256, /* of blocks, brackets and unary operators together */
    WGSL_MAX_EXPRESSION_HEIGHT = 1024,
    WGSL_MAX_TYPE_DEPTH = 255,
    WGSL_MAX_SCALARS = 1 << 22, /* in a value, or in a variable that no buffer holds */
    WGSL_MAX_STEPS = 1 << 22,   /* and one for each byte of text: see gb_wgsl_spend */
};

typedef enum wgsl_extension {
    WGSL_EXTENSION_CLIP_DISTANCES,
    WGSL_EXTENSION_DUAL_SOURCE_BLENDING,
    WGSL_EXTENSION_F16,
    WGSL_EXTENSION_BINDLESS,
    WGSL_EXTENSION_PRIMITIVE_INDEX,
    WGSL_EXTENSION_SUBGROUP_SIZE_CONTROL,
    WGSL_EXTENSION_SUBGROUPS,
    WGSL_EXTENSION_COUNT,
} wgsl_extension;

/* `name as local` in an import, or with no `name`, `* as local`. */
typedef struct wgsl_imported_name {
    wgsl_name *name, *local;
    wgsl_span span, local_span;
} wgsl_imported_name;

typedef struct wgsl_import {
    const char *specifier;
    wgsl_span span; /* of the specifier */
    GB_ARRAY(wgsl_imported_name) names;
    wgsl_module *module;
} wgsl_import;

struct wgsl_module {
    const char *path;
    const char *text; /* terminated, well-formed UTF-8 with no byte order mark */
    uint32_t size;
    uint32_t start; /* the position of its first byte */
    GB_ARRAY(wgsl_import) imports;
    wgsl_declaration *declarations;
    gb_map scope; /* from a wgsl_name's address to its declaration, imported or not */
    /* What follows `array<` in bodies that were skipped */
    GB_ARRAY(wgsl_node *) body_elements;

    /* While its imports are being loaded */
    bool loading;
    size_t next_import;
    wgsl_module *importer;
};

/* A declaration in a function, and what its name meant there before it. */
typedef struct wgsl_local {
    wgsl_declaration *declaration, *hidden;
} wgsl_local;

/* An entry point, and what the shader calls it. */
typedef struct wgsl_entry_name {
    const wgsl_name *name;
    wgsl_declaration *declaration;
} wgsl_entry_name;

typedef struct wgsl_program {
    gb_arena *arena;
    gb_arena *results; /* holds layouts and paths, which a reflection keeps */
    const grebe_wgsl_desc *desc;
    /* Function bodies are skipped, and a type that is undeclared or out of place is not an error
     * until its layout or a value of it is needed. */
    bool reflecting;

    GB_ARRAY(wgsl_module *) modules; /* the shader's own first */
    gb_map modules_by_path, modules_by_file;
    char *file_text; /* from malloc: the file that is being loaded */
    uint32_t source_size;
    bool extensions[WGSL_EXTENSION_COUNT]; /* enabled by any module */

    wgsl_name **name_buckets;
    uint32_t name_count, name_bucket_count;
    uint32_t suggestion_searches;

    struct wgsl_type *numeric_types[WGSL_SCALAR_COUNT][4][4]; /* by columns and rows, less 1 */
    gb_map types_by_key;
    GB_ARRAY(struct wgsl_type *) types; /* by their `id` */
    gb_map conversions;                 /* of constant arrays, so that each is made once */

    wgsl_declarations ordered;              /* each after what it uses outside function bodies */
    GB_ARRAY(wgsl_entry_name) entry_points; /* those that the shader imports, then its own */
    GB_ARRAY(wgsl_local) locals;            /* in scope, innermost last */
    gb_map override_ids;
    const struct wgsl_root *root; /* see gb_wgsl_generated_root */
    GB_ARRAY(struct wgsl_type *) laid_out_pointers;
} wgsl_program;

/* Runs once the program's module-scope declarations are checked. */
typedef void wgsl_program_task(wgsl_program *program, void *context);

/* Loads, parses and checks what `desc` names, runs `task` and frees the program. Called within a
 * run of `results`, which it escapes from on failure. */
void gb_wgsl_run(gb_arena *results, const grebe_wgsl_desc *desc, bool reflecting,
                 wgsl_program_task *task, void *context);

/* The phases, in order. Loading parses each module. */
void gb_wgsl_load_modules(wgsl_program *program);
void gb_wgsl_parse_module(wgsl_program *program, wgsl_module *module);
void gb_wgsl_bind_names(wgsl_program *program, wgsl_module *module);
void gb_wgsl_order_declarations(wgsl_program *program);
void gb_wgsl_check_declarations(wgsl_program *program);

/* Fills in a reflection, in `program->results`. */
void gb_wgsl_fill_reflection(wgsl_program *program, grebe_reflection *reflection);

/* Report an error at `span` and end the run, with GREBE_ERROR_INVALID_SHADER or with `result`. */
GB_COLD GB_PRINTF(4, 5) _Noreturn void gb_wgsl_fail(wgsl_program *program, wgsl_span span,
                                                    const char *id, const char *format, ...);
GB_COLD GB_PRINTF(5, 6) _Noreturn void gb_wgsl_fail_with(wgsl_program *program, grebe_result result,
                                                         wgsl_span span, const char *id,
                                                         const char *format, ...);

grebe_location gb_wgsl_locate(const wgsl_program *program, wgsl_span span);

/* Returns "file:line:column", for a message that mentions a second place. */
const char *gb_wgsl_place(wgsl_program *program, wgsl_span span);

/* Fails unless the extension is enabled. `what` names the thing that needs it. */
void gb_wgsl_require(wgsl_program *program, wgsl_extension extension, wgsl_span span,
                     const char *what);

#endif
