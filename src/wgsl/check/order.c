/* Ordering declarations so that each follows those it uses. The search keeps its own stack, since
 * a chain of declarations may be as long as the source. */
#include "base/text.h"
#include "wgsl/scope.h"

/* Behind a device pointer a type need only be named, which a struct is before its members are
 * checked. That is how a struct can point to itself, even through an alias. */
typedef enum type_need {
    NAMED,
    COMPLETE,
} type_need;

typedef enum visit {
    UNSEEN,
    ACTIVE,
    DONE,
} visit;

typedef struct step {
    wgsl_declaration *declaration;
    wgsl_span use;
    type_need need;
    bool expanded;
} step;

typedef struct order_search {
    wgsl_program *program;
    const wgsl_module *module;
    GB_ARRAY(step) stack;
} order_search;

static void push(order_search *search, wgsl_declaration *declaration, type_need need,
                 wgsl_span use) {
    if (declaration->kind == WGSL_DECLARATION_NAMESPACE ||
        (declaration->kind == WGSL_DECLARATION_STRUCT && need == NAMED))
        return;
    if (declaration->kind != WGSL_DECLARATION_ALIAS)
        need = COMPLETE;
    if (declaration->visits[need] != DONE)
        GB_PUSH(search->program->arena, &search->stack, (step){declaration, use, need});
}

static bool is_device_pointer(const order_search *search, const wgsl_node *node) {
    wgsl_meaning first = gb_wgsl_look_up(search->program, search->module, node->arguments);
    return first.kind == WGSL_MEANS_SPACE && first.index == WGSL_SPACE_DEVICE;
}

static void push_uses(order_search *search, const wgsl_node *node, type_need need);

static void push_list(order_search *search, const wgsl_node *node, type_need need) {
    for (; node; node = node->next)
        push_uses(search, node, need);
}

static void push_uses(order_search *search, const wgsl_node *node, type_need need) {
    if (node->kind == WGSL_NODE_LITERAL)
        return;
    if (node->kind == WGSL_NODE_NAME || gb_wgsl_find_namespace(search->module, node)) {
        wgsl_meaning meaning = gb_wgsl_look_up(search->program, search->module, node);
        if (meaning.declaration)
            push(search, meaning.declaration, need, node->span);
        if (node->arguments)
            push_list(search, node->arguments, is_device_pointer(search, node) ? NAMED : need);
        return;
    }
    push_uses(search, node->left, COMPLETE);
    push_list(search, node->right, COMPLETE);
}

static void push_attributes(order_search *search, const wgsl_attribute *attribute) {
    for (; attribute; attribute = attribute->next) {
        if (attribute->kind != WGSL_ATTRIBUTE_BUILTIN &&
            attribute->kind != WGSL_ATTRIBUTE_INTERPOLATE)
            push_list(search, attribute->arguments, COMPLETE);
    }
}

static void expand(order_search *search, wgsl_declaration *declaration, type_need need) {
    search->module = declaration->module;
    push_attributes(search, declaration->attributes);
    push_list(search, declaration->type_syntax, need);
    if (declaration->kind == WGSL_DECLARATION_FUNCTION)
        push_attributes(search, declaration->function->result_attributes);
    if (declaration->kind == WGSL_DECLARATION_FUNCTION ||
        declaration->kind == WGSL_DECLARATION_STRUCT) {
        for (wgsl_declaration *child = declaration->children; child; child = child->next)
            expand(search, child, COMPLETE);
    } else {
        push_list(search, declaration->initializer, COMPLETE);
    }
    if (declaration->kind == WGSL_DECLARATION_ALIAS && need == COMPLETE)
        push(search, declaration, NAMED, declaration->span);
}

const char *gb_wgsl_cycle_text(wgsl_program *program, const wgsl_declarations *path,
                               const wgsl_declaration *again) {
    enum {
        MOST_SHOWN = 16
    };
    gb_text chain = {program->arena};
    size_t shown = 0;
    for (size_t i = 0; i < path->count && shown <= MOST_SHOWN; i++) {
        if (shown > 0 || path->items[i] == again)
            gb_text_format(&chain, "%s -> ",
                           shown++ < MOST_SHOWN ? path->items[i]->name->text : "...");
    }
    gb_text_add(&chain, again->name->text);
    return gb_text_string(&chain);
}

/* The expanded steps on the stack are the path to `again`, which is on top. */
static _Noreturn void refuse_cycle(const order_search *search, step again) {
    wgsl_declarations path = {0};
    for (size_t i = 0; i < search->stack.count; i++) {
        const step *at = &search->stack.items[i];
        if (at->expanded && (path.count == 0 || path.items[path.count - 1] != at->declaration))
            GB_PUSH(search->program->arena, &path, at->declaration);
    }
    gb_wgsl_fail(search->program, again.use, "wgsl.declaration-cycle", "'%s' depends on itself: %s",
                 again.declaration->name->text,
                 gb_wgsl_cycle_text(search->program, &path, again.declaration));
}

static void drain(order_search *search) {
    while (search->stack.count > 0) {
        step *top = &search->stack.items[search->stack.count - 1];
        wgsl_declaration *declaration = top->declaration;
        uint8_t *state = &declaration->visits[top->need];
        if (*state == UNSEEN) {
            *state = ACTIVE;
            top->expanded = true;
            expand(search, declaration, top->need);
            continue;
        }
        if (*state == ACTIVE && !top->expanded)
            refuse_cycle(search, *top);
        /* An alias is checked as soon as its type can be named. */
        bool checked_here = declaration->kind != WGSL_DECLARATION_ALIAS || top->need == NAMED;
        if (top->expanded && checked_here)
            GB_PUSH(search->program->arena, &search->program->ordered, declaration);
        *state = DONE;
        search->stack.count--;
    }
}

void gb_wgsl_order_declarations(wgsl_program *program) {
    order_search state = {program};
    for (size_t i = 0; i < program->modules.count; i++) {
        wgsl_declaration *declaration = program->modules.items[i]->declarations;
        for (; declaration; declaration = declaration->next) {
            push(&state, declaration, COMPLETE, declaration->span);
            drain(&state);
        }
    }
}
