/* Grebe's GPU layer: memory by pointer, textures by heap index, one root pointer a shader stage.
 *
 * These hold for every function, unless its comment says otherwise:
 * - Zero is the default of each descriptor field. Descriptors are not kept after the call.
 * - A function that takes a device or a queue may be called from any thread. A command list belongs
 *   to one thread at a time.
 * - A function that returns a result sends a message to the device's log when it fails, zeroes its
 *   outputs and leaves the device usable.
 * - A function that records returns nothing. The list reports its first error, ignores what follows
 *   and makes grebe_submit return that error.
 * - Freeing and destroying are safe at any time: the memory or object lives until every command
 *   list that was then open or in flight has finished. Null is ignored; a stale handle is an error.
 */
#ifndef GREBE_GPU_H
#define GREBE_GPU_H

#include <string.h>

#include "layout.h"

#ifdef __cplusplus
extern "C" {
#endif

typedef struct grebe_device grebe_device;
typedef struct grebe_queue grebe_queue;
typedef struct grebe_commands grebe_commands;

/* Handles are values. Zero is null. */
typedef struct grebe_texture {
    uint32_t slot, generation;
} grebe_texture;

typedef struct grebe_pipeline {
    uint32_t slot, generation;
} grebe_pipeline;

typedef struct grebe_timer {
    uint32_t slot, generation;
} grebe_timer;

#define GREBE_MAX_COLOR_TARGETS 8

/* ---- Devices --------------------------------------------------------------------------------- */

typedef enum grebe_adapter_kind {
    GREBE_ADAPTER_OTHER,
    GREBE_ADAPTER_DISCRETE,
    GREBE_ADAPTER_INTEGRATED,
    GREBE_ADAPTER_SOFTWARE,
} grebe_adapter_kind;

/* A GPU and its driver. */
typedef struct grebe_adapter {
    char name[256];
    char driver[256];
    grebe_adapter_kind kind;
    char missing[256]; /* what Grebe needs and it lacks; empty if it is capable */
} grebe_adapter;

/* Describes the machine's first `capacity` adapters, capable or not, and sets `count` to how many
 * that was. Fails if there is no driver at all. */
GREBE_API grebe_result grebe_list_adapters(const grebe_log *log, grebe_adapter *adapters,
                                           uint32_t capacity, uint32_t *count);

/* The Khronos validation layer's checks. Its messages reach the log, from any thread, with ids that
 * start with "validation". */
typedef enum grebe_validation {
    GREBE_VALIDATION_DEFAULT, /* as GREBE_VALIDATION says ("core" or "gpu"); none if it is unset */
    GREBE_VALIDATION_NONE,
    GREBE_VALIDATION_CORE, /* API usage and synchronization */
    GREBE_VALIDATION_GPU,  /* the pointers and heap indices that shaders use */
} grebe_validation;

/* Bits that switch on Grebe's own debug layer, which knows each allocation and follows the pointers
 * and heap indices in roots. Each of the first three includes the checks. */
enum {
    GREBE_DEBUG_CHECKS = 1,
    GREBE_DEBUG_LEAKS = 2,    /* grebe_device_destroy warns of each thing that is left */
    GREBE_DEBUG_BARRIERS = 4, /* a full barrier between any two commands outside a pass */
    GREBE_DEBUG_NONE = 8,     /* off, whatever the environment says */
};

typedef struct grebe_device_desc {
    grebe_log log;
    /* Part of an adapter's name, in any case, or "#" and its place in grebe_list_adapters. The
     * default is GREBE_ADAPTER from the environment, or else the fastest kind that is capable. */
    const char *adapter;
    bool prefer_low_power; /* an integrated GPU before a discrete one */
    grebe_validation validation;
    uint32_t debug; /* GREBE_DEBUG bits; as GREBE_DEBUG says ("checks,leaks,barriers"), or none */
    uint32_t view_capacity;    /* heap slots, index 0 included; 65,536, or the device's limit */
    uint32_t sampler_capacity; /* likewise; 1,024 */
    bool cache_pipelines;      /* keep what the driver compiles, for grebe_pipeline_cache_save */
    /* A saved cache, which implies `cache_pipelines`. One that is damaged, or from another device
     * or driver, is ignored. */
    const void *pipeline_cache;
    size_t pipeline_cache_size;
} grebe_device_desc;

/* Opens a device. `desc` may be null. If no adapter will do, the message names each with what it
 * lacks. */
GREBE_API grebe_result grebe_device_create(const grebe_device_desc *desc, grebe_device **device);

/* The same, but it does not link the debug layer, and fails if `desc` asks for that. With
 * GREBE_NO_CHECKS defined, grebe_device_create means this. */
GREBE_API grebe_result grebe_device_create_unchecked(const grebe_device_desc *desc,
                                                     grebe_device **device);
#ifdef GREBE_NO_CHECKS
#define grebe_device_create grebe_device_create_unchecked
#endif

/* Waits for work in flight, discards open lists, then frees the device and all that was made from
 * it. No other thread may be using it. */
GREBE_API void grebe_device_destroy(grebe_device *device);

typedef struct grebe_limits {
    uint64_t allocation_size;
    uint32_t texture_size; /* 1D, 2D and cube */
    uint32_t texture_size_3d;
    uint32_t texture_layers;
    uint32_t color_targets;
    uint32_t view_capacity; /* of this device's heap */
    uint32_t sampler_capacity;
    uint32_t workgroup_size[3];
    uint32_t workgroup_invocations;
    uint32_t workgroup_memory; /* in bytes */
    uint32_t workgroup_count[3];
    uint32_t indirect_draws; /* in one call */
    uint32_t subgroup_size;
    uint32_t anisotropy;
} grebe_limits;

/* What a device may lack. Using one that is false is an error. */
typedef struct grebe_capabilities {
    bool swapchains; /* see grebe/window.h */
    bool draw_count;
    bool timers;
    bool depth_clamp; /* and a clamp on depth bias */
    bool wireframe;
    bool dual_source_blend;
    bool sampler_lod_bias;
    bool sampler_min_max;
    bool shader_f16; /* in arithmetic and in memory */
    bool shader_f64;
    bool shader_i64;
    bool shader_atomics_64;
    bool shader_subgroups; /* in compute and fragment shaders */
} grebe_capabilities;

typedef struct grebe_device_info {
    grebe_adapter adapter;
    grebe_limits limits;
    grebe_capabilities capabilities;
} grebe_device_info;

/* The answer lives as long as the device. */
GREBE_API const grebe_device_info *grebe_query_device(const grebe_device *device);

/* ---- Memory ---------------------------------------------------------------------------------- */

typedef enum grebe_memory_kind {
    GREBE_MEMORY_UPLOAD,   /* the CPU writes it with no flush; reading it back can be very slow */
    GREBE_MEMORY_DEVICE,   /* the fastest for the GPU; no CPU address */
    GREBE_MEMORY_READBACK, /* cached for the CPU, which sees the GPU's writes after a wait */
} grebe_memory_kind;

typedef struct grebe_memory {
    grebe_address gpu;
    void *cpu;
    uint64_t size;
} grebe_memory;

/* Allocates `size` bytes, aligned to 16, with undefined contents. Cheap enough for every object. */
GREBE_API grebe_result grebe_malloc(grebe_device *device, uint64_t size, grebe_memory_kind kind,
                                    grebe_memory *memory);

/* The same, with the GPU address a multiple of `alignment`, a power of two. */
GREBE_API grebe_result grebe_malloc_aligned(grebe_device *device, uint64_t size, uint64_t alignment,
                                            grebe_memory_kind kind, grebe_memory *memory);

/* Frees an allocation by its GPU address. Fails if no live allocation starts there. */
GREBE_API grebe_result grebe_free(grebe_device *device, grebe_address address);

/* Gives an allocation a name, of which the debug layer's messages use the first 63 bytes. Without
 * the layer it does nothing; with it, it fails if no live allocation starts at `address`. */
GREBE_API grebe_result grebe_name_memory(grebe_device *device, grebe_address address,
                                         const char *name);

/* Returns the CPU address of any byte of upload, readback or scratch memory, in constant time and
 * with no lock. Returns null for device-only memory and for an address outside the device's blocks;
 * the answer for a freed address means nothing. */
GREBE_API void *grebe_host_pointer(const grebe_device *device, grebe_address address);

/* All in bytes. */
typedef struct grebe_budget {
    uint64_t allocated;     /* in allocations, textures and scratch, until they are reusable */
    uint64_t reserved;      /* in the blocks that those come from */
    uint64_t device_used;   /* the GPU's own memory that this process uses */
    uint64_t device_budget; /* how much of it this process can expect to get */
} grebe_budget;

GREBE_API grebe_budget grebe_query_budget(grebe_device *device);

/* ---- Textures -------------------------------------------------------------------------------- */

typedef enum grebe_format {
    GREBE_FORMAT_NONE,
    /* clang-format off */
    GREBE_FORMAT_R8_UNORM, GREBE_FORMAT_R8_SNORM, GREBE_FORMAT_R8_UINT, GREBE_FORMAT_R8_SINT,
    GREBE_FORMAT_RG8_UNORM, GREBE_FORMAT_RG8_SNORM, GREBE_FORMAT_RG8_UINT, GREBE_FORMAT_RG8_SINT,
    GREBE_FORMAT_RGBA8_UNORM, GREBE_FORMAT_RGBA8_SRGB, GREBE_FORMAT_RGBA8_SNORM,
    GREBE_FORMAT_RGBA8_UINT, GREBE_FORMAT_RGBA8_SINT,
    GREBE_FORMAT_BGRA8_UNORM, GREBE_FORMAT_BGRA8_SRGB,
    GREBE_FORMAT_R16_UNORM, GREBE_FORMAT_R16_SNORM, GREBE_FORMAT_R16_UINT, GREBE_FORMAT_R16_SINT,
    GREBE_FORMAT_R16_FLOAT,
    GREBE_FORMAT_RG16_UNORM, GREBE_FORMAT_RG16_SNORM, GREBE_FORMAT_RG16_UINT,
    GREBE_FORMAT_RG16_SINT, GREBE_FORMAT_RG16_FLOAT,
    GREBE_FORMAT_RGBA16_UNORM, GREBE_FORMAT_RGBA16_SNORM, GREBE_FORMAT_RGBA16_UINT,
    GREBE_FORMAT_RGBA16_SINT, GREBE_FORMAT_RGBA16_FLOAT,
    GREBE_FORMAT_R32_UINT, GREBE_FORMAT_R32_SINT, GREBE_FORMAT_R32_FLOAT,
    GREBE_FORMAT_RG32_UINT, GREBE_FORMAT_RG32_SINT, GREBE_FORMAT_RG32_FLOAT,
    GREBE_FORMAT_RGBA32_UINT, GREBE_FORMAT_RGBA32_SINT, GREBE_FORMAT_RGBA32_FLOAT,
    GREBE_FORMAT_RGB10A2_UNORM, GREBE_FORMAT_RGB10A2_UINT,
    GREBE_FORMAT_RG11B10_UFLOAT, GREBE_FORMAT_RGB9E5_UFLOAT,
    GREBE_FORMAT_D16_UNORM, GREBE_FORMAT_D32_FLOAT, GREBE_FORMAT_S8_UINT,
    GREBE_FORMAT_D24_UNORM_S8_UINT, GREBE_FORMAT_D32_FLOAT_S8_UINT,
    GREBE_FORMAT_BC1_UNORM, GREBE_FORMAT_BC1_SRGB, GREBE_FORMAT_BC2_UNORM, GREBE_FORMAT_BC2_SRGB,
    GREBE_FORMAT_BC3_UNORM, GREBE_FORMAT_BC3_SRGB, GREBE_FORMAT_BC4_UNORM, GREBE_FORMAT_BC4_SNORM,
    GREBE_FORMAT_BC5_UNORM, GREBE_FORMAT_BC5_SNORM,
    GREBE_FORMAT_BC6H_UFLOAT, GREBE_FORMAT_BC6H_FLOAT, GREBE_FORMAT_BC7_UNORM, GREBE_FORMAT_BC7_SRGB,
    GREBE_FORMAT_ETC2_RGB8_UNORM, GREBE_FORMAT_ETC2_RGB8_SRGB,
    GREBE_FORMAT_ETC2_RGB8A1_UNORM, GREBE_FORMAT_ETC2_RGB8A1_SRGB,
    GREBE_FORMAT_ETC2_RGBA8_UNORM, GREBE_FORMAT_ETC2_RGBA8_SRGB,
    GREBE_FORMAT_EAC_R11_UNORM, GREBE_FORMAT_EAC_R11_SNORM,
    GREBE_FORMAT_EAC_RG11_UNORM, GREBE_FORMAT_EAC_RG11_SNORM,
    GREBE_FORMAT_ASTC_4X4_UNORM, GREBE_FORMAT_ASTC_4X4_SRGB,
    GREBE_FORMAT_ASTC_5X4_UNORM, GREBE_FORMAT_ASTC_5X4_SRGB,
    GREBE_FORMAT_ASTC_5X5_UNORM, GREBE_FORMAT_ASTC_5X5_SRGB,
    GREBE_FORMAT_ASTC_6X5_UNORM, GREBE_FORMAT_ASTC_6X5_SRGB,
    GREBE_FORMAT_ASTC_6X6_UNORM, GREBE_FORMAT_ASTC_6X6_SRGB,
    GREBE_FORMAT_ASTC_8X5_UNORM, GREBE_FORMAT_ASTC_8X5_SRGB,
    GREBE_FORMAT_ASTC_8X6_UNORM, GREBE_FORMAT_ASTC_8X6_SRGB,
    GREBE_FORMAT_ASTC_8X8_UNORM, GREBE_FORMAT_ASTC_8X8_SRGB,
    GREBE_FORMAT_ASTC_10X5_UNORM, GREBE_FORMAT_ASTC_10X5_SRGB,
    GREBE_FORMAT_ASTC_10X6_UNORM, GREBE_FORMAT_ASTC_10X6_SRGB,
    GREBE_FORMAT_ASTC_10X8_UNORM, GREBE_FORMAT_ASTC_10X8_SRGB,
    GREBE_FORMAT_ASTC_10X10_UNORM, GREBE_FORMAT_ASTC_10X10_SRGB,
    GREBE_FORMAT_ASTC_12X10_UNORM, GREBE_FORMAT_ASTC_12X10_SRGB,
    GREBE_FORMAT_ASTC_12X12_UNORM, GREBE_FORMAT_ASTC_12X12_SRGB,
    /* clang-format on */
    GREBE_FORMAT_COUNT,
} grebe_format;

/* Bits of a texture's `usage`. Any texture can be copied to and from. */
enum {
    GREBE_USAGE_SAMPLED = 1,
    GREBE_USAGE_STORAGE = 2,
    GREBE_USAGE_TARGET = 4,
    GREBE_USAGE_REINTERPRET = 8, /* its views may have other formats */
};

typedef struct grebe_format_info {
    const char *name; /* such as "RGBA8_UNORM" */
    uint32_t
        block_bytes; /* of a texel or a compressed block; of the depth, if it has stencil too */
    uint32_t block_width, block_height;
    uint32_t usage;         /* the GREBE_USAGE bits that this device allows; 0 if it lacks it */
    uint32_t sample_counts; /* those that a target can have, or-ed together */
    bool filterable;
    bool blendable;
    bool generates_mips;
} grebe_format_info;

/* Returns all zeros for a value that is not a format. */
GREBE_API grebe_format_info grebe_query_format(const grebe_device *device, grebe_format format);

typedef enum grebe_texture_shape {
    GREBE_SHAPE_DEFAULT, /* 2D for a texture; for a view, the shape of its texture */
    GREBE_SHAPE_1D,
    GREBE_SHAPE_2D,
    GREBE_SHAPE_2D_ARRAY,
    GREBE_SHAPE_3D,
    GREBE_SHAPE_CUBE, /* six layers: +X, -X, +Y, -Y, +Z, -Z */
    GREBE_SHAPE_CUBE_ARRAY,
} grebe_texture_shape;

#define GREBE_ALL_MIPS UINT32_MAX

typedef struct grebe_texture_desc {
    grebe_texture_shape shape;
    grebe_format format;   /* required */
    uint32_t width;        /* required */
    uint32_t height;       /* required, except in 1D */
    uint32_t depth;        /* slices in 3D, else layers; 1, or 6 for cubes */
    uint32_t mip_count;    /* 1; or GREBE_ALL_MIPS for a chain down to one texel */
    uint32_t sample_count; /* 1; more needs a 2D target with one mip */
    uint32_t usage;        /* GREBE_USAGE_SAMPLED */
    const char *name;      /* for messages and frame debuggers */
} grebe_texture_desc;

/* Creates a texture with undefined contents. */
GREBE_API grebe_result grebe_texture_create(grebe_device *device, const grebe_texture_desc *desc,
                                            grebe_texture *texture);

/* Destroys a texture and its views. */
GREBE_API grebe_result grebe_texture_destroy(grebe_device *device, grebe_texture texture);

/* Gives a texture's descriptor with the defaults filled in. The name lives as long as it does. */
GREBE_API grebe_result grebe_query_texture(grebe_device *device, grebe_texture texture,
                                           grebe_texture_desc *desc);

/* ---- The heap -------------------------------------------------------------------------------- */

typedef enum grebe_aspect {
    GREBE_ASPECT_DEFAULT, /* colour, depth or stencil: the first that the format has */
    GREBE_ASPECT_DEPTH,
    GREBE_ASPECT_STENCIL,
} grebe_aspect;

typedef struct grebe_view_desc {
    grebe_texture_shape shape;
    grebe_format format; /* the texture's; another of the same texel size needs REINTERPRET */
    grebe_aspect aspect;
    uint32_t mip, mip_count;     /* a count of 0 means all the rest */
    uint32_t layer, layer_count; /* a count of 0 means all the rest that the shape can hold */
} grebe_view_desc;

/* Puts a view of a texture in the heap, and gives the index by which shaders sample it and, if the
 * texture has storage usage, load and store its first mip. `desc` may be null. Index 0 is always
 * one white texel in 2D. */
GREBE_API grebe_result grebe_view_create(grebe_device *device, grebe_texture texture,
                                         const grebe_view_desc *desc, uint32_t *view);

/* The slot then reads as index 0 does, until another view takes it. */
GREBE_API grebe_result grebe_view_destroy(grebe_device *device, uint32_t view);

typedef enum grebe_filter {
    GREBE_FILTER_LINEAR,
    GREBE_FILTER_NEAREST,
} grebe_filter;

typedef enum grebe_wrap {
    GREBE_WRAP_REPEAT,
    GREBE_WRAP_MIRROR,
    GREBE_WRAP_CLAMP,
    GREBE_WRAP_BORDER,
} grebe_wrap;

typedef enum grebe_border {
    GREBE_BORDER_TRANSPARENT,
    GREBE_BORDER_BLACK,
    GREBE_BORDER_WHITE,
} grebe_border;

/* How a new value must compare with the stored one to pass. */
typedef enum grebe_compare {
    GREBE_COMPARE_NONE, /* no test */
    GREBE_COMPARE_NEVER,
    GREBE_COMPARE_LESS,
    GREBE_COMPARE_EQUAL,
    GREBE_COMPARE_LESS_EQUAL,
    GREBE_COMPARE_GREATER,
    GREBE_COMPARE_NOT_EQUAL,
    GREBE_COMPARE_GREATER_EQUAL,
    GREBE_COMPARE_ALWAYS,
} grebe_compare;

typedef enum grebe_reduction {
    GREBE_REDUCTION_AVERAGE,
    GREBE_REDUCTION_MIN,
    GREBE_REDUCTION_MAX,
} grebe_reduction;

typedef struct grebe_sampler_desc {
    grebe_filter min_filter, mag_filter, mip_filter;
    grebe_wrap wrap_u, wrap_v, wrap_w;
    grebe_border border;
    grebe_compare compare;     /* makes it a comparison sampler */
    grebe_reduction reduction; /* a capability; not with `compare` */
    uint32_t anisotropy;       /* the most samples; lowered to the device's limit */
    float min_lod;
    float max_lod;  /* 0 means no limit */
    float lod_bias; /* a capability */
} grebe_sampler_desc;

/* Gives the heap index of a sampler. Equal descriptors share an index, which lives until each
 * create has had its destroy. Index 0 is always the sampler of the zero, or null, descriptor. */
GREBE_API grebe_result grebe_sampler_create(grebe_device *device, const grebe_sampler_desc *desc,
                                            uint32_t *sampler);
GREBE_API grebe_result grebe_sampler_destroy(grebe_device *device, uint32_t sampler);

/* ---- Pipelines ------------------------------------------------------------------------------- */

typedef enum grebe_code_format {
    GREBE_CODE_SPIRV,
} grebe_code_format;

typedef enum grebe_constant_kind {
    GREBE_CONSTANT_U32,
    GREBE_CONSTANT_I32,
    GREBE_CONSTANT_F32,
    GREBE_CONSTANT_F16,
    GREBE_CONSTANT_BOOL,
} grebe_constant_kind;

/* A specialization constant, or a WGSL override. Its kind must be the shader's, and its value must
 * fit that. */
typedef struct grebe_constant {
    uint32_t id;
    grebe_constant_kind kind;
    double value;
    const char *name; /* if set, the shader's constant of this name gives `id` and `kind` */
} grebe_constant;

typedef struct grebe_shader {
    const void *code;
    size_t size; /* in bytes */
    grebe_code_format format;
    const char *entry; /* the module's only entry point for the stage */
    /* GREBE_LAYOUT_OF the struct that the root points to. If it is given and differs from the
     * shader's, the pipeline is refused and the message holds the table of offsets. */
    const grebe_layout *root;
    grebe_check_mode check_mode;
    const grebe_constant *constants;
    uint32_t constant_count;
} grebe_shader;

typedef struct grebe_compute_desc {
    grebe_shader shader;
    const char *name; /* for messages and frame debuggers */
} grebe_compute_desc;

/* Fails if the shader is malformed, is outside the shader ABI, needs something that the device
 * lacks, or has a root that does not match. */
GREBE_API grebe_result grebe_compute_pipeline_create(grebe_device *device,
                                                     const grebe_compute_desc *desc,
                                                     grebe_pipeline *pipeline);

/* In an indexed strip, the largest value of the index type starts a new strip. */
typedef enum grebe_topology {
    GREBE_TOPOLOGY_TRIANGLES,
    GREBE_TOPOLOGY_TRIANGLE_STRIP,
    GREBE_TOPOLOGY_LINES,
    GREBE_TOPOLOGY_LINE_STRIP,
    GREBE_TOPOLOGY_POINTS,
} grebe_topology;

typedef enum grebe_blend_factor {
    GREBE_FACTOR_DEFAULT, /* one for the source, zero for the destination */
    GREBE_FACTOR_ZERO,
    GREBE_FACTOR_ONE,
    GREBE_FACTOR_SRC_COLOR,
    GREBE_FACTOR_ONE_MINUS_SRC_COLOR,
    GREBE_FACTOR_SRC_ALPHA,
    GREBE_FACTOR_ONE_MINUS_SRC_ALPHA,
    GREBE_FACTOR_DST_COLOR,
    GREBE_FACTOR_ONE_MINUS_DST_COLOR,
    GREBE_FACTOR_DST_ALPHA,
    GREBE_FACTOR_ONE_MINUS_DST_ALPHA,
    GREBE_FACTOR_SRC_ALPHA_SATURATED,
    GREBE_FACTOR_CONSTANT, /* from grebe_set_blend_constant */
    GREBE_FACTOR_ONE_MINUS_CONSTANT,
    GREBE_FACTOR_SRC1_COLOR, /* these four need dual_source_blend, and a single target */
    GREBE_FACTOR_ONE_MINUS_SRC1_COLOR,
    GREBE_FACTOR_SRC1_ALPHA,
    GREBE_FACTOR_ONE_MINUS_SRC1_ALPHA,
} grebe_blend_factor;

typedef enum grebe_blend_op {
    GREBE_BLEND_ADD,
    GREBE_BLEND_SUBTRACT, /* source minus destination */
    GREBE_BLEND_REVERSE_SUBTRACT,
    GREBE_BLEND_MIN, /* these two ignore the factors */
    GREBE_BLEND_MAX,
} grebe_blend_op;

/* Zero replaces the destination. */
typedef struct grebe_blend {
    grebe_blend_factor src, dst;
    grebe_blend_op op;
} grebe_blend;

enum {
    GREBE_CHANNEL_RED = 1,
    GREBE_CHANNEL_GREEN = 2,
    GREBE_CHANNEL_BLUE = 4,
    GREBE_CHANNEL_ALPHA = 8,
    GREBE_CHANNEL_ALL = 15,
};

typedef struct grebe_color_state {
    grebe_format format; /* none: the pass has no target here */
    grebe_blend color_blend, alpha_blend;
    uint32_t keep_channels; /* the GREBE_CHANNEL bits that draws leave as they are */
} grebe_color_state;

typedef struct grebe_graphics_desc {
    grebe_shader vertex;
    grebe_shader fragment; /* optional */
    grebe_color_state colors[GREBE_MAX_COLOR_TARGETS];
    grebe_format depth_format; /* of the depth and stencil target; none if the pass has none */
    uint32_t sample_count;     /* 1 */
    grebe_topology topology;
    bool alpha_to_coverage;
    bool depth_clamp; /* instead of clipping at the near and far planes; a capability */
    bool wireframe;   /* a capability */
    const char *name; /* for messages and frame debuggers */
} grebe_graphics_desc;

/* Fails as a compute pipeline does, and if the fragment stage reads what the vertex stage does not
 * write, or writes another kind of number than its target holds. */
GREBE_API grebe_result grebe_graphics_pipeline_create(grebe_device *device,
                                                      const grebe_graphics_desc *desc,
                                                      grebe_pipeline *pipeline);

GREBE_API grebe_result grebe_pipeline_destroy(grebe_device *device, grebe_pipeline pipeline);

/* With null `data`, sets `size` to the bytes that the driver's compiled pipelines need. Otherwise
 * writes as many of them as fit in `size`, and sets it to the bytes written. The device must have
 * been created with `cache_pipelines`. */
GREBE_API grebe_result grebe_pipeline_cache_save(grebe_device *device, void *data, size_t *size);

/* ---- Queues and command lists ---------------------------------------------------------------- */

/* Each can do all that the next can. Where the device has fewer, they share one. */
typedef enum grebe_queue_kind {
    GREBE_QUEUE_MAIN,    /* passes, mip generation, and copies of depth and stencil */
    GREBE_QUEUE_COMPUTE, /* dispatches and timers */
    GREBE_QUEUE_COPY,    /* copies and fills */
} grebe_queue_kind;

/* The queue belongs to the device. Returns null for a value that is not a kind. */
GREBE_API grebe_queue *grebe_device_queue(grebe_device *device, grebe_queue_kind kind);

/* Opens a command list, which must then be submitted or discarded. While 64 of the queue's lists
 * are in flight it first waits for one, so a CPU that outruns the GPU does not pile up memory. On
 * failure it returns null, which recording ignores and grebe_submit refuses. */
GREBE_API grebe_commands *grebe_begin(grebe_queue *queue);

/* Closes a list without running it. */
GREBE_API void grebe_discard(grebe_commands *commands);

/* The end of one submit on one queue's timeline. Zero has always been reached. */
typedef struct grebe_point {
    uint64_t value;
    grebe_queue_kind queue;
} grebe_point;

typedef struct grebe_submit_desc {
    grebe_commands *const *commands; /* as if recorded one after another in a single list */
    uint32_t count;
    const grebe_point *waits; /* points on other queues, whose results this work then sees */
    uint32_t wait_count;
} grebe_submit_desc;

/* Runs lists after, and with the results of, every earlier submit to this queue. It closes them
 * even if it fails, and then runs none. `done` may be null. */
GREBE_API grebe_result grebe_submit(grebe_queue *queue, const grebe_submit_desc *desc,
                                    grebe_point *done);

#define GREBE_FOREVER UINT64_MAX

/* Waits for a point, after which the CPU sees what the work wrote. Returns GREBE_TIMEOUT if the
 * time passes first; a timeout of 0 polls. */
GREBE_API grebe_result grebe_wait(grebe_device *device, grebe_point point, uint64_t timeout_ns);

/* Waits for everything that has been submitted to any queue. */
GREBE_API grebe_result grebe_wait_idle(grebe_device *device);

/* Returns upload memory, aligned to 16, that lives until the list has finished or is discarded. On
 * failure it returns zeros, and the list keeps the error. */
GREBE_API grebe_memory grebe_scratch(grebe_commands *commands, uint64_t size);

/* The same, for a struct whose name the debug layer compares with that of a shader's `root` layout.
 * The name may be null, and must live as long as the memory. */
GREBE_API grebe_memory grebe_scratch_typed(grebe_commands *commands, uint64_t size,
                                           const char *type_name);

/* The start of every command list: what is left of its current piece of scratch memory. It is here
 * only so that the helpers below need no call. */
typedef struct grebe_scratch_cursor {
    grebe_address next, end;
    uintptr_t to_cpu; /* added to a GPU address, gives the CPU's */
} grebe_scratch_cursor;

/* The same as grebe_scratch_typed, but inline. */
static inline grebe_memory grebe_scratch_typed_inline(grebe_commands *commands, uint64_t size,
                                                      const char *type_name) {
    grebe_scratch_cursor *cursor = (grebe_scratch_cursor *)(void *)commands;
    if (!cursor || size >= cursor->end - cursor->next)
        return grebe_scratch_typed(commands, size, type_name);
    grebe_memory memory = {cursor->next, (void *)((uintptr_t)cursor->next + cursor->to_cpu), size};
    cursor->next += (size + 15) / 16 * 16;
    return memory;
}

/* The same as grebe_scratch, but inline. */
static inline grebe_memory grebe_scratch_inline(grebe_commands *commands, uint64_t size) {
    return grebe_scratch_typed_inline(commands, size, NULL);
}

/* Copies a struct to scratch memory and returns its GPU address. */
static inline grebe_address grebe_scratch_typed_copy(grebe_commands *commands, const void *data,
                                                     size_t size, const char *type_name) {
    grebe_memory memory = grebe_scratch_typed_inline(commands, size, type_name);
    if (memory.cpu && size)
        memcpy(memory.cpu, data, size);
    return memory.gpu;
}

/* The same, for any bytes. */
static inline grebe_address grebe_scratch_copy(grebe_commands *commands, const void *data,
                                               size_t size) {
    return grebe_scratch_typed_copy(commands, data, size, NULL);
}

/* Builds a struct in scratch memory and yields its address, for use as a root:
 * GREBE_ARGS(commands, Scale, .src = src.gpu, .factor = 2) */
#ifdef __cplusplus
extern "C++" template <typename Type>
grebe_address grebe_scratch_value(grebe_commands *commands, const Type &value,
                                  const char *type_name = nullptr) {
    return grebe_scratch_typed_copy(commands, &value, sizeof value, type_name);
}
#define GREBE_ARGS(commands, Type, ...) grebe_scratch_value<Type>(commands, {__VA_ARGS__}, #Type)
#elif defined(__GNUC__)
/* Allocating first lets the compiler build the struct in place. The counter keeps the names of
 * nested uses apart. */
#define GREBE_ARGS(commands, Type, ...) GREBE_ARGS_(__COUNTER__, commands, Type, __VA_ARGS__)
#define GREBE_ARGS_(number, ...) GREBE_ARGS_NUMBERED_(number, __VA_ARGS__)
#define GREBE_ARGS_NUMBERED_(number, commands, Type, ...)                                          \
    __extension__({                                                                                \
        typedef Type grebe_unaligned_##number __attribute__((aligned(1)));                         \
        grebe_memory grebe_room_##number =                                                         \
            grebe_scratch_typed_inline(commands, sizeof(Type), #Type);                             \
        Type grebe_value_##number = {__VA_ARGS__};                                                 \
        if (grebe_room_##number.cpu)                                                               \
            *(grebe_unaligned_##number *)grebe_room_##number.cpu = grebe_value_##number;           \
        grebe_room_##number.gpu;                                                                   \
    })
#else
#define GREBE_ARGS(commands, Type, ...)                                                            \
    grebe_scratch_typed_copy(commands, &(Type){__VA_ARGS__}, sizeof(Type), #Type)
#endif

/* Bits of a barrier's stage masks. */
enum {
    GREBE_SYNC_COPY = 1,      /* copies, fills and mip generation */
    GREBE_SYNC_COMPUTE = 2,   /* compute shaders */
    GREBE_SYNC_INDIRECT = 4,  /* reading the arguments of indirect draws and dispatches */
    GREBE_SYNC_VERTEX = 8,    /* reading indices, and vertex shaders */
    GREBE_SYNC_FRAGMENT = 16, /* fragment shaders, and everything a pass does to its targets */
    GREBE_SYNC_ALL = 31,
};

/* Makes later work in the `after` stages wait for earlier work in the `before` stages, and see its
 * writes. Without one, the commands of a submit may overlap. Not inside a pass. */
GREBE_API void grebe_barrier(grebe_commands *commands, uint32_t before, uint32_t after);

/* Sets a compute pipeline outside a pass, or a graphics pipeline inside one whose targets it fits.
 * Beginning or ending a pass unsets it. */
GREBE_API void grebe_set_pipeline(grebe_commands *commands, grebe_pipeline pipeline);

/* Names the commands up to the matching pop, for frame debuggers. Groups nest inside or around a
 * pass, not across its edge. */
GREBE_API void grebe_push_group(grebe_commands *commands, const char *name);
GREBE_API void grebe_pop_group(grebe_commands *commands);

/* ---- Compute --------------------------------------------------------------------------------- */

/* Runs x * y * z workgroups of the compute pipeline, with `root` as the shader's root pointer. */
GREBE_API void grebe_dispatch(grebe_commands *commands, grebe_address root, uint32_t x, uint32_t y,
                              uint32_t z);

typedef struct grebe_dispatch_args {
    uint32_t x, y, z;
} grebe_dispatch_args;

/* The same, with the counts in a grebe_dispatch_args in GPU memory. */
GREBE_API void grebe_dispatch_indirect(grebe_commands *commands, grebe_address root,
                                       grebe_address args);

/* ---- Passes ---------------------------------------------------------------------------------- */

typedef enum grebe_load {
    GREBE_LOAD_CLEAR,
    GREBE_LOAD_KEEP,
    GREBE_LOAD_DISCARD,
} grebe_load;

typedef enum grebe_store {
    GREBE_STORE_KEEP,
    GREBE_STORE_DISCARD,
} grebe_store;

typedef struct grebe_color_target {
    grebe_texture texture; /* null: no target here */
    uint32_t mip, layer;   /* in 3D, `layer` is the slice */
    grebe_load load;
    grebe_store store;
    double clear[4];       /* linear, even for an sRGB format; integers saturate */
    grebe_texture resolve; /* optional: gets the average of a multisampled target's samples */
    uint32_t resolve_mip, resolve_layer;
} grebe_color_target;

typedef struct grebe_depth_target {
    grebe_texture texture; /* null: no depth or stencil */
    uint32_t mip, layer;
    grebe_load load, stencil_load;
    grebe_store store, stencil_store;
    float clear; /* 0 suits reversed depth; give 1 for GREBE_COMPARE_LESS */
    uint8_t stencil_clear;
} grebe_depth_target;

/* There must be a target, and all must have one size and one sample count. */
typedef struct grebe_pass_desc {
    grebe_color_target colors[GREBE_MAX_COLOR_TARGETS];
    grebe_depth_target depth;
} grebe_pass_desc;

/* Begins a pass with the whole target as viewport and scissor, and all other state that the
 * functions below set at zero: no culling, no depth or stencil test, no bias. */
GREBE_API void grebe_begin_pass(grebe_commands *commands, const grebe_pass_desc *desc);
GREBE_API void grebe_end_pass(grebe_commands *commands);

/* In pixels from the top left. Clip space has Y up and depth from 0 to 1. */
GREBE_API void grebe_set_viewport(grebe_commands *commands, float x, float y, float width,
                                  float height, float min_depth, float max_depth);

/* In pixels from the top left. It is cut to the target. */
GREBE_API void grebe_set_scissor(grebe_commands *commands, int32_t x, int32_t y, uint32_t width,
                                 uint32_t height);

typedef enum grebe_cull {
    GREBE_CULL_NONE,
    GREBE_CULL_BACK,
    GREBE_CULL_FRONT,
} grebe_cull;

typedef enum grebe_winding {
    GREBE_WINDING_COUNTER_CLOCKWISE,
    GREBE_WINDING_CLOCKWISE,
} grebe_winding;

/* `front` is how a front face winds as it appears in the picture. */
GREBE_API void grebe_set_cull(grebe_commands *commands, grebe_cull cull, grebe_winding front);

typedef enum grebe_stencil_op {
    GREBE_STENCIL_KEEP,
    GREBE_STENCIL_ZERO,
    GREBE_STENCIL_REPLACE,
    GREBE_STENCIL_INCREMENT_CLAMP,
    GREBE_STENCIL_DECREMENT_CLAMP,
    GREBE_STENCIL_INVERT,
    GREBE_STENCIL_INCREMENT_WRAP,
    GREBE_STENCIL_DECREMENT_WRAP,
} grebe_stencil_op;

typedef struct grebe_stencil_face {
    grebe_compare compare;
    grebe_stencil_op on_fail, on_depth_fail, on_pass;
} grebe_stencil_face;

typedef struct grebe_depth_stencil {
    grebe_compare depth_compare;
    bool depth_write;
    grebe_stencil_face front, back;
    uint8_t stencil_reference;
    uint8_t stencil_read_mask, stencil_write_mask; /* 0 means all bits */
} grebe_depth_stencil;

/* Fails if it tests or writes what the pass has no target for. */
GREBE_API void grebe_set_depth_stencil(grebe_commands *commands, const grebe_depth_stencil *state);

/* Adds to each triangle's depth `constant` times the format's smallest step, plus `slope` times the
 * triangle's steepest slope. A `clamp` other than 0 bounds the sum, and needs depth_clamp. */
GREBE_API void grebe_set_depth_bias(grebe_commands *commands, float constant, float slope,
                                    float clamp);

GREBE_API void grebe_set_blend_constant(grebe_commands *commands, float red, float green,
                                        float blue, float alpha);

/* ---- Draws ----------------------------------------------------------------------------------- */

/* Draws with the graphics pipeline. There are no vertex buffers: the vertex shader fetches through
 * its root by vertex and instance index, which count from the two firsts. */
GREBE_API void grebe_draw(grebe_commands *commands, grebe_address vertex_root,
                          grebe_address fragment_root, uint32_t vertex_count,
                          uint32_t instance_count, uint32_t first_vertex, uint32_t first_instance);

typedef enum grebe_index_format {
    GREBE_INDEX_U32,
    GREBE_INDEX_U16,
} grebe_index_format;

typedef struct grebe_indices {
    grebe_address address; /* a multiple of the index size */
    uint32_t count;
    grebe_index_format format;
} grebe_indices;

/* The same, with each index plus `base_vertex` as the vertex index. */
GREBE_API void grebe_draw_indexed(grebe_commands *commands, grebe_address vertex_root,
                                  grebe_address fragment_root, grebe_indices indices,
                                  uint32_t instance_count, int32_t base_vertex,
                                  uint32_t first_instance);

typedef struct grebe_draw_args {
    uint32_t vertex_count, instance_count, first_vertex, first_instance;
} grebe_draw_args;

typedef struct grebe_draw_indexed_args {
    uint32_t index_count, instance_count, first_index;
    int32_t base_vertex;
    uint32_t first_instance;
} grebe_draw_indexed_args;

/* Draws whose arguments are in GPU memory. Addresses and the stride are multiples of 4. */
typedef struct grebe_indirect {
    grebe_address args;
    uint32_t count;              /* how many draws; with `count_address`, the most there can be */
    uint32_t stride;             /* the size of the argument struct */
    grebe_address count_address; /* optional: a uint32_t that says how many; needs draw_count */
} grebe_indirect;

/* Draws from an array of grebe_draw_args. They share their roots, so tell them apart in the shader
 * by `first_instance`. */
GREBE_API void grebe_draw_indirect(grebe_commands *commands, grebe_address vertex_root,
                                   grebe_address fragment_root, const grebe_indirect *draws);

/* Draws from an array of grebe_draw_indexed_args, each of which picks a range of `indices`. */
GREBE_API void grebe_draw_indexed_indirect(grebe_commands *commands, grebe_address vertex_root,
                                           grebe_address fragment_root, grebe_indices indices,
                                           const grebe_indirect *draws);

/* ---- Copies (outside passes) ----------------------------------------------------------------- */

/* The ranges may have any alignment, and must not overlap. */
GREBE_API void grebe_copy(grebe_commands *commands, grebe_address destination, grebe_address source,
                          uint64_t size);
GREBE_API void grebe_fill(grebe_commands *commands, grebe_address destination, uint8_t value,
                          uint64_t size);

/* A box of texels in one mip. In a compressed format its edges lie on blocks or on the mip's edge.
 */
typedef struct grebe_region {
    grebe_texture texture;
    uint32_t mip;
    uint32_t x, y, z;              /* `z` is the slice in 3D, else the layer */
    uint32_t width, height, depth; /* 0 means all the rest */
    grebe_aspect aspect;
} grebe_region;

/* In memory, rows go from top to bottom, `row_pitch` bytes apart (0: tightly packed), and slices
 * follow with no further gap. The address and the pitch are multiples of the texel or block size;
 * for depth and stencil, and on the copy queue, the address is also a multiple of 4. */
GREBE_API void grebe_copy_to_texture(grebe_commands *commands, const grebe_region *destination,
                                     grebe_address source, uint32_t row_pitch);
GREBE_API void grebe_copy_from_texture(grebe_commands *commands, grebe_address destination,
                                       uint32_t row_pitch, const grebe_region *source);

/* Copies between textures of one format (sRGB aside) and sample count. Where the destination's size
 * is 0 it is the source's. Depth and stencil go together, so both aspects must be the default. */
GREBE_API void grebe_copy_texture(grebe_commands *commands, const grebe_region *destination,
                                  const grebe_region *source);

/* Fills every mip after the first by filtering the one before it. The format's `generates_mips`
 * must be true. */
GREBE_API void grebe_generate_mips(grebe_commands *commands, grebe_texture texture);

/* ---- Timers ---------------------------------------------------------------------------------- */

/* A timer holds the last GPU time that was measured with it, so one serves every frame in flight.
 * Needs the `timers` capability. */
GREBE_API grebe_result grebe_timer_create(grebe_device *device, grebe_timer *timer);
GREBE_API grebe_result grebe_timer_destroy(grebe_device *device, grebe_timer timer);

/* Measures the commands between the two calls, which are in one list and outside passes. A list
 * holds up to 64 measurements, and they may overlap. */
GREBE_API void grebe_begin_timer(grebe_commands *commands, grebe_timer timer);
GREBE_API void grebe_end_timer(grebe_commands *commands, grebe_timer timer);

/* Gives the timer's latest finished measurement. Returns GREBE_TIMEOUT while there is none. */
GREBE_API grebe_result grebe_timer_read(grebe_device *device, grebe_timer timer,
                                        uint64_t *nanoseconds);

#ifdef __cplusplus
}
#endif

/* With these, GREBE_POINTER(draws, grebe_draw_args) in a root's layout checks the declaration of
 * the shader that writes the arguments. */
GREBE_LAYOUT(grebe_dispatch_args, x, y, z);
GREBE_LAYOUT(grebe_draw_args, vertex_count, instance_count, first_vertex, first_instance);
GREBE_LAYOUT(grebe_draw_indexed_args, index_count, instance_count, first_index, base_vertex,
             first_instance);

#endif
