/* The seam between the shared GPU code and a back end, which is chosen at link time.
 *
 * The shared code has checked every argument and filled in every default. A back end allocates each
 * object zeroed, with the shared struct as its first member, and reports its own errors. */
#ifndef GB_GPU_BACKEND_H
#define GB_GPU_BACKEND_H

#include "gpu/commands.h"
#include "gpu/texture.h"
#include "spirv/stage.h"

/* ---- Devices --------------------------------------------------------------------------------- */

grebe_result gb_backend_list_adapters(const grebe_log *log, grebe_adapter *adapters,
                                      uint32_t capacity, uint32_t *count);

/* Sets the device's `log` and `info`. */
grebe_result gb_backend_device_create(const grebe_device_desc *desc, grebe_device **device);

/* Waits until nothing is running, before the device is taken apart. */
void gb_backend_device_quiesce(grebe_device *device);
void gb_backend_device_destroy(grebe_device *device);

/* Fills in the fields that depend on the device. */
void gb_backend_format_support(const grebe_device *device, grebe_format format,
                               grebe_format_info *info);

/* ---- Memory, textures and the heap: all called with the device's lock held --------------------
 */

/* Sends no message for GREBE_ERROR_OUT_OF_DEVICE_MEMORY, since the caller has more to try. */
grebe_result gb_backend_block_create(grebe_device *device, uint32_t class_number, uint64_t size,
                                     gb_block **block);
void gb_backend_block_destroy(grebe_device *device, gb_block *block);

/* Flushes the CPU's writes to a block that needs cache control and, if `refresh`, invalidates. */
grebe_result gb_backend_block_sync(grebe_device *device, const gb_block *block, bool refresh);

/* Fills in `device_used` and `device_budget`. */
void gb_backend_budget(grebe_device *device, grebe_budget *budget);

/* Creates a texture with its `desc` set, and says what memory it needs. */
grebe_result gb_backend_texture_create(grebe_device *device, const grebe_texture_desc *desc,
                                       gb_texture **texture, gb_request *request);
grebe_result gb_backend_texture_bind(grebe_device *device, gb_texture *texture);
void gb_backend_texture_destroy(grebe_device *device, gb_texture *texture);

grebe_result gb_backend_heap_create(grebe_device *device);

/* Does nothing if there is no heap. */
void gb_backend_heap_destroy(grebe_device *device);

/* Sets the view's `usage`. */
grebe_result gb_backend_view_create(grebe_device *device, const gb_texture *texture,
                                    const grebe_view_desc *desc, uint32_t usage, gb_view **view);
void gb_backend_view_destroy(grebe_device *device, gb_view *view);
void gb_backend_heap_set_view(grebe_device *device, uint32_t index, const gb_view *view);

grebe_result gb_backend_sampler_create(grebe_device *device, const grebe_sampler_desc *desc,
                                       gb_sampler **sampler);
void gb_backend_sampler_destroy(grebe_device *device, gb_sampler *sampler);
void gb_backend_heap_set_sampler(grebe_device *device, uint32_t index, const gb_sampler *sampler);

/* ---- Pipelines ------------------------------------------------------------------------------- */

/* These run inside the arena, and may allocate from it until they make their first object. */
grebe_result gb_backend_compute_pipeline_create(grebe_device *device, gb_arena *arena,
                                                const gb_spirv_stage *shader, const char *name,
                                                gb_pipeline **pipeline);
grebe_result gb_backend_graphics_pipeline_create(grebe_device *device, gb_arena *arena,
                                                 const grebe_graphics_desc *desc,
                                                 const gb_spirv_stage *vertex,
                                                 const gb_spirv_stage *fragment,
                                                 gb_pipeline **pipeline);
void gb_backend_pipeline_destroy(grebe_device *device, gb_pipeline *pipeline);

/* As grebe_pipeline_cache_save, for the driver's own bytes. */
grebe_result gb_backend_cache_save(grebe_device *device, void *data, size_t *size);

