/* Control flow, and the behaviour analysis that finds how each statement can be left. */
#include "wgsl/check/analysis.h"

static wgsl_action *check_statement(wgsl_checker *checker, const wgsl_statement *statement);

static wgsl_expression *check_condition(wgsl_checker *checker, const wgsl_node *node) {
    return gb_wgsl_convert(checker, gb_wgsl_check_expression(checker, node),
                           wgsl_scalar_type(checker->program, WGSL_BOOL));
}

/* Checks statements in the current scope, up to any `break if`. Returns their behaviour. */
static unsigned check_list(wgsl_checker *checker, const wgsl_statement *statement,
                           wgsl_action **link) {
    wgsl_declarations *locals = &checker->analysis->current->function->locals;
    unsigned behavior = WGSL_GOES_ON;
    for (; statement && statement->kind != WGSL_STATEMENT_BREAK_IF; statement = statement->next) {
        size_t local_count = locals->count;
        wgsl_action *action = check_statement(checker, statement);
        if (!(behavior & WGSL_GOES_ON)) {
            locals->count = local_count;
        } else if (action) {
            behavior = (behavior & ~(unsigned)WGSL_GOES_ON) | action->behavior;
            *link = action;
            link = &action->next;
        }
    }
    return behavior;
}

static unsigned check_block(wgsl_checker *checker, const wgsl_statement *first,
                            wgsl_action **link) {
    wgsl_scope outer = gb_wgsl_open_scope(checker->analysis);
    unsigned behavior = check_list(checker, first, link);
    gb_wgsl_close_scope(checker->analysis, outer);
    return behavior;
}

static wgsl_action *check_if(wgsl_checker *checker, const wgsl_statement *statement) {
    wgsl_action *room[8];
    GB_ARRAY(wgsl_action *) chain = {room, 0, GB_COUNT(room)};
    for (; statement && statement->kind == WGSL_STATEMENT_IF; statement = statement->otherwise) {
        wgsl_action *action = wgsl_new_action(checker, WGSL_ACTION_IF, statement->span);
        action->value = check_condition(checker, statement->value);
        action->behavior = (uint8_t)check_block(checker, statement->body, &action->body);
        GB_PUSH(checker->program->arena, &chain, action);
    }
    wgsl_action *rest = NULL;
    unsigned behavior = statement ? check_block(checker, statement->body, &rest) : WGSL_GOES_ON;
    while (chain.count > 0) {
        wgsl_action *action = chain.items[--chain.count];
        action->otherwise = rest;
        behavior = action->behavior |= (uint8_t)behavior;
        rest = action;
    }
    return rest;
}

/* What follows a loop or a switch is reached by the breaks within it. */
static uint8_t after_breaks(unsigned behavior) {
    return (uint8_t)(behavior & WGSL_BREAKS ? (behavior ^ WGSL_BREAKS) | WGSL_GOES_ON : behavior);
}

typedef GB_ARRAY(wgsl_expression *) expression_list;

/* Returns the selectors of all cases, and converts them and `*value` to one type. */
static expression_list check_selectors(wgsl_checker *checker, const wgsl_statement *statement,
                                       wgsl_expression **value) {
    wgsl_program *program = checker->program;
    gb_wgsl_require_integer(checker, *value, WGSL_PHASE_RUNTIME, INT64_MIN, "a switch's value");
    wgsl_scalar scalar = (*value)->type->scalar;
    expression_list selectors = {0};
    for (const wgsl_statement *clause = statement->body; clause; clause = clause->next) {
        for (const wgsl_node *node = clause->value; node; node = node->next) {
            wgsl_expression *selector = gb_wgsl_check_expression(checker, node);
            gb_wgsl_require_integer(checker, selector, WGSL_PHASE_CONST, INT64_MIN, "a case");
            scalar = scalar == WGSL_ABSTRACT_INT ? selector->type->scalar : scalar;
            GB_PUSH(program->arena, &selectors, selector);
        }
    }
    wgsl_type *type = wgsl_scalar_type(program, scalar == WGSL_U32 ? WGSL_U32 : WGSL_I32);
    *value = gb_wgsl_convert(checker, *value, type);
    gb_map seen = {0};
    for (size_t i = 0; i < selectors.count; i++) {
        wgsl_expression *selector = gb_wgsl_convert(checker, selectors.items[i], type);
        void **slot = gb_map_slot(program->arena, &seen, selector->value, sizeof(int64_t));
        const wgsl_expression *earlier = *slot;
        if (earlier)
            gb_wgsl_fail(program, selector->span, "wgsl.repeated-case",
                         "there is already a case for %lld, at %s",
                         (long long)selector->value->integer,
                         gb_wgsl_place(program, earlier->span));
        *slot = selectors.items[i] = selector;
    }
    return selectors;
}

