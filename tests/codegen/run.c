/* grebe run */
#include <png.h>

#include "cli/program.h"

#define assert_runs(...)                                                                           \
    do {                                                                                           \
        assert_exits(0, grebe("run " __VA_ARGS__));                                                \
        assert_string_equal(err, "");                                                              \
    } while (0)

static int write_shaders(void **state) {
    (void)state;
    put_bytes("in.bin", (uint32_t[]){1, 2, 3, 4}, 16);
    put_bytes("short.bin", "abc", 3);
    put_file("bound.wgsl",
             "@group(0) @binding(0) var<storage> src: array<u32>;\n"
             "@group(0) @binding(1) var<storage, read_write> dst: array<u32>;\n"
             "@group(0) @binding(2) var<storage, read_write> total: atomic<u32>;\n"
             "@group(0) @binding(3) var<uniform> other: vec4u;\n"
             "override factor: u32; @id(5) override width = 1;\n"
             "@compute @workgroup_size(width) fn main(@builtin(global_invocation_id) id: vec3u) {\n"
             "    dst[id.x] = src[id.x] * factor; atomicAdd(&total, 1); }\n"
             "@compute @workgroup_size(1) fn second() { _ = other; }\n");
    put_file("rooted.wgsl",
             "enable grebe_bindless; struct Link { next: ptr<device, Link> }\n"
             "struct Args { data: ptr<device, array<u32>, read_write>, count: u32, add: vec2f }\n"
             "@compute @workgroup_size(4)\n"
             "fn main(args: ptr<device, Args>, @builtin(local_invocation_index) i: u32) {\n"
             "    if i < args.count { args.data[i] += u32(args.add[i % 2]); } }\n"
             "@compute @workgroup_size(1) fn direct(p: ptr<device, array<u32>, read_write>) { p[1] "
             "= 9; }\n"
             "@compute @workgroup_size(1) fn linked(p: ptr<device, Link>) {}\n");
    put_file("members.wgsl",
             "struct Inner { b: u32, c: vec2u } struct U { a: u32, @align(16) inner: Inner }\n"
             "@group(0) @binding(0) var<uniform> u: U;\n"
             "@group(0) @binding(1) var<storage, read_write> dst: vec4u;\n"
             "@compute @workgroup_size(1) fn main() { dst = vec4u(u.a, u.inner.b, u.inner.c); }\n");
    put_file("picture.wgsl",
             "override blue = 0.0;\n"
             "@fragment fn main(@location(0) uv: vec2f) -> @location(0) vec4f {\n"
             "    return vec4f(step(vec2f(0.5), uv), blue, 1); }\n"
             "@group(0) @binding(0) var src: texture_2d<f32>;\n"
             "@group(0) @binding(1) var dst: texture_storage_2d<rgba8unorm, write>;\n"
             "@compute @workgroup_size(2) fn flip(@builtin(local_invocation_id) id: vec3u) {\n"
             "    textureStore(dst, id.xy, textureLoad(src, 1 - id.xy, 0)); }\n");
    return 0;
}

static void assert_numbers(const char *file, const char *expected) {
    assert_exits(0, shell("printf '%%s ' $(od -An -v -tu4 %s)", file));
    assert_string_equal(out, expected);
}

/* Each texel of a 2 x 2 picture is 0xAABBGGRR. */
static void assert_png(const char *file, const uint32_t expected[4]) {
    char path[1024];
    assert_exits(0, shell("printf %%s \"$PWD/%s\"", file));
    (void)snprintf(path, sizeof path, "%s", out);
    png_image image = {.version = PNG_IMAGE_VERSION};
    uint32_t texels[4];
    assert_true(png_image_begin_read_from_file(&image, path));
    assert_true(image.width == 2 && image.height == 2);
    image.format = PNG_FORMAT_RGBA;
    assert_true(png_image_finish_read(&image, NULL, texels, 0, NULL));
    assert_memory_equal(texels, expected, sizeof texels);
}

static void bindings_are_filled_from_files_and_saved(void **state) {
    (void)state;
    assert_exits(0, grebe("compile bound.wgsl --entry main -o bound.spv"));
    const char *rest = "--groups 2,3 --set factor=10 --set 5=2 --in src=in.bin --zero dst=20 "
                       "--out dst=dst.bin --out total=total.bin";
    assert_runs("bound.wgsl --entry main %s", rest);
    assert_numbers("dst.bin total.bin", "10 20 30 40 0 12 ");
    assert_exits(0, shell("rm dst.bin total.bin"));
    assert_runs("bound.spv %s", rest);
    assert_numbers("dst.bin total.bin", "10 20 30 40 0 12 ");
}

