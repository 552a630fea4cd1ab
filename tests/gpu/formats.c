/* Each format's bytes mean what its name says, when sampled, cleared and stored to. */
#include <ctype.h>
#include <math.h>

#include "gpu/format_names.h"
#include "gpu/shaders/lookup.h"
#include "gpu/shaders/store.h"

/* In any uncompressed format these are finite, and differ between channels and signs. */
static const uint8_t texel[16] = {0xb5, 0xba, 0x39, 0xc1, 0x6d, 0x3c, 0x52, 0x3f,
                                  0x91, 0x42, 0xe7, 0x40, 0x28, 0xb8, 0x74, 0xbe};

typedef struct color {
    double channels[4];
} color;

static bool is_a(grebe_format format, const char *word) {
    return strstr(format_names[format], word);
}

static uint32_t read_bits(const uint8_t *bytes, unsigned *at, unsigned count) {
    uint32_t value = 0;
    for (unsigned bit = 0; bit < count; bit++, ++*at)
        value |= (uint32_t)(bytes[*at / 8] >> *at % 8 & 1) << bit;
    return value;
}

static double from_srgb(double value) {
    return value <= 0.04045 ? value / 12.92 : pow((value + 0.055) / 1.055, 2.4);
}

static double decode_float(uint32_t raw, int bits, bool has_sign) {
    int exponent_bits = bits == 32 ? 8 : 5;
    int fraction_bits = bits - exponent_bits - has_sign;
    assert_true(fraction_bits > 0 && bits <= 32);
    int exponent = (int)(raw >> fraction_bits) % (1 << exponent_bits);
    double fraction = ldexp(raw % (1U << fraction_bits), -fraction_bits);
    double value = ldexp(1 + fraction, exponent - (1 << (exponent_bits - 1)) + 1);
    return has_sign && raw >> (bits - 1) ? -value : value;
}

static double decode_channel(grebe_format format, char letter, uint32_t raw, int bits) {
    double range = ldexp(1, bits);
    double with_sign = raw >= range / 2 ? raw - range : raw;
    if (is_a(format, "_UINT") || is_a(format, "E5"))
        return raw;
    if (is_a(format, "_SINT"))
        return with_sign;
    if (is_a(format, "_SNORM"))
        return with_sign / (range / 2 - 1);
    if (is_a(format, "FLOAT"))
        return decode_float(raw, bits, !is_a(format, "UFLOAT"));
    return is_a(format, "_SRGB") && letter != 'A' ? from_srgb(raw / (range - 1))
                                                  : raw / (range - 1);
}

/* A name such as RG11B10 lists channels from the lowest bit, each run followed by its width. */
static color decode(grebe_format format, const uint8_t *bytes, unsigned *bit_count) {
    color decoded = {{0, 0, 0, 1}};
    unsigned at = 0;
    for (const char *letter = format_names[format]; *letter != '_'; letter++) {
        if (isdigit((unsigned char)*letter))
            continue;
        int bits = (int)strtol(letter + strcspn(letter, "0123456789"), NULL, 10);
        uint32_t raw = read_bits(bytes, &at, (unsigned)bits);
        if (*letter == 'E')
            for (int i = 0; i < 3; i++)
                decoded.channels[i] = ldexp(decoded.channels[i], (int)raw - 15 - 9);
        else
            decoded.channels[strchr("RGBA", *letter) - "RGBA"] =
                decode_channel(format, *letter, raw, bits);
    }
    if (bit_count)
        *bit_count = at;
    return decoded;
}

static void assert_color(grebe_format format, color seen, color expected, double tolerance) {
    for (int i = 0; i < 4; i++)
        if (!(fabs(seen.channels[i] - expected.channels[i]) <= tolerance))
            fail_msg("%s: channel %d is %.9g, not %.9g", format_names[format], i, seen.channels[i],
                     expected.channels[i]);
}

static void assert_is_the_texel(grebe_format format, color seen) {
    double tolerance = is_a(format, "_SRGB") ? 0.005 : 0.000005;
    assert_color(format, seen, decode(format, texel, NULL), tolerance);
}

