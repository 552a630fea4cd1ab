/* Reads shaders from standard input, each ended by a zero byte, and prints a line for each: "ok",
 * or why it is refused. */
#include "wgsl/support.h"

int main(void) {
    char *source = NULL;
    size_t capacity = 0;
    while (getdelim(&source, &capacity, 0, stdin) > 0) {
        static captured messages;
        if (check_desc(&(grebe_wgsl_desc){.source = source, .log = capture(&messages)}) == GREBE_OK)
            printf("ok\n");
        else
            printf("%u: %s: %.*s\n", (unsigned)messages.line, messages.id,
                   (int)strcspn(messages.text, "\n"), messages.text);
        (void)fflush(stdout);
    }
    free(source);
    return 0;
}
