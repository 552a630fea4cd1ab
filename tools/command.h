/* What the commands of `grebe` share. */
#ifndef TOOLS_COMMAND_H
#define TOOLS_COMMAND_H

#include <grebe/wgsl.h>

#include "support.h"

/* clang-format off */
/*         name         spelling       value       what it does */
#define OPTIONS(OPTION) \
    OPTION(JSON,        "json",        "",         "print JSON") \
    OPTION(STRUCT,      "struct",      "NAME",     "the shader's struct") \
    OPTION(MODULE,      "module",      "SUFFIX",   "the end of its file's path, if the name is in several") \
    OPTION(MODE,        "mode",        "MODE",     "layout compares bytes (the default); names also compares names") \
    OPTION(SCHEMA,      "schema",      "FILE",     "read the host's struct from JSON") \
    OPTION(OBJECT,      "object",      "FILE",     "read it from an object file, archive or program built with -g") \
    OPTION(HOST_STRUCT, "host-struct", "NAME",     "its name there, if that is not the shader's") \
    OPTION(OUTPUT,      "output",      "FILE",     "write this file, not standard output") \
    OPTION(PREFIX,      "prefix",      "TEXT",     "what C names have before the shader's") \
    OPTION(ROOT,        "root",        "DIR",      "the folder that \"@/\" stands for in an import") \
    OPTION(PACKAGE,     "package",     "NAME=DIR", "the folder of an imported package; may be repeated") \
    OPTION(HELP,        "help",        "",         "print this text")
/* clang-format on */

typedef enum option_id {
#define ENUMERATOR(name, spelling, value, purpose) OPTION_##name,
    OPTIONS(ENUMERATOR) OPTION_COUNT
#undef ENUMERATOR
} option_id;

#define TAKES(name) (1u << OPTION_##name)

typedef struct arguments {
    const struct command *command;
    pool *memory;                      /* freed when the command returns */
    const char *options[OPTION_COUNT]; /* null if not given; "" for a flag that is */
    const char **files;
    size_t file_count;
    grebe_wgsl_package *packages;
    size_t package_count;
} arguments;

typedef struct command {
    const char *name;
    const char *summary;
    const char *usage;   /* what follows the name */
    const char *details; /* for --help, with examples */
    unsigned options;    /* besides --root, --package and --help */
    bool takes_files;
    exit_code (*run)(const arguments *given);
} command;

extern const command reflect_command, check_command, header_command, info_command;

/* `words[0]` is the command's name. `given` comes with its command and its memory. */
exit_code parse_arguments(int count, char **words, arguments *given);

void print_command_help(const command *subject);

/* Prints the complaint and the command's usage. */
PRINTF(2, 3) exit_code fail_usage(const arguments *given, const char *format, ...);

#endif
