/* The checked tree, as a code generator sees it. */
#include "base/text.h"
#include "wgsl/shader.h"
#include "wgsl/support.h"

static void print_expression(gb_text *text, const wgsl_expression *node) {
    static const char *const kinds[] = {
        [WGSL_EXPRESSION_CONSTRUCT] = "construct", [WGSL_EXPRESSION_CONVERT] = "convert",
        [WGSL_EXPRESSION_BITCAST] = "bitcast",     [WGSL_EXPRESSION_INDEX] = "index",
        [WGSL_EXPRESSION_LOAD] = "load",           [WGSL_EXPRESSION_ADDRESS] = "address",
        [WGSL_EXPRESSION_DEREFERENCE] = "follow",  [WGSL_EXPRESSION_TARGET] = "target",
    };
    const wgsl_type *type = node->type;
    if (node->kind == WGSL_EXPRESSION_CONSTANT) {
        gb_text_format(text, "%g:%s",
                       wgsl_is_float(type->scalar) ? node->value->real
                                                   : (double)node->value->integer,
                       gb_wgsl_type_name(text->arena, type));
    } else if (node->kind == WGSL_EXPRESSION_NAME || node->kind == WGSL_EXPRESSION_CALL) {
        gb_text_add(text, node->declaration->name->text);
    } else if (node->kind == WGSL_EXPRESSION_MEMBER) {
        gb_text_format(text, "member%u", (unsigned)node->member);
    } else if (node->kind == WGSL_EXPRESSION_SWIZZLE) {
        for (unsigned i = 0; i < wgsl_stored_type(node->type)->rows; i++)
            gb_text_append(text, &"xyzw"[node->swizzle[i]], 1);
    } else {
        gb_text_add(text, node->kind == WGSL_EXPRESSION_BUILTIN
                              ? gb_wgsl_builtin_names[node->builtin]
                              : kinds[node->kind]);
    }
    for (uint32_t i = 0; i < node->operand_count; i++) {
        gb_text_add(text, i ? " " : "(");
        print_expression(text, node->operands[i]);
    }
    gb_text_add(text, node->operand_count ? ")" : "");
}

static void print_part(gb_text *text, const wgsl_expression *node) {
    gb_text_add(text, node ? " " : "");
    if (node)
        print_expression(text, node);
}

/* A statement that does not go on ends with `!`. */
static void print_actions(gb_text *text, const wgsl_action *action) {
    static const char *const kinds[] = {"block", "declare",  "assign",  "evaluate",
                                        "if",    "switch",   "case",    "loop",
                                        "break", "continue", "discard", "return"};
    gb_text_add(text, action ? " {" : "");
    for (; action; action = action->next) {
        gb_text_add(text, action->is_default ? "default" : kinds[action->kind]);
        if (action->kind == WGSL_ACTION_DECLARE)
            gb_text_format(text, " %s", action->declaration->name->text);
        for (uint32_t i = 0; i < action->selector_count; i++)
            gb_text_format(text, " %lld", (long long)action->selectors[i]);
        print_part(text, action->kind == WGSL_ACTION_ASSIGN ? action->target : NULL);
        print_part(text, action->value);
        print_actions(text, action->body);
        if (action->kind == WGSL_ACTION_IF || action->kind == WGSL_ACTION_LOOP)
            print_actions(text,
                          action->kind == WGSL_ACTION_IF ? action->otherwise : action->continuing);
        print_part(text, action->break_if);
        gb_text_add(text, action->behavior & WGSL_GOES_ON ? "" : "!");
        gb_text_add(text, action->next ? "; " : "}");
    }
}

static void compare_body(wgsl_program *program, void *expected) {
    const wgsl_shader *shader = gb_wgsl_check_shader(program);
    gb_text text = {program->arena};
    print_actions(&text, shader->all.functions.items[0]->function->actions);
    assert_string_equal(gb_text_string(&text), format_text(" {%s}", (const char *)expected));
}

static void run_on(const char *source, wgsl_program_task *task, const void *context) {
    assert_int_equal(parse_with_bodies(&(grebe_wgsl_desc){.source = source}, task, (void *)context),
                     GREBE_OK);
}

