#include "spirv/image_formats.h"

#include <string.h>

#include "base/macros.h"

/* clang-format off */
/* By SpvImageFormat. */
static const char format_names[][16] = {
    "unknown", "rgba32float", "rgba16float", "r32float", "rgba8unorm", "rgba8snorm", "rg32float",
    "rg16float", "rg11b10ufloat", "r16float", "rgba16unorm", "rgb10a2unorm", "rg16unorm",
    "rg8unorm", "r16unorm", "r8unorm", "rgba16snorm", "rg16snorm", "rg8snorm", "r16snorm",
    "r8snorm", "rgba32sint", "rgba16sint", "rgba8sint", "r32sint", "rg32sint", "rg16sint",
    "rg8sint", "r16sint", "r8sint", "rgba32uint", "rgba16uint", "rgba8uint", "r32uint",
    "rgb10a2uint", "rg32uint", "rg16uint", "rg8uint", "r16uint", "r8uint", "r64uint", "r64sint",
};
/* clang-format on */

const char *gb_spirv_image_format_name(uint32_t format) {
    return format_names[format < GB_COUNT(format_names) ? format : SpvImageFormatUnknown];
}

SpvImageFormat gb_spirv_image_format(const char *name) {
    for (size_t format = 0; format < GB_COUNT(format_names); format++) {
        if (strcmp(format_names[format], name) == 0)
            return (SpvImageFormat)format;
    }
    return SpvImageFormatUnknown;
}

bool gb_spirv_is_extended_format(SpvImageFormat format) {
    return (format >= SpvImageFormatRg32f && format <= SpvImageFormatR8Snorm) ||
           (format >= SpvImageFormatRg32i && format <= SpvImageFormatR8i) ||
           (format >= SpvImageFormatRgb10a2ui && format <= SpvImageFormatR8ui);
}
