/* Typing the texture builtins. Their overloads follow from the texture's type, so a row says which
 * textures a builtin takes and which roles its operands have at most. */
#include "base/text.h"
#include "wgsl/check/analysis.h"

enum {
    LOWEST_OFFSET = -8,
    HIGHEST_OFFSET = 7,
};

/* A texture is of one class and one shape, and a row lists those that it takes. */
enum {
    FLOAT = 1 << 0,
    INTEGER = 1 << 1,
    DEPTH = 1 << 2,
    MULTISAMPLED = 1 << 3,
    READABLE = 1 << 4, /* a storage texture may be both this and the next */
    WRITABLE = 1 << 5,
    EXTERNAL = 1 << 6,
    MIPMAPPED = FLOAT | INTEGER | DEPTH,
    ANY_CLASS = MIPMAPPED | MULTISAMPLED | READABLE | WRITABLE | EXTERNAL,
};

#define SHAPE(dimension, arrayed) (1 << ((dimension)*2 + (arrayed)))
enum {
    PLANE = SHAPE(WGSL_DIMENSION_2D, 0),
    ARRAYS = SHAPE(WGSL_DIMENSION_2D, 1) | SHAPE(WGSL_DIMENSION_CUBE, 1),
    CUBES = SHAPE(WGSL_DIMENSION_CUBE, 0) | SHAPE(WGSL_DIMENSION_CUBE, 1),
    FACES = PLANE | ARRAYS | CUBES,
    NOT_1D = FACES | SHAPE(WGSL_DIMENSION_3D, 0),
    ANY_SHAPE = NOT_1D | SHAPE(WGSL_DIMENSION_1D, 0),
    NOT_CUBE = ANY_SHAPE & ~CUBES,
};

#define ROLE(name) (1 << WGSL_ROLE_##name)
enum {
    PLACE = ROLE(COORDINATES) | ROLE(LAYER),
    SAMPLES = ROLE(SAMPLER) | PLACE | ROLE(OFFSET),
    COMPARES = SAMPLES | ROLE(DEPTH_REFERENCE),
    GRADIENTS = ROLE(GRADIENT_X) | ROLE(GRADIENT_Y),
};

typedef enum result_kind {
    NOTHING,
    COUNT,
    SIZE,
    TEXEL, /* one f32 of a depth texture, and otherwise four channels */
    FOUR,
} result_kind;

typedef struct texture_rule {
    uint8_t classes, shapes, result;
    uint16_t roles;
} texture_rule;

/* clang-format off */
#define RULE(name) [WGSL_BUILTIN_TEXTURE_##name - WGSL_BUILTIN_TEXTURE_DIMENSIONS]
static const texture_rule rules[] = {
    RULE(DIMENSIONS)           = {ANY_CLASS,     ANY_SHAPE, SIZE,    ROLE(LEVEL)},
    RULE(GATHER)               = {MIPMAPPED,     FACES,     FOUR,    SAMPLES | ROLE(COMPONENT)},
    RULE(GATHER_COMPARE)       = {DEPTH,         FACES,     FOUR,    COMPARES},
    RULE(LOAD)                 = {ANY_CLASS & ~WRITABLE,
                                                 NOT_CUBE,  TEXEL,   PLACE | ROLE(LEVEL) | ROLE(SAMPLE)},
    RULE(NUM_LAYERS)           = {ANY_CLASS,     ARRAYS,    COUNT},
    RULE(NUM_LEVELS)           = {MIPMAPPED,     ANY_SHAPE, COUNT},
    RULE(NUM_SAMPLES)          = {MULTISAMPLED,  ANY_SHAPE, COUNT},
    RULE(SAMPLE)               = {FLOAT | DEPTH, ANY_SHAPE, TEXEL,   SAMPLES},
    RULE(SAMPLE_BASE_CLAMP_TO_EDGE) =
                                 {FLOAT | EXTERNAL, PLANE,  TEXEL,   ROLE(SAMPLER) | PLACE},
    RULE(SAMPLE_BIAS)          = {FLOAT,         NOT_1D,    TEXEL,   SAMPLES | ROLE(BIAS)},
    RULE(SAMPLE_COMPARE)       = {DEPTH,         FACES,     TEXEL,   COMPARES},
    RULE(SAMPLE_COMPARE_LEVEL) = {DEPTH,         FACES,     TEXEL,   COMPARES},
    RULE(SAMPLE_GRAD)          = {FLOAT,         NOT_1D,    TEXEL,   SAMPLES | GRADIENTS},
    RULE(SAMPLE_LEVEL)         = {FLOAT | DEPTH, ANY_SHAPE, TEXEL,   SAMPLES | ROLE(LEVEL)},
    RULE(STORE)                = {WRITABLE,      ANY_SHAPE, NOTHING, PLACE | ROLE(TEXEL)},
};
/* clang-format on */

