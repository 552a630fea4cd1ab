#include "gpu/format.h"

#include <stdlib.h>

#include "gpu/backend.h"

const gb_format_traits gb_formats[GREBE_FORMAT_COUNT] = {
    [GREBE_FORMAT_NONE] = {.name = "none"},
#define FORMAT(name, bytes, width, height, holds, linear, ...)                                     \
    [GREBE_FORMAT_##name] = {#name, bytes, width, height, GB_HOLDS_##holds, GREBE_FORMAT_##linear},
#include "gpu/format_table.h"
#undef FORMAT
};

/* In a name, each width follows the letters of the channels that have it, as in RGB10A2. */
int gb_channel_bits(grebe_format format, int channel) {
    const char *from = strchr(gb_formats[format].name, "RGBA"[channel]);
    return from ? (int)strtol(from + strspn(from, "RGBA"), NULL, 10) : 0;
}

gb_holds gb_select_aspect(grebe_format format, grebe_aspect aspect) {
    gb_holds holds = gb_formats[format].holds;
    switch (aspect) {
    case GREBE_ASPECT_DEFAULT:
        return holds == GB_HOLDS_DEPTH_STENCIL ? GB_HOLDS_DEPTH : holds;
    case GREBE_ASPECT_DEPTH:
        return holds & GB_HOLDS_DEPTH;
    case GREBE_ASPECT_STENCIL:
        return holds & GB_HOLDS_STENCIL;
    }
    return 0;
}

grebe_format_info grebe_query_format(const grebe_device *device, grebe_format format) {
    if (!gb_is_format(format))
        return (grebe_format_info){0};
    const gb_format_traits *traits = &gb_formats[format];
    grebe_format_info info = {traits->name, traits->block_bytes, traits->block_width,
                              traits->block_height};
    if (device)
        gb_backend_format_support(device, format, &info);
    return info;
}
