/* What the two sides of the present benchmark share. */
#ifndef BENCH_GPU_PRESENT_H
#define BENCH_GPU_PRESENT_H

#include <stdint.h>

enum {
    PRESENT_SIZE = 16
};

/* Presents a frame that is cleared to a blue. Unless `pixel` is null, waits and reads one back. */
typedef void present_frame(void *state, uint8_t blue, uint32_t *pixel);

typedef struct present_peer present_peer;

present_peer *present_peer_open(const char *adapter_name);
present_frame present_peer_frame;
void present_peer_close(present_peer *side);

#endif