static void assert_holds_the_texel(grebe_format format, grebe_texture texture) {
    uint8_t bytes[sizeof texel];
    read_texels((grebe_region){texture}, bytes, sizeof bytes);
    assert_is_the_texel(format, decode(format, bytes, NULL));
}

static color fetch(grebe_format format, uint32_t view, float x) {
    Lookup lookup = {.at = {x}, .view = view};
    if (is_a(format, "_UINT")) {
        grebe_vec4u bits = look_up_bits(FETCH_UINT, lookup);
        return (color){{bits.x, bits.y, bits.z, bits.w}};
    }
    if (is_a(format, "_SINT")) {
        grebe_vec4u bits = look_up_bits(FETCH_SINT, lookup);
        return (color){{(int32_t)bits.x, (int32_t)bits.y, (int32_t)bits.z, (int32_t)bits.w}};
    }
    grebe_vec4f value = look_up(FETCH_FLOAT, lookup);
    return (color){{value.x, value.y, value.z, value.w}};
}

/* Returns null, after checking the refusal, if the device does not allow that usage. */
static grebe_texture texture_if_allowed(grebe_format format, uint32_t size, uint32_t usage) {
    grebe_texture_desc desc = {.format = format, .width = size, .height = size, .usage = usage};
    if (grebe_query_format(device, format).usage & usage)
        return texture_of(desc);
    grebe_texture texture;
    assert_refused(grebe_texture_create(device, &desc, &texture), GREBE_ERROR_UNSUPPORTED,
                   "texture.unsupported");
    assert_contains(messages.text, format_names[format]);
    return texture;
}

/* Visits each uncompressed colour format, with a texture of one texel. */
static void for_each_color_format(uint32_t usage, void (*visit)(grebe_format, grebe_texture)) {
    int visited = 0;
    for (grebe_format format = GREBE_FORMAT_R8_UNORM; format < GREBE_FORMAT_D16_UNORM; format++) {
        grebe_texture texture = texture_if_allowed(format, 1, usage);
        if (texture.generation)
            visit(format, texture);
        visited += texture.generation != 0;
        assert_ok(grebe_texture_destroy(device, texture));
    }
    assert_true(visited >= 16); /* Vulkan requires as many for every usage */
}

static void check_sampling(grebe_format format, grebe_texture texture) {
    write_texels((grebe_region){texture}, texel, sizeof texel);
    assert_holds_the_texel(format, texture);
    assert_is_the_texel(format, fetch(format, view_of(texture, (grebe_view_desc){0}), 0));
}

static void check_clearing(grebe_format format, grebe_texture texture) {
    grebe_pass_desc pass = {.colors = {{.texture = texture, .load = GREBE_LOAD_CLEAR}}};
    color value = decode(format, texel, NULL);
    memcpy(pass.colors[0].clear, value.channels, sizeof value);
    run_empty_pass(pass);
    assert_holds_the_texel(format, texture);
}

static void check_storing(grebe_format format, grebe_texture texture) {
    color value = decode(format, texel, NULL);
    float floats[4];
    uint32_t integers[4];
    for (int i = 0; i < 4; i++) {
        floats[i] = (float)value.channels[i];
        integers[i] = (uint32_t)(int64_t)value.channels[i];
    }
    uint32_t view = view_of(texture, (grebe_view_desc){0});
    if (is_a(format, "INT"))
        store(is_a(format, "_UINT") ? STORE_UINT : STORE_SINT, view, (grebe_vec3i){0}, integers);
    else
        store(GREBE_SHAPE_2D, view, (grebe_vec3i){0}, floats);
    assert_holds_the_texel(format, texture);
}

static void a_shader_reads_each_color_format(void **state) {
    (void)state;
    for_each_color_format(GREBE_USAGE_SAMPLED, check_sampling);
}

static void a_pass_clears_each_color_format(void **state) {
    (void)state;
    for_each_color_format(GREBE_USAGE_TARGET, check_clearing);
}

static void a_shader_stores_to_each_color_format(void **state) {
    (void)state;
    for_each_color_format(GREBE_USAGE_STORAGE, check_storing);
}

