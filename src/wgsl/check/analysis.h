/* What the files that check function bodies and entry points share. */
#ifndef GB_WGSL_CHECK_ANALYSIS_H
#define GB_WGSL_CHECK_ANALYSIS_H

#include "wgsl/scope.h"
#include "wgsl/shader.h"

/* Sets of stages, as the tables spell them. */
enum {
    WGSL_IN_NO_STAGE = 0,
    WGSL_IN_VERTEX = 1 << GREBE_STAGE_VERTEX,
    WGSL_IN_FRAGMENT = 1 << GREBE_STAGE_FRAGMENT,
    WGSL_IN_COMPUTE = 1 << GREBE_STAGE_COMPUTE,
    WGSL_IN_NOT_VERTEX = WGSL_IN_FRAGMENT | WGSL_IN_COMPUTE,
    WGSL_IN_ANY_STAGE = WGSL_IN_VERTEX | WGSL_IN_NOT_VERTEX,
};

enum {
    WGSL_READS = 1 << 0,
    WGSL_WRITES = 1 << 1,
};

/* Something that only `stages` may use. */
typedef struct wgsl_restriction {
    const char *what, *name; /* null if there is none */
    wgsl_span span;
    unsigned stages;
} wgsl_restriction;

typedef struct wgsl_global_access {
    const wgsl_declaration *variable;
    unsigned accesses;
} wgsl_global_access;

/* What a function, a module-scope variable or an override does itself, not through what it uses. */
typedef struct wgsl_summary {
    wgsl_declarations uses;
    GB_ARRAY(wgsl_span) first_uses;                   /* one for each of `uses` */
    wgsl_restriction barred[GREBE_STAGE_COMPUTE + 1]; /* the first thing that each stage lacks */
    GB_ARRAY(wgsl_global_access) accesses;            /* to the variables that can be written */
    GB_ARRAY(const wgsl_expression *) pointer_calls;
    uint64_t reads, writes; /* through calls too, of the 64 variables that are being followed */
    wgsl_entry *entry;      /* of an entry point */
} wgsl_summary;

/* What is known of a declaration while the program is checked. */
typedef struct wgsl_facts {
    wgsl_summary *summary;          /* at module scope */
    const wgsl_declaration *root;   /* of a let that is a pointer */
    const wgsl_statement *bypassed; /* a continue that skips it, once the continuing block begins */
    uint64_t viewed;                /* how many bytes of a buffer a parameter's views need */
    uint32_t stamp;                 /* of the last pass that met it */
    uint32_t followed;              /* counts, from 1, the variables that are passed by pointer */
    uint8_t accesses;               /* through a parameter */
    uint8_t passed;                 /* the accesses through the arguments of the call `stamp` */
    bool on_path;                   /* of the search for recursion */
} wgsl_facts;

/* What break, continue and return would leave. */
typedef struct wgsl_surroundings {
    enum {
        WGSL_OUTSIDE,
        WGSL_IN_BODY,
        WGSL_IN_CONTINUING,
    } of_break, of_continue;
    bool in_any_continuing;
    const wgsl_statement **first_continue; /* of the innermost loop */
} wgsl_surroundings;

typedef struct wgsl_analysis {
    wgsl_program *program;
    wgsl_shader *shader;
    GB_ARRAY(wgsl_facts) facts; /* by a declaration's number; declaring a local moves them */
    wgsl_ports *struct_ports;   /* by a struct type's id */
    uint32_t stamp;
    uint64_t steps;

    /* The declaration that is being checked */
    wgsl_declaration *current;
    wgsl_summary *summary;
    uint32_t scope_start; /* the first number of the innermost scope */
    wgsl_surroundings around;
} wgsl_analysis;

static inline wgsl_facts *wgsl_facts_of(const wgsl_analysis *analysis,
                                        const wgsl_declaration *declaration) {
    return &analysis->facts.items[declaration->number];
}

static inline wgsl_summary *wgsl_summary_of(const wgsl_analysis *analysis,
                                            const wgsl_declaration *declaration) {
    return wgsl_facts_of(analysis, declaration)->summary;
}

/* uses.c */

/* Gives a declaration its number and its facts. */
void gb_wgsl_number(wgsl_analysis *analysis, wgsl_declaration *declaration);

/* These record that the current declaration names another, or each override in an expression, which
 * may be null. */
