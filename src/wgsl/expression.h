/* Typed expressions. Every conversion is explicit in them, and every const-expression is folded. */
#ifndef GB_WGSL_EXPRESSION_H
#define GB_WGSL_EXPRESSION_H

#include "wgsl/builtins.h"
#include "wgsl/types.h"

/* When a value becomes known. Only constants have abstract types. */
typedef enum wgsl_phase {
    WGSL_PHASE_CONST,
    WGSL_PHASE_OVERRIDE,
    WGSL_PHASE_RUNTIME,
} wgsl_phase;

/* The type of an expression is a reference only where memory is meant: as the operand of LOAD or
 * ADDRESS, the target of an assignment, or the first operand of a MEMBER, an INDEX or a target's
 * SWIZZLE, which then gives a reference too. There `v.x` is an INDEX. */
typedef enum wgsl_expression_kind {
    WGSL_EXPRESSION_CONSTANT, /* `value` */
    /* `declaration`: an override, a let, a parameter, a texture or a sampler, which is a value; or
     * any other variable, which is a reference */
    WGSL_EXPRESSION_NAME,
    /* `builtin`, a function or an operator, of the operands, which have its overload's types. So an
     * operator may mix a scalar with a vector or a matrix, and == and != may take device pointers.
     * && and || evaluate their second operand only if they need it. */
    WGSL_EXPRESSION_BUILTIN,
    WGSL_EXPRESSION_CONSTRUCT, /* the operands are its parts, or one scalar fills a vector */
    /* Each number of the operand, by value; or a pointer to a buffer, to one that is no larger */
    WGSL_EXPRESSION_CONVERT,
    WGSL_EXPRESSION_BITCAST,
    WGSL_EXPRESSION_SWIZZLE,     /* the components `swizzle` of the operand */
    WGSL_EXPRESSION_MEMBER,      /* the operand's `member` */
    WGSL_EXPRESSION_INDEX,       /* the first operand at the second, an i32 or a u32 */
    WGSL_EXPRESSION_LOAD,        /* the value that the operand refers to */
    WGSL_EXPRESSION_ADDRESS,     /* a pointer, from a reference */
    WGSL_EXPRESSION_DEREFERENCE, /* a reference, from a pointer; also within `p.m` and `p[i]` */
    WGSL_EXPRESSION_CALL,        /* the function `declaration`, of the operands */
    WGSL_EXPRESSION_TARGET,      /* loads the target of the assignment that it is in */
} wgsl_expression_kind;

struct wgsl_expression {
    uint8_t kind;   /* a wgsl_expression_kind */
    uint8_t phase;  /* a wgsl_phase */
    uint16_t roles; /* of a texture builtin: bit n is set if it has the wgsl_role n */
    uint32_t operand_count;
    wgsl_span span;
    wgsl_type *type; /* null for a call that has no result */
    union {
        const wgsl_value *value;
        wgsl_declaration *declaration;
        wgsl_builtin builtin;
        uint8_t swizzle[4];
        uint32_t member;
    };
    wgsl_expression *operands[];
};

/* Returns which operand of a texture builtin has the role, or -1. */
static inline int wgsl_find_role(const wgsl_expression *call, wgsl_role role) {
    int index = 0;
    for (unsigned earlier = 0; earlier < (unsigned)role; earlier++)
        index += call->roles >> earlier & 1;
    return call->roles >> role & 1 ? index : -1;
}

/* Where checking is. */
typedef struct wgsl_checker {
    wgsl_program *program;
    const wgsl_module *module;
    struct wgsl_analysis *analysis; /* null outside functions */
    bool unevaluated;               /* in an operand that && or || is known to skip */
} wgsl_checker;

/* An operand may be a reference; an expression is a value, loaded if need be. */
wgsl_expression *gb_wgsl_check_operand(wgsl_checker *checker, const wgsl_node *node);
wgsl_expression *gb_wgsl_check_expression(wgsl_checker *checker, const wgsl_node *node);
wgsl_expression *gb_wgsl_load(wgsl_checker *checker, wgsl_expression *reference);

/* Sets the type and the value of a declaration that has either or both written. */
void gb_wgsl_check_type_and_value(wgsl_checker *checker, wgsl_declaration *declaration,
                                  wgsl_phase phase);
void gb_wgsl_check_assertion(wgsl_checker *checker, const wgsl_declaration *declaration);

/* Fails unless it is known by `phase`. `what` names its use. */
void gb_wgsl_require_phase(wgsl_checker *checker, const wgsl_expression *expression,
                           wgsl_phase phase, const char *what);

