/* What the checker refuses, with the id, the place and the advice of each message, and what it
 * accepts close to that. */
#include "wgsl/support.h"

/* A marked text, an id, and a part of the message. With no id, the text is valid. */
typedef const char *const rule_case[3];

static const char declarations[] =
    "struct Light { color: vec3f } struct Data { count: atomic<u32>, items: array<f32> }"
    "@group(0) @binding(0) var<storage, read_write> data: Data;"
    "@group(0) @binding(1) var<uniform> light: Light;"
    "@group(0) @binding(2) var<storage> fixed: array<f32>;"
    "@group(0) @binding(3) var image: texture_2d<f32>;"
    "@group(0) @binding(4) var ids: texture_2d<u32>;"
    "@group(0) @binding(5) var canvas: texture_storage_2d<r32float, write>;"
    "@group(0) @binding(6) var smoothly: sampler;"
    "var<workgroup> bytes: buffer<16>; var<private> total: i32; override scale = 2;"
    "fn nothing() {} @must_use fn one() -> i32 { return 1; }"
    "fn copy(to: ptr<function, i32>, source: ptr<function, i32>) { *to = *source; }";

static void assert_cases(const char *before, const char *after, const rule_case *cases,
                         size_t count) {
    for (size_t i = 0; i < count; i++) {
        const char *id = cases[i][1];
        const char *text = format_text("%s %s %s %s", before, cases[i][0], after, declarations);
        static captured messages;
        grebe_result result = check_desc(&(grebe_wgsl_desc){
            .source = id ? without_bars(text) : text, .log = capture(&messages)});
        if (strcmp(messages.id, id ? id : "") != 0)
            fail_msg("got '%s' (%s) for:\n%s", messages.id, messages.text, cases[i][0]);
        assert_int_equal(messages.count, result != GREBE_OK);
        if (id)
            assert_blames(&messages, text, cases[i][2]);
    }
}

#define ASSERT_SHADERS(cases) assert_cases("", "", cases, GB_COUNT(cases))
#define ASSERT_BODIES(cases)                                                                       \
    assert_cases("enable subgroups; fn f(x: f32, n: i32, go: bool) { var v = vec3f(); var i = 0;", \
                 "}", cases, GB_COUNT(cases))

static void names_have_scopes(void **state) {
    (void)state;
    static const rule_case cases[] = {
        {"let length_squared = 1; _ = |lenght_squared|;", "wgsl.undeclared", "'length_squared'?"},
        {"_ = |textureSampel|(image, smoothly, v.xy);", "wgsl.undeclared", "'textureSample'?"},
        {"_ = light.|colour|;", "wgsl.no-member", "'color'?"},
        {"_ = v.|xw|;", "wgsl.no-member", "'xyz', or of 'rgb'"},
        {"{ let a = 1; } _ = |a|;", "wgsl.undeclared", "'a'"},
        {"let a = |a|;", "wgsl.undeclared", "'a'"},
        {"for (; go; i = |a|) { let a = 1; }", "wgsl.undeclared", "'a'"},
        {"let |x| = 1;", "wgsl.redeclared", "shader.wgsl:1:24"},
        {"let f32 = 1; var a: |f32|;", "wgsl.wrong-kind-of-name", "is a let"},
        {"_ = |one|;", "wgsl.wrong-kind-of-name", "is a function"},
        {"_ = |x|(1);", "wgsl.wrong-kind-of-name", "is a parameter"},
        {"{ let x = x; let total = total; } total = 1;"},
        {"for (var k = 0; go; k++) { let k = 1.0; }"},
    };
    ASSERT_BODIES(cases);
}