/* ---- Queues ---------------------------------------------------------------------------------- */

typedef struct gb_batch {
    grebe_queue *queue;
    grebe_commands *first, *last; /* chained by `next` */
    uint32_t count;
    uint64_t waits[GB_QUEUE_COUNT]; /* 0: none on that queue */
    uint64_t value;                 /* to signal */
    uint32_t unready;        /* the places of the swapchains whose images it first waits for */
    uint32_t self_readied;   /* those whose images its lists ready before any other use */
    gb_swapchain *presented; /* the one whose image it leaves ready to be presented, or null */
} gb_batch;

/* Ends the lists and runs them. Later submits to the queue, and the CPU once it has waited, see all
 * their writes. Called with the submit lock held. */
grebe_result gb_backend_submit(const gb_batch *batch);
grebe_result gb_backend_completed(grebe_queue *queue, uint64_t *value);
grebe_result gb_backend_wait(grebe_queue *queue, uint64_t value, uint64_t timeout_ns);

/* ---- Swapchains ------------------------------------------------------------------------------ */

#define GB_WINDOW_LOST(device, swapchain)                                                          \
    GB_FAIL(&(device)->log, GREBE_ERROR_WINDOW_LOST, "swapchain.lost",                             \
            "the window of swapchain '%s' is gone", (swapchain)->desc.name)

/* Creates a swapchain with no images yet, and with its `desc` set to what the window allows. */
grebe_result gb_backend_swapchain_create(grebe_device *device, const grebe_swapchain_desc *desc,
                                         gb_swapchain **swapchain);
void gb_backend_swapchain_destroy(grebe_device *device, gb_swapchain *swapchain);

/* Turns the size that the user gave into the one that the images must have; 0 if none will do. */
grebe_result gb_backend_swapchain_size(grebe_device *device, gb_swapchain *swapchain,
                                       gb_size *size);

/* Waits until the window system is done with the images, which the GPU already is. */
grebe_result gb_backend_swapchain_drain(grebe_device *device, gb_swapchain *swapchain);

/* Replaces drained images, and keeps them meanwhile if an open list has used one. Sets `fit`. */
grebe_result gb_backend_swapchain_build(grebe_device *device, gb_swapchain *swapchain,
                                        gb_size size);

/* Sets `image`, unless the window gives none in time or `fit` becomes GB_FIT_NONE. */
grebe_result gb_backend_swapchain_acquire(grebe_device *device, gb_swapchain *swapchain);

/* Makes an acquired image ready for any use, and its contents undefined. */
void gb_backend_ready_frame(grebe_commands *commands, const gb_texture *image);

/* Shows `image` after the batch that named it, and sets `fit`. Called with the submit lock held. */
grebe_result gb_backend_present(grebe_device *device, gb_swapchain *swapchain);

/* ---- Recording ------------------------------------------------------------------------------- */

grebe_result gb_backend_commands_create(grebe_queue *queue, grebe_commands **commands);
void gb_backend_commands_destroy(grebe_commands *commands);

/* Forgets what the list held, finished or not, and starts again. */
grebe_result gb_backend_commands_begin(grebe_commands *commands);

/* Makes a chain of fresh textures ready for any use. */
void gb_backend_initialize_textures(grebe_commands *commands, const gb_texture *chain);

void gb_backend_barrier(grebe_commands *commands, uint32_t before, uint32_t after);
void gb_backend_push_group(grebe_commands *commands, const char *name);
void gb_backend_pop_group(grebe_commands *commands);

/* Measurement n is the time from timestamp 2n to timestamp 2n + 1. */
grebe_result gb_backend_timestamp(grebe_commands *commands, uint32_t number);
grebe_result gb_backend_read_measurements(grebe_commands *commands, uint32_t count,
                                          uint64_t *nanoseconds);

typedef struct gb_target {
    gb_texture *texture; /* null: none */
    uint32_t mip, layer;
} gb_target;

