#include "spirv/shaders.h"

const char *const slang_modules[13] = {
    "reflect_phy_storage_buffer_used_2",
    "reflect_phy_storage_buffer_used_3",
    "reflect_pointer_in_struct",
    "reflect_pointer_in_struct_2",
    "reflect_push_constant_basic_2",
    "reflect_push_constant_basic_3",
    "samples_render.vert",
    "samples_update_vbo.comp",
    "sascha_bufferdeviceaddress_cube.vert",
    "sascha_descriptorheapuntyped_cube.frag",
    "sascha_descriptorheapuntyped_cube.vert",
    "sascha_raytracinggltf_closesthit.rchit",
    "sascha_raytracingtextures_closesthit.rchit",
};

static const char glsl_preamble[] = "#version 460\n"
                                    "#extension GL_EXT_buffer_reference2 : require\n"
                                    "#extension GL_EXT_scalar_block_layout : require\n"
                                    "#extension GL_EXT_nonuniform_qualifier : require\n"
                                    "#extension GL_EXT_samplerless_texture_functions : require\n"
                                    "#extension GL_EXT_shader_explicit_arithmetic_types : require\n"
                                    "#extension GL_EXT_fragment_shader_barycentric : enable\n";

static void *kept[1024];
static size_t kept_count;

static void free_kept(void) {
    while (kept_count)
        free(kept[--kept_count]);
}

binary load_binary(const char *path) {
    binary module;
    module.words = (uint32_t *)read_whole_file(path, &module.size);
    assert_true(kept_count < GB_COUNT(kept));
    if (kept_count == 0)
        assert_int_equal(atexit(free_kept), 0);
    kept[kept_count++] = module.words;
    return module;
}

static const char *scratch_file(const char *name) {
    static char path[256];
    (void)snprintf(path, sizeof path, "%s/%s", scratch_folder(), name);
    return path;
}

/* Runs a command in the scratch folder, where "in" holds `input`, and returns what it printed. */
static char *run_tool(const char *command, const void *input, size_t size) {
    write_whole_file(scratch_file("in"), input, size);
    char *output;
    int status = run_shell(&output, "cd '%s' && %s 2>&1", scratch_folder(), command);
    if (status == 127) {
        free(output);
        skip_without("glslang and SPIRV-Tools");
        return NULL;
    }
    if (status != 0)
        fail_msg("%s failed:\n%s", command, output);
    return output;
}

static binary make_binary(const char *command, const void *input, size_t size) {
    free(run_tool(command, input, size));
    return load_binary(scratch_file("out"));
}

binary compile_glsl_with(const char *stage, const char *options, const char *source) {
    char command[256];
    (void)snprintf(command, sizeof command, "glslangValidator %s -S %s -o out in", options, stage);
    static char text[1 << 20];
    int length = snprintf(text, sizeof text, "%s%s\n", glsl_preamble, source);
    assert_true(length > 0 && (size_t)length < sizeof text);
    return make_binary(command, text, (size_t)length);
}

binary compile_glsl(const char *stage, const char *source) {
    return compile_glsl_with(stage, "--target-env vulkan1.3", source);
}

binary assemble(const char *source) {
    return make_binary("spirv-as --target-env vulkan1.3 -o out in", source, strlen(source));
}

binary strip_names(binary module) {
    return make_binary("spirv-opt --skip-validation --strip-debug -o out in", module.words,
                       module.size);
}

void assert_valid_spirv(const uint32_t *words, size_t size) {
    free(run_tool("spirv-val --target-env vulkan1.3 in", words, size));
}

char *disassemble(const uint32_t *words, size_t size) {
    return run_tool("spirv-dis --no-indent in", words, size);
}

binary load_slang_module(const char *name) {
    char relative[256];
    (void)snprintf(relative, sizeof relative, "spirv/%s.spv", name);
    return load_binary(shared_path(relative));
}
