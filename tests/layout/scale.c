/* Inputs on which a walk of every element, or of every path through the types, would not end. */
#include "layout/support.h"

#include "base/text.h"

static void array_lengths_cost_nothing(void **state) {
    (void)state;
    const char *vectors = "struct P { a: array<vec4f, 100000000> }";
    assert_bytes(MATCH, vectors, FIELDS(1600000000, {"a", "array<f32, 400000000>", 0, 1600000000}));
    assert_bytes(MATCH, vectors,
                 FIELDS(1600000000, {"a", "array<array<f32, 15625>, 25600>", 0, 1600000000}));
    assert_bytes(MISMATCH, vectors,
                 FIELDS(1600000000, {"a", "array<f32, 399999999>", 0, 1599999996},
                        {"last", "u32", 1599999996, 4}));
    assert_said("byte 1599999996 of the array<");
    assert_said(">: f32 in the shader, u32 in the schema");
    assert_bytes(MATCH, "struct P { a: array<array<vec3f, 9973>, 10007> }",
                 FIELDS(1596796976, {"a", "array<array<vec3f, 10007>, 9973>", 0, 1596796976}));
    assert_bytes(MATCH, "struct L { a: f32, b: u32 } struct P { l: array<L, 100000000> }",
                 SCHEMA(STRUCT("P", 800000000, {"l", "array<Two, 50000000>", 0, 800000000}),
                        STRUCT("Two", 16, {"a", "f32", 0, 4}, {"b", "u32", 4, 4},
                               {"c", "f32", 8, 4}, {"d", "u32", 12, 4})));
}

/* Returns a struct of `levels` structs, each holding `copies` of the last. */
static const grebe_type *tower(gb_arena *arena, const char *leaf, int levels, size_t copies) {
    grebe_type *type = GB_NEW(arena, grebe_type);
    assert_true(grebe_basic_type(leaf, type));
    for (int level = 0; level < levels; level++) {
        grebe_member *members = GB_NEW_ARRAY(arena, grebe_member, copies);
        for (size_t i = 0; i < copies; i++)
            members[i] = (grebe_member){i ? "b" : "a", type, i * type->size, type->size};
        grebe_type outer = {.kind = GREBE_TYPE_STRUCT,
                            .size = copies * type->size,
                            .name = gb_format(arena, "S%d", level),
                            .members = members,
                            .member_count = copies,
                            .complete = true};
        type = gb_copy(arena, &outer, sizeof outer);
    }
    return type;
}

static const grebe_type *array_of(gb_arena *arena, const grebe_type *element, uint64_t count) {
    grebe_type array = {.kind = GREBE_TYPE_ARRAY,
                        .size = element->size * count,
                        .element = element,
                        .count = count,
                        .stride = element->size};
    return gb_copy(arena, &array, sizeof array);
}

static grebe_result check_types(const grebe_type *host, const grebe_type *shader) {
    return grebe_check(&(grebe_check_desc){.host = host, .shader = shader}, capture(&said), NULL);
}

static grebe_result compare_towers(gb_arena *arena, void *context) {
    (void)context;
    const grebe_type *shader = tower(arena, "f32", 60, 2);
    assert_verdict(MATCH, check_types(tower(arena, "f32", 60, 2), shader));
    assert_verdict(MISMATCH, check_types(tower(arena, "u32", 60, 2), shader));
    assert_said("in S59.(...).a.a.a.a.a.a.a.a.a.a.a.a: struct 'S0'");

    const grebe_type *flat = array_of(arena, tower(arena, "f32", 0, 0), (uint64_t)1 << 60);
    assert_verdict(MATCH, check_types(flat, array_of(arena, shader, 1)));
    assert_verdict(MATCH, check_types(array_of(arena, shader, 1), flat));
    return GREBE_OK;
}

static void shared_structs_are_compared_once(void **state) {
    (void)state;
    IN_ARENA(compare_towers);
}

static grebe_result compare_deep_types(gb_arena *arena, void *context) {
    (void)context;
    const grebe_type *deepest = tower(arena, "f32", GREBE_MAX_NESTING, 1);
    const grebe_type *too_deep = tower(arena, "f32", 100000, 1);
    assert_verdict(MATCH, check_types(deepest, deepest));
    assert_verdict(GREBE_ERROR_LIMIT,
                   check_types(tower(arena, "f32", GREBE_MAX_NESTING + 1, 1), deepest));
    assert_verdict(GREBE_ERROR_LIMIT, check_types(too_deep, deepest));
    assert_verdict(GREBE_ERROR_LIMIT, check_types(array_of(arena, tower(arena, "f32", 0, 0), 1),
                                                  array_of(arena, too_deep, 1)));
    assert_string_equal(said.id, "layout.too-deep");

    gb_text text = {.arena = arena};
    for (int i = 0; i < 100000; i++)
        gb_text_add(&text, "array<");
    assert_bytes(GREBE_ERROR_LIMIT, "struct P { a: f32 }", FIELDS(4, {"a", text.bytes, 0, 4}));
    return GREBE_OK;
}

