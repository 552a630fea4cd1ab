/* What each declaration uses. The search keeps its own stack, since a chain of calls may be as long
 * as the source. */
#include "wgsl/check/analysis.h"

void gb_wgsl_number(wgsl_analysis *analysis, wgsl_declaration *declaration) {
    declaration->number = (uint32_t)analysis->facts.count;
    GB_PUSH(analysis->program->arena, &analysis->facts, (wgsl_facts){0});
}

void gb_wgsl_note_use(wgsl_analysis *analysis, wgsl_declaration *used, wgsl_span span) {
    wgsl_facts *facts = wgsl_facts_of(analysis, used);
    if (facts->stamp == analysis->stamp)
        return;
    facts->stamp = analysis->stamp;
    GB_PUSH(analysis->program->arena, &analysis->summary->uses, used);
    GB_PUSH(analysis->program->arena, &analysis->summary->first_uses, span);
}

void gb_wgsl_note_overrides(wgsl_analysis *analysis, const wgsl_expression *expression) {
    if (!expression)
        return;
    if (expression->kind == WGSL_EXPRESSION_NAME)
        gb_wgsl_note_use(analysis, expression->declaration, expression->span);
    for (uint32_t i = 0; i < expression->operand_count; i++)
        gb_wgsl_note_overrides(analysis, expression->operands[i]);
}

void gb_wgsl_restrict(wgsl_analysis *analysis, wgsl_restriction restriction) {
    wgsl_restriction *barred = analysis->summary->barred;
    for (unsigned stage = GREBE_STAGE_VERTEX; stage <= GREBE_STAGE_COMPUTE; stage++) {
        if (!(restriction.stages >> stage & 1) && !barred[stage].what)
            barred[stage] = restriction;
    }
}

void gb_wgsl_spend(wgsl_analysis *analysis, size_t steps, wgsl_span span) {
    analysis->steps += steps;
    if (analysis->steps > WGSL_MAX_STEPS + (uint64_t)analysis->program->source_size)
        gb_wgsl_fail_with(analysis->program, GREBE_ERROR_LIMIT, span, "wgsl.too-complex",
                          "too many entry points, or variables passed by pointer, share too many "
                          "functions; split the shader into several");
}

typedef struct step {
    wgsl_declaration *declaration;
    size_t next_use;
} step;

typedef GB_ARRAY(step) search_path;

static _Noreturn void refuse_recursion(wgsl_program *program, const search_path *path,
                                       const wgsl_declaration *again, wgsl_span span) {
    wgsl_declarations chain = {0};
    for (size_t i = 0; i < path->count; i++)
        GB_PUSH(program->arena, &chain, path->items[i].declaration);
    gb_wgsl_fail(program, span, "wgsl.recursion",
                 "'%s' calls itself: %s; WGSL has no recursion, so use a loop", again->name->text,
                 gb_wgsl_cycle_text(program, &chain, again));
}

static void enter(wgsl_analysis *analysis, search_path *path, wgsl_declaration *declaration) {
    wgsl_facts *facts = wgsl_facts_of(analysis, declaration);
    if (facts->stamp == analysis->stamp)
        return;
    facts->stamp = analysis->stamp;
    facts->on_path = true;
    GB_PUSH(analysis->program->arena, path, (step){declaration});
}

static wgsl_declarations *list_for(wgsl_uses *uses, const wgsl_declaration *declaration) {
    if (declaration->kind == WGSL_DECLARATION_FUNCTION)
        return &uses->functions;
    return declaration->kind == WGSL_DECLARATION_VAR ? &uses->variables : &uses->overrides;
}

void gb_wgsl_collect_uses(wgsl_analysis *analysis, wgsl_declaration *first, wgsl_uses *uses) {
    step room[16];
    search_path path = {room, 0, GB_COUNT(room)};
    enter(analysis, &path, first);
    while (path.count > 0) {
        step *top = &path.items[path.count - 1];
        wgsl_facts *facts = wgsl_facts_of(analysis, top->declaration);
        const wgsl_summary *summary = facts->summary;
        if (top->next_use < summary->uses.count) {
            size_t at = top->next_use++;
            wgsl_declaration *used = summary->uses.items[at];
            if (wgsl_facts_of(analysis, used)->on_path)
                refuse_recursion(analysis->program, &path, used, summary->first_uses.items[at]);
            enter(analysis, &path, used);
            continue;
        }
        gb_wgsl_spend(analysis, summary->uses.count, first->span);
        wgsl_declarations *list = list_for(uses, top->declaration);
        GB_PUSH(analysis->program->arena, list, top->declaration);
        facts->on_path = false;
        path.count--;
    }
}
