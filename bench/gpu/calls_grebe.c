/* The rows of calls.h in Grebe. */
#include "amount.frag.h"
#include "calls.h"
#include "cover.vert.h"
#include "ours.h"

typedef struct scene {
    call_kind kind;
    grebe_device *device;
    grebe_memory inputs, outputs;
    grebe_pipeline compute, graphics[2];
    grebe_texture target, depth, layers, source, destination, chains[CHAINS];
} scene;

#define WORKLOAD(name)                                                                             \
    static void name(grebe_commands *commands, __attribute__((unused)) const scene *all,           \
                     __attribute__((unused)) grebe_address in,                                     \
                     __attribute__((unused)) grebe_address out)

WORKLOAD(dispatch_indirect) {
    EACH_CALL {
        grebe_dispatch_indirect(commands, in + INPUT(roots, i), in + INPUT(dispatches, i));
    }
}

WORKLOAD(draw_plain) {
    EACH_CALL {
        grebe_draw(commands, 0, in + INPUT(roots, i), 3, 1, 0, i);
    }
}

WORKLOAD(draw_indirect) {
    EACH_CALL {
        grebe_draw_indirect(commands, 0, in + INPUT(roots, i),
                            &(grebe_indirect){in + INPUT(draws, i), 1});
    }
}

WORKLOAD(draw_indexed_indirect) {
    EACH_CALL {
        grebe_draw_indexed_indirect(commands, 0, in + INPUT(roots, i),
                                    (grebe_indices){in + INPUT(indices, 0), 3},
                                    &(grebe_indirect){in + INPUT(indexed_draws, i), 1});
    }
}

WORKLOAD(draw_count) {
    EACH_CALL {
        grebe_draw_indexed_indirect(
            commands, 0, in + INPUT(roots, i), (grebe_indices){in + INPUT(indices, 0), 3},
            &(grebe_indirect){in + INPUT(indexed_draws, i), CALLS - i, 0, in + INPUT(counts, i)});
    }
}

WORKLOAD(set_pipeline) {
    EACH_CALL {
        grebe_set_pipeline(commands, all->graphics[i % 2]);
    }
}

WORKLOAD(set_viewport) {
    EACH_CALL {
        grebe_set_viewport(commands, (float)(i % 2 * 2), 0, (float)(1 + i % 2), 1, 0, 1);
    }
}

WORKLOAD(set_scissor) {
    EACH_CALL {
        grebe_set_scissor(commands, (int32_t)(i % 2 * 2), 0, 1 + i % 2, 1);
    }
}

WORKLOAD(set_cull) {
    EACH_CALL {
        grebe_set_cull(commands, i % 2 ? GREBE_CULL_BACK : GREBE_CULL_NONE,
                       i % 2 ? GREBE_WINDING_CLOCKWISE : GREBE_WINDING_COUNTER_CLOCKWISE);
    }
}

WORKLOAD(set_depth) {
    static const grebe_depth_stencil states[] = {{GREBE_COMPARE_EQUAL, true}, {GREBE_COMPARE_LESS}};
    EACH_CALL {
        grebe_set_depth_stencil(commands, &states[i % 2]);
    }
}

WORKLOAD(set_stencil) {
    static const grebe_depth_stencil states[] = {{GREBE_COMPARE_LESS_EQUAL,
                                                  false,
                                                  {GREBE_COMPARE_ALWAYS, GREBE_STENCIL_ZERO},
                                                  {GREBE_COMPARE_NEVER},
                                                  2,
                                                  0xf0,
                                                  0x0f},
                                                 {GREBE_COMPARE_LESS_EQUAL,
                                                  false,
                                                  {GREBE_COMPARE_EQUAL},
                                                  {GREBE_COMPARE_LESS, GREBE_STENCIL_INVERT},
                                                  1,
                                                  0x0f,
                                                  0xf0}};
    EACH_CALL {
        grebe_set_depth_stencil(commands, &states[i % 2]);
    }
}

WORKLOAD(set_depth_bias) {
    EACH_CALL {
        grebe_set_depth_bias(commands, (float)i, 1, 0);
    }
}