typedef struct gb_pass {
    const grebe_pass_desc *desc;
    uint32_t width, height;
    uint32_t color_count; /* up to the last that has a target */
    gb_target colors[GREBE_MAX_COLOR_TARGETS], resolves[GREBE_MAX_COLOR_TARGETS], depth;
} gb_pass;

grebe_result gb_backend_begin_pass(grebe_commands *commands, const gb_pass *pass);
void gb_backend_end_pass(grebe_commands *commands);
void gb_backend_set_pipeline(grebe_commands *commands, const gb_pipeline *pipeline);
void gb_backend_set_viewport(grebe_commands *commands, float x, float y, float width, float height,
                             float min_depth, float max_depth);
void gb_backend_set_scissor(grebe_commands *commands, uint32_t x, uint32_t y, uint32_t width,
                            uint32_t height);
void gb_backend_set_cull(grebe_commands *commands, grebe_cull cull, grebe_winding front);
void gb_backend_set_depth_stencil(grebe_commands *commands, const grebe_depth_stencil *state);
void gb_backend_set_depth_bias(grebe_commands *commands, float constant, float slope, float clamp);
void gb_backend_set_blend_constant(grebe_commands *commands, const float color[4]);

static inline bool gb_uses_depth(const grebe_depth_stencil *state) {
    return state->depth_compare || state->depth_write;
}

static inline bool gb_uses_stencil(const grebe_depth_stencil *state) {
    const grebe_stencil_face *front = &state->front;
    const grebe_stencil_face *back = &state->back;
    return (front->compare | back->compare) |
           (front->on_fail | front->on_depth_fail | front->on_pass | back->on_fail |
            back->on_depth_fail | back->on_pass);
}

typedef struct gb_indirect {
    gb_place args;
    gb_place count_place; /* with no block if the count is not in GPU memory */
    uint32_t count, stride;
} gb_indirect;

void gb_backend_dispatch(grebe_commands *commands, grebe_address root, uint32_t x, uint32_t y,
                         uint32_t z);
void gb_backend_dispatch_indirect(grebe_commands *commands, grebe_address root, gb_place args);
void gb_backend_draw(grebe_commands *commands, grebe_address vertex_root,
                     grebe_address fragment_root, uint32_t vertex_count, uint32_t instance_count,
                     uint32_t first_vertex, uint32_t first_instance);

/* The binding lasts for the rest of the list, across passes. */
void gb_backend_bind_indices(grebe_commands *commands, gb_place place, grebe_index_format format);
void gb_backend_draw_indexed(grebe_commands *commands, grebe_address vertex_root,
                             grebe_address fragment_root, uint32_t first_index,
                             uint32_t index_count, uint32_t instance_count, int32_t base_vertex,
                             uint32_t first_instance);
void gb_backend_draw_indirect(grebe_commands *commands, grebe_address vertex_root,
                              grebe_address fragment_root, const gb_indirect *draws, bool indexed);

typedef struct gb_box {
    const gb_texture *texture;
    uint32_t mip;
    uint32_t x, y, z;
    gb_extent size;
    gb_holds aspects;
} gb_box;

/* The size in memory of one texel or block of a box that has one aspect. */
static inline uint32_t gb_box_block_bytes(const gb_box *box) {
    return box->aspects == GB_HOLDS_STENCIL ? 1 : gb_formats[box->texture->desc.format].block_bytes;
}

void gb_backend_copy(grebe_commands *commands, gb_place to, gb_place from, uint64_t size);
void gb_backend_fill(grebe_commands *commands, gb_place to, uint8_t value, uint64_t size);
void gb_backend_copy_texels(grebe_commands *commands, const gb_box *box, gb_place memory,
                            uint32_t row_pitch, bool to_texture);
void gb_backend_copy_texture(grebe_commands *commands, const gb_box *to, const gb_box *from);
void gb_backend_generate_mips(grebe_commands *commands, const gb_texture *texture);

#endif
