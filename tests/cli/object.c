/* grebe check --object, on what real compilers make of the files in fixtures/. */
#include "cli/program.h"

#define FIXTURES "\"$SOURCE/tests/cli/fixtures\""
#define CC "'" C_COMPILER "' -I\"$SOURCE/include\" "
#define CXX "'" CXX_COMPILER "' -std=c++17 "

typedef struct expectation {
    const char *shader, *host;
    int status;
    const char *part; /* of what it prints */
} expectation;

static int check(const char *object, const char *shader, const char *host) {
    return grebe("check " FIXTURES "/scene.wgsl --struct %s --object %s --host-struct '%s' 2>&1",
                 shader, object, host ? host : shader);
}

static void assert_verdicts(const char *object, const expectation *expected) {
    for (; expected->shader; expected++) {
        int status = check(object, expected->shader, expected->host);
        if (status != expected->status || (expected->part && !strstr(out, expected->part)))
            fail_msg("%s in %s exited with %d:\n%s", expected->shader, object, status, out);
    }
}

static void need(const char *command, const char *what) {
    if (shell("%s", command) != 0)
        skip_without(what);
}

static const expectation from_c[] = {
    {"Light"},
    {"Scene"},
    {"Node"},
    {"Lists"},
    {"Halves"},
    {"Frame"},
    {"Padded"},
    {"Tail"},
    {"Pair", "Local"},
    {"Padded", "Packed", 1, "shifted"},
    {"Frame", "Transposed", 1, "mat2x4"},
    {"Pair", "WithBool", 1, "'WithBool.b' holds a bool"},
    {"Pair", "WithBits", 3, "'WithBits.b' is a bit-field"},
    {"Node", "WithPointer", 3, "'WithPointer.next' is a host pointer"},
    {"Pair", "WithUnion", 3, "union of different types"},
    {"Pair", "Unused", 2, "-fno-eliminate-unused-debug-types"},
    {0},
};

static void c_is_read_from_objects_archives_and_programs(void **state) {
    (void)state;
    static const char *const builds[] = {
        "-gdwarf-4 -c -o host.o",
        "-gdwarf-5 -O2 -gz -c -o host.o",
        "-g -gsplit-dwarf -c -o host.o",
        "-g -o host.o",
        "-gdwarf-4 -fdebug-types-section -o host.o",
        "-g -c -o member.o && rm host.o && ar rc host.o member.o",
    };
    for (size_t i = 0; i < GB_COUNT(builds); i++) {
        assert_exits(0, shell(CC FIXTURES "/host.c %s", builds[i]));
        assert_verdicts("host.o", from_c);
    }
    assert_exits(
        0, grebe("check " FIXTURES "/scene.wgsl --struct Scene --object host.o --mode names"));
}

static const expectation from_cpp[] = {
    {"Light", "render::Light"},
    {"Scene"},
    {"Node"},
    {"Pair"},
    {"Frame", NULL, 2, "wrong::Frame, of 68 bytes"},
    {"Frame", "render::Frame"},
    {"Frame", "::render::Frame"},
    {"Frame", "::Frame", 2, "no struct named"},
    {"Frame", "wrong::Frame", 1},
    {"Frame", "Transposed", 1, "mat2x4"},
    {"Pair", "Virtual", 3, "virtual"},
    {0},
};

static void assert_cpp(const char *compiler) {
    if (!*GLM_INCLUDE_DIR)
        skip_without("GLM");
    assert_exits(0,
                 shell("%s -g -idirafter '" GLM_INCLUDE_DIR "' -c " FIXTURES "/host.cpp -o cpp.o",
                       compiler));
    assert_verdicts("cpp.o", from_cpp);
    assert_exits(0,
                 grebe("check " FIXTURES "/scene.wgsl --struct Scene --object cpp.o --mode names"));
}

static void cpp_is_read_with_glm_bases_and_namespaces(void **state) {
    (void)state;
    assert_cpp(CXX);
}

