/* Choosing the overload of a builtin function or an operator. */
#include <string.h>

#include "base/text.h"
#include "wgsl/expression.h"

/* A size is a number from 1 to 4, or a variable that has one value throughout an overload. */
enum {
    N = 5, /* 2 to 4, as are C and K */
    C,
    K,
    ANY, /* 1 to 4: a scalar or a vector */
    SIZE_COUNT,
};

/* A scalar is a wgsl_scalar, or one of these. */
enum {
    T = WGSL_SCALAR_COUNT, /* the overload's own, from builtins.def */
    EXPONENT,              /* i32, or abstract if T is */
    LANE,                  /* i32 or u32, as the operand is */
    ATOMIC,                /* a pointer to an atomic<T> */
    RECORD,                /* the struct that the builtin gives for T */
    NOTHING,
};

enum {
    MOST_PARAMETERS = 4
};

typedef struct pattern {
    uint8_t scalar, columns, rows;
} pattern;

typedef struct overload {
    pattern result;
    pattern parameters[MOST_PARAMETERS];
} overload;

/* clang-format off */
#define SCALAR(scalar)        {scalar, 1, 1}
#define VECTOR(size)          {T, 1, size}
#define MATRIX(columns, rows) {T, columns, rows}
#define EACH(scalar)          {scalar, 1, ANY}
#define PACKED                SCALAR(WGSL_U32)

#define BROADCASTS \
    {EACH(T),   {EACH(T), EACH(T)}}, \
    {VECTOR(N), {VECTOR(N), SCALAR(T)}}, \
    {VECTOR(N), {SCALAR(T), VECTOR(N)}}

/*                                         result           parameters */
static const overload unary[] =         {{EACH(T),         {EACH(T)}}};
static const overload binary[] =        {{EACH(T),         {EACH(T), EACH(T)}}};
static const overload ternary[] =       {{EACH(T),         {EACH(T), EACH(T), EACH(T)}}};
static const overload two_scalars[] =   {{SCALAR(T),       {SCALAR(T), SCALAR(T)}}};
static const overload one_vector[] =    {{VECTOR(N),       {VECTOR(N)}}};
static const overload two_vectors[] =   {{VECTOR(N),       {VECTOR(N), VECTOR(N)}}};
static const overload three_vectors[] = {{VECTOR(N),       {VECTOR(N), VECTOR(N), VECTOR(N)}}};
static const overload comparison[] =    {{EACH(WGSL_BOOL), {EACH(T), EACH(T)}}};
static const overload shift[] =         {{EACH(T),         {EACH(T), EACH(WGSL_U32)}}};
static const overload scale[] =         {{EACH(T),         {EACH(T), EACH(EXPONENT)}}};
static const overload split[] =         {{EACH(RECORD),    {EACH(T)}}};
static const overload reduction[] =     {{SCALAR(T),       {EACH(T)}}};
static const overload distance[] =      {{SCALAR(T),       {EACH(T), EACH(T)}}};
static const overload dot[] =           {{SCALAR(T),       {VECTOR(N), VECTOR(N)}}};
static const overload cross[] =         {{VECTOR(3),       {VECTOR(3), VECTOR(3)}}};
static const overload refract[] =       {{VECTOR(N),       {VECTOR(N), VECTOR(N), SCALAR(T)}}};
static const overload determinant[] =   {{SCALAR(T),       {MATRIX(N, N)}}};
static const overload transpose[] =     {{MATRIX(N, C),    {MATRIX(C, N)}}};
static const overload extract_bits[] =  {{EACH(T),         {EACH(T), PACKED, PACKED}}};
static const overload insert_bits[] =   {{EACH(T),         {EACH(T), EACH(T), PACKED, PACKED}}};
static const overload packed_dot[] =    {{SCALAR(T),       {PACKED, PACKED}}};
static const overload pack2[] =         {{PACKED,          {VECTOR(2)}}};
static const overload pack4[] =         {{PACKED,          {VECTOR(4)}}};
static const overload unpack2[] =       {{VECTOR(2),       {PACKED}}};
static const overload unpack4[] =       {{VECTOR(4),       {PACKED}}};
static const overload one_scalar[] =    {{SCALAR(T),       {SCALAR(T)}}};
static const overload elect[] =         {{SCALAR(T)}};
static const overload ballot[] =        {{{WGSL_U32, 1, 4}, {SCALAR(T)}}};
static const overload from_lane[] =     {{EACH(T),         {EACH(T), SCALAR(LANE)}}};
static const overload shuffle[] =       {{EACH(T),         {EACH(T), SCALAR(WGSL_U32)}}};
static const overload atomic_load[] =   {{SCALAR(T),       {SCALAR(ATOMIC)}}};
static const overload atomic_store[] =  {{SCALAR(NOTHING), {SCALAR(ATOMIC), SCALAR(T)}}};
static const overload atomic_update[] = {{SCALAR(T),       {SCALAR(ATOMIC), SCALAR(T)}}};
static const overload exchange[] =      {{SCALAR(RECORD),  {SCALAR(ATOMIC), SCALAR(T), SCALAR(T)}}};
static const overload barrier[] =       {{SCALAR(NOTHING)}};
static const overload special[] =       {{SCALAR(NOTHING)}}; /* has rules of its own */
static const overload mix[] =           {{EACH(T),         {EACH(T), EACH(T), EACH(T)}},
                                         {VECTOR(N),       {VECTOR(N), VECTOR(N), SCALAR(T)}}};