WORKLOAD(set_blend_constant) {
    EACH_CALL {
        grebe_set_blend_constant(commands, (float)i, 0, 0, 1);
    }
}

WORKLOAD(group) {
    EACH_CALL {
        grebe_push_group(commands, "opaque");
        grebe_pop_group(commands);
    }
}

WORKLOAD(pass) {
    grebe_pass_desc desc = {.colors = {{all->layers}}};
    EACH_CALL {
        if (i % LAYERS == 0)
            grebe_barrier(commands, GREBE_SYNC_FRAGMENT, GREBE_SYNC_FRAGMENT);
        desc.colors[0].layer = i % LAYERS;
        desc.colors[0].clear[0] = i;
        grebe_begin_pass(commands, &desc);
        grebe_end_pass(commands);
    }
}

WORKLOAD(barrier) {
    EACH_CALL {
        grebe_barrier(commands, i % 2 ? GREBE_SYNC_COMPUTE : GREBE_SYNC_COPY,
                      i % 2 ? GREBE_SYNC_COPY : GREBE_SYNC_COMPUTE);
    }
}

WORKLOAD(copy) {
    EACH_CALL {
        grebe_copy(commands, out + OUTPUT(i), in + INPUT(values, MIRRORED(i)), sizeof(float));
    }
}

WORKLOAD(fill) {
    EACH_CALL {
        grebe_fill(commands, out + OUTPUT(i), i % 128, sizeof(float));
    }
}

#define TEXEL(texture, i)                                                                          \
    &(grebe_region) {                                                                              \
        texture, 0, (i) % SIDE, (i) / SIDE, 0, 1, 1, 1                                             \
    }

WORKLOAD(copy_to_texture) {
    EACH_CALL {
        grebe_copy_to_texture(commands, TEXEL(all->destination, i), in + INPUT(values, MIRRORED(i)),
                              0);
    }
}

WORKLOAD(copy_from_texture) {
    EACH_CALL {
        grebe_copy_from_texture(commands, out + OUTPUT(i), 0, TEXEL(all->source, MIRRORED(i)));
    }
}

WORKLOAD(copy_texture) {
    EACH_CALL {
        grebe_copy_texture(commands, TEXEL(all->destination, i), TEXEL(all->source, MIRRORED(i)));
    }
}

WORKLOAD(mips) {
    for (uint32_t i = 0; i < CHAINS; i++)
        grebe_generate_mips(commands, all->chains[i]);
}

static grebe_texture create_texture(const scene *all, grebe_texture_desc desc) {
    grebe_texture texture;
    desc.format = desc.format ? desc.format : GREBE_FORMAT_R32_FLOAT;
    BENCH_CHECK(!grebe_texture_create(all->device, &desc, &texture));
    return texture;
}

static void create_textures(scene *all) {
    const uint32_t target = GREBE_USAGE_TARGET;
    all->target = create_texture(all, (grebe_texture_desc){0, 0, PIXELS, 1, .usage = target});
    all->depth = create_texture(
        all, (grebe_texture_desc){0, GREBE_FORMAT_D32_FLOAT_S8_UINT, PIXELS, 1, .usage = target});
    all->layers = create_texture(
        all, (grebe_texture_desc){GREBE_SHAPE_2D_ARRAY, 0, 1, 1, LAYERS, .usage = target});
    all->source = create_texture(all, (grebe_texture_desc){0, 0, SIDE, SIDE});
    all->destination = create_texture(all, (grebe_texture_desc){0, 0, SIDE, SIDE});
    grebe_address values = all->inputs.gpu + INPUT(values, 0);
    grebe_commands *commands = ours_begin(all->device);
    grebe_copy_to_texture(commands, &(grebe_region){all->source}, values, 0);
    for (uint32_t i = 0; i < CHAINS; i++) {
        all->chains[i] = create_texture(all, (grebe_texture_desc){0, 0, SIDE, SIDE, 1, MIPS});
        grebe_copy_to_texture(commands, &(grebe_region){all->chains[i]}, values, 0);
    }
    ours_run(all->device, commands);
}

