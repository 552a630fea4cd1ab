/* Finding and loading a shader's modules. */
#include <errno.h>
#include <stdlib.h>
#include <string.h>

#include "base/text.h"
#include "wgsl/parse/files.h"
#include "wgsl/source.h"

/* An attempt to open a module. */
typedef struct opening {
    wgsl_module *module; /* null if it failed */
    grebe_result result;
    const char *reason;
    bool absent; /* so another spelling is worth a try */
} opening;

static opening open_file(wgsl_program *program, const char *path, const char *spelling) {
    wgsl_file file;
    int error = gb_wgsl_read_file(spelling, WGSL_MAX_SOURCE_SIZE, &file);
    free(program->file_text);
    program->file_text = file.text;
    if (error) {
        grebe_result result =
            error == ENOMEM ? GREBE_ERROR_OUT_OF_HOST_MEMORY : GREBE_ERROR_NOT_FOUND;
        return (opening){NULL, result, strerror(error),
                         error == ENOENT || error == ENOTDIR || error == EISDIR};
    }
    if (file.identity[1] == 0)
        return (opening){gb_wgsl_add_module(program, path, file.text, file.size)};
    void **slot =
        gb_map_slot(program->arena, &program->modules_by_file, file.identity, sizeof file.identity);
    if (!*slot)
        *slot = gb_wgsl_add_module(program, path, file.text, file.size);
    return (opening){*slot};
}

static opening open_with_callback(wgsl_program *program, const char *path) {
    const grebe_wgsl_reader *reader = &program->desc->reader;
    const char *text = NULL;
    size_t size = 0;
    grebe_result result = reader->callback(path, &text, &size, reader->user);
    if (result == GREBE_OK && !text && size > 0)
        return (opening){NULL, GREBE_ERROR_INVALID_ARGUMENT, "the reader gave a size but no text"};
    if (result != GREBE_OK)
        return (opening){NULL, result, grebe_result_name(result), result == GREBE_ERROR_NOT_FOUND};
    return (opening){gb_wgsl_add_module(program, path, text, size)};
}

static void **path_slot(wgsl_program *program, const char *path) {
    return gb_map_slot(program->arena, &program->modules_by_path, path, strlen(path));
}

/* `spelling` is the same path as it was given, in which ".." after a link means what the user's
 * shell takes it to mean. */
static opening open_module(wgsl_program *program, const char *path, const char *spelling) {
    void **slot = path_slot(program, path);
    if (*slot)
        return (opening){*slot};
    opening opened = program->desc->reader.callback ? open_with_callback(program, path)
                                                    : open_file(program, path, spelling);
    *slot = opened.module;
    return opened;
}

static wgsl_module *open_shader(wgsl_program *program) {
    const grebe_wgsl_desc *desc = program->desc;
    const char *spelling = desc->path ? desc->path : "shader.wgsl";
    const char *path = gb_wgsl_normalize_path(program->arena, spelling);
    if (desc->source) {
        size_t size = desc->source_size ? desc->source_size : strlen(desc->source);
        return *path_slot(program, path) = gb_wgsl_add_module(program, path, desc->source, size);
    }
    opening opened = open_module(program, path, spelling);
    if (!opened.module)
        gb_throw(program->arena, opened.result, "wgsl.cannot-read", "cannot read '%s': %s",
                 spelling, opened.reason);
    return opened.module;
}

/* Whether `specifier` is `name`, or `name` and a slash and more. */
static bool is_under(const char *specifier, const char *name, size_t size) {
    return strncmp(specifier, name, size) == 0 && (specifier[size] == 0 || specifier[size] == '/');
}

static const char *join(gb_arena *arena, const char *folder, const char *rest) {
    return gb_format(arena, "%s/%s", folder[0] ? folder : ".", rest);
}

/* Returns the specifier's path under the package with the longest name that fits, or null. */
static const char *package_path(wgsl_program *program, const char *specifier) {
    const grebe_wgsl_package *best = NULL;
    size_t best_size = 0;
    for (size_t i = 0; i < program->desc->package_count; i++) {
        const grebe_wgsl_package *package = &program->desc->packages[i];
        size_t size = strlen(package->name);
        size -= size > 0 && package->name[size - 1] == '/';
        if (size > best_size && is_under(specifier, package->name, size)) {
            best = package;
            best_size = size;
        }
    }
    return best ? join(program->arena, best->folder, specifier + best_size) : NULL;
}