static void assert_body(const char *body, const char *expected) {
    run_on(format_text("enable grebe_bindless; struct S { a: f32, p: ptr<device, array<S>> }"
                       "var<private> v: vec3f; override o = 2u;"
                       "fn f(s: ptr<device, S>, n: u32, go: bool) { %s }",
                       body),
           compare_body, expected);
}

static void constants_are_folded_and_concrete(void **state) {
    (void)state;
    assert_body("const k = 2 * 3; let a = n + k;", "declare a +(n 6:u32)");
    assert_body("var a = sqrt(16); _ = 1 + 2;", "declare a 4:f32");
    assert_body("let a = vec3(1, 2, 3)[n];", "declare a index(1:vec3<i32> n)");
    assert_body("let a = vec2(f32(o * 2), 1);", "declare a construct(convert(*(o 2:u32)) 1:f32)");
}

static void loads_and_dereferences_are_explicit(void **state) {
    (void)state;
    assert_body("v.y = s.p[n].a;",
                "assign index(v 1:u32) load(member0(index(follow(load(member1(follow(s)))) n)))");
    assert_body("let p = &v; *p = v.zyx;", "declare p address(v); assign follow(p) zyx(load(v))");
    assert_body("v.zyx.xy *= 2;", "assign zy(v) *(target 2:f32)");
    assert_body("v.zy[n] = v.zy[1];", "assign index(v index(2:vec2<u32> n)) load(index(v 1:u32))");
}

static void every_loop_has_one_form(void **state) {
    (void)state;
    assert_body("for (var i = 0; go; i--) { continue; }",
                "block {declare i 0:i32; loop go {continue!} {assign i -(target 1:i32)}}");
    assert_body("while go {}", "loop go");
    assert_body("loop { discard; continuing { break if go; } }", "loop {discard} go");
}

static void what_cannot_be_reached_is_left_out(void **state) {
    (void)state;
    assert_body("loop { return; let a = go; continuing { break if a; } } discard;",
                "loop {return!}!");
    assert_body("if go { return; } else if go { return; } else { return; } discard;",
                "if go {return!} {if go {return!} {return!}!}!");
    assert_body("switch n { case 1, 2 { break; discard; } case 3, default { return; } }",
                "switch n {case 1 2 {break!}!; default 3 {return!}!}");
}

static void compare_roles(wgsl_program *program, void *context) {
    (void)context;
    const wgsl_shader *shader = gb_wgsl_check_shader(program);
    const wgsl_expression *call = shader->all.functions.items[0]->function->actions->value;
    assert_int_equal(wgsl_find_role(call, WGSL_ROLE_TEXTURE), 0);
    assert_int_equal(wgsl_find_role(call, WGSL_ROLE_LAYER), 3);
    assert_int_equal(wgsl_find_role(call, WGSL_ROLE_DEPTH_REFERENCE), 4);
    assert_int_equal(wgsl_find_role(call, WGSL_ROLE_OFFSET), 5);
    assert_int_equal(wgsl_find_role(call, WGSL_ROLE_LEVEL), -1);
    assert_int_equal(call->operands[4]->type->scalar, WGSL_F32);
}

static void texture_operands_have_roles(void **state) {
    (void)state;
    run_on("fn f(t: texture_depth_2d_array, s: sampler_comparison) {"
           "    _ = textureSampleCompare(t, s, vec2(0), 1, 1, vec2(2)); }",
           compare_roles, NULL);
}

static const char *names_of(wgsl_program *program, const wgsl_declarations *list) {
    gb_text text = {program->arena};
    for (size_t i = 0; i < list->count; i++)
        gb_text_format(&text, "%s%s", i ? " " : "", list->items[i]->name->text);
    return gb_text_string(&text);
}

static void compare_uses(wgsl_program *program, void *context) {
    (void)context;
    const wgsl_shader *shader = gb_wgsl_check_shader(program);
    const wgsl_entry *entry = &shader->entries.items[0];
    assert_string_equal(names_of(program, &entry->uses.functions), "leaf branch main");
    assert_string_equal(names_of(program, &entry->uses.variables), "tile seed");
    assert_string_equal(names_of(program, &entry->uses.overrides), "width base count start");
    assert_string_equal(names_of(program, &entry->declaration->function->locals), "a b");
    assert_int_equal(shader->all.overrides.count, 5);
}

