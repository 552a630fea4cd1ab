/* Typing value constructors, conversions and bitcast. */
#include "base/text.h"
#include "wgsl/expression.h"
#include "wgsl/scope.h"

/* Returns the type of `word` that its operands ask for, or null. */
static wgsl_type *infer_numeric(wgsl_program *program, const wgsl_type_word *word,
                                const wgsl_expression *call) {
    unsigned scalars = word->kind == WGSL_TYPE_MATRIX ? WGSL_FLOATS : WGSL_SCALARS;
    for (uint32_t i = 0; i < call->operand_count; i++)
        scalars &= wgsl_conversions(call->operands[i]->type->scalar);
    if (!scalars || (word->kind == WGSL_TYPE_MATRIX && call->operand_count == 0))
        return NULL;
    return gb_wgsl_numeric_type(program, gb_lowest_bit(scalars), word->columns, word->rows);
}

static wgsl_type *infer_array(wgsl_program *program, const wgsl_expression *call) {
    if (call->operand_count == 0)
        return NULL;
    wgsl_type *element = call->operands[0]->type;
    for (uint32_t i = 1; i < call->operand_count; i++) {
        if (gb_wgsl_converts(program, element, call->operands[i]->type))
            element = call->operands[i]->type;
    }
    return gb_wgsl_type(program, &(wgsl_type){WGSL_TYPE_ARRAY, .count = call->operand_count,
                                              .element = element, .span = call->span});
}

static wgsl_type *constructed_type(wgsl_checker *checker, const wgsl_expression *call,
                                   const wgsl_node *callee) {
    wgsl_meaning meaning = gb_wgsl_look_up(checker->program, checker->module, callee);
    if (meaning.kind == WGSL_MEANS_TYPE && !callee->arguments) {
        const wgsl_type_word *word = &gb_wgsl_type_words[meaning.index];
        if (word->kind == WGSL_TYPE_ARRAY)
            return infer_array(checker->program, call);
        if (word->scalar == WGSL_GENERIC && word->rows)
            return infer_numeric(checker->program, word, call);
    }
    return gb_wgsl_check_type(checker, callee);
}

static bool is_conversion(const wgsl_expression *call) {
    const wgsl_type *from = call->operands[0]->type;
    return call->operand_count == 1 && wgsl_is_numeric(from) && from->rows == call->type->rows &&
           from->columns == call->type->columns;
}

/* A vector is made of scalars and vectors; a matrix of all scalars or all columns. */
static bool fills_numeric(wgsl_program *program, const wgsl_expression *call) {
    const wgsl_type *type = call->type;
    unsigned first_rows = call->operands[0]->type->rows;
    uint64_t components = 0;
    for (uint32_t i = 0; i < call->operand_count; i++) {
        wgsl_type *part = call->operands[i]->type;
        if (part->kind != WGSL_TYPE_SCALAR && part->kind != WGSL_TYPE_VECTOR)
            return false;
        if (type->columns > 1 && part->rows != (first_rows == 1 ? 1 : type->rows))
            return false;
        if (!gb_wgsl_converts(program, part, gb_wgsl_with_scalar(program, part, type->scalar)))
            return false;
        components += part->rows;
    }
    return components == wgsl_component_count(type) || (components == 1 && type->columns == 1);
}

static wgsl_type *part_type(wgsl_program *program, const wgsl_expression *call, uint32_t index) {
    const wgsl_type *type = call->type;
    if (wgsl_is_numeric(type))
        return gb_wgsl_with_scalar(program, call->operands[index]->type, type->scalar);
    return type->members ? type->members[index].type : type->element;
}

static _Noreturn void refuse_parts(wgsl_checker *checker, const wgsl_expression *call) {
    gb_arena *arena = checker->program->arena;
    const wgsl_type *type = call->type;
    const char *advice = "make a device pointer with '&' or bitcast";
    if (type->kind == WGSL_TYPE_SCALAR)
        advice = "it converts one scalar";
    else if (wgsl_is_numeric(type))
        advice =
            gb_format(arena, "it takes %u numbers of type %s, %s", wgsl_component_count(type),
                      gb_wgsl_scalar_name(type->scalar),
                      type->columns > 1 ? "all alone or all in columns" : "alone or in vectors");
    gb_wgsl_refuse_operands(checker, call, gb_wgsl_type_name(arena, type), advice);
}