static void types_must_agree(void **state) {
    (void)state;
    static const rule_case cases[] = {
        {"let a: u32 = |n|;", "wgsl.type-mismatch", "convert it with u32(...)"},
        {"let a = 1; let b: f32 = |a|;", "wgsl.type-mismatch", "found 'i32'"},
        {"let a: u32 = |1 << u32(n)|;", "wgsl.type-mismatch", "found 'i32'"},
        {"if |n| {}", "wgsl.type-mismatch", "'bool'"},
        {"_ = |x * n|;", "wgsl.no-overload", "convert one"},
        {"_ = |cross(v.xy, v.xy)|;", "wgsl.no-overload",
         "(vec3<T>, vec3<T>), where T is f32 or f16"},
        {"_ = |vec4f(v)|;", "wgsl.no-overload", "4 numbers of type f32"},
        {"_ = |x|[0];", "wgsl.type-mismatch", "cannot be indexed"},
        {"|v.x += v|;", "wgsl.type-mismatch", "found 'vec3<f32>'"},
        {"|v.x|++;", "wgsl.type-mismatch", "use +="},
        {"var |a|: array<f32>;", "wgsl.invalid-type", "constructible"},
        {"var<|private|> a: f32;", "wgsl.invalid-space", "outside functions"},
        {"const a = 1; let b: f32 = a; let c: vec2u = vec2(a); v *= 2; v *= mat3x3f();"},
        {"var a = array(modf(1.5), modf(x)); a[n].whole = frexp(v).fract.y;"},
        {"let t = image; _ = textureDimensions(t);"},
    };
    ASSERT_BODIES(cases);
}

static void known_operands_are_checked_beside_unknown_ones(void **state) {
    (void)state;
    static const rule_case cases[] = {
        {"_ = |n / 0|;", "wgsl.outside-domain", "division by zero"},
        {"|i %= 2 - 2|;", "wgsl.outside-domain", "division by zero"},
        {"_ = |n << 32|;", "wgsl.outside-domain", "at most 31"},
        {"_ = |clamp(x, 2, 1)|;", "wgsl.outside-domain", "clamp"},
        {"_ = |smoothstep(1, 1, x)|;", "wgsl.outside-domain", "equal"},
        {"_ = |extractBits(n, 30, 3)|;", "wgsl.outside-domain", "32 bits"},
        {"_ = |ldexp(x, 129)|;", "wgsl.outside-domain", "exponent"},
        {"|v[3]| = 1;", "wgsl.index-out-of-bounds", "'vec3<f32>'"},
        {"_ = |fixed[-1]|;", "wgsl.index-out-of-bounds", "-1"},
        {"let a = |2147483648|;", "wgsl.overflow", "i32"},
        {"const a = |scale|;", "wgsl.not-constant", "an override"},
        {"var a: array<f32, |n|>;", "wgsl.not-constant", "a run-time value"},
        {"const a = 2; const_assert |a == 3|;", "wgsl.assertion-failed", "false"},
        {"_ = x / 0; _ = n / scale; _ = false && n / 0 == 1; _ = fixed[100];"},
    };
    ASSERT_BODIES(cases);
}

static void only_memory_is_assigned_and_pointed_to(void **state) {
    (void)state;
    static const rule_case cases[] = {
        {"let a = v; |a.x| = 1;", "wgsl.not-assignable", "part of 'a', which is a let"},
        {"|x| = 1;", "wgsl.not-assignable", "a parameter; copy it"},
        {"let p = &i; |p| = 1;", "wgsl.not-assignable", "put '*'"},
        {"|v.xx| = vec2f();", "wgsl.not-assignable", "twice"},
        {"|light.color| = v;", "wgsl.read-only", "uniform"},
        {"|fixed[0]| = 1;", "wgsl.read-only", "var<storage, read_write>"},
        {"|data.count| = 1;", "wgsl.invalid-type", "atomicStore"},
        {"let a = |data.items|;", "wgsl.invalid-type", "cannot load"},
        {"_ = |&x|;", "wgsl.not-addressable", "a parameter"},
        {"_ = |&v.x|;", "wgsl.not-addressable", "part of a vector"},
        {"_ = |&image|;", "wgsl.not-addressable", "a texture"},
        {"_ = |*i|;", "wgsl.type-mismatch", "takes a pointer"},
        {"let p = &i; _ = |p + 1|;", "wgsl.no-overload", "with '*'"},
        {"var |p| = &i;", "wgsl.invalid-type", "constructible"},
        {"let p = &v; p.x = p[1]; (*p).zy += p.xx; v.xxy.yz = vec2f(); _ = &data;"},
    };
    ASSERT_BODIES(cases);
}

