#include "wgsl/names.h"

#include <string.h>

#include "base/suggest.h"

static const wgsl_word token_texts[] = {
#define TOKEN(id, text, level) text,
#include "wgsl/tokens.def"
};

static const wgsl_word reserved_words[] = {
#include "layout/reserved_words.inc"
};

const char *gb_wgsl_token_text(wgsl_token_kind kind) {
    return token_texts[kind];
}

static inline uint64_t first_eight(const char *word) {
    const unsigned char *bytes = (const unsigned char *)word;
    return (uint64_t)bytes[0] << 56 | (uint64_t)bytes[1] << 48 | (uint64_t)bytes[2] << 40 |
           (uint64_t)bytes[3] << 32 | (uint64_t)bytes[4] << 24 | (uint64_t)bytes[5] << 16 |
           (uint64_t)bytes[6] << 8 | bytes[7];
}

int gb_wgsl_find_word(wgsl_words words, const char *word) {
    uint64_t key = first_eight(word);
    size_t at = 0;
    /* Written so that the halving needs no branch, which would go wrong half the time. */
    for (size_t left = words.count; left > 1; left -= left / 2)
        at += first_eight(wgsl_word_at(words, at + left / 2 - 1)) < key ? left / 2 : 0;
    for (; at < words.count && first_eight(wgsl_word_at(words, at)) == key; at++) {
        if ((key & 0xff) == 0 || strcmp(wgsl_word_at(words, at), word) == 0)
            return (int)at;
    }
    return -1;
}

int gb_wgsl_expect_word(wgsl_program *program, wgsl_words words, const wgsl_name *name,
                        wgsl_span span, const char *id, const char *what) {
    int index = gb_wgsl_find_word(words, name->text);
    if (index >= 0)
        return index;
    gb_suggestion suggestion = {name->text};
    for (size_t i = 0; i < words.count; i++)
        gb_suggest(&suggestion, wgsl_word_at(words, i));
    gb_wgsl_fail(program, span, id, "unknown %s '%s'%s", what, name->text,
                 gb_suggestion_text(program->arena, &suggestion));
}

bool gb_wgsl_is_reserved(wgsl_name *name) {
    if (!name->known_to_be_free)
        name->known_to_be_free = gb_wgsl_find_word(WGSL_WORDS(reserved_words), name->text) < 0;
    return !name->known_to_be_free;
}

static uint32_t hash_text(const char *text, size_t size) {
    uint64_t hash = size;
    size_t at = 0;
    for (uint64_t word; at + sizeof word <= size; at += sizeof word) {
        memcpy(&word, text + at, sizeof word);
        hash = (hash ^ word) * 0x9e3779b97f4a7c15;
        hash ^= hash >> 32;
    }
    uint64_t tail = 0;
    for (; at < size; at++)
        tail = tail << 8 | (unsigned char)text[at];
    hash = (hash ^ tail) * 0x9e3779b97f4a7c15;
    return (uint32_t)(((hash ^ hash >> 32) * 0x9e3779b97f4a7c15) >> 32);
}

static void link_name(wgsl_program *program, wgsl_name *name) {
    wgsl_name **bucket = &program->name_buckets[name->hash & (program->name_bucket_count - 1)];
    name->next = *bucket;
    *bucket = name;
}

static GB_NOINLINE void grow_buckets(wgsl_program *program) {
    wgsl_name **old = program->name_buckets;
    uint32_t old_count = program->name_bucket_count;
    program->name_bucket_count = old_count ? old_count * 4 : 128;
    program->name_buckets = GB_NEW_ARRAY(program->arena, wgsl_name *, program->name_bucket_count);
    for (uint32_t i = 0; i < old_count; i++) {
        for (wgsl_name *name = old[i], *next; name; name = next) {
            next = name->next;
            link_name(program, name);
        }
    }
}

wgsl_name *gb_wgsl_intern(wgsl_program *program, const char *text, size_t size) {
    if (program->name_count == program->name_bucket_count)
        grow_buckets(program);
    uint32_t hash = hash_text(text, size);
    wgsl_name *name = program->name_buckets[hash & (program->name_bucket_count - 1)];
    for (; name; name = name->next) {
        if (name->hash == hash && name->size == size && memcmp(name->text, text, size) == 0)
            return name;
    }
    name = gb_alloc(program->arena, 1, sizeof *name + GB_MAX(size + 1, sizeof(uint64_t)));
    memcpy(name->text, text, size);
    name->hash = hash;
    name->size = (uint32_t)size;
    wgsl_words keywords = {token_texts, WGSL_KEYWORD_COUNT, sizeof token_texts[0]};
    int keyword = gb_wgsl_find_word(keywords, name->text);
    name->token = (uint8_t)(keyword >= 0 ? keyword : WGSL_TOKEN_NAME);
    link_name(program, name);
    program->name_count++;
    return name;
}
