/* 2D textures, their mips, and the heap. */
#include "gpu/shaders/sample.h"

static const uint32_t red = RGBA(255, 0, 0, 255);
static const uint32_t green = RGBA(0, 255, 0, 255);
static const uint32_t blue = RGBA(0, 0, 255, 255);

/* 4x4 red, 2x2 green, 1x1 blue. */
static grebe_texture colored_mips(void) {
    grebe_texture_desc desc = {
        .format = GREBE_FORMAT_RGBA8_UNORM, .width = 4, .height = 4, .mip_count = GREBE_ALL_MIPS};
    grebe_texture texture;
    assert_ok(grebe_texture_create(device, &desc, &texture));
    for (uint32_t mip = 0; mip < 3; mip++) {
        uint32_t texels[16];
        for (size_t i = 0; i < GB_COUNT(texels); i++)
            texels[i] = (const uint32_t[]){red, green, blue}[mip];
        write_texels((grebe_region){texture, mip}, texels, sizeof texels);
    }
    return texture;
}

static void index_0_is_white_before_anything_is_created(void **state) {
    (void)state;
    assert_int_equal(sample((Probe){{0.3F, 7.0F}}), RGBA(255, 255, 255, 255));
}

static void each_mip_holds_its_own_texels(void **state) {
    (void)state;
    grebe_texture texture = colored_mips();
    grebe_texture_desc desc;
    assert_ok(grebe_query_texture(device, texture, &desc));
    assert_int_equal(desc.mip_count, 3);
    assert_picture(((grebe_region){texture, 0}), "rrrr rrrr rrrr rrrr");
    assert_picture(((grebe_region){texture, 1}), "gg gg ..");
    assert_picture(((grebe_region){texture, 2}), "b .");

    uint32_t view = view_of(texture, (grebe_view_desc){0});
    assert_int_equal(sample((Probe){.view = view, .lod = 0}), red);
    assert_int_equal(sample((Probe){.view = view, .lod = 1}), green);
    assert_int_equal(sample((Probe){.view = view, .lod = 9}), blue);
    view = view_of(texture, (grebe_view_desc){.mip = 1, .mip_count = 1});
    assert_int_equal(sample((Probe){.view = view, .lod = 0}), green);
    assert_int_equal(sample((Probe){.view = view, .lod = 9}), green);
}

static void a_region_and_a_row_pitch_place_each_texel(void **state) {
    (void)state;
    grebe_texture texture = colored_mips();
    const uint32_t rows[2][3] = {{green, blue, 0}, {blue, 0, green}};
    grebe_region region = {texture, .x = 1, .y = 2, .width = 2};
    grebe_memory back = memory_with(NULL, 32);
    grebe_commands *commands = grebe_begin(queue);
    grebe_copy_to_texture(commands, &region, grebe_scratch_copy(commands, rows, sizeof rows),
                          sizeof rows[0]);
    grebe_barrier(commands, GREBE_SYNC_COPY, GREBE_SYNC_COPY);
    grebe_copy_from_texture(commands, back.gpu, 16, &region);
    run(commands);
    assert_picture((grebe_region){texture}, "rrrr rrrr rgbr rb.r");
    const uint32_t expected[] = {green, blue, 0, 0, blue, 0, 0, 0};
    assert_memory_equal(back.cpu, expected, sizeof expected);
}

static void generated_mips_average_the_one_before(void **state) {
    (void)state;
    grebe_texture texture = colored_mips();
    const uint32_t dim = RGBA(200, 0, 40, 255);
    const uint32_t row[] = {dim, dim, 0, 0, dim, dim, 0, 0};
    write_texels((grebe_region){texture, .height = 2}, row, sizeof row);
    write_texels((grebe_region){texture, .y = 2}, row, sizeof row);
    grebe_commands *commands = grebe_begin(queue);
    grebe_generate_mips(commands, texture);
    run(commands);
    uint32_t half[4];
    uint8_t last[4];
    read_texels((grebe_region){texture, 1}, half, sizeof half);
    read_texels((grebe_region){texture, 2}, last, sizeof last);
    assert_true(half[0] == dim && half[1] == 0 && half[2] == dim && half[3] == 0);
    assert_true(last[0] == 100 && last[1] == 0 && last[2] == 20 && last[3] / 2 + last[3] % 2 == 64);
}