/* Makes the cases of a switch, without their bodies. */
static GB_NOINLINE void check_cases(wgsl_checker *checker, const wgsl_statement *statement,
                                    wgsl_action *action) {
    wgsl_program *program = checker->program;
    expression_list selectors = check_selectors(checker, statement, &action->value);
    int64_t *values = GB_NEW_ARRAY(program->arena, int64_t, selectors.count + 1);
    for (size_t i = 0; i < selectors.count; i++)
        values[i] = selectors.items[i]->value->integer;
    wgsl_action **link = &action->body;
    bool has_default = false;
    for (const wgsl_statement *clause = statement->body; clause; clause = clause->next) {
        if (has_default && clause->is_default)
            gb_wgsl_fail(program, clause->span, "wgsl.repeated-case",
                         "this switch already has a default");
        has_default |= clause->is_default;
        wgsl_action *made = *link = wgsl_new_action(checker, WGSL_ACTION_CASE, clause->span);
        link = &made->next;
        made->is_default = clause->is_default;
        made->selectors = values;
        for (const wgsl_node *node = clause->value; node; node = node->next)
            made->selector_count++;
        values += made->selector_count;
    }
    if (!has_default)
        gb_wgsl_fail(program, statement->span, "wgsl.missing-default",
                     "a switch needs a default; add 'default {}'");
}

static wgsl_action *check_switch(wgsl_checker *checker, const wgsl_statement *statement) {
    wgsl_analysis *analysis = checker->analysis;
    wgsl_action *action = wgsl_new_action(checker, WGSL_ACTION_SWITCH, statement->span);
    action->value = gb_wgsl_check_expression(checker, statement->value);
    check_cases(checker, statement, action);
    wgsl_surroundings outer = analysis->around;
    analysis->around.of_break = WGSL_IN_BODY;
    unsigned behavior = 0;
    const wgsl_statement *clause = statement->body;
    for (wgsl_action *made = action->body; made; made = made->next, clause = clause->next)
        behavior |= made->behavior = (uint8_t)check_block(checker, clause->body, &made->body);
    analysis->around = outer;
    action->behavior = after_breaks(behavior);
    return action;
}

/* Marks what the current scope declares after a continue, which its continuing block cannot use. */
static void mark_bypassed(wgsl_analysis *analysis, const wgsl_statement *first_continue) {
    const wgsl_program *program = analysis->program;
    for (size_t i = program->locals.count; first_continue && i > 0; i--) {
        const wgsl_declaration *local = program->locals.items[i - 1].declaration;
        if (local->span.start < first_continue->span.start)
            return;
        wgsl_facts_of(analysis, local)->bypassed = first_continue;
    }
}

/* Returns the behaviour of the block, which is left out unless it is `reached`. */
static unsigned check_continuing(wgsl_checker *checker, const wgsl_statement *first,
                                 wgsl_action *loop, bool reached) {
    wgsl_analysis *analysis = checker->analysis;
    wgsl_declarations *locals = &analysis->current->function->locals;
    size_t local_count = locals->count;
    analysis->around = (wgsl_surroundings){WGSL_IN_CONTINUING, WGSL_IN_CONTINUING, true};
    wgsl_scope outer = gb_wgsl_open_scope(analysis);
    check_list(checker, first, &loop->continuing);
    while (first && first->kind != WGSL_STATEMENT_BREAK_IF)
        first = first->next;
    if (first)
        loop->break_if = check_condition(checker, first->value);
    gb_wgsl_close_scope(analysis, outer);
    if (!reached) {
        loop->continuing = NULL;
        loop->break_if = NULL;
        locals->count = local_count;
    }
    return loop->break_if ? WGSL_BREAKS : 0;
}

static wgsl_action *check_loop(wgsl_checker *checker, const wgsl_statement *statement) {
    wgsl_analysis *analysis = checker->analysis;
    wgsl_action *loop = wgsl_new_action(checker, WGSL_ACTION_LOOP, statement->span);
    if (statement->value)
        loop->value = check_condition(checker, statement->value);
    const wgsl_statement *first_continue = NULL;
    wgsl_surroundings around = analysis->around;
    analysis->around =
        (wgsl_surroundings){WGSL_IN_BODY, WGSL_IN_BODY, around.in_any_continuing, &first_continue};
    wgsl_scope outer = gb_wgsl_open_scope(analysis);
    unsigned behavior = check_list(checker, statement->body, &loop->body);
    /* The update of a for does not see into its body. */
    if (statement->kind == WGSL_STATEMENT_LOOP)
        mark_bypassed(analysis, first_continue);
    else
        gb_wgsl_close_scope(analysis, outer);
    bool repeats = behavior & (WGSL_GOES_ON | WGSL_CONTINUES);
    behavior |= check_continuing(checker, statement->continuing, loop, repeats);
    gb_wgsl_close_scope(analysis, outer);
    analysis->around = around;

    behavior &= WGSL_BREAKS | WGSL_RETURNS;
    loop->behavior = after_breaks(behavior | (loop->value ? WGSL_BREAKS : 0));
    if (!loop->behavior)
        gb_wgsl_fail(checker->program, statement->span, "wgsl.endless-loop",
                     "this loop never ends; give it a break or a return");
    return loop;
}

