/* From the spelling of a type to the type. */
#include "wgsl/expression.h"
#include "wgsl/scope.h"

static void expect_arguments(wgsl_checker *checker, const wgsl_node *node, uint32_t least,
                             uint32_t most, const char *example) {
    uint32_t count = node->arguments ? node->argument_count : 0;
    if (count >= least && count <= most)
        return;
    if (most == 0)
        gb_wgsl_fail(checker->program, node->span, "wgsl.template-arguments",
                     "'%s' takes no template list", node->name->text);
    gb_wgsl_fail(checker->program, node->span, "wgsl.template-arguments",
                 "'%s' takes a template list such as %s<%s>", node->name->text, node->name->text,
                 example);
}

static unsigned check_enumerant(wgsl_checker *checker, const wgsl_node *node,
                                wgsl_meaning_kind kind) {
    static const char *const nouns[][2] = {
        [WGSL_MEANS_SPACE] = {"an address space", "address space"},
        [WGSL_MEANS_ACCESS] = {"an access mode", "access mode"},
        [WGSL_MEANS_FORMAT] = {"a texel format", "texel format"},
    };
    wgsl_program *program = checker->program;
    wgsl_meaning meaning = gb_wgsl_look_up(program, checker->module, node);
    if (meaning.kind == WGSL_MEANS_NOTHING && node->kind == WGSL_NODE_NAME)
        gb_wgsl_expect_word(program, gb_wgsl_predeclared_words(kind), node->name, node->span,
                            "wgsl.undeclared", nouns[kind][1]);
    if (meaning.kind != kind)
        gb_wgsl_refuse_meaning(program, checker->module, node, nouns[kind][0]);
    expect_arguments(checker, node, 0, 0, NULL);
    return meaning.index;
}

wgsl_variable gb_wgsl_check_space(wgsl_checker *checker, const wgsl_node *space_node,
                                  const wgsl_node *access_node) {
    wgsl_program *program = checker->program;
    wgsl_space space = check_enumerant(checker, space_node, WGSL_MEANS_SPACE);
    if (space == WGSL_SPACE_DEVICE)
        gb_wgsl_require(program, WGSL_EXTENSION_BINDLESS, space_node->span, "a device pointer");
    if (!access_node)
        return (wgsl_variable){(uint8_t)space, (uint8_t)gb_wgsl_spaces[space].access};
    wgsl_access access = check_enumerant(checker, access_node, WGSL_MEANS_ACCESS);
    if (space != WGSL_SPACE_STORAGE && space != WGSL_SPACE_DEVICE)
        gb_wgsl_fail(program, access_node->span, "wgsl.invalid-access",
                     "the %s address space takes no access mode", gb_wgsl_spaces[space].name);
    if (access == WGSL_ACCESS_WRITE || access_node->next)
        gb_wgsl_fail(program, access_node->span, "wgsl.invalid-access",
                     "the %s address space takes one access mode, read or read_write",
                     gb_wgsl_spaces[space].name);
    return (wgsl_variable){(uint8_t)space, (uint8_t)access};
}

/* Checks the one template argument of `node`, which is a scalar of `allowed`, or is unknown. */
static wgsl_type *check_component(wgsl_checker *checker, const wgsl_node *node, unsigned allowed,
                                  const char *wanted) {
    expect_arguments(checker, node, 1, 1, allowed & WGSL_ONLY_F32 ? "f32" : "u32");
    wgsl_type *type = gb_wgsl_check_type(checker, node->arguments);
    if (type->kind != WGSL_TYPE_UNKNOWN &&
        (type->kind != WGSL_TYPE_SCALAR || !(allowed >> type->scalar & 1)))
        gb_wgsl_fail(checker->program, node->arguments->span, "wgsl.invalid-type",
                     "'%s' takes %s, not '%s'", node->name->text, wanted,
                     gb_wgsl_type_name(checker->program->arena, type));
    return type;
}

static wgsl_type *check_numeric(wgsl_checker *checker, const wgsl_node *node,
                                const wgsl_type_word *word) {
    wgsl_scalar scalar = word->scalar;
    if (scalar == WGSL_GENERIC) {
        wgsl_type *component = word->kind == WGSL_TYPE_MATRIX
                                   ? check_component(checker, node, WGSL_FLOATS, "f32 or f16")
                                   : check_component(checker, node, WGSL_SCALARS, "a scalar type");
        if (component->kind == WGSL_TYPE_UNKNOWN)
            return component;
        scalar = component->scalar;
    } else if (scalar == WGSL_F16) {
        gb_wgsl_require(checker->program, WGSL_EXTENSION_F16, node->span, word->name);
    }
    return gb_wgsl_numeric_type(checker->program, scalar, word->columns, word->rows);
}

