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
    OPTION(ENTRY,       "entry",       "NAME",     "the entry point") \
    OPTION(TARGET,      "target",      "NAME",     "spirv (the default)") \
    OPTION(LINES,       "lines",       "",         "embed the source and its line numbers, for frame debuggers") \
    OPTION(ARRAY,       "array",       "NAME",     "write C that defines the code as an array of this name") \
    OPTION(DEPFILE,     "depfile",     "FILE",     "also write a Make rule that lists the files read") \
    OPTION(GROUPS,      "groups",      "X,Y,Z",    "how many workgroups to run; each is 1 if left out") \
    OPTION(IN,          "in",          "VAR=FILE", "give a variable its bytes, or a texture a PNG") \
    OPTION(ZERO,        "zero",        "VAR=SIZE", "give a buffer this many zero bytes") \
    OPTION(SET,         "set",         "VAR=N,N",  "give numbers to an override or a member of the root") \
    OPTION(OUT,         "out",         "VAR=FILE", "save a buffer's bytes afterwards, or a texture as a PNG") \
    OPTION(IMAGE,       "image",       "FILE",     "draw with a fragment shader, and save this PNG") \
    OPTION(SIZE,        "size",        "WxH",      "the size of that picture, and of textures with no --in") \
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

/* One use of an option that takes NAME=VALUE, and may be repeated. */
typedef struct setting {
    option_id option;
    const char *name, *value;
} setting;

typedef struct arguments {
    const struct command *command;
    pool *memory;                      /* freed when the command returns */
    const char *options[OPTION_COUNT]; /* null if not given; "" for a flag that is */
    const char **files;
    size_t file_count;
    grebe_wgsl_package *packages;
    size_t package_count;
    setting *settings; /* all but the packages */
    size_t setting_count;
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

extern const command reflect_command, check_command, header_command, compile_command, run_command,
    info_command;

/* `words[0]` is the command's name. `given` comes with its command and its memory. */
exit_code parse_arguments(int count, char **words, arguments *given);

void print_command_help(const command *subject);

/* Prints the complaint and the command's usage. */
PRINTF(2, 3) exit_code fail_usage(const arguments *given, const char *format, ...);

#endif
