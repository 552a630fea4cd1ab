/* Creating and destroying objects, submitting and waiting, and timers: each row is the CPU time of
 * the calling thread for one whole cycle. The peer has its memory, layouts and heap made ahead. */
#include <stdlib.h>

#include "add.h"
#include "amount.frag.h"
#include "cover.vert.h"
#include "ours.h"
#include "vulkan_peer.h"

enum {
    LIVE = 256, /* textures, views or samplers at once */
    PIPELINES = 8,
    SUBMITS = 64,
    TIMERS = 64,
    SIDE = 64,
    TEXTURE_ROOM = 128 << 10,
};

static const peer_image_desc their_texture = {
    VK_FORMAT_R8G8B8A8_UNORM, VK_IMAGE_USAGE_SAMPLED_BIT, SIDE, SIDE, 1, 1};
static const grebe_texture_desc our_texture = {.format = GREBE_FORMAT_RGBA8_UNORM, SIDE, SIDE};

typedef struct sides {
    grebe_device *device;
    grebe_texture texture;
    grebe_memory word;
    grebe_timer timers[TIMERS];

    peer vk;
    peer_image image;
    peer_buffer buffer;
    VkDeviceMemory memory;
    VkDescriptorSetLayout set_layout;
    VkDescriptorPool pool;
    VkDescriptorSet set;
    VkPipelineLayout layout;
    VkSemaphore timeline;
    uint64_t submitted;
    VkQueryPool timestamps;
} sides;

#define EACH(count) for (uint32_t i = 0; i < (count); i++)

static void our_textures(sides *both) {
    grebe_texture textures[LIVE];
    EACH(LIVE) {
        BENCH_CHECK(!grebe_texture_create(both->device, &our_texture, &textures[i]));
    }
    EACH(LIVE) {
        BENCH_CHECK(!grebe_texture_destroy(both->device, textures[i]));
    }
}

static void their_textures(sides *both) {
    const peer *vk = &both->vk;
    const VkImageCreateInfo info = peer_image_info(their_texture);
    VkImage images[LIVE];
    VkDeviceSize offset = 0;
    EACH(LIVE) {
        VkMemoryRequirements needs;
        PEER_CREATE(vk, Image, &info, &images[i]);
        vk->GetImageMemoryRequirements(vk->device, images[i], &needs);
        PEER_CALL(vk, BindImageMemory, vk->device, images[i], both->memory, offset);
        offset += (needs.size + needs.alignment - 1) & ~(needs.alignment - 1);
    }
    EACH(LIVE) {
        PEER_DESTROY(vk, Image, images[i]);
    }
}

static void our_views(sides *both) {
    uint32_t views[LIVE];
    EACH(LIVE) {
        BENCH_CHECK(!grebe_view_create(both->device, both->texture, NULL, &views[i]));
    }
    EACH(LIVE) {
        BENCH_CHECK(views[i] && !grebe_view_destroy(both->device, views[i]));
    }
}

static void write_slot(const sides *both, VkDescriptorType type, uint32_t index,
                       VkDescriptorImageInfo value) {
    VkWriteDescriptorSet write = {VK_STRUCTURE_TYPE_WRITE_DESCRIPTOR_SET,
                                  NULL,
                                  both->set,
                                  type == VK_DESCRIPTOR_TYPE_SAMPLER ? 0 : 2,
                                  index,
                                  1,
                                  type,
                                  &value};
    both->vk.UpdateDescriptorSets(both->vk.device, 1, &write, 0, NULL);
}

static void their_views(sides *both) {
    VkImageView views[LIVE];
    EACH(LIVE) {
        views[i] = peer_view_create(&both->vk, both->image.handle, their_texture.format, 0);
        write_slot(both, VK_DESCRIPTOR_TYPE_SAMPLED_IMAGE, i,
                   (VkDescriptorImageInfo){VK_NULL_HANDLE, views[i], VK_IMAGE_LAYOUT_GENERAL});
    }
    EACH(LIVE) {
        PEER_DESTROY(&both->vk, ImageView, views[i]);
    }
}

static void our_samplers(sides *both) {
    uint32_t samplers[LIVE];
    EACH(LIVE) {
        grebe_sampler_desc desc = {.min_lod = (float)(i + 1) / LIVE};
        BENCH_CHECK(!grebe_sampler_create(both->device, &desc, &samplers[i]));
    }
    EACH(LIVE) {
        BENCH_CHECK(samplers[i] && !grebe_sampler_destroy(both->device, samplers[i]));
    }
}

static void their_samplers(sides *both) {
    VkSamplerCreateInfo info = {.sType = VK_STRUCTURE_TYPE_SAMPLER_CREATE_INFO,
                                .magFilter = VK_FILTER_LINEAR,
                                .minFilter = VK_FILTER_LINEAR,
                                .mipmapMode = VK_SAMPLER_MIPMAP_MODE_LINEAR,
                                .maxLod = VK_LOD_CLAMP_NONE};
    VkSampler samplers[LIVE];
    EACH(LIVE) {
        info.minLod = (float)(i + 1) / LIVE;
        PEER_CREATE(&both->vk, Sampler, &info, &samplers[i]);
        write_slot(both, VK_DESCRIPTOR_TYPE_SAMPLER, i, (VkDescriptorImageInfo){samplers[i]});
    }
    EACH(LIVE) {
        PEER_DESTROY(&both->vk, Sampler, samplers[i]);
    }
}

