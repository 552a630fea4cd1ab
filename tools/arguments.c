#include <getopt.h>
#include <stdio.h>
#include <string.h>

#include "command.h"

/* What getopt_long returns for a word that is no option, and for the option with id 0. */
enum {
    FILE_WORD = 1,
    FIRST_OPTION = 256
};

static const struct {
    const char *spelling, *value, *purpose;
} options[] = {
#define ROW(name, spelling, value, purpose) {spelling, value, purpose},
    OPTIONS(ROW)
#undef ROW
};

static bool takes(const command *subject, int id) {
    return (subject->options | TAKES(ROOT) | TAKES(PACKAGE) | TAKES(HELP)) >> id & 1;
}

static void print_usage(FILE *stream, const command *subject) {
    (void)fprintf(stream, "Usage: grebe %s%s%s\n", subject->name, *subject->usage ? " " : "",
                  subject->usage);
}

void print_command_help(const command *subject) {
    printf("%s.\n\n", subject->summary);
    print_usage(stdout, subject);
    printf("\nOptions:\n");
    for (int id = 0; id < OPTION_COUNT; id++) {
        if (!takes(subject, id) || (!subject->takes_files && id != OPTION_HELP))
            continue;
        const char *letter = id == OPTION_OUTPUT ? "-o, " : id == OPTION_HELP ? "-h, " : "";
        int width = printf("  %s--%s %s", letter, options[id].spelling, options[id].value);
        printf("%*s%s\n", 23 - width, "", options[id].purpose);
    }
    printf("\n%s", subject->details);
}

exit_code fail_usage(const arguments *given, const char *format, ...) {
    va_list values;
    va_start(values, format);
    print_error_list(format, values);
    va_end(values);
    print_usage(stderr, given->command);
    (void)fprintf(stderr, "See 'grebe %s --help'.\n", given->command->name);
    return EXIT_BAD_INPUT;
}

static exit_code add_setting(arguments *given, int id, const char *value) {
    const char *equals = strchr(value, '=');
    if (!equals || equals == value || !equals[1])
        return fail_usage(given, "--%s takes %s, not '%s'", options[id].spelling, options[id].value,
                          value);
    const char *name = pool_format(given->memory, "%.*s", (int)(equals - value), value);
    if (id == OPTION_PACKAGE)
        given->packages[given->package_count++] = (grebe_wgsl_package){name, equals + 1};
    else
        given->settings[given->setting_count++] = (setting){(option_id)id, name, equals + 1};
    return EXIT_DONE;
}

static exit_code add_option(arguments *given, int id, const char *value) {
    if (!takes(given->command, id))
        return fail_usage(given, "'%s' has no option --%s", given->command->name,
                          options[id].spelling);
    if (*options[id].value && !*value)
        return fail_usage(given, "--%s needs a %s", options[id].spelling, options[id].value);
    if (strchr(options[id].value, '='))
        return add_setting(given, id, value);
    if (given->options[id])
        return fail_usage(given, "--%s is given twice", options[id].spelling);
    given->options[id] = value;
    return EXIT_DONE;
}

static exit_code add_word(arguments *given, int found, const char *word) {
    int letter = found == ':' ? optopt : found;
    int id = letter == 'o' ? OPTION_OUTPUT : letter == 'h' ? OPTION_HELP : letter - FIRST_OPTION;
    if (id >= 0)
        return add_option(given, id, found != ':' && optarg ? optarg : "");
    if (found != FILE_WORD)
        return fail_usage(given, "unknown option '%s'", word);
    given->files[given->file_count++] = optarg;
    return EXIT_DONE;
}

exit_code parse_arguments(int count, char **words, arguments *given) {
    struct option known[OPTION_COUNT + 1] = {0};
    for (int id = 0; id < OPTION_COUNT; id++)
        known[id] = (struct option){options[id].spelling,
                                    *options[id].value ? required_argument : no_argument, NULL,
                                    FIRST_OPTION + id};
    given->files = NEW(given->memory, const char *, (size_t)count);
    given->packages = NEW(given->memory, grebe_wgsl_package, (size_t)count);
    given->settings = NEW(given->memory, setting, (size_t)count);

    for (int at = 1, found; (found = getopt_long(count, words, "-:ho:", known, NULL)) != -1;
         at = optind) {
        if (add_word(given, found, words[at]) != EXIT_DONE)
            return EXIT_BAD_INPUT;
    }
    while (optind < count)
        given->files[given->file_count++] = words[optind++];

    if (given->options[OPTION_HELP])
        return EXIT_DONE;
    if (given->command->takes_files && given->file_count == 0)
        return fail_usage(given, "name a WGSL or SPIR-V file");
    if (!given->command->takes_files && given->file_count > 0)
        return fail_usage(given, "'%s' takes no files", given->command->name);
    return EXIT_DONE;
}
