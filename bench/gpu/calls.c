/* The inputs of the rows of calls.h, and what each must give. */
#include "calls.h"

#include <stdlib.h>

#include "ours.h"

static const struct {
    const char *row;
    call_stage stage;
} rows[] = {
#define X(row, name, stage) {row, stage},
    CALL_ROWS(X)
#undef X
};

call_stage calls_stage_of(call_kind kind) {
    return rows[kind].stage;
}

void calls_fill_inputs(call_inputs *inputs, grebe_address outputs) {
    EACH_CALL {
        inputs->roots[i] = (Add){outputs + offsetof(call_outputs, total), 1 + i % 2};
        inputs->dispatches[i] = (grebe_dispatch_args){1, 1, 1};
        inputs->draws[i] = (grebe_draw_args){3, 1};
        inputs->indexed_draws[i] = (grebe_draw_indexed_args){3, 1};
        inputs->counts[i] = 1;
        inputs->indices[i % 3] = i % 3;
        inputs->values[i] = (float)i;
    }
}

static float expected_pixel(call_kind kind, int x) {
    switch (kind) {
    case CALL_draw_plain:
    case CALL_draw_indirect:
    case CALL_draw_indexed_indirect:
    case CALL_draw_count:
        return AMOUNTS + 1;
    case CALL_set_pipeline: /* the other one subtracts */
        return -1;
    case CALL_set_viewport:
    case CALL_set_scissor:
        return x >= 2 ? 1 : 0;
    case CALL_set_blend_constant:
        return CALLS - 1;
    case CALL_group:
        return 1;
    default: /* the state rejects the last draw, or there is none */
        return 0;
    }
}

static float expected_value(call_kind kind, uint32_t i) {
    float filled = 0;
    switch (kind) {
    case CALL_pass:
        return i < LAYERS ? (float)(CALLS - LAYERS + i) : 0;
    case CALL_fill:
        memset(&filled, (int)(i % 128), sizeof filled);
        return filled;
    case CALL_copy:
    case CALL_copy_to_texture:
    case CALL_copy_from_texture:
    case CALL_copy_texture:
        return (float)MIRRORED(i);
    case CALL_mips:
        return i < CHAINS ? (CALLS - 1) / 2.0F : 0;
    default:
        return 0;
    }
}

double calls_finish_round(call_kind kind, call_outputs *outputs, double nanoseconds) {
    BENCH_CHECK(outputs->total.value == (kind == CALL_dispatch_indirect ? AMOUNTS : 0));
    for (int x = 0; x < PIXELS; x++)
        BENCH_CHECK(outputs->pixels[x] == expected_pixel(kind, x));
    EACH_CALL
    BENCH_CHECK(outputs->values[i] == expected_value(kind, i));
    memset(outputs, 0, sizeof *outputs);
    return nanoseconds / (kind == CALL_mips ? CHAINS : CALLS);
}

void bench_call(const char *row) {
    call_kind kind = 0;
    while (strcmp(rows[kind].row, row) != 0)
        kind++;
    grebe_device *device = ours_open();
    if (kind == CALL_draw_count && !grebe_query_device(device)->capabilities.draw_count) {
        grebe_device_destroy(device);
        return;
    }
    void *ours = calls_grebe_open(device, kind);
    void *theirs = calls_vulkan_open(ours_name(device), kind);
    const bench_variant variants[] = {{"grebe", calls_grebe_round, ours},
                                      {"vulkan", calls_vulkan_round, theirs}};
    /* A software driver takes far longer to run these than to record them. */
    bool is_slow = kind <= CALL_draw_count || kind == CALL_pass || kind == CALL_mips;
    bench_compare(row, "ns", is_slow ? 15 : 101, variants, BENCH_COUNT(variants));
    calls_vulkan_close(theirs);
    grebe_device_destroy(device);
    free(ours);
}
