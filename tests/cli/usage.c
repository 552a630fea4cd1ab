/* Arguments, files and output, and the commands that need no host struct. */
#include "cli/program.h"

static const char scene[] =
    "struct Light { power: f32, direction: vec3f, frame: mat3x3f, on: u32 }\n"
    "struct Lights { count: u32, all: array<Light> }\n"
    "struct Flags { first: u32, lit: bool }\n"
    "@group(1) @binding(2) var<storage, read_write> lights: Lights;\n"
    "@id(7) override width = 8u;\n"
    "@compute @workgroup_size(width, 2) fn main() {}\n";

static int write_scene(void **state) {
    (void)state;
    put_file("scene.wgsl", scene);
    return 0;
}

static void every_command_has_help_with_examples(void **state) {
    (void)state;
    static const char *const commands[] = {"",        "reflect", "check", "header",
                                           "compile", "run",     "info"};
    for (size_t i = 0; i < GB_COUNT(commands); i++) {
        assert_exits(0, grebe("%s --help", commands[i]));
        assert_contains(out, "Examples:\n  grebe ");
        assert_string_equal(err, "");
    }
    assert_exits(0, grebe("--version"));
    assert_string_equal(out, "grebe " GREBE_VERSION "\n");
}

static void bad_usage_exits_with_2_and_says_why(void **state) {
    (void)state;
    static const char *const cases[][2] = {
        {"", "Usage:"},
        {"refelct", "'refelct' is not a command"},
        {"reflect", "name a WGSL or SPIR-V file"},
        {"reflect scene.wgsl --yaml", "unknown option '--yaml'"},
        {"reflect scene.wgsl -o x", "has no option --output"},
        {"reflect scene.wgsl --root", "--root needs a DIR"},
        {"reflect scene.wgsl --package noise", "NAME=DIR"},
        {"reflect absent.wgsl", "cannot read 'absent.wgsl': No such file"},
        {"reflect .", "Is a directory"},
        {"check scene.wgsl --schema a", "--struct"},
        {"check scene.wgsl --struct A", "one of --schema and --object"},
        {"check scene.wgsl --struct A --schema a --object b", "one of --schema and --object"},
        {"check scene.wgsl --struct A --struct B", "given twice"},
        {"check scene.wgsl --struct A --schema a --mode bytes", "not 'bytes'"},
        {"check scene.wgsl --struct A --schema a --host-struct B", "go with --object"},
        {"info scene.wgsl", "takes no files"},
    };
    for (size_t i = 0; i < GB_COUNT(cases); i++) {
        assert_exits(2, grebe("%s", cases[i][0]));
        assert_contains(err, cases[i][1]);
        assert_string_equal(out, "");
    }
}

static void the_byte_map_shows_padding(void **state) {
    (void)state;
    assert_exits(0, grebe("reflect scene.wgsl"));
    assert_contains(out, "struct Light (scene.wgsl): 96 bytes, align 16\n"
                         "    offset      size  member     type\n"
                         "         0         4  power      f32\n"
                         "         4        12  (padding)\n"
                         "        16        12  direction  vec3<f32>\n"
                         "        28         4  (padding)\n"
                         "        32        48  frame      mat3x3<f32>  (stride 16, with 4 of "
                         "padding in each column)\n"
                         "        80         4  on         u32\n"
                         "        84        12  (padding)\n");
    assert_contains(out, "        16       ...  all        array<Light>  (stride 96)\n");
    assert_contains(out, "struct Flags (scene.wgsl): incomplete, because ");
    assert_contains(out, "entry point main: compute, workgroup 8 x 2 x 1, root SceneRoot\n"
                         "binding lights: group 1, binding 2, writable storage, Lights\n"
                         "override width: u32, id 7, default 8\n");
}

static void json_has_bindings_overrides_and_incomplete_structs(void **state) {
    (void)state;
    assert_exits(0, grebe("reflect --json scene.wgsl"));
    json_decref(parse_output());
    assert_contains(out, "\"byteSize\": null, \"align\": null, \"complete\": false");
    assert_contains(out, "\"group\": 1, \"binding\": 2, \"kind\": \"storage\", \"writable\": true");
    assert_contains(out, "{\"name\": \"width\", \"type\": \"u32\", \"id\": 7, \"default\": 8}");
}

static void spirv_is_told_by_content_and_its_names_stay_text(void **state) {
    (void)state;
    size_t size;
    char *code = read_whole_file(shared_path("spirv/samples_render.vert.spv"), &size);
    for (size_t i = 0; i + 9 < size; i++) {
        if (memcmp(code + i, "Registers", 9) == 0)
            memcpy(code + i, (char[]){'"', '\x1b', '\xff'}, 3);
    }
    put_bytes("odd \xe9.wgsl", code, size);
    put_bytes("short.spv", code, size / 8 * 4);
    put_file("empty.spv", "");
    free(code);

    assert_exits(0, grebe("reflect --json 'odd \xe9.wgsl'"));
    json_t *reflection = parse_output();
    const json_t *first = json_array_get(json_object_get(reflection, "hostShareableLayouts"), 0);
    assert_string_equal(text_at(first, "name"), "\"\x1b\\xffisters");
    json_decref(reflection);
    assert_exits(0, grebe("reflect 'odd \xe9.wgsl'"));
    assert_null(strchr(out, '\x1b'));
    assert_exits(2, grebe("reflect short.spv"));
    assert_contains(err, "short.spv: the SPIR-V module");
    assert_exits(2, grebe("reflect empty.spv"));
}

