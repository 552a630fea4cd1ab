/* The texture builtins. The device's robust image access answers for coordinates and layers that
 * are out of bounds; levels and samples are clamped here. */
#include "codegen/spirv/writer.h"
#include "spirv/image_formats.h"
#include "spirv/stage.h"

static const double LOWEST_BIAS = -16, HIGHEST_BIAS = 15.99;

/* A call whose arguments have been evaluated. */
typedef struct texture_call {
    const wgsl_expression *call;
    const wgsl_expression *operands[WGSL_ROLE_COUNT]; /* null where it has no such role */
    uint32_t values[WGSL_ROLE_COUNT];
    const wgsl_type *type;
    const wgsl_texture *facts;
    uint32_t image_type, image;
    bool non_uniform;
} texture_call;

static wgsl_scalar texel_scalar(const wgsl_type *type) {
    switch (gb_wgsl_textures[type->variant].kind) {
    case WGSL_TEXTURE_SAMPLED:
        return type->scalar;
    case WGSL_TEXTURE_STORAGE:
        return gb_wgsl_texel_formats[type->format].channel;
    default:
        return WGSL_F32;
    }
}

static SpvImageFormat require_format(gb_writer *writer, const wgsl_type *type) {
    SpvImageFormat format = gb_spirv_image_format(gb_wgsl_texel_formats[type->format].name);
    if (format == SpvImageFormatUnknown && type->access != WGSL_ACCESS_WRITE)
        gb_spirv_require(&writer->out, SpvCapabilityStorageImageReadWithoutFormat);
    if (format == SpvImageFormatUnknown && type->access != WGSL_ACCESS_READ)
        gb_spirv_require(&writer->out, SpvCapabilityStorageImageWriteWithoutFormat);
    if (gb_spirv_is_extended_format(format))
        gb_spirv_require(&writer->out, SpvCapabilityStorageImageExtendedFormats);
    return format;
}

static uint32_t resource_type(gb_writer *writer, const wgsl_type *type) {
    static const SpvDim dimensions[] = {
        [WGSL_DIMENSION_1D] = SpvDim1D,
        [WGSL_DIMENSION_2D] = SpvDim2D,
        [WGSL_DIMENSION_3D] = SpvDim3D,
        [WGSL_DIMENSION_CUBE] = SpvDimCube,
    };
    gb_spirv_builder *out = &writer->out;
    if (type->kind == WGSL_TYPE_SAMPLER)
        return gb_spirv_intern(out, SpvOpTypeSampler, 0, NULL, 0);
    const wgsl_texture *facts = &gb_wgsl_textures[type->variant];
    bool is_storage = facts->kind == WGSL_TEXTURE_STORAGE;
    if (facts->dimension == WGSL_DIMENSION_1D)
        gb_spirv_require(out, is_storage ? SpvCapabilityImage1D : SpvCapabilitySampled1D);
    if (facts->dimension == WGSL_DIMENSION_CUBE && facts->arrayed)
        gb_spirv_require(out, SpvCapabilitySampledCubeArray);
    SpvImageFormat format = is_storage ? require_format(writer, type) : SpvImageFormatUnknown;
    return gb_spirv_intern(out, SpvOpTypeImage, 0,
                           GB_WORDS(gb_scalar_id(writer, texel_scalar(type)),
                                    dimensions[facts->dimension], facts->kind == WGSL_TEXTURE_DEPTH,
                                    facts->arrayed, facts->multisampled, is_storage ? 2 : 1,
                                    format));
}

/* The heap is declared once for each type that it is read as. */
static uint32_t declare_heap(gb_writer *writer, const wgsl_type *type, uint32_t resource) {
    gb_spirv_builder *out = &writer->out;
    bool is_storage = wgsl_is_storage_texture(type), is_sampler = type->kind == WGSL_TYPE_SAMPLER;
    gb_spirv_require(out, SpvCapabilityRuntimeDescriptorArray);
    gb_spirv_require(out, is_storage ? SpvCapabilityStorageImageArrayDynamicIndexing
                                     : SpvCapabilitySampledImageArrayDynamicIndexing);
    uint32_t heap = gb_add_variable(writer, SpvStorageClassUniformConstant,
                                    gb_spirv_intern(out, SpvOpTypeRuntimeArray, 0, &resource, 1), 0,
                                    is_sampler ? "samplers" : "textures");
    GB_DECORATE(writer, heap, SpvDecorationDescriptorSet, 0);
    GB_DECORATE(writer, heap, SpvDecorationBinding,
                is_sampler   ? GB_ABI_SAMPLER_BINDING
                : is_storage ? GB_ABI_STORAGE_TEXTURE_BINDING
                             : GB_ABI_TEXTURE_BINDING);
    if (is_storage && type->access != WGSL_ACCESS_READ_WRITE)
        GB_DECORATE(writer, heap,
                    type->access == WGSL_ACCESS_READ ? SpvDecorationNonWritable
                                                     : SpvDecorationNonReadable);
    return heap;
}