static const char *const role_names[WGSL_ROLE_COUNT] = {
    "component", "texture",   "sampler", "coords", "array_index", "level", "sample_index",
    "bias",      "depth_ref", "ddx",     "ddy",    "offset",      "value",
};

/* One builtin with one type of texture. */
typedef struct signature {
    wgsl_type *type;
    const wgsl_texture *texture;
    unsigned roles, optional;
} signature;

static unsigned class_of(const wgsl_type *type) {
    const wgsl_texture *texture = &gb_wgsl_textures[type->variant];
    if (texture->multisampled)
        return MULTISAMPLED;
    switch (texture->kind) {
    case WGSL_TEXTURE_SAMPLED:
        return type->scalar == WGSL_F32 ? FLOAT : INTEGER;
    case WGSL_TEXTURE_STORAGE:
        return (type->access != WGSL_ACCESS_WRITE ? READABLE : 0u) |
               (type->access != WGSL_ACCESS_READ ? WRITABLE : 0u);
    default:
        return texture->kind == WGSL_TEXTURE_DEPTH ? DEPTH : EXTERNAL;
    }
}

static signature find_signature(const texture_rule *rule, wgsl_type *type) {
    const wgsl_texture *texture = &gb_wgsl_textures[type->variant];
    bool has_offset =
        texture->dimension == WGSL_DIMENSION_2D || texture->dimension == WGSL_DIMENSION_3D;
    unsigned lacking = (texture->arrayed ? 0u : ROLE(LAYER)) | (has_offset ? 0u : ROLE(OFFSET)) |
                       (class_of(type) & MIPMAPPED ? 0u : ROLE(LEVEL)) |
                       (texture->multisampled ? 0u : ROLE(SAMPLE)) |
                       (texture->kind == WGSL_TEXTURE_DEPTH ? ROLE(COMPONENT) : 0u);
    unsigned roles = (rule->roles & ~lacking) | ROLE(TEXTURE);
    return (signature){type, texture, roles,
                       roles & (rule->result == SIZE ? ROLE(LEVEL) : ROLE(OFFSET))};
}

/* Returns the type that a role takes. `*any_sign` says whether u32 may stand in for its i32. */
static wgsl_type *role_type(wgsl_program *program, const signature *found, wgsl_role role,
                            bool *any_sign) {
    unsigned axes = GB_MIN(found->texture->dimension + 1u, 3u);
    bool samples = found->roles & ROLE(SAMPLER);
    *any_sign = false;
    switch (role) {
    case WGSL_ROLE_TEXTURE:
        return found->type;
    case WGSL_ROLE_SAMPLER:
        return gb_wgsl_type(program,
                            &(wgsl_type){WGSL_TYPE_SAMPLER,
                                         .variant = (found->roles & ROLE(DEPTH_REFERENCE)) != 0});
    case WGSL_ROLE_COORDINATES:
    case WGSL_ROLE_GRADIENT_X:
    case WGSL_ROLE_GRADIENT_Y:
        *any_sign = !samples;
        return gb_wgsl_numeric_type(program, samples ? WGSL_F32 : WGSL_I32, 1, axes);
    case WGSL_ROLE_OFFSET:
        return gb_wgsl_numeric_type(program, WGSL_I32, 1, axes);
    case WGSL_ROLE_TEXEL:
        return gb_wgsl_numeric_type(program, found->type->scalar, 1, 4);
    case WGSL_ROLE_BIAS:
    case WGSL_ROLE_DEPTH_REFERENCE:
        return wgsl_scalar_type(program, WGSL_F32);
    default:
        *any_sign =
            role != WGSL_ROLE_LEVEL || !samples || found->texture->kind == WGSL_TEXTURE_DEPTH;
        return wgsl_scalar_type(program, *any_sign ? WGSL_I32 : WGSL_F32);
    }
}

