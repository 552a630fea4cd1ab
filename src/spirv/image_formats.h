/* The formats of storage images, and their names in WGSL. */
#ifndef GB_SPIRV_IMAGE_FORMATS_H
#define GB_SPIRV_IMAGE_FORMATS_H

#include <spirv/unified1/spirv.h>
#include <stdbool.h>
#include <stdint.h>

/* Both give the unknown format for what SPIR-V lacks. */
const char *gb_spirv_image_format_name(uint32_t format);
SpvImageFormat gb_spirv_image_format(const char *name);

/* Whether it needs the capability StorageImageExtendedFormats. */
bool gb_spirv_is_extended_format(SpvImageFormat format);

#endif
