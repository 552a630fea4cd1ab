/* Reading WGSL: a shader and the modules that it imports, from files or from memory. */
#ifndef GREBE_WGSL_H
#define GREBE_WGSL_H

#include "reflection.h"

#ifdef __cplusplus
extern "C" {
#endif

/* Supplies the text of modules. With no callback, files are read. */
typedef struct grebe_wgsl_reader {
    /* Gives the UTF-8 text at `path` and returns GREBE_OK, or returns GREBE_ERROR_NOT_FOUND, after
     * which an import's next spelling is tried. Any other result ends the call with that result.
     * `path` has forward slashes and no "." or inner ".." parts. The text needs no terminator, and
     * is copied before the next read. */
    grebe_result (*callback)(const char *path, const char **text, size_t *size, void *user);
    void *user;
} grebe_wgsl_reader;

/* Makes `import ... from "NAME"` and `from "NAME/more"` look in a folder. */
typedef struct grebe_wgsl_package {
    const char *name; /* such as "noise" or "@vgpu/wgsl-std" */
    const char *folder;
} grebe_wgsl_package;

/* Where a shader comes from. Set `path`, `source` or both. */
typedef struct grebe_wgsl_desc {
    const char *path;   /* names the shader and anchors its imports; default "shader.wgsl" */
    const char *source; /* UTF-8 text; if null, `path` is read */
    size_t source_size; /* in bytes; if 0, `source` ends at a zero byte */
    const char *root;   /* the folder that "@/" stands for in an import */
    const grebe_wgsl_package *packages;
    size_t package_count;
    grebe_wgsl_reader reader;
    const grebe_log *log;
} grebe_wgsl_desc;

/* Reflects the structs, bindings and overrides of a shader and of every module that it imports,
 * and the shader's entry points. Function bodies are skipped, so they need not compile. The caller
 * owns the result, which keeps nothing of `desc`, and frees it with grebe_reflection_destroy. Any
 * thread. Fails with GREBE_ERROR_NOT_FOUND if the shader or an import cannot be read,
 * GREBE_ERROR_INVALID_SHADER for an error in the text, or GREBE_ERROR_LIMIT; a message about the
 * text has a location. A struct member whose type has no layout is not an error: that struct is
 * not `complete`. */
GREBE_API grebe_result grebe_wgsl_reflect(const grebe_wgsl_desc *desc,
                                          grebe_reflection **reflection);

#ifdef __cplusplus
}
#endif

#endif
