/* grebe info */
#include <stdio.h>

#include "command.h"

#if GREBE_HAS_GPU

#include <grebe/gpu.h>
#include <inttypes.h>

enum {
    MAX_ADAPTERS = 32,
    LABEL_WIDTH = 24
};

static const char *const kind_names[] = {
    [GREBE_ADAPTER_OTHER] = "other",
    [GREBE_ADAPTER_DISCRETE] = "discrete",
    [GREBE_ADAPTER_INTEGRATED] = "integrated",
    [GREBE_ADAPTER_SOFTWARE] = "software",
};

static void print_count(const char *label, uint32_t count) {
    printf("  %-*s%u\n", LABEL_WIDTH, label, count);
}

static void print_extent(const char *label, const uint32_t extent[3]) {
    printf("  %-*s%u x %u x %u\n", LABEL_WIDTH, label, extent[0], extent[1], extent[2]);
}

static void print_bytes(const char *label, uint64_t bytes) {
    bool is_large = bytes >= 1 << 20;
    printf("  %-*s%" PRIu64 " %s\n", LABEL_WIDTH, label, bytes >> (is_large ? 20 : 10),
           is_large ? "MiB" : "KiB");
}

static void print_flag(const char *label, bool flag) {
    printf("  %-*s%s\n", LABEL_WIDTH, label, flag ? "yes" : "no");
}

/* Each is shown under its field's name, which is what a program would ask for. */
#define SHOW(print, from, field) print(#field, (from)->field)

static void print_limits(const grebe_limits *limits) {
    printf("\nLimits:\n");
    SHOW(print_bytes, limits, allocation_size);
    SHOW(print_count, limits, texture_size);
    SHOW(print_count, limits, texture_size_3d);
    SHOW(print_count, limits, texture_layers);
    SHOW(print_count, limits, color_targets);
    SHOW(print_count, limits, view_capacity);
    SHOW(print_count, limits, sampler_capacity);
    SHOW(print_extent, limits, workgroup_size);
    SHOW(print_count, limits, workgroup_invocations);
    SHOW(print_bytes, limits, workgroup_memory);
    SHOW(print_extent, limits, workgroup_count);
    SHOW(print_count, limits, indirect_draws);
    SHOW(print_count, limits, subgroup_size);
    SHOW(print_count, limits, anisotropy);
}

static void print_capabilities(const grebe_capabilities *capabilities) {
    printf("\nCapabilities:\n");
    SHOW(print_flag, capabilities, swapchains);
    SHOW(print_flag, capabilities, draw_count);
    SHOW(print_flag, capabilities, timers);
    SHOW(print_flag, capabilities, depth_clamp);
    SHOW(print_flag, capabilities, wireframe);
    SHOW(print_flag, capabilities, dual_source_blend);
    SHOW(print_flag, capabilities, sampler_lod_bias);
    SHOW(print_flag, capabilities, sampler_min_max);
    SHOW(print_flag, capabilities, shader_f16);
    SHOW(print_flag, capabilities, shader_f64);
    SHOW(print_flag, capabilities, shader_i64);
    SHOW(print_flag, capabilities, shader_atomics_64);
    SHOW(print_flag, capabilities, shader_subgroups);
}

static exit_code run(const arguments *given) {
    grebe_adapter *adapters = NEW(given->memory, grebe_adapter, MAX_ADAPTERS);
    uint32_t count;
    if (grebe_list_adapters(NULL, adapters, MAX_ADAPTERS, &count) != GREBE_OK)
        return EXIT_BAD_INPUT;
    printf("Adapters:\n");
    for (uint32_t i = 0; i < count; i++) {
        const grebe_adapter *adapter = &adapters[i];
        printf("  #%u %s (%s; %s)%s%s\n", i, adapter->name, kind_names[adapter->kind],
               adapter->driver, *adapter->missing ? ": refused, for it lacks " : "",
               adapter->missing);
    }
    (void)fflush(stdout);

    grebe_device *device;
    if (grebe_device_create(NULL, &device) != GREBE_OK)
        return EXIT_BAD_INPUT;
    const grebe_device_info *info = grebe_query_device(device);
    printf("\nChosen: %s (%s)\n", info->adapter.name, info->adapter.driver);
    print_limits(&info->limits);
    print_capabilities(&info->capabilities);
    grebe_budget budget = grebe_query_budget(device);
    printf("\nMemory:\n");
    SHOW(print_bytes, &budget, device_budget);
    SHOW(print_bytes, &budget, device_used);
    grebe_device_destroy(device);
    return EXIT_DONE;
}

#else

static exit_code run(const arguments *given) {
    (void)given;
    puts("This build has no GPU layer: it was configured with GREBE_BACKEND=none.");
    return EXIT_DONE;
}

#endif

const command info_command = {
    .name = "info",
    .summary = "List the machine's GPUs, and the limits of the one that Grebe chooses",
    .usage = "",
    .details = "GREBE_ADAPTER chooses another, by part of its name or by its number.\n"
               "\nExamples:\n"
               "  grebe info\n"
               "  GREBE_ADAPTER='#1' grebe info\n",
    .run = run,
};
