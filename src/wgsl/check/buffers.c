/* Typing bufferLength, bufferView and bufferArrayView. */
#include "wgsl/check/analysis.h"
#include "wgsl/layouts.h"

/* How many bytes a view takes: `start`, and if `stride` is not 0, one or more of that. */
typedef struct footprint {
    uint64_t start, stride;
} footprint;

static footprint footprint_of(const grebe_type *layout) {
    if (!layout->runtime_sized)
        return (footprint){layout->size};
    if (layout->member_count == 0)
        return (footprint){0, layout->stride};
    const grebe_member *last = &layout->members[layout->member_count - 1];
    return (footprint){last->offset, last->layout->stride};
}

/* Checks an offset or a size, and returns it if it is a constant, or else 0. */
static uint64_t check_bytes(wgsl_checker *checker, wgsl_expression **operand, const char *what) {
    gb_wgsl_require_integer(checker, *operand, WGSL_PHASE_RUNTIME, 0, what);
    *operand = gb_wgsl_concretize(checker, *operand);
    return (*operand)->phase == WGSL_PHASE_CONST ? (uint64_t)(*operand)->value->integer : 0;
}

void gb_wgsl_note_view(wgsl_analysis *analysis, const wgsl_expression *pointer, uint64_t size,
                       wgsl_span span) {
    const wgsl_declaration *root = gb_wgsl_root(analysis, pointer);
    const wgsl_type *buffer = root->kind == WGSL_DECLARATION_VAR ? root->type : root->type->element;
    if (buffer->count > 0 && size > buffer->count)
        gb_wgsl_fail(analysis->program, span, "wgsl.index-out-of-bounds",
                     "a view needs %llu bytes of '%s', which has %u", (unsigned long long)size,
                     root->name->text, (unsigned)buffer->count);
    wgsl_facts *facts = wgsl_facts_of(analysis, root);
    facts->viewed = GB_MAX(facts->viewed, size);
}

static void check_extent(wgsl_checker *checker, wgsl_expression *call, const grebe_type *layout) {
    wgsl_program *program = checker->program;
    uint64_t offset = check_bytes(checker, &call->operands[1], "a view's offset");
    if (offset % layout->alignment != 0)
        gb_wgsl_fail(program, call->operands[1]->span, "wgsl.value-out-of-range",
                     "the offset must be a multiple of the type's alignment, which is %llu",
                     (unsigned long long)layout->alignment);
    footprint needed = footprint_of(layout);
    uint64_t size = needed.start + needed.stride;
    if (needed.stride > 0 && call->builtin == WGSL_BUILTIN_BUFFER_ARRAY_VIEW) {
        uint64_t given = check_bytes(checker, &call->operands[2], "a view's size");
        if (call->operands[2]->phase == WGSL_PHASE_CONST &&
            (given < size || (given - needed.start) % needed.stride != 0))
            gb_wgsl_fail(program, call->operands[2]->span, "wgsl.value-out-of-range",
                         "the size must be %llu bytes plus one or more elements of %llu",
                         (unsigned long long)needed.start, (unsigned long long)needed.stride);
        size = GB_MAX(size, given);
    }
    gb_wgsl_note_view(checker->analysis, call->operands[0], offset + size, call->span);
}

void gb_wgsl_type_buffer_call(wgsl_checker *checker, wgsl_expression *call, wgsl_type *viewed) {
    static const char *const forms[] = {
        [1] = "write bufferLength(&buffer)",
        [2] = "write bufferView<T>(&buffer, offset)",
        [3] = "write bufferArrayView<T>(&buffer, offset, size), where T is runtime-sized",
    };
    wgsl_program *program = checker->program;
    uint32_t count = call->builtin == WGSL_BUILTIN_BUFFER_LENGTH ? 1
                     : call->builtin == WGSL_BUILTIN_BUFFER_VIEW ? 2
                                                                 : 3;
    const wgsl_type *pointer = call->operand_count == count ? call->operands[0]->type : NULL;
    if (!pointer || pointer->kind != WGSL_TYPE_POINTER ||
        pointer->element->kind != WGSL_TYPE_BUFFER || (count > 1 && !viewed) ||
        (count == 3 && !(viewed->traits & WGSL_HAS_RUNTIME_SIZE)))
        gb_wgsl_refuse_builtin(checker, call, forms[count]);
    if (count == 1) {
        call->type = wgsl_scalar_type(program, WGSL_U32);
        return;
    }
    gb_wgsl_forbid(program, viewed, WGSL_NOT_HOST_SHAREABLE | WGSL_HAS_ATOMIC, call->span,
                   "the type of a view", "host-shareable and free of atomics");
    check_extent(checker, call, gb_wgsl_layout(program, viewed));
    call->type = gb_wgsl_pointer_type(program, pointer, viewed, call->span);
}
