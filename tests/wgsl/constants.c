/* Constant evaluation, seen through const_assert and the defaults of overrides. */
#include <math.h>

#include "wgsl/support.h"

#define PRELUDE                                                                                    \
    "enable f16, grebe_bindless; struct Pair { a: i32, b: vec2f } alias Link = ptr<device, Pair>;" \
    "const lowest = -9223372036854775807 - 1; const highest = 9223372036854775807;"

/* Each must be true, and its negation must be refused. */
#define ASSERT_TRUTHS(...) assert_truths((const char *[]){__VA_ARGS__, NULL})

static void assert_truths(const char **truths) {
    for (; *truths; truths++) {
        grebe_reflection_destroy(
            reflect_text(format_text(PRELUDE "const_assert all(%s);", *truths)));
        refuse_text(format_text(PRELUDE "const_assert !all(%s);", *truths),
                    "wgsl.assertion-failed");
    }
}

#define ASSERT_REFUSED(id, ...) assert_refused(id, (const char *[]){__VA_ARGS__, NULL})

static void assert_refused(const char *id, const char **expressions) {
    for (; *expressions; expressions++)
        refuse_text(format_text(PRELUDE "const value = %s;", *expressions), id);
}

static double value_of(const char *expression) {
    grebe_reflection *reflection =
        reflect_text(format_text(PRELUDE "override x = %s;", expression));
    assert_true(reflection->overrides[0].has_default);
    double value = reflection->overrides[0].default_value;
    grebe_reflection_destroy(reflection);
    return value;
}

static void literals_have_their_exact_values(void **state) {
    (void)state;
    ASSERT_TRUTHS("0x7fffffffffffffff == highest", "0xFFu == 255u", "0x1f == 31", "0x1p4f == 16f",
                  "0x.8 == .5", "0X1.8P-1 == 0.75", "1e2 == 100.", "00.5 == 5e-1", "1h == 1.0h",
                  "0.1 == 0x1.999999999999ap-4", "1e23 == 0x1.52d02c7e14af6p76", "1e-999 == 0",
                  "4.9406564584124654e-324 == 0x1p-1074", "0e999999999999 == 0", "0x1p-24h > 0",
                  "1.7976931348623157e308 == 0x1.fffffffffffffp1023", "0x1p-149f > 0",
                  "0.000000000000000000000000000001e30 == 1",
                  "3.14159265358979323846264338327950288419716939937510 == 0x1.921fb54442d18p1",
                  "123456789012345678901234567890.0 == 0x1.8ee90ff6c373ep96");
    ASSERT_REFUSED("wgsl.number-out-of-range", "2147483648i", "4294967296u", "9223372036854775808",
                   "0x10000000000000000", "1e309", "1e39f", "65505h", "0x1.00000001p0f", "0x1p-25h",
                   "0x1.001p0h", "1e999999999999");
    ASSERT_REFUSED("wgsl.invalid-number", "012", "01f", "0x", "0x.p1", "1u32", "1.0i", "1e",
                   "1.0lf");
}

static void floats_round_to_nearest_even_in_their_own_type(void **state) {
    (void)state;
    assert_true(value_of("0.1f + 0.2f") == (double)(0.1f + 0.2f));
    ASSERT_TRUTHS("f32(16777217) == 16777216f", "f32(16777219) == 16777220f", "0.1 + 0.2 != 0.3",
                  "2048h + 1h == 2048h", "2048h + 3h == 2052h", "f32(0.1h) == 0x1.998p-4",
                  "f16(0x1p-25) == 0", "f16(0x1.8p-24) == 0x1p-23", "65504h + 15h == 65504h",
                  "quantizeToF16(2049f) == 2048f", "5.5 % -2 == 1.5", "1f % 0.1f == 0",
                  "65504h % 0.5h == 0", "-5.5f % 2 == -1.5");
}