static void calls_match_their_functions(void **state) {
    (void)state;
    static const rule_case cases[] = {
        {"|nothing(1)|;", "wgsl.argument-count", "takes 0 arguments, not 1"},
        {"copy(|i|, &i);", "wgsl.type-mismatch", "with '&'"},
        {"_ = |nothing()|;", "wgsl.no-result", "a statement"},
        {"|one()|;", "wgsl.unused-result", "'_ ='"},
        {"|sin(x)|;", "wgsl.unused-result", "'sin'"},
        {"|i32(one())|;", "wgsl.unused-result", "'i32'"},
        {"_ = |sin<f32>|(x);", "wgsl.template-arguments", "no template list"},
        {"_ = |arrayLength(&v)|;", "wgsl.no-overload", "runtime-sized"},
        {"|atomicAdd(&data.count, n)|;", "wgsl.no-overload", "pointer to atomic<T>, T"},
        {"_ = |workgroupUniformLoad(&i)|;", "wgsl.no-overload", "workgroup memory"},
        {"_ = subgroupBroadcast(x, |n|);", "wgsl.not-constant", "broadcast"},
        {"_ = quadBroadcast(x, |4|);", "wgsl.value-out-of-range", "0 to 3"},
        {"_ = subgroupShuffle(x, |128|);", "wgsl.value-out-of-range", "0 to 127"},
        {"_ = bufferView<vec2f>(&bytes, |4|);", "wgsl.value-out-of-range", "alignment"},
        {"_ = |bufferView<vec4f>(&bytes, 16)|;", "wgsl.index-out-of-bounds", "32 bytes"},
        {"_ = bufferArrayView<array<f32>>(&bytes, 0, |6|);", "wgsl.value-out-of-range", "of 4"},
        {"_ = |bufferLength(&i)|;", "wgsl.no-overload", "bufferLength(&buffer)"},
        {"atomicAdd(&data.count, 1); _ = atomicCompareExchangeWeak(&data.count, 1, 2).exchanged;"},
    };
    ASSERT_BODIES(cases);
}

static void texture_calls_follow_their_texture(void **state) {
    (void)state;
    static const rule_case cases[] = {
        {"_ = |textureSample(image, smoothly, v)|;", "wgsl.no-overload",
         "(texture, sampler: sampler, coords: vec2<f32>, optionally offset: vec2<i32>)"},
        {"_ = |textureLoad(image, vec2(0))|;", "wgsl.no-overload", "level: i32 or unsigned"},
        {"_ = |textureSample(ids, smoothly, v.xy)|;", "wgsl.no-overload", "read with textureLoad"},
        {"_ = |textureLoad(canvas, vec2(0))|;", "wgsl.no-overload", "access mode"},
        {"_ = |textureNumLayers(image)|;", "wgsl.no-overload", "that type of texture"},
        {"_ = |textureDimensions(x)|;", "wgsl.no-overload", "needs a texture"},
        {"_ = textureSample(image, smoothly, v.xy, |vec2(n)|);", "wgsl.not-constant", "an offset"},
        {"_ = textureSample(image, smoothly, v.xy, |vec2(0, 8)|);", "wgsl.value-out-of-range",
         "-8 to 7"},
        {"_ = textureGather(|4|, ids, smoothly, v.xy);", "wgsl.value-out-of-range", "0 to 3"},
        {"textureStore(canvas, vec2u(), vec4(1)); let a: vec4u = textureLoad(ids, vec2(n), 0u);"},
    };
    ASSERT_BODIES(cases);
}