static const char *import_path(wgsl_program *program, const wgsl_module *importer,
                               const wgsl_import *import) {
    const char *specifier = import->specifier;
    if (is_under(specifier, ".", 1) || is_under(specifier, "..", 2))
        return gb_format(program->arena, "%s/../%s", importer->path, specifier);
    if (specifier[0] == '/' || specifier[0] == 0)
        gb_wgsl_fail(program, import->span, "wgsl.invalid-import",
                     "an import's path must start with './', '../', '@/' or a package's name");
    if (is_under(specifier, "@", 1)) {
        if (!program->desc->root)
            gb_wgsl_fail_with(program, GREBE_ERROR_NOT_FOUND, import->span, "wgsl.no-root",
                              "'@/' stands for the root folder, but none is set; give one with "
                              "--root or grebe_wgsl_desc.root");
        return join(program->arena, program->desc->root, specifier + 1);
    }
    const char *path = package_path(program, specifier);
    if (!path)
        gb_wgsl_fail_with(program, GREBE_ERROR_NOT_FOUND, import->span, "wgsl.unknown-package",
                          "'%s' is in no known package; give its folder with --package NAME=DIR or "
                          "grebe_wgsl_desc.packages, or start a relative path with './'",
                          specifier);
    return path;
}

static wgsl_module *open_import(wgsl_program *program, const wgsl_module *importer,
                                const wgsl_import *import) {
    static const char *const endings[] = {"", ".wgsl", "/index.wgsl"};
    gb_arena *arena = program->arena;
    const char *base = gb_wgsl_normalize_path(arena, import_path(program, importer, import));
    for (size_t i = 0; i < GB_COUNT(endings); i++) {
        const char *path =
            gb_wgsl_normalize_path(arena, gb_format(arena, "%s%s", base, endings[i]));
        opening opened = open_module(program, path, path);
        if (opened.module)
            return opened.module;
        if (!opened.absent)
            gb_wgsl_fail_with(program, opened.result, import->span, "wgsl.cannot-read",
                              "cannot read '%s': %s", path, opened.reason);
    }
    gb_wgsl_fail_with(program, GREBE_ERROR_NOT_FOUND, import->span, "wgsl.import-not-found",
                      "cannot find '%s', as it is or with '.wgsl' or '/index.wgsl' added", base);
}

static _Noreturn void refuse_cycle(wgsl_program *program, const wgsl_import *import) {
    gb_text chain = {program->arena};
    const wgsl_module *module = import->module;
    do {
        gb_text_format(&chain, "%s -> ", module->path);
        module = module->imports.items[module->next_import - 1].module;
    } while (module != import->module);
    gb_wgsl_fail(program, import->span, "wgsl.import-cycle", "imports form a cycle: %s%s",
                 gb_text_string(&chain), module->path);
}

static wgsl_module *begin_module(wgsl_program *program, wgsl_module *module,
                                 wgsl_module *importer) {
    module->loading = true;
    module->importer = importer;
    gb_wgsl_parse_module(program, module);
    return module;
}

/* Depth first, with `importer` in place of a stack. */
void gb_wgsl_load_modules(wgsl_program *program) {
    wgsl_module *module = begin_module(program, open_shader(program), NULL);
    while (module) {
        if (module->next_import == module->imports.count) {
            gb_wgsl_bind_names(program, module);
            module->loading = false;
            module = module->importer;
            continue;
        }
        wgsl_import *import = &module->imports.items[module->next_import++];
        size_t count = program->modules.count;
        import->module = open_import(program, module, import);
        if (import->module->loading)
            refuse_cycle(program, import);
        if (program->modules.count > WGSL_MAX_MODULES)
            gb_wgsl_fail_with(program, GREBE_ERROR_LIMIT, import->span, "wgsl.too-many-modules",
                              "a shader may have at most %d modules", WGSL_MAX_MODULES);
        if (program->modules.count > count)
            module = begin_module(program, import->module, module);
    }
}