void *calls_grebe_open(grebe_device *device, call_kind kind) {
    scene *all = bench_allocate(1, sizeof *all);
    *all = (scene){kind, device, ours_malloc(device, sizeof(call_inputs), GREBE_MEMORY_UPLOAD),
                   ours_malloc(device, sizeof(call_outputs), GREBE_MEMORY_READBACK)};
    calls_fill_inputs(all->inputs.cpu, all->outputs.gpu);
    memset(all->outputs.cpu, 0, sizeof(call_outputs));
    create_textures(all);
    grebe_compute_desc compute = {{add_comp, sizeof add_comp, .root = GREBE_LAYOUT_OF(Add)}};
    BENCH_CHECK(!grebe_compute_pipeline_create(device, &compute, &all->compute));
    for (int i = 0; i < 2; i++) {
        grebe_graphics_desc graphics = {
            .vertex = {cover_vert, sizeof cover_vert},
            .fragment = {amount_frag, sizeof amount_frag, .root = GREBE_LAYOUT_OF(Add)},
            .colors = {{GREBE_FORMAT_R32_FLOAT,
                        {GREBE_FACTOR_CONSTANT, GREBE_FACTOR_ONE,
                         i ? GREBE_BLEND_REVERSE_SUBTRACT : GREBE_BLEND_ADD}}},
            .depth_format = GREBE_FORMAT_D32_FLOAT_S8_UINT};
        BENCH_CHECK(!grebe_graphics_pipeline_create(device, &graphics, &all->graphics[i]));
    }
    return all;
}

static void set_scene(grebe_commands *commands, const scene *all) {
    if (calls_stage_of(all->kind) == COMPUTING)
        grebe_set_pipeline(commands, all->compute);
    if (calls_stage_of(all->kind) != DRAWING)
        return;
    grebe_begin_pass(commands, &(grebe_pass_desc){{{all->target}}, {all->depth, .clear = 0.5F}});
    grebe_set_pipeline(commands, all->graphics[0]);
    grebe_set_depth_stencil(commands, &(grebe_depth_stencil){GREBE_COMPARE_LESS_EQUAL});
    grebe_set_blend_constant(commands, 1, 1, 1, 1);
}

static void read_scene(grebe_commands *commands, const scene *all) {
    const grebe_address out = all->outputs.gpu;
    bool draws = calls_stage_of(all->kind) == DRAWING;
    if (draws) {
        grebe_draw(commands, 0, all->inputs.gpu + INPUT(roots, 0), 3, 1, 0, 0);
        grebe_end_pass(commands);
    }
    grebe_barrier(commands, GREBE_SYNC_ALL, GREBE_SYNC_COPY);
    if (draws)
        grebe_copy_from_texture(commands, out + offsetof(call_outputs, pixels), 0,
                                &(grebe_region){all->target});
    if (all->kind == CALL_pass)
        grebe_copy_from_texture(commands, out + OUTPUT(0), 0, &(grebe_region){all->layers});
    if (all->kind == CALL_copy_to_texture || all->kind == CALL_copy_texture)
        grebe_copy_from_texture(commands, out + OUTPUT(0), 0, &(grebe_region){all->destination});
    for (uint32_t i = 0; all->kind == CALL_mips && i < CHAINS; i++)
        grebe_copy_from_texture(commands, out + OUTPUT(i), 0,
                                &(grebe_region){all->chains[i], MIPS - 1});
}

double calls_grebe_round(void *state) {
    static void (*const workloads[])(grebe_commands *, const scene *, grebe_address,
                                     grebe_address) = {
#define X(row, name, stage) name,
        CALL_ROWS(X)
#undef X
    };
    const scene *all = state;
    grebe_commands *commands = ours_begin(all->device);
    set_scene(commands, all);
    double start = bench_thread_ns();
    workloads[all->kind](commands, all, all->inputs.gpu, all->outputs.gpu);
    double cost = bench_thread_ns() - start;
    read_scene(commands, all);
    ours_run(all->device, commands);
    return calls_finish_round(all->kind, all->outputs.cpu, cost);
}
