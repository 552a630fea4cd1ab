/* What the files of the SPIR-V writer share.
 *
 * A value has a plain SPIR-V type, with no offsets; memory behind an address has a laid-out one. As
 * a value, a device pointer is a vec2u, and a texture or a sampler is its heap index, so both can
 * be stored, passed and zeroed like any number. They take their SPIR-V types only where used. */
#ifndef GB_CODEGEN_SPIRV_WRITER_H
#define GB_CODEGEN_SPIRV_WRITER_H

#include <spirv/unified1/GLSL.std.450.h>

#include "codegen/lower.h"
#include "spirv/build.h"

/* The universal limits of the SPIR-V specification, which docs/compiler.md lists. */
enum {
    GB_MAX_MEMBERS = 16383,
    GB_MAX_CASES = 16383,
    GB_MAX_PARAMETERS = 255,
    GB_MAX_BRANCH_DEPTH = 1023,
    GB_MAX_GLOBALS = 65535,
    GB_MAX_LOCALS = 524287,
};

/* One index of an access chain. */
typedef struct gb_step {
    const struct gb_step *previous;
    uint32_t index; /* an id; an array's is in bounds */
    int32_t member; /* that index as a number, or -1 if it is not a struct's */
} gb_step;

typedef enum gb_storage {
    GB_IN_VALUE, /* no memory: `base` is the value itself */
    GB_IN_FUNCTION,
    GB_IN_PRIVATE,
    GB_IN_WORKGROUP,
    GB_AT_ADDRESS,
} gb_storage;

/* Where a value is. No instruction is spent on a reference until it is used. */
typedef struct gb_place {
    wgsl_type *type;
    wgsl_type *base_type;
    const gb_step *path;             /* from `base`; the last step comes first */
    const wgsl_declaration *binding; /* that it is within, where known */
    uint32_t base;                   /* a variable or a parameter, or else an address as a vec2u */
    /* The last index of a runtime-sized array within it, or a buffer's size; 0 if unchecked */
    uint32_t bound;
    uint16_t depth;  /* of `path` */
    uint8_t storage; /* a gb_storage */
    bool shared;     /* other invocations may write it */
} gb_place;

/* A label, and whether anything branches to it. */
typedef struct gb_target {
    uint32_t label;
    bool reached;
} gb_target;

typedef struct gb_type_ids {
    uint32_t plain, laid_out;
    uint32_t device_pointer; /* to it, or to its wrapper */
    uint32_t count;          /* the specialization constant that sizes an array */
    uint32_t heap;           /* the variable that holds every texture or sampler of the type */
    uint32_t transfers[4];   /* the functions that load and store it, shared or not */
} gb_type_ids;

/* A view that a function takes of a buffer, which must then be large enough. */
typedef struct gb_view {
    const wgsl_declaration *binding;
    uint32_t size;
} gb_view;

/* What is kept of a module-scope declaration. */
typedef struct gb_global {
    /* A variable; the private one that holds a binding's address or heap index, or a derived
     * override's value; or a function that takes no pointer to a variable */
    uint32_t id;
    uint32_t bound;            /* a binding's private variable for the `bound` of its places */
    uint32_t least_size;       /* of a buffer, for the entry point that is being written */
    uint32_t constant, flag;   /* an override's specialization constants */
    uint32_t value;            /* an override's, within the entry point that is being written */
    GB_ARRAY(uint32_t) extras; /* the tables and heaps that a function uses */
    GB_ARRAY(gb_view) views;
} gb_global;

/* A function that has an id and is yet to be written. */
typedef struct gb_instance {
    uint32_t id;
    const wgsl_declaration *function;
    const gb_place *pointers; /* by parameter: the shape of each argument that is a pointer */
    gb_place transferred;     /* with no `function`: what it loads or stores */
    bool stores;
} gb_instance;

