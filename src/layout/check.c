/* The checker's public functions. */
#include "base/log.h"
#include "layout/compare.h"
#include "layout/host.h"
#include "layout/owned.h"

typedef struct request {
    const grebe_check_desc *desc;
    bool wants_report;
} request;

typedef struct answer {
    grebe_report report;
    grebe_result verdict;
} answer;

static void check(gb_arena *arena, const void *input, void *object) {
    const request *job = input;
    const grebe_check_desc *desc = job->desc;
    answer *result = object;
    const grebe_type *host = desc->layout ? gb_type_from_layout(arena, desc->layout) : desc->host;
    gb_require_sound(arena, host);
    gb_comparison comparison = {.arena = arena, .mode = desc->mode};
    result->verdict = gb_compare(&comparison, host, desc->shader);
    if (result->verdict != GREBE_OK || job->wants_report)
        gb_write_report(&comparison, result->verdict, &result->report);
}

static grebe_result require_one_host(const grebe_layout *layout, const grebe_type *host,
                                     const grebe_log *log) {
    if (!layout != !host)
        return GREBE_OK;
    return GB_FAIL(log, GREBE_ERROR_INVALID_ARGUMENT, "layout.no-host",
                   "set exactly one of `layout` and `host`%s",
                   layout ? "" : " (GREBE_LAYOUT_OF is null under GREBE_NO_CHECKS)");
}

grebe_result grebe_check(const grebe_check_desc *desc, const grebe_log *log,
                         grebe_report **report) {
    if (report)
        *report = NULL;
    if (!desc || !desc->shader || (unsigned)desc->mode > GREBE_CHECK_NAMES)
        return GB_FAIL(log, GREBE_ERROR_INVALID_ARGUMENT, "layout.bad-check",
                       "grebe_check needs a shader type and a grebe_check_mode");
    grebe_result result = require_one_host(desc->layout, desc->host, log);
    if (result != GREBE_OK)
        return result;
    answer *made =
        gb_owned_create(log, sizeof *made, check, &(request){desc, report != NULL}, &result);
    if (!made)
        return result;

    result = made->verdict;
    if (result != GREBE_OK)
        gb_log_error(log, result,
                     result == GREBE_ERROR_CANNOT_CHECK ? "layout.cannot-check" : "layout.mismatch",
                     "%s", made->report.text);
    if (report)
        *report = &made->report;
    else
        gb_owned_destroy(made);
    return result;
}

void grebe_report_destroy(grebe_report *report) {
    gb_owned_destroy(report);
}

grebe_result grebe_validate_uniform_layout(const grebe_validate_desc *desc, const grebe_log *log,
                                           grebe_report **report) {
    if (report)
        *report = NULL;
    if (!desc)
        return GB_FAIL(log, GREBE_ERROR_INVALID_ARGUMENT, "layout.bad-check",
                       "grebe_validate_uniform_layout needs a descriptor");
    grebe_result result = require_one_host(desc->layout, desc->host, log);
    if (result != GREBE_OK)
        return result;
    const char *name = desc->struct_name;
    if (!name)
        name = desc->layout ? desc->layout->name : desc->host->name;
    grebe_check_desc pair = {.layout = desc->layout, .host = desc->host, .mode = desc->mode};
    result = grebe_find_struct(desc->reflection, name, desc->module, log, &pair.shader);
    return result == GREBE_OK ? grebe_check(&pair, log, report) : result;
}