static wgsl_action *check_for(wgsl_checker *checker, const wgsl_statement *statement) {
    wgsl_scope outer = gb_wgsl_open_scope(checker->analysis);
    wgsl_action *start =
        statement->initializer ? check_statement(checker, statement->initializer) : NULL;
    wgsl_action *loop = check_loop(checker, statement);
    gb_wgsl_close_scope(checker->analysis, outer);
    if (!start)
        return loop;
    wgsl_action *block = wgsl_new_action(checker, WGSL_ACTION_BLOCK, statement->span);
    block->body = start;
    start->next = loop;
    block->behavior = loop->behavior;
    return block;
}

static wgsl_action *check_jump(wgsl_checker *checker, const wgsl_statement *statement) {
    const wgsl_surroundings *around = &checker->analysis->around;
    bool breaks = statement->kind == WGSL_STATEMENT_BREAK;
    unsigned place = breaks ? around->of_break : around->of_continue;
    if (place == WGSL_OUTSIDE)
        gb_wgsl_fail(checker->program, statement->span, "wgsl.misplaced-statement", "%s",
                     breaks ? "'break' must be in a loop or a switch"
                            : "'continue' must be in a loop");
    if (place == WGSL_IN_CONTINUING)
        gb_wgsl_fail(checker->program, statement->span, "wgsl.misplaced-statement", "%s",
                     breaks ? "'break' cannot leave a continuing block; end that with 'break if'"
                            : "'continue' cannot leave a continuing block");
    if (!breaks && !*around->first_continue)
        *around->first_continue = statement;
    wgsl_action *action = wgsl_new_action(
        checker, breaks ? WGSL_ACTION_BREAK : WGSL_ACTION_CONTINUE, statement->span);
    action->behavior = breaks ? WGSL_BREAKS : WGSL_CONTINUES;
    return action;
}

static wgsl_action *check_return(wgsl_checker *checker, const wgsl_statement *statement) {
    wgsl_program *program = checker->program;
    const wgsl_declaration *function = checker->analysis->current;
    if (checker->analysis->around.in_any_continuing)
        gb_wgsl_fail(program, statement->span, "wgsl.misplaced-statement",
                     "'return' cannot leave a continuing block; end that with 'break if'");
    if (function->type && !statement->value)
        gb_wgsl_fail(program, statement->span, "wgsl.missing-return",
                     "'%s' must return a value of type '%s'", function->name->text,
                     gb_wgsl_type_name(program->arena, function->type));
    wgsl_action *action = wgsl_new_action(checker, WGSL_ACTION_RETURN, statement->span);
    action->behavior = WGSL_RETURNS;
    if (!statement->value)
        return action;
    wgsl_expression *value = gb_wgsl_check_expression(checker, statement->value);
    if (!function->type)
        gb_wgsl_fail(program, value->span, "wgsl.type-mismatch",
                     "'%s' has no result; to give it one, put '-> %s' after its parameters",
                     function->name->text,
                     gb_wgsl_type_name(program->arena, gb_wgsl_concretize(checker, value)->type));
    action->value = gb_wgsl_convert(checker, value, function->type);
    return action;
}

static wgsl_action *check_statement(wgsl_checker *checker, const wgsl_statement *statement) {
    wgsl_action *action;
    switch (statement->kind) {
    case WGSL_STATEMENT_BLOCK:
        action = wgsl_new_action(checker, WGSL_ACTION_BLOCK, statement->span);
        action->behavior = (uint8_t)check_block(checker, statement->body, &action->body);
        return action;
    case WGSL_STATEMENT_DECLARATION:
        return gb_wgsl_check_local(checker, statement);
    case WGSL_STATEMENT_CALL:
        action = wgsl_new_action(checker, WGSL_ACTION_EVALUATE, statement->span);
        action->value = gb_wgsl_check_call_statement(checker, statement->value);
        return action;
    case WGSL_STATEMENT_IF:
        return check_if(checker, statement);
    case WGSL_STATEMENT_SWITCH:
        return check_switch(checker, statement);
    case WGSL_STATEMENT_FOR:
        return check_for(checker, statement);
    case WGSL_STATEMENT_LOOP:
    case WGSL_STATEMENT_WHILE:
        return check_loop(checker, statement);
    case WGSL_STATEMENT_BREAK:
    case WGSL_STATEMENT_CONTINUE:
        return check_jump(checker, statement);
    case WGSL_STATEMENT_DISCARD:
        gb_wgsl_restrict(checker->analysis, (wgsl_restriction){"the statement", "discard",
                                                               statement->span, WGSL_IN_FRAGMENT});
        return wgsl_new_action(checker, WGSL_ACTION_DISCARD, statement->span);
    case WGSL_STATEMENT_RETURN:
        return check_return(checker, statement);
    default:
        return gb_wgsl_check_assignment(checker, statement);
    }
}

void gb_wgsl_check_body(wgsl_checker *checker) {
    const wgsl_declaration *declaration = checker->analysis->current;
    wgsl_function *function = declaration->function;
    unsigned behavior = check_list(checker, function->body, &function->actions);
    if (declaration->type && behavior & WGSL_GOES_ON)
        gb_wgsl_fail(checker->program, declaration->span, "wgsl.missing-return",
                     "'%s' can reach its end without returning a value; add a return there",
                     declaration->name->text);
}
