#include "shaders.h"

#include <grebe/spirv.h>
#include <jansson.h>
#include <string.h>
#include <sys/stat.h>

typedef struct merger {
    pool *memory;
    json_t *seen; /* serves as a map from what has been listed to where */
    const grebe_type **structs;
    grebe_entry_point *entry_points;
    grebe_binding *bindings;
    grebe_override *overrides;
    const char **modules;
    grebe_reflection all;
} merger;

static const char *const spirv[] = {".spv", NULL};

static bool has_extension(const char *path, const char *const *extensions) {
    const char *extension = strrchr(path, '.');
    for (; extension && *extensions; extensions++) {
        if (strcmp(extension, *extensions) == 0)
            return true;
    }
    return false;
}

bool is_a_shader(const char *path, const grebe_reflection *all) {
    struct stat output;
    if (stat(path, &output) != 0 || !S_ISREG(output.st_mode))
        return false;
    for (size_t i = 0; i < all->module_count; i++) {
        struct stat input;
        if (stat(all->modules[i], &input) == 0 && input.st_dev == output.st_dev &&
            input.st_ino == output.st_ino)
            return true;
    }
    return false;
}

grebe_wgsl_desc describe_wgsl(const arguments *given, shader_file file) {
    return (grebe_wgsl_desc){
        .path = file.path,
        .source = file.bytes,
        .source_size = file.size,
        .root = given->options[OPTION_ROOT],
        .packages = given->packages,
        .package_count = given->package_count,
    };
}

shader_file read_shader(const arguments *given, const char *path) {
    shader_file file = {path};
    file.bytes = read_file(given->memory, path, &file.size);
    /* An empty file is valid WGSL, and also what a failed compiler leaves behind. */
    file.is_spirv = file.bytes && (grebe_is_spirv(file.bytes, file.size) ||
                                   (file.size < sizeof(uint32_t) && has_extension(path, spirv)));
    return file;
}

void explain_language(const char *path) {
    static const char *const other_languages[] = {".glsl", ".vert",  ".frag",  ".comp",
                                                  ".hlsl", ".slang", ".metal", NULL};
    if (has_extension(path, other_languages))
        print_error("'%s' was read as WGSL; compile other languages to SPIR-V first", path);
    else if (has_extension(path, spirv))
        print_error("'%s' was read as WGSL, because it does not start as SPIR-V does", path);
}

grebe_reflection *reflect_shader(const arguments *given, shader_file file) {
    grebe_reflection *reflection = NULL;
    if (file.is_spirv) {
        grebe_log log = {print_with_path, &file.path};
        grebe_spirv_reflect(&(grebe_spirv_desc){file.bytes, file.size, file.path, &log},
                            &reflection);
    } else if (file.bytes) {
        grebe_wgsl_desc desc = describe_wgsl(given, file);
        if (grebe_wgsl_reflect(&desc, &reflection) != GREBE_OK)
            explain_language(file.path);
    }
    return reflection;
}

/* Returns the place that `key` was given earlier, or else gives it `next`. */
static size_t place_of(merger *merge, const char *key, size_t next) {
    const json_t *known = json_object_get(merge->seen, key);
    if (known)
        return (size_t)json_integer_value(known);
    json_object_set_new_nocheck(merge->seen, key, must_have(json_integer((json_int_t)next)));
    return next;
}

#define APPEND(merge, array, count, item)                                                          \
    ((merge)->array =                                                                              \
         pool_grow((merge)->memory, (merge)->array, (merge)->all.count, sizeof *(merge)->array),   \
     (merge)->array[(merge)->all.count++] = (item))

static void merge_structs(merger *merge, const grebe_reflection *one) {
    for (size_t i = 0; i < one->struct_count; i++) {
        const grebe_type *type = one->structs[i];
        const char *key = pool_format(merge->memory, "struct %s %s", type->name, type->module);
        size_t place = place_of(merge, key, merge->all.struct_count);
        /* If any file nests a struct, its size has to be exact. */
        if (place >= merge->all.struct_count)
            APPEND(merge, structs, struct_count, type);
        else if (type->nested)
            merge->structs[place] = type;
    }
}

/* An override does not say which module it is from, so those that are alike count as one. */
static void merge_overrides(merger *merge, const grebe_reflection *one) {
    size_t known = merge->all.override_count;
    for (size_t i = 0; i < one->override_count; i++) {
        const grebe_override *constant = &one->overrides[i];
        const char *key = pool_format(merge->memory, "override %s %s %d %u %d %a", constant->name,
                                      constant->type_name, constant->has_id, constant->id,
                                      constant->has_default, constant->default_value);
        if (place_of(merge, key, merge->all.override_count) >= known)
            APPEND(merge, overrides, override_count, *constant);
    }
}

static void merge_reflection(merger *merge, const grebe_reflection *one) {
    pool *memory = merge->memory;
    size_t known_modules = merge->all.module_count;
    for (size_t i = 0; i < one->module_count; i++) {
        const char *key = pool_format(memory, "module %s", one->modules[i]);
        if (place_of(merge, key, merge->all.module_count) == merge->all.module_count)
            APPEND(merge, modules, module_count, one->modules[i]);
    }
    merge_structs(merge, one);
    for (size_t i = 0; i < one->binding_count; i++) {
        if (place_of(merge, pool_format(memory, "module %s", one->bindings[i].module), 0) >=
            known_modules)
            APPEND(merge, bindings, binding_count, one->bindings[i]);
    }
    for (size_t i = 0; i < one->entry_point_count; i++)
        APPEND(merge, entry_points, entry_point_count, one->entry_points[i]);
    merge_overrides(merge, one);
}

static grebe_reflection merge_all(pool *memory, const shader_set *shaders) {
    if (shaders->count == 1)
        return *shaders->each[0];
    merger merge = {memory, must_have(json_object())};
    for (size_t i = 0; i < shaders->count; i++)
        merge_reflection(&merge, shaders->each[i]);
    json_decref(merge.seen);
    merge.all.structs = merge.structs;
    merge.all.entry_points = merge.entry_points;
    merge.all.bindings = merge.bindings;
    merge.all.overrides = merge.overrides;
    merge.all.modules = merge.modules;
    return merge.all;
}

exit_code with_shaders(const arguments *given, shader_task *task) {
    grebe_reflection **each = NEW(given->memory, grebe_reflection *, given->file_count);
    exit_code code = EXIT_DONE;
    for (size_t i = 0; i < given->file_count; i++) {
        each[i] = reflect_shader(given, read_shader(given, given->files[i]));
        if (!each[i])
            code = EXIT_BAD_INPUT;
    }
    if (code == EXIT_DONE) {
        shader_set shaders = {(const grebe_reflection *const *)each, given->file_count};
        shaders.all = merge_all(given->memory, &shaders);
        code = task(given, &shaders);
    }
    for (size_t i = 0; i < given->file_count; i++)
        grebe_reflection_destroy(each[i]);
    return code;
}
