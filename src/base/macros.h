/* Compiler attributes and small arithmetic that every layer uses. */
#ifndef GB_BASE_MACROS_H
#define GB_BASE_MACROS_H

#include <stdbool.h>
#include <stdint.h>

#ifdef __GNUC__
#define GB_PRINTF(format_at, arguments_at) __attribute__((format(printf, format_at, arguments_at)))
#define GB_COLD __attribute__((cold, noinline))
#define GB_NOINLINE __attribute__((noinline))
#define GB_FLATTEN __attribute__((flatten)) /* inlines all that it calls, where it can */
#define GB_UNLIKELY(condition) __builtin_expect(!!(condition), 0)
#else
#define GB_PRINTF(format_at, arguments_at)
#define GB_COLD
#define GB_NOINLINE
#define GB_FLATTEN
#define GB_UNLIKELY(condition) (condition)
#endif

/* gcc and clang each say so in their own way. */
#if defined(__SANITIZE_ADDRESS__)
#define GB_ADDRESS_SANITIZER 1
#elif defined(__has_feature)
#define GB_ADDRESS_SANITIZER __has_feature(address_sanitizer)
#else
#define GB_ADDRESS_SANITIZER 0
#endif

#define GB_COUNT(array) (sizeof(array) / sizeof((array)[0]))
#define GB_MIN(a, b) ((a) < (b) ? (a) : (b))
#define GB_MAX(a, b) ((a) > (b) ? (a) : (b))

static inline bool gb_has_all(uint64_t bits, uint64_t wanted) {
    return (bits & wanted) == wanted;
}

static inline bool gb_is_power_of_two(uint64_t value) {
    return value != 0 && (value & (value - 1)) == 0;
}

/* `alignment` is a power of two. */
static inline uint64_t gb_align_up(uint64_t value, uint64_t alignment) {
    return (value + alignment - 1) & ~(alignment - 1);
}

/* The positions of the highest and the lowest set bit. `value` is not 0. */
static inline unsigned gb_highest_bit(uint64_t value) {
    return 63 - (unsigned)__builtin_clzll(value);
}

static inline unsigned gb_lowest_bit(uint64_t value) {
    return (unsigned)__builtin_ctzll(value);
}

#endif