static void a_clear_beyond_an_integer_format_saturates(void **state) {
    (void)state;
    static const struct {
        grebe_format format;
        color expected;
    } cases[] = {
        {GREBE_FORMAT_RGBA8_UINT, {{255, 0, 255, 0}}},
        {GREBE_FORMAT_RGBA8_SINT, {{127, -128, 127, 0}}},
        {GREBE_FORMAT_RGB10A2_UINT, {{1023, 0, 300, 0}}},
        {GREBE_FORMAT_RGBA32_UINT, {{UINT32_MAX, 0, 300, 0}}},
        {GREBE_FORMAT_RGBA32_SINT, {{INT32_MAX, INT32_MIN, 300, 0}}},
    };
    for (size_t i = 0; i < GB_COUNT(cases); i++) {
        grebe_texture texture = texture_2d(cases[i].format, 1, 1, GREBE_USAGE_TARGET);
        run_empty_pass((grebe_pass_desc){.colors = {{texture, .clear = {1e20, -1e20, 300, NAN}}}});
        uint8_t bytes[sizeof texel];
        read_texels((grebe_region){texture}, bytes, sizeof bytes);
        assert_color(cases[i].format, decode(cases[i].format, bytes, NULL), cases[i].expected, 0);
    }
}

static void depth_and_stencil_formats_hold_both_aspects(void **state) {
    (void)state;
    static const struct {
        grebe_format format;
        uint32_t bits, mask; /* of the depth 0.625 */
    } cases[] = {
        {GREBE_FORMAT_D16_UNORM, 40959, UINT16_MAX},
        {GREBE_FORMAT_D32_FLOAT, 0x3f200000, UINT32_MAX},
        {GREBE_FORMAT_S8_UINT},
        {GREBE_FORMAT_D24_UNORM_S8_UINT, 10485759, 0xffffff},
        {GREBE_FORMAT_D32_FLOAT_S8_UINT, 0x3f200000, UINT32_MAX},
    };
    for (size_t i = 0; i < GB_COUNT(cases); i++) {
        grebe_format format = cases[i].format;
        if (!texture_if_allowed(format, 1, GREBE_USAGE_TARGET).generation)
            continue;
        grebe_texture texture = texture_2d(format, 1, 1, GREBE_USAGE_TARGET | GREBE_USAGE_SAMPLED);
        run_empty_pass((grebe_pass_desc){.depth = {texture, .clear = 0.625F, .stencil_clear = 77}});
        uint32_t bits = 0;
        if (cases[i].mask) {
            read_texels((grebe_region){texture, .aspect = GREBE_ASPECT_DEPTH}, &bits, sizeof bits);
            assert_true((bits & cases[i].mask) - cases[i].bits <= 1);
            Lookup lookup = {.view = view_of(texture, (grebe_view_desc){0})};
            assert_true(fabs(look_up(FETCH_FLOAT, lookup).x - 0.625) < 0.0001);
        }
        if (is_a(format, "S8")) {
            read_texels((grebe_region){texture, .aspect = GREBE_ASPECT_STENCIL}, &bits,
                        sizeof bits);
            assert_int_equal(bits, 77);
            grebe_view_desc stencil = {.aspect = cases[i].mask ? GREBE_ASPECT_STENCIL
                                                               : GREBE_ASPECT_DEFAULT};
            Lookup lookup = {.view = view_of(texture, stencil)};
            assert_int_equal(look_up_bits(FETCH_UINT, lookup).x, 77);
        }
    }
}

/* clang-format off */
/* Fields of a block, as {value, bits}. Texel 0 takes the first endpoint and texel 1 the second,
 * except in BC1, where it takes the transparent colour. */