/* Only getResource can give an index that differs between invocations. */
static bool may_differ(const gb_writer *writer, const wgsl_expression *handle) {
    return writer->program->extensions[WGSL_EXTENSION_BINDLESS] &&
           (handle->kind != WGSL_EXPRESSION_NAME ||
            handle->declaration->kind != WGSL_DECLARATION_VAR);
}

static uint32_t load_resource(gb_writer *writer, texture_call *job, wgsl_role role, uint32_t type) {
    const wgsl_expression *handle = job->operands[role];
    uint32_t *heap = &writer->types[handle->type->id].heap;
    if (!*heap)
        *heap = declare_heap(writer, handle->type, type);
    gb_use_extra(writer, *heap);
    uint32_t pointer =
        GB_OP(writer, SpvOpAccessChain, gb_pointer_id(writer, SpvStorageClassUniformConstant, type),
              *heap, job->values[role]);
    uint32_t resource = GB_OP(writer, SpvOpLoad, type, pointer);
    if (may_differ(writer, handle)) {
        gb_spirv_require(&writer->out, SpvCapabilityShaderNonUniform);
        gb_spirv_require(&writer->out, wgsl_is_storage_texture(handle->type)
                                           ? SpvCapabilityStorageImageArrayNonUniformIndexing
                                           : SpvCapabilitySampledImageArrayNonUniformIndexing);
        GB_DECORATE(writer, pointer, SpvDecorationNonUniform);
        GB_DECORATE(writer, resource, SpvDecorationNonUniform);
        job->non_uniform = true;
    }
    return resource;
}

static unsigned size_rows(const wgsl_texture *facts) {
    return facts->dimension == WGSL_DIMENSION_1D   ? 1
           : facts->dimension == WGSL_DIMENSION_3D ? 3
                                                   : 2;
}

static uint32_t query(gb_writer *writer, const texture_call *job, SpvOp opcode) {
    gb_spirv_require(&writer->out, SpvCapabilityImageQuery);
    return GB_OP(writer, opcode, gb_scalar_id(writer, WGSL_U32), job->image);
}

/* Returns the size, and after it any count of layers. */
static uint32_t query_size(gb_writer *writer, const texture_call *job) {
    gb_spirv_require(&writer->out, SpvCapabilityImageQuery);
    uint32_t type = gb_vector_id(writer, WGSL_U32, size_rows(job->facts) + job->facts->arrayed);
    if (job->facts->multisampled || job->facts->kind == WGSL_TEXTURE_STORAGE)
        return GB_OP(writer, SpvOpImageQuerySize, type, job->image);
    uint32_t level = job->values[WGSL_ROLE_LEVEL];
    return GB_OP(writer, SpvOpImageQuerySizeLod, type, job->image,
                 level ? level : gb_u32(writer, 0));
}

/* Returns the coordinates, and after them any layer. */
static uint32_t coordinates(gb_writer *writer, const texture_call *job) {
    uint32_t position = job->values[WGSL_ROLE_COORDINATES];
    const wgsl_expression *layer = job->operands[WGSL_ROLE_LAYER];
    if (!layer)
        return position;
    const wgsl_type *type = job->operands[WGSL_ROLE_COORDINATES]->type;
    uint32_t last =
        gb_convert(writer, job->values[WGSL_ROLE_LAYER], layer->type->scalar, type->scalar, 1);
    return GB_OP(writer, SpvOpCompositeConstruct,
                 gb_vector_id(writer, type->scalar, type->rows + 1u), position, last);
}

static uint32_t clamp_to_count(gb_writer *writer, const texture_call *job, wgsl_role role,
                               SpvOp count_opcode) {
    const wgsl_expression *number = job->operands[role];
    if (!number || (number->kind == WGSL_EXPRESSION_CONSTANT && number->value->integer == 0))
        return gb_u32(writer, 0);
    uint32_t u32 = gb_scalar_id(writer, WGSL_U32);
    uint32_t count = query(writer, job, count_opcode);
    uint32_t last = GB_OP(writer, SpvOpISub, u32, count, gb_u32(writer, 1));
    return GB_GLSL(writer, GLSLstd450UMin, u32, job->values[role], last);
}

