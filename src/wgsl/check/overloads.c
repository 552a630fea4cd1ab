/* Choosing the overload of a builtin function or an operator. */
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

typedef struct pattern {
    uint8_t scalar, columns, rows;
} pattern;

typedef struct overload {
    pattern result;
    pattern parameters[4];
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
    if (!wgsl_is_numeric(type) || !match_size(bound, parameter.columns, type->columns) ||
        !match_size(bound, parameter.rows, type->rows))
        return false;
    unsigned conversions = wgsl_conversions(type->scalar);
    if (operand->phase != WGSL_PHASE_CONST ||
        (parameter.scalar == EXPONENT && type->scalar == WGSL_I32))
        bound->scalars &= ~(unsigned)WGSL_ABSTRACTS;
    if (parameter.scalar == T)
        bound->scalars &= conversions;
    else if (!(conversions >> (parameter.scalar == EXPONENT ? WGSL_I32 : parameter.scalar) & 1))
        return false;
    return bound->scalars != 0;
}

static bool match(binding *bound, const overload *candidate, const wgsl_expression *call) {
    uint32_t count = 0;
    for (; count < GB_COUNT(candidate->parameters) && candidate->parameters[count].rows; count++) {
        if (count == call->operand_count ||
            !match_operand(bound, candidate->parameters[count], call->operands[count]))
            return false;
    }
    return count == call->operand_count;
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

static bool compares_pointers(const wgsl_expression *call) {
    return (call->builtin == WGSL_BUILTIN_EQUAL || call->builtin == WGSL_BUILTIN_NOT_EQUAL) &&
           wgsl_is_device_pointer(call->operands[0]->type) &&
           call->operands[0]->type == call->operands[1]->type;
}

/* No two overloads of a builtin take the same shapes but for equal results, so the first to match
 * is the one, with the most preferred scalar that every operand converts to. */
wgsl_expression *gb_wgsl_apply_builtin(wgsl_checker *checker, wgsl_expression *call,
                                       wgsl_builtin builtin) {
    wgsl_program *program = checker->program;
    call->builtin = builtin;
    for (unsigned i = 0; i < builtins[builtin].count; i++) {
        const overload *candidate = &builtins[builtin].overloads[i];
        binding bound = {builtins[builtin].scalars, {0, 1, 2, 3, 4}};
        if (!match(&bound, candidate, call))
            continue;
        for (uint32_t j = 0; j < call->operand_count; j++)
            call->operands[j] = gb_wgsl_convert(
                checker, call->operands[j], instantiate(program, &bound, candidate->parameters[j]));
        call->type = instantiate(program, &bound, candidate->result);
        if (candidate->result.scalar == RECORD)
            call->type = gb_wgsl_result_type(program, builtin == WGSL_BUILTIN_FREXP, call->type);
        return gb_wgsl_finish(checker, call);
    }
    if (!compares_pointers(call))
        gb_wgsl_refuse_operands(checker, call, gb_wgsl_builtin_names[builtin]);
    call->type = wgsl_scalar_type(program, WGSL_BOOL);
    return gb_wgsl_finish(checker, call);
}