static void nesting_past_the_limit_is_refused(void **state) {
    (void)state;
    IN_ARENA(compare_deep_types);
}

static grebe_result compare_misaligned_towers(gb_arena *arena, void *context) {
    (void)context;
    const grebe_type *twos = tower(arena, "f32", 30, 2), *threes = tower(arena, "f32", 18, 3);
    assert_verdict(GREBE_ERROR_LIMIT, check_types(array_of(arena, twos, threes->size / 4),
                                                  array_of(arena, threes, twos->size / 4)));
    assert_string_equal(said.id, "layout.too-intricate");
    return GREBE_OK;
}

static void strides_that_never_line_up_are_refused(void **state) {
    (void)state;
    IN_ARENA(compare_misaligned_towers);
}

static grebe_result compare_chains(gb_arena *arena, void *context) {
    (void)context;
    enum {
        LINKS = 20000
    };
    gb_text wgsl = {.arena = arena};
    grebe_schema_struct *structs = GB_NEW_ARRAY(arena, grebe_schema_struct, LINKS);
    grebe_schema_field *fields = GB_NEW_ARRAY(arena, grebe_schema_field, LINKS);
    for (int i = 0; i < LINKS; i++) {
        const char *name = i ? gb_format(arena, "S%d", i) : "P";
        const char *type = i + 1 < LINKS ? gb_format(arena, "ptr<device, S%d>", i + 1) : "vec2f";
        gb_text_format(&wgsl, "struct %s { next: %s }\n", name, type);
        fields[i] = (grebe_schema_field){"next", type, 0, 8};
        structs[i] = (grebe_schema_struct){name, 8, &fields[i], 1};
    }
    assert_names(MATCH, wgsl.bytes, schema_of(structs, LINKS));
    fields[LINKS - 1].type_name = "vec2u";
    assert_bytes(MISMATCH, wgsl.bytes, schema_of(structs, LINKS));
    assert_said("->next->next: struct 'S19999'");
    return GREBE_OK;
}

static void a_chain_of_pointers_may_be_any_length(void **state) {
    (void)state;
    IN_ARENA(compare_chains);
}

/* Returns the first of `count` structs that each point to the next, and the last to the first. */
static const grebe_type *ring(gb_arena *arena, size_t count) {
    grebe_type *structs = GB_NEW_ARRAY(arena, grebe_type, count);
    for (size_t i = 0; i < count; i++) {
        grebe_type pointer = {
            .kind = GREBE_TYPE_POINTER, .size = 8, .element = &structs[(i + 1) % count]};
        grebe_member next = {"next", gb_copy(arena, &pointer, sizeof pointer), 0, 8};
        structs[i] = (grebe_type){.kind = GREBE_TYPE_STRUCT,
                                  .size = 8,
                                  .name = "Link",
                                  .members = gb_copy(arena, &next, sizeof next),
                                  .member_count = 1,
                                  .complete = true};
    }
    return structs;
}

static grebe_result compare_rings(gb_arena *arena, void *context) {
    (void)context;
    assert_verdict(MATCH, check_types(ring(arena, 1), ring(arena, 50000)));
    assert_verdict(MATCH, check_types(ring(arena, 100), ring(arena, 101)));
    assert_verdict(GREBE_ERROR_LIMIT, check_types(ring(arena, 3000), ring(arena, 3001)));
    assert_string_equal(said.id, "layout.too-intricate");
    return GREBE_OK;
}

static void rings_that_pair_every_struct_with_every_other_are_refused(void **state) {
    (void)state;
    IN_ARENA(compare_rings);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(array_lengths_cost_nothing),
        cmocka_unit_test(shared_structs_are_compared_once),
        cmocka_unit_test(nesting_past_the_limit_is_refused),
        cmocka_unit_test(strides_that_never_line_up_are_refused),
        cmocka_unit_test(a_chain_of_pointers_may_be_any_length),
        cmocka_unit_test(rings_that_pair_every_struct_with_every_other_are_refused),
    };
    return RUN_TESTS(tests, NULL, NULL);
}
