/* Typing calls of the shader's functions, and of the builtins that only run on the GPU. */
#include "wgsl/check/analysis.h"

enum {
    QUAD_SIZE = 4,
    LARGEST_SUBGROUP = 128,
};

/* A pointer to a buffer may be passed as one to a smaller buffer, or to one of no fixed size. */
static bool narrows_buffer(const wgsl_type *from, const wgsl_type *to) {
    if (from->kind != WGSL_TYPE_POINTER || to->kind != WGSL_TYPE_POINTER ||
        from->space != to->space || from->access != to->access ||
        from->element->kind != WGSL_TYPE_BUFFER || to->element->kind != WGSL_TYPE_BUFFER)
        return false;
    return to->element->traits & WGSL_HAS_RUNTIME_SIZE ||
           (to->element->count > 0 && to->element->count < from->element->count);
}

static wgsl_expression *pass(wgsl_checker *checker, wgsl_expression *argument, wgsl_type *type) {
    if (argument->type == type || !narrows_buffer(argument->type, type))
        return gb_wgsl_convert(checker, argument, type);
    return gb_wgsl_wrap(checker->program, WGSL_EXPRESSION_CONVERT, argument, type);
}

static void type_function_call(wgsl_checker *checker, wgsl_expression *call,
                               wgsl_declaration *callee) {
    wgsl_program *program = checker->program;
    if (callee->function->stage != GREBE_STAGE_OTHER)
        gb_wgsl_fail(program, call->span, "wgsl.calls-entry-point",
                     "'%s' is an entry point, which cannot be called; move its body to a function "
                     "of its own",
                     callee->name->text);
    uint32_t count = 0;
    for (const wgsl_declaration *item = callee->children; item; item = item->next)
        count++;
    if (count != call->operand_count)
        gb_wgsl_fail(program, call->span, "wgsl.argument-count",
                     "'%s' takes %u argument%s, not %u; it is declared at %s", callee->name->text,
                     (unsigned)count, count == 1 ? "" : "s", (unsigned)call->operand_count,
                     gb_wgsl_place(program, callee->span));
    bool passes_pointer = false;
    wgsl_expression **operand = call->operands;
    for (const wgsl_declaration *item = callee->children; item; item = item->next, operand++) {
        *operand = pass(checker, *operand, item->type);
        passes_pointer |= item->type->kind == WGSL_TYPE_POINTER;
    }
    call->kind = WGSL_EXPRESSION_CALL;
    call->declaration = callee;
    call->type = callee->type;
    gb_wgsl_note_use(checker->analysis, callee, call->span);
    if (passes_pointer)
        GB_PUSH(program->arena, &checker->analysis->summary->pointer_calls, call);
}

void gb_wgsl_check_range(wgsl_checker *checker, const wgsl_expression *operand, int64_t least,
                         int64_t most, const char *what) {
    for (unsigned i = 0; operand->phase == WGSL_PHASE_CONST && i < operand->type->rows; i++) {
        int64_t value = operand->value[i].integer;
        if (value < least || value > most)
            gb_wgsl_fail(checker->program, operand->span, "wgsl.value-out-of-range",
                         "%s must be from %lld to %lld, not %lld", what, (long long)least,
                         (long long)most, (long long)value);
    }
}

static void type_subgroup_call(wgsl_checker *checker, wgsl_expression *call) {
    wgsl_builtin builtin = call->builtin;
    gb_wgsl_require(checker->program, WGSL_EXTENSION_SUBGROUPS, call->span,
                    gb_wgsl_builtin_names[builtin]);
    gb_wgsl_choose_overload(checker, call);
    if (call->operand_count < 2)
        return;
    bool of_quad = builtin == WGSL_BUILTIN_QUAD_BROADCAST;
    if (of_quad || builtin == WGSL_BUILTIN_SUBGROUP_BROADCAST)
        gb_wgsl_require_phase(checker, call->operands[1], WGSL_PHASE_CONST,
                              "the invocation to broadcast from");
    gb_wgsl_check_range(checker, call->operands[1], 0, (of_quad ? QUAD_SIZE : LARGEST_SUBGROUP) - 1,
                        "the second argument");
}

