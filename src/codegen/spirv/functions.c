/* Calls and functions. SPIR-V can pass a pointer only to a whole variable, so a pointer into one is
 * passed as the variable and its indices, and a function is written once for each shape of path
 * that it is called with. A pointer into a buffer is passed as an address and a bound. */
#include "codegen/spirv/writer.h"

typedef GB_ARRAY(uint32_t) word_list;

static bool has_bound(const wgsl_type *pointee) {
    return pointee->kind == WGSL_TYPE_BUFFER || pointee->traits & WGSL_HAS_RUNTIME_SIZE;
}

uint32_t gb_function_id(gb_writer *writer, const wgsl_declaration *function) {
    gb_global *global = gb_global_of(writer, function);
    if (!global->id) {
        global->id = gb_new_id(writer);
        GB_PUSH(writer->arena, &writer->queue, (gb_instance){global->id, function});
    }
    return global->id;
}

/* Adds what is passed to `arguments`, and what the callee must know in advance to `shape`. */
static void pass_pointer(gb_writer *writer, const gb_place *place, word_list *arguments,
                         word_list *shape) {
    gb_arena *arena = writer->arena;
    if (place->storage == GB_AT_ADDRESS) {
        uint32_t address = gb_address_of(writer, place);
        GB_PUSH(arena, arguments, address);
        if (has_bound(place->type))
            GB_PUSH(arena, arguments, place->bound);
        if (place->type->kind == WGSL_TYPE_BUFFER)
            GB_PUSH(arena, shape, place->binding->number);
        return;
    }
    GB_PUSH(arena, arguments, place->base);
    GB_PUSH(arena, shape, place->base_type->id);
    GB_PUSH(arena, shape, place->depth);
    for (const gb_step *step = place->path; step; step = step->previous) {
        GB_PUSH(arena, shape, (uint32_t)step->member);
        if (step->member < 0)
            GB_PUSH(arena, arguments, step->index);
    }
}

static uint32_t instance_id(gb_writer *writer, const wgsl_declaration *function,
                            const gb_place *pointers, word_list *shape) {
    GB_PUSH(writer->arena, shape, function->number);
    gb_spend(writer, shape->count);
    void **slot = gb_map_slot(writer->arena, &writer->instances, shape->items,
                              shape->count * sizeof *shape->items);
    if (!*slot) {
        gb_instance instance = {gb_new_id(writer), function, pointers};
        GB_PUSH(writer->arena, &writer->queue, instance);
        *slot = (void *)(uintptr_t)instance.id;
    }
    return (uint32_t)(uintptr_t)*slot;
}

uint32_t gb_call(gb_writer *writer, const wgsl_expression *call) {
    word_list operands = {0}, shape = {0};
    gb_place *pointers = NULL;
    GB_PUSH(writer->arena, &operands, 0);
    for (uint32_t i = 0; i < call->operand_count; i++) {
        const wgsl_expression *argument = call->operands[i];
        if (!gb_is_plain_pointer(argument->type)) {
            uint32_t value = gb_value(writer, argument);
            GB_PUSH(writer->arena, &operands, value);
            continue;
        }
        if (!pointers)
            pointers = GB_NEW_ARRAY(writer->arena, gb_place, call->operand_count);
        pointers[i] = gb_locate_pointee(writer, argument);
        pass_pointer(writer, &pointers[i], &operands, &shape);
    }
    gb_check_limit(writer, operands.count - 1, GB_MAX_PARAMETERS, "arguments");
    operands.items[0] = pointers ? instance_id(writer, call->declaration, pointers, &shape)
                                 : gb_function_id(writer, call->declaration);
    return gb_spirv_define(&writer->out, GB_SECTION_BODY, SpvOpFunctionCall,
                           gb_plain_type(writer, call->type), operands.items, operands.count);
}

/* Adds the types of what pass_pointer passes. */
static uint32_t *list_pointer(gb_writer *writer, const gb_place *shape, uint32_t *types) {
    if (shape->storage == GB_AT_ADDRESS) {
        *types++ = gb_address_id(writer);
        if (has_bound(shape->type))
            *types++ = gb_scalar_id(writer, WGSL_U32);
        return types;
    }
    *types++ = gb_pointer_id(writer, gb_storage_class(shape->storage),
                             gb_plain_type(writer, shape->base_type));
    for (const gb_step *step = shape->path; step; step = step->previous) {
        if (step->member < 0)
            *types++ = gb_scalar_id(writer, WGSL_U32);
    }
    return types;
}

/* Rebuilds the place from what pass_pointer passes, and returns the parameter after those. */
static const uint32_t *receive_pointer(gb_writer *writer, const wgsl_declaration *parameter,
                                       const gb_place *shape, const uint32_t *ids) {
    gb_place *place = &writer->locals[parameter->number];
    if (shape->storage == GB_AT_ADDRESS) {
        *place = gb_place_at(parameter->type, *ids++);
        place->bound = has_bound(shape->type) ? *ids++ : 0;
        place->binding = shape->binding;
        return ids;
    }
    *place = *shape;
    place->base = *ids++;
    const gb_step **link = &place->path;
    for (const gb_step *step = shape->path; step; step = step->previous) {
        gb_step *copy = GB_NEW(writer->arena, gb_step);
        *copy = (gb_step){NULL, step->member < 0 ? *ids++ : step->index, step->member};
        *link = copy;
        link = &copy->previous;
    }
    return ids;
}

static void begin_instance(gb_writer *writer, const gb_instance *instance) {
    const wgsl_declaration *function = instance->function;
    uint32_t types[GB_MAX_PARAMETERS], ids[GB_MAX_PARAMETERS];
    uint32_t *type = types;
    size_t index = 0;
    for (const wgsl_declaration *child = function->children; child; child = child->next, index++) {
        if (gb_is_plain_pointer(child->type))
            type = list_pointer(writer, &instance->pointers[index], type);
        else
            *type++ = gb_plain_type(writer, child->type);
    }
    gb_begin_function(writer, instance->id, gb_plain_type(writer, function->type), types,
                      (size_t)(type - types), ids);
    const uint32_t *id = ids;
    index = 0;
    for (const wgsl_declaration *child = function->children; child; child = child->next, index++) {
        gb_spirv_name(&writer->out, *id, child->name->text);
        if (gb_is_plain_pointer(child->type))
            id = receive_pointer(writer, child, &instance->pointers[index], id);
        else
            writer->locals[child->number] = gb_hold(writer, child, *id++);
    }
}

static void write_instance(gb_writer *writer, const gb_instance *instance) {
    const wgsl_declaration *function = instance->function;
    writer->function = gb_global_of(writer, function);
    writer->span = function->span;
    gb_spirv_name(&writer->out, instance->id, function->name->text);
    begin_instance(writer, instance);
    gb_write_actions(writer, function->function->actions);
    gb_end_function(writer);
}

void gb_write_functions(gb_writer *writer) {
    while (writer->queue.count > 0) {
        gb_instance instance = writer->queue.items[--writer->queue.count];
        if (instance.function)
            write_instance(writer, &instance);
        else
            gb_write_transfer(writer, &instance);
    }
}