typedef struct gb_writer {
    gb_spirv_builder out;
    gb_arena *arena;
    wgsl_program *program;
    const gb_lowering *lowering;

    uint32_t numeric_types[WGSL_SCALAR_COUNT][4][4]; /* by columns and rows, less 1 */
    uint32_t small_numbers[64];                      /* u32 constants */
    gb_type_ids *types;                              /* by type id */
    gb_map numeric_pointers;                         /* from a numeric type to its gb_type_ids */
    GB_ARRAY(wgsl_type *) pointees;                  /* declared forward, and yet to be defined */
    gb_global **globals;                             /* by declaration number */
    gb_place *locals;                                /* likewise; a pointer's is its pointee's */
    gb_map composites, tables, instances;
    GB_ARRAY(gb_instance) queue;
    GB_ARRAY(uint32_t) interface;
    struct gb_lines *lines;     /* by module; null with no line information */
    uint64_t steps, step_limit; /* see gb_spend */
    uint32_t glsl, size_count, global_count;

    /* Within a function */
    gb_global *function;
    bool in_entry;
    uint32_t block; /* the open block's label; 0 after a terminator */
    uint32_t branch_depth, local_count;
    gb_target *break_target, *continue_target;
    wgsl_span span;
    const wgsl_expression *target; /* of the assignment that is being written */
    gb_place target_place;
} gb_writer;

/* Instructions in the open block, with a result and without. */
#define GB_OP(writer, opcode, type, ...)                                                           \
    gb_spirv_define(&(writer)->out, GB_SECTION_BODY, opcode, type, GB_WORDS(__VA_ARGS__))
#define GB_DO(writer, opcode, ...)                                                                 \
    gb_spirv_add(&(writer)->out, GB_SECTION_BODY, opcode, GB_WORDS(__VA_ARGS__))
#define GB_GLSL(writer, name, type, ...)                                                           \
    GB_OP(writer, SpvOpExtInst, type, (writer)->glsl, name, __VA_ARGS__)
#define GB_DECORATE(writer, ...)                                                                   \
    gb_spirv_add(&(writer)->out, GB_SECTION_DECORATIONS, SpvOpDecorate, GB_WORDS(__VA_ARGS__))
#define GB_DECORATE_MEMBER(writer, ...)                                                            \
    gb_spirv_add(&(writer)->out, GB_SECTION_DECORATIONS, SpvOpMemberDecorate, GB_WORDS(__VA_ARGS__))

static inline uint32_t gb_new_id(gb_writer *writer) {
    return gb_spirv_new_id(&writer->out);
}

/* module.c */

/* Fails at the writer's span if `count` is more than SPIR-V allows. */
void gb_check_limit(gb_writer *writer, size_t count, size_t most, const char *what);
_Noreturn void gb_refuse_as_too_large(gb_writer *writer);

/* Counts work, and fails once that and the words written are out of proportion to the source. A
 * function is written for each shape of its pointer arguments, and those can multiply. */
static inline void gb_spend(gb_writer *writer, size_t steps) {
    const gb_spirv_words *sections = writer->out.sections;
    writer->steps += steps;
    if (GB_UNLIKELY(writer->steps + sections[GB_SECTION_NAMES].count +
                        sections[GB_SECTION_FUNCTIONS].count + sections[GB_SECTION_BODY].count >
                    writer->step_limit))
        gb_refuse_as_too_large(writer);
}

gb_global *gb_global_of(gb_writer *writer, const wgsl_declaration *declaration);

/* `initializer` may be 0 and `name` null. */
uint32_t gb_add_variable(gb_writer *writer, SpvStorageClass storage, uint32_t type,
                         uint32_t initializer, const char *name);

/* Notes that the open function uses a global variable that the source does not declare. */
void gb_use_extra(gb_writer *writer, uint32_t variable);

/* types.c */

uint32_t gb_new_numeric_type(gb_writer *writer, wgsl_scalar scalar, unsigned columns,
                             unsigned rows);

static inline uint32_t gb_vector_id(gb_writer *writer, wgsl_scalar scalar, unsigned rows) {
    uint32_t id = writer->numeric_types[scalar][0][rows - 1];
    return id ? id : gb_new_numeric_type(writer, scalar, 1, rows);
}

