/* The checked tree, which the code generators read: a valid program, with every name resolved,
 * every type concrete, every load and conversion explicit, and every const-expression folded.
 * Expressions are in expression.h, types in types.h and declarations in syntax.h.
 *
 * Operands are evaluated from first to last. A walk may recurse into operands and bodies, whose
 * depth is limited, but not along a chain of `else if` or of calls. */
#ifndef GB_WGSL_SHADER_H
#define GB_WGSL_SHADER_H

#include "wgsl/expression.h"

/* The ways in which control can leave a statement. */
enum {
    WGSL_GOES_ON = 1 << 0,
    WGSL_BREAKS = 1 << 1,
    WGSL_CONTINUES = 1 << 2,
    WGSL_RETURNS = 1 << 3,
};

typedef enum wgsl_action_kind {
    WGSL_ACTION_BLOCK, /* `body` */
    /* `declaration`, a let or a var. Each time it runs, a var is set to its `value`, or to zero if
     * that is null. */
    WGSL_ACTION_DECLARE,
    /* Evaluates the reference `target`, then `value`, and stores. For `a += b` and `a++`, `value`
     * is an operator whose first operand is WGSL_EXPRESSION_TARGET. `target` may be a swizzle of a
     * reference, with no component repeated. */
    WGSL_ACTION_ASSIGN,
    WGSL_ACTION_EVALUATE, /* `value`, for its effects: a call, or `_ = value` */
    /* if `value` { `body` } else { `otherwise` }. For `else if`, `otherwise` is one IF with no
     * `next`. */
    WGSL_ACTION_IF,
    WGSL_ACTION_SWITCH, /* on `value`; `body` is its cases, of which exactly one is the default */
    WGSL_ACTION_CASE,   /* `selectors`, and perhaps the default: `body`. None falls through. */
    /* A loop, a for or a while: leaves if `value` is false, runs `body` and `continuing`, leaves if
     * `break_if` is true, and repeats. Any of the four may be null. The last two see what `body`
     * declares, and are null if they cannot be reached. */
    WGSL_ACTION_LOOP,
    WGSL_ACTION_BREAK, /* from the innermost loop or switch */
    WGSL_ACTION_CONTINUE,
    WGSL_ACTION_DISCARD, /* goes on, as a helper invocation */
    WGSL_ACTION_RETURN,  /* `value`, or null */
} wgsl_action_kind;

/* A checked statement. In a list, which is null if it is empty, only the last may lack
 * WGSL_GOES_ON: statements that cannot be reached are left out. */
typedef struct wgsl_action wgsl_action;
struct wgsl_action {
    uint8_t kind; /* a wgsl_action_kind */
    uint8_t behavior;
    bool is_default;
    uint32_t selector_count;
    wgsl_span span; /* gb_wgsl_locate gives its file and line */
    wgsl_action *next;
    wgsl_expression *value;
    wgsl_action *body;
    union {
        wgsl_declaration *declaration;
        wgsl_expression *target;
        wgsl_action *otherwise;
        const int64_t *selectors; /* in the range of the switch's type */
        wgsl_action *continuing;
    };
    wgsl_expression *break_if;
};

typedef enum wgsl_builtin_value {
#define BUILTIN_VALUE(id, ...) WGSL_VALUE_##id,
#include "wgsl/builtin_values.def"
    WGSL_VALUE_NONE,
} wgsl_builtin_value;

typedef enum wgsl_interpolation {
    WGSL_INTERPOLATION_FLAT,
    WGSL_INTERPOLATION_LINEAR,
    WGSL_INTERPOLATION_PERSPECTIVE,
} wgsl_interpolation;

typedef enum wgsl_sampling {
    WGSL_SAMPLING_CENTER,
    WGSL_SAMPLING_CENTROID,
    WGSL_SAMPLING_EITHER,
    WGSL_SAMPLING_FIRST,
    WGSL_SAMPLING_SAMPLE,
} wgsl_sampling;

typedef enum wgsl_depth_mode {
    WGSL_DEPTH_GREATER,
    WGSL_DEPTH_LESS,
    WGSL_DEPTH_ANY,
} wgsl_depth_mode;

/* One input or output of a stage: a parameter, the result, or a member of either. */
typedef struct wgsl_port {
    const wgsl_name *name; /* null for a result that is not a struct */
    wgsl_type *type;
    wgsl_span span;
    const wgsl_declaration *parameter; /* null for an output */
    int32_t member;                    /* of the parameter or the result; -1 for all of it */
    wgsl_builtin_value builtin;
    uint32_t location; /* if `builtin` is WGSL_VALUE_NONE */
    bool has_blend_source, invariant;
    uint32_t blend_source;
    wgsl_interpolation interpolation; /* with defaults filled in; they matter only between stages */
    wgsl_sampling sampling;
    wgsl_depth_mode depth_mode;
} wgsl_port;

typedef GB_ARRAY(wgsl_port) wgsl_ports;

/* Module-scope declarations, each once, and each after those that it uses. */
typedef struct wgsl_uses {
    wgsl_declarations overrides, variables, functions;
} wgsl_uses;

typedef struct wgsl_entry {
    const wgsl_name *name; /* what the shader calls it, which an import may change */
    /* Its `function` has the stage, the root parameter and the workgroup and subgroup sizes. */
    wgsl_declaration *declaration;
    wgsl_ports inputs, outputs; /* in source order */
    wgsl_uses uses;             /* directly or not; it is itself the last of the functions */
} wgsl_entry;

typedef struct wgsl_shader {
    wgsl_program *program;
    GB_ARRAY(wgsl_entry) entries; /* in the order of reflection */
    wgsl_uses all;                /* of every module, used or not */
    uint32_t declaration_count;   /* above every declaration's `number` */
} wgsl_shader;

/* Checks all that reflection leaves out. Call it once, from the task of a gb_wgsl_run that is not
 * `reflecting`; the tree lasts until the task returns. */
const wgsl_shader *gb_wgsl_check_shader(wgsl_program *program);

#endif