static void an_entry_point_lists_what_it_uses_in_order(void **state) {
    (void)state;
    run_on("override unused = 1; override count = base * 2; override base = 4; override start = 1;"
           "override width = 8; var<workgroup> tile: array<f32, count>; var<private> seed = start;"
           "@compute @workgroup_size(width) fn main() {"
           "    var a = 1; { var b = 2; } branch(); leaf(); return; var c = 3; }"
           "fn branch() { leaf(); seed++; } fn leaf() { tile[0] = 1; } fn other() { _ = unused; }",
           compare_uses, NULL);
}

static void compare_ports(wgsl_program *program, void *context) {
    (void)context;
    const wgsl_entry *entry = &gb_wgsl_check_shader(program)->entries.items[0];
    const wgsl_port *inputs = entry->inputs.items;
    assert_string_equal(entry->declaration->function->root->name->text, "root");
    assert_int_equal(entry->inputs.count, 3);
    assert_true(inputs[0].builtin == WGSL_VALUE_POSITION && inputs[0].member == 0);
    assert_true(inputs[1].builtin == WGSL_VALUE_NONE && inputs[1].member == 1);
    assert_true(inputs[1].location == 3 && inputs[1].interpolation == WGSL_INTERPOLATION_FLAT);
    assert_int_equal(inputs[1].sampling, WGSL_SAMPLING_FIRST);
    assert_string_equal(inputs[1].parameter->name->text, "given");
    assert_true(inputs[2].member == -1 && inputs[2].sampling == WGSL_SAMPLING_CENTROID);
    assert_int_equal(entry->outputs.count, 1);
    assert_int_equal(entry->outputs.items[0].depth_mode, WGSL_DEPTH_LESS);
}

static void inputs_and_outputs_are_flattened(void **state) {
    (void)state;
    run_on("enable grebe_bindless;"
           "struct In { @builtin(position) at: vec4f, @location(1 + 2) @interpolate(flat) id: u32 }"
           "@fragment fn main(given: In, root: ptr<device, f32>,"
           "                  @location(0) @interpolate(linear, centroid) uv: vec2f)"
           "    -> @builtin(frag_depth, less) f32 { return *root; }",
           compare_ports, NULL);
}

static void compare_imported_entry(wgsl_program *program, void *context) {
    (void)context;
    const wgsl_shader *shader = gb_wgsl_check_shader(program);
    assert_int_equal(shader->entries.count, 2);
    assert_string_equal(shader->entries.items[0].name->text, "renamed");
    assert_string_equal(names_of(program, &shader->entries.items[1].uses.functions), "help main");
    assert_string_equal(names_of(program, &shader->entries.items[1].uses.variables), "sum");
}

static void bodies_see_their_own_module_and_locals_hide_namespaces(void **state) {
    (void)state;
    static const memory_file files[] = {
        {"a.wgsl",
         "import { paint as renamed } from './b'; import * as b from './b';"
         "@fragment fn main() { let sum = true; b.sum += b.help(); let b = vec2(1); _ = b.x; }"},
        {"b.wgsl", "export var<private> sum = 0; export fn help() -> i32 { return sum; }"
                   "@fragment export fn paint() {} @fragment fn hidden() {}"},
        {NULL},
    };
    grebe_wgsl_desc desc = from_memory(files);
    assert_int_equal(parse_with_bodies(&desc, compare_imported_entry, NULL), GREBE_OK);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(constants_are_folded_and_concrete),
        cmocka_unit_test(loads_and_dereferences_are_explicit),
        cmocka_unit_test(every_loop_has_one_form),
        cmocka_unit_test(what_cannot_be_reached_is_left_out),
        cmocka_unit_test(texture_operands_have_roles),
        cmocka_unit_test(an_entry_point_lists_what_it_uses_in_order),
        cmocka_unit_test(inputs_and_outputs_are_flattened),
        cmocka_unit_test(bodies_see_their_own_module_and_locals_hide_namespaces),
    };
    return RUN_TESTS(tests, NULL, NULL);
}
