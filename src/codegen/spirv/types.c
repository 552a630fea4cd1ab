/* Plain types, laid-out types and the pointers between those. */
#include "codegen/spirv/writer.h"
#include "wgsl/layouts.h"

static uint32_t laid_out(gb_writer *writer, wgsl_type *type);

static uint32_t new_scalar_type(gb_writer *writer, wgsl_scalar scalar) {
    gb_spirv_builder *out = &writer->out;
    if (scalar == WGSL_BOOL)
        return gb_spirv_define(out, GB_SECTION_GLOBALS, SpvOpTypeBool, 0, NULL, 0);
    if (wgsl_is_integer(scalar))
        return gb_spirv_define(out, GB_SECTION_GLOBALS, SpvOpTypeInt, 0,
                               GB_WORDS(32, scalar == WGSL_I32));
    if (scalar == WGSL_F16)
        gb_spirv_require(out, SpvCapabilityFloat16);
    return gb_spirv_define(out, GB_SECTION_GLOBALS, SpvOpTypeFloat, 0,
                           GB_WORDS(scalar == WGSL_F16 ? 16 : 32));
}

uint32_t gb_new_numeric_type(gb_writer *writer, wgsl_scalar scalar, unsigned columns,
                             unsigned rows) {
    uint32_t id;
    if (columns > 1)
        id = gb_spirv_define(&writer->out, GB_SECTION_GLOBALS, SpvOpTypeMatrix, 0,
                             GB_WORDS(gb_vector_id(writer, scalar, rows), columns));
    else if (rows > 1)
        id = gb_spirv_define(&writer->out, GB_SECTION_GLOBALS, SpvOpTypeVector, 0,
                             GB_WORDS(gb_scalar_id(writer, scalar), rows));
    else
        id = new_scalar_type(writer, scalar);
    return writer->numeric_types[scalar][columns - 1][rows - 1] = id;
}

uint32_t gb_pointer_id(gb_writer *writer, SpvStorageClass storage, uint32_t pointee) {
    return gb_spirv_intern(&writer->out, SpvOpTypePointer, 0, GB_WORDS(storage, pointee));
}

wgsl_type *gb_part_type(gb_writer *writer, const wgsl_type *type, uint32_t member) {
    if (type->kind == WGSL_TYPE_STRUCT)
        return type->members[member].type;
    if (type->kind == WGSL_TYPE_ARRAY)
        return type->element;
    return gb_wgsl_numeric_type(writer->program, type->scalar, 1,
                                type->kind == WGSL_TYPE_MATRIX ? type->rows : 1);
}

static gb_type_ids *ids_of(gb_writer *writer, const wgsl_type *type) {
    if (type->id < writer->lowering->type_count)
        return &writer->types[type->id];
    void **slot = gb_map_slot(writer->arena, &writer->numeric_pointers, &type->id, sizeof type->id);
    if (!*slot)
        *slot = GB_NEW(writer->arena, gb_type_ids);
    return *slot;
}

static uint32_t define_array(gb_writer *writer, const wgsl_type *type, uint32_t element) {
    gb_type_ids *ids = ids_of(writer, type);
    if (!type->count && !type->override_count)
        return gb_spirv_define(&writer->out, GB_SECTION_GLOBALS, SpvOpTypeRuntimeArray, 0, &element,
                               1);
    if (!ids->count)
        ids->count =
            type->count ? gb_u32(writer, type->count) : gb_new_size(writer, type->override_count);
    return gb_spirv_define(&writer->out, GB_SECTION_GLOBALS, SpvOpTypeArray, 0,
                           GB_WORDS(element, ids->count));
}

static uint32_t define_struct(gb_writer *writer, const wgsl_type *type,
                              uint32_t (*member_type)(gb_writer *, wgsl_type *)) {
    if (type->count > GB_MAX_MEMBERS)
        writer->span = type->span;
    gb_check_limit(writer, type->count, GB_MAX_MEMBERS, "members in a struct");
    uint32_t *members = GB_NEW_ARRAY(writer->arena, uint32_t, type->count);
    for (uint32_t i = 0; i < type->count; i++)
        members[i] = member_type(writer, type->members[i].type);
    gb_spirv_builder *out = &writer->out;
    uint32_t id =
        gb_spirv_define(out, GB_SECTION_GLOBALS, SpvOpTypeStruct, 0, members, type->count);
    gb_spirv_name(out, id, type->name);
    for (uint32_t i = 0; i < type->count; i++) {
        const wgsl_name *name = type->members[i].name;
        gb_spirv_add_text(out, GB_SECTION_NAMES, SpvOpMemberName, GB_WORDS(id, i), name->text,
                          name->size, 0);
    }
    return id;
}

uint32_t gb_plain_type(gb_writer *writer, wgsl_type *type) {
    if (!type)
        return gb_spirv_intern(&writer->out, SpvOpTypeVoid, 0, NULL, 0);
    if (wgsl_is_numeric(type)) {
        uint32_t id = writer->numeric_types[type->scalar][type->columns - 1][type->rows - 1];
        return id ? id : gb_new_numeric_type(writer, type->scalar, type->columns, type->rows);
    }
    if (type->kind == WGSL_TYPE_POINTER)
        return gb_address_id(writer);
    if (type->kind != WGSL_TYPE_ARRAY && type->kind != WGSL_TYPE_STRUCT)
        return gb_scalar_id(writer, type->kind == WGSL_TYPE_ATOMIC ? type->scalar : WGSL_U32);
    gb_type_ids *ids = ids_of(writer, type);
    if (!ids->plain)
        ids->plain = type->kind == WGSL_TYPE_STRUCT
                         ? define_struct(writer, type, gb_plain_type)
                         : define_array(writer, type, gb_plain_type(writer, type->element));
    return ids->plain;
}

