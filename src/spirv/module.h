/* A SPIR-V module whose structure has been checked. Code that reads one may rely on this: each
 * instruction has the operands that the grammar gives it, each id operand is defined and of the
 * right sort, types are well formed and nest no deeper than the limit, and nothing recurses. The
 * types of the values inside functions are not checked. */
#ifndef GB_SPIRV_MODULE_H
#define GB_SPIRV_MODULE_H

#include <spirv/unified1/spirv.h>

#include "base/arena.h"
#include "spirv/conventions.h"
#include "spirv/grammar.h"

/* The last two are the universal limits of the SPIR-V specification. */
enum {
    GB_SPIRV_HEADER_WORDS = 5,
    GB_SPIRV_GENERATOR_WORD = 2,
    GB_SPIRV_BOUND_WORD = 3,
    GB_SPIRV_MAX_BYTES = 256 << 20,
    GB_SPIRV_MAX_BOUND = 4194303,
    GB_SPIRV_MAX_NESTING = 255,
};

/* The decorations that Grebe reads. */
#define GB_SPIRV_NOTES(NOTE)                                                                       \
    NOTE(OFFSET, Offset)                                                                           \
    NOTE(ARRAY_STRIDE, ArrayStride)                                                                \
    NOTE(MATRIX_STRIDE, MatrixStride)                                                              \
    NOTE(ROW_MAJOR, RowMajor)                                                                      \
    NOTE(BLOCK, Block)                                                                             \
    NOTE(BUFFER_BLOCK, BufferBlock)                                                                \
    NOTE(NON_WRITABLE, NonWritable)                                                                \
    NOTE(BUILT_IN, BuiltIn)                                                                        \
    NOTE(LOCATION, Location)                                                                       \
    NOTE(COMPONENT, Component)                                                                     \
    NOTE(PER_VERTEX, PerVertexKHR)                                                                 \
    NOTE(SET, DescriptorSet)                                                                       \
    NOTE(BINDING, Binding)                                                                         \
    NOTE(SPEC_ID, SpecId)

typedef enum gb_spirv_note {
#define GB_NOTE_ENUMERATOR(note, decoration) GB_NOTE_##note,
    GB_SPIRV_NOTES(GB_NOTE_ENUMERATOR) GB_NOTE_COUNT
#undef GB_NOTE_ENUMERATOR
} gb_spirv_note;

/* What the module says about an id or a member. Zero is nothing. */
typedef struct gb_spirv_notes {
    const char *name; /* null rather than empty */
    uint32_t *values; /* by gb_spirv_note, or null if there is none */
    uint32_t present; /* a bit for each gb_spirv_note */
} gb_spirv_notes;

typedef struct gb_spirv_definition gb_spirv_definition;
struct gb_spirv_definition {
    const uint32_t *words;
    const gb_spirv_definition *type; /* of a value, or a function's result */
    uint32_t id;
    uint32_t function; /* that it is, or is inside, counted from 1; 0 for a global */
    uint16_t opcode;
    uint8_t place;
    uint8_t depth;  /* of a type; a pointer to a struct starts again */
    uint32_t index; /* among the module's globals */
    gb_spirv_notes notes;
    gb_spirv_notes *members; /* of a struct */
    uint64_t packed_size;    /* of a type, with no padding; stops at UINT32_MAX */
};

typedef struct gb_spirv_function {
    const uint32_t *begin, *end;
    size_t first_use, use_count; /* in the module's `uses` */
} gb_spirv_function;

typedef struct gb_spirv_entry {
    const char *name;
    grebe_stage stage;
    const gb_spirv_definition *function;
    const uint32_t *interface, *interface_end; /* ids of global variables */
} gb_spirv_entry;

typedef struct gb_spirv_module {
    gb_arena *arena;
    uint32_t *words; /* a private copy, in the host's byte order */
    size_t word_count;
    uint32_t bound;
    gb_spirv_definition **ids;
    GB_ARRAY(const gb_spirv_definition *) globals; /* types, constants and variables, in order */
    GB_ARRAY(gb_spirv_function) functions;
    GB_ARRAY(uint32_t) uses; /* the global variables and functions that each function names */
    uint32_t *call_order;    /* indices of `functions`, each before all that it calls */
    GB_ARRAY(gb_spirv_entry) entries;
    GB_ARRAY(uint32_t) capabilities;
    const uint32_t **size_modes;             /* for each function, its LocalSize or LocalSizeId */
    const gb_spirv_definition *size_builtin; /* the WorkgroupSize constant, which overrules those */
} gb_spirv_module;