void gb_wgsl_note_use(wgsl_analysis *analysis, wgsl_declaration *used, wgsl_span span);
void gb_wgsl_note_overrides(wgsl_analysis *analysis, const wgsl_expression *expression);

void gb_wgsl_restrict(wgsl_analysis *analysis, wgsl_restriction restriction);

/* Adds to `uses` a declaration and all that it uses, but for those that have the current stamp.
 * Fails on recursion. */
void gb_wgsl_collect_uses(wgsl_analysis *analysis, wgsl_declaration *first, wgsl_uses *uses);

/* Counts work that may grow faster than the text does, and fails past the limit. */
void gb_wgsl_spend(wgsl_analysis *analysis, size_t steps, wgsl_span span);

/* aliases.c */

/* Returns the variable or parameter that a pointer or a reference leads back to, or null if it is
 * to device memory. */
const wgsl_declaration *gb_wgsl_root(const wgsl_analysis *analysis, const wgsl_expression *view);

void gb_wgsl_note_access(wgsl_analysis *analysis, const wgsl_expression *view, unsigned accesses);
void gb_wgsl_check_aliasing(wgsl_analysis *analysis);

/* locals.c */

typedef struct wgsl_scope {
    size_t count;
    uint32_t start;
} wgsl_scope;

/* Opening returns what closing needs. */
wgsl_scope gb_wgsl_open_scope(wgsl_analysis *analysis);
void gb_wgsl_close_scope(wgsl_analysis *analysis, wgsl_scope outer);
void gb_wgsl_declare(wgsl_analysis *analysis, wgsl_declaration *declaration);

static inline wgsl_action *wgsl_new_action(wgsl_checker *checker, wgsl_action_kind kind,
                                           wgsl_span span) {
    wgsl_action *action = GB_NEW(checker->program->arena, wgsl_action);
    action->kind = (uint8_t)kind;
    action->behavior = WGSL_GOES_ON;
    action->span = span;
    return action;
}

/* These return null for a statement that does nothing at run time. */
wgsl_action *gb_wgsl_check_local(wgsl_checker *checker, const wgsl_statement *statement);
wgsl_action *gb_wgsl_check_assignment(wgsl_checker *checker, const wgsl_statement *statement);

/* statements.c */

/* Checks the body of the current function, whose parameters are declared. */
void gb_wgsl_check_body(wgsl_checker *checker);

/* calls.c, textures.c and buffers.c */

/* Checks a call that is a whole statement. */
wgsl_expression *gb_wgsl_check_call_statement(wgsl_checker *checker, const wgsl_node *node);

/* These take a builtin call with its operands set, and give it its type. */
void gb_wgsl_type_texture_call(wgsl_checker *checker, wgsl_expression *call);
void gb_wgsl_type_buffer_call(wgsl_checker *checker, wgsl_expression *call, wgsl_type *viewed);

/* Records that the first `size` bytes of a buffer are viewed, and fails if it has fewer. */
void gb_wgsl_note_view(wgsl_analysis *analysis, const wgsl_expression *pointer, uint64_t size,
                       wgsl_span span);

/* Fails if the operand is a constant with a component that is not from `least` to `most`. */
void gb_wgsl_check_range(wgsl_checker *checker, const wgsl_expression *operand, int64_t least,
                         int64_t most, const char *what);

/* ports.c and entries.c */

/* Reads the attributes of a member, a parameter or a result into `port`, which has its type and
 * span. Returns false if it has neither @builtin nor @location. */
bool gb_wgsl_check_port(wgsl_checker *checker, const wgsl_attribute *attributes, wgsl_port *port);

/* Checks the attributes of a struct's members, and lists those members that make ports. */
void gb_wgsl_check_struct_ports(wgsl_checker *checker, const wgsl_declaration *declaration,
                                wgsl_ports *ports);

/* Fails if a location is given twice, or in the ports `of_stage`, a builtin value. */
void gb_wgsl_check_distinct_ports(wgsl_program *program, const wgsl_ports *ports, bool of_stage);

/* Fails unless the stage can have the port, as an input if it has a `parameter`. */
void gb_wgsl_check_port_stage(wgsl_program *program, const wgsl_port *port, grebe_stage stage);

/* The first checks the signature of the current function; the second what an entry point uses. */
wgsl_entry *gb_wgsl_check_entry_signature(wgsl_checker *checker);
void gb_wgsl_check_entry_uses(wgsl_analysis *analysis, wgsl_entry *entry);

#endif