static uint32_t storage_mask(const texture_call *job) {
    return job->type->access == WGSL_ACCESS_READ_WRITE ? SpvImageOperandsNonPrivateTexelMask : 0;
}

/* SPIR-V gives four channels where WGSL gives a depth. */
static uint32_t as_result(gb_writer *writer, const texture_call *job, uint32_t texel) {
    if (job->call->type->rows > 1)
        return texel;
    return GB_OP(writer, SpvOpCompositeExtract, gb_scalar_id(writer, WGSL_F32), texel, 0);
}

static uint32_t load_texel(gb_writer *writer, const texture_call *job) {
    uint32_t type = gb_vector_id(writer, texel_scalar(job->type), 4);
    uint32_t position = coordinates(writer, job);
    if (job->facts->kind == WGSL_TEXTURE_STORAGE)
        return GB_OP(writer, SpvOpImageRead, type, job->image, position, storage_mask(job));
    bool has_samples = job->facts->multisampled;
    uint32_t which = has_samples
                         ? clamp_to_count(writer, job, WGSL_ROLE_SAMPLE, SpvOpImageQuerySamples)
                         : clamp_to_count(writer, job, WGSL_ROLE_LEVEL, SpvOpImageQueryLevels);
    uint32_t mask = has_samples ? SpvImageOperandsSampleMask : SpvImageOperandsLodMask;
    return as_result(writer, job,
                     GB_OP(writer, SpvOpImageFetch, type, job->image, position, mask, which));
}

static uint32_t clamp_to_edge(gb_writer *writer, const texture_call *job) {
    uint32_t type = gb_vector_id(writer, WGSL_F32, 2);
    uint32_t size = gb_convert(writer, query_size(writer, job), WGSL_U32, WGSL_F32, 2);
    uint32_t low = GB_OP(writer, SpvOpFDiv, type, gb_filled(writer, WGSL_F32, 2, 0.5), size);
    uint32_t high = GB_OP(writer, SpvOpFSub, type, gb_filled(writer, WGSL_F32, 2, 1), low);
    return GB_GLSL(writer, GLSLstd450FClamp, type, job->values[WGSL_ROLE_COORDINATES], low, high);
}

/* Adds the mask of image operands and those that it names, and returns the end. */
static uint32_t *add_image_operands(gb_writer *writer, const texture_call *job, uint32_t *mask) {
    const uint32_t *values = job->values;
    wgsl_builtin builtin = job->call->builtin;
    uint32_t *end = mask + 1;
    if (values[WGSL_ROLE_BIAS]) {
        *mask = SpvImageOperandsBiasMask;
        *end++ = GB_GLSL(writer, GLSLstd450FClamp, gb_scalar_id(writer, WGSL_F32),
                         values[WGSL_ROLE_BIAS], gb_filled(writer, WGSL_F32, 1, LOWEST_BIAS),
                         gb_filled(writer, WGSL_F32, 1, HIGHEST_BIAS));
    } else if (values[WGSL_ROLE_LEVEL]) {
        *mask = SpvImageOperandsLodMask;
        *end++ = gb_convert(writer, values[WGSL_ROLE_LEVEL],
                            job->operands[WGSL_ROLE_LEVEL]->type->scalar, WGSL_F32, 1);
    } else if (values[WGSL_ROLE_GRADIENT_X]) {
        *mask = SpvImageOperandsGradMask;
        *end++ = values[WGSL_ROLE_GRADIENT_X];
        *end++ = values[WGSL_ROLE_GRADIENT_Y];
    } else if (builtin == WGSL_BUILTIN_TEXTURE_SAMPLE_COMPARE_LEVEL ||
               builtin == WGSL_BUILTIN_TEXTURE_SAMPLE_BASE_CLAMP_TO_EDGE) {
        *mask = SpvImageOperandsLodMask;
        *end++ = gb_filled(writer, WGSL_F32, 1, 0);
    }
    if (values[WGSL_ROLE_OFFSET]) {
        *mask |= SpvImageOperandsConstOffsetMask;
        *end++ = values[WGSL_ROLE_OFFSET];
    }
    return *mask ? end : mask;
}

