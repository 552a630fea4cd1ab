/* Numeric literals. */
#include <math.h>
#include <stdio.h>
#include <stdlib.h>

#include "wgsl/numbers.h"
#include "wgsl/parse/lexer.h"

enum {
    DECIMAL_DIGITS = 40,    /* more than the 20 that WGSL asks for */
    HUGE_EXPONENT = 1 << 29 /* too large for the digits of any source to make up for */
};

/* The value is the digits, times 10 (or 2, in hexadecimal) to the power of `exponent`. */
typedef struct literal {
    unsigned base;
    uint64_t leading; /* as many of the digits as fit */
    bool overflowed;  /* some did not */
    bool inexact;     /* and one of those is not zero */
    int64_t exponent; /* for `leading` */
    bool has_point, has_exponent;
    const char *digits, *digits_end;
} literal;

static unsigned digit_value(char character) {
    if (wgsl_is_digit(character))
        return (unsigned)(character - '0');
    char lower = (char)(character | 0x20);
    return lower >= 'a' && lower <= 'f' ? (unsigned)(lower - 'a' + 10) : 16;
}

static const char *read_significand(literal *number, const char *at) {
    int step = number->base == 16 ? 4 : 1;
    uint64_t room = number->base == 16 ? UINT64_MAX / 16 : (UINT64_MAX - 9) / 10;
    number->digits = at;
    for (;; at++) {
        if (*at == '.' && !number->has_point) {
            number->has_point = true;
            continue;
        }
        unsigned digit = digit_value(*at);
        if (digit >= number->base)
            break;
        if (number->leading <= room) {
            number->leading = number->leading * number->base + digit;
        } else {
            number->overflowed = true;
            number->inexact |= digit != 0;
            number->exponent += step;
        }
        number->exponent -= number->has_point ? step : 0;
    }
    number->digits_end = at;
    return at;
}

static const char *read_exponent(literal *number, const char *at) {
    if ((*at | 0x20) != (number->base == 16 ? 'p' : 'e'))
        return at;
    const char *digit = at + 1 + (at[1] == '+' || at[1] == '-');
    if (!wgsl_is_digit(*digit))
        return at;
    int64_t exponent = 0;
    for (; wgsl_is_digit(*digit); digit++)
        exponent = GB_MIN(exponent * 10 + (*digit - '0'), HUGE_EXPONENT);
    number->exponent += at[1] == '-' ? -exponent : exponent;
    number->has_exponent = true;
    return digit;
}

/* strtod takes its decimal point from the locale, so it is given a number with none. */
static GB_NOINLINE double long_decimal_value(const literal *number) {
    char text[DECIMAL_DIGITS + 32];
    int64_t exponent = number->exponent;
    for (uint64_t rest = number->leading; rest > 0; rest /= 10)
        exponent++;
    size_t size = 0;
    for (const char *at = number->digits; at < number->digits_end && size < DECIMAL_DIGITS; at++) {
        if (*at != '.' && (*at != '0' || size > 0))
            text[size++] = *at;
    }
    (void)snprintf(text + size, sizeof text - size, "0e%d", (int)(exponent - (int64_t)size - 1));
    return strtod(text, NULL);
}

static double real_value(const literal *number) {
    static const double powers[] = {1e0,  1e1,  1e2,  1e3,  1e4,  1e5,  1e6,  1e7,
                                    1e8,  1e9,  1e10, 1e11, 1e12, 1e13, 1e14, 1e15,
                                    1e16, 1e17, 1e18, 1e19, 1e20, 1e21, 1e22};
    if (number->base == 16)
        return ldexp((double)(number->leading | number->inexact), (int)number->exponent);
    /* When the digits and the power are both exact, one operation rounds correctly. */
    uint64_t power = (uint64_t)llabs(number->exponent);
    if (number->leading >> 53 || power >= GB_COUNT(powers))
        return long_decimal_value(number);
    double digits = (double)number->leading;
    return number->exponent < 0 ? digits / powers[power] : digits * powers[power];
}

/* Whether `value` is exactly the hexadecimal literal. */
static bool is_exact(const literal *number, double value) {
    if (number->leading == 0)
        return true;
    unsigned bits = gb_highest_bit(number->leading) - gb_lowest_bit(number->leading) + 1;
    return !number->inexact && bits <= 53 && value != 0 &&
           ldexp(value, (int)-number->exponent) == (double)number->leading;
}

/* Sets the token's value, and returns whether its type can hold that. */
static bool set_value(const literal *number, wgsl_token *token) {
    wgsl_scalar scalar = token->detail;
    if (!wgsl_is_float(scalar)) {
        token->number.integer = (int64_t)number->leading;
        return !number->overflowed && number->leading <= (uint64_t)gb_wgsl_highest_integer(scalar);
    }
    double value = real_value(number);
    if (value > gb_wgsl_highest_real(scalar))
        return false;
    token->number.real = gb_wgsl_round(scalar, value);
    return number->base == 10 || scalar == WGSL_ABSTRACT_FLOAT ||
           is_exact(number, token->number.real);
}

/* Returns the literal's type, and moves past its suffix. */
static wgsl_scalar read_suffix(const literal *number, const char **at) {
    bool is_real = number->has_point || number->has_exponent;
    char suffix = *(*at)++;
    if ((suffix == 'f' || suffix == 'h') && (number->base == 10 || number->has_exponent))
        return suffix == 'f' ? WGSL_F32 : WGSL_F16;
    if ((suffix == 'i' || suffix == 'u') && !is_real)
        return suffix == 'i' ? WGSL_I32 : WGSL_U32;
    --*at;
    return is_real ? WGSL_ABSTRACT_FLOAT : WGSL_ABSTRACT_INT;
}

const char *gb_wgsl_lex_number(const wgsl_lexer *lexer, const char *at, wgsl_token *token) {
    const char *start = at;
    bool hexadecimal = at[0] == '0' && (at[1] | 0x20) == 'x';
    literal number = {.base = hexadecimal ? 16 : 10};
    at = read_significand(&number, hexadecimal ? at + 2 : at);
    at = read_exponent(&number, at);
    token->kind = WGSL_TOKEN_NUMBER;
    token->detail = (uint8_t)read_suffix(&number, &at);

    bool malformed =
        wgsl_is_word_byte(*at) || number.digits_end - number.digits == number.has_point;
    while (wgsl_is_word_byte(*at))
        at++;
    wgsl_span span = wgsl_span_of(lexer->module, start, at);
    if (malformed)
        gb_wgsl_fail(lexer->program, span, "wgsl.invalid-number",
                     "malformed number; a suffix is i or u for an integer, f or h for a float");
    if (start[0] == '0' && wgsl_is_digit(start[1]) && !number.has_point && !number.has_exponent)
        gb_wgsl_fail(lexer->program, span, "wgsl.invalid-number",
                     "a whole number cannot start with 0; WGSL has no octal");
    if (!set_value(&number, token))
        gb_wgsl_fail(lexer->program, span, "wgsl.number-out-of-range",
                     "%s cannot represent this number", gb_wgsl_scalar_name(token->detail));
    return at;
}
