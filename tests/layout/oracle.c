/* The comparison against a brute-force oracle, which paints every byte of random structs. */
#include "layout/support.h"

#include "base/text.h"
#include "layout/types.h"

enum {
    ROUNDS = 8000,
    MAX_SIZE = 2048,
    SLACK = 64, /* by which a host may run past the shader */
};

typedef struct byte {
    grebe_scalar scalar; /* none in padding */
    uint64_t place;      /* within the scalar */
    bool marked, spare, in_array, ends_element;
} byte;

static void paint(byte *bytes, const grebe_type *type, byte outer, bool is_host) {
    outer.ends_element = type->kind == GREBE_TYPE_ARRAY || type->kind == GREBE_TYPE_MATRIX;
    outer.in_array |= type->kind == GREBE_TYPE_ARRAY;
    if (is_host && type->kind == GREBE_TYPE_STRUCT)
        outer.in_array = false;
    for (uint64_t i = 0; i < type->size; i++) {
        bytes[i] = outer;
        uint64_t size = gb_scalars[type->scalar].size;
        if (size && (type->kind != GREBE_TYPE_MATRIX || i % type->stride < size * type->rows)) {
            bytes[i].scalar = outer.marked ? GREBE_SCALAR_NONE : type->scalar;
            bytes[i].place = i % size;
        }
    }
    for (uint64_t i = 0; i < type->count; i++)
        paint(bytes + i * type->stride, type->element, outer, is_host);
    for (size_t i = 0; i < type->member_count; i++) {
        byte inner = outer;
        inner.marked |= type->members[i].padding;
        inner.spare |= strcmp(type->members[i].name, "_pad") == 0;
        paint(bytes + type->members[i].offset, type->members[i].layout, inner, is_host);
    }
}

/* Rules 2, 5 and 6 */
static bool bytes_agree(const grebe_type *host_type, const grebe_type *shader_type) {
    static byte host[MAX_SIZE + SLACK], shader[MAX_SIZE + SLACK];
    size_t size = GB_MAX(host_type->size, shader_type->size);
    memset(host, 0, size * sizeof(byte));
    memset(shader, 0, size * sizeof(byte));
    paint(host, host_type, (byte){0}, true);
    paint(shader, shader_type, (byte){0}, false);
    for (size_t i = 0; i < size; i++) {
        byte h = host[i], s = shader[i];
        if (s.scalar ? !(h.scalar == s.scalar && h.place == s.place) && !(s.spare && h.marked)
                     : h.scalar && !s.ends_element && !(s.in_array && h.in_array))
            return false;
    }
    return true;
}

static bool same_shape(const grebe_type *host, const grebe_type *shader) {
    if (host->kind == GREBE_TYPE_MATRIX && shader->kind == GREBE_TYPE_ARRAY)
        return shader->count == host->columns && shader->element->kind == GREBE_TYPE_VECTOR &&
               shader->element->rows == host->rows;
    return host->kind == shader->kind && host->rows == shader->rows &&
           host->columns == shader->columns;
}

/* Rules 3 and 4, for one field and a shader struct at `base`. */
static bool field_respects_members(const grebe_member *field, const grebe_type *shader,
                                   uint64_t base) {
    int touched = 0;
    for (size_t i = 0; i < shader->member_count; i++) {
        const grebe_type *type = shader->members[i].layout;
        uint64_t start = base + shader->members[i].offset;
        if (field->offset >= start + type->size || start >= field->offset + field->size)
            continue;
        touched++;
        if (type->kind == GREBE_TYPE_STRUCT) {
            if (!field_respects_members(field, type, start))
                return false;
        } else if (field->layout->rows && field->offset == start && field->size == type->size &&
                   !same_shape(field->layout, type)) {
            return false;
        }
    }
    return touched <= 1;
}

typedef struct generator {
    gb_arena *arena;
    uint64_t random;
    GB_ARRAY(grebe_member) fields;
    uint64_t end; /* of the last field */
} generator;

static uint32_t below(generator *g, uint32_t limit) {
    return random_below(&g->random, limit);
}

static bool one_in(generator *g, uint32_t odds) {
    return below(g, odds) == 0;
}

static grebe_scalar random_scalar(generator *g) {
    static const grebe_scalar rare[] = {GREBE_SCALAR_U32, GREBE_SCALAR_F16, GREBE_SCALAR_F64};
    return one_in(g, 4) ? rare[below(g, GB_COUNT(rare))] : GREBE_SCALAR_F32;
}

static const grebe_type *array_of(generator *g, const grebe_type *element, uint64_t count,
                                  uint64_t stride) {
    grebe_type array = {.kind = GREBE_TYPE_ARRAY,
                        .size = count * stride,
                        .alignment = element->alignment,
                        .element = element,
                        .count = count,
                        .stride = stride};
    return gb_keep_type(g->arena, array);
}

