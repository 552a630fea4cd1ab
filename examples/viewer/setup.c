/* Creating the renderer's pipelines, textures and memory. */
#include "common/camera.h"
#include "renderer.h"

enum {
    SKY_SIZE = 256,
    SHADOW_SIZE = 2048
};

/* The shader's DrawArgs is checked against Grebe's own struct, which is what the GPU will read. */
typedef CullJob CheckedCullJob;
GREBE_LAYOUT(CheckedCullJob, to_clip, GREBE_POINTER(scene, Scene),
             GREBE_POINTER(draws, grebe_draw_indexed_args), GREBE_POINTER(count, uint32_t), _pad0);

grebe_shader viewer_shader(const char *entry, const grebe_layout *root) {
    return (grebe_shader){viewer_wgsl, sizeof viewer_wgsl, .entry = entry, .root = root};
}

static grebe_pipeline compute_pipeline(grebe_device *device, const char *entry,
                                       const grebe_layout *root) {
    grebe_compute_desc desc = {viewer_shader(entry, root), .name = entry};
    grebe_pipeline pipeline;
    check(grebe_compute_pipeline_create(device, &desc, &pipeline));
    return pipeline;
}

/* With no fragment stage it is for the shadow map. */
static grebe_pipeline graphics_pipeline(grebe_device *device, const char *vertex,
                                        const char *fragment) {
    grebe_graphics_desc desc = {viewer_shader(vertex, GREBE_LAYOUT_OF(Scene)),
                                .depth_format = DEPTH_FORMAT, .name = vertex};
    if (fragment) {
        desc.fragment = viewer_shader(fragment, GREBE_LAYOUT_OF(Scene));
        desc.colors[0].format = APP_FORMAT;
        desc.sample_count = SAMPLE_COUNT;
    }
    grebe_pipeline pipeline;
    check(grebe_graphics_pipeline_create(device, &desc, &pipeline));
    return pipeline;
}

/* Returns a view of the cube. Its last mips serve as ambient light. */
static uint32_t create_sky(grebe_device *device, grebe_commands *commands, grebe_vec3f sun) {
    grebe_texture_desc desc = {GREBE_SHAPE_CUBE,
                               GREBE_FORMAT_RGBA16_FLOAT,
                               SKY_SIZE,
                               SKY_SIZE,
                               .mip_count = GREBE_ALL_MIPS,
                               .usage = GREBE_USAGE_SAMPLED | GREBE_USAGE_STORAGE,
                               .name = "sky"};
    grebe_texture sky;
    uint32_t cube = 0;
    uint32_t faces = 0;
    check(grebe_texture_create(device, &desc, &sky));
    check(grebe_view_create(device, sky, NULL, &cube));
    check(grebe_view_create(device, sky, &(grebe_view_desc){GREBE_SHAPE_2D_ARRAY}, &faces));

    grebe_pipeline paint = compute_pipeline(device, "paint_sky", GREBE_LAYOUT_OF(SkyJob));
    grebe_set_pipeline(commands, paint);
    grebe_dispatch(commands, GREBE_ARGS(commands, SkyJob, sun, faces), SKY_SIZE / 8, SKY_SIZE / 8,
                   6);
    grebe_barrier(commands, GREBE_SYNC_COMPUTE, GREBE_SYNC_COPY);
    grebe_generate_mips(commands, sky);
    check(grebe_pipeline_destroy(device, paint));
    check(grebe_view_destroy(device, faces));
    return cube;
}

static void create_shadow_map(renderer *self, grebe_device *device) {
    grebe_texture_desc desc = {.format = DEPTH_FORMAT,
                               .width = SHADOW_SIZE,
                               .height = SHADOW_SIZE,
                               .usage = GREBE_USAGE_TARGET | GREBE_USAGE_SAMPLED,
                               .name = "shadow map"};
    grebe_sampler_desc comparison = {.wrap_u = GREBE_WRAP_CLAMP,
                                     .wrap_v = GREBE_WRAP_CLAMP,
                                     .compare = GREBE_COMPARE_LESS_EQUAL};
    check(grebe_texture_create(device, &desc, &self->shadow_map));
    check(grebe_view_create(device, self->shadow_map, NULL, &self->scene.shadow));
    check(grebe_sampler_create(device, &comparison, &self->scene.shadow_sampler));
    self->scene.to_shadow =
        orthographic(look_at(scale(self->scene.sun, 80), (grebe_vec3f){0}), 32, 160);
}

renderer renderer_create(grebe_device *device, grebe_commands *commands, gpu_model model) {
    renderer self = {
        .animate = compute_pipeline(device, "animate", GREBE_LAYOUT_OF(Scene)),
        .cull = compute_pipeline(device, "cull", GREBE_LAYOUT_OF(CheckedCullJob)),
        .shadow = graphics_pipeline(device, "cast_shadow", NULL),
        .models = graphics_pipeline(device, "place_model", "shade_model"),
        .backdrop = graphics_pipeline(device, "place_backdrop", "shade_backdrop"),
        .indices = model.indices,
        .scene = {.sun = normalize((grebe_vec3f){-0.55F, 0.7F, 0.6F}),
                  .model = model.model,
                  .instance_count = INSTANCE_COUNT},
    };
    self.scene.sky = create_sky(device, commands, self.scene.sun);
    create_shadow_map(&self, device);
    check(grebe_sampler_create(device, &(grebe_sampler_desc){.anisotropy = 4},
                               &self.scene.material_sampler));

    grebe_memory instances;
    check(grebe_malloc(device, INSTANCE_COUNT * sizeof(Instance), GREBE_MEMORY_DEVICE, &instances));
    check(grebe_malloc(device, sizeof(grebe_draw_indexed_args[VIEWPOINT_COUNT][INSTANCE_COUNT]),
                       GREBE_MEMORY_DEVICE, &self.draws));
    check(
        grebe_malloc(device, sizeof(uint32_t[VIEWPOINT_COUNT]), GREBE_MEMORY_DEVICE, &self.counts));
    check(grebe_malloc(device, self.counts.size, GREBE_MEMORY_READBACK, &self.counts_seen));
    memset(self.counts_seen.cpu, 0, self.counts_seen.size);
    self.scene.instances = instances.gpu;

    self.panel = (panel_state){
        .instance_count = INSTANCE_COUNT, .drawn = self.counts_seen.cpu, .pixel_error = 0.75F};
    for (int i = 0; i < TIMER_COUNT && grebe_query_device(device)->capabilities.timers; i++)
        check(grebe_timer_create(device, &self.panel.timers[i]));
    return self;
}