static const overload choice[] =        {{EACH(T),         {EACH(T), EACH(T), EACH(WGSL_BOOL)}},
                                         {EACH(T),         {EACH(T), EACH(T), SCALAR(WGSL_BOOL)}}};
static const overload quotient[] =      {BROADCASTS};
static const overload sum[] =           {BROADCASTS,
                                         {MATRIX(C, N),    {MATRIX(C, N), MATRIX(C, N)}}};
static const overload product[] =       {BROADCASTS,
                                         {VECTOR(N),       {MATRIX(C, N), VECTOR(C)}},
                                         {VECTOR(C),       {VECTOR(N), MATRIX(C, N)}},
                                         {MATRIX(C, N),    {MATRIX(K, N), MATRIX(C, K)}},
                                         {MATRIX(C, N),    {MATRIX(C, N), SCALAR(T)}},
                                         {MATRIX(C, N),    {SCALAR(T), MATRIX(C, N)}}};
/* clang-format on */

static const struct {
    const overload *overloads;
    uint8_t count, scalars;
} builtins[] = {
#define BUILTIN(id, name, scalars, overloads, ...) {overloads, GB_COUNT(overloads), WGSL_##scalars},
#include "wgsl/builtins.def"
};

const wgsl_word gb_wgsl_builtin_names[] = {
#define BUILTIN(id, name, ...) name,
#include "wgsl/builtins.def"
};

const uint8_t gb_wgsl_builtin_families[] = {
#define BUILTIN(id, name, scalars, overloads, family, stages) WGSL_FAMILY_##family,
#include "wgsl/builtins.def"
};

/* What the operands so far have fixed. */
typedef struct binding {
    unsigned scalars; /* that T may still be */
    uint8_t sizes[SIZE_COUNT];
} binding;

static bool match_size(binding *bound, uint8_t size, uint8_t actual) {
    if (bound->sizes[size] == 0 && (actual > 1 || size == ANY))
        bound->sizes[size] = actual;
    return bound->sizes[size] == actual;
}