static void control_flow_is_well_formed(void **state) {
    (void)state;
    static const rule_case bodies[] = {
        {"|break|;", "wgsl.misplaced-statement", "a loop or a switch"},
        {"switch n { default { |continue|; } }", "wgsl.misplaced-statement", "in a loop"},
        {"loop { continuing { |break|; } }", "wgsl.misplaced-statement", "'break if'"},
        {"loop { break; continuing { |continue|; } }", "wgsl.misplaced-statement", "continuing"},
        {"loop { continuing { loop { |return|; } } }", "wgsl.misplaced-statement", "continuing"},
        {"|loop| { switch n { default { break; } } }", "wgsl.endless-loop", "a break"},
        {"|for| (;;) { continue; break; }", "wgsl.endless-loop", "a break"},
        {"loop { if go { continue; } let a = true; continuing { break if |a|; } }",
         "wgsl.bypassed-declaration", "skips the declaration of 'a'"},
        {"|switch| n { case 1 {} }", "wgsl.missing-default", "default {}"},
        {"switch n { default {} |case| 1, default {} }", "wgsl.repeated-case", "a default"},
        {"switch n { case 1, |3 - 2| {} default {} }", "wgsl.repeated-case", "for 1"},
        {"switch n { case |1u| {} default {} }", "wgsl.type-mismatch", "'i32'"},
        {"switch n { case |i| {} default {} }", "wgsl.not-constant", "a case"},
        {"switch |x| { default {} }", "wgsl.type-mismatch", "an integer"},
        {"return |1.0|;", "wgsl.type-mismatch", "'-> f32'"},
        {"return; let a: f32 = |n|;", "wgsl.type-mismatch", "'f32'"},
        {"loop { let a = true; while go { continue; } let b = a; continuing { break if b; } }"},
    };
    ASSERT_BODIES(bodies);
    static const rule_case shaders[] = {
        {"fn f() -> i32 { |return|; }", "wgsl.missing-return", "'i32'"},
        {"fn |f|() -> i32 { while true { return 1; } }", "wgsl.missing-return", "its end"},
        {"fn |f|() -> i32 { discard; }", "wgsl.missing-return", "its end"},
        {"fn f() -> i32 { loop { return 1; continuing { break if true; } } }"},
        {"fn f(a: bool) -> i32 { if a { return 1; } else if a { return 2; } else { return 3; } }"},
    };
    ASSERT_SHADERS(shaders);
}

static void functions_have_usable_signatures_and_no_recursion(void **state) {
    (void)state;
    static const rule_case cases[] = {
        {"fn f() { |f()|; }", "wgsl.recursion", "f -> f"},
        {"fn f() { g(); } fn g() { h(); } fn h() { |g()|; }", "wgsl.recursion", ": g -> h -> g;"},
        {"@fragment fn f() {} fn g() { |f()|; }", "wgsl.calls-entry-point", "'f'"},
        {"fn f(a: |array<f32>|) {}", "wgsl.invalid-type", "constructible"},
        {"fn f(s: sampler) -> |sampler| { return s; }", "wgsl.invalid-type", "result"},
        {"fn f(p: |ptr<storage, Data>|) {}", "wgsl.invalid-access", "read_write"},
        {"@|must_use| fn f() {}", "wgsl.misplaced-attribute", "a result"},
        {"fn f(@|location|(0) a: f32) {}", "wgsl.misplaced-attribute", "entry point"},
        {"fn f() { _ = |subgroupAdd(1)|; }", "wgsl.extension-not-enabled", "'enable subgroups;'"},
        {"const a = |dpdx|(1.0);", "wgsl.wrong-kind-of-name", "a const builtin"},
        {"fn f(p: ptr<workgroup, buffer>) { _ = bufferView<u32>(p, 16); } fn g() { f(|&bytes|); }",
         "wgsl.index-out-of-bounds", "20 bytes of 'bytes'"},
    };
    ASSERT_SHADERS(cases);
}

static void a_written_variable_is_reached_in_one_way(void **state) {
    (void)state;
    static const rule_case cases[] = {
        {"fn f() { var a = array(1, 2); let p = &a[1]; copy(&a[0], |p|); }",
         "wgsl.aliased-pointers", "into 'a'"},
        {"fn f(p: ptr<function, i32>) { copy(p, |p|); }", "wgsl.aliased-pointers", "into 'p'"},
        {"fn f() { g(|&total|); } fn g(p: ptr<private, i32>) { h(p); }"
         "fn h(p: ptr<private, i32>) { *p = k(); } fn k() -> i32 { return total; }",
         "wgsl.aliased-pointers", "by name"},
        {"fn f() { g(|&total|); } fn g(p: ptr<private, i32>) { total = *p; }",
         "wgsl.aliased-pointers", "'total'"},
        {"fn f() { g(&total, &total); } fn g(p: ptr<private, i32>, q: ptr<private, i32>) { _ = *p "
         "+ *q + total; }"},
    };
    ASSERT_SHADERS(cases);
}

