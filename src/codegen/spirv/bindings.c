/* Module-scope variables, and the root. An entry point's prologue copies each binding's address and
 * bound, or its heap index, into private variables, so that no loop reads them from memory again.
 */
#include "codegen/spirv/writer.h"
#include "spirv/stage.h"
#include "wgsl/layouts.h"

static uint32_t u32_op(gb_writer *writer, SpvOp opcode, uint32_t left, uint32_t right) {
    return GB_OP(writer, opcode, gb_scalar_id(writer, WGSL_U32), left, right);
}

static uint32_t u32_min(gb_writer *writer, uint32_t left, uint32_t right) {
    return GB_GLSL(writer, GLSLstd450UMin, gb_scalar_id(writer, WGSL_U32), left, right);
}

static uint32_t u32_max(gb_writer *writer, uint32_t left, uint32_t right) {
    return GB_GLSL(writer, GLSLstd450UMax, gb_scalar_id(writer, WGSL_U32), left, right);
}

static gb_global *declare(gb_writer *writer, const wgsl_declaration *variable) {
    gb_global *global = gb_global_of(writer, variable);
    if (global->id)
        return global;
    wgsl_space space = variable->variable.space;
    const char *name = variable->name->text;
    if (gb_is_in_root(variable)) {
        uint32_t u32 = gb_scalar_id(writer, WGSL_U32);
        global->id =
            gb_add_variable(writer, SpvStorageClassPrivate,
                            space == WGSL_SPACE_HANDLE ? u32 : gb_address_id(writer), 0, name);
        if (variable->type->traits & WGSL_HAS_RUNTIME_SIZE)
            global->bound = gb_add_variable(writer, SpvStorageClassPrivate, u32, 0, NULL);
        return global;
    }
    const wgsl_expression *value = variable->value;
    uint32_t type = gb_plain_type(writer, variable->type);
    uint32_t initializer =
        value && value->phase == WGSL_PHASE_CONST ? gb_value(writer, value) : gb_zero(writer, type);
    global->id = gb_add_variable(
        writer, space == WGSL_SPACE_PRIVATE ? SpvStorageClassPrivate : SpvStorageClassWorkgroup,
        type, initializer, name);
    return global;
}

gb_place gb_locate_global(gb_writer *writer, const wgsl_declaration *variable) {
    const gb_global *global = declare(writer, variable);
    wgsl_type *type = variable->type;
    if (variable->variable.space == WGSL_SPACE_WORKGROUP)
        return gb_place_in(GB_IN_WORKGROUP, type, global->id);
    if (variable->variable.space == WGSL_SPACE_PRIVATE ||
        variable->variable.space == WGSL_SPACE_HANDLE)
        return gb_place_in(GB_IN_PRIVATE, type, global->id);
    gb_place place = gb_place_in(GB_AT_ADDRESS, type,
                                 GB_OP(writer, SpvOpLoad, gb_address_id(writer), global->id));
    place.shared = variable->variable.access != WGSL_ACCESS_READ;
    place.binding = variable;
    if (global->bound)
        place.bound = GB_OP(writer, SpvOpLoad, gb_scalar_id(writer, WGSL_U32), global->bound);
    else if (type->kind == WGSL_TYPE_BUFFER)
        place.bound = gb_u32(writer, type->count);
    return place;
}

/* Returns an address `bytes` further on. Devices need not have 64-bit integers. */
static uint32_t advance(gb_writer *writer, uint32_t address, uint32_t bytes) {
    uint32_t u32 = gb_scalar_id(writer, WGSL_U32);
    uint32_t low =
        u32_op(writer, SpvOpIAdd, GB_OP(writer, SpvOpCompositeExtract, u32, address, 0), bytes);
    uint32_t wrapped = GB_OP(writer, SpvOpULessThan, gb_scalar_id(writer, WGSL_BOOL), low, bytes);
    uint32_t high = GB_OP(writer, SpvOpCompositeExtract, u32, address, 1);
    high = u32_op(writer, SpvOpIAdd, high, gb_convert(writer, wrapped, WGSL_BOOL, WGSL_U32, 1));
    return GB_OP(writer, SpvOpCompositeConstruct, gb_address_id(writer), low, high);
}

/* Returns the nearest offset at or before `offset` that is aligned and at most `last`. */
static uint32_t fit_offset(gb_writer *writer, uint32_t offset, uint32_t last, uint64_t alignment) {
    return u32_op(writer, SpvOpBitwiseAnd, u32_min(writer, offset, last),
                  gb_u32(writer, ~(uint32_t)(alignment - 1)));
}