static void samplers_filter_and_wrap(void **state) {
    (void)state;
    grebe_texture texture = texture_2d(GREBE_FORMAT_RGBA8_UNORM, 2, 1, 0);
    write_texels((grebe_region){texture}, (const uint32_t[]){RGBA(200, 0, 0, 0), 0}, 8);
    Probe probe = {{0.375F, 0.5F}, .view = view_of(texture, (grebe_view_desc){0})};
    assert_int_equal(sample(probe), RGBA(150, 0, 0, 0));
    probe.sampler_index = sampler_of((grebe_sampler_desc){.mag_filter = GREBE_FILTER_NEAREST});
    assert_int_equal(sample(probe), RGBA(200, 0, 0, 0));
    probe.uv.x = 1.25F;
    assert_int_equal(sample(probe), RGBA(200, 0, 0, 0));
    probe.sampler_index = sampler_of((grebe_sampler_desc){.wrap_u = GREBE_WRAP_CLAMP});
    assert_int_equal(sample(probe), 0);
}

static void equal_samplers_share_an_index(void **state) {
    (void)state;
    const grebe_sampler_desc mirror = {.wrap_v = GREBE_WRAP_MIRROR};
    uint32_t index = sampler_of(mirror);
    assert_true(index != 0);
    assert_int_equal(sampler_of(mirror), index);
    assert_int_equal(sampler_of((grebe_sampler_desc){.anisotropy = 1, .min_lod = -0.0F}), 0);
    assert_true(sampler_of((grebe_sampler_desc){.wrap_w = GREBE_WRAP_MIRROR}) != index);
    assert_ok(grebe_sampler_destroy(device, index));
    assert_ok(grebe_sampler_destroy(device, index));
    assert_refused(grebe_sampler_destroy(device, index), GREBE_ERROR_INVALID_HANDLE,
                   "heap.not-live");
}

static void a_full_heap_says_so_and_reuses_released_slots(void **state) {
    (void)state;
    grebe_device *small = NULL;
    grebe_device_desc desc = {.log = fixture_log(), .view_capacity = 3, .sampler_capacity = 1};
    assert_ok(grebe_device_create(&desc, &small));
    grebe_texture texture;
    assert_ok(grebe_texture_create(
        small, &(grebe_texture_desc){.format = GREBE_FORMAT_R8_UNORM, .width = 1, .height = 1},
        &texture));
    uint32_t index[3];
    assert_ok(grebe_view_create(small, texture, NULL, &index[0]));
    assert_ok(grebe_view_create(small, texture, NULL, &index[1]));
    assert_refused(grebe_view_create(small, texture, NULL, &index[2]), GREBE_ERROR_LIMIT,
                   "heap.full");
    assert_contains(messages.text, "view_capacity");
    assert_ok(grebe_view_destroy(small, index[0]));
    assert_ok(grebe_view_create(small, texture, NULL, &index[2]));
    assert_int_equal(index[2], index[0]);
    assert_refused(grebe_sampler_create(small, &(grebe_sampler_desc){.min_lod = 1}, &index[2]),
                   GREBE_ERROR_LIMIT, "heap.full");
    grebe_device_destroy(small);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        GPU_TEST(index_0_is_white_before_anything_is_created),
        GPU_TEST(each_mip_holds_its_own_texels),
        GPU_TEST(a_region_and_a_row_pitch_place_each_texel),
        GPU_TEST(generated_mips_average_the_one_before),
        GPU_TEST(samplers_filter_and_wrap),
        GPU_TEST(equal_samplers_share_an_index),
        GPU_TEST(a_full_heap_says_so_and_reuses_released_slots),
    };
    return RUN_GPU_TESTS(tests);
}