static void type_atomic_call(wgsl_checker *checker, wgsl_expression *call) {
    gb_wgsl_choose_overload(checker, call);
    gb_wgsl_note_access(checker->analysis, call->operands[0],
                        call->builtin == WGSL_BUILTIN_ATOMIC_LOAD ? WGSL_READS : WGSL_WRITES);
}

/* Returns what the only operand points to, or null if that is not a pointer into one of `spaces`.
 */
static wgsl_type *only_pointee(const wgsl_expression *call, unsigned spaces) {
    const wgsl_type *type = call->operand_count == 1 ? call->operands[0]->type : NULL;
    return type && type->kind == WGSL_TYPE_POINTER && spaces >> type->space & 1 ? type->element
                                                                                : NULL;
}

static void type_array_length(wgsl_checker *checker, wgsl_expression *call) {
    const wgsl_type *array = only_pointee(call, ~(1u << WGSL_SPACE_DEVICE));
    if (only_pointee(call, 1u << WGSL_SPACE_DEVICE))
        gb_wgsl_refuse_builtin(checker, call,
                               "a device pointer has no length, so keep a count beside it");
    if (!array || array->kind != WGSL_TYPE_ARRAY || !(array->traits & WGSL_HAS_RUNTIME_SIZE))
        gb_wgsl_refuse_builtin(
            checker, call,
            "it takes a pointer to a runtime-sized array, as in arrayLength(&items)");
    call->type = wgsl_scalar_type(checker->program, WGSL_U32);
}

static void type_uniform_load(wgsl_checker *checker, wgsl_expression *call) {
    wgsl_type *type = only_pointee(call, 1u << WGSL_SPACE_WORKGROUP);
    if (!type)
        gb_wgsl_refuse_builtin(checker, call, "it takes a pointer to workgroup memory");
    call->type =
        type->kind == WGSL_TYPE_ATOMIC ? wgsl_scalar_type(checker->program, type->scalar) : type;
    gb_wgsl_require_movable(checker->program, call->type, call->span, "load");
    gb_wgsl_note_access(checker->analysis, call->operands[0], WGSL_READS);
}

static void type_get_resource(wgsl_checker *checker, wgsl_expression *call, wgsl_type *type) {
    gb_wgsl_require(checker->program, WGSL_EXTENSION_BINDLESS, call->span, "getResource");
    if (!type || !wgsl_is_handle(type) || call->operand_count != 1)
        gb_wgsl_fail(checker->program, call->span, "wgsl.no-overload",
                     "getResource takes a texture or sampler type and an index, as in "
                     "getResource<texture_2d<f32>>(index)");
    gb_wgsl_require_integer(checker, call->operands[0], WGSL_PHASE_RUNTIME, 0, "a heap index");
    call->operands[0] = gb_wgsl_concretize(checker, call->operands[0]);
    call->type = type;
}

static void type_special_call(wgsl_checker *checker, wgsl_expression *call,
                              const wgsl_node *callee) {
    wgsl_type *given = callee->arguments && callee->argument_count == 1
                           ? gb_wgsl_check_type(checker, callee->arguments)
                           : NULL;
    if (call->builtin == WGSL_BUILTIN_ARRAY_LENGTH)
        type_array_length(checker, call);
    else if (call->builtin == WGSL_BUILTIN_WORKGROUP_UNIFORM_LOAD)
        type_uniform_load(checker, call);
    else if (call->builtin == WGSL_BUILTIN_GET_RESOURCE)
        type_get_resource(checker, call, given);
    else
        gb_wgsl_type_buffer_call(checker, call, given);
}

static void type_builtin_call(wgsl_checker *checker, wgsl_expression *call,
                              const wgsl_node *callee) {
    static const uint8_t stages[] = {
#define BUILTIN(id, name, scalars, overloads, family, stages) WGSL_IN_##stages,
#include "wgsl/builtins.def"
    };
    switch (gb_wgsl_builtin_families[call->builtin]) {
    case WGSL_FAMILY_TEXTURE:
        gb_wgsl_type_texture_call(checker, call);
        break;
    case WGSL_FAMILY_SUBGROUP:
        type_subgroup_call(checker, call);
        break;
    case WGSL_FAMILY_ATOMIC:
        type_atomic_call(checker, call);
        break;
    case WGSL_FAMILY_SPECIAL:
        type_special_call(checker, call, callee);
        break;
    default:
        gb_wgsl_choose_overload(checker, call);
    }
    gb_wgsl_restrict(checker->analysis, (wgsl_restriction){"the builtin", callee->name->text,
                                                           callee->span, stages[call->builtin]});
}

