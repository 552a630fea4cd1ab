/* Changes words, numbers, operators, expressions and statements of WGSL and of schemas. */
#include <ctype.h>
#include <stdio.h>

#include "fuzz/mutate.h"

static const char *const functions[] = {
#define BUILTIN(id, name, ...) name,
#include "wgsl/builtins.def"
};

static const char *const types[] = {
    "f32",
    "i32",
    "u32",
    "f16",
    "bool",
    "u64",
    "vec2f",
    "vec3f",
    "vec4f",
    "vec2i",
    "vec3u",
    "vec4u",
    "vec3h",
    "vec2<bool>",
    "vec2",
    "vec3",
    "vec4",
    "mat2x2f",
    "mat3x3f",
    "mat4x2f",
    "mat2x3h",
    "array",
    "array<u32>",
    "array<f32, 3>",
    "array<vec3f, 2>",
    "array<mat3x2f, 2>",
    "atomic<u32>",
    "atomic<i32>",
    "ptr<device, f32>",
    "ptr<function, i32>",
};

static const char *const numbers[] = {
    "0",
    "1",
    "2",
    "3",
    "4",
    "8",
    "12",
    "16",
    "31",
    "32",
    "64",
    "256",
    "65536",
    "0u",
    "1u",
    "1i",
    "-1",
    "1f",
    "1h",
    "0.0",
    "0.5",
    "1e38",
    "1e308",
    "0x1p-149",
    "true",
    "false",
    "1073741824",
    "2147483647",
    "2147483648",
    "4294967295",
    "4294967296",
    "9223372036854775807",
    "18446744073709551615",
};

static const char *const operators[] = {"+", "-",  "*",  "/",  "%",  "&",  "|", "^",
                                        "<", ">=", "==", "<<", ">>", "&&", "||"};

/* What goes before and after an expression, or a statement. */
typedef struct wrapping {
    const char *before, *after;
} wrapping;

static const wrapping expression_wrappings[] = {
    {"(", ")"},
    {"-", ""},
    {"!", ""},
    {"~", ""},
    {"(*&", ")"},
    {"&", ""},
    {"*", ""},
    {"", ".x"},
    {"", ".yx"},
    {"", "[0]"},
    {"", "[1u]"},
    {"array(", ")[0]"},
    {"vec2(", ").y"},
    {"array<", ", 2>"},
    {"array<", ">"},
    {"ptr<device, ", ">"},
    {"bitcast<u32>(", ")"},
};

static const wrapping statement_wrappings[] = {
    {"{", "}"},
    {"if true {", "}"},
    {"if false { return; } else {", "}"},
    {"loop {", "break; }"},
    {"loop { continuing {", "break if true; } }"},
    {"for (var k = 0; k < 2; k++) {", "continue; }"},
    {"while true {", "}"},
    {"switch 1 { case 0, 2 { break; } default {", "} }"},
    {"", "return;"},
    {"", "discard;"},
    {"", "break;"},
    {"", "continue;"},
};

static bool is_in(int byte, const char *set) {
    return byte != 0 && strchr(set, byte);
}

static int is_word_byte(int byte) {
    return isalnum(byte) || byte == '_';
}

static int is_operator_byte(int byte) {
    return is_in(byte, "+-*/%&|^");
}

/* Picks a run of bytes of one class, whose first is also of another. Empty if it finds none. */
static span pick_run(mutant *input, int (*is_part)(int), int (*is_first)(int)) {
    span run = {0};
    for (int tries = 0; tries < 200 && run.size == 0; tries++) {
        run.start = pick(input, input->size);
        if (!is_part(input->bytes[run.start]))
            continue;
        while (run.start > 0 && is_part(input->bytes[run.start - 1]))
            run.start--;
        if (!is_first(input->bytes[run.start]))
            continue;
        while (run.start + run.size < input->size && is_part(input->bytes[run.start + run.size]))
            run.size++;
    }
    return run;
}

