/* grebe run */
#include <ctype.h>
#include <stdlib.h>

#include "run/run.h"

#if GREBE_HAS_GPU

/* Returns how many positive numbers there are, or 0 if the text is anything else. */
static size_t parse_counts(const char *text, char separator, uint32_t *counts, size_t most) {
    for (size_t count = 0; count < most && isdigit((unsigned char)*text);) {
        char *end;
        unsigned long long number = strtoull(text, &end, 10);
        if (number == 0 || number > UINT32_MAX || (*end && *end != separator))
            break;
        counts[count++] = (uint32_t)number;
        if (!*end)
            return count;
        text = end + 1;
    }
    return 0;
}

static exit_code run(const arguments *given) {
    const char *groups = given->options[OPTION_GROUPS], *size = given->options[OPTION_SIZE];
    job work = {given, given->memory, .groups = {1, 1, 1}};
    if (given->file_count > 1)
        return fail_usage(given, "'run' takes one file, which may import others");
    if (groups && !parse_counts(groups, ',', work.groups, 3))
        return fail_usage(given, "--groups takes X, X,Y or X,Y,Z, each at least 1, not '%s'",
                          groups);
    if (size && parse_counts(size, 'x', work.size, 2) != 2)
        return fail_usage(given, "--size takes WxH, such as 640x480, not '%s'", size);
    if (given->options[OPTION_IMAGE] && !size)
        return fail_usage(given, "--image needs --size");
    if (given->options[OPTION_IMAGE] && groups)
        return fail_usage(given,
                          "--groups is for a compute shader, and --image for a fragment shader");
    return run_shader(&work);
}

#else

static exit_code run(const arguments *given) {
    (void)given;
    return FAIL(EXIT_BAD_INPUT,
                "this build has no GPU layer: it was configured with GREBE_BACKEND=none");
}

#endif

const command run_command = {
    .name = "run",
    .summary = "Run a compute shader on files, or draw a fragment shader to a PNG",
    .usage = "FILE [--entry NAME] [--groups X,Y,Z | --image OUT.png] [--size WxH]\n"
             "                 [--in VAR=FILE]... [--zero VAR=SIZE]... [--set VAR=N,N]... "
             "[--out VAR=FILE]...",
    .details =
        "A VAR is a @binding variable, or a member of the struct that the root points to.\n"
        "--set also takes a member of a VAR that is a struct, as in --set u.time=1.\n"
        "A fragment shader gets its place in the picture, from 0 to 1, as a vec2f at "
        "@location(0).\n"
        "\nExamples:\n"
        "  grebe run double.wgsl --groups 16 --in numbers=in.bin --out numbers=out.bin\n"
        "  grebe run scale.wgsl --in src=in.bin --zero dst=256 --set count=64 --out dst=out.bin\n"
        "  grebe run sky.wgsl --image sky.png --size 640x480 --set hour=18.5\n",
    .options = TAKES(ENTRY) | TAKES(GROUPS) | TAKES(IN) | TAKES(ZERO) | TAKES(SET) | TAKES(OUT) |
               TAKES(IMAGE) | TAKES(SIZE),
    .takes_files = true,
    .run = run,
};
