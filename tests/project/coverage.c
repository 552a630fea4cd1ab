/* No part of the GPU API may go untested: a field that no test sets is one that may do nothing. */
#include "support/test.h"

#include <ctype.h>

/* Returns C without its comments, for the caller to free. */
static char *code_of(const char *command) {
    char *text = NULL;
    assert_int_equal(run_shell(&text, "%s", command), 0);
    for (char *start = text; (start = strstr(start, "/*"));) {
        char *end = strstr(start + 2, "*/");
        assert_non_null(end);
        memset(start, ' ', (size_t)(end + 2 - start));
    }
    return text;
}

#define TESTS                                                                                      \
    "find tests/gpu tests/driver tests/debug -name '*.[ch]' ! -path '*/icd/*' -exec cat {} +"

static size_t word_length(const char *text) {
    size_t length = 0;
    while (isalnum((unsigned char)text[length]) || text[length] == '_')
        length++;
    return length;
}

/* A field counts only after a dot or an arrow, or as the capability that CAN asks about. */
static bool is_named(const char *tests, const char *name, bool is_field) {
    for (const char *at = tests + 4; (at = strstr(at, name)); at++)
        if (word_length(at) == strlen(name) && !word_length(at - 1) &&
            (!is_field || at[-1] == '.' || at[-1] == '>' || strncmp(at - 4, "CAN(", 4) == 0))
            return true;
    return false;
}

/* Prints each function, enum value and field of a header that `tests` does not name, and returns
 * how many there are. */
static int count_unnamed(const char *header, const char *tests, int *total) {
    enum {
        OUTSIDE,
        IN_STRUCT,
        IN_ENUM,
        IN_DECLARATION
    } place = OUTSIDE;
    int unnamed = 0;
    for (const char *at = header; *at; at += GB_MAX(word_length(at), 1)) {
        char word[128];
        (void)snprintf(word, sizeof word, "%.*s", (int)word_length(at), at);
        char next = at[strlen(word) + strspn(at + strlen(word), " \n")];
        if (*at == '}' || (*at == '(' && place == IN_DECLARATION))
            place = OUTSIDE;
        else if (strcmp(word, "GREBE_API") == 0)
            place = IN_DECLARATION;
        else if (strcmp(word, "enum") == 0)
            place = IN_ENUM;
        else if (strcmp(word, "struct") == 0 && at[strcspn(at, "{;")] == '{')
            place = IN_STRUCT;
        else if (word[0] && ((place == IN_DECLARATION && next == '(') ||
                             (place == IN_ENUM && isupper((unsigned char)word[0])) ||
                             (place == IN_STRUCT && strchr(",;[", next)))) {
            ++*total;
            if (!is_named(tests, word, place == IN_STRUCT)) {
                print_message("no test names %s\n", word);
                unnamed++;
            }
        }
    }
    return unnamed;
}

static void the_scan_finds_each_kind_of_name(void **state) {
    (void)state;
    const char *header =
        "typedef struct grebe_x grebe_x; typedef enum e { GREBE_A = 1, GREBE_B } e;"
        "typedef struct s { int one, two[GREBE_N]; } s; GREBE_API s *grebe_f(int a);";
    int total = 0;
    assert_int_equal(count_unnamed(header, "    GREBE_A GREBE_B .one ->two grebe_f", &total), 0);
    assert_int_equal(count_unnamed(header, "    GREBE_AB one .twos my_grebe_f", &total), 5);
    assert_int_equal(total, 10);
}

static void a_test_names_each_function_field_and_enum_value(void **state) {
    (void)state;
    char *header = code_of("cat include/grebe/gpu.h");
    char *tests = code_of(TESTS);
    int total = 0;
    assert_int_equal(count_unnamed(header, tests, &total), 0);
    print_message("tests name all %d functions, fields and enum values\n", total);
    assert_true(total > 400);
    free(header);
    free(tests);
}

/* tests/debug runs through the debug layer's table of checks, and so needs no list of their ids. */
static void a_test_expects_each_id_that_the_gpu_layer_sends(void **state) {
    (void)state;
    char *ids = code_of(
        "grep -rhoE '\"[a-z]+\\.[a-z0-9-]{2,}\"' src/gpu --exclude=check_table.h | sort -u");
    char *tests = code_of(TESTS);
    int total = 0;
    for (const char *id = strtok(ids, "\n"); id; id = strtok(NULL, "\n"), total++)
        if (!strstr(tests, id))
            fail_msg("no test expects %s", id);
    print_message("tests expect all %d ids\n", total);
    assert_true(total > 90);
    free(ids);
    free(tests);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_scan_finds_each_kind_of_name),
        cmocka_unit_test(a_test_names_each_function_field_and_enum_value),
        cmocka_unit_test(a_test_expects_each_id_that_the_gpu_layer_sends),
    };
    return RUN_TESTS(tests, NULL, NULL);
}
