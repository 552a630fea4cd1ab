/* The inputs and outputs of a stage. */
#include "codegen/spirv/writer.h"

typedef struct builtin_row {
    SpvBuiltIn decoration;
    SpvCapability capability; /* 0 if it needs none */
} builtin_row;

#define ROW(name, decoration, capability) [WGSL_VALUE_##name] = {SpvBuiltIn##decoration, capability}

/* clang-format off */
static const builtin_row builtins[WGSL_VALUE_NONE] = {
    ROW(CLIP_DISTANCES,         ClipDistance,              SpvCapabilityClipDistance),
    ROW(FRAG_DEPTH,             FragDepth,                 0),
    ROW(FRONT_FACING,           FrontFacing,               0),
    ROW(GLOBAL_INVOCATION_ID,   GlobalInvocationId,        0),
    ROW(INSTANCE_INDEX,         InstanceIndex,             0),
    ROW(LOCAL_INVOCATION_ID,    LocalInvocationId,         0),
    ROW(LOCAL_INVOCATION_INDEX, LocalInvocationIndex,      0),
    ROW(NUM_SUBGROUPS,          NumSubgroups,              SpvCapabilityGroupNonUniform),
    ROW(NUM_WORKGROUPS,         NumWorkgroups,             0),
    ROW(POSITION,               Position,                  0),
    ROW(PRIMITIVE_INDEX,        PrimitiveId,               SpvCapabilityGeometry),
    ROW(SAMPLE_INDEX,           SampleId,                  SpvCapabilitySampleRateShading),
    ROW(SAMPLE_MASK,            SampleMask,                0),
    ROW(SUBGROUP_ID,            SubgroupId,                SpvCapabilityGroupNonUniform),
    ROW(SUBGROUP_INVOCATION_ID, SubgroupLocalInvocationId, SpvCapabilityGroupNonUniform),
    ROW(SUBGROUP_SIZE,          SubgroupSize,              SpvCapabilityGroupNonUniform),
    ROW(VERTEX_INDEX,           VertexIndex,               0),
    ROW(WORKGROUP_ID,           WorkgroupId,               0),
};
/* clang-format on */

static const struct {
    const char *name;
    uint8_t scalar, rows;
} builtin_types[] = {
#define BUILTIN_VALUE(id, name, scalar, rows, ...) {name, WGSL_##scalar, rows},
#include "wgsl/builtin_values.def"
};

static grebe_stage stage_of(const gb_prologue *prologue) {
    return prologue->entry->declaration->function->stage;
}

static uint32_t add_port(gb_writer *writer, SpvStorageClass storage, uint32_t type,
                         const char *name) {
    uint32_t variable = gb_add_variable(writer, storage, type, 0, name);
    GB_PUSH(writer->arena, &writer->interface, variable);
    return variable;
}

static uint32_t sample_mask_type(gb_writer *writer) {
    return gb_spirv_intern(&writer->out, SpvOpTypeArray, 0,
                           GB_WORDS(gb_scalar_id(writer, WGSL_U32), gb_u32(writer, 1)));
}

static uint32_t add_builtin(gb_writer *writer, SpvStorageClass storage, wgsl_builtin_value builtin,
                            uint32_t type) {
    const builtin_row *row = &builtins[builtin];
    if (row->capability)
        gb_spirv_require(&writer->out, row->capability);
    uint32_t variable = add_port(writer, storage, type, builtin_types[builtin].name);
    bool is_pixel = builtin == WGSL_VALUE_POSITION && storage == SpvStorageClassInput;
    GB_DECORATE(writer, variable, SpvDecorationBuiltIn,
                is_pixel ? SpvBuiltInFragCoord : row->decoration);
    return variable;
}

/* Returns x + y * width + z * width * height. */
static uint32_t linearize(gb_writer *writer, uint32_t position, uint32_t extent) {
    uint32_t u32 = gb_scalar_id(writer, WGSL_U32);
    uint32_t index = GB_OP(writer, SpvOpCompositeExtract, u32, position, 2);
    for (uint32_t axis = 2; axis-- > 0;) {
        index = GB_OP(writer, SpvOpIMul, u32, index,
                      GB_OP(writer, SpvOpCompositeExtract, u32, extent, axis));
        index = GB_OP(writer, SpvOpIAdd, u32, index,
                      GB_OP(writer, SpvOpCompositeExtract, u32, position, axis));
    }
    return index;
}