static void clang_is_read(void **state) {
    (void)state;
    need("clang --version && clang++ --version", "clang");
    for (int version = 4; version <= 5; version++) {
        assert_exits(
            0, shell("clang -I\"$SOURCE/include\" -gdwarf-%d -c " FIXTURES "/host.c", version));
        assert_verdicts("host.o", from_c);
    }
    assert_cpp("clang++ -std=c++17");
}

static void cglm_is_read(void **state) {
    (void)state;
    need("echo '#include <cglm/types-struct.h>' | " CC "-E -", "cglm");
    assert_exits(0, shell(CC "-g -c " FIXTURES "/cglm.c"));
    assert_verdicts("cglm.o",
                    (expectation[]){{"Light"}, {"Scene"}, {"Padded"}, {"Frame", NULL, 1}, {0}});
}

static void rust_is_read(void **state) {
    (void)state;
    need("rustc --version", "rustc");
    assert_exits(0, shell("rustc -g --crate-type lib --emit obj,link " FIXTURES "/host.rs"));
    const expectation expected[] = {
        {"Scene"},
        {"Node", "host::Node"},
        {"Pair", "Optional", 3, "enum with data"},
        {"Padded", "Reordered", 1, "shifted"},
        {0},
    };
    assert_verdicts("host.o", expected);
    assert_verdicts("libhost.rlib", expected);
}

#define NODE "struct Node { unsigned long long next, lights, values; } node;"
#define LIGHT(tail) "static struct Light { float position[3], power, color[4]" tail "; } light;"

static void pointers_lead_to_the_host_struct_of_the_same_name(void **state) {
    (void)state;
    put_file("alone.c", NODE);
    put_file("drifted.c", NODE LIGHT(", range"));
    assert_exits(0, shell(CC "-g -c alone.c drifted.c"));
    assert_exits(3, check("alone.o", "Node", NULL));
    assert_contains(out, "the host has no struct 'Light'");
    assert_exits(1, check("drifted.o", "Node", NULL));
    assert_contains(out, "range");
}

static void names_are_found_as_the_header_spells_them(void **state) {
    (void)state;
    put_file("names.wgsl", "enable grebe_bindless; struct double { a: f32 }\n"
                           "struct Gr\xc3\xb6sse { to: ptr<device, double> }");
    static const char *const prefixes[] = {"", "--prefix Gpu"};
    for (size_t i = 0; i < GB_COUNT(prefixes); i++) {
        assert_exits(0, grebe("header names.wgsl -o names.c %s", prefixes[i]));
        assert_exits(0, shell(CC "-g -fno-eliminate-unused-debug-types -c names.c"));
        assert_exits(
            0, grebe("check names.wgsl --struct Gr\xc3\xb6sse --object names.o %s", prefixes[i]));
    }
}

static void units_that_disagree_are_ambiguous(void **state) {
    (void)state;
    put_file("first.c", LIGHT(""));
    put_file("second.c", LIGHT(""));
    put_file("stale.c", LIGHT(", range"));
    assert_exits(0, shell(CC "-g -shared first.c second.c -o same.so && " CC
                             "-g -shared first.c stale.c -o mixed.so"));
    assert_exits(0, check("same.so", "Light", NULL));
    assert_exits(2, check("mixed.so", "Light", NULL));
    assert_contains(out, "32 bytes, in first.c");
    assert_contains(out, "36 bytes, in stale.c");
}

static void files_with_nothing_to_read_say_why(void **state) {
    (void)state;
    put_file("plain.c", NODE);
    assert_exits(0, shell(CC "-c plain.c && " CC "-g -c plain.c -o whole.o && "
                             "head -c 600 whole.o > cut.o"));
    assert_exits(2, check("plain.o", "Node", NULL));
    assert_contains(out, "no debug information; compile it with -g");
    assert_exits(2, check("plain.c", "Node", NULL));
    assert_contains(out, "ELF");
    assert_exits(2, check("absent.o", "Node", NULL));
    assert_contains(out, "No such file");
    assert_exits(2, check("cut.o", "Node", NULL));
}