static void a_root_is_filled_member_by_member_or_whole(void **state) {
    (void)state;
    assert_runs("rooted.wgsl --entry main --in data=in.bin --set count=3 --set add=10,2e1 --out "
                "data=o.bin");
    assert_numbers("o.bin", "11 22 13 4 ");
    assert_runs("rooted.wgsl --entry direct --in root=in.bin --out root=o.bin");
    assert_numbers("o.bin", "1 9 3 4 ");
}

static void pictures_are_drawn_read_and_written(void **state) {
    (void)state;
    assert_runs("picture.wgsl --image a.png --size 2x2 --set blue=0.2");
    assert_png("a.png", (uint32_t[]){0xff330000, 0xff3300ff, 0xff33ff00, 0xff33ffff});
    assert_runs("picture.wgsl --in src=a.png --size 2x2 --out dst=b.png");
    assert_png("b.png", (uint32_t[]){0xff33ffff, 0xff33ff00, 0, 0});
}

static void what_is_missing_or_wrong_is_named(void **state) {
    (void)state;
#define BOUND "bound.wgsl --entry main --set factor=1 --out dst=never.bin "
    static const char *const cases[][2] = {
        {"bound.wgsl", "several compute entry points; choose one with --entry: 'main'"},
        {"bound.wgsl --image a.png --size 1x1", "no fragment entry point"},
        {"bound.wgsl --groups 1,0", "not '1,0'"},
        {"picture.wgsl --image a.png", "--image needs --size"},
        {"picture.wgsl --image a.png --size 4", "not '4'"},
        {"bound.wgsl --entry second", "the shader reads 'other'; give it 16 bytes"},
        {BOUND "--zero dst=4", "'src' has no size"},
        {BOUND "--in source=in.bin", "no variable 'source'; its variables and overrides are 'src'"},
        {BOUND "--in src=in.bin --zero src=4", "'src' is given twice"},
        {BOUND "--in src=absent.bin --zero dst=4", "cannot read 'absent.bin'"},
        {BOUND "--in src=short.bin --zero dst=4", "'src' is given 3 bytes, but it is array<u32>"},
        {BOUND "--in src=in.bin --zero dst=4 --set src_size=64", "is set from the size of 'src'"},
        {BOUND "--set width=wide", "takes one number"},
        {"bound.wgsl --entry main --zero src=4 --zero dst=4",
         "needs a value for the constant 'factor'"},
        {"rooted.wgsl --entry main --zero data=16 --set count=-1", "cannot hold '-1'"},
        {"rooted.wgsl --entry main --zero data=16 --set add=1", "cannot hold '1'"},
        {"rooted.wgsl --entry main --zero data=16 --set add=1,2.0f", "'2.0f' is not a number"},
        {"members.wgsl --set u.tme=1", "'u' is U, which has no member 'tme'"},
        {"members.wgsl --set u.inner=1", "name a member"},
        {"members.wgsl --set u.a=1 --set u.a=2", "'u.a' is given twice"},
        {"members.wgsl --in u.a=in.bin", "only --set takes a member"},
        {"rooted.wgsl --entry linked", "a file cannot supply the pointers"},
        {"picture.wgsl --size 2x2", "needs --in src=FILE.png"},
        {"picture.wgsl --size 2x2 --in src=in.bin", "cannot read 'in.bin' as a PNG"},
    };
    for (size_t i = 0; i < GB_COUNT(cases); i++) {
        assert_exits(2, grebe("run %s", cases[i][0]));
        assert_contains(err, cases[i][1]);
    }
    assert_exits(1, shell("test -e never.bin"));
}

static void a_structs_members_are_set_over_zeros_or_a_file(void **state) {
    (void)state;
    assert_runs("members.wgsl --set u.a=7 --set u.inner.c=8,9 --out dst=o.bin");
    assert_numbers("o.bin", "7 0 8 9 ");
    put_bytes("u.bin", (uint32_t[]){1, 0, 0, 0, 2, 0, 3, 4}, 32);
    assert_runs("members.wgsl --set u.inner.b=5 --in u=u.bin --out dst=o.bin");
    assert_numbers("o.bin", "1 5 3 4 ");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(bindings_are_filled_from_files_and_saved),
        cmocka_unit_test(a_root_is_filled_member_by_member_or_whole),
        cmocka_unit_test(pictures_are_drawn_read_and_written),
        cmocka_unit_test(what_is_missing_or_wrong_is_named),
        cmocka_unit_test(a_structs_members_are_set_over_zeros_or_a_file),
    };
    return RUN_TESTS(tests, write_shaders, NULL);
}