static bool match_operand(binding *bound, pattern parameter, const wgsl_expression *operand) {
    const wgsl_type *type = operand->type;
    if (parameter.scalar == ATOMIC) {
        bound->scalars &= 1u << type->scalar;
        return type->kind == WGSL_TYPE_POINTER && type->element->kind == WGSL_TYPE_ATOMIC &&
               type->access == WGSL_ACCESS_READ_WRITE;
    }
    if (!wgsl_is_numeric(type) || !match_size(bound, parameter.columns, type->columns) ||
        !match_size(bound, parameter.rows, type->rows))
        return false;
    unsigned conversions = wgsl_conversions(type->scalar);
    if (operand->phase != WGSL_PHASE_CONST ||
        (parameter.scalar == EXPONENT && type->scalar == WGSL_I32))
        bound->scalars &= ~(unsigned)WGSL_ABSTRACTS;
    if (parameter.scalar == T)
        bound->scalars &= conversions;
    else if (parameter.scalar == LANE)
        return wgsl_is_integer(type->scalar);
    else if (!(conversions >> (parameter.scalar == EXPONENT ? WGSL_I32 : parameter.scalar) & 1))
        return false;
    return bound->scalars != 0;
}

static bool match(binding *bound, const overload *candidate, const wgsl_expression *call) {
    uint32_t count = 0;
    for (; count < MOST_PARAMETERS && candidate->parameters[count].rows; count++) {
        if (count == call->operand_count ||
            !match_operand(bound, candidate->parameters[count], call->operands[count]))
            return false;
    }
    return count == call->operand_count;
}

/* No two overloads of a builtin take the same shapes but for equal results, so the first to match
 * is the one, with the most preferred scalar that every operand converts to. */
static const overload *find_overload(binding *bound, const wgsl_expression *call) {
    for (unsigned i = 0; i < builtins[call->builtin].count; i++) {
        const overload *candidate = &builtins[call->builtin].overloads[i];
        *bound = (binding){builtins[call->builtin].scalars, {0, 1, 2, 3, 4}};
        if (match(bound, candidate, call))
            return candidate;
    }
    return NULL;
}

static wgsl_type *instantiate(wgsl_program *program, const binding *bound, pattern shape) {
    wgsl_scalar scalar = gb_lowest_bit(bound->scalars);
    if (shape.scalar == EXPONENT)
        scalar = wgsl_is_abstract(scalar) ? WGSL_ABSTRACT_INT : WGSL_I32;
    else if (shape.scalar < T)
        scalar = shape.scalar;
    return gb_wgsl_numeric_type(program, scalar, bound->sizes[shape.columns],
                                bound->sizes[shape.rows]);
}

static wgsl_type *parameter_type(wgsl_program *program, const binding *bound, pattern shape,
                                 wgsl_type *given) {
    if (shape.scalar == LANE)
        return wgsl_scalar_type(program, given->scalar == WGSL_U32 ? WGSL_U32 : WGSL_I32);
    return shape.scalar == ATOMIC ? given : instantiate(program, bound, shape);
}

static bool compares_pointers(const wgsl_expression *call) {
    return (call->builtin == WGSL_BUILTIN_EQUAL || call->builtin == WGSL_BUILTIN_NOT_EQUAL) &&
           wgsl_is_device_pointer(call->operands[0]->type) &&
           call->operands[0]->type == call->operands[1]->type;
}

static void add_pattern(gb_text *text, pattern shape) {
    static const char *const scalars[] = {
        [T] = "T",
        [EXPONENT] = "i32",
        [LANE] = "i32 or u32",
        [ATOMIC] = "a writable pointer to atomic<T>",
    };
    const char *scalar =
        shape.scalar < T ? gb_wgsl_scalar_name(shape.scalar) : scalars[shape.scalar];
    char columns = " 1234NCK"[shape.columns];
    if (shape.rows == 1)
        gb_text_add(text, scalar);
    else if (shape.rows == ANY)
        gb_text_format(text, "%s or vecN<%s>", scalar, scalar);
    else if (shape.columns == 1)
        gb_text_format(text, "vec%c<%s>", " 1234NCK"[shape.rows], scalar);
    else
        gb_text_format(text, "mat%cx%c<%s>", columns, " 1234NCK"[shape.rows], scalar);
}

