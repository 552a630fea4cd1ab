/* Alias analysis: a call may not reach one variable in two ways if it writes through either. Device
 * pointers are exempt. */
#include "wgsl/check/analysis.h"

/* A module-scope variable that is passed by pointer, and which the callee may also name. */
typedef struct suspect {
    const wgsl_expression *call, *argument;
    const wgsl_declaration *variable;
    unsigned accesses; /* through the parameter */
} suspect;

typedef struct suspects {
    GB_ARRAY(suspect) list;
    uint32_t variable_count;
} suspects;

const wgsl_declaration *gb_wgsl_root(const wgsl_analysis *analysis, const wgsl_expression *view) {
    if (view->type->space == WGSL_SPACE_DEVICE)
        return NULL;
    while (view->kind != WGSL_EXPRESSION_NAME)
        view = view->operands[0];
    const wgsl_declaration *named = view->declaration;
    return named->kind == WGSL_DECLARATION_LET ? wgsl_facts_of(analysis, named)->root : named;
}

void gb_wgsl_note_access(wgsl_analysis *analysis, const wgsl_expression *view, unsigned accesses) {
    /* Memory that nothing can write cannot be in conflict. */
    if (view->type->access == WGSL_ACCESS_READ)
        return;
    const wgsl_declaration *root = gb_wgsl_root(analysis, view);
    if (!root)
        return;
    wgsl_facts *facts = wgsl_facts_of(analysis, root);
    facts->accesses |= (uint8_t)accesses;
    if (facts->summary)
        GB_PUSH(analysis->program->arena, &analysis->summary->accesses,
                (wgsl_global_access){root, accesses});
}

static bool conflict(unsigned one, unsigned other) {
    return one && other && (one | other) & WGSL_WRITES;
}

/* The callee has been analysed, so it is known what it does with each parameter. */
static void check_call(wgsl_analysis *analysis, const wgsl_expression *call, suspects *found) {
    uint32_t stamp = ++analysis->stamp;
    const wgsl_declaration *parameter = call->declaration->children;
    for (uint32_t i = 0; i < call->operand_count; i++, parameter = parameter->next) {
        const wgsl_expression *argument = call->operands[i];
        const wgsl_facts *use = wgsl_facts_of(analysis, parameter);
        if (use->viewed)
            gb_wgsl_note_view(analysis, argument, use->viewed, argument->span);
        unsigned accesses = use->accesses;
        if (!accesses)
            continue;
        gb_wgsl_note_access(analysis, argument, accesses);
        const wgsl_declaration *root = gb_wgsl_root(analysis, argument);
        wgsl_facts *facts = wgsl_facts_of(analysis, root);
        unsigned earlier = facts->stamp == stamp ? facts->passed : 0;
        if (conflict(earlier, accesses))
            gb_wgsl_fail(analysis->program, argument->span, "wgsl.aliased-pointers",
                         "two arguments point into '%s', and '%s' writes through one of them; "
                         "pass a copy",
                         root->name->text, call->declaration->name->text);
        facts->stamp = stamp;
        facts->passed = (uint8_t)(earlier | accesses);
        if (!facts->summary)
            continue;
        if (!facts->followed)
            facts->followed = ++found->variable_count;
        GB_PUSH(analysis->program->arena, &found->list, (suspect){call, argument, root, accesses});
    }
}

/* Returns a variable's bit among the 64 that follow `skipped`, or 0. */
static uint64_t bit_of(const wgsl_analysis *analysis, const wgsl_declaration *variable,
                       uint32_t skipped) {
    uint32_t followed = wgsl_facts_of(analysis, variable)->followed;
    return followed > skipped && followed - skipped <= 64 ? 1ull << (followed - skipped - 1) : 0;
}

static void gather_accesses(wgsl_analysis *analysis, const wgsl_declaration *function,
                            uint32_t skipped) {
    wgsl_summary *summary = wgsl_summary_of(analysis, function);
    gb_wgsl_spend(analysis, 1 + summary->accesses.count + summary->uses.count, function->span);
    summary->reads = summary->writes = 0;
    for (size_t i = 0; i < summary->accesses.count; i++) {
        wgsl_global_access access = summary->accesses.items[i];
        uint64_t bit = bit_of(analysis, access.variable, skipped);
        summary->reads |= access.accesses & WGSL_READS ? bit : 0;
        summary->writes |= access.accesses & WGSL_WRITES ? bit : 0;
    }
    for (size_t i = 0; i < summary->uses.count; i++) {
        const wgsl_summary *used = wgsl_summary_of(analysis, summary->uses.items[i]);
        summary->reads |= used->reads;
        summary->writes |= used->writes;
    }
}

static void check_suspect(const wgsl_analysis *analysis, const suspect *item, uint32_t skipped) {
    const wgsl_declaration *callee = item->call->declaration;
    const wgsl_summary *summary = wgsl_summary_of(analysis, callee);
    uint64_t bit = bit_of(analysis, item->variable, skipped);
    unsigned by_name =
        (summary->reads & bit ? WGSL_READS : 0u) | (summary->writes & bit ? WGSL_WRITES : 0u);
    if (conflict(by_name, item->accesses))
        gb_wgsl_fail(analysis->program, item->argument->span, "wgsl.aliased-pointers",
                     "'%s' reaches '%s' both through this pointer and by name, and writes it; "
                     "pass a copy",
                     callee->name->text, item->variable->name->text);
}

void gb_wgsl_check_aliasing(wgsl_analysis *analysis) {
    const wgsl_declarations *functions = &analysis->shader->all.functions;
    suspects found = {0};
    for (size_t i = 0; i < functions->count; i++) {
        analysis->summary = wgsl_summary_of(analysis, functions->items[i]);
        for (size_t j = 0; j < analysis->summary->pointer_calls.count; j++)
            check_call(analysis, analysis->summary->pointer_calls.items[j], &found);
    }
    /* A set of all variables for each function would take quadratic memory. */
    for (uint32_t skipped = 0; skipped < found.variable_count; skipped += 64) {
        for (size_t i = 0; i < functions->count; i++)
            gather_accesses(analysis, functions->items[i], skipped);
        for (size_t i = 0; i < found.list.count; i++)
            check_suspect(analysis, &found.list.items[i], skipped);
    }
}