static void imports_follow_root_and_packages_and_are_listed_once(void **state) {
    (void)state;
    assert_exits(0, shell("mkdir -p app/lib vendor"));
    put_file("app/lib/a.wgsl", "export struct A { x: f32 } override gain = 2;");
    put_file("vendor/index.wgsl", "export struct B { y: f32 }");
    put_file("one.wgsl", "import { A } from \"@/lib/a\"; import { B } from \"noise\";");
    put_file("two.wgsl", "import { A } from \"./app/lib/a.wgsl\";");
    assert_exits(0, grebe("reflect one.wgsl --root app two.wgsl --package=noise=vendor --json"));
    json_t *reflection = parse_output();
    assert_int_equal(json_array_size(json_object_get(reflection, "hostShareableLayouts")), 2);
    assert_int_equal(json_array_size(json_object_get(reflection, "overrides")), 1);
    json_decref(reflection);
}

static void a_shader_may_come_through_a_pipe(void **state) {
    (void)state;
    assert_exits(0, shell("{ head -c 200000 /dev/zero | tr '\\0' ' '; cat scene.wgsl; } | "
                          "grebe reflect /dev/stdin"));
    assert_contains(out, "entry point main");
}

static void a_full_disk_is_noticed(void **state) {
    (void)state;
    assert_exits(2, grebe("reflect scene.wgsl > /dev/full"));
    assert_contains(err, "cannot write to standard output");
    assert_exits(2, grebe("header scene.wgsl > /dev/full"));
}

static void a_failed_header_leaves_the_old_one(void **state) {
    (void)state;
    put_file("broken.wgsl", "struct {");
    assert_exits(0, shell("mkdir kept && echo old > kept/a.h"));
    assert_exits(2, grebe("header scene.wgsl broken.wgsl -o kept/a.h"));
    assert_contains(err, "broken.wgsl:1:8");
    assert_exits(2, shell("trap '' XFSZ; ulimit -f 1; grebe header scene.wgsl -o kept/a.h"));
    assert_contains(err, "cannot write 'kept/a.h': File too large");
    assert_exits(0, shell("ls kept; cat kept/a.h"));
    assert_string_equal(out, "a.h\nold\n");
    assert_exits(2, grebe("header scene.wgsl -o absent/a.h"));
    assert_exits(2, grebe("header scene.wgsl -o ./scene.wgsl"));
    assert_contains(err, "one of the shaders");
}

static void a_header_replaces_what_a_link_leads_to(void **state) {
    (void)state;
    assert_exits(0, shell("echo old > real.h && chmod 640 real.h && ln -s real.h link.h"));
    assert_exits(0, grebe("header scene.wgsl -o link.h"));
    assert_exits(0,
                 shell("test -L link.h && grebe header scene.wgsl | cmp - real.h && ls -l real.h"));
    assert_contains(out, "-rw-r-----");
}

static void info_describes_the_gpu_layer(void **state) {
    (void)state;
    assert_exits(0, grebe("info"));
#if GREBE_HAS_GPU
    assert_contains(out, "Adapters:\n  #0 ");
    assert_contains(out, "Chosen: ");
    assert_contains(out, "workgroup_memory");
    assert_contains(out, "device_budget");
    assert_exits(2, shell("GREBE_ADAPTER='no such adapter' grebe info"));
    assert_contains(out, "Adapters:\n  #0 ");
#else
    assert_contains(out, "no GPU layer");
#endif
}

static void a_header_warns_of_a_struct_that_it_leaves_out(void **state) {
    (void)state;
    put_file("typo.wgsl", "struct S { a: vec3F } struct Sound { a: f32 }");
    assert_exits(0, grebe("header typo.wgsl"));
    assert_contains(out, "typedef struct Sound");
    assert_contains(err, "warning: struct S in typo.wgsl is left out");
    assert_contains(err, "vec3F");
    assert_null(strstr(err, "Sound"));
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(every_command_has_help_with_examples),
        cmocka_unit_test(bad_usage_exits_with_2_and_says_why),
        cmocka_unit_test(the_byte_map_shows_padding),
        cmocka_unit_test(json_has_bindings_overrides_and_incomplete_structs),
        cmocka_unit_test(spirv_is_told_by_content_and_its_names_stay_text),
        cmocka_unit_test(imports_follow_root_and_packages_and_are_listed_once),
        cmocka_unit_test(a_shader_may_come_through_a_pipe),
        cmocka_unit_test(a_full_disk_is_noticed),
        cmocka_unit_test(a_failed_header_leaves_the_old_one),
        cmocka_unit_test(a_header_replaces_what_a_link_leads_to),
        cmocka_unit_test(info_describes_the_gpu_layer),
        cmocka_unit_test(a_header_warns_of_a_struct_that_it_leaves_out),
    };
    return RUN_TESTS(tests, write_scene, NULL);
}
