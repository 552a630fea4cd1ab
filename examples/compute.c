/* Scales an array on the GPU. The build makes compute.wgsl.h, with the code and struct Scale. */
#include <grebe/gpu.h>
#include <stdio.h>

#include "compute.wgsl.h"

int main(void) {
    const uint32_t count = 1000;
    grebe_compute_desc desc = {{compute_wgsl, sizeof compute_wgsl, .root = GREBE_LAYOUT_OF(Scale)}};
    grebe_device *device;
    grebe_pipeline pipeline;
    grebe_memory memory;
    if (grebe_device_create(NULL, &device) ||
        grebe_compute_pipeline_create(device, &desc, &pipeline) ||
        grebe_malloc(device, count * sizeof(float), GREBE_MEMORY_READBACK, &memory))
        return 1;
    float *values = memory.cpu;
    for (uint32_t i = 0; i < count; i++)
        values[i] = (float)i;

    grebe_queue *queue = grebe_device_queue(device, GREBE_QUEUE_MAIN);
    grebe_commands *commands = grebe_begin(queue);
    grebe_set_pipeline(commands, pipeline);
    grebe_address root = GREBE_ARGS(commands, Scale, memory.gpu, count, 2.5F);
    grebe_dispatch(commands, root, (count + 63) / 64, 1, 1);
    grebe_point done;
    if (grebe_submit(queue, &(grebe_submit_desc){&commands, 1}, &done) ||
        grebe_wait(device, done, GREBE_FOREVER))
        return 1;

    printf("999 x 2.5 = %g on %s\n", values[999], grebe_query_device(device)->adapter.name);
    grebe_device_destroy(device);
    return 0;
}