static void our_compute_pipelines(sides *both) {
    const grebe_compute_desc desc = {{add_comp, sizeof add_comp, .root = GREBE_LAYOUT_OF(Add)}};
    EACH(PIPELINES) {
        grebe_pipeline pipeline;
        BENCH_CHECK(!grebe_compute_pipeline_create(both->device, &desc, &pipeline));
        BENCH_CHECK(!grebe_pipeline_destroy(both->device, pipeline));
    }
}

static void their_compute_pipelines(sides *both) {
    EACH(PIPELINES) {
        PEER_DESTROY(&both->vk, Pipeline,
                     peer_compute_handle(&both->vk, both->layout, add_comp, sizeof add_comp));
    }
}

static void our_graphics_pipelines(sides *both) {
    const grebe_graphics_desc desc = {
        .vertex = {cover_vert, sizeof cover_vert},
        .fragment = {amount_frag, sizeof amount_frag, .root = GREBE_LAYOUT_OF(Add)},
        .colors = {{GREBE_FORMAT_R32_FLOAT}},
        .depth_format = GREBE_FORMAT_D32_FLOAT_S8_UINT};
    EACH(PIPELINES) {
        grebe_pipeline pipeline;
        BENCH_CHECK(!grebe_graphics_pipeline_create(both->device, &desc, &pipeline));
        BENCH_CHECK(!grebe_pipeline_destroy(both->device, pipeline));
    }
}

static void their_graphics_pipelines(sides *both) {
    const peer_graphics_desc desc = {
        both->layout,       cover_vert,           sizeof cover_vert,           amount_frag,
        sizeof amount_frag, VK_FORMAT_R32_SFLOAT, VK_FORMAT_D32_SFLOAT_S8_UINT};
    EACH(PIPELINES) {
        PEER_DESTROY(&both->vk, Pipeline, peer_graphics_pipeline(&both->vk, &desc));
    }
}

static void our_submits(sides *both) {
    EACH(SUBMITS) {
        grebe_commands *commands = ours_begin(both->device);
        grebe_fill(commands, both->word.gpu, (uint8_t)i, 4);
        ours_run(both->device, commands);
        BENCH_CHECK(*(uint8_t *)both->word.cpu == i);
    }
}

static void submit_and_wait(sides *both) {
    const peer *vk = &both->vk;
    peer_full_barrier(vk);
    PEER_CALL(vk, EndCommandBuffer, vk->commands);
    VkSubmitInfo2 info = {.sType = VK_STRUCTURE_TYPE_SUBMIT_INFO_2,
                          .commandBufferInfoCount = 1,
                          .pCommandBufferInfos =
                              &(VkCommandBufferSubmitInfo){
                                  VK_STRUCTURE_TYPE_COMMAND_BUFFER_SUBMIT_INFO, NULL, vk->commands},
                          .signalSemaphoreInfoCount = 1,
                          .pSignalSemaphoreInfos = &(VkSemaphoreSubmitInfo){
                              VK_STRUCTURE_TYPE_SEMAPHORE_SUBMIT_INFO, NULL, both->timeline,
                              ++both->submitted, VK_PIPELINE_STAGE_2_ALL_COMMANDS_BIT}};
    PEER_CALL(vk, QueueSubmit2, vk->queue, 1, &info, VK_NULL_HANDLE);
    VkSemaphoreWaitInfo wait = {
        VK_STRUCTURE_TYPE_SEMAPHORE_WAIT_INFO, NULL, 0, 1, &both->timeline, &both->submitted};
    PEER_CALL(vk, WaitSemaphores, vk->device, &wait, UINT64_MAX);
}

static void their_submits(sides *both) {
    EACH(SUBMITS) {
        peer_begin(&both->vk);
        both->vk.CmdFillBuffer(both->vk.commands, both->buffer.handle, 0, 4, i);
        submit_and_wait(both);
        BENCH_CHECK(*(uint8_t *)both->buffer.cpu == i);
    }
}

static void our_timers(sides *both) {
    grebe_commands *commands = ours_begin(both->device);
    EACH(TIMERS) {
        grebe_begin_timer(commands, both->timers[i]);
        grebe_end_timer(commands, both->timers[i]);
    }
    ours_run(both->device, commands);
    EACH(TIMERS) {
        uint64_t nanoseconds = 0;
        BENCH_CHECK(!grebe_timer_read(both->device, both->timers[i], &nanoseconds));
        BENCH_CHECK(nanoseconds < INT64_MAX);
    }
}