static GB_COLD _Noreturn void refuse_signature(wgsl_checker *checker, const wgsl_expression *call,
                                               const signature *found) {
    gb_arena *arena = checker->program->arena;
    gb_text text = {arena};
    for (wgsl_role role = 0; role < WGSL_ROLE_COUNT; role++) {
        if (!(found->roles >> role & 1))
            continue;
        bool any_sign;
        const wgsl_type *type = role_type(checker->program, found, role, &any_sign);
        gb_text_format(&text, "%s%s%s", text.size ? ", " : "with this texture it takes (",
                       found->optional >> role & 1 ? "optionally " : "", role_names[role]);
        if (role != WGSL_ROLE_TEXTURE)
            gb_text_format(&text, ": %s%s", gb_wgsl_type_name(arena, type),
                           any_sign ? " or unsigned" : "");
    }
    gb_text_add(&text, ")");
    gb_wgsl_refuse_builtin(checker, call, gb_text_string(&text));
}

static void convert_operands(wgsl_checker *checker, wgsl_expression *call, const signature *found) {
    wgsl_program *program = checker->program;
    uint32_t index = 0;
    for (unsigned left = found->roles; left; left &= left - 1) {
        wgsl_role role = gb_lowest_bit(left);
        if (index == call->operand_count && left == found->optional)
            break;
        if (index == call->operand_count)
            refuse_signature(checker, call, found);
        wgsl_expression **operand = &call->operands[index++];
        bool any_sign;
        wgsl_type *type = role_type(program, found, role, &any_sign);
        if (any_sign && (*operand)->type->scalar == WGSL_U32)
            type = gb_wgsl_with_scalar(program, type, WGSL_U32);
        if (!gb_wgsl_converts(program, (*operand)->type, type))
            refuse_signature(checker, call, found);
        *operand = gb_wgsl_convert(checker, *operand, type);
        call->roles |= (uint16_t)(1u << role);
    }
    if (index < call->operand_count)
        refuse_signature(checker, call, found);
}

static void check_constant(wgsl_checker *checker, const wgsl_expression *call, wgsl_role role,
                           int64_t least, int64_t most, const char *what) {
    if (!(call->roles >> role & 1))
        return;
    const wgsl_expression *operand = call->operands[wgsl_find_role(call, role)];
    gb_wgsl_require_phase(checker, operand, WGSL_PHASE_CONST, what);
    gb_wgsl_check_range(checker, operand, least, most, what);
}

static wgsl_type *result_type(wgsl_program *program, result_kind kind, const signature *found) {
    const wgsl_texture *texture = found->texture;
    switch (kind) {
    case NOTHING:
        return NULL;
    case COUNT:
        return wgsl_scalar_type(program, WGSL_U32);
    case SIZE:
        return gb_wgsl_numeric_type(
            program, WGSL_U32, 1,
            texture->dimension == WGSL_DIMENSION_CUBE ? 2 : texture->dimension + 1u);
    default:
        return gb_wgsl_numeric_type(program, found->type->scalar, 1,
                                    kind == TEXEL && texture->kind == WGSL_TEXTURE_DEPTH ? 1 : 4);
    }
}

void gb_wgsl_type_texture_call(wgsl_checker *checker, wgsl_expression *call) {
    const texture_rule *rule = &rules[call->builtin - WGSL_BUILTIN_TEXTURE_DIMENSIONS];
    uint32_t at = 0;
    while (at < call->operand_count && call->operands[at]->type->kind != WGSL_TYPE_TEXTURE)
        at++;
    if (at == call->operand_count)
        gb_wgsl_refuse_builtin(checker, call, "it needs a texture");
    signature found = find_signature(rule, call->operands[at]->type);
    unsigned classes = class_of(found.type);
    if (!(classes & rule->classes) ||
        !(SHAPE(found.texture->dimension, found.texture->arrayed) & rule->shapes))
        gb_wgsl_refuse_builtin(
            checker, call,
            rule->roles & ROLE(SAMPLER) && classes & (INTEGER | MULTISAMPLED | READABLE)
                ? "such a texture is read with textureLoad"
            : wgsl_is_storage_texture(found.type) && rule->roles & PLACE && rule->shapes != PLANE
                ? "a storage texture is read with textureLoad and written with textureStore, if "
                  "its access mode allows"
                : "it does not apply to that type of texture");
    convert_operands(checker, call, &found);
    check_constant(checker, call, WGSL_ROLE_COMPONENT, 0, 3, "the component to gather");
    check_constant(checker, call, WGSL_ROLE_OFFSET, LOWEST_OFFSET, HIGHEST_OFFSET, "an offset");
    call->type = result_type(checker->program, rule->result, &found);
}
