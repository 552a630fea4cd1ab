#include <errno.h>
#include <stdio.h>
#include <string.h>

#include "command.h"

static const command *const commands[] = {
    &reflect_command, &check_command, &header_command,
    &compile_command, &run_command,   &info_command,
};

static void print_overview(FILE *stream) {
    (void)fprintf(stream, "Usage: grebe COMMAND [OPTION...] [FILE...]\n\nCommands:\n");
    for (size_t i = 0; i < COUNT(commands); i++)
        (void)fprintf(stream, "  %-9s%s\n", commands[i]->name, commands[i]->summary);
    (void)fprintf(
        stream,
        "\nA FILE is WGSL or SPIR-V. 'grebe COMMAND --help' lists a command's options, and\n"
        "'grebe --version' prints the version.\n"
        "\nExamples:\n"
        "  grebe reflect scene.wgsl\n"
        "  grebe check scene.wgsl --struct Params --object renderer.o\n"
        "  grebe header scene.wgsl -o scene.h\n"
        "  grebe compile scene.wgsl -o scene.spv\n"
        "\nExit status: 0 done or match, 1 mismatch, 2 bad usage or input, 3 cannot check.\n");
}

static const command *find_command(const char *name) {
    for (size_t i = 0; i < COUNT(commands); i++) {
        if (strcmp(commands[i]->name, name) == 0)
            return commands[i];
    }
    return NULL;
}

static exit_code execute(const command *chosen, int count, char **words) {
    pool memory = {0};
    arguments given = {chosen, &memory};
    exit_code code = parse_arguments(count, words, &given);
    if (code == EXIT_DONE && given.options[OPTION_HELP])
        print_command_help(chosen);
    else if (code == EXIT_DONE)
        code = chosen->run(&given);
    pool_finish(&memory);
    return code;
}

static exit_code run(int count, char **words) {
    const char *first = count > 1 ? words[1] : "";
    const command *chosen = find_command(first);
    if (chosen)
        return execute(chosen, count - 1, words + 1);
    if (strcmp(first, "--version") == 0) {
        printf("grebe %s\n", GREBE_VERSION);
        return EXIT_DONE;
    }
    if (strcmp(first, "--help") == 0 || strcmp(first, "-h") == 0 || strcmp(first, "help") == 0) {
        chosen = count > 2 ? find_command(words[2]) : NULL;
        if (chosen)
            print_command_help(chosen);
        else
            print_overview(stdout);
        return EXIT_DONE;
    }
    if (count > 1)
        print_error("'%s' is not a command", first);
    print_overview(stderr);
    return EXIT_BAD_INPUT;
}

int main(int count, char **words) {
    exit_code code = run(count, words);
    if (fflush(stdout) != 0 || ferror(stdout))
        code = FAIL(EXIT_BAD_INPUT, "cannot write to standard output: %s", strerror(errno));
    return (int)code;
}