#define COLORS(second_index) {24 << 11 | 16 << 5 | 8, 16}, {0xffff, 16}, {(second_index) << 2, 32}
#define RAMP(first, second) {first, 8}, {second, 8}, {1 << 3, 24}, {0, 24}
#define BC6H_MODE_11(r, g, b) {3, 5}, {r, 10}, {g, 10}, {b, 10}, {0, 30}, {0, 3}, {15, 4}
#define FIRST_COLOR 24 / 31.0, 16 / 63.0, 8 / 31.0
static const struct {
    grebe_format format;
    bool has_srgb_twin; /* which follows it */
    struct { uint32_t value, bits; } fields[14];
    color texels[2];
} blocks[] = {
    {GREBE_FORMAT_BC1_UNORM, true, {COLORS(3)}, {{{FIRST_COLOR, 1}}, {{0, 0, 0, 0}}}},
    {GREBE_FORMAT_BC2_UNORM, true, {{5, 4}, {12, 28}, {0, 32}, COLORS(1)},
     {{{FIRST_COLOR, 5 / 15.0}}, {{1, 1, 1, 12 / 15.0}}}},
    {GREBE_FORMAT_BC3_UNORM, true, {RAMP(200, 50), COLORS(1)},
     {{{FIRST_COLOR, 200 / 255.0}}, {{1, 1, 1, 50 / 255.0}}}},
    {GREBE_FORMAT_BC4_UNORM, false, {RAMP(200, 50)},
     {{{200 / 255.0, 0, 0, 1}}, {{50 / 255.0, 0, 0, 1}}}},
    {GREBE_FORMAT_BC4_SNORM, false, {RAMP(200, 50)},
     {{{-56 / 127.0, 0, 0, 1}}, {{50 / 127.0, 0, 0, 1}}}},
    {GREBE_FORMAT_BC5_UNORM, false, {RAMP(200, 50), RAMP(30, 160)},
     {{{200 / 255.0, 30 / 255.0, 0, 1}}, {{50 / 255.0, 160 / 255.0, 0, 1}}}},
    {GREBE_FORMAT_BC5_SNORM, false, {RAMP(200, 50), RAMP(30, 160)},
     {{{-56 / 127.0, 30 / 127.0, 0, 1}}, {{50 / 127.0, -96 / 127.0, 0, 1}}}},
    /* An endpoint e is the half with the bits 31e + 15; or if signed, 62|e| + 31. */
    {GREBE_FORMAT_BC6H_UFLOAT, false, {BC6H_MODE_11(495, 462, 528)},
     {{{1, 0.5005, 1.999, 1}}, {{0, 0, 0, 1}}}},
    {GREBE_FORMAT_BC6H_FLOAT, false, {BC6H_MODE_11(247, 1024 - 231, 264)},
     {{{0.9927, -0.5083, 2.029, 1}}, {{0, 0, 0, 1}}}},
    /* Mode 6: the upper seven bits of each channel of each endpoint, then their lowest bits. */
    {GREBE_FORMAT_BC7_UNORM, true,
     {{1 << 6, 7}, {100, 7}, {10, 7}, {60, 7}, {90, 7}, {20, 7}, {120, 7}, {127, 7}, {40, 7},
      {1, 1}, {0, 1}, {0, 3}, {15, 4}},
     {{{201 / 255.0, 121 / 255.0, 41 / 255.0, 1}},
      {{20 / 255.0, 180 / 255.0, 240 / 255.0, 80 / 255.0}}}},
};
/* clang-format on */

static void check_block(grebe_format format, const uint8_t bytes[16], const color texels[2]) {
    grebe_texture texture = texture_if_allowed(format, 4, GREBE_USAGE_SAMPLED);
    if (!texture.generation)
        return;
    write_texels((grebe_region){texture}, bytes, 16);
    uint32_t view = view_of(texture, (grebe_view_desc){0});
    for (int x = 0; x < 2; x++) {
        color expected = texels[x];
        for (int i = 0; i < 3 && is_a(format, "_SRGB"); i++)
            expected.channels[i] = from_srgb(expected.channels[i]);
        assert_color(format, fetch(format, view, (float)x), expected, 0.01);
    }
}