static uint32_t linear_index(gb_writer *writer, gb_prologue *prologue, wgsl_builtin_value builtin) {
    uint32_t extent = gb_builtin_input(writer, prologue, WGSL_VALUE_NUM_WORKGROUPS);
    if (builtin == WGSL_VALUE_WORKGROUP_INDEX)
        return linearize(writer, gb_builtin_input(writer, prologue, WGSL_VALUE_WORKGROUP_ID),
                         extent);
    wgsl_scalar scalar = prologue->entry->declaration->function->workgroup_size[0]->type->scalar;
    uint32_t size = gb_spirv_define(&writer->out, GB_SECTION_BODY, SpvOpCompositeConstruct,
                                    gb_vector_id(writer, scalar, 3), prologue->workgroup_size, 3);
    extent = GB_OP(writer, SpvOpIMul, gb_vector_id(writer, WGSL_U32, 3), extent, size);
    return linearize(writer, gb_builtin_input(writer, prologue, WGSL_VALUE_GLOBAL_INVOCATION_ID),
                     extent);
}

static uint32_t load_builtin(gb_writer *writer, gb_prologue *prologue, wgsl_builtin_value builtin) {
    if (builtin == WGSL_VALUE_WORKGROUP_INDEX || builtin == WGSL_VALUE_GLOBAL_INVOCATION_INDEX)
        return linear_index(writer, prologue, builtin);
    wgsl_scalar scalar = builtin_types[builtin].scalar;
    uint32_t type = gb_vector_id(writer, scalar, builtin_types[builtin].rows);
    uint32_t declared = builtin == WGSL_VALUE_SAMPLE_MASK ? sample_mask_type(writer) : type;
    uint32_t variable = add_builtin(writer, SpvStorageClassInput, builtin, declared);
    if (stage_of(prologue) == GREBE_STAGE_FRAGMENT && scalar == WGSL_U32)
        GB_DECORATE(writer, variable, SpvDecorationFlat);
    uint32_t value = GB_OP(writer, SpvOpLoad, declared, variable);
    return declared == type ? value : GB_OP(writer, SpvOpCompositeExtract, type, value, 0);
}

uint32_t gb_builtin_input(gb_writer *writer, gb_prologue *prologue, wgsl_builtin_value builtin) {
    if (!prologue->builtins[builtin])
        prologue->builtins[builtin] = load_builtin(writer, prologue, builtin);
    return prologue->builtins[builtin];
}

/* Many devices that compute with f16 cannot pass it between stages. */
static wgsl_scalar passed_scalar(const wgsl_port *port) {
    return port->type->scalar == WGSL_F16 ? WGSL_F32 : port->type->scalar;
}

static uint32_t add_location(gb_writer *writer, SpvStorageClass storage, const wgsl_port *port) {
    uint32_t variable =
        add_port(writer, storage, gb_vector_id(writer, passed_scalar(port), port->type->rows),
                 port->name ? port->name->text : NULL);
    GB_DECORATE(writer, variable, SpvDecorationLocation, port->location);
    if (port->has_blend_source)
        GB_DECORATE(writer, variable, SpvDecorationIndex, port->blend_source);
    return variable;
}

static void decorate_interpolation(gb_writer *writer, uint32_t variable, const wgsl_port *port) {
    if (port->interpolation == WGSL_INTERPOLATION_FLAT)
        GB_DECORATE(writer, variable, SpvDecorationFlat);
    if (port->interpolation == WGSL_INTERPOLATION_LINEAR)
        GB_DECORATE(writer, variable, SpvDecorationNoPerspective);
    if (port->sampling == WGSL_SAMPLING_CENTROID)
        GB_DECORATE(writer, variable, SpvDecorationCentroid);
    if (port->sampling == WGSL_SAMPLING_SAMPLE) {
        gb_spirv_require(&writer->out, SpvCapabilitySampleRateShading);
        GB_DECORATE(writer, variable, SpvDecorationSample);
    }
}

