/* Copies of any region in every direction, beside a model on the CPU; and mip generation. */
#include "gpu/numbered.h"

/* A mip, or memory, as rows of blocks. A block is a texel unless the format is compressed. */
typedef struct grid {
    grebe_region region; /* its texture and mip */
    grebe_vec3u texels, blocks;
    uint8_t bytes[MOST_TEXELS * 16];
} grid;

typedef struct model {
    grebe_format_info format;
    uint64_t random;
    grid grids[32];
    uint32_t count;
} model;

static uint32_t blocks_in(uint32_t texels, uint32_t block) {
    return (texels + block - 1) / block;
}

static void fill_randomly(model *all, uint8_t *bytes, size_t size) {
    for (size_t i = 0; i < size; i++)
        bytes[i] = (uint8_t)random_next(&all->random);
}

static void add_texture(model *all, grebe_texture_desc desc) {
    grebe_texture texture = texture_of(desc);
    for (uint32_t mip = 0; mip < desc_of(texture).mip_count; mip++) {
        grid *added = &all->grids[all->count++];
        grebe_vec3u size = size_of_mip(texture, mip);
        *added = (grid){{.texture = texture, .mip = mip},
                        size,
                        {blocks_in(size.x, all->format.block_width),
                         blocks_in(size.y, all->format.block_height), size.z}};
        fill_randomly(all, added->bytes, sizeof added->bytes);
        write_texels(added->region, added->bytes, sizeof added->bytes);
    }
}

static grebe_vec3u random_corner(model *all, const grid *in, grebe_vec3u size) {
    return (grebe_vec3u){random_below(&all->random, in->blocks.x - size.x + 1),
                         random_below(&all->random, in->blocks.y - size.y + 1),
                         random_below(&all->random, in->blocks.z - size.z + 1)};
}

static grebe_vec3u random_size(model *all, const grid *a, const grid *b) {
    return (grebe_vec3u){1 + random_below(&all->random, GB_MIN(a->blocks.x, b->blocks.x)),
                         1 + random_below(&all->random, GB_MIN(a->blocks.y, b->blocks.y)),
                         1 + random_below(&all->random, GB_MIN(a->blocks.z, b->blocks.z))};
}

static grebe_region region_of(const model *all, const grid *in, grebe_vec3u at, grebe_vec3u size) {
    grebe_region region = in->region;
    region.x = at.x * all->format.block_width;
    region.y = at.y * all->format.block_height;
    region.z = at.z;
    region.width = GB_MIN(size.x * all->format.block_width, in->texels.x - region.x);
    region.height = GB_MIN(size.y * all->format.block_height, in->texels.y - region.y);
    region.depth = size.z;
    return region;
}

/* Says "all the rest" wherever that means the same. */
static grebe_region abbreviated(grebe_region region, const grid *in) {
    region.width *= region.x + region.width != in->texels.x;
    region.height *= region.y + region.height != in->texels.y;
    region.depth *= region.z + region.depth != in->texels.z;
    return region;
}

static size_t offset_of(const model *all, const grid *in, grebe_vec3u at, uint32_t y, uint32_t z) {
    return (((size_t)(at.z + z) * in->blocks.y + at.y + y) * in->blocks.x + at.x) *
           all->format.block_bytes;
}

static void copy_in_model(const model *all, grid *to, grebe_vec3u to_at, const grid *from,
                          grebe_vec3u from_at, grebe_vec3u size) {
    for (uint32_t z = 0; z < size.z; z++)
        for (uint32_t y = 0; y < size.y; y++)
            memcpy(to->bytes + offset_of(all, to, to_at, y, z),
                   from->bytes + offset_of(all, from, from_at, y, z),
                   (size_t)size.x * all->format.block_bytes);
}

static grid *random_grid(model *all) {
    return &all->grids[random_below(&all->random, all->count)];
}