static void stages_have_their_own_builtins_and_resources(void **state) {
    (void)state;
    static const rule_case cases[] = {
        {"@compute @workgroup_size(1) fn f() { g(); } fn g() { |discard|; }", "wgsl.wrong-stage",
         "only for fragment shaders, but compute entry point 'f'"},
        {"@compute @workgroup_size(1) fn f() { _ = |dpdx|(1.0); }", "wgsl.wrong-stage", "'dpdx'"},
        {"@fragment fn f() { |workgroupBarrier|(); }", "wgsl.wrong-stage", "compute shaders"},
        {"@fragment fn f() { _ = &|bytes|; }", "wgsl.wrong-stage", "workgroup variable"},
        {"@vertex fn f() -> @builtin(position) vec4f { return vec4(|data|.items[0]); }",
         "wgsl.wrong-stage", "writable resource 'data'"},
        {"@group(0) @binding(6) var other: sampler; @group(0) @binding(6) var |third|: sampler;"
         "@fragment fn f() { _ = other; _ = third; }",
         "wgsl.repeated-binding", "'third' and 'other'"},
        {"var<immediate> a: u32; var<immediate> |b|: u32; @fragment fn f() { _ = a + b; }",
         "wgsl.repeated-binding", "var<immediate>"},
        {"@compute @workgroup_size(65536, |65536|) fn f() {}", "wgsl.value-out-of-range", "2^32"},
        {"enable subgroup_size_control; @compute @workgroup_size(6) @subgroup_size(|6|) fn f() {}",
         "wgsl.value-out-of-range", "power of two"},
        {"@group(0) @binding(6) var other: sampler; @fragment fn f() { _ = other; }"
         "@fragment fn g() { _ = smoothly; } fn unused() { discard; workgroupBarrier(); }"},
    };
    ASSERT_SHADERS(cases);
}

static void inputs_and_outputs_are_described(void **state) {
    (void)state;
    static const rule_case cases[] = {
        {"@fragment fn f(|a|: f32) {}", "wgsl.missing-attribute", "@builtin or @location"},
        {"struct S { |a|: f32, @location(0) b: f32 } @fragment fn f(s: S) {}",
         "wgsl.missing-attribute", "'a'"},
        {"@fragment fn f() -> |f32| { return 1; }", "wgsl.missing-attribute", "the result"},
        {"@fragment fn f(@builtin(|positon|) a: vec4f) {}", "wgsl.undeclared", "'position'?"},
        {"@fragment fn f(@builtin(position) |a|: vec3f) {}", "wgsl.invalid-type", "vec4<f32>"},
        {"@fragment fn f(@location(0) |a|: bool) {}", "wgsl.invalid-type", "numbers"},
        {"@fragment fn f(@builtin(vertex_index) |a|: u32) {}", "wgsl.wrong-stage", "not an input"},
        {"@compute @workgroup_size(1) fn f(@location(0) |a|: u32) {}", "wgsl.wrong-stage",
         "buffer"},
        {"@compute @workgroup_size(1) fn f() -> |u32| { return 1; }", "wgsl.invalid-interface",
         "no result"},
        {"@vertex fn |f|() {}", "wgsl.invalid-interface", "@builtin(position)"},
        {"struct S { @location(1) a: f32, @location(1) |b|: f32 }", "wgsl.repeated-location",
         "'a'"},
        {"@fragment fn f(@builtin(position) a: vec4f, @builtin(position) |b|: vec4f) {}",
         "wgsl.repeated-location", "@builtin(position)"},
        {"@fragment fn f(@location(0) |a|: u32) {}", "wgsl.invalid-interpolation", "(flat)"},
        {"struct S { @location(0) @interpolate(|linear|) a: u32 }", "wgsl.invalid-interpolation",
         "(flat)"},
        {"struct S { @location(0) @interpolate(flat, |center|) a: f32 }",
         "wgsl.invalid-interpolation", "first or either"},
        {"struct S { @|interpolate|(flat) a: f32 }", "wgsl.misplaced-attribute", "@location"},
        {"struct S { @|invariant| a: vec4f }", "wgsl.misplaced-attribute", "position"},
        {"struct S { @builtin(position, |less|) a: vec4f }", "wgsl.attribute-arguments",
         "frag_depth"},
        {"struct S { @builtin(|primitive_index|) a: u32 }", "wgsl.extension-not-enabled",
         "'enable primitive_index;'"},
        {"enable clip_distances; struct S { @builtin(clip_distances) |a|: array<f32, 9> }",
         "wgsl.invalid-type", "at most 8"},
        {"enable dual_source_blending; struct S { @location(0) @blend_src(0) |a|: f32 }",
         "wgsl.invalid-interface", "@blend_src(1)"},
        {"@vertex fn f(@location(0) a: u32) -> @invariant @builtin(position) vec4f { return "
         "vec4f(); }"},
    };
    ASSERT_SHADERS(cases);
}