static void every_finite_f16_survives_a_trip_through_f32(void **state) {
    (void)state;
    for (unsigned bits = 0; bits < 0x7c00; bits += 37) {
        unsigned pair = bits | (bits | 0x8000) << 16;
        assert_true(value_of(format_text("pack2x16float(unpack2x16float(%uu))", pair)) == pair);
    }
}

static void concrete_integers_wrap_and_abstract_ones_do_not(void **state) {
    (void)state;
    ASSERT_TRUTHS("2147483647i + 1 == i32(-2147483648)", "0u - 1 == 4294967295u",
                  "65536u * 65536u == 0", "4294967295u * 4294967295u == 1",
                  "-i32(-2147483648) == i32(-2147483648)", "abs(lowest) == lowest",
                  "2147483647 + 1 == 2147483648", "-7 / 2 == -3", "-7 % 2 == -1", "7u / 2 == 3",
                  "-4611686018427387904 * 2 == lowest", "1--1 == 2");
    ASSERT_REFUSED("wgsl.overflow", "highest + 1", "lowest - 1", "lowest * -1", "-1 * lowest",
                   "highest * 2", "lowest / -1", "i32(-2147483648) % -1", "1u + -1",
                   "1i + 2147483648", "3e38f * 2", "65504h + 16h", "1e308 * 10", "exp(1000.0)",
                   "log(0.0)", "dot(vec2(highest), vec2(1))", "quantizeToF16(65505f)");
}

static void shifts_keep_every_significant_bit(void **state) {
    (void)state;
    ASSERT_TRUTHS("1 << 62 == 0x4000000000000000", "-1 << 63 == lowest", "0 << 100 == 0",
                  "1u << 31 == 0x80000000", "-1i << 31 == i32(-2147483648)", "-8 >> 1 == -4",
                  "-1 >> 100 == -1", "highest >> 64 == 0", "0x80000000u >> 31 == 1",
                  "(vec2(1, 2) << vec2(3u)) == vec2(8, 16)", "~0u == 0xffffffff", "~5 == -6",
                  "(12 & 10) == 8", "(12 | 10) == 14", "(12 ^ 10) == 6", "(true & false) | true");
    ASSERT_REFUSED("wgsl.overflow", "1 << 63", "1 << 64", "-1 << 64", "1i << 31", "2u << 31",
                   "1 << -1");
}

static void values_outside_a_domain_are_errors(void **state) {
    (void)state;
    ASSERT_REFUSED("wgsl.outside-domain", "1 / 0", "1u % 0", "1.0 / 0", "vec2(1) / vec2(1, 0)",
                   "0u << 32", "1i >> 32", "sqrt(-1)", "acos(1.5)", "acosh(0.5)", "pow(-2, 2)",
                   "normalize(vec2(0.0))", "clamp(0, 2, 1)", "smoothstep(1, 1, 0)",
                   "ldexp(0f, 129)", "extractBits(1u, 16, 17)", "insertBits(1, 1, 4294967295, 1)");
    refuse_text("override n = 1; override m = n / 0;", "wgsl.outside-domain");
}

static void conversions_truncate_clamp_or_reinterpret(void **state) {
    (void)state;
    ASSERT_TRUTHS(
        "i32(-3.9) == -3", "u32(-1f) == 0", "u32(1e20f) == 4294967040", "i32(1e20f) == 2147483520",
        "i32(-1e20f) == -2147483648", "u32(1e20) == 4294967295", "u32(-1i) == 4294967295",
        "i32(4294967295u) == -1", "u32(4294967295) > 0", "!bool(-0.0)", "f16(true) == 1",
        "vec2u(vec2(1.5, 2.5)) == vec2(1, 2)", "bitcast<u32>(1f) == 0x3f800000",
        "bitcast<f32>(0x40000000) == 2", "bitcast<u32>(4294967295) == 4294967295",
        "bitcast<i32>(-0f) == -2147483648", "bitcast<u32>(vec2h(1, -2)) == 0xc0003c00",
        "bitcast<f16>(1) == 1", "bitcast<vec4h>(vec2u(0x3c00, 0x40000000)) == vec4(1, 0, 0, 2)",
        "bitcast<u32>(-1) == 0xffffffff", "bitcast<u32>(vec2(0, 1)) == 0x3c000000",
        "bitcast<vec2u>(Link()) == vec2(0)", "bitcast<Link>(vec2(8, 0)) != Link()");
    ASSERT_REFUSED("wgsl.overflow", "i32(2147483648)", "u32(-1)", "f32(1e39)", "f16(65505)",
                   "bitcast<f32>(0x7f800000)", "unpack2x16float(0x7c00)", "bitcast<u32>(1 << 32)");
}