static void run_on(grebe_queue_kind kind, grebe_commands *commands) {
    assert_ok(grebe_wait(device, submit_to(kind, commands, (grebe_point){0}), GREBE_FOREVER));
}

static void copy_with_memory(model *all, grebe_queue_kind kind, bool to_texture) {
    static grid rows;
    grid *mip = random_grid(all);
    grebe_vec3u size = random_size(all, mip, mip);
    grebe_vec3u at = random_corner(all, mip, size);
    grebe_region region = abbreviated(region_of(all, mip, at, size), mip);
    uint32_t gap = random_below(&all->random, 3);
    uint32_t pitch = gap ? (size.x + gap - 1) * all->format.block_bytes : 0;
    rows.blocks = (grebe_vec3u){size.x + (gap ? gap - 1 : 0), size.y, size.z};
    size_t length = offset_of(all, &rows, (grebe_vec3u){0}, 0, size.z);
    fill_randomly(all, rows.bytes, length);

    uint32_t skip = GB_MAX(all->format.block_bytes, kind == GREBE_QUEUE_COPY ? 4 : 1);
    grebe_memory memory = memory_with(NULL, skip + length);
    memcpy((char *)memory.cpu + skip, rows.bytes, length);
    grebe_commands *commands = grebe_begin(grebe_device_queue(device, kind));
    if (to_texture) {
        grebe_copy_to_texture(commands, &region, memory.gpu + skip, pitch);
        copy_in_model(all, mip, at, &rows, (grebe_vec3u){0}, size);
    } else {
        grebe_copy_from_texture(commands, memory.gpu + skip, pitch, &region);
        copy_in_model(all, &rows, (grebe_vec3u){0}, mip, at, size);
    }
    run_on(kind, commands);
    assert_memory_equal((char *)memory.cpu + skip, rows.bytes, length);
    assert_ok(grebe_free(device, memory.gpu));
}

static bool is_1d(const grid *mip) {
    return desc_of(mip->region.texture).shape == GREBE_SHAPE_1D;
}

/* Returns false if the two regions that it draws cannot be copied between. */
static bool copy_between_textures(model *all, grebe_queue_kind kind) {
    grid *to = random_grid(all);
    const grid *from = random_grid(all);
    grebe_vec3u size = random_size(all, to, from);
    grebe_vec3u to_at = random_corner(all, to, size);
    grebe_vec3u from_at = random_corner(all, from, size);
    grebe_region destination = region_of(all, to, to_at, size);
    grebe_region source = region_of(all, from, from_at, size);
    if (to == from || is_1d(to) != is_1d(from) || destination.width != source.width ||
        destination.height != source.height)
        return false;
    if (random_below(&all->random, 2))
        destination.width = destination.height = destination.depth = 0;
    source = abbreviated(source, from);
    grebe_commands *commands = grebe_begin(grebe_device_queue(device, kind));
    grebe_copy_texture(commands, &destination, &source);
    run_on(kind, commands);
    copy_in_model(all, to, to_at, from, from_at, size);
    return true;
}

static void check_random_copies(grebe_format format) {
    static model all;
    all = (model){grebe_query_format(device, format), format};
    bool is_compressed = all.format.block_width > 1;
    for (grebe_texture_shape shape = 0; shape <= GREBE_SHAPE_CUBE_ARRAY; shape++) {
        grebe_texture_desc desc = every_shape[shape];
        desc.format = format;
        if (!is_compressed || (shape != GREBE_SHAPE_1D && shape != GREBE_SHAPE_3D))
            add_texture(&all, desc);
    }
    for (uint32_t step = 0; step < 60; step++) {
        grebe_queue_kind kind = (grebe_queue_kind)(step % 3);
        copy_with_memory(&all, kind, true);
        copy_with_memory(&all, kind, false);
        while (!copy_between_textures(&all, kind))
            continue;
    }
    for (const grid *mip = all.grids; mip < all.grids + all.count; mip++) {
        uint8_t bytes[sizeof mip->bytes];
        read_texels(mip->region, bytes, sizeof bytes);
        assert_memory_equal(bytes, mip->bytes,
                            offset_of(&all, mip, (grebe_vec3u){0}, 0, mip->blocks.z));
    }
}