static void their_timers(sides *both) {
    const peer *vk = &both->vk;
    uint64_t ticks[TIMERS][2];
    peer_begin(vk);
    vk->ResetQueryPool(vk->device, both->timestamps, 0, 2 * TIMERS);
    EACH(2 * TIMERS) {
        vk->CmdWriteTimestamp2(vk->commands, VK_PIPELINE_STAGE_2_ALL_COMMANDS_BIT, both->timestamps,
                               i);
    }
    submit_and_wait(both);
    PEER_CALL(vk, GetQueryPoolResults, vk->device, both->timestamps, 0, 2 * TIMERS, sizeof ticks,
              ticks, sizeof ticks[0][0], VK_QUERY_RESULT_64_BIT | VK_QUERY_RESULT_WAIT_BIT);
    EACH(TIMERS) {
        BENCH_CHECK(ticks[i][1] >= ticks[i][0]);
    }
}

static void open_theirs(sides *both) {
    const peer *vk = &both->vk;
    peer_open_fully(&both->vk, ours_name(both->device));
    peer_begin(vk);
    both->image = peer_image_create(vk, their_texture);
    peer_run(vk);
    both->buffer = peer_buffer_create(vk, 4, true);
    VkMemoryRequirements needs;
    vk->GetImageMemoryRequirements(vk->device, both->image.handle, &needs);
    needs.size = LIVE * TEXTURE_ROOM;
    both->memory = peer_allocate(vk, needs, VK_MEMORY_PROPERTY_DEVICE_LOCAL_BIT);
    both->set = peer_set_create(vk, LIVE, LIVE, NULL, &both->set_layout, &both->pool);
    both->layout = peer_layout(vk, VK_NULL_HANDLE, VK_SHADER_STAGE_ALL);
    VkSemaphoreTypeCreateInfo timeline = {VK_STRUCTURE_TYPE_SEMAPHORE_TYPE_CREATE_INFO, NULL,
                                          VK_SEMAPHORE_TYPE_TIMELINE};
    VkSemaphoreCreateInfo semaphore = {VK_STRUCTURE_TYPE_SEMAPHORE_CREATE_INFO, &timeline};
    PEER_CREATE(vk, Semaphore, &semaphore, &both->timeline);
    VkQueryPoolCreateInfo queries = {VK_STRUCTURE_TYPE_QUERY_POOL_CREATE_INFO, NULL, 0,
                                     VK_QUERY_TYPE_TIMESTAMP, 2 * TIMERS};
    PEER_CREATE(vk, QueryPool, &queries, &both->timestamps);
}

static void close_theirs(sides *both) {
    const peer *vk = &both->vk;
    PEER_DESTROY(vk, QueryPool, both->timestamps);
    PEER_DESTROY(vk, Semaphore, both->timeline);
    PEER_DESTROY(vk, PipelineLayout, both->layout);
    PEER_DESTROY(vk, DescriptorPool, both->pool);
    PEER_DESTROY(vk, DescriptorSetLayout, both->set_layout);
    vk->FreeMemory(vk->device, both->memory, NULL);
    peer_buffer_destroy(vk, both->buffer);
    peer_image_destroy(vk, both->image);
    peer_close(&both->vk);
}

typedef struct cycle {
    void (*run)(sides *);
    sides *both;
    int count;
} cycle;

static double time_cycle(void *state) {
    const cycle *variant = state;
    double start = bench_thread_ns();
    variant->run(variant->both);
    return (bench_thread_ns() - start) / variant->count;
}

void bench_object(const char *row) {
    static const struct {
        const char *row;
        void (*ours)(sides *), (*theirs)(sides *);
        int count;
    } rows[] = {
        {"texture", our_textures, their_textures, LIVE},
        {"view", our_views, their_views, LIVE},
        {"sampler", our_samplers, their_samplers, LIVE},
        {"compute-pipeline", our_compute_pipelines, their_compute_pipelines, PIPELINES},
        {"graphics-pipeline", our_graphics_pipelines, their_graphics_pipelines, PIPELINES},
        {"submit", our_submits, their_submits, SUBMITS},
        {"timer", our_timers, their_timers, TIMERS},
    };
    size_t at = 0;
    while (strcmp(rows[at].row, row) != 0)
        at++;
    sides both = {ours_open()};
    BENCH_CHECK(!grebe_texture_create(both.device, &our_texture, &both.texture));
    both.word = ours_malloc(both.device, 4, GREBE_MEMORY_READBACK);
    EACH(TIMERS) {
        BENCH_CHECK(!grebe_timer_create(both.device, &both.timers[i]));
    }
    open_theirs(&both);
    const bench_variant variants[] = {
        {"grebe", time_cycle, &(cycle){rows[at].ours, &both, rows[at].count}},
        {"vulkan", time_cycle, &(cycle){rows[at].theirs, &both, rows[at].count}}};
    bench_compare(row, "ns", 151, variants, BENCH_COUNT(variants));
    close_theirs(&both);
    grebe_device_destroy(both.device);
}