/* Extends a span to the first of `stops` that is outside all brackets, or to an unmatched one. */
static span extend(const mutant *input, span part, const char *stops) {
    for (int depth = 0; part.start + part.size < input->size; part.size++) {
        uint8_t byte = input->bytes[part.start + part.size];
        if (depth == 0 && (is_in(byte, stops) || is_in(byte, ")]}")))
            break;
        depth += is_in(byte, "([{") - is_in(byte, ")]}");
    }
    return part;
}

static span pick_word(mutant *input) {
    return pick_run(input, is_word_byte, isalpha);
}

static span pick_operand(mutant *input) {
    return extend(input, pick_run(input, is_word_byte, is_word_byte), " \n,;:<>={");
}

static span pick_line(mutant *input) {
    span line = {pick(input, input->size)};
    while (line.start > 0 && input->bytes[line.start - 1] != '\n')
        line.start--;
    line = extend(input, line, "\n");
    line.size += line.start + line.size < input->size;
    return line;
}

static void replace_with_text(mutant *input, span old, const char *text) {
    replace(input, old, text, strlen(text));
}

static void wrap(mutant *input, span part, wrapping around) {
    replace_with_text(input, (span){part.start + part.size}, around.after);
    replace_with_text(input, (span){part.start}, around.before);
}

static void wrap_in_call(mutant *input, span operand, const char *function) {
    char before[64], after[256];
    (void)snprintf(before, sizeof before, "%s(", function);
    size_t size = 0;
    for (size_t more = operand.size < 100 ? pick(input, 3) : 0; more > 0; more--)
        size += (size_t)snprintf(after + size, sizeof after - size, ", %.*s", (int)operand.size,
                                 input->bytes + operand.start);
    (void)snprintf(after + size, sizeof after - size, ")");
    wrap(input, operand, (wrapping){before, after});
}

/* Returns a word with the same first letters as `old`, so that vec3f becomes another vector. */
static const char *pick_similar(mutant *input, span old) {
    const char *word = NULL;
    for (int tries = 0; tries < 100; tries++) {
        word = pick(input, 2) ? PICK_FROM(input, types) : PICK_FROM(input, functions);
        if (strncmp(word, (const char *)input->bytes + old.start, GB_MIN(old.size, 3)) == 0)
            break;
    }
    return word;
}

static void mutate_expression(mutant *input) {
    span operand = pick_operand(input);
    span word = pick_word(input);
    switch (pick(input, 9)) {
    case 0:
        replace_with_span(input, word, pick_word(input));
        break;
    case 1:
        replace_with_text(input, word, pick_similar(input, word));
        break;
    case 2:
        replace_with_text(input, word, PICK_FROM(input, types));
        break;
    case 3:
        replace_with_text(input, pick(input, 3) ? pick_run(input, is_word_byte, isdigit) : operand,
                          PICK_FROM(input, numbers));
        break;
    case 4:
        replace_with_text(input, pick_run(input, is_operator_byte, is_operator_byte),
                          PICK_FROM(input, operators));
        break;
    case 5:
        wrap(input, operand, PICK_FROM(input, expression_wrappings));
        break;
    case 6:
        wrap_in_call(input, operand,
                     pick(input, 4) ? PICK_FROM(input, functions) : PICK_FROM(input, types));
        break;
    default:
        replace_with_span(input, operand, pick_operand(input));
    }
}

static void mutate_line(mutant *input) {
    span line = pick_line(input);
    switch (pick(input, 3)) {
    case 0:
        replace(input, line, "", 0);
        break;
    case 1:
        replace_with_span(input, (span){line.start}, pick_line(input));
        break;
    default:
        wrap(input, line, PICK_FROM(input, statement_wrappings));
    }
}

size_t LLVMFuzzerCustomMutator(uint8_t *data, size_t size, size_t capacity, unsigned seed) {
    mutant input = {data, size, capacity, seed};
    if (size == 0 || pick(&input, 6) == 0)
        return LLVMFuzzerMutate(data, size, capacity);
    if (pick(&input, 4))
        mutate_expression(&input);
    else
        mutate_line(&input);
    return input.size;
}
