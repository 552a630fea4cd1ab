#include "wgsl/layouts.h"

#include "base/text.h"
#include "layout/types.h"

static _Noreturn void refuse_size(wgsl_program *program, const wgsl_type *type, wgsl_span span) {
    gb_wgsl_fail_with(program, GREBE_ERROR_LIMIT, span, "wgsl.type-too-large",
                      "'%s' is too large: a type must be smaller than 2^63 bytes",
                      gb_wgsl_type_name(program->arena, type));
}

static grebe_type make_layout(wgsl_program *program, wgsl_type *type) {
    static const grebe_scalar scalars[WGSL_SCALAR_COUNT] = {
        [WGSL_I32] = GREBE_SCALAR_I32,
        [WGSL_U32] = GREBE_SCALAR_U32,
        [WGSL_F32] = GREBE_SCALAR_F32,
        [WGSL_F16] = GREBE_SCALAR_F16,
    };
    if (type->traits & WGSL_NOT_HOST_SHAREABLE)
        return (grebe_type){GREBE_TYPE_UNKNOWN, .name = gb_wgsl_type_name(program->results, type)};
    grebe_type array;
    switch (type->kind) {
    case WGSL_TYPE_SCALAR:
        return gb_scalar_type(scalars[type->scalar]);
    case WGSL_TYPE_ATOMIC:
        return gb_atomic_type(scalars[type->scalar]);
    case WGSL_TYPE_VECTOR:
        return gb_vector_type(scalars[type->scalar], type->rows);
    case WGSL_TYPE_MATRIX:
        return gb_matrix_type(scalars[type->scalar], type->columns, type->rows);
    case WGSL_TYPE_POINTER:
        GB_PUSH(program->arena, &program->laid_out_pointers, type);
        return gb_pointer_type(NULL, type->access == WGSL_ACCESS_READ_WRITE);
    default:
        if (!gb_array_type(gb_wgsl_layout(program, type->element), type->count, &array))
            refuse_size(program, type, type->span);
        return array;
    }
}

grebe_type *gb_wgsl_layout(wgsl_program *program, wgsl_type *type) {
    if (!type->layout)
        type->layout = gb_keep_type(program->results, make_layout(program, type));
    return type->layout;
}

void gb_wgsl_link_pointers(wgsl_program *program) {
    while (program->laid_out_pointers.count > 0) {
        wgsl_type *pointer = program->laid_out_pointers.items[--program->laid_out_pointers.count];
        pointer->layout->element = gb_wgsl_layout(program, pointer->element);
    }
}

/* `natural` is null if the member's type has no layout. Both return 0 for no attribute. */
static uint64_t check_align(wgsl_checker *checker, const wgsl_member *member,
                            const grebe_type *natural) {
    const wgsl_attribute *attribute =
        wgsl_find_attribute(member->declaration->attributes, WGSL_ATTRIBUTE_ALIGN);
    if (!attribute)
        return 0;
    uint32_t alignment = wgsl_attribute_value(checker, attribute, 1, "@align");
    if (!gb_is_power_of_two(alignment))
        gb_wgsl_fail(checker->program, attribute->arguments->span, "wgsl.invalid-align",
                     "@align must be a power of two, not %u", (unsigned)alignment);
    if (natural && alignment < natural->alignment)
        gb_wgsl_fail(checker->program, attribute->arguments->span, "wgsl.invalid-align",
                     "@align(%u) is less than the alignment of '%s', which is %llu",
                     (unsigned)alignment, gb_wgsl_type_name(checker->program->arena, member->type),
                     (unsigned long long)natural->alignment);
    return alignment;
}

static uint64_t check_size(wgsl_checker *checker, const wgsl_member *member,
                           const grebe_type *natural) {
    const wgsl_attribute *attribute =
        wgsl_find_attribute(member->declaration->attributes, WGSL_ATTRIBUTE_SIZE);
    if (!attribute)
        return 0;
    uint32_t size = wgsl_attribute_value(checker, attribute, 1, "@size");
    if (member->type->traits & WGSL_HAS_RUNTIME_SIZE)
        gb_wgsl_fail(checker->program, attribute->span, "wgsl.invalid-size",
                     "@size does not apply to a runtime-sized array");
    if (natural && size < natural->size)
        gb_wgsl_fail(checker->program, attribute->arguments->span, "wgsl.invalid-size",
                     "@size(%u) is less than the size of '%s', which is %llu", (unsigned)size,
                     gb_wgsl_type_name(checker->program->arena, member->type),
                     (unsigned long long)natural->size);
    return size;
}

static void mark_incomplete(wgsl_program *program, grebe_type *layout, const wgsl_member *member) {
    const char *reason =
        gb_wgsl_explain(program, member->type, WGSL_NOT_HOST_SHAREABLE, "host-shareable");
    layout->complete = false;
    layout->strict_uniform = false;
    layout->problem =
        gb_format(program->results, "member '%s' has no layout: %s", member->name->text, reason);
}

static void place_member(wgsl_checker *checker, const wgsl_type *whole, const wgsl_member *member,
                         grebe_member *placed) {
    wgsl_program *program = checker->program;
    const grebe_type *natural = member->type->traits & WGSL_NOT_HOST_SHAREABLE
                                    ? NULL
                                    : gb_wgsl_layout(program, member->type);
    const grebe_type *least = natural;
    /* A bool has no layout to share, but WGSL counts it as four bytes. */
    if (wgsl_is_numeric(member->type) && member->type->scalar == WGSL_BOOL)
        least = gb_wgsl_layout(program, gb_wgsl_with_scalar(program, member->type, WGSL_U32));
    uint64_t alignment = check_align(checker, member, least);
    uint64_t size = check_size(checker, member, least);
    if (whole->layout->complete && !natural)
        mark_incomplete(program, whole->layout, member);
    if (!whole->layout->complete)
        return;
    placed[whole->layout->member_count] = (grebe_member){
        wgsl_keep_name(program, member->name), natural, .size = size, .alignment = alignment};
    if (!gb_place_member(whole->layout, placed))
        refuse_size(program, whole, member->declaration->span);
}

void gb_wgsl_check_struct(wgsl_checker *checker, const wgsl_declaration *declaration) {
    wgsl_program *program = checker->program;
    wgsl_type *type = declaration->type;
    for (const wgsl_declaration *child = declaration->children; child; child = child->next)
        type->count++;
    type->members = GB_NEW_ARRAY(program->arena, wgsl_member, type->count);
    grebe_member *placed = GB_NEW_ARRAY(program->results, grebe_member, type->count);
    type->layout =
        gb_keep_type(program->results, gb_struct_type(wgsl_keep_name(program, declaration->name),
                                                      declaration->module->path));
    wgsl_member *member = type->members;
    for (wgsl_declaration *child = declaration->children; child; child = child->next, member++) {
        child->type = gb_wgsl_check_type(checker, child->type_syntax);
        *member = (wgsl_member){child->name, child->type, child};
        gb_wgsl_embed(program, type, child->type, child->type_syntax->span);
        if (child->next && child->type->traits & WGSL_HAS_RUNTIME_SIZE)
            gb_wgsl_fail(program, child->type_syntax->span, "wgsl.invalid-type",
                         "a runtime-sized array must be the last member of its struct");
        place_member(checker, type, member, placed);
    }
    type->pending = false;
}
