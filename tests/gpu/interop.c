/* Raw Vulkan mixed with Grebe. */
#include <grebe/vulkan.h>
#include <grebe/window.h>
#include <pthread.h>

#include "gpu/shaders/shape.h"
#include "textured.frag.h"

static PFN_vkVoidFunction look_up(const char *name) {
    grebe_vulkan_device native = grebe_vulkan_query_device(device);
    return native.get_instance_proc_addr(native.instance, name);
}

#define VK(function, ...) ((PFN_vk##function)look_up("vk" #function))(__VA_ARGS__)
#define CREATE(type, info, created)                                                                \
    assert_int_equal(                                                                              \
        VK(Create##type, grebe_vulkan_query_device(device).device, info, NULL, created), 0)
#define DESTROY(type, object)                                                                      \
    VK(Destroy##type, grebe_vulkan_query_device(device).device, object, NULL)

static grebe_vulkan_address native_address(grebe_address address) {
    grebe_vulkan_address native;
    assert_ok(grebe_vulkan_query_address(device, address, &native));
    return native;
}

static void the_device_is_the_one_that_grebe_describes(void **state) {
    (void)state;
    grebe_vulkan_device native = grebe_vulkan_query_device(device);
    VkPhysicalDeviceProperties properties;
    VK(GetPhysicalDeviceProperties, native.physical_device, &properties);
    assert_string_equal(properties.deviceName, grebe_query_device(device)->adapter.name);
    const VkBaseInStructure *link = (const VkBaseInStructure *)native.features;
    while (link->pNext)
        link = link->pNext;
    assert_int_equal(link->sType, VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_VULKAN_1_3_FEATURES);
    assert_true(((const VkPhysicalDeviceVulkan13Features *)link)->dynamicRendering);
}

static void fill_a_word(VkCommandBuffer buffer, void *user) {
    grebe_vulkan_address to = native_address(*(grebe_address *)user);
    VK(CmdFillBuffer, buffer, to.buffer, to.offset, 4, 0x77777777);
}

static void an_address_is_a_buffer_and_an_offset(void **state) {
    (void)state;
    grebe_memory words = memory_with(NULL, 16);
    grebe_commands *commands = grebe_begin(queue);
    grebe_vulkan_record(commands, fill_a_word, &(grebe_address){words.gpu + 4});
    grebe_barrier(commands, GREBE_SYNC_COPY, GREBE_SYNC_COPY);
    grebe_copy(commands, words.gpu + 12, words.gpu + 4, 4);
    run(commands);
    assert_memory_equal(words.cpu, ((uint32_t[]){0, 0x77777777, 0, 0x77777777}), 16);
}

static void clear_to_white(VkCommandBuffer buffer, void *user) {
    grebe_vulkan_texture native;
    assert_ok(grebe_vulkan_query_texture(device, *(grebe_texture *)user, &native));
    assert_int_equal(native.format, VK_FORMAT_B8G8R8A8_SRGB);
    VK(CmdClearColorImage, buffer, native.image, VK_IMAGE_LAYOUT_GENERAL,
       &(VkClearColorValue){{1, 1, 1, 1}}, 1,
       &(VkImageSubresourceRange){VK_IMAGE_ASPECT_COLOR_BIT, 0, 1, 0, 1});
}

static void a_texture_or_a_frame_is_an_image_in_the_general_layout(void **state) {
    (void)state;
    grebe_swapchain swapchain;
    grebe_frame frame;
    assert_ok(grebe_swapchain_create(device, &(grebe_swapchain_desc){{GREBE_WINDOW_HEADLESS}},
                                     &swapchain));
    grebe_texture plain = texture_2d(GREBE_FORMAT_BGRA8_SRGB, 1, 1, GREBE_USAGE_TARGET);
    for (int i = 0; i < 4; i++) {
        assert_ok(grebe_acquire(device, swapchain, 1, 1, &frame));
        grebe_texture texture = i % 2 ? plain : frame.texture;
        grebe_load load = i / 2 ? GREBE_LOAD_CLEAR : GREBE_LOAD_KEEP;
        grebe_memory texel = memory_with(NULL, 4);
        grebe_commands *commands = grebe_begin(queue);
        grebe_vulkan_record(commands, clear_to_white, &texture);
        grebe_barrier(commands, GREBE_SYNC_COPY, GREBE_SYNC_FRAGMENT);
        grebe_begin_pass(commands, &(grebe_pass_desc){{{texture, .load = load}}});
        grebe_end_pass(commands);
        grebe_barrier(commands, GREBE_SYNC_FRAGMENT, GREBE_SYNC_COPY);
        grebe_copy_from_texture(commands, texel.gpu, 0, &(grebe_region){texture});
        run(commands);
        assert_int_equal(*(uint32_t *)texel.cpu, load == GREBE_LOAD_KEEP ? UINT32_MAX : 0);
        assert_ok(grebe_present(device, swapchain, NULL, NULL));
    }
    assert_ok(grebe_swapchain_destroy(device, swapchain));
}

/* Objects of the user's own, to bind over Grebe's. */
typedef struct foreign {
    VkDescriptorSetLayout set_layout;
    VkDescriptorPool pool;
    VkDescriptorSet set;
    VkPipelineLayout layout;
    grebe_vulkan_address zeros;
} foreign;

static foreign create_foreign(void) {
    foreign own = {.zeros = native_address(memory_with(NULL, 4096).gpu)};
    VkDescriptorSetLayoutCreateInfo empty = {VK_STRUCTURE_TYPE_DESCRIPTOR_SET_LAYOUT_CREATE_INFO};
    CREATE(DescriptorSetLayout, &empty, &own.set_layout);
    VkDescriptorPoolCreateInfo pool = {VK_STRUCTURE_TYPE_DESCRIPTOR_POOL_CREATE_INFO, .maxSets = 1};
    CREATE(DescriptorPool, &pool, &own.pool);
    VkDescriptorSetAllocateInfo set = {VK_STRUCTURE_TYPE_DESCRIPTOR_SET_ALLOCATE_INFO, NULL,
                                       own.pool, 1, &own.set_layout};
    assert_int_equal(
        VK(AllocateDescriptorSets, grebe_vulkan_query_device(device).device, &set, &own.set), 0);
    VkPipelineLayoutCreateInfo layout = {
        VK_STRUCTURE_TYPE_PIPELINE_LAYOUT_CREATE_INFO,     NULL, 0, 1, &own.set_layout, 1,
        &(VkPushConstantRange){VK_SHADER_STAGE_ALL, 0, 16}};
    CREATE(PipelineLayout, &layout, &own.layout);
    return own;
}

static void disturb_all_state(VkCommandBuffer buffer, void *user) {
    const foreign *own = user;
    grebe_address readable = memory_with(NULL, 64).gpu;
    VK(CmdPushConstants, buffer, own->layout, VK_SHADER_STAGE_ALL, 0, 16,
       (grebe_address[]){readable, readable});
    VK(CmdBindDescriptorSets, buffer, VK_PIPELINE_BIND_POINT_GRAPHICS, own->layout, 0, 1, &own->set,
       0, NULL);
    VK(CmdBindIndexBuffer, buffer, own->zeros.buffer, own->zeros.offset, VK_INDEX_TYPE_UINT16);
    VK(CmdSetViewport, buffer, 0, 1, &(VkViewport){0, 0, 1, 1, 0, 1});
    VK(CmdSetScissor, buffer, 0, 1, &(VkRect2D){{0, 0}, {1, 1}});
    VK(CmdSetCullMode, buffer, VK_CULL_MODE_FRONT_AND_BACK);
}

static void clear_to_red(VkCommandBuffer buffer, void *user) {
    (void)user;
    VkClearAttachment red = {VK_IMAGE_ASPECT_COLOR_BIT, 0, {.color = {{1, 0, 0, 1}}}};
    VK(CmdClearAttachments, buffer, 1, &red, 1, &(VkClearRect){{{0, 0}, {2, 2}}, 0, 1});
}

/* The same draw comes before and after, so that each cached binding would be taken for valid. */
static void grebe_sets_its_state_again_after_raw_commands(void **state) {
    (void)state;
    foreign own = create_foreign();
    grebe_graphics_desc desc = flat_desc();
    desc.fragment = (grebe_shader){CODE(textured_frag)};
    grebe_pipeline white = graphics_pipeline(desc);
    for (int between_passes = 0; between_passes < 2; between_passes++) {
        grebe_texture target = texture_2d(GREBE_FORMAT_RGBA8_UNORM, 2, 2, GREBE_USAGE_TARGET);
        const grebe_pass_desc pass = {{{target}}};
        grebe_commands *commands = grebe_begin(queue);
        grebe_address right = GREBE_ARGS(commands, Shape, rectangle(commands, 0, -1, 1, 1));
        grebe_address views = memory_with(NULL, 16).gpu;
        grebe_indices indices = {memory_with((uint32_t[]){0, 1, 2, 3, 4, 5}, 24).gpu, 6};
        grebe_begin_pass(commands, &pass);
        grebe_set_pipeline(commands, white);
        grebe_draw_indexed(commands, right, views, indices, 1, 0, 0);
        grebe_vulkan_record(commands, clear_to_red, NULL);
        grebe_set_pipeline(commands, white);
        if (between_passes)
            grebe_end_pass(commands);
        grebe_vulkan_record(commands, disturb_all_state, &own);
        if (between_passes) {
            grebe_barrier(commands, GREBE_SYNC_FRAGMENT, GREBE_SYNC_FRAGMENT);
            grebe_begin_pass(commands, &pass);
        }
        grebe_set_pipeline(commands, white);
        grebe_draw_indexed(commands, right, views, indices, 1, 0, 0);
        grebe_end_pass(commands);
        run(commands);
        assert_picture((grebe_region){target}, between_passes ? ".w .w" : "rw rw");
    }
    DESTROY(PipelineLayout, own.layout);
    DESTROY(DescriptorPool, own.pool);
    DESTROY(DescriptorSetLayout, own.set_layout);
}

static void count_call(VkCommandBuffer buffer, void *user) {
    (void)buffer;
    ++*(int *)user;
}

static void raw_commands_unset_the_pipeline_and_skip_a_failed_list(void **state) {
    (void)state;
    int calls = 0;
    grebe_commands *commands = grebe_begin(queue);
    grebe_texture target = texture_2d(GREBE_FORMAT_RGBA8_UNORM, 2, 2, GREBE_USAGE_TARGET);
    grebe_begin_pass(commands, &(grebe_pass_desc){{{target}}});
    grebe_set_pipeline(commands, graphics_pipeline(flat_desc()));
    grebe_vulkan_record(commands, count_call, &calls);
    grebe_draw(commands, 0, 0, 3, 1, 0, 0);
    grebe_vulkan_record(commands, count_call, &calls);
    assert_int_equal(calls, 1);
    assert_refused(submit(commands, NULL), GREBE_ERROR_INVALID_ARGUMENT, "commands.no-pipeline");
}

static void *submit_nothing_often(void *user) {
    (void)user;
    for (int i = 0; i < 300; i++)
        (void)grebe_submit(queue, &(grebe_submit_desc){0}, NULL);
    return NULL;
}

static void record_copy_of_word(VkCommandBuffer buffer, grebe_address from) {
    grebe_vulkan_address place = native_address(from);
    VK(BeginCommandBuffer, buffer,
       &(VkCommandBufferBeginInfo){VK_STRUCTURE_TYPE_COMMAND_BUFFER_BEGIN_INFO});
    VK(CmdCopyBuffer, buffer, place.buffer, place.buffer, 1,
       &(VkBufferCopy){place.offset, place.offset + 4, 4});
    VK(CmdPipelineBarrier, buffer, VK_PIPELINE_STAGE_TRANSFER_BIT,
       VK_PIPELINE_STAGE_ALL_COMMANDS_BIT | VK_PIPELINE_STAGE_HOST_BIT, 0, 1,
       &(VkMemoryBarrier){VK_STRUCTURE_TYPE_MEMORY_BARRIER, NULL, VK_ACCESS_MEMORY_WRITE_BIT,
                          VK_ACCESS_MEMORY_READ_BIT | VK_ACCESS_MEMORY_WRITE_BIT},
       0, NULL, 0, NULL);
    VK(EndCommandBuffer, buffer);
}

/* The layer reports two threads in one queue at once. */
static void a_raw_submit_shares_a_queue_and_waits_for_a_point(void **state) {
    (void)state;
    grebe_queue *copier = grebe_device_queue(device, GREBE_QUEUE_COPY);
    grebe_vulkan_queue native = grebe_vulkan_query_queue(queue);
    VkCommandBufferAllocateInfo one = {VK_STRUCTURE_TYPE_COMMAND_BUFFER_ALLOCATE_INFO,
                                       .commandBufferCount = 1};
    VkCommandPoolCreateInfo pool = {VK_STRUCTURE_TYPE_COMMAND_POOL_CREATE_INFO, NULL, 0,
                                    native.family};
    CREATE(CommandPool, &pool, &one.commandPool);
    VkCommandBufferSubmitInfo buffer = {VK_STRUCTURE_TYPE_COMMAND_BUFFER_SUBMIT_INFO};
    VK(AllocateCommandBuffers, grebe_vulkan_query_device(device).device, &one,
       &buffer.commandBuffer);
    grebe_memory words = memory_with(NULL, 8);
    record_copy_of_word(buffer.commandBuffer, words.gpu);

    pthread_t rival;
    assert_int_equal(pthread_create(&rival, NULL, submit_nothing_often, NULL), 0);
    uint32_t right_copies = 0;
    for (uint8_t value = 1; value <= 50; value++) {
        grebe_commands *commands = grebe_begin(copier);
        grebe_fill(commands, words.gpu, value, 4);
        grebe_point point;
        assert_ok(grebe_submit(copier, &(grebe_submit_desc){&commands, 1}, &point));
        VkSemaphoreSubmitInfo wait = {VK_STRUCTURE_TYPE_SEMAPHORE_SUBMIT_INFO, NULL,
                                      grebe_vulkan_query_queue(copier).timeline, point.value,
                                      VK_PIPELINE_STAGE_2_ALL_COMMANDS_BIT};
        VkSubmitInfo2 info = {VK_STRUCTURE_TYPE_SUBMIT_INFO_2, NULL, 0, 1, &wait, 1, &buffer};
        grebe_vulkan_lock_queues(device);
        VK(QueueSubmit2, native.queue, 1, &info, VK_NULL_HANDLE);
        VK(QueueWaitIdle, native.queue);
        grebe_vulkan_unlock_queues(device);
        assert_ok(grebe_wait_idle(device));
        right_copies += ((uint8_t *)words.cpu)[7] == value;
    }
    assert_int_equal(pthread_join(rival, NULL), 0);
    assert_int_equal(right_copies, 50);
    DESTROY(CommandPool, one.commandPool);
}

static void what_grebe_does_not_own_has_no_handle(void **state) {
    (void)state;
    grebe_vulkan_address address = {.offset = 1};
    grebe_vulkan_texture texture = {.format = VK_FORMAT_R8_UNORM};
    assert_refused(grebe_vulkan_query_address(device, 16, &address), GREBE_ERROR_INVALID_ARGUMENT,
                   "address.not-allocated");
    assert_refused(grebe_vulkan_query_texture(device, (grebe_texture){0}, &texture),
                   GREBE_ERROR_INVALID_HANDLE, "handle.null");
    assert_true(!address.offset && !texture.format);
    assert_null(grebe_vulkan_query_device(NULL).device);
    assert_null(grebe_vulkan_query_queue(NULL).queue);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        GPU_TEST(the_device_is_the_one_that_grebe_describes),
        GPU_TEST(an_address_is_a_buffer_and_an_offset),
        GPU_TEST(a_texture_or_a_frame_is_an_image_in_the_general_layout),
        GPU_TEST(grebe_sets_its_state_again_after_raw_commands),
        GPU_TEST(raw_commands_unset_the_pipeline_and_skip_a_failed_list),
        GPU_TEST(a_raw_submit_shares_a_queue_and_waits_for_a_point),
        GPU_TEST(what_grebe_does_not_own_has_no_handle),
    };
    return RUN_GPU_TESTS(tests);
}
