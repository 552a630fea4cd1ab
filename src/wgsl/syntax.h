/* The syntax tree. Lists are linked through `next`. Names are not resolved here, so a type, an
 * enumerant and a value are all just nodes. */
#ifndef GB_WGSL_SYNTAX_H
#define GB_WGSL_SYNTAX_H

#include "base/arena.h"
#include "wgsl/tokens.h"

typedef struct wgsl_declaration wgsl_declaration;
typedef struct wgsl_module wgsl_module;
typedef GB_ARRAY(wgsl_declaration *) wgsl_declarations;

typedef enum wgsl_node_kind {
    WGSL_NODE_LITERAL, /* `scalar`, `literal` */
    WGSL_NODE_NAME,    /* `name`, with the `arguments` of its template list */
    WGSL_NODE_MEMBER,  /* `left`.`name`: a member, a swizzle or a name in a namespace */
    WGSL_NODE_CALL,    /* `left`(`arguments`) */
    WGSL_NODE_INDEX,   /* `left`[`right`] */
    WGSL_NODE_UNARY,   /* `token` `left` */
    WGSL_NODE_BINARY,  /* `left` `token` `right` */
} wgsl_node_kind;

typedef struct wgsl_node wgsl_node;
struct wgsl_node {
    uint8_t kind; /* a wgsl_node_kind */
    union {
        uint8_t token;  /* a wgsl_token_kind */
        uint8_t scalar; /* a wgsl_scalar */
    };
    uint16_t height; /* at most WGSL_MAX_EXPRESSION_HEIGHT, so a walk may recurse */
    union {
        uint32_t argument_count;
        uint32_t name_start; /* of a member */
    };
    wgsl_span span;
    wgsl_node *next;
    union {
        wgsl_node *left;
        wgsl_value literal;
    };
    union {
        wgsl_node *right;
        wgsl_node *arguments;
    };
    wgsl_name *name;
};

typedef enum wgsl_attribute_kind {
#define ATTRIBUTE(id, ...) WGSL_ATTRIBUTE_##id,
#include "wgsl/attributes.def"
} wgsl_attribute_kind;

/* The parser has checked its place, its number of arguments and that it is not repeated. The
 * arguments of @builtin and @interpolate are bare names; @diagnostic keeps none. */
typedef struct wgsl_attribute {
    wgsl_attribute_kind kind;
    wgsl_span span;
    wgsl_node *arguments;
    struct wgsl_attribute *next;
} wgsl_attribute;

typedef enum wgsl_statement_kind {
    WGSL_STATEMENT_BLOCK,       /* `body` */
    WGSL_STATEMENT_DECLARATION, /* `declaration`: var, let, const or const_assert */
    WGSL_STATEMENT_ASSIGN,      /* `target` (null for `_`) = `value` */
    WGSL_STATEMENT_COMPOUND,    /* `target` `token`= `value` */
    WGSL_STATEMENT_INCREMENT,   /* `target`++ or `target`--, as `token` is plus or minus */
    WGSL_STATEMENT_CALL,        /* `value` */
    WGSL_STATEMENT_IF,          /* if `value` { `body` } else `otherwise` */
    WGSL_STATEMENT_SWITCH,      /* switch `value`, with cases in `body` */
    WGSL_STATEMENT_CASE,        /* case the list `value`, and perhaps default: { `body` } */
    WGSL_STATEMENT_LOOP,        /* loop { `body` continuing { `continuing` } } */
    WGSL_STATEMENT_FOR,         /* for (`initializer`; `value`; `continuing`) { `body` } */
    WGSL_STATEMENT_WHILE,       /* while `value` { `body` } */
    WGSL_STATEMENT_BREAK,
    WGSL_STATEMENT_BREAK_IF, /* `value`; only ever the last in a loop's `continuing` */
    WGSL_STATEMENT_CONTINUE,
    WGSL_STATEMENT_DISCARD,
    WGSL_STATEMENT_RETURN, /* `value`, or null */
} wgsl_statement_kind;

