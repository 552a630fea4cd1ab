/* grebe compile */
#include <ctype.h>
#include <grebe/compile.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#include "shaders.h"

enum {
    WORDS_IN_A_LINE = 8
};

typedef struct text {
    FILE *stream;
    char *bytes;
    size_t size;
} text;

static void begin_text(text *written) {
    written->stream = must_have(open_memstream(&written->bytes, &written->size));
}

static exit_code save(const arguments *given, const char *path, const void *bytes, size_t size) {
    if (path)
        return write_file(given->memory, path, bytes, size);
    (void)fwrite(bytes, 1, size, stdout);
    return EXIT_DONE;
}

static exit_code save_text(const arguments *given, const char *path, text *written) {
    must_have(fclose(written->stream) == 0 ? written->bytes : NULL);
    exit_code code = save(given, path, written->bytes, written->size);
    free(written->bytes);
    return code;
}

static exit_code save_array(const arguments *given, const char *path,
                            const grebe_compiled *compiled) {
    const char *name = given->options[OPTION_ARRAY];
    const uint32_t *words = compiled->code;
    text array;
    begin_text(&array);
    (void)fprintf(array.stream,
                  "/* SPIR-V, written by `grebe compile`. Do not edit. */\n#pragma once\n"
                  "#include <stdint.h>\n\nstatic const uint32_t %s[] = {",
                  name);
    for (size_t i = 0; i < compiled->size / sizeof *words; i++)
        (void)fprintf(array.stream, "%s0x%08x,", i % WORDS_IN_A_LINE ? " " : "\n    ", words[i]);
    (void)fputs("\n};\n", array.stream);
    return save_text(given, path, &array);
}

static void print_make_path(FILE *stream, const char *path) {
    for (; *path; path++) {
        if (strchr(" #:$", *path))
            (void)fputc(*path == '$' ? '$' : '\\', stream);
        (void)fputc(*path, stream);
    }
}

/* Paths are absolute, since a build tool may read the rule from another folder. */
static exit_code save_depfile(const arguments *given, const char *output,
                              const grebe_reflection *reflection) {
    text rule;
    begin_text(&rule);
    print_make_path(rule.stream, output);
    (void)fputc(':', rule.stream);
    for (size_t i = 0; i < reflection->module_count; i++) {
        char *absolute =
            reflection->modules[i][0] == '/' ? NULL : realpath(reflection->modules[i], NULL);
        (void)fputs(" \\\n  ", rule.stream);
        print_make_path(rule.stream, absolute ? absolute : reflection->modules[i]);
        free(absolute);
    }
    (void)fputc('\n', rule.stream);
    return save_text(given, given->options[OPTION_DEPFILE], &rule);
}

static exit_code save_all(const arguments *given, const char *output,
                          const grebe_compiled *compiled) {
    const char *depfile = given->options[OPTION_DEPFILE];
    const char *const paths[] = {output, depfile};
    for (size_t i = 0; i < COUNT(paths); i++) {
        if (paths[i] && is_a_shader(paths[i], compiled->reflection))
            return FAIL(EXIT_BAD_INPUT, "'%s' is one of the shaders; name another file", paths[i]);
    }
    /* If the rule cannot be written, the old code must stay out of date. */
    if (depfile && output && save_depfile(given, output, compiled->reflection) != EXIT_DONE)
        return EXIT_BAD_INPUT;
    if (given->options[OPTION_ARRAY])
        return save_array(given, output, compiled);
    return save(given, output, compiled->code, compiled->size);
}

static bool is_c_name(const char *name) {
    for (const char *at = name; *at; at++) {
        if (!isalnum((unsigned char)*at) && *at != '_')
            return false;
    }
    return !isdigit((unsigned char)*name);
}

static exit_code check_usage(const arguments *given, const char *output) {
    const char *target = given->options[OPTION_TARGET], *array = given->options[OPTION_ARRAY];
    const char *depfile = given->options[OPTION_DEPFILE];
    if (given->file_count > 1)
        return fail_usage(given, "'compile' takes one file, which may import others");
    if (target && strcmp(target, "spirv") != 0)
        return fail_usage(given, "--target takes spirv, not '%s'", target);
    if (array && !is_c_name(array))
        return fail_usage(given, "--array takes a name for C, not '%s'", array);
    if (depfile && !output)
        return fail_usage(given, "--depfile needs -o, to name the rule's target");
    if (depfile && is_same_output(given->memory, output, depfile))
        return fail_usage(given, "-o and --depfile are both '%s'; name two files", output);
    if (!output && !array && isatty(STDOUT_FILENO))
        return fail_usage(given, "SPIR-V is not text; name a file with -o");
    return EXIT_DONE;
}

static exit_code run(const arguments *given) {
    const char *output = given->options[OPTION_OUTPUT];
    if (output && strcmp(output, "-") == 0)
        output = NULL;
    if (check_usage(given, output) != EXIT_DONE)
        return EXIT_BAD_INPUT;
    shader_file file = read_shader(given, given->files[0]);
    if (!file.bytes)
        return EXIT_BAD_INPUT;
    if (file.is_spirv)
        return FAIL(EXIT_BAD_INPUT, "'%s' is SPIR-V already; 'compile' takes WGSL", file.path);
    grebe_compile_desc desc = {describe_wgsl(given, file), given->options[OPTION_ENTRY],
                               .line_info = given->options[OPTION_LINES] != NULL};
    grebe_compiled *compiled;
    if (grebe_compile(&desc, &compiled) != GREBE_OK) {
        explain_language(file.path);
        return EXIT_BAD_INPUT;
    }
    exit_code code = save_all(given, output, compiled);
    grebe_compiled_destroy(compiled);
    return code;
}

const command compile_command = {
    .name = "compile",
    .summary = "Compile WGSL to SPIR-V",
    .usage = "FILE [-o OUT] [--entry NAME] [--target spirv] [--lines] [--array NAME] "
             "[--depfile FILE]",
    .details =
        "Without --entry, one module holds every entry point. If anything fails, OUT is left\n"
        "as it was.\n"
        "\nExamples:\n"
        "  grebe compile scene.wgsl -o scene.spv\n"
        "  grebe compile scene.wgsl --array scene_code -o scene_code.h --depfile scene.d\n",
    .options =
        TAKES(OUTPUT) | TAKES(ENTRY) | TAKES(TARGET) | TAKES(LINES) | TAKES(ARRAY) | TAKES(DEPFILE),
    .takes_files = true,
    .run = run,
};
