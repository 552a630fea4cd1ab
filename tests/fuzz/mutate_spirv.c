/* Changes whole instructions and their operands, and keeps the word counts right. */
#include "fuzz/mutate.h"
#include "spirv/module.h"

enum {
    WORD = sizeof(uint32_t),
    HEADER = GB_SPIRV_HEADER_WORDS * WORD,
};

static uint32_t word_at(const mutant *input, size_t offset) {
    uint32_t word;
    memcpy(&word, input->bytes + offset, WORD);
    return word;
}

static void set_word(mutant *input, size_t offset, uint32_t word) {
    memcpy(input->bytes + offset, &word, WORD);
}

static uint32_t opcode_of(const mutant *input, span instruction) {
    return word_at(input, instruction.start) & SpvOpCodeMask;
}

/* Picks among the instructions with `opcode`, or among all for SpvOpMax. Empty if there is none. */
static span pick_instruction(mutant *input, uint32_t opcode) {
    span chosen = {0};
    size_t seen = 0;
    for (span at = {HEADER}; at.start + WORD <= input->size; at.start += at.size) {
        at.size = (size_t)(word_at(input, at.start) >> SpvWordCountShift) * WORD;
        if (at.size == 0 || at.size > input->size - at.start)
            break;
        if ((opcode == SpvOpMax || opcode == opcode_of(input, at)) && pick(input, ++seen) == 0)
            chosen = at;
    }
    return chosen;
}

static uint32_t pick_operand(mutant *input, uint32_t old) {
    static const uint32_t edges[] = {
        0,
        1,
        2,
        3,
        4,
        8,
        16,
        32,
        64,
        255,
        0xffff,
        0x3fffff,
        0x7fffffff,
        0x80000000,
        0xfffffff8,
        0xffffffff,
        SpvStorageClassPhysicalStorageBuffer,
    };
    switch (pick(input, 4)) {
    case 0:
        return PICK_FROM(input, edges);
    case 1:
        return old + (uint32_t)pick(input, 9) - 4;
    default:
        return (uint32_t)pick(input, word_at(input, GB_SPIRV_BOUND_WORD * WORD));
    }
}

/* The copy gets a new id, in case it defines one. */
static void repeat_instruction(mutant *input, span instruction) {
    span after = {instruction.start + instruction.size};
    replace_with_span(input, after, instruction);
    size_t result = (1 + pick(input, 3)) * WORD;
    if (result >= GB_MIN(instruction.size, 3 * WORD))
        return;
    uint32_t bound = word_at(input, GB_SPIRV_BOUND_WORD * WORD);
    set_word(input, instruction.start + result, bound);
    set_word(input, GB_SPIRV_BOUND_WORD * WORD, bound + 1);
}

static void resize_instruction(mutant *input, span instruction) {
    span last = {instruction.start + instruction.size - WORD, WORD};
    uint32_t first = word_at(input, instruction.start);
    bool grows = instruction.size == WORD || pick(input, 2);
    uint32_t words[] = {word_at(input, last.start), pick_operand(input, 0)};
    replace(input, last, words, grows ? sizeof words : 0);
    set_word(input, instruction.start, first + ((grows ? 1U : ~0U) << SpvWordCountShift));
}

static void mutate_instruction(mutant *input, span instruction) {
    size_t operand = pick(input, instruction.size / WORD - 1) * WORD + WORD;
    span similar = pick_instruction(input, opcode_of(input, instruction));
    uint32_t first = word_at(input, instruction.start);
    switch (pick(input, 10)) {
    case 0:
        replace(input, instruction, "", 0);
        break;
    case 1:
        repeat_instruction(input, instruction);
        break;
    case 2:
        resize_instruction(input, instruction);
        break;
    case 3:
        replace_with_span(input, (span){instruction.start}, pick_instruction(input, SpvOpMax));
        break;
    case 4:
        set_word(input, instruction.start, first + (uint32_t)pick(input, 9) - 4);
        break;
    case 5:
    case 6:
        if (operand < GB_MIN(instruction.size, similar.size))
            set_word(input, instruction.start + operand, word_at(input, similar.start + operand));
        break;
    default:
        operand += instruction.start;
        if (instruction.size > WORD)
            set_word(input, operand, pick_operand(input, word_at(input, operand)));
    }
}

size_t LLVMFuzzerCustomMutator(uint8_t *data, size_t size, size_t capacity, unsigned seed) {
    mutant input = {data, size, capacity, seed};
    span instruction = pick_instruction(&input, SpvOpMax);
    if (instruction.size == 0 || pick(&input, 8) == 0)
        return LLVMFuzzerMutate(data, size, capacity);
    mutate_instruction(&input, instruction);
    return input.size;
}