static void random_copies_on_each_queue_agree_with_the_model(void **state) {
    (void)state;
    check_random_copies(GREBE_FORMAT_R8_UINT);
    check_random_copies(GREBE_FORMAT_RGBA16_UINT);
    if (grebe_query_format(device, GREBE_FORMAT_BC1_UNORM).usage)
        check_random_copies(GREBE_FORMAT_BC1_UNORM);
}

static void run_copy(grebe_region destination, grebe_region source) {
    grebe_commands *commands = grebe_begin(queue);
    grebe_copy_texture(commands, &destination, &source);
    run(commands);
}

static void a_copy_stays_within_a_mip_or_crosses_to_srgb(void **state) {
    (void)state;
    grebe_texture texture = numbered_texture(GREBE_SHAPE_2D, 0);
    run_copy((grebe_region){texture, .x = 4, .y = 2}, (grebe_region){texture, 0, 3, 2, 0, 1, 1});
    assert_only_changed((grebe_region){texture, 0, 4, 2, 0, 1, 1, 1}, RGBA(3, 2, 0, 0));

    grebe_region srgb = {texture_2d(GREBE_FORMAT_RGBA8_SRGB, 1, 1, 0)};
    run_copy(srgb, (grebe_region){texture, .x = 7, .y = 5});
    uint32_t texel = 0;
    read_texels(srgb, &texel, sizeof texel);
    assert_int_equal(texel, RGBA(7, 5, 0, 0));
}

static void a_copy_takes_depth_and_stencil_together(void **state) {
    (void)state;
    grebe_region from = {texture_2d(GREBE_FORMAT_D32_FLOAT_S8_UINT, 1, 1, GREBE_USAGE_TARGET)};
    grebe_region to = {texture_2d(GREBE_FORMAT_D32_FLOAT_S8_UINT, 1, 1, 0)};
    run_empty_pass((grebe_pass_desc){.depth = {from.texture, .clear = 0.25F, .stencil_clear = 9}});
    run_copy(to, from);
    float depth = 0;
    uint8_t stencil = 0;
    read_texels(to, &depth, sizeof depth);
    to.aspect = GREBE_ASPECT_STENCIL;
    read_texels(to, &stencil, 1);
    assert_true(depth == 0.25F && stencil == 9);
    assert_list_fails("copy.aspect", grebe_copy_texture(commands, &to, &from));
    assert_list_fails("copy.aspect", grebe_copy_texture(commands, &from, &to));
}

static void generate_mips(grebe_texture texture) {
    grebe_commands *commands = grebe_begin(queue);
    grebe_generate_mips(commands, texture);
    run(commands);
}

/* The first mip is a ramp along each axis, so each later texel is the ramp at its own centre. */
static float ramp(grebe_vec3u size, uint32_t index) {
    uint32_t row = index / size.x;
    uint32_t slice = row / size.y;
    return ((float)(index % size.x) + 0.5F) / (float)size.x +
           ((float)(row % size.y) + 0.5F) / (float)size.y * 2 +
           ((float)slice + 0.5F) / (float)size.z * 4;
}

static void mips_are_generated_for_every_layer_and_through_slices(void **state) {
    (void)state;
    for (grebe_texture_shape shape = 0; shape <= GREBE_SHAPE_CUBE_ARRAY; shape++) {
        grebe_texture_desc desc = every_shape[shape];
        desc.format = GREBE_FORMAT_R16_FLOAT;
        desc.mip_count = GREBE_ALL_MIPS;
        grebe_texture texture = texture_of(desc);
        grebe_half texels[MOST_TEXELS];
        for (uint32_t i = 0; i < MOST_TEXELS; i++)
            texels[i] = grebe_half_from_float(ramp(size_of_mip(texture, 0), i));
        write_texels((grebe_region){texture}, texels, sizeof texels);
        generate_mips(texture);
        for (uint32_t mip = 0; mip < desc_of(texture).mip_count; mip++) {
            grebe_vec3u size = size_of_mip(texture, mip);
            read_texels((grebe_region){texture, mip}, texels, sizeof texels);
            for (uint32_t i = 0; i < size.x * size.y * size.z; i++)
                assert_float_equal(grebe_half_to_float(texels[i]), ramp(size, i), 0.02);
        }
    }
}