static void headers_share_equal_structs_and_refuse_unequal_ones(void **state) {
    (void)state;
    put_file("light.wgsl", "export struct Light { a: f32 } struct All { n: u32, v: array<Light> }");
    put_file("a.wgsl", "import { Light } from \"./light\"; struct A { l: Light }");
    put_file("b.wgsl", "import { Light } from \"./light\"; struct B { l: Light }");
    put_file("copy.wgsl", "struct Light { a: f32 }");
    put_file("other.wgsl", "struct Light { a: u32 }");
    put_file("both.c", "#include \"a.h\"\n#include \"b.h\"\n#include \"copy.h\"\n"
                       "A a; B b; const grebe_layout *layout = GREBE_LAYOUT_OF(B);\n");
    assert_exits(
        0,
        shell("for name in a b copy other; do grebe header $name.wgsl -o $name.h || exit; done"));
    assert_exits(0, shell(CC "-fsyntax-only both.c && " CXX
                             "-I\"$SOURCE/include\" -fsyntax-only -x c++ both.c"));
    assert_exits(1, shell(CC "-fsyntax-only -include other.h both.c"));
    assert_contains(err, "redefinition");
}

static void a_struct_with_no_tag_has_its_typedefs_name(void **state) {
    (void)state;
    put_file("lamps.wgsl",
             "struct Lamp { a: f32, b: f32 } struct P { all: array<Lamp, 2>, one: Lamp }");
    put_file("lamps.c", "typedef struct { float a; int b; } HostLamp; typedef HostLamp Two[2];\n"
                        "typedef struct { int a; float b; } Single;\n"
                        "struct P { Two all; const Single one; } p;");
    assert_exits(0, shell(CC "-g -c lamps.c"));
    assert_exits(1, grebe("check lamps.wgsl --struct P --object lamps.o"));
    assert_contains(out, "all: array<HostLamp, 2>");
    assert_contains(out, "one: Single");
}

static void type_units_in_an_object_file_are_read_or_blamed(void **state) {
    (void)state;
    assert_exits(0, shell(CC FIXTURES "/host.c -g -fdebug-types-section -c -o units.o"));
    /* Some compilers ignore the flag in C. */
    if (check("units.o", "Light", NULL) != 0)
        assert_contains(out, "with -fdebug-types-section, check the linked program");
}

static void a_shared_struct_does_not_borrow_its_importers_wrappers(void **state) {
    (void)state;
#define ROWS "rows: ptr<device, array<array<f32, 4>>>"
#define IMPORT "enable grebe_bindless; import { Table } from \"./table\"; "
    put_file("table.wgsl", "enable grebe_bindless; export struct Table { " ROWS " }");
    put_file("a.wgsl", IMPORT "struct A { " ROWS ", table: Table }");
    put_file("b.wgsl", IMPORT "struct B { table: Table }");
    assert_exits(0, shell("grebe header a.wgsl > ab.c && grebe header b.wgsl >> ab.c"));
    assert_exits(0, shell(CC "-fsyntax-only ab.c"));
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(c_is_read_from_objects_archives_and_programs),
        cmocka_unit_test(cpp_is_read_with_glm_bases_and_namespaces),
        cmocka_unit_test(clang_is_read),
        cmocka_unit_test(cglm_is_read),
        cmocka_unit_test(rust_is_read),
        cmocka_unit_test(pointers_lead_to_the_host_struct_of_the_same_name),
        cmocka_unit_test(names_are_found_as_the_header_spells_them),
        cmocka_unit_test(units_that_disagree_are_ambiguous),
        cmocka_unit_test(files_with_nothing_to_read_say_why),
        cmocka_unit_test(headers_share_equal_structs_and_refuse_unequal_ones),
        cmocka_unit_test(a_struct_with_no_tag_has_its_typedefs_name),
        cmocka_unit_test(type_units_in_an_object_file_are_read_or_blamed),
        cmocka_unit_test(a_shared_struct_does_not_borrow_its_importers_wrappers),
    };
    return RUN_TESTS(tests, NULL, NULL);
}