/* Sets the count of an array, or the size of a buffer. */
static void check_count(wgsl_checker *checker, const wgsl_node *node, wgsl_type *model) {
    /* A type is needed even where its value is not. */
    bool was_unevaluated = checker->unevaluated;
    checker->unevaluated = false;
    wgsl_expression *count =
        gb_wgsl_check_integer(checker, node, WGSL_PHASE_OVERRIDE, 1,
                              model->element ? "an array's count" : "a buffer's size");
    checker->unevaluated = was_unevaluated;
    if (count->phase == WGSL_PHASE_CONST) {
        model->count = (uint32_t)count->value->integer;
    } else if (count->kind == WGSL_EXPRESSION_NAME && node->kind != WGSL_NODE_CALL) {
        wgsl_override *override = &count->declaration->override;
        if (!override->as_count)
            override->as_count = count;
        model->override_count = override->as_count;
    } else {
        model->override_count = count;
    }
}

static void check_buffer(wgsl_checker *checker, const wgsl_node *node, wgsl_type *model) {
    expect_arguments(checker, node, 0, 1, "256");
    if (!node->arguments)
        return;
    check_count(checker, node->arguments, model);
    unsigned unit = checker->program->extensions[WGSL_EXTENSION_F16] ? 2 : 4;
    if (model->count % unit != 0)
        gb_wgsl_fail(checker->program, node->arguments->span, "wgsl.value-out-of-range",
                     "a buffer's size must be a multiple of %u", unit);
}

/* Kept apart so that its `model` is not on the stack for every type. */
static GB_NOINLINE wgsl_type *check_composite(wgsl_checker *checker, const wgsl_node *node,
                                              const wgsl_type_word *word) {
    wgsl_type model = {word->kind, .variant = word->compares, .span = node->span};
    const wgsl_node *first = node->arguments;
    if (word->kind == WGSL_TYPE_ARRAY) {
        expect_arguments(checker, node, 1, 2, "f32, 4");
        model.element = gb_wgsl_check_type(checker, first);
        if (first->next)
            check_count(checker, first->next, &model);
    } else if (word->kind == WGSL_TYPE_POINTER) {
        expect_arguments(checker, node, 2, 3, "function, f32");
        wgsl_variable view = gb_wgsl_check_space(checker, first, first->next->next);
        model.space = view.space;
        model.access = view.access;
        model.element = gb_wgsl_check_type(checker, first->next);
    } else if (word->kind == WGSL_TYPE_ATOMIC) {
        wgsl_type *component = check_component(checker, node, WGSL_INTEGERS, "i32 or u32");
        if (component->kind == WGSL_TYPE_UNKNOWN)
            return component;
        model.scalar = component->scalar;
    } else if (word->kind == WGSL_TYPE_BUFFER) {
        check_buffer(checker, node, &model);
    }
    return gb_wgsl_type(checker->program, &model);
}

static GB_NOINLINE wgsl_type *check_texture(wgsl_checker *checker, const wgsl_node *node,
                                            unsigned index) {
    wgsl_type model = {WGSL_TYPE_TEXTURE, WGSL_F32, .variant = (uint8_t)index, .span = node->span};
    if (gb_wgsl_textures[index].kind == WGSL_TEXTURE_SAMPLED) {
        wgsl_type *sampled =
            check_component(checker, node, WGSL_INTEGERS | WGSL_ONLY_F32, "f32, i32 or u32");
        if (sampled->kind == WGSL_TYPE_UNKNOWN)
            return sampled;
        model.scalar = sampled->scalar;
    } else if (gb_wgsl_textures[index].kind == WGSL_TEXTURE_STORAGE) {
        expect_arguments(checker, node, 2, 2, "rgba8unorm, write");
        model.format = (uint8_t)check_enumerant(checker, node->arguments, WGSL_MEANS_FORMAT);
        model.access = (uint8_t)check_enumerant(checker, node->arguments->next, WGSL_MEANS_ACCESS);
        model.scalar = (uint8_t)gb_wgsl_texel_formats[model.format].channel;
    } else {
        expect_arguments(checker, node, 0, 0, NULL);
    }
    return gb_wgsl_type(checker->program, &model);
}

wgsl_type *gb_wgsl_check_type(wgsl_checker *checker, const wgsl_node *node) {
    wgsl_program *program = checker->program;
    wgsl_meaning meaning = gb_wgsl_look_up(program, checker->module, node);
    const wgsl_declaration *declaration = meaning.declaration;
    if (meaning.kind == WGSL_MEANS_TYPE) {
        const wgsl_type_word *word = &gb_wgsl_type_words[meaning.index];
        if (word->scalar != WGSL_GENERIC)
            expect_arguments(checker, node, 0, 0, NULL);
        return word->rows ? check_numeric(checker, node, word)
                          : check_composite(checker, node, word);
    }
    if (declaration && (declaration->kind == WGSL_DECLARATION_STRUCT ||
                        declaration->kind == WGSL_DECLARATION_ALIAS)) {
        expect_arguments(checker, node, 0, 0, NULL);
        gb_wgsl_settle(program, declaration->type);
        return declaration->type;
    }
    if (meaning.kind == WGSL_MEANS_TEXTURE)
        return check_texture(checker, node, meaning.index);
    if (meaning.kind != WGSL_MEANS_NOTHING || node->kind != WGSL_NODE_NAME || !program->reflecting)
        gb_wgsl_refuse_meaning(program, checker->module, node, "a type");
    wgsl_type *unknown = gb_wgsl_new_type(program, WGSL_TYPE_UNKNOWN, node->name->text, node->span);
    unknown->module = checker->module;
    return unknown;
}
