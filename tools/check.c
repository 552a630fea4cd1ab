/* grebe check */
#include <stdio.h>
#include <string.h>

#include "dwarf/object.h"
#include "schema.h"
#include "shaders.h"

static bool wants_names(const arguments *given) {
    return given->options[OPTION_MODE] && strcmp(given->options[OPTION_MODE], "names") == 0;
}

/* A verdict is the command's output, and so is printed from the report. */
static void print_unless_verdict(const grebe_message *message, void *user) {
    (void)user;
    if (exit_code_for(message->result) != EXIT_MISMATCH &&
        exit_code_for(message->result) != EXIT_CANNOT_CHECK)
        grebe_message_print(message);
}

static exit_code compare(const arguments *given, const grebe_type *host, const grebe_type *shader) {
    grebe_check_desc desc = {.host = host,
                             .shader = shader,
                             .mode = wants_names(given) ? GREBE_CHECK_NAMES : GREBE_CHECK_LAYOUT};
    grebe_report *report = NULL;
    grebe_result result = grebe_check(&desc, &(grebe_log){print_unless_verdict}, &report);
    if (report)
        puts(report->text);
    grebe_report_destroy(report);
    return exit_code_for(result);
}

static exit_code check_schema(const arguments *given, const grebe_type *shader) {
    grebe_schema *schema = read_schema(given->memory, given->options[OPTION_SCHEMA]);
    exit_code code = schema ? compare(given, grebe_schema_type(schema), shader) : EXIT_BAD_INPUT;
    grebe_schema_destroy(schema);
    return code;
}

static exit_code check_object(const arguments *given, const grebe_type *shader) {
    object_request request = {given->options[OPTION_OBJECT], given->options[OPTION_HOST_STRUCT],
                              given->options[OPTION_PREFIX], shader};
    object_struct host;
    exit_code code = read_object_struct(given->memory, &request, &host);
    if (code != EXIT_DONE)
        return code;
    code = compare(given, host.layout, shader);
    for (size_t i = 0; code != EXIT_DONE && i < host.note_count; i++)
        printf("note: %s\n", host.notes[i]);
    return code;
}

static exit_code check(const arguments *given, const shader_set *shaders) {
    const grebe_type *shader;
    if (grebe_find_struct(&shaders->all, given->options[OPTION_STRUCT],
                          given->options[OPTION_MODULE], NULL, &shader) != GREBE_OK)
        return EXIT_BAD_INPUT;
    return given->options[OPTION_SCHEMA] ? check_schema(given, shader)
                                         : check_object(given, shader);
}

static exit_code run(const arguments *given) {
    const char *const *options = given->options;
    if (!options[OPTION_STRUCT])
        return fail_usage(given, "name the shader's struct with --struct");
    if (!options[OPTION_SCHEMA] == !options[OPTION_OBJECT])
        return fail_usage(given, "give the host's struct with one of --schema and --object");
    if ((options[OPTION_HOST_STRUCT] || options[OPTION_PREFIX]) && !options[OPTION_OBJECT])
        return fail_usage(given, "--host-struct and --prefix go with --object");
    if (options[OPTION_MODE] && strcmp(options[OPTION_MODE], "layout") != 0 && !wants_names(given))
        return fail_usage(given, "--mode is 'layout' or 'names', not '%s'", options[OPTION_MODE]);
    return with_shaders(given, check);
}

const command check_command = {
    .name = "check",
    .summary = "Compare a host struct with a shader's",
    .usage = "FILE... --struct NAME [--module SUFFIX] [--mode layout|names]\n"
             "                   (--schema HOST.json | --object BINARY [--host-struct NAME] "
             "[--prefix TEXT])",
    .details =
        "HOST.json is like this; \"structs\" may map the names of nested structs to the same "
        "form:\n"
        "  {\"byteSize\": 16, \"fields\": [{\"name\": \"tint\", \"type\": \"vec4f\", \"offset\": "
        "0, "
        "\"size\": 16}]}\n"
        "\nExit status: 0 match, 1 mismatch, 2 bad usage or input, 3 cannot check.\n"
        "\nExamples:\n"
        "  grebe check scene.wgsl --struct Params --schema params.json\n"
        "  grebe check scene.wgsl --struct Params --module shared/glass.wgsl --object renderer.o\n"
        "  grebe check lit.frag.spv --struct Args --object game --host-struct render::LitArgs\n",
    .options = TAKES(STRUCT) | TAKES(MODULE) | TAKES(MODE) | TAKES(SCHEMA) | TAKES(OBJECT) |
               TAKES(HOST_STRUCT) | TAKES(PREFIX),
    .takes_files = true,
    .run = run,
};