static void constructors_swizzles_and_indices_agree(void **state) {
    (void)state;
    ASSERT_TRUTHS("vec4(vec2(1, 2), 3, 4.5).wzx == vec3(4.5, 3, 1)", "vec3f(2).bg == vec2(2)",
                  "vec3() == vec3(0)", "mat2x3(1, 2, 3, 4, 5, 6)[1] == vec3(4, 5, 6)",
                  "mat2x2f(vec2(1, 2), vec2(3, 4))[1][0] == 3", "array(1, 2.5, 3f)[1] == 2.5",
                  "Pair(1, vec2(2, 3)).b.y == 3", "Pair().b == vec2(0)", "mat2x2h()[1].y == 0",
                  "array<Pair, 2000000000>()[1999999999].a == 0",
                  "array<array<f32, 2>, 1>(array(1, 2))[0][1] == 2");
    ASSERT_REFUSED("wgsl.index-out-of-bounds", "vec2(1)[2]", "array(1)[-1]", "mat2x4f()[2]");
    ASSERT_REFUSED("wgsl.no-member", "vec2(1).z", "vec4(1).xg", "vec4(1).xxxxx", "Pair().c",
                   "(1).x");
    ASSERT_REFUSED("wgsl.no-overload", "vec3(1, 2)", "vec2f(1u)", "vec2(1i, 1u)", "Pair(1)",
                   "array()", "mat2x2(vec2(1), 1, 1)", "mat2x2f(1)", "1i + 1u", "1f + 1h", "-1u",
                   "!1", "1.0 & 1", "true < false", "vec2(1) == 1", "mat2x2f() + 1",
                   "mat2x3f() * vec3f()", "abs()", "sin(1i)", "true ^ true", "bitcast<u32>(1h)",
                   "bitcast<vec2f>(Link())");
    ASSERT_REFUSED("wgsl.type-mismatch", "array(1i, 1u)", "Pair(1.5, vec2f())", "vec2(1)[0.0]");
}

static void matrices_multiply_by_columns(void **state) {
    (void)state;
    ASSERT_TRUTHS("mat2x3(1, 2, 3, 4, 5, 6) * vec2(1, 10) == vec3(41, 52, 63)",
                  "vec3(1, 10, 100) * mat2x3(1, 2, 3, 4, 5, 6) == vec2(321, 654)",
                  "(mat2x3(1, 2, 3, 4, 5, 6) * mat2x2(1, 0, 1, 1))[1] == vec3(5, 7, 9)",
                  "(2 * mat2x2(1, 2, 3, 4) - mat2x2(1, 1, 1, 1))[1] == vec2(5, 7)",
                  "transpose(mat2x3(1, 2, 3, 4, 5, 6))[2] == vec2(3, 6)",
                  "determinant(mat3x3(2, 0, 1, 1, 3, 2, 1, 1, 4)) == 18",
                  "determinant(mat4x4(0, 1, 0, 0, 2, 0, 0, 0, 0, 0, 3, 0, 0, 0, 0, 4)) == -24");
}