/* Fails unless it is an integer that is known by `phase`, and if a constant, at least `least`. */
void gb_wgsl_require_integer(wgsl_checker *checker, const wgsl_expression *expression,
                             wgsl_phase phase, int64_t least, const char *what);

/* Checks such an integer, and makes it an i32 or a u32. */
wgsl_expression *gb_wgsl_check_integer(wgsl_checker *checker, const wgsl_node *node,
                                       wgsl_phase phase, int64_t least, const char *what);

/* Returns an attribute's argument, which is a constant integer of at least `least`. */
static inline uint32_t wgsl_attribute_value(wgsl_checker *checker, const wgsl_attribute *attribute,
                                            int64_t least, const char *what) {
    const wgsl_expression *argument =
        gb_wgsl_check_integer(checker, attribute->arguments, WGSL_PHASE_CONST, least, what);
    return (uint32_t)argument->value->integer;
}

/* Convert automatically: to `type`, failing if it cannot be, or to the preferred concrete type. */
wgsl_expression *gb_wgsl_convert(wgsl_checker *checker, wgsl_expression *expression,
                                 wgsl_type *type);
wgsl_expression *gb_wgsl_concretize(wgsl_checker *checker, wgsl_expression *expression);

/* Building a node: make it, set its operands and its type, then finish it. That sets its phase and
 * folds it if it is constant. */
wgsl_expression *gb_wgsl_new_expression(wgsl_program *program, wgsl_expression_kind kind,
                                        wgsl_span span, uint32_t operand_count);
wgsl_expression *gb_wgsl_finish(wgsl_checker *checker, wgsl_expression *expression);

/* Finished nodes: a constant, and a run-time node of one operand. */
wgsl_expression *gb_wgsl_new_constant(wgsl_program *program, wgsl_span span, wgsl_type *type,
                                      const wgsl_value *value);
wgsl_expression *gb_wgsl_wrap(wgsl_program *program, wgsl_expression_kind kind,
                              wgsl_expression *operand, wgsl_type *type);

/* Gives a call of `call->builtin` its type, and converts its operands. */
void gb_wgsl_choose_overload(wgsl_checker *checker, wgsl_expression *call);

/* These take a node with its operands set, and give it its type and finish it. */
wgsl_expression *gb_wgsl_apply_builtin(wgsl_checker *checker, wgsl_expression *call,
                                       wgsl_builtin builtin);
wgsl_expression *gb_wgsl_apply_constructor(wgsl_checker *checker, wgsl_expression *call,
                                           const wgsl_node *callee);
wgsl_expression *gb_wgsl_apply_bitcast(wgsl_checker *checker, wgsl_expression *call,
                                       const wgsl_node *callee);

/* These fail because `name`, or the call's builtin, has no overload for its operands. */
GB_COLD _Noreturn void gb_wgsl_refuse_operands(wgsl_checker *checker, const wgsl_expression *call,
                                               const char *name, const char *advice);
GB_COLD _Noreturn void gb_wgsl_refuse_builtin(wgsl_checker *checker, const wgsl_expression *call,
                                              const char *advice);

/* Says why a node that is not a reference has no address, and what to do about that. */
const char *gb_wgsl_describe_value(wgsl_checker *checker, const wgsl_node *node);

/* The call may have no result. Indirection is unary & or *. */
wgsl_expression *gb_wgsl_check_call(wgsl_checker *checker, const wgsl_node *node);
wgsl_expression *gb_wgsl_check_indirection(wgsl_checker *checker, const wgsl_node *node);
wgsl_expression *gb_wgsl_check_member(wgsl_checker *checker, const wgsl_node *node);
wgsl_expression *gb_wgsl_check_index(wgsl_checker *checker, const wgsl_node *node);

/* Returns the builtin of a binary operator's token. */
wgsl_builtin gb_wgsl_binary_operator(wgsl_token_kind token);

/* Returns the type that a node names. It is pending only behind a device pointer, or in an alias.
 */
wgsl_type *gb_wgsl_check_type(wgsl_checker *checker, const wgsl_node *node);

/* Checks an address space, and the access mode that may follow it. */
wgsl_variable gb_wgsl_check_space(wgsl_checker *checker, const wgsl_node *space,
                                  const wgsl_node *access);

/* Returns the value of a scalar override-expression with each override at its `override.value`, or
 * null if one has none or the result is an error. */
const wgsl_value *gb_wgsl_evaluate(wgsl_program *program, wgsl_expression *expression);

#endif