uint32_t gb_read_input(gb_writer *writer, gb_prologue *prologue, const wgsl_port *input) {
    if (input->builtin != WGSL_VALUE_NONE)
        return gb_builtin_input(writer, prologue, input->builtin);
    if (stage_of(prologue) == GREBE_STAGE_VERTEX)
        return gb_fetch_vertex_input(writer, prologue, input);
    uint32_t variable = add_location(writer, SpvStorageClassInput, input);
    decorate_interpolation(writer, variable, input);
    unsigned rows = input->type->rows;
    uint32_t value =
        GB_OP(writer, SpvOpLoad, gb_vector_id(writer, passed_scalar(input), rows), variable);
    return gb_convert(writer, value, passed_scalar(input), input->type->scalar, rows);
}

static void add_mode(gb_writer *writer, const gb_prologue *prologue, SpvExecutionMode mode) {
    gb_spirv_add(&writer->out, GB_SECTION_MODES, SpvOpExecutionMode, GB_WORDS(prologue->id, mode));
}

static void write_builtin(gb_writer *writer, const gb_prologue *prologue, const wgsl_port *output,
                          uint32_t value) {
    uint32_t type = gb_plain_type(writer, output->type);
    if (output->builtin == WGSL_VALUE_SAMPLE_MASK) {
        type = sample_mask_type(writer);
        value = GB_OP(writer, SpvOpCompositeConstruct, type, value);
    }
    if (output->builtin == WGSL_VALUE_FRAG_DEPTH) {
        add_mode(writer, prologue, SpvExecutionModeDepthReplacing);
        if (output->depth_mode != WGSL_DEPTH_ANY)
            add_mode(writer, prologue,
                     output->depth_mode == WGSL_DEPTH_LESS ? SpvExecutionModeDepthLess
                                                           : SpvExecutionModeDepthGreater);
        /* Vulkan leaves a depth outside this range undefined. */
        value = GB_GLSL(writer, GLSLstd450FClamp, type, value, gb_filled(writer, WGSL_F32, 1, 0),
                        gb_filled(writer, WGSL_F32, 1, 1));
    }
    uint32_t variable = add_builtin(writer, SpvStorageClassOutput, output->builtin, type);
    if (output->invariant)
        GB_DECORATE(writer, variable, SpvDecorationInvariant);
    GB_DO(writer, SpvOpStore, variable, value);
}

/* Vulkan wants a size for points, and WGSL's are one pixel. */
static void write_point_size(gb_writer *writer) {
    uint32_t variable =
        add_port(writer, SpvStorageClassOutput, gb_scalar_id(writer, WGSL_F32), "point_size");
    GB_DECORATE(writer, variable, SpvDecorationBuiltIn, SpvBuiltInPointSize);
    GB_DO(writer, SpvOpStore, variable, gb_filled(writer, WGSL_F32, 1, 1));
}

void gb_write_outputs(gb_writer *writer, const gb_prologue *prologue, uint32_t result) {
    const wgsl_entry *entry = prologue->entry;
    gb_place whole = gb_place_in(GB_IN_VALUE, entry->declaration->type, result);
    for (size_t i = 0; i < entry->outputs.count; i++) {
        const wgsl_port *output = &entry->outputs.items[i];
        uint32_t value =
            output->member < 0 ? result : gb_part(writer, whole, (uint32_t)output->member).base;
        if (output->builtin != WGSL_VALUE_NONE) {
            write_builtin(writer, prologue, output, value);
            continue;
        }
        uint32_t variable = add_location(writer, SpvStorageClassOutput, output);
        if (stage_of(prologue) == GREBE_STAGE_VERTEX)
            decorate_interpolation(writer, variable, output);
        GB_DO(writer, SpvOpStore, variable,
              gb_convert(writer, value, output->type->scalar, passed_scalar(output),
                         output->type->rows));
    }
    if (stage_of(prologue) == GREBE_STAGE_VERTEX)
        write_point_size(writer);
    if (stage_of(prologue) == GREBE_STAGE_FRAGMENT)
        add_mode(writer, prologue, SpvExecutionModeOriginUpperLeft);
}