typedef struct wgsl_statement wgsl_statement;
struct wgsl_statement {
    uint8_t kind; /* a wgsl_statement_kind */
    uint8_t token;
    bool is_default;
    wgsl_span span; /* of its first token */
    wgsl_statement *next;
    wgsl_node *value;
    wgsl_statement *body;
    union {
        wgsl_declaration *declaration;
        wgsl_node *target;
        wgsl_statement *initializer;
        /* A block or an if. A chain of `else if` has no limit, so walk it with a loop. */
        wgsl_statement *otherwise;
    };
    wgsl_statement *continuing;
};

typedef enum wgsl_declaration_kind {
    WGSL_DECLARATION_ALIAS,
    WGSL_DECLARATION_STRUCT,
    WGSL_DECLARATION_MEMBER,
    WGSL_DECLARATION_CONST,
    WGSL_DECLARATION_OVERRIDE,
    WGSL_DECLARATION_VAR,
    WGSL_DECLARATION_LET,
    WGSL_DECLARATION_FUNCTION,
    WGSL_DECLARATION_PARAMETER,
    WGSL_DECLARATION_ASSERT,    /* has no name; the condition is its initializer */
    WGSL_DECLARATION_NAMESPACE, /* import * as name; `module` is what it imports */
} wgsl_declaration_kind;

/* What only some declarations have, once they are checked. */
typedef struct wgsl_variable {
    uint8_t space;  /* a wgsl_space */
    uint8_t access; /* a wgsl_access */
    bool bound;
    uint32_t group, binding;
} wgsl_variable;

typedef struct wgsl_override {
    bool has_id;
    uint32_t id;
    const wgsl_value *value;          /* its default, or null if that cannot be known */
    struct wgsl_expression *as_count; /* shared by the arrays that it sizes, so they are one type */
} wgsl_override;

typedef struct wgsl_function {
    wgsl_attribute *result_attributes;
    wgsl_statement *body;   /* null if bodies are skipped */
    grebe_stage stage;      /* GREBE_STAGE_OTHER unless it is an entry point */
    wgsl_declaration *root; /* an entry point's device pointer parameter, or null */
    struct wgsl_expression *workgroup_size[3]; /* null where none is written */

    /* Set by gb_wgsl_check_shader */
    struct wgsl_expression *subgroup_size; /* or null */
    struct wgsl_action *actions;           /* the checked body */
    wgsl_declarations locals;              /* each var that `actions` declares, at any depth */
    wgsl_declarations uses; /* the functions, module-scope variables and overrides that it names */
} wgsl_function;

struct wgsl_declaration {
    uint8_t kind; /* a wgsl_declaration_kind */
    bool exported;
    uint8_t visits[2]; /* for ordering */
    /* Of a function, a parameter, a var, a let or an override in a checked tree: counts up through
     * the whole program, for tables kept beside it */
    uint32_t number;
    wgsl_span span; /* of its name */
    wgsl_name *name;
    wgsl_module *module;
    wgsl_declaration *next;
    wgsl_attribute *attributes;
    wgsl_node *type_syntax; /* null if it is inferred; a function's result */
    union {
        wgsl_node *initializer;
        wgsl_declaration *children; /* a struct's members, a function's parameters */
    };
    wgsl_node *space_syntax; /* a variable's template list */

    /* Set by the checker */
    struct wgsl_type *type;        /* a variable's store type; a function's result, or null */
    struct wgsl_expression *value; /* the initializer, converted to `type` */
    union {
        wgsl_variable variable;
        wgsl_override override;
        wgsl_function *function;
    };
};

/* Returns "a struct", "an override" and so on. */
const char *gb_wgsl_declaration_noun(wgsl_declaration_kind kind);

/* Returns the attribute of that kind in a list, or null. */
static inline const wgsl_attribute *wgsl_find_attribute(const wgsl_attribute *list,
                                                        wgsl_attribute_kind kind) {
    while (list && list->kind != kind)
        list = list->next;
    return list;
}

#endif
