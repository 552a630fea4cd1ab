#include "base/unicode.h"

#include "base/macros.h"
#include "base/width_tables.h"

static bool is_continuation(char byte) {
    return (byte & 0xc0) == 0x80;
}

size_t gb_utf8_decode(const char *bytes, size_t size, uint32_t *code_point) {
    static const uint32_t smallest[] = {[2] = 0x80, [3] = 0x800, [4] = 0x10000};
    uint32_t value = (unsigned char)bytes[0];
    *code_point = value;
    if (value < 0x80)
        return 1;
    size_t length = value >= 0xf0 ? 4 : value >= 0xe0 ? 3 : 2;
    if (value < 0xc0 || value >= 0xf8 || length > size)
        return 0;
    value &= 0x7fu >> length;
    for (size_t i = 1; i < length; i++) {
        if (!is_continuation(bytes[i]))
            return 0;
        value = value << 6 | ((unsigned char)bytes[i] & 0x3fu);
    }
    bool surrogate = value >= 0xd800 && value <= 0xdfff;
    if (value < smallest[length] || value > 0x10ffff || surrogate)
        return 0;
    *code_point = value;
    return length;
}

size_t gb_utf8_count(const char *bytes, size_t size) {
    size_t count = 0;
    for (size_t i = 0; i < size; i++)
        count += !is_continuation(bytes[i]);
    return count;
}

bool gb_in_ranges(const uint32_t *edges, size_t count, uint32_t code_point) {
    size_t low = 0;
    while (low < count) {
        size_t middle = (low + count) / 2;
        if (edges[middle] <= code_point)
            low = middle + 1;
        else
            count = middle;
    }
    return low % 2 == 1;
}

unsigned gb_code_point_width(uint32_t code_point) {
    if (gb_in_ranges(zero_width, GB_COUNT(zero_width), code_point))
        return 0;
    return gb_in_ranges(wide, GB_COUNT(wide), code_point) ? 2 : 1;
}