/* SPIR-V keeps a matrix's stride on the member that holds it, even through arrays. */
static void place_member(gb_writer *writer, uint32_t structure, uint32_t index, wgsl_type *type,
                         uint64_t offset) {
    GB_DECORATE_MEMBER(writer, structure, index, SpvDecorationOffset, (uint32_t)offset);
    while (type->kind == WGSL_TYPE_ARRAY)
        type = type->element;
    if (type->kind != WGSL_TYPE_MATRIX)
        return;
    GB_DECORATE_MEMBER(writer, structure, index, SpvDecorationColMajor);
    GB_DECORATE_MEMBER(writer, structure, index, SpvDecorationMatrixStride,
                       (uint32_t)gb_wgsl_layout(writer->program, type)->stride);
}

static void define_pointer(gb_writer *writer, gb_type_ids *ids, uint32_t pointee) {
    if (!ids->device_pointer)
        ids->device_pointer = gb_new_id(writer);
    gb_spirv_add(&writer->out, GB_SECTION_GLOBALS, SpvOpTypePointer,
                 GB_WORDS(ids->device_pointer, SpvStorageClassPhysicalStorageBuffer, pointee));
}

static uint32_t lay_out_struct(gb_writer *writer, wgsl_type *type) {
    const grebe_type *layout = type->layout;
    uint32_t id = define_struct(writer, type, laid_out);
    for (uint32_t i = 0; i < type->count; i++)
        place_member(writer, id, i, type->members[i].type, layout->members[i].offset);
    gb_type_ids *ids = ids_of(writer, type);
    define_pointer(writer, ids, id);
    /* A pointer's stride is the only way to state a struct's size, which reflection wants. */
    if (layout->runtime_sized)
        GB_DECORATE(writer, id, SpvDecorationBlock);
    else
        GB_DECORATE(writer, ids->device_pointer, SpvDecorationArrayStride, (uint32_t)layout->size);
    return id;
}

static uint32_t lay_out_array(gb_writer *writer, wgsl_type *type) {
    uint32_t id = define_array(writer, type, laid_out(writer, type->element));
    GB_DECORATE(writer, id, SpvDecorationArrayStride,
                (uint32_t)gb_wgsl_layout(writer->program, type)->stride);
    return id;
}

/* Only a struct can hold a matrix's stride or a runtime-sized array, or be declared forward. */
bool gb_is_wrapped(const wgsl_type *pointee) {
    return pointee->kind == WGSL_TYPE_MATRIX || pointee->kind == WGSL_TYPE_ARRAY ||
           pointee->kind == WGSL_TYPE_POINTER;
}

/* The pointee waits its turn, since it may hold this pointer or start a long chain of others. */
static uint32_t declare_pointer(gb_writer *writer, wgsl_type *pointee) {
    if (!gb_is_wrapped(pointee) && pointee->kind != WGSL_TYPE_STRUCT)
        return gb_pointer_id(writer, SpvStorageClassPhysicalStorageBuffer,
                             laid_out(writer, pointee));
    gb_type_ids *ids = ids_of(writer, pointee);
    if (!ids->device_pointer) {
        ids->device_pointer = gb_new_id(writer);
        gb_spirv_add(&writer->out, GB_SECTION_GLOBALS, SpvOpTypeForwardPointer,
                     GB_WORDS(ids->device_pointer, SpvStorageClassPhysicalStorageBuffer));
        GB_PUSH(writer->arena, &writer->pointees, pointee);
    }
    return ids->device_pointer;
}

static uint32_t laid_out(gb_writer *writer, wgsl_type *type) {
    if (type->kind == WGSL_TYPE_POINTER)
        return declare_pointer(writer, type->element);
    if (type->kind != WGSL_TYPE_ARRAY && type->kind != WGSL_TYPE_STRUCT) {
        if (type->scalar == WGSL_F16)
            gb_spirv_require(&writer->out, SpvCapabilityStorageBuffer16BitAccess);
        return gb_plain_type(writer, type);
    }
    gb_type_ids *ids = ids_of(writer, type);
    if (!ids->laid_out) {
        gb_footprint_of(writer->lowering, type, type->span);
        ids->laid_out = type->kind == WGSL_TYPE_STRUCT ? lay_out_struct(writer, type)
                                                       : lay_out_array(writer, type);
    }
    return ids->laid_out;
}

static void define_pointees(gb_writer *writer) {
    while (writer->pointees.count > 0) {
        wgsl_type *pointee = writer->pointees.items[--writer->pointees.count];
        uint32_t contents = laid_out(writer, pointee);
        if (!gb_is_wrapped(pointee))
            continue;
        uint32_t wrapper =
            gb_spirv_define(&writer->out, GB_SECTION_GLOBALS, SpvOpTypeStruct, 0, &contents, 1);
        GB_DECORATE(writer, wrapper, SpvDecorationBlock);
        place_member(writer, wrapper, 0, pointee, 0);
        define_pointer(writer, ids_of(writer, pointee), wrapper);
    }
}

uint32_t gb_laid_out_type(gb_writer *writer, wgsl_type *type) {
    uint32_t id = laid_out(writer, type);
    define_pointees(writer);
    return id;
}

uint32_t gb_device_pointer_type(gb_writer *writer, wgsl_type *pointee) {
    uint32_t id = declare_pointer(writer, pointee);
    define_pointees(writer);
    return id;
}