wgsl_expression *gb_wgsl_apply_constructor(wgsl_checker *checker, wgsl_expression *call,
                                           const wgsl_node *callee) {
    wgsl_program *program = checker->program;
    wgsl_type *type = call->type = constructed_type(checker, call, callee);
    if (!type)
        gb_wgsl_refuse_operands(checker, call, callee->name->text, "its parts must have one type");
    gb_wgsl_forbid(program, type, WGSL_NOT_CONSTRUCTIBLE, callee->span, "the type of a value",
                   "constructible");
    gb_wgsl_limit_size(program, type, call->span);
    call->kind = WGSL_EXPRESSION_CONSTRUCT;
    if (call->operand_count == 0)
        return gb_wgsl_finish(checker, call);
    if (wgsl_is_numeric(type) && is_conversion(call)) {
        call->kind = WGSL_EXPRESSION_CONVERT;
        return call->operands[0]->type == type ? call->operands[0] : gb_wgsl_finish(checker, call);
    }
    if (wgsl_is_numeric(type) ? !fills_numeric(program, call) : type->kind == WGSL_TYPE_POINTER)
        refuse_parts(checker, call);
    if (!wgsl_is_numeric(type) && call->operand_count != type->count)
        gb_wgsl_fail(program, call->span, "wgsl.no-overload", "'%s' takes %u values, not %u",
                     gb_wgsl_type_name(program->arena, type), (unsigned)type->count,
                     (unsigned)call->operand_count);
    for (uint32_t i = 0; i < call->operand_count; i++)
        call->operands[i] =
            gb_wgsl_convert(checker, call->operands[i], part_type(program, call, i));
    return gb_wgsl_finish(checker, call);
}

/* Returns 0 for a type that bitcast does not take. */
static unsigned bit_count(const wgsl_type *type) {
    if (wgsl_is_device_pointer(type))
        return 64;
    if (!wgsl_is_numeric(type) || type->columns > 1 || type->scalar == WGSL_BOOL)
        return 0;
    return type->rows * (type->scalar == WGSL_F16 ? 16u : 32u);
}

static bool can_hold_address(const wgsl_type *type) {
    return type->kind == WGSL_TYPE_POINTER || type->scalar == WGSL_U32;
}

static bool has_negative(const wgsl_expression *integers) {
    for (unsigned i = 0; i < integers->type->rows; i++) {
        if (integers->value[i].integer < 0)
            return true;
    }
    return false;
}

/* An abstract operand takes its usual type, unless the overload for `to` needs another. */
static wgsl_expression *concretize_bits(wgsl_checker *checker, wgsl_expression *operand,
                                        wgsl_type *to) {
    wgsl_program *program = checker->program;
    wgsl_type *from = operand->type;
    if (!wgsl_is_numeric(from) || !wgsl_is_abstract(from->scalar))
        return gb_wgsl_concretize(checker, operand);
    if (bit_count(from) == 2 * bit_count(to))
        return gb_wgsl_convert(checker, operand, gb_wgsl_with_scalar(program, from, WGSL_F16));
    /* The specification refuses bitcast<u32>(-1), but shaders that are written for Tint have it. */
    if (from->scalar == WGSL_ABSTRACT_INT && can_hold_address(to) && !has_negative(operand))
        return gb_wgsl_convert(checker, operand, gb_wgsl_with_scalar(program, from, WGSL_U32));
    return gb_wgsl_concretize(checker, operand);
}

wgsl_expression *gb_wgsl_apply_bitcast(wgsl_checker *checker, wgsl_expression *call,
                                       const wgsl_node *callee) {
    wgsl_program *program = checker->program;
    if (callee->argument_count != 1 || call->operand_count != 1)
        gb_wgsl_fail(program, call->span, "wgsl.no-overload",
                     "bitcast takes one type and one value, as in bitcast<u32>(x)");
    wgsl_type *to = call->type = gb_wgsl_check_type(checker, callee->arguments);
    wgsl_expression *operand = call->operands[0] = concretize_bits(checker, call->operands[0], to);
    const wgsl_type *from = operand->type;
    bool has_pointer = from->kind == WGSL_TYPE_POINTER || to->kind == WGSL_TYPE_POINTER;
    if (bit_count(to) == 0 || bit_count(to) != bit_count(from) ||
        (has_pointer && !(can_hold_address(from) && can_hold_address(to))))
        gb_wgsl_fail(
            program, call->span, "wgsl.no-overload", "cannot bitcast '%s' to '%s'; %s",
            gb_wgsl_type_name(program->arena, from), gb_wgsl_type_name(program->arena, to),
            has_pointer
                ? "a device pointer converts only to and from vec2u and other device pointers"
                : "both must be numbers or vectors of numbers, of the same size in bits");
    call->kind = WGSL_EXPRESSION_BITCAST;
    return from == to ? operand : gb_wgsl_finish(checker, call);
}