static bool takes_type(wgsl_builtin builtin) {
    return builtin == WGSL_BUILTIN_BITCAST || builtin == WGSL_BUILTIN_GET_RESOURCE ||
           builtin == WGSL_BUILTIN_BUFFER_VIEW || builtin == WGSL_BUILTIN_BUFFER_ARRAY_VIEW;
}

/* Kept apart so that its locals are not on the stack for every nested call. */
static GB_NOINLINE wgsl_expression *apply_callee(wgsl_checker *checker, wgsl_expression *call,
                                                 const wgsl_node *callee, wgsl_meaning meaning) {
    bool is_builtin = meaning.kind == WGSL_MEANS_BUILTIN;
    if (callee->arguments && !(is_builtin && takes_type(meaning.index)))
        gb_wgsl_fail(checker->program, callee->span, "wgsl.template-arguments",
                     "'%s' takes no template list", callee->name->text);
    if (is_builtin && meaning.index == WGSL_BUILTIN_BITCAST)
        return gb_wgsl_apply_bitcast(checker, call, callee);
    if (is_builtin && gb_wgsl_builtin_families[meaning.index] <= WGSL_FAMILY_PACKING)
        return gb_wgsl_apply_builtin(checker, call, meaning.index);
    if (!checker->analysis)
        gb_wgsl_refuse_meaning(checker->program, checker->module, callee,
                               "a type or a const builtin");
    call->phase = WGSL_PHASE_RUNTIME;
    if (is_builtin) {
        call->builtin = meaning.index;
        type_builtin_call(checker, call, callee);
    } else {
        type_function_call(checker, call, meaning.declaration);
    }
    return call;
}

static bool is_function(wgsl_meaning meaning) {
    return meaning.declaration ? meaning.declaration->kind == WGSL_DECLARATION_FUNCTION
                               : meaning.kind == WGSL_MEANS_BUILTIN;
}

wgsl_expression *gb_wgsl_check_call(wgsl_checker *checker, const wgsl_node *node) {
    wgsl_program *program = checker->program;
    wgsl_meaning meaning = gb_wgsl_look_up(program, checker->module, node->left);
    const wgsl_declaration *declaration = meaning.declaration;
    bool constructs = declaration ? declaration->kind == WGSL_DECLARATION_STRUCT ||
                                        declaration->kind == WGSL_DECLARATION_ALIAS
                                  : meaning.kind == WGSL_MEANS_TYPE;
    if (!constructs && !is_function(meaning))
        gb_wgsl_refuse_meaning(program, checker->module, node->left, "a function or a type");

    wgsl_expression *call =
        gb_wgsl_new_expression(program, WGSL_EXPRESSION_BUILTIN, node->span, node->argument_count);
    wgsl_expression **operand = call->operands;
    for (const wgsl_node *argument = node->arguments; argument; argument = argument->next)
        *operand++ = gb_wgsl_check_expression(checker, argument);
    return constructs ? gb_wgsl_apply_constructor(checker, call, node->left)
                      : apply_callee(checker, call, node->left, meaning);
}

wgsl_expression *gb_wgsl_check_call_statement(wgsl_checker *checker, const wgsl_node *node) {
    wgsl_expression *call = gb_wgsl_check_call(checker, node);
    wgsl_meaning meaning = gb_wgsl_look_up(checker->program, checker->module, node->left);
    bool has_effect =
        is_function(meaning) &&
        (meaning.declaration
             ? !wgsl_find_attribute(meaning.declaration->attributes, WGSL_ATTRIBUTE_MUST_USE)
             : !call->type || gb_wgsl_builtin_families[meaning.index] == WGSL_FAMILY_ATOMIC);
    if (!has_effect)
        gb_wgsl_fail(checker->program, node->span, "wgsl.unused-result",
                     "the result of '%s' must be used; to drop it, put '_ =' before the call",
                     node->left->name->text);
    return call;
}