/* Reads `code`, which need not be aligned. Escapes with an error if it is malformed. */
gb_spirv_module *gb_spirv_read(gb_arena *arena, const void *code, size_t size);

static inline SpvOp gb_spirv_opcode(const uint32_t *instruction) {
    return (SpvOp)(instruction[0] & SpvOpCodeMask);
}

static inline uint32_t gb_spirv_length(const uint32_t *instruction) {
    return instruction[0] >> SpvWordCountShift;
}

static inline bool gb_spirv_has(const gb_spirv_notes *notes, gb_spirv_note note) {
    return notes->present >> note & 1;
}

/* Returns 0 for a decoration that is absent. */
static inline uint32_t gb_spirv_note_value(const gb_spirv_notes *notes, gb_spirv_note note) {
    return notes->values ? notes->values[note] : 0;
}

/* Whether conventions.h applies. */
static inline bool gb_spirv_is_ours(const gb_spirv_module *module) {
    return module->words[GB_SPIRV_GENERATOR_WORD] == GB_SPIRV_GENERATOR;
}

/* Returns which of the GB_SPEC_HIDDEN kinds a definition is, or 0. */
static inline uint32_t gb_spirv_hidden_kind(const gb_spirv_module *module,
                                            const gb_spirv_definition *constant) {
    uint32_t id = gb_spirv_note_value(&constant->notes, GB_NOTE_SPEC_ID);
    return gb_spirv_is_ours(module) ? id & GB_SPEC_HIDDEN : 0;
}

/* Returns the definition of the id in word `at` of another's instruction. */
static inline const gb_spirv_definition *
gb_spirv_operand(const gb_spirv_module *module, const gb_spirv_definition *of, size_t at) {
    return module->ids[of->words[at]];
}

static inline uint32_t gb_spirv_member_count(const gb_spirv_definition *structure) {
    return gb_spirv_length(structure->words) - 2;
}

static inline const gb_spirv_definition *gb_spirv_member_type(const gb_spirv_module *module,
                                                              const gb_spirv_definition *structure,
                                                              uint32_t member) {
    return gb_spirv_operand(module, structure, 2 + (size_t)member);
}

/* Of a vector, a matrix or an array. */
static inline const gb_spirv_definition *gb_spirv_element(const gb_spirv_module *module,
                                                          const gb_spirv_definition *type) {
    return gb_spirv_operand(module, type, 2);
}

static inline bool gb_spirv_is_array(const gb_spirv_definition *type) {
    return type->opcode == SpvOpTypeArray || type->opcode == SpvOpTypeRuntimeArray;
}

static inline bool gb_spirv_is_device_pointer(const gb_spirv_definition *type) {
    return type->opcode == SpvOpTypePointer &&
           type->words[2] == SpvStorageClassPhysicalStorageBuffer;
}

static inline SpvStorageClass gb_spirv_storage_class(const gb_spirv_definition *variable) {
    return (SpvStorageClass)variable->words[3];
}

/* Returns the type that a variable holds, or null for an untyped one that names none. */
const gb_spirv_definition *gb_spirv_variable_type(const gb_spirv_module *module,
                                                  const gb_spirv_definition *variable);

/* Returns what is inside any arrays. */
const gb_spirv_definition *gb_spirv_innermost(const gb_spirv_module *module,
                                              const gb_spirv_definition *type);

/* Returns a variable's name, else its block's, else its id, as in "%12". */
const char *gb_spirv_variable_name(const gb_spirv_module *module,
                                   const gb_spirv_definition *variable);

/* Yields the bits of a scalar constant, or of a specialization constant's default. Returns false
 * for anything else, such as a value computed from specialization constants. */
bool gb_spirv_constant_bits(const gb_spirv_definition *constant, uint64_t *bits);

/* Specialization constants count at their defaults. Returns false, and leaves `size` alone, if the
 * module does not state one that can be read. */
bool gb_spirv_workgroup_size(const gb_spirv_module *module, const gb_spirv_entry *entry,
                             uint32_t size[3]);

#endif
