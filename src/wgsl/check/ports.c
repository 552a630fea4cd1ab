/* The attributes that make a member, a parameter or a result an input or an output of a stage. */
#include "base/text.h"
#include "wgsl/check/analysis.h"

#define WGSL_EXTENSION_NONE WGSL_EXTENSION_COUNT

enum {
    MOST_CLIP_DISTANCES = 8
};

static const struct {
    wgsl_word name;
    uint8_t scalar, count, input_of, output_of, extension;
} values[] = {
#define BUILTIN_VALUE(id, name, scalar, count, input_of, output_of, extension)                     \
    {name,                                                                                         \
     WGSL_##scalar,                                                                                \
     count,                                                                                        \
     WGSL_IN_##input_of,                                                                           \
     WGSL_IN_##output_of,                                                                          \
     WGSL_EXTENSION_##extension},
#include "wgsl/builtin_values.def"
};

/* Each in the order of its enum */
static const wgsl_word interpolations[] = {"flat", "linear", "perspective"};
static const wgsl_word samplings[] = {"center", "centroid", "either", "first", "sample"};
static const wgsl_word depth_modes[] = {"greater", "less"};

static int find_word(wgsl_program *program, wgsl_words words, const wgsl_node *node,
                     const char *what) {
    return gb_wgsl_expect_word(program, words, node->name, node->span, "wgsl.undeclared", what);
}

static void check_builtin(wgsl_program *program, const wgsl_node *word, wgsl_port *port) {
    port->builtin =
        (wgsl_builtin_value)find_word(program, WGSL_WORDS(values), word, "builtin value");
    const char *name = values[port->builtin].name;
    if (values[port->builtin].extension != WGSL_EXTENSION_NONE)
        gb_wgsl_require(program, values[port->builtin].extension, word->span, name);
    if (word->next && port->builtin != WGSL_VALUE_FRAG_DEPTH)
        gb_wgsl_fail(program, word->next->span, "wgsl.attribute-arguments",
                     "only frag_depth takes a second argument");
    if (word->next)
        port->depth_mode =
            (wgsl_depth_mode)find_word(program, WGSL_WORDS(depth_modes), word->next, "depth mode");

    const wgsl_type *type = port->type;
    unsigned count = values[port->builtin].count;
    const wgsl_type *wanted =
        gb_wgsl_numeric_type(program, values[port->builtin].scalar, 1, GB_MAX(count, 1));
    if (count ? type == wanted
              : type->kind == WGSL_TYPE_ARRAY && type->element == wanted && type->count > 0 &&
                    type->count <= MOST_CLIP_DISTANCES)
        return;
    gb_wgsl_fail(program, port->span, "wgsl.invalid-type", "@builtin(%s) must be %s, not '%s'",
                 name,
                 count ? gb_wgsl_type_name(program->arena, wanted) : "an array of at most 8 f32",
                 gb_wgsl_type_name(program->arena, type));
}

static void check_location(wgsl_checker *checker, const wgsl_attribute *attribute,
                           wgsl_port *port) {
    const wgsl_type *type = port->type;
    port->location = wgsl_attribute_value(checker, attribute, 0, "@location");
    if (!wgsl_is_numeric(type) || type->columns > 1 || type->scalar == WGSL_BOOL)
        gb_wgsl_fail(checker->program, port->span, "wgsl.invalid-type",
                     "a @location holds a number or a vector of numbers, not '%s'",
                     gb_wgsl_type_name(checker->program->arena, type));
}

static void check_interpolation(wgsl_program *program, const wgsl_node *word, wgsl_port *port) {
    port->interpolation =
        (wgsl_interpolation)find_word(program, WGSL_WORDS(interpolations), word, "interpolation");
    bool flat = port->interpolation == WGSL_INTERPOLATION_FLAT;
    if (!flat && wgsl_is_integer(port->type->scalar))
        gb_wgsl_fail(program, word->span, "wgsl.invalid-interpolation",
                     "an integer cannot be interpolated; use @interpolate(flat)");
    port->sampling = flat ? WGSL_SAMPLING_FIRST : WGSL_SAMPLING_CENTER;
    if (!word->next)
        return;
    port->sampling =
        (wgsl_sampling)find_word(program, WGSL_WORDS(samplings), word->next, "sampling");
    if (flat != (port->sampling == WGSL_SAMPLING_FIRST || port->sampling == WGSL_SAMPLING_EITHER))
        gb_wgsl_fail(program, word->next->span, "wgsl.invalid-interpolation",
                     "%s interpolation takes the sampling %s", word->name->text,
                     flat ? "first or either" : "center, centroid or sample");
}

static void check_blend_source(wgsl_checker *checker, const wgsl_attribute *attribute,
                               wgsl_port *port) {
    gb_wgsl_require(checker->program, WGSL_EXTENSION_DUAL_SOURCE_BLENDING, attribute->span,
                    "@blend_src");
    port->has_blend_source = true;
    port->blend_source = wgsl_attribute_value(checker, attribute, 0, "@blend_src");
    if (port->blend_source > 1)
        gb_wgsl_fail(checker->program, attribute->arguments->span, "wgsl.value-out-of-range",
                     "@blend_src must be 0 or 1");
}

static void require(wgsl_program *program, bool holds, const wgsl_attribute *attribute,
                    const char *rule) {
    if (!holds)
        gb_wgsl_fail(program, attribute->span, "wgsl.misplaced-attribute", "%s", rule);
}

bool gb_wgsl_check_port(wgsl_checker *checker, const wgsl_attribute *attributes, wgsl_port *port) {
    wgsl_program *program = checker->program;
    port->builtin = WGSL_VALUE_NONE;
    port->interpolation = WGSL_INTERPOLATION_PERSPECTIVE;
    port->sampling = WGSL_SAMPLING_CENTER;
    port->depth_mode = WGSL_DEPTH_ANY;
    const wgsl_attribute *builtin = wgsl_find_attribute(attributes, WGSL_ATTRIBUTE_BUILTIN);
    const wgsl_attribute *location = wgsl_find_attribute(attributes, WGSL_ATTRIBUTE_LOCATION);
    if (builtin)
        check_builtin(program, builtin->arguments, port);
    if (location) {
        require(program, !builtin, location, "a @builtin takes no @location");
        check_location(checker, location, port);
    }
    for (const wgsl_attribute *item = attributes; item; item = item->next) {
        if (item->kind == WGSL_ATTRIBUTE_INTERPOLATE) {
            require(program, location, item, "@interpolate needs a @location beside it");
            check_interpolation(program, item->arguments, port);
        } else if (item->kind == WGSL_ATTRIBUTE_BLEND_SRC) {
            check_blend_source(checker, item, port);
            require(program, location && port->location == 0, item,
                    "@blend_src needs @location(0) beside it");
        } else if (item->kind == WGSL_ATTRIBUTE_INVARIANT) {
            require(program, port->builtin == WGSL_VALUE_POSITION, item,
                    "@invariant applies only to @builtin(position)");
            port->invariant = true;
        }
    }
    return builtin || location;
}

void gb_wgsl_check_distinct_ports(wgsl_program *program, const wgsl_ports *ports, bool of_stage) {
    gb_map seen = {0};
    for (size_t i = 0; ports->count > 1 && i < ports->count; i++) {
        wgsl_port *port = &ports->items[i];
        if (port->builtin != WGSL_VALUE_NONE && !of_stage)
            continue;
        uint32_t key[] = {port->builtin * 2 + port->blend_source, port->location};
        void **slot = gb_map_slot(program->arena, &seen, key, sizeof key);
        const wgsl_port *earlier = *slot;
        *slot = port;
        if (!earlier)
            continue;
        const char *what =
            port->builtin == WGSL_VALUE_NONE
                ? gb_format(program->arena, "@location(%u)", (unsigned)key[1])
                : gb_format(program->arena, "@builtin(%s)", values[port->builtin].name);
        gb_wgsl_fail(program, port->span, "wgsl.repeated-location",
                     "%s is also given to '%s', at %s", what, earlier->name->text,
                     gb_wgsl_place(program, earlier->span));
    }
}

static void check_dual_sources(wgsl_program *program, const wgsl_ports *ports) {
    const wgsl_port *source = NULL;
    for (size_t i = 0; i < ports->count; i++)
        source = ports->items[i].has_blend_source ? &ports->items[i] : source;
    size_t count = 0;
    unsigned sources = 0;
    for (size_t i = 0; source && i < ports->count; i++) {
        const wgsl_port *port = &ports->items[i];
        count += port->builtin == WGSL_VALUE_NONE;
        if (port->has_blend_source && port->type == source->type)
            sources |= 1u << port->blend_source;
    }
    if (source && (count != 2 || sources != 3))
        gb_wgsl_fail(program, source->span, "wgsl.invalid-interface",
                     "dual-source blending takes just two members with a @location, of one type: "
                     "one with @blend_src(0) and one with @blend_src(1)");
}

void gb_wgsl_check_struct_ports(wgsl_checker *checker, const wgsl_declaration *declaration,
                                wgsl_ports *ports) {
    int32_t index = 0;
    for (const wgsl_declaration *item = declaration->children; item; item = item->next, index++) {
        if (!item->attributes)
            continue;
        wgsl_port port = {item->name, item->type, item->span, .member = index};
        if (gb_wgsl_check_port(checker, item->attributes, &port))
            GB_PUSH(checker->program->arena, ports, port);
    }
    check_dual_sources(checker->program, ports);
    gb_wgsl_check_distinct_ports(checker->program, ports, false);
}

void gb_wgsl_check_port_stage(wgsl_program *program, const wgsl_port *port, grebe_stage stage) {
    bool input = port->parameter;
    if (port->builtin != WGSL_VALUE_NONE) {
        unsigned stages = input ? values[port->builtin].input_of : values[port->builtin].output_of;
        if (!(stages >> stage & 1))
            gb_wgsl_fail(program, port->span, "wgsl.wrong-stage",
                         "@builtin(%s) is not an %s of a %s shader", values[port->builtin].name,
                         input ? "input" : "output", grebe_stage_name(stage));
        return;
    }
    if (stage == GREBE_STAGE_COMPUTE)
        gb_wgsl_fail(program, port->span, "wgsl.wrong-stage",
                     "a compute shader takes no @location; read data from a buffer");
    if (port->has_blend_source && (input || stage != GREBE_STAGE_FRAGMENT))
        gb_wgsl_fail(program, port->span, "wgsl.wrong-stage",
                     "@blend_src applies only to the output of a fragment shader");
    bool between_stages = input == (stage == GREBE_STAGE_FRAGMENT);
    if (between_stages && wgsl_is_integer(port->type->scalar) &&
        port->interpolation != WGSL_INTERPOLATION_FLAT)
        gb_wgsl_fail(program, port->span, "wgsl.invalid-interpolation",
                     "an integer that passes between stages needs @interpolate(flat)");
}