static SpvOp sampling_opcode(wgsl_builtin builtin) {
    switch (builtin) {
    case WGSL_BUILTIN_TEXTURE_GATHER:
        return SpvOpImageGather;
    case WGSL_BUILTIN_TEXTURE_GATHER_COMPARE:
        return SpvOpImageDrefGather;
    case WGSL_BUILTIN_TEXTURE_SAMPLE:
    case WGSL_BUILTIN_TEXTURE_SAMPLE_BIAS:
        return SpvOpImageSampleImplicitLod;
    case WGSL_BUILTIN_TEXTURE_SAMPLE_COMPARE:
        return SpvOpImageSampleDrefImplicitLod;
    case WGSL_BUILTIN_TEXTURE_SAMPLE_COMPARE_LEVEL:
        return SpvOpImageSampleDrefExplicitLod;
    default:
        return SpvOpImageSampleExplicitLod;
    }
}

static uint32_t sample(gb_writer *writer, texture_call *job) {
    SpvOp opcode = sampling_opcode(job->call->builtin);
    uint32_t sampler = load_resource(writer, job, WGSL_ROLE_SAMPLER,
                                     resource_type(writer, job->operands[WGSL_ROLE_SAMPLER]->type));
    uint32_t operands[8] = {
        GB_OP(writer, SpvOpSampledImage,
              gb_spirv_intern(&writer->out, SpvOpTypeSampledImage, 0, &job->image_type, 1),
              job->image, sampler)};
    if (job->non_uniform)
        GB_DECORATE(writer, operands[0], SpvDecorationNonUniform);
    operands[1] = job->call->builtin == WGSL_BUILTIN_TEXTURE_SAMPLE_BASE_CLAMP_TO_EDGE
                      ? clamp_to_edge(writer, job)
                      : coordinates(writer, job);
    uint32_t *end = operands + 2;
    uint32_t reference = job->values[WGSL_ROLE_DEPTH_REFERENCE];
    uint32_t component = job->values[WGSL_ROLE_COMPONENT];
    if (reference)
        *end++ = reference;
    else if (opcode == SpvOpImageGather)
        *end++ = component ? component : gb_u32(writer, 0);
    end = add_image_operands(writer, job, end);
    uint32_t type = reference ? gb_plain_type(writer, job->call->type)
                              : gb_vector_id(writer, texel_scalar(job->type), 4);
    uint32_t texel = gb_spirv_define(&writer->out, GB_SECTION_BODY, opcode, type, operands,
                                     (size_t)(end - operands));
    return reference ? texel : as_result(writer, job, texel);
}

static GB_NOINLINE uint32_t apply(gb_writer *writer, texture_call *job) {
    job->type = job->operands[WGSL_ROLE_TEXTURE]->type;
    job->facts = &gb_wgsl_textures[job->type->variant];
    job->image_type = resource_type(writer, job->type);
    job->image = load_resource(writer, job, WGSL_ROLE_TEXTURE, job->image_type);
    uint32_t size;
    switch (job->call->builtin) {
    case WGSL_BUILTIN_TEXTURE_DIMENSIONS:
        size = query_size(writer, job);
        if (!job->facts->arrayed)
            return size;
        return GB_OP(writer, SpvOpVectorShuffle, gb_vector_id(writer, WGSL_U32, 2), size, size, 0,
                     1);
    case WGSL_BUILTIN_TEXTURE_NUM_LAYERS:
        size = query_size(writer, job);
        return GB_OP(writer, SpvOpCompositeExtract, gb_scalar_id(writer, WGSL_U32), size, 2);
    case WGSL_BUILTIN_TEXTURE_NUM_LEVELS:
        return query(writer, job, SpvOpImageQueryLevels);
    case WGSL_BUILTIN_TEXTURE_NUM_SAMPLES:
        return query(writer, job, SpvOpImageQuerySamples);
    case WGSL_BUILTIN_TEXTURE_LOAD:
        return load_texel(writer, job);
    case WGSL_BUILTIN_TEXTURE_STORE:
        GB_DO(writer, SpvOpImageWrite, job->image, coordinates(writer, job),
              job->values[WGSL_ROLE_TEXEL], storage_mask(job));
        return 0;
    default:
        return sample(writer, job);
    }
}

uint32_t gb_texture_call(gb_writer *writer, const wgsl_expression *call) {
    texture_call job = {call};
    size_t next = 0;
    for (int role = 0; role < WGSL_ROLE_COUNT; role++) {
        if (call->roles >> role & 1) {
            job.operands[role] = call->operands[next++];
            job.values[role] = gb_value(writer, job.operands[role]);
        }
    }
    return apply(writer, &job);
}
