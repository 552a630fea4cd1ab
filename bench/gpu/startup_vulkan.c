/* Hand-written Vulkan's variant of the startup benchmark. */
#include <stdio.h>

#include "add.h"
#include "vulkan_peer.h"

typedef struct contents {
    Add arguments;
    Total total;
} contents;

int main(int argc, char **argv) {
    BENCH_CHECK(argc == 2);
    peer vk;
    peer_open(&vk, argv[1]);
    peer_pipeline pipeline = peer_compute_pipeline(&vk, add_comp, sizeof add_comp);
    peer_buffer buffer = peer_buffer_create(&vk, sizeof(contents), true);
    contents *mapped = buffer.cpu;
    *mapped = (contents){{buffer.gpu + offsetof(contents, total), 2}, {40}};

    peer_begin(&vk);
    vk.CmdBindPipeline(vk.commands, VK_PIPELINE_BIND_POINT_COMPUTE, pipeline.handle);
    vk.CmdPushConstants(vk.commands, pipeline.layout, VK_SHADER_STAGE_COMPUTE_BIT, 0,
                        sizeof buffer.gpu, &buffer.gpu);
    vk.CmdDispatch(vk.commands, 1, 1, 1);
    peer_run(&vk);
    BENCH_CHECK(mapped->total.value == 42);
    printf("%.0f\n", bench_wall_ns());
    peer_buffer_destroy(&vk, buffer);
    peer_pipeline_destroy(&vk, pipeline);
    peer_close(&vk);
    return 0;
}