static inline uint32_t gb_scalar_id(gb_writer *writer, wgsl_scalar scalar) {
    return gb_vector_id(writer, scalar, 1);
}

static inline uint32_t gb_address_id(gb_writer *writer) {
    return gb_vector_id(writer, WGSL_U32, 2);
}

/* Void for null. */
uint32_t gb_plain_type(gb_writer *writer, wgsl_type *type);
uint32_t gb_laid_out_type(gb_writer *writer, wgsl_type *type);
uint32_t gb_pointer_id(gb_writer *writer, SpvStorageClass storage, uint32_t pointee);

/* Returns the type of a device pointer to `pointee`, or to a struct of it if it is wrapped. */
uint32_t gb_device_pointer_type(gb_writer *writer, wgsl_type *pointee);
bool gb_is_wrapped(const wgsl_type *pointee);

/* Returns the type of a struct's member, or of any part of another composite. */
wgsl_type *gb_part_type(gb_writer *writer, const wgsl_type *type, uint32_t member);

/* constants.c */

uint32_t gb_constant(gb_writer *writer, wgsl_type *type, const wgsl_value *value);
uint32_t gb_u32(gb_writer *writer, uint32_t number);
uint32_t gb_zero(gb_writer *writer, uint32_t type);

/* Returns a scalar or a vector whose every component is `number`. */
uint32_t gb_filled(gb_writer *writer, wgsl_scalar scalar, unsigned rows, double number);

/* Returns a private variable that holds a constant, so that it can be indexed. */
uint32_t gb_table(gb_writer *writer, const wgsl_expression *constant);

/* overrides.c */

void gb_declare_overrides(gb_writer *writer);
uint32_t gb_override_value(gb_writer *writer, const wgsl_declaration *override);

/* Returns a constant that is set to an override-expression's value at pipeline creation. */
uint32_t gb_new_size(gb_writer *writer, wgsl_expression *size);

/* These write into an entry point's first block, in this order. */
void gb_compute_overrides(gb_writer *writer, const wgsl_entry *entry);
void gb_compute_size(gb_writer *writer, uint32_t constant, const wgsl_expression *size);

/* places.c */

static inline gb_place gb_place_in(gb_storage storage, wgsl_type *type, uint32_t base) {
    return (gb_place){type, type, .base = base, .storage = (uint8_t)storage,
                      .shared = storage == GB_IN_WORKGROUP};
}

SpvStorageClass gb_storage_class(gb_storage storage);

/* Returns the place of a reference or a value, or of what a pointer points to. */
gb_place gb_locate(gb_writer *writer, const wgsl_expression *expression);
gb_place gb_locate_pointee(gb_writer *writer, const wgsl_expression *pointer);

/* Returns the place at an address, as a pointer or a reference of type `through` sees it. */
gb_place gb_place_at(const wgsl_type *through, uint32_t address);
gb_place gb_new_local(gb_writer *writer, wgsl_type *type, const char *name);

/* Returns a place for a value that has a name. One that holds an array gets a variable. */
gb_place gb_hold(gb_writer *writer, const wgsl_declaration *declaration, uint32_t value);

/* Return a part, by a number or by an id that is in bounds. */
gb_place gb_part(gb_writer *writer, gb_place whole, uint32_t number);
gb_place gb_element(gb_writer *writer, gb_place whole, uint32_t index);

uint32_t gb_pointer_to(gb_writer *writer, const gb_place *place);
uint32_t gb_address_of(gb_writer *writer, const gb_place *place);

/* transfer.c */

uint32_t gb_load(gb_writer *writer, const gb_place *place);
void gb_store(gb_writer *writer, const gb_place *place, uint32_t value);
void gb_write_transfer(gb_writer *writer, const gb_instance *instance);

/* expressions.c, operators.c, builtins.c, invocations.c and textures.c */

uint32_t gb_value(gb_writer *writer, const wgsl_expression *expression);
uint32_t gb_splat(gb_writer *writer, wgsl_scalar scalar, unsigned rows, uint32_t value);
uint32_t gb_convert(gb_writer *writer, uint32_t value, wgsl_scalar from, wgsl_scalar to,
                    unsigned rows);
