/* Loads and stores. A composite that holds pointers, or padding that a store must leave alone, is
 * moved part by part in a function of its own, so that the code stays as small as the types. */
#include "base/text.h"
#include "codegen/spirv/writer.h"
#include "wgsl/layouts.h"

/* What grebe_malloc gives. An @align beyond this moves members, but promises nothing. */
enum {
    LARGEST_ALIGNMENT = 16
};

static bool is_aggregate(const wgsl_type *type) {
    return type->kind == WGSL_TYPE_ARRAY || type->kind == WGSL_TYPE_STRUCT;
}

/* Fills in the memory operands of a load or a store, and returns how many there are. */
static size_t describe_access(gb_writer *writer, const gb_place *place, uint32_t *operands) {
    operands[0] = place->shared ? SpvMemoryAccessNonPrivatePointerMask : 0;
    if (place->storage != GB_AT_ADDRESS)
        return place->shared;
    uint64_t alignment = gb_wgsl_layout(writer->program, place->type)->alignment;
    operands[0] |= SpvMemoryAccessAlignedMask;
    operands[1] = (uint32_t)GB_MIN(alignment, LARGEST_ALIGNMENT);
    return 2;
}

static uint32_t transfer_function(gb_writer *writer, const gb_place *place, bool stores) {
    uint32_t *id = &writer->types[place->type->id].transfers[2 * stores + place->shared];
    if (!*id) {
        gb_instance instance = { *id = gb_new_id(writer), .stores = stores};
        instance.transferred = gb_place_in(GB_AT_ADDRESS, place->type, 0);
        instance.transferred.shared = place->shared;
        GB_PUSH(writer->arena, &writer->queue, instance);
    }
    return *id;
}

uint32_t gb_load(gb_writer *writer, const gb_place *place) {
    if (place->storage == GB_IN_VALUE)
        return place->base;
    wgsl_type *type = place->type;
    bool is_laid_out = place->storage == GB_AT_ADDRESS;
    uint32_t plain = gb_plain_type(writer, type);
    if (is_laid_out && is_aggregate(type) && gb_holdings(writer->lowering, type) & GB_HOLDS_POINTER)
        return GB_OP(writer, SpvOpFunctionCall, plain, transfer_function(writer, place, false),
                     gb_address_of(writer, place));
    uint32_t stored = is_laid_out ? gb_laid_out_type(writer, type) : plain;
    uint32_t operands[3] = {gb_pointer_to(writer, place)};
    size_t count = 1 + describe_access(writer, place, operands + 1);
    uint32_t value =
        gb_spirv_define(&writer->out, GB_SECTION_BODY, SpvOpLoad, stored, operands, count);
    if (stored == plain)
        return value;
    return GB_OP(writer, is_aggregate(type) ? SpvOpCopyLogical : SpvOpBitcast, plain, value);
}

static void store_parts(gb_writer *writer, const gb_place *place, uint32_t value, uint32_t count) {
    for (uint32_t i = 0; i < count; i++) {
        gb_place part = gb_part(writer, *place, i);
        gb_store(writer, &part,
                 gb_part(writer, gb_place_in(GB_IN_VALUE, place->type, value), i).base);
    }
}

void gb_store(gb_writer *writer, const gb_place *place, uint32_t value) {
    wgsl_type *type = place->type;
    if (place->storage == GB_AT_ADDRESS) {
        unsigned holdings = gb_holdings(writer->lowering, type);
        if (is_aggregate(type) && holdings & (GB_HOLDS_POINTER | GB_HOLDS_PADDING)) {
            GB_OP(writer, SpvOpFunctionCall, gb_plain_type(writer, NULL),
                  transfer_function(writer, place, true), gb_address_of(writer, place), value);
            return;
        }
        if (holdings & GB_HOLDS_PADDING) {
            store_parts(writer, place, value, type->columns);
            return;
        }
        uint32_t stored = gb_laid_out_type(writer, type);
        if (stored != gb_plain_type(writer, type))
            value =
                GB_OP(writer, is_aggregate(type) ? SpvOpCopyLogical : SpvOpBitcast, stored, value);
    }
    uint32_t operands[4] = {gb_pointer_to(writer, place), value};
    size_t count = 2 + describe_access(writer, place, operands + 2);
    gb_spirv_add(&writer->out, GB_SECTION_BODY, SpvOpStore, operands, count);
}

