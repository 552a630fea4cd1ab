/* What the files that read a module share. */
#ifndef GB_SPIRV_READER_H
#define GB_SPIRV_READER_H

#include "spirv/module.h"

/* A use of an id that may be defined further on. */
typedef struct gb_spirv_promise {
    const uint32_t *instruction;
    uint32_t id;
    uint32_t function;
    char letter;
} gb_spirv_promise;

typedef struct gb_spirv_reader {
    gb_spirv_module *module;
    const uint32_t *instruction; /* the one being read */
    const uint32_t *next, *end;  /* its operands that are left */
    uint32_t function;           /* the one being read, counted from 1; 0 outside any */
    const gb_spirv_definition *result_type;
    uint32_t result;
    GB_ARRAY(gb_spirv_promise) promises;
} gb_spirv_reader;

/* Escapes with an error about the current instruction. The text follows "the instruction…". */
GB_COLD GB_PRINTF(3, 4) _Noreturn void gb_spirv_refuse(const gb_spirv_reader *reader,
                                                       const char *id, const char *format, ...);

/* Copies the code into `module` and checks its header. */
void gb_spirv_read_header(gb_spirv_module *module, const void *code, size_t size);

/* Checks the current instruction's operands. Returns what it defines, or null. */
gb_spirv_definition *gb_spirv_read_operands(gb_spirv_reader *reader, const gb_spirv_rule *rule);

/* Checks the uses that came before their definitions. */
void gb_spirv_keep_promises(gb_spirv_reader *reader);

/* Checks that a type, constant or variable is well formed. */
void gb_spirv_check_declaration(gb_spirv_reader *reader, gb_spirv_definition *declared);

/* Reads the entry points, execution modes, names and decorations, once all ids are known. */
void gb_spirv_read_preamble(gb_spirv_reader *reader);

#endif