static void device_pointers_are_values(void **state) {
    (void)state;
    static const rule_case cases[] = {
        {"var p = root; while p != Link() { p = p.next; } p = first(root); var two = array(p, p);"},
        {"root.out[1].y = root.next.next.value; root.out[2].xy += vec2(1); swap(root.out, "
         "root.out);"},
        {"let a: ptr<device, vec3f, read_write> = &root.out[3]; let b: ptr<device, f32> = "
         "&root.value;"},
        {"let a: vec2u = bitcast<vec2u>(root); _ = *bitcast<ptr<device, f32>>(a + vec2(4, 0));"},
        {"atomicAdd(root.counter, 1); atomicMax(&*root.counter, 2); let copy = *root;"},
        {"_ = textureSampleLevel(getResource<texture_2d<f32>>(1), getResource<sampler>(total), "
         "vec2(0), 0);"},
        {"|root.value| = 1;", "wgsl.read-only", "ptr<device, T, read_write>"},
        {"_ = root == |null|;", "wgsl.undeclared", "ptr<device, T>()"},
        {"_ = |root + 1|;", "wgsl.no-overload", "index it"},
        {"_ = |root < root|;", "wgsl.no-overload", "compare"},
        {"_ = |root == root.out|;", "wgsl.no-overload", "of one type"},
        {"_ = |root|[1];", "wgsl.type-mismatch", "'Node' cannot be indexed"},
        {"_ = |*root.out|;", "wgsl.invalid-type", "cannot load"},
        {"_ = |arrayLength(root.out)|;", "wgsl.no-overload", "keep a count"},
        {"_ = |atomicLoad(bitcast<ptr<device, atomic<u32>>>(root))|;", "wgsl.no-overload",
         "writable"},
        {"let a: ptr<device, f32> = |root|;", "wgsl.type-mismatch", "bitcast"},
        {"_ = |bitcast<vec2f>(root)|;", "wgsl.no-overload", "cannot bitcast"},
        {"_ = |bitcast<vec2u>(&total)|;", "wgsl.no-overload", "cannot bitcast"},
        {"_ = |getResource<f32>(0)|;", "wgsl.no-overload", "texture or sampler"},
        {"_ = getResource<sampler>(|-1|);", "wgsl.value-out-of-range", "a heap index"},
    };
    assert_cases("enable grebe_bindless; alias Link = ptr<device, Node>;"
                 "alias Out = ptr<device, array<vec3f>, read_write>;"
                 "struct Node { next: Link, value: f32, out: Out,"
                 "              counter: ptr<device, atomic<u32>, read_write> }"
                 "fn first(node: Link) -> Link { return node.next; }"
                 "fn swap(a: Out, b: Out) { a[0] = b[1]; }"
                 "@compute @workgroup_size(1) fn main(root: Link) {",
                 "}", cases, GB_COUNT(cases));
    static const rule_case shaders[] = {
        {"fn f() { _ = |getResource<sampler>(0)|; }", "wgsl.extension-not-enabled",
         "grebe_bindless"},
        {"enable grebe_bindless; @fragment fn f(@|location|(0) p: ptr<device, f32>) {}",
         "wgsl.misplaced-attribute", "root"},
        {"enable grebe_bindless; alias P = |ptr<device, bool>|;", "wgsl.invalid-type",
         "host-shareable"},
    };
    ASSERT_SHADERS(shaders);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(names_have_scopes),
        cmocka_unit_test(types_must_agree),
        cmocka_unit_test(known_operands_are_checked_beside_unknown_ones),
        cmocka_unit_test(only_memory_is_assigned_and_pointed_to),
        cmocka_unit_test(calls_match_their_functions),
        cmocka_unit_test(texture_calls_follow_their_texture),
        cmocka_unit_test(control_flow_is_well_formed),
        cmocka_unit_test(functions_have_usable_signatures_and_no_recursion),
        cmocka_unit_test(a_written_variable_is_reached_in_one_way),
        cmocka_unit_test(stages_have_their_own_builtins_and_resources),
        cmocka_unit_test(inputs_and_outputs_are_described),
        cmocka_unit_test(device_pointers_are_values),
    };
    return RUN_TESTS(tests, NULL, NULL);
}
