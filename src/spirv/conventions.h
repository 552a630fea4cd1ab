/* What Grebe's compiler says in a module that SPIR-V has no instruction for. These hold only in a
 * module whose generator word is GB_SPIRV_GENERATOR.
 *
 * Behind a device pointer, a Block of one member that has no name stands for that member. No other
 * struct is a wrapper.
 *
 * The function that an OpEntryPoint names tests each buffer or vertex input of a generated root
 * that it uses: OpSelect(OpUGreaterThanEqual(size, least), address, ...), where `least` is a
 * constant and `size` is the member after `address`. The shader's own code is in other functions.
 */
#ifndef GB_SPIRV_CONVENTIONS_H
#define GB_SPIRV_CONVENTIONS_H

/* The upper half would be an id from the Khronos registry, where 0 is that of any other tool. */
#define GB_SPIRV_GENERATOR 0x00006762u

/* Bits of the SpecId of a constant that is not an override. A flag comes straight after its
 * override, has that one's SpecId in its other bits, and becomes true if that is given a value. */
enum {
    /* The flag of an override that is otherwise computed from others. */
    GB_SPEC_DERIVED = 1 << 28,
    /* The flag of an override with no default. An entry point that needs the override has an
     * OpCopyObject of the flag in its first block. */
    GB_SPEC_REQUIRED = 1 << 29,
    /* A workgroup's or an array's size. An entry point that needs it computes it in its first
     * block, and has an OpIEqual of the constant and that value. */
    GB_SPEC_SIZE = 1 << 30,

    GB_SPEC_HIDDEN = GB_SPEC_DERIVED | GB_SPEC_REQUIRED | GB_SPEC_SIZE,
};

#endif