/* Returns "it takes (...) or (...), where T is ...". */
static const char *list_overloads(gb_arena *arena, wgsl_builtin builtin) {
    gb_text text = {arena};
    for (unsigned i = 0; i < builtins[builtin].count; i++) {
        const pattern *parameters = builtins[builtin].overloads[i].parameters;
        gb_text_add(&text, i ? " or (" : "it takes (");
        for (unsigned j = 0; j < MOST_PARAMETERS && parameters[j].rows; j++) {
            gb_text_add(&text, j ? ", " : "");
            add_pattern(&text, parameters[j]);
        }
        gb_text_add(&text, ")");
    }
    unsigned scalars = builtins[builtin].scalars & ~(unsigned)WGSL_ABSTRACTS;
    bool generic = strchr(gb_text_string(&text), 'T');
    for (const char *joint = ", where T is "; generic && scalars;) {
        gb_text_format(&text, "%s%s", joint, gb_wgsl_scalar_name(gb_lowest_bit(scalars)));
        scalars &= scalars - 1;
        joint = scalars & (scalars - 1) ? ", " : " or ";
    }
    return gb_text_string(&text);
}

/* Whether an overload would fit if the operands that are to be T had one scalar type. */
static bool fits_but_for_scalars(wgsl_program *program, const wgsl_expression *call) {
    if (call->operand_count < 2 || call->operand_count > MOST_PARAMETERS)
        return false;
    wgsl_expression *copy =
        gb_wgsl_new_expression(program, WGSL_EXPRESSION_BUILTIN, call->span, call->operand_count);
    copy->builtin = call->builtin;
    for (uint32_t i = 0; i < call->operand_count; i++) {
        wgsl_type *type = call->operands[i]->type;
        if (!wgsl_is_numeric(type) ||
            !(wgsl_conversions(type->scalar) & builtins[call->builtin].scalars))
            return false;
        copy->operands[i] = gb_wgsl_new_constant(
            program, call->span,
            gb_wgsl_with_scalar(program, type, call->operands[0]->type->scalar), NULL);
    }
    binding bound;
    return find_overload(&bound, copy);
}

static GB_COLD _Noreturn void refuse_call(wgsl_checker *checker, const wgsl_expression *call) {
    const char *advice = list_overloads(checker->program->arena, call->builtin);
    if (fits_but_for_scalars(checker->program, call))
        advice = "WGSL does not mix types of number, so convert one, as in f32(x)";
    else if (call->builtin >= WGSL_FIRST_OPERATOR &&
             call->operands[0]->type->kind == WGSL_TYPE_POINTER)
        advice = "read a pointer with '*' or index it; only device pointers of one type compare";
    gb_wgsl_refuse_builtin(checker, call, advice);
}

void gb_wgsl_choose_overload(wgsl_checker *checker, wgsl_expression *call) {
    wgsl_program *program = checker->program;
    binding bound;
    const overload *chosen = find_overload(&bound, call);
    if (!chosen) {
        if (!compares_pointers(call))
            refuse_call(checker, call);
        call->type = wgsl_scalar_type(program, WGSL_BOOL);
        return;
    }
    for (uint32_t i = 0; i < call->operand_count; i++) {
        wgsl_expression *operand = call->operands[i];
        call->operands[i] =
            gb_wgsl_convert(checker, operand,
                            parameter_type(program, &bound, chosen->parameters[i], operand->type));
    }
    if (chosen->result.scalar != NOTHING)
        call->type = instantiate(program, &bound, chosen->result);
    if (chosen->result.scalar == RECORD)
        call->type = gb_wgsl_result_type(program, call->builtin, call->type);
}

wgsl_expression *gb_wgsl_apply_builtin(wgsl_checker *checker, wgsl_expression *call,
                                       wgsl_builtin builtin) {
    call->builtin = builtin;
    gb_wgsl_choose_overload(checker, call);
    return gb_wgsl_finish(checker, call);
}