uint32_t gb_operator(gb_writer *writer, const wgsl_expression *call);
uint32_t gb_builtin(gb_writer *writer, const wgsl_expression *call);
uint32_t gb_atomic(gb_writer *writer, const wgsl_expression *call);
void gb_barrier(gb_writer *writer, wgsl_builtin barrier);
uint32_t gb_uniform_load(gb_writer *writer, const wgsl_expression *call);
uint32_t gb_subgroup(gb_writer *writer, const wgsl_expression *call);
uint32_t gb_texture_call(gb_writer *writer, const wgsl_expression *call);

/* flow.c */

gb_target gb_new_target(gb_writer *writer);
void gb_begin_block(gb_writer *writer, uint32_t label);

/* Ends the open block, if there is one. */
void gb_branch(gb_writer *writer, gb_target *target);

/* Opens a block that runs if `condition` is `wanted`, and returns where the two ways meet.
 * `otherwise` labels the other way's block; if it is 0, that way goes straight there. */
gb_target gb_begin_selection(gb_writer *writer, uint32_t condition, bool wanted,
                             uint32_t otherwise);

/* Returns the merge of a loop or a switch, for gb_end_construct. */
gb_target gb_begin_construct(gb_writer *writer);

/* Goes on at the merge of a selection, a loop or a switch. */
void gb_end_construct(gb_writer *writer, gb_target *merge);

/* Gives each parameter an id, and opens the first block. */
void gb_begin_function(gb_writer *writer, uint32_t id, uint32_t result,
                       const uint32_t *parameter_types, size_t count, uint32_t *parameters);

/* `result` may be 0. */
void gb_return(gb_writer *writer, uint32_t result);
void gb_end_function(gb_writer *writer);

/* statements.c and functions.c */

void gb_write_actions(gb_writer *writer, const wgsl_action *first);
uint32_t gb_call(gb_writer *writer, const wgsl_expression *call);

/* Returns the id of a function whose only pointers are device pointers. */
uint32_t gb_function_id(gb_writer *writer, const wgsl_declaration *function);

/* Writes every function that has been given an id. */
void gb_write_functions(gb_writer *writer);

/* bindings.c */

/* Returns the place of a module-scope variable. */
gb_place gb_locate_global(gb_writer *writer, const wgsl_declaration *variable);
gb_place gb_locate_view(gb_writer *writer, const wgsl_expression *call);

/* The state of an entry point's prologue. */
typedef struct gb_prologue {
    const wgsl_entry *entry;
    uint32_t id;
    wgsl_type *root_type;
    uint32_t push_block;
    uint32_t root;                      /* its address, once that has been loaded */
    uint32_t sound;                     /* whether every buffer is large enough; 0 with none */
    uint32_t builtins[WGSL_VALUE_NONE]; /* the inputs that have been loaded */
    uint32_t workgroup_size[3];
} gb_prologue;

void gb_declare_root(gb_writer *writer, gb_prologue *prologue);
uint32_t gb_root_address(gb_writer *writer, gb_prologue *prologue);

/* Readies a module-scope variable that the entry point uses, and adds it to the interface. */
void gb_set_up_variable(gb_writer *writer, gb_prologue *prologue, const wgsl_declaration *variable);
uint32_t gb_fetch_vertex_input(gb_writer *writer, gb_prologue *prologue, const wgsl_port *input);

/* ports.c, entry.c and lines.c */

uint32_t gb_builtin_input(gb_writer *writer, gb_prologue *prologue, wgsl_builtin_value builtin);
uint32_t gb_read_input(gb_writer *writer, gb_prologue *prologue, const wgsl_port *input);
void gb_write_outputs(gb_writer *writer, const gb_prologue *prologue, uint32_t result);
void gb_write_entry(gb_writer *writer, const wgsl_entry *entry);

void gb_embed_sources(gb_writer *writer);

/* Says where the instructions that follow come from, for messages and for line information. */
void gb_mark(gb_writer *writer, wgsl_span span);

#endif