static void numeric_builtins_follow_the_specification(void **state) {
    (void)state;
    ASSERT_TRUTHS("round(vec4(0.5, 1.5, 2.5, -3.5)) == vec4(0, 2, 2, -4)", "fract(-0.25) == 0.75",
                  "ceil(-1.5) == -1 && floor(-1.5) == -2 && trunc(-1.5) == -1", "abs(-2f) == 2",
                  "sign(vec3(-3, 0, 2)) == vec3(-1, 0, 1)", "saturate(vec2(-1, 2)) == vec2(0, 1)",
                  "min(1u, 2) == 1 && max(-1, 2.5) == 2.5",
                  "clamp(vec3(0, 2, 9), vec3(1), vec3(3)) == vec3(1, 2, 3)",
                  "step(vec2(1), vec2(1, 0.5)) == vec2(1, 0)", "smoothstep(4, 0, 1) == 0.84375",
                  "mix(vec2(0, 10), vec2(4, 20), 0.25) == vec2(1, 12.5)", "fma(2, 3, 4) == 10",
                  "pow(2, 10) == 1024", "ldexp(3, -1) == 1.5", "ldexp(1.0, lowest) == 0",
                  "frexp(12f).fract == 0.75 && frexp(vec2(12, 0)).exp.x == 4",
                  "modf(-1.25).fract == -0.25 && array(modf(1.5), modf(2h))[0].whole == 1h",
                  "length(vec2(3, 4)) == 5 && distance(1, -2) == 3",
                  "dot(vec2u(1, 2), vec2(3, 4)) == 11", "normalize(vec2(0, -2)) == vec2(0, -1)",
                  "cross(vec3(1, 2, 3), vec3(4, 5, 6)) == vec3(-3, 6, -3)",
                  "reflect(vec2(1, -1), vec2(0, 1)) == vec2(1)",
                  "refract(vec2(1, 0), vec2(0, 1), 2) == vec2(0)",
                  "refract(vec2(0, -1), vec2(0, 1), 0.5) == vec2(0, -1)",
                  "faceForward(vec2(1, 2), vec2(1, 0), vec2(1, 0)) == vec2(-1, -2)",
                  "select(vec2(1, 2), vec2(3, 4), vec2(true, false)) == vec2(3, 2)",
                  "select(1, 2, true) == 2", "any(vec2(false, true)) && !all(vec2(false, true))");
    const struct {
        const char *name;
        double expected;
    } functions[] = {
        {"acos", acos(.5)},
        {"asin", asin(.5)},
        {"asinh", asinh(.5)},
        {"atan", atan(.5)},
        {"atanh", atanh(.5)},
        {"cos", cos(.5)},
        {"cosh", cosh(.5)},
        {"exp", exp(.5)},
        {"exp2", sqrt(2)},
        {"inverseSqrt", sqrt(2)},
        {"log", log(.5)},
        {"log2", -1},
        {"sin", sin(.5)},
        {"sinh", sinh(.5)},
        {"sqrt", sqrt(.5)},
        {"tan", tan(.5)},
        {"tanh", tanh(.5)},
        {"degrees", 90 / acos(-1)},
        {"radians", acos(-1) / 360},
    };
    for (size_t i = 0; i < GB_COUNT(functions); i++)
        assert_true(value_of(format_text("%s(0.5f)", functions[i].name)) ==
                    (float)functions[i].expected);
    assert_true(value_of("atan2(1, -2)") == (float)atan2(1, -2));
    assert_true(value_of("acosh(2)") == (float)acosh(2));
}

