/* What a format is, on any device. */
#ifndef GB_GPU_FORMAT_H
#define GB_GPU_FORMAT_H

#include <grebe/gpu.h>

/* Bits, so that a format's contents can be tested against several. */
typedef enum gb_holds {
    GB_HOLDS_FLOAT = 1,
    GB_HOLDS_SINT = 2,
    GB_HOLDS_UINT = 4,
    GB_HOLDS_DEPTH = 8,
    GB_HOLDS_STENCIL = 16,
    GB_HOLDS_COLOR = GB_HOLDS_FLOAT | GB_HOLDS_SINT | GB_HOLDS_UINT,
    GB_HOLDS_DEPTH_STENCIL = GB_HOLDS_DEPTH | GB_HOLDS_STENCIL,
} gb_holds;

typedef struct gb_format_traits {
    const char *name;
    uint8_t block_bytes, block_width, block_height;
    gb_holds holds;
    grebe_format linear;
} gb_format_traits;

extern const gb_format_traits gb_formats[GREBE_FORMAT_COUNT];

static inline bool gb_is_format(grebe_format format) {
    return format > GREBE_FORMAT_NONE && format < GREBE_FORMAT_COUNT;
}

/* The width of channel 0 to 3 of an uncompressed colour format; 0 if it has no such channel. */
int gb_channel_bits(grebe_format format, int channel);

/* Returns the one part of the format that `aspect` picks, or 0 if it has no such part. */
gb_holds gb_select_aspect(grebe_format format, grebe_aspect aspect);

#endif