static void copy_elements(gb_writer *writer, gb_place to, gb_place from) {
    uint32_t u32 = gb_scalar_id(writer, WGSL_U32);
    uint32_t before = writer->block;
    gb_target header = gb_new_target(writer), body = gb_new_target(writer);
    gb_target continuing = gb_new_target(writer), merge = gb_begin_construct(writer);
    uint32_t next = gb_new_id(writer);
    gb_branch(writer, &header);
    gb_begin_block(writer, header.label);
    uint32_t index =
        GB_OP(writer, SpvOpPhi, u32, gb_u32(writer, 0), before, next, continuing.label);
    GB_DO(writer, SpvOpLoopMerge, merge.label, continuing.label, SpvLoopControlMaskNone);
    gb_branch(writer, &body);

    gb_begin_block(writer, body.label);
    gb_place source = gb_element(writer, from, index), destination = gb_element(writer, to, index);
    gb_store(writer, &destination, gb_load(writer, &source));
    gb_branch(writer, &continuing);

    gb_begin_block(writer, continuing.label);
    GB_DO(writer, SpvOpIAdd, u32, next, index, gb_u32(writer, 1));
    uint32_t done = GB_OP(writer, SpvOpIEqual, gb_scalar_id(writer, WGSL_BOOL), next,
                          gb_u32(writer, to.type->count));
    GB_DO(writer, SpvOpBranchConditional, done, merge.label, header.label);
    writer->block = 0;
    merge.reached = true;
    gb_end_construct(writer, &merge);
}

static uint32_t load_parts(gb_writer *writer, const gb_place *place) {
    wgsl_type *type = place->type;
    if (type->kind == WGSL_TYPE_ARRAY) {
        gb_place copy = gb_new_local(writer, type, NULL);
        copy_elements(writer, copy, *place);
        return gb_load(writer, &copy);
    }
    uint32_t *parts = GB_NEW_ARRAY(writer->arena, uint32_t, type->count);
    for (uint32_t i = 0; i < type->count; i++) {
        gb_place part = gb_part(writer, *place, i);
        parts[i] = gb_load(writer, &part);
    }
    return gb_spirv_define(&writer->out, GB_SECTION_BODY, SpvOpCompositeConstruct,
                           gb_plain_type(writer, type), parts, type->count);
}

void gb_write_transfer(gb_writer *writer, const gb_instance *instance) {
    gb_place place = instance->transferred;
    wgsl_type *type = place.type;
    uint32_t types[] = {gb_address_id(writer), gb_plain_type(writer, type)};
    uint32_t parameters[2];
    gb_begin_function(writer, instance->id,
                      instance->stores ? gb_plain_type(writer, NULL) : types[1], types,
                      instance->stores ? 2 : 1, parameters);
    gb_spirv_name(&writer->out, instance->id,
                  gb_format(writer->arena, "%s_%s", instance->stores ? "store" : "load",
                            type->name ? type->name : "array"));
    place.base = parameters[0];
    if (!instance->stores) {
        gb_return(writer, load_parts(writer, &place));
    } else if (type->kind == WGSL_TYPE_STRUCT) {
        store_parts(writer, &place, parameters[1], type->count);
    } else {
        gb_place copy = gb_new_local(writer, type, NULL);
        gb_store(writer, &copy, parameters[1]);
        copy_elements(writer, place, copy);
    }
    gb_end_function(writer);
}