static const grebe_type *random_basic(generator *g, grebe_scalar scalar) {
    uint32_t kind = below(g, 5), rows = 2 + below(g, 3), columns = 2 + below(g, 3);
    if (kind == 0)
        return gb_keep_type(g->arena, gb_matrix_type(scalar, columns, rows));
    return gb_keep_type(g->arena, kind < 3 ? gb_vector_type(scalar, rows) : gb_scalar_type(scalar));
}

static const grebe_type *random_struct(generator *g, int depth);

static const grebe_type *random_type(generator *g, int depth) {
    if (depth == 0 || one_in(g, 3))
        return random_basic(g, random_scalar(g));
    if (one_in(g, 3))
        return random_struct(g, depth - 1);
    const grebe_type *element = random_type(g, depth - 1);
    uint64_t stride = gb_align_up(element->size, one_in(g, 5) ? 16 : element->alignment);
    return array_of(g, element, 1 + below(g, 6), stride);
}

static const grebe_type *random_struct(generator *g, int depth) {
    grebe_type type = gb_struct_type("S", NULL);
    size_t count = 1 + below(g, 3);
    grebe_member *members = GB_NEW_ARRAY(g->arena, grebe_member, count);
    for (size_t i = 0; i < count; i++) {
        members[i].layout = random_type(g, depth);
        bool spare = i > 0 && members[i].layout->kind == GREBE_TYPE_SCALAR && one_in(g, 4);
        members[i].name = spare ? "_pad" : gb_format(g->arena, "m%zu", i);
        assert_true(gb_place_member(&type, members));
    }
    return gb_keep_type(g->arena, type);
}

static grebe_scalar first_scalar(const grebe_type *type) {
    while (!type->scalar)
        type = type->element ? type->element : type->members[0].layout;
    return type->scalar;
}

static bool holds_struct(const grebe_type *type) {
    return type->element ? holds_struct(type->element) : type->kind == GREBE_TYPE_STRUCT;
}

/* Another way to fill about `size` bytes with one kind of scalar. */
static const grebe_type *reshape(generator *g, grebe_scalar scalar, uint64_t size) {
    const grebe_type *element = random_basic(g, scalar);
    if (one_in(g, 3))
        element = array_of(g, element, 1 + below(g, 4), element->size);
    uint64_t stride = one_in(g, 4) ? gb_align_up(element->size, 16) : element->size;
    if (element->size > size)
        return gb_keep_type(g->arena, gb_scalar_type(scalar));
    if (element->size == size && one_in(g, 2))
        return element;
    return array_of(g, element, GB_MAX(size / stride, 1), stride);
}

/* Now and then a field is dropped, moved or marked. */
static void add_field(generator *g, const grebe_type *type, uint64_t offset, bool padding) {
    offset += one_in(g, 60) ? 2 + 2 * below(g, 2) : 0;
    if (offset < g->end || one_in(g, 60))
        return;
    const char *name = gb_format(g->arena, "f%zu", g->fields.count);
    GB_PUSH(g->arena, &g->fields,
            (grebe_member){name, type, offset, type->size, 1, padding || one_in(g, 80)});
    g->end = offset + type->size;
}

/* Adds fields, with no structs among them, that mostly do mirror `type`. */
static void flatten(generator *g, const grebe_type *type, uint64_t offset, bool spare) {
    const grebe_type *scalar = gb_keep_type(g->arena, gb_scalar_type(first_scalar(type)));
    if (one_in(g, 5)) {
        uint64_t size = type->size + (one_in(g, 8) ? 4 : 0);
        add_field(g, reshape(g, one_in(g, 20) ? random_scalar(g) : scalar->scalar, size), offset,
                  false);
    } else if (type->kind == GREBE_TYPE_STRUCT) {
        for (const grebe_member *m = type->members; m < type->members + type->member_count; m++)
            flatten(g, m->layout, offset + m->offset, m->name[0] == '_');
    } else if (type->kind == GREBE_TYPE_ARRAY && (holds_struct(type) || one_in(g, 4))) {
        for (uint64_t i = 0; i < type->count; i++)
            flatten(g, type->element, offset + i * type->stride, false);
    } else if (type->kind != GREBE_TYPE_ARRAY && one_in(g, 4)) {
        for (uint64_t at = 0; at < type->size; at += scalar->size)
            add_field(g, scalar, offset + at, false);
    } else {
        add_field(g, type, offset, spare && one_in(g, 2));
    }
    if (one_in(g, 40))
        add_field(g, scalar, g->end, one_in(g, 2));
}

