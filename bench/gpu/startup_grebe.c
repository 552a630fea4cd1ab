/* Grebe's variant of the startup benchmark, with the layout check on. */
#include <grebe/gpu.h>
#include <stdio.h>

#include "add.h"
#include "bench.h"

int main(int argc, char **argv) {
    BENCH_CHECK(argc == 2);
    grebe_device *device = NULL;
    grebe_device_desc settings = {.adapter = argv[1], .validation = GREBE_VALIDATION_NONE};
    BENCH_CHECK(!grebe_device_create(&settings, &device));
    grebe_pipeline pipeline;
    grebe_compute_desc desc = {{add_comp, sizeof add_comp, .root = GREBE_LAYOUT_OF(Add)}};
    BENCH_CHECK(!grebe_compute_pipeline_create(device, &desc, &pipeline));
    grebe_memory total;
    BENCH_CHECK(!grebe_malloc(device, sizeof(Total), GREBE_MEMORY_READBACK, &total));
    *(Total *)total.cpu = (Total){40};

    grebe_queue *queue = grebe_device_queue(device, GREBE_QUEUE_MAIN);
    grebe_commands *commands = grebe_begin(queue);
    grebe_set_pipeline(commands, pipeline);
    grebe_dispatch(commands, GREBE_ARGS(commands, Add, total.gpu, 2), 1, 1, 1);
    grebe_point done;
    BENCH_CHECK(!grebe_submit(queue, &(grebe_submit_desc){&commands, 1}, &done));
    BENCH_CHECK(!grebe_wait(device, done, GREBE_FOREVER));
    BENCH_CHECK(((Total *)total.cpu)->value == 42);
    printf("%.0f\n", bench_wall_ns());
    grebe_device_destroy(device);
    return 0;
}
