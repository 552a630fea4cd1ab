#include "gpu/adapter.h"

#include <ctype.h>
#include <stdio.h>

#include "base/log.h"
#include "base/text.h"

typedef struct choice {
    const grebe_device_desc *desc;
    const grebe_adapter *adapters;
    uint32_t count;
} choice;

static bool starts_in_any_case(const char *text, const char *start) {
    for (; *start; start++, text++)
        if (tolower((unsigned char)*text) != tolower((unsigned char)*start))
            return false;
    return true;
}

static bool is_wanted(const choice *from, uint32_t place) {
    const char *wanted = from->desc->adapter;
    if (!wanted || !wanted[0])
        return true;
    char number[16];
    (void)snprintf(number, sizeof number, "#%u", place);
    if (wanted[0] == '#')
        return strcmp(wanted, number) == 0;
    for (const char *at = from->adapters[place].name; *at; at++)
        if (starts_in_any_case(at, wanted))
            return true;
    return false;
}

static int rank(grebe_adapter_kind kind, bool prefer_low_power) {
    switch (kind) {
    case GREBE_ADAPTER_DISCRETE:
        return 4;
    case GREBE_ADAPTER_INTEGRATED:
        return prefer_low_power ? 5 : 3;
    case GREBE_ADAPTER_OTHER:
        return 2;
    default:
        return 1;
    }
}

static grebe_result explain_refusal(gb_arena *arena, void *context) {
    const choice *from = context;
    gb_text reasons = {.arena = arena};
    for (uint32_t i = 0; i < from->count; i++) {
        gb_text_format(&reasons, "\n  #%u %s ", i, from->adapters[i].name);
        if (is_wanted(from, i))
            gb_text_format(&reasons, "lacks %s", from->adapters[i].missing);
        else
            gb_text_format(&reasons, "does not match '%s'", from->desc->adapter);
    }
    return GB_FAIL(arena->log, GREBE_ERROR_UNSUPPORTED, "device.none-capable",
                   "no GPU can be used:%s",
                   from->count ? gb_text_string(&reasons) : " the drivers found none");
}

grebe_result gb_choose_adapter(const grebe_device_desc *desc, const grebe_adapter *adapters,
                               uint32_t count, uint32_t *chosen) {
    choice from = {desc, adapters, count};
    int best = 0;
    for (uint32_t i = 0; i < count; i++) {
        int score = rank(adapters[i].kind, desc->prefer_low_power);
        if (score > best && !adapters[i].missing[0] && is_wanted(&from, i)) {
            best = score;
            *chosen = i;
        }
    }
    return best ? GREBE_OK : gb_with_arena(&desc->log, explain_refusal, &from);
}