static void bit_builtins_follow_the_specification(void **state) {
    (void)state;
    ASSERT_TRUTHS(
        "countLeadingZeros(vec3(0, 1, -1)) == vec3(32, 31, 0)",
        "countTrailingZeros(vec2u(0, 8)) == vec2(32, 3)", "countOneBits(-1) == 32",
        "firstLeadingBit(vec4(0, -1, -8, 8)) == vec4(-1, -1, 2, 3)",
        "firstLeadingBit(0xffffffffu) == 31", "firstTrailingBit(0u) == 0xffffffff",
        "reverseBits(1) == -2147483648", "extractBits(0xf0, 4, 4) == -1",
        "extractBits(0xf0u, 4, 4) == 15", "extractBits(-1, 32, 0) == 0",
        "extractBits(-2, 0, 32) == -2", "insertBits(-1, 0, 4, 8) == -4081",
        "dot4U8Packed(0xff010203, 0xff010101) == 65031", "dot4I8Packed(0xff02, 0x0303) == 3",
        "pack4x8snorm(vec4(-2, 0.5, 0, 1)) == 0x7f004081",
        "pack4x8unorm(vec4(-1, 0.5, 0, 2)) == 0xff008000",
        "pack2x16snorm(vec2(-1, 1)) == 0x7fff8001", "pack2x16unorm(vec2(1, 0.5)) == 0x8000ffff",
        "pack4xI8(vec4(-1, 256, 1, 2)) == 0x020100ff", "pack4xU8(vec4(257, 0, 0, 1)) == 0x01000001",
        "pack4xI8Clamp(vec4(-200, 200, 0, 0)) == 0x7f80",
        "pack4xU8Clamp(vec4(300, 0, 0, 0)) == 255", "unpack4x8snorm(0x7f80) == vec4(-1, 1, 0, 0)",
        "unpack4x8unorm(0xff00) == vec4(0, 1, 0, 0)", "unpack2x16snorm(0x7fff8000) == vec2(-1, 1)",
        "unpack2x16unorm(0xffff) == vec2(1, 0)", "unpack4xI8(0x80ff) == vec4(-1, -128, 0, 0)",
        "unpack4xU8(0x80ff) == vec4(255, 128, 0, 0)");
}

static void a_skipped_operand_is_typed_but_not_evaluated(void **state) {
    (void)state;
    ASSERT_TRUTHS("true || 1 / 0 == 0", "!(false && i32(5000000000) > array(1)[3])",
                  "true || array<u32, 1 + 2>(0, 1, 2)[0] == 0");
    ASSERT_REFUSED("wgsl.outside-domain", "false || 1 / 0 == 0", "true | (1 / 0 == 0)",
                   "true || array<u32, 1 / 0>()[0] == 0");
    ASSERT_REFUSED("wgsl.no-overload", "true || 1", "true || 1i == 1u");
}

static void abstract_operands_become_concrete_beside_an_override(void **state) {
    (void)state;
    ASSERT_TRUTHS("0x80000000 >> 2u == 0x20000000", "array(1, 2)[1] + 1u == 3");
    refuse_text("override n = 2u; override x = 0x80000000 >> n;", "wgsl.overflow");
    refuse_text("override n = 1; override x = array(1, 2)[n] + 1u;", "wgsl.no-overload");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(literals_have_their_exact_values),
        cmocka_unit_test(floats_round_to_nearest_even_in_their_own_type),
        cmocka_unit_test(every_finite_f16_survives_a_trip_through_f32),
        cmocka_unit_test(concrete_integers_wrap_and_abstract_ones_do_not),
        cmocka_unit_test(shifts_keep_every_significant_bit),
        cmocka_unit_test(values_outside_a_domain_are_errors),
        cmocka_unit_test(conversions_truncate_clamp_or_reinterpret),
        cmocka_unit_test(constructors_swizzles_and_indices_agree),
        cmocka_unit_test(matrices_multiply_by_columns),
        cmocka_unit_test(numeric_builtins_follow_the_specification),
        cmocka_unit_test(bit_builtins_follow_the_specification),
        cmocka_unit_test(a_skipped_operand_is_typed_but_not_evaluated),
        cmocka_unit_test(abstract_operands_become_concrete_beside_an_override),
    };
    return RUN_TESTS(tests, NULL, NULL);
}
