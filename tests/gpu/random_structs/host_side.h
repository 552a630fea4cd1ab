/* What the generated C gives to the test. */
#ifndef TESTS_GPU_RANDOM_STRUCTS_HOST_SIDE_H
#define TESTS_GPU_RANDOM_STRUCTS_HOST_SIDE_H

#include <grebe/describe.h>

typedef struct host_side {
    const grebe_layout *root;
    const grebe_layout *const *mutants; /* each sample's in turn */
    /* Both write to memory whose first byte holds the root and has the GPU address `base`. */
    void (*store_pointers)(char *bytes, grebe_address base);
    void (*store_values)(char *bytes);
    size_t size;
} host_side;

#endif
