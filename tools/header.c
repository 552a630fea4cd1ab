/* grebe header */
#include <grebe/layout.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "shaders.h"

static exit_code write_header(const arguments *given, const shader_set *shaders) {
    const char *path = given->options[OPTION_OUTPUT];
    if (path && is_a_shader(path, &shaders->all))
        return FAIL(EXIT_BAD_INPUT, "'%s' is one of the shaders; name another file for the header",
                    path);
    grebe_header_desc desc = {shaders->each, shaders->count, given->options[OPTION_PREFIX]};
    char *text;
    if (grebe_write_header(&desc, NULL, &text) != GREBE_OK)
        return EXIT_BAD_INPUT;
    exit_code code = EXIT_DONE;
    if (path && strcmp(path, "-") != 0)
        code = write_file(given->memory, path, text, strlen(text));
    else
        (void)fputs(text, stdout);
    free(text);
    return code;
}

static exit_code run(const arguments *given) {
    return with_shaders(given, write_header);
}

const command header_command = {
    .name = "header",
    .summary = "Write C structs that have the layout of shaders' structs",
    .usage = "FILE... [-o OUT.h] [--prefix TEXT]",
    .details = "The header is valid as C11 and C++17. If anything fails, OUT.h is left as it was.\n"
               "\nExamples:\n"
               "  grebe header scene.wgsl -o scene.h\n"
               "  grebe header lit.vert.spv lit.frag.spv --prefix Gpu -o lit.h\n",
    .options = TAKES(OUTPUT) | TAKES(PREFIX),
    .takes_files = true,
    .run = run,
};