static void a_shader_decodes_each_bc_format(void **state) {
    (void)state;
    for (size_t i = 0; i < GB_COUNT(blocks); i++) {
        uint8_t bytes[16] = {0};
        unsigned at = 0;
        for (size_t field = 0; field < GB_COUNT(blocks[i].fields); field++)
            for (unsigned bit = 0; bit < blocks[i].fields[field].bits; bit++, at++)
                bytes[at / 8] |= (blocks[i].fields[field].value >> bit & 1) << at % 8;
        check_block(blocks[i].format, bytes, blocks[i].texels);
        if (blocks[i].has_srgb_twin)
            check_block(blocks[i].format + 1, bytes, blocks[i].texels);
    }
}

static grebe_format_info shape_of(grebe_format format) {
    unsigned bits = is_a(format, "D16") ? 16 : format == GREBE_FORMAT_S8_UINT ? 8 : 32;
    if (format < GREBE_FORMAT_D16_UNORM)
        decode(format, texel, &bits);
    if (format < GREBE_FORMAT_BC1_UNORM)
        return (grebe_format_info){.block_bytes = bits / 8, .block_width = 1, .block_height = 1};
    bool is_half = is_a(format, "BC1") || is_a(format, "BC4") || is_a(format, "ETC2_RGB8") ||
                   is_a(format, "EAC_R11");
    grebe_format_info info = {NULL, is_half ? 8 : 16, 4, 4};
    if (is_a(format, "ASTC")) {
        char *rest = NULL;
        info.block_width = (uint32_t)strtoul(format_names[format] + strlen("ASTC_"), &rest, 10);
        info.block_height = (uint32_t)strtoul(rest + 1, NULL, 10);
    }
    return info;
}

static void the_query_gives_each_formats_name_and_block(void **state) {
    (void)state;
    for (grebe_format format = GREBE_FORMAT_R8_UNORM; format < GREBE_FORMAT_COUNT; format++) {
        grebe_format_info info = grebe_query_format(device, format);
        grebe_format_info expected = shape_of(format);
        assert_string_equal(info.name, format_names[format]);
        assert_int_equal(info.block_bytes, expected.block_bytes);
        assert_int_equal(info.block_width, expected.block_width);
        assert_int_equal(info.block_height, expected.block_height);
        assert_int_equal(info.sample_counts & 1, (info.usage & GREBE_USAGE_TARGET) != 0);
        assert_ok(grebe_texture_destroy(
            device, texture_if_allowed(format, info.block_width, GREBE_USAGE_SAMPLED)));
    }
    assert_null(grebe_query_format(device, GREBE_FORMAT_NONE).name);
    assert_int_equal(grebe_query_format(device, GREBE_FORMAT_COUNT).block_bytes, 0);
}

static void the_query_tells_what_vulkan_requires_and_forbids(void **state) {
    (void)state;
    grebe_format_info plain = grebe_query_format(device, GREBE_FORMAT_RGBA8_UNORM);
    assert_int_equal(plain.usage, GREBE_USAGE_SAMPLED | GREBE_USAGE_STORAGE | GREBE_USAGE_TARGET |
                                      GREBE_USAGE_REINTERPRET);
    assert_true(plain.filterable && plain.blendable && plain.generates_mips);
    assert_true(plain.sample_counts & 4);
    grebe_format_info integer = grebe_query_format(device, GREBE_FORMAT_RGBA8_UINT);
    assert_false(integer.blendable || integer.generates_mips);
    grebe_format_info depth = grebe_query_format(device, GREBE_FORMAT_D16_UNORM);
    assert_int_equal(depth.usage, GREBE_USAGE_SAMPLED | GREBE_USAGE_TARGET);
    assert_false(depth.generates_mips);
    assert_false(grebe_query_format(device, GREBE_FORMAT_BC7_UNORM).generates_mips);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        GPU_TEST(a_shader_reads_each_color_format),
        GPU_TEST(a_pass_clears_each_color_format),
        GPU_TEST(a_shader_stores_to_each_color_format),
        GPU_TEST(a_clear_beyond_an_integer_format_saturates),
        GPU_TEST(depth_and_stencil_formats_hold_both_aspects),
        GPU_TEST(a_shader_decodes_each_bc_format),
        GPU_TEST(the_query_gives_each_formats_name_and_block),
        GPU_TEST(the_query_tells_what_vulkan_requires_and_forbids),
    };
    return RUN_GPU_TESTS(tests);
}
