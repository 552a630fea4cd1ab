/* Catching drift between host structs and WGSL at start-up, with no GPU.
 *
 * Two modules each declare a `Params`. A C struct mirrors one and matches. A structured uniform
 * mirrors the other, which has since gained a member. Built with GREBE_NO_CHECKS, this program
 * links neither the checker nor the WGSL front end. */
#include <grebe/layout.h>
#include <grebe/uniform.h>
#include <grebe/wgsl.h>
#include <stdio.h>
#include <string.h>

typedef struct Background {
    grebe_vec3f horizon;
    float exposure;
} Background;
GREBE_LAYOUT(Background, horizon, exposure);

static const grebe_uniform_field glass_fields[] = {
    {"viewProj", "mat4x4f"}, {"cameraPos", "vec3f"}, {"time", "f32"},     {"right", "vec3f"},
    {"fov", "f32"},          {"up", "vec3f"},        {"aspect", "f32"},   {"forward", "vec3f"},
    {"kind", "u32"},         {"tint", "vec4f"},      {"ascii0", "vec4f"}, {"ascii1", "vec4f"},
};

#ifndef GREBE_NO_CHECKS
static const struct {
    const char *path, *text;
} modules[] = {
    {"shaders/glass/front.wgsl", "import { Params } from '../shared/glass-common.wgsl';\n"
                                 "import { Params as Sky } from '../env/background.wgsl';\n"
                                 "@group(0) @binding(0) var<uniform> params: Params;\n"
                                 "@group(0) @binding(1) var<uniform> sky: Sky;\n"},
    {"shaders/env/background.wgsl", "export struct Params { horizon: vec3f, exposure: f32 }\n"},
    {"shaders/shared/glass-common.wgsl", "export struct Params {\n"
                                         "    viewProj: mat4x4f,\n"
                                         "    cameraPos: vec3f, time: f32,\n"
                                         "    right: vec3f, fov: f32,\n"
                                         "    up: vec3f, aspect: f32,\n"
                                         "    forward: vec3f, kind: u32,\n"
                                         "    tint: vec4f,\n"
                                         "    lightTint: vec4f, // not in glass_fields\n"
                                         "    ascii0: vec4f,\n"
                                         "    ascii1: vec4f,\n"
                                         "}\n"},
};

static grebe_result read_module(const char *path, const char **text, size_t *size, void *user) {
    (void)user;
    for (size_t i = 0; i < sizeof modules / sizeof modules[0]; i++) {
        if (strcmp(path, modules[i].path) == 0) {
            *text = modules[i].text;
            *size = strlen(*text);
            return GREBE_OK;
        }
    }
    return GREBE_ERROR_NOT_FOUND;
}

/* With no log given, each failure prints its message to standard error. */
static bool checks_turn_out_as_told(const grebe_uniform *glass) {
    grebe_reflection *shader;
    grebe_wgsl_desc source = {.path = modules[0].path, .reader = {.callback = read_module}};
    if (grebe_wgsl_reflect(&source, &shader) != GREBE_OK)
        return false;

    grebe_validate_desc desc = {.layout = GREBE_LAYOUT_OF(Background),
                                .reflection = shader,
                                .struct_name = "Params",
                                .module = "background.wgsl"};
    grebe_result background = grebe_validate_uniform_layout(&desc, NULL, NULL);

    desc = (grebe_validate_desc){.host = grebe_uniform_type(glass), .reflection = shader};
    grebe_result bare_name = grebe_validate_uniform_layout(&desc, NULL, NULL);

    desc.module = "shared/glass-common.wgsl";
    grebe_result drifted = grebe_validate_uniform_layout(&desc, NULL, NULL);

    grebe_reflection_destroy(shader);
    return background == GREBE_OK && bare_name == GREBE_ERROR_AMBIGUOUS &&
           drifted == GREBE_ERROR_LAYOUT_MISMATCH;
}
#endif

int main(void) {
    grebe_uniform *glass;
    grebe_uniform_desc desc = {"Params", glass_fields, sizeof glass_fields / sizeof glass_fields[0],
                               NULL, 0};
    if (grebe_uniform_create(&desc, NULL, &glass) != GREBE_OK)
        return 1;
    bool ok = true;
#ifndef GREBE_NO_CHECKS
    ok = checks_turn_out_as_told(glass);
#endif

    /* A name is looked up and its type checked once; each frame only copies bytes. */
    grebe_uniform_slot time;
    ok = ok && grebe_uniform_find(glass, "time", "f32", NULL, &time) == GREBE_OK;
    for (int frame = 0; ok && frame < 60; frame++)
        grebe_uniform_write(glass, time, &(float){(float)frame / 60});

    printf("\nThe uniform, as WGSL:\n%s", grebe_uniform_wgsl(glass));
    grebe_uniform_destroy(glass);
    return ok ? 0 : 1;
}
