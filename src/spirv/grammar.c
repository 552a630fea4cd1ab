#include "spirv/grammar.h"

#include <stddef.h>

#include "base/macros.h"

#define KEY(kind, value) ((uint32_t)(kind) << 16 | (value))
#define RULE(kind, first, last, place, operands)                                                   \
    {KEY(kind, first), KEY(kind, last), GB_PLACE_##place, operands},

static const gb_spirv_rule rules[] = {
#include "spirv/grammar.inc"
};

const gb_spirv_rule *gb_spirv_find_rule(char kind, uint32_t value) {
    if (value > UINT16_MAX)
        return NULL;
    uint32_t key = KEY(kind, value);
    const gb_spirv_rule *rule = rules;
    /* A fixed number of steps, which compilers make free of branches. */
    for (size_t count = GB_COUNT(rules); count > 1; count -= count / 2)
        rule += rule[count / 2].first <= key ? count / 2 : 0;
    return rule->first <= key && key <= rule->last ? rule : NULL;
}