/* Returns the last index of a runtime-sized array in `size` bytes, which are enough for one. */
static uint32_t last_that_fits(gb_writer *writer, uint32_t size, gb_footprint footprint) {
    uint32_t spare = u32_op(writer, SpvOpISub, size, gb_u32(writer, footprint.least));
    return u32_op(writer, SpvOpUDiv, spare, gb_u32(writer, footprint.stride));
}

gb_place gb_locate_view(gb_writer *writer, const wgsl_expression *call) {
    gb_place buffer = gb_locate_pointee(writer, call->operands[0]);
    wgsl_type *type = call->type->element;
    gb_footprint footprint = gb_footprint_of(writer->lowering, type, call->span);
    GB_PUSH(writer->arena, &writer->function->views, (gb_view){buffer.binding, footprint.least});
    uint32_t least = gb_u32(writer, footprint.least);
    /* The binding is large enough for the view, even if a parameter has narrowed the buffer. */
    uint32_t size = u32_max(writer, buffer.bound, least);
    uint32_t offset = gb_value(writer, call->operands[1]);
    offset = fit_offset(writer, offset, u32_op(writer, SpvOpISub, size, least),
                        gb_wgsl_layout(writer->program, type)->alignment);
    gb_place view = gb_place_at(call->type, advance(writer, buffer.base, offset));
    if (!footprint.stride)
        return view;
    size = u32_op(writer, SpvOpISub, size, offset);
    if (call->operand_count > 2)
        size = u32_min(writer, size, u32_max(writer, gb_value(writer, call->operands[2]), least));
    view.bound = last_that_fits(writer, size, footprint);
    return view;
}

/* The root is declared even if it is not read, so that it can be checked. */
void gb_declare_root(gb_writer *writer, gb_prologue *prologue) {
    const wgsl_function *function = prologue->entry->declaration->function;
    prologue->root_type =
        function->root ? function->root->type->element : writer->lowering->root->type;
    if (!prologue->root_type)
        return;
    uint32_t pointer = gb_device_pointer_type(writer, prologue->root_type);
    uint32_t block =
        gb_spirv_define(&writer->out, GB_SECTION_GLOBALS, SpvOpTypeStruct, 0, &pointer, 1);
    GB_DECORATE(writer, block, SpvDecorationBlock);
    GB_DECORATE_MEMBER(writer, block, 0, SpvDecorationOffset,
                       function->stage == GREBE_STAGE_FRAGMENT ? GB_ABI_FRAGMENT_ROOT_OFFSET
                                                               : GB_ABI_ROOT_OFFSET);
    if (function->root)
        gb_spirv_add_text(&writer->out, GB_SECTION_NAMES, SpvOpMemberName, GB_WORDS(block, 0),
                          function->root->name->text, function->root->name->size, 0);
    prologue->push_block = gb_add_variable(writer, SpvStorageClassPushConstant, block, 0, "root");
    GB_PUSH(writer->arena, &writer->interface, prologue->push_block);
}

uint32_t gb_root_address(gb_writer *writer, gb_prologue *prologue) {
    if (!prologue->root) {
        uint32_t type = gb_device_pointer_type(writer, prologue->root_type);
        uint32_t member = GB_OP(writer, SpvOpAccessChain,
                                gb_pointer_id(writer, SpvStorageClassPushConstant, type),
                                prologue->push_block, gb_u32(writer, 0));
        prologue->root = GB_OP(writer, SpvOpBitcast, gb_address_id(writer),
                               GB_OP(writer, SpvOpLoad, type, member));
    }
    return prologue->root;
}

static gb_place root_member(gb_writer *writer, gb_prologue *prologue, uint32_t member) {
    uint32_t root = gb_root_address(writer, prologue);
    return gb_part(writer, gb_place_in(GB_AT_ADDRESS, prologue->root_type, root), member);
}

static uint32_t read_root(gb_writer *writer, gb_prologue *prologue, uint32_t member) {
    gb_place place = root_member(writer, prologue, member);
    return gb_load(writer, &place);
}

typedef struct buffer {
    uint32_t address, size;
} buffer;

/* If the buffer has fewer than `least` bytes, the entry point's function will not run. Some drivers
 * load from an address even on a branch that is not taken, so the root's then stands in for it. */
