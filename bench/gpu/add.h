/* The host's side of add.comp. */
#ifndef BENCH_GPU_ADD_H
#define BENCH_GPU_ADD_H

#include <grebe/layout.h>

#include "add.comp.h"

typedef struct Total {
    uint32_t value;
} Total;
GREBE_LAYOUT(Total, value);

typedef struct Add {
    grebe_address total;
    uint32_t amount, _pad;
} Add;
GREBE_LAYOUT(Add, GREBE_POINTER(total, Total), amount, _pad);

#endif