static bool make_flat_host(generator *g, const grebe_type *shader, grebe_type *host) {
    g->fields.count = 0;
    g->end = 0;
    flatten(g, shader, 0, false);
    *host = gb_struct_type("H", NULL);
    host->members = g->fields.items;
    host->member_count = g->fields.count;
    uint64_t size = shader->size + (one_in(g, 10) ? 4 * below(g, 4) : 0);
    host->size = GB_MAX(g->end, size);
    bool fits = host->size == shader->size || host->size == gb_align_up(shader->size, 16);
    for (size_t i = 0; i < host->member_count; i++)
        fits &= host->members[i].padding || field_respects_members(&host->members[i], shader, 0);
    return fits;
}

/* A copy with the same structs, in which a few leaves are reshaped, dropped, marked or added. */
static const grebe_type *mutate(generator *g, const grebe_type *type) {
    grebe_type copy = *type;
    if (type->kind == GREBE_TYPE_ARRAY && holds_struct(type)) {
        copy.element = mutate(g, type->element);
    } else if (type->kind == GREBE_TYPE_STRUCT) {
        grebe_member *members = GB_NEW_ARRAY(g->arena, grebe_member, 2 * type->member_count);
        copy.members = members;
        copy.member_count = 0;
        for (size_t i = 0; i < type->member_count; i++) {
            grebe_member member = type->members[i];
            member.layout = mutate(g, member.layout);
            member.padding = one_in(g, member.name[0] == '_' ? 2 : 30);
            if (!one_in(g, 30))
                members[copy.member_count++] = member;
            uint64_t end = member.offset + member.size;
            uint64_t next = i + 1 < type->member_count ? type->members[i + 1].offset : type->size;
            const grebe_type *extra = gb_keep_type(g->arena, gb_scalar_type(GREBE_SCALAR_U8));
            if (end < next && one_in(g, 4))
                members[copy.member_count++] = (grebe_member){"x", extra, end, 1, 1, one_in(g, 2)};
        }
    } else if (one_in(g, 6)) {
        grebe_scalar scalar = one_in(g, 4) ? GREBE_SCALAR_I16 : first_scalar(type);
        const grebe_type *element = gb_keep_type(g->arena, gb_scalar_type(scalar));
        return array_of(g, element, type->size / element->size, element->size);
    }
    return gb_keep_type(g->arena, copy);
}

static bool make_nested_host(generator *g, const grebe_type *shader, grebe_type *host) {
    *host = *mutate(g, shader);
    return true;
}

/* Fills in a host, and returns whether it keeps the rules that are not about single bytes. */
typedef bool host_maker(generator *g, const grebe_type *shader, grebe_type *host);

typedef struct trial {
    host_maker *make_host;
    uint64_t seed;
    int matches, mismatches;
} trial;

static grebe_result run_round(gb_arena *arena, void *context) {
    trial *t = context;
    generator g = {arena, t->seed};
    const grebe_type *shader = random_struct(&g, 3);
    if (shader->size > MAX_SIZE)
        return GREBE_OK;
    grebe_type host;
    bool expected = t->make_host(&g, shader, &host) && bytes_agree(&host, shader);
    grebe_report *report;
    grebe_result result =
        grebe_check(&(grebe_check_desc){.host = &host, .shader = shader}, capture(&said), &report);
    if (result != (expected ? MATCH : MISMATCH))
        fail_msg("seed %llu: %s\n%s", (unsigned long long)t->seed, grebe_result_name(result),
                 report ? report->text : said.text);
    bool all_ok = true;
    for (size_t i = 0; i < report->row_count; i++)
        all_ok &= report->rows[i].status == GREBE_ROW_OK;
    assert_int_equal(all_ok, expected);
    grebe_report_destroy(report);
    t->matches += expected;
    t->mismatches += !expected;
    return GREBE_OK;
}

static void run_trial(host_maker *make_host) {
    trial t = {make_host};
    for (t.seed = 1; t.seed <= ROUNDS; t.seed++)
        assert_int_equal(gb_with_arena(NULL, run_round, &t), GREBE_OK);
    assert_true(t.matches > ROUNDS / 5 && t.mismatches > ROUNDS / 5);
}

static void flat_hosts_get_the_oracles_verdict(void **state) {
    (void)state;
    run_trial(make_flat_host);
}

static void nested_hosts_get_the_oracles_verdict(void **state) {
    (void)state;
    run_trial(make_nested_host);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(flat_hosts_get_the_oracles_verdict),
        cmocka_unit_test(nested_hosts_get_the_oracles_verdict),
    };
    return RUN_TESTS(tests, NULL, NULL);
}
