#include <getopt.h>
#include <stdio.h>
#include <stdlib.h>

#include "common/support.h"

enum {
    HEADLESS_FRAMES = 2
};

static _Noreturn void usage(const char *program, const char *file_help, int status) {
    FILE *stream = status ? stderr : stdout;
    (void)fprintf(stream,
                  "usage: %s [--headless] [--frames N] [--size WxH] [--out FILE.png]%s\n"
                  "  --headless  open no window; draws %d frames unless told otherwise\n"
                  "  --frames    exit after this many frames\n"
                  "  --size      in pixels; 800x450 by default\n"
                  "  --out       save the last frame\n",
                  program, file_help ? " [FILE]" : "", HEADLESS_FRAMES);
    if (file_help)
        (void)fprintf(stream, "  FILE        %s\n", file_help);
    exit(status);
}

/* Reads a positive number that `last` ends, and returns what follows. */
static const char *read_number(const char *option, const char *text, char last, uint32_t *number) {
    char *end = NULL;
    long long value = strtoll(text, &end, 10);
    if (value <= 0 || value > INT32_MAX || *end != last)
        fail("%s, not '%s'", option, optarg);
    *number = (uint32_t)value;
    return end + 1;
}

example_options parse_options(int argc, char **argv, const char *file_help) {
    static const struct option known[] = {
        {"headless", no_argument, NULL, 'l'},   {"frames", required_argument, NULL, 'f'},
        {"size", required_argument, NULL, 's'}, {"out", required_argument, NULL, 'o'},
        {"help", no_argument, NULL, 'h'},       {0}};
    const char *size_rule = "--size takes a width and a height, such as 800x450";
    example_options options = {.width = 800, .height = 450};
    for (int letter; (letter = getopt_long(argc, argv, "h", known, NULL)) != -1;) {
        if (letter == 'l')
            options.headless = true;
        else if (letter == 'f')
            read_number("--frames takes a positive number", optarg, '\0', &options.frames);
        else if (letter == 's')
            read_number(size_rule, read_number(size_rule, optarg, 'x', &options.width), '\0',
                        &options.height);
        else if (letter == 'o')
            options.out = optarg;
        else
            usage(argv[0], file_help, letter == 'h' ? 0 : 2);
    }
    if (argc - optind > (file_help ? 1 : 0))
        usage(argv[0], file_help, 2);
    options.file = argv[optind];
    if (options.headless && !options.frames)
        options.frames = HEADLESS_FRAMES;
    return options;
}
