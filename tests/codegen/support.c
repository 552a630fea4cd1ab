#include "codegen/support.h"

#include <jansson.h>
#include <spirv-tools/libspirv.h>

static void assert_valid(const grebe_compiled *compiled, const char *path) {
    static spv_context context;
    if (!context)
        context = spvContextCreate(SPV_ENV_VULKAN_1_3);
    spv_diagnostic diagnostic = NULL;
    if (spvValidateBinary(context, compiled->code, compiled->size / 4, &diagnostic) != SPV_SUCCESS)
        fail_msg("%s: %s", path, diagnostic->error);
}

grebe_compiled *compile_valid(grebe_compile_desc desc) {
    static captured messages;
    const char *path = desc.wgsl.path ? desc.wgsl.path : desc.wgsl.source;
    desc.wgsl.log = capture(&messages);
    grebe_compiled *compiled;
    if (grebe_compile(&desc, &compiled) != GREBE_OK)
        fail_msg("%.2000s:%u: %s", path, messages.line, messages.text);
    assert_valid(compiled, path);
    return compiled;
}

grebe_compiled *compile_text(const char *source) {
    return compile_valid((grebe_compile_desc){{.source = source}});
}

size_t count_instructions(const grebe_compiled *compiled, uint32_t opcode, int64_t first) {
    const uint32_t *words = compiled->code;
    size_t count = 0;
    for (size_t at = 5; at < compiled->size / 4; at += words[at] >> 16)
        count += (words[at] & 0xffff) == opcode && (first < 0 || words[at + 1] == first);
    return count;
}

size_t visit_corpus(void (*visit)(const grebe_wgsl_desc *desc,
                                  const grebe_reflection *reflection)) {
    static const char *const folders[] = {"corpus", "traps", "imports"};
    size_t entry_count = 0;
    for (size_t i = 0; i < GB_COUNT(folders); i++) {
        char root[1024], package_folder[2048], path[2048];
        (void)snprintf(root, sizeof root, "%s/%s", shared_path("wgsl"), folders[i]);
        (void)snprintf(package_folder, sizeof package_folder, "%s/packages/wgsl-std/src", root);
        (void)snprintf(path, sizeof path, "%s/expected.json", root);
        json_t *files = json_load_file(path, 0, NULL);
        assert_non_null(files);
        for (void *at = json_object_iter(files); at; at = json_object_iter_next(files, at)) {
            (void)snprintf(path, sizeof path, "%s/%s", root, json_object_iter_key(at));
            grebe_wgsl_package package = {"@vgpu/wgsl-std", package_folder};
            grebe_wgsl_desc desc = {.path = path, .packages = &package, .package_count = 1};
            grebe_reflection *reflection;
            assert_int_equal(grebe_wgsl_reflect(&desc, &reflection), GREBE_OK);
            if (reflection->entry_point_count > 0)
                visit(&desc, reflection);
            entry_count += reflection->entry_point_count;
            grebe_reflection_destroy(reflection);
        }
        json_decref(files);
    }
    return entry_count;
}