static buffer read_buffer(gb_writer *writer, gb_prologue *prologue, uint32_t first,
                          uint32_t least) {
    uint32_t bool_type = gb_scalar_id(writer, WGSL_BOOL);
    uint32_t address = read_root(writer, prologue, first + WGSL_ROOT_ADDRESS);
    uint32_t size = read_root(writer, prologue, first + WGSL_ROOT_SIZE);
    uint32_t sound = GB_OP(writer, SpvOpUGreaterThanEqual, bool_type, size, gb_u32(writer, least));
    prologue->sound =
        prologue->sound ? GB_OP(writer, SpvOpLogicalAnd, bool_type, prologue->sound, sound) : sound;
    address = GB_OP(writer, SpvOpSelect, gb_address_id(writer), sound, address, prologue->root);
    return (buffer){address, u32_max(writer, size, gb_u32(writer, least))};
}

static uint32_t set_up_buffer(gb_writer *writer, gb_prologue *prologue,
                              const wgsl_declaration *variable, uint32_t member) {
    gb_global *global = gb_global_of(writer, variable);
    gb_footprint footprint = gb_footprint_of(writer->lowering, variable->type, variable->span);
    buffer given =
        read_buffer(writer, prologue, member, GB_MAX(footprint.least, global->least_size));
    if (global->bound) {
        GB_DO(writer, SpvOpStore, global->bound,
              footprint.stride ? last_that_fits(writer, given.size, footprint) : given.size);
        GB_PUSH(writer->arena, &writer->interface, global->bound);
    }
    return given.address;
}

static uint32_t read_supplied(gb_writer *writer, gb_prologue *prologue,
                              const wgsl_declaration *variable) {
    uint32_t member = wgsl_root_member(writer->lowering->root, variable);
    if (variable->variable.space == WGSL_SPACE_HANDLE)
        return read_root(writer, prologue, member);
    if (variable->variable.space != WGSL_SPACE_IMMEDIATE)
        return set_up_buffer(writer, prologue, variable, member);
    gb_place place = root_member(writer, prologue, member);
    return gb_address_of(writer, &place);
}

void gb_set_up_variable(gb_writer *writer, gb_prologue *prologue,
                        const wgsl_declaration *variable) {
    uint32_t id = declare(writer, variable)->id;
    GB_PUSH(writer->arena, &writer->interface, id);
    if (gb_is_in_root(variable))
        GB_DO(writer, SpvOpStore, id, read_supplied(writer, prologue, variable));
    else if (variable->value && variable->value->phase != WGSL_PHASE_CONST)
        GB_DO(writer, SpvOpStore, id, gb_value(writer, variable->value));
}

uint32_t gb_fetch_vertex_input(gb_writer *writer, gb_prologue *prologue, const wgsl_port *input) {
    uint32_t first = wgsl_root_member(writer->lowering->root, gb_input_declaration(input));
    uint32_t size = (uint32_t)gb_wgsl_layout(writer->program, input->type)->size;
    uint32_t alignment = size / input->type->rows;
    uint32_t u32 = gb_scalar_id(writer, WGSL_U32);
    buffer given = read_buffer(writer, prologue, first, size);

    uint32_t stride = read_root(writer, prologue, first + WGSL_ROOT_STRIDE);
    stride = GB_OP(writer, SpvOpSelect, u32, gb_convert(writer, stride, WGSL_U32, WGSL_BOOL, 1),
                   stride, gb_u32(writer, size));
    uint32_t step = read_root(writer, prologue, first + WGSL_ROOT_STEP);
    uint32_t instance = gb_builtin_input(writer, prologue, WGSL_VALUE_INSTANCE_INDEX);
    uint32_t vertex = gb_builtin_input(writer, prologue, WGSL_VALUE_VERTEX_INDEX);
    uint32_t index = GB_OP(writer, SpvOpSelect, u32,
                           gb_convert(writer, step, WGSL_U32, WGSL_BOOL, 1), instance, vertex);
    uint32_t last = u32_op(writer, SpvOpISub, given.size, gb_u32(writer, size));
    uint32_t offset = fit_offset(writer, u32_op(writer, SpvOpIMul, index, stride), last, alignment);

    gb_place place =
        gb_place_in(GB_AT_ADDRESS, input->type, advance(writer, given.address, offset));
    return GB_OP(writer, SpvOpLoad, gb_plain_type(writer, input->type),
                 gb_pointer_to(writer, &place), SpvMemoryAccessAlignedMask, alignment);
}
