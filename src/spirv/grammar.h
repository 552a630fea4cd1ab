/* Where each SPIR-V instruction may stand and which operands it takes. Operands are letters:
 *
 *   t  the result's type     v  a value defined earlier      b  a block of the same function
 *   r  the result's id       y  a type defined earlier       c  a function
 *   l  a literal word        i  anything defined earlier     p  a value, perhaps defined later
 *   s  a string              w  a switch's literal           f  anything, perhaps defined later
 *   e  an extended instruction and its operands              o  an opcode and its operands
 *   ?  the instruction may end here                          *  the rest repeats until it ends
 *
 * A capital is an enumeration or a mask, whose values have rules of their own. */
#ifndef GB_SPIRV_GRAMMAR_H
#define GB_SPIRV_GRAMMAR_H

#include <stdint.h>

typedef enum gb_spirv_place {
    /* A module's sections, in order. Types, constants and variables share the last. */
    GB_PLACE_CAPABILITY,
    GB_PLACE_EXTENSION,
    GB_PLACE_IMPORT,
    GB_PLACE_MEMORY_MODEL,
    GB_PLACE_ENTRY_POINT,
    GB_PLACE_MODE,
    GB_PLACE_DEBUG,
    GB_PLACE_ANNOTATION,
    GB_PLACE_TYPE,
    GB_PLACE_CONSTANT,
    GB_PLACE_VARIABLE,

    GB_PLACE_ANYWHERE, /* from the types on */
    GB_PLACE_FRAME,    /* opens or closes a function, or opens a block */
    GB_PLACE_BODY,
    GB_PLACE_TERMINATOR,

    /* Not instructions */
    GB_PLACE_VALUE, /* of an enumeration */
    GB_PLACE_BIT,   /* of a mask, by position */
} gb_spirv_place;

enum {
    GB_SPIRV_OPCODES = '#'
};

typedef struct gb_spirv_rule {
    uint32_t first, last; /* the kind's letter above a 16-bit value */
    uint8_t place;
    char operands[23];
} gb_spirv_rule;

/* `kind` is GB_SPIRV_OPCODES or a capital. Returns null for a value that SPIR-V does not define,
 * or that only OpenCL has. */
const gb_spirv_rule *gb_spirv_find_rule(char kind, uint32_t value);

#endif