static void srgb_mips_average_light_and_not_bytes(void **state) {
    (void)state;
    grebe_texture texture = texture_of((grebe_texture_desc){
        .format = GREBE_FORMAT_RGBA8_SRGB, .width = 2, .height = 1, .mip_count = 2});
    write_texels((grebe_region){texture}, (const uint32_t[]){UINT32_MAX, 0}, 8);
    generate_mips(texture);
    uint8_t texel[4];
    read_texels((grebe_region){texture, 1}, texel, sizeof texel);
    assert_true(abs(texel[0] - 188) <= 1 && abs(texel[3] - 128) <= 1);
}

static void an_impossible_copy_fails_its_list(void **state) {
    (void)state;
    const grebe_format rgba = GREBE_FORMAT_RGBA8_UNORM;
    grebe_address address = memory_with(NULL, 4096).gpu;
    grebe_texture plain = texture_2d(rgba, 8, 8, 0);
    grebe_texture other = texture_2d(rgba, 8, 8, 0);
    grebe_texture integers = texture_2d(GREBE_FORMAT_R32_UINT, 8, 8, 0);
    grebe_texture line = numbered_texture(GREBE_SHAPE_1D, 0);
    grebe_texture samples = texture_of((grebe_texture_desc){
        .format = rgba, .width = 8, .height = 8, .sample_count = 4, .usage = GREBE_USAGE_TARGET});
    const struct {
        grebe_region to, from;
        const char *id;
    } cases[] = {
        {{plain}, {integers}, "copy.textures"},
        {{plain}, {samples}, "copy.textures"},
        {{plain}, {line}, "copy.textures"},
        {{plain, .width = 3}, {other}, "copy.size"},
        {{plain, .x = 1}, {other}, "region.bounds"},
        {{plain}, {other, .z = 1}, "region.bounds"},
        {{plain, .x = 1}, {plain, .width = 2}, "copy.overlap"},
        {{plain}, {other, .aspect = GREBE_ASPECT_STENCIL}, "region.aspect"},
    };
    for (size_t i = 0; i < GB_COUNT(cases); i++)
        assert_list_fails(cases[i].id, grebe_copy_texture(commands, &cases[i].to, &cases[i].from));
    assert_list_fails("copy.samples",
                      grebe_copy_from_texture(commands, address, 0, &(grebe_region){samples}));
    assert_list_fails("address.misaligned",
                      grebe_copy_from_texture(commands, address + 2, 0, &(grebe_region){plain}));
    assert_list_fails("mips.format", grebe_generate_mips(commands, integers));
    if (grebe_query_format(device, GREBE_FORMAT_BC1_UNORM).usage) {
        grebe_region cut = {texture_2d(GREBE_FORMAT_BC1_UNORM, 8, 8, 0), .width = 6};
        assert_list_fails("region.bounds", grebe_copy_to_texture(commands, &cut, address, 0));
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        GPU_TEST(random_copies_on_each_queue_agree_with_the_model),
        GPU_TEST(a_copy_stays_within_a_mip_or_crosses_to_srgb),
        GPU_TEST(a_copy_takes_depth_and_stencil_together),
        GPU_TEST(mips_are_generated_for_every_layer_and_through_slices),
        GPU_TEST(srgb_mips_average_light_and_not_bytes),
        GPU_TEST(an_impossible_copy_fails_its_list),
    };
    return RUN_GPU_TESTS(tests);
}
