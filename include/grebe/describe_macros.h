/* The machinery behind describe.h. Names that end in an underscore are not for users.
 *
 * An entry becomes five parts: (kind, "name", field, Type, offset). Each entry is visited twice:
 * once to declare typedefs that peel its type one array dimension at a time, and once to write its
 * grebe_field from them. */
#ifndef GREBE_DESCRIBE_MACROS_H
#define GREBE_DESCRIBE_MACROS_H

#include "vectors.h"

/* clang-format off */
/* NOLINTBEGIN(bugprone-macro-parentheses): the arguments are types and names */

#define GREBE_VECTORS_(X, s) \
    X(grebe_vec2##s, "vec2" #s) X(grebe_vec3##s, "vec3" #s) X(grebe_vec4##s, "vec4" #s)
#define GREBE_MATRICES_(X, m, s) \
    X(grebe_##m##2##s, #m "2" #s) X(grebe_##m##3##s, #m "3" #s) X(grebe_##m##4##s, #m "4" #s)

/* Every C type that needs no GREBE_LAYOUT, with its WGSL name. */
#define GREBE_BASIC_TYPES_(X) \
    X(float, "f32") X(double, "f64") X(grebe_half, "f16") \
    X(char, ((char)-1 > 0 ? "u8" : "i8")) X(signed char, "i8") X(unsigned char, "u8") \
    X(short, "i16") X(unsigned short, "u16") X(int, "i32") X(unsigned, "u32") \
    X(long, (sizeof(long) == 8 ? "i64" : "i32")) \
    X(unsigned long, (sizeof(long) == 8 ? "u64" : "u32")) \
    X(long long, "i64") X(unsigned long long, "u64") \
    GREBE_VECTORS_(X, f) GREBE_VECTORS_(X, i) GREBE_VECTORS_(X, u) GREBE_VECTORS_(X, h) \
    GREBE_MATRICES_(X, mat2x, f) GREBE_MATRICES_(X, mat3x, f) GREBE_MATRICES_(X, mat4x, f) \
    GREBE_MATRICES_(X, mat2x, h) GREBE_MATRICES_(X, mat3x, h) GREBE_MATRICES_(X, mat4x, h)

#ifdef __GNUC__
#define GREBE_UNUSED_ __attribute__((unused))
#else
#define GREBE_UNUSED_
#endif

#ifdef __cplusplus

struct grebe_layout;

extern "C++" {
#include <type_traits>

template <class Type, class = void> struct grebe_basic_ : std::false_type {
    static constexpr const char *name = nullptr;
};
template <class Type>
struct grebe_basic_<Type, std::enable_if_t<std::is_enum_v<Type>>>
    : grebe_basic_<std::underlying_type_t<Type>> {};
#define GREBE_SPECIALIZE_(Type, text) \
    template <> struct grebe_basic_<Type> : std::true_type { \
        static constexpr const char *name = text; \
    };
GREBE_BASIC_TYPES_(GREBE_SPECIALIZE_)

template <class Type> constexpr const char *grebe_name_() {
    static_assert(grebe_basic_<Type>::value,
                  "Grebe does not know this type; a struct needs GREBE_STRUCT(field, Type)");
    return grebe_basic_<Type>::name;
}

/* A basic type has no layout, so `get`, which names one, must not be instantiated for it. */
template <class Type, class Get> constexpr const grebe_layout *grebe_layout_if_(Get get) {
    if constexpr (grebe_basic_<Type>::value)
        return (void)get, nullptr;
    else
        return get(0);
}
}

#define GREBE_STATIC_ASSERT(condition, text) static_assert(condition, text)
#define GREBE_TYPE_OF_(value) std::remove_cv_t<std::remove_reference_t<decltype(value)>>
#define GREBE_ELEMENT_(Type) std::remove_cv_t<std::remove_extent_t<Type>>
#define GREBE_EXTENT_(Type, Element) std::extent_v<Type>
#define GREBE_SAME_(A, B) (std::is_same_v<A, B>)
#define GREBE_NAME_(Type) grebe_name_<Type>()
#define GREBE_NAME_OR_NULL_(Type) grebe_basic_<Type>::name
#define GREBE_LAYOUT_IF_(Type, Name) \
    grebe_layout_if_<Type>([](auto) { return GREBE_ADDRESS_(Name); })
/* Only in an unnamed namespace can C++ declare a private constant ahead of its definition. */
#define GREBE_PRIVATE_(...) extern "C++" { namespace { GREBE_UNUSED_ extern __VA_ARGS__; } }

#else

#define GREBE_STATIC_ASSERT(condition, text) _Static_assert(condition, text)
#define GREBE_TYPE_OF_(value) __typeof__(value)
/* An array's element type; any other type is its own. Only an array changes type in a comma
 * expression. */
#define GREBE_ELEMENT_(Type) \
    __typeof__(*_Generic((const volatile Type *)0, \
        const volatile __typeof__((void)0, *(Type *)0) *: (Type *)0, default: *(Type *)0))
#define GREBE_EXTENT_(Type, Element) \
    _Generic((Type *)0, Element *: 0, default: sizeof(Type) / sizeof(Element))
#define GREBE_SAME_(A, B) _Generic(*(A *)0, B: 1, default: 0)
#define GREBE_ASSOCIATE_(Type, text) , Type: text
#define GREBE_NAME_(Type) _Generic(*(Type *)0 GREBE_BASIC_TYPES_(GREBE_ASSOCIATE_))
#define GREBE_NAME_OR_NULL_(Type) \
    _Generic(*(Type *)0 GREBE_BASIC_TYPES_(GREBE_ASSOCIATE_), default: NULL)
/* A basic type's layout is declared but never filled in, and never read. */
#define GREBE_LAYOUT_IF_(Type, Name) GREBE_ADDRESS_(Name)
#define GREBE_PRIVATE_(...) GREBE_UNUSED_ static __VA_ARGS__;

#endif

#define GREBE_APPLY_(macro, ...) macro(__VA_ARGS__)
#define GREBE_UNWRAP_(...) __VA_ARGS__
#define GREBE_SECOND_(first, second, ...) second
#define GREBE_CHOOSE_(...) GREBE_SECOND_(__VA_ARGS__)
#define GREBE_IF_WRAPPED_(...) ~, GREBE_WRAPPED_PARTS_
#define GREBE_WRAPPED_PARTS_(entry) GREBE_UNWRAP_ entry
#define GREBE_BARE_PARTS_(field) GREBE_VALUE_, #field, field, void, 0
#define GREBE_PARTS_(entry) GREBE_CHOOSE_(GREBE_IF_WRAPPED_ entry, GREBE_BARE_PARTS_, ~)(entry)
#define GREBE_RENAME_(name, kind, old_name, ...) (kind, name, __VA_ARGS__)

#define GREBE_ADDRESS_(Type) (&grebe_layout_of_##Type)
#define GREBE_FORWARD_(Type) GREBE_PRIVATE_(const grebe_layout grebe_layout_of_##Type)

/* Declares id_0 as `Type`, and id_1 to id_4 as it with that many dimensions taken off. */
#define GREBE_PEEL_(id, Type) \
    typedef Type id##_0; \
    typedef GREBE_ELEMENT_(id##_0) id##_1; \
    typedef GREBE_ELEMENT_(id##_1) id##_2; \
    typedef GREBE_ELEMENT_(id##_2) id##_3; \
    typedef GREBE_ELEMENT_(id##_3) id##_4;
#define GREBE_PEEL_FIELD_(Owner, id, field) GREBE_PEEL_(id, GREBE_TYPE_OF_(((Owner *)0)->field))
#define GREBE_COUNTS_(id) \
    {GREBE_EXTENT_(id##_0, id##_1), GREBE_EXTENT_(id##_1, id##_2), \
     GREBE_EXTENT_(id##_2, id##_3), GREBE_EXTENT_(id##_3, id##_4)}
#define GREBE_BASIC_SHAPE_(id) {GREBE_NAME_(id##_4), NULL, GREBE_COUNTS_(id)}
#define GREBE_ANY_SHAPE_(id, Type) \
    {GREBE_NAME_OR_NULL_(id##_4), GREBE_LAYOUT_IF_(id##_4, Type), GREBE_COUNTS_(id)}
#define GREBE_NO_SHAPE_ {NULL, NULL, {0}}

#define GREBE_VALUE_DECLARE_(Owner, id, name, field, Type, at) GREBE_PEEL_FIELD_(Owner, id, field)
#define GREBE_VALUE_DESCRIBE_(Owner, id, name, field, Type, at) \
    {name, GREBE_FIELD_VALUE, offsetof(Owner, field), GREBE_BASIC_SHAPE_(id), GREBE_NO_SHAPE_},

#define GREBE_PADDING_DECLARE_ GREBE_VALUE_DECLARE_
#define GREBE_PADDING_DESCRIBE_(Owner, id, name, field, Type, at) \
    {name, GREBE_FIELD_PADDING, offsetof(Owner, field), GREBE_BASIC_SHAPE_(id), GREBE_NO_SHAPE_},

#define GREBE_STRUCT_DECLARE_(Owner, id, name, field, Type, at) \
    GREBE_PEEL_FIELD_(Owner, id, field) \
    GREBE_STATIC_ASSERT(GREBE_SAME_(id##_4, Type), #field " is not a " #Type " or an array of it");
#define GREBE_STRUCT_DESCRIBE_(Owner, id, name, field, Type, at) \
    {name, GREBE_FIELD_VALUE, offsetof(Owner, field), \
     {NULL, GREBE_ADDRESS_(Type), GREBE_COUNTS_(id)}, GREBE_NO_SHAPE_},

#define GREBE_OPAQUE_DECLARE_(Owner, id, name, field, Type, at) \
    GREBE_PEEL_FIELD_(Owner, id, field) \
    GREBE_STATIC_ASSERT(GREBE_SAME_(id##_4, grebe_address), #field " is not a grebe_address");
#define GREBE_OPAQUE_DESCRIBE_(Owner, id, name, field, Type, at) \
    {name, GREBE_FIELD_OPAQUE, offsetof(Owner, field), {"u64", NULL, GREBE_COUNTS_(id)}, \
     GREBE_NO_SHAPE_},

#define GREBE_POINTER_DECLARE_(Owner, id, name, field, Type, at) \
    GREBE_OPAQUE_DECLARE_(Owner, id, name, field, Type, at) \
    GREBE_TAIL_DECLARE_(Owner, id, name, field, Type, at)
#define GREBE_POINTER_DESCRIBE_(Owner, id, name, field, Type, at) \
    {name, GREBE_FIELD_POINTER, offsetof(Owner, field), {"u64", NULL, GREBE_COUNTS_(id)}, \
     GREBE_ANY_SHAPE_(id##_to, Type)},

#define GREBE_TAIL_DECLARE_(Owner, id, name, field, Type, at) \
    GREBE_PEEL_(id##_to, Type) GREBE_FORWARD_(Type)
#define GREBE_TAIL_DESCRIBE_(Owner, id, name, field, Type, at) \
    {name, GREBE_FIELD_TAIL, at, GREBE_ANY_SHAPE_(id##_to, Type), GREBE_NO_SHAPE_},

#define GREBE_VISIT_(step, Owner, index, kind, ...) \
    kind##step(Owner, grebe_field_##index##_##Owner, __VA_ARGS__)

/* The steps of GREBE_LAYOUT. */
#define GREBE_DECLARE_FIELD(Type, index, entry) \
    GREBE_APPLY_(GREBE_VISIT_, DECLARE_, Type, index, GREBE_PARTS_(entry))
#define GREBE_LAYOUT_BEGIN(Type) \
    GREBE_FORWARD_(Type) static const grebe_field grebe_fields_of_##Type[] = {
#define GREBE_DESCRIBE_FIELD(Type, index, entry) \
    GREBE_APPLY_(GREBE_VISIT_, DESCRIBE_, Type, index, GREBE_PARTS_(entry))
#define GREBE_LAYOUT_END(Type) \
    }; \
    GREBE_PRIVATE_(const grebe_layout grebe_layout_of_##Type = { \
        #Type, sizeof(Type), grebe_fields_of_##Type, \
        sizeof grebe_fields_of_##Type / sizeof(grebe_field), grebe_check_root}) \
    GREBE_STATIC_ASSERT(sizeof(Type) != 0, "")

/* GREBE_EACH_(m, T, entry...) is m(T, index, entry) for each entry. */
#define GREBE_EACH_(m, T, ...) GREBE_PICK_(__VA_ARGS__, 100, 99, 98, 97, 96, 95, 94, 93, 92, \
    91, 90, 89, 88, 87, 86, 85, 84, 83, 82, 81, 80, 79, 78, 77, 76, 75, 74, 73, 72, 71, 70, 69, \
    68, 67, 66, 65, 64, 63, 62, 61, 60, 59, 58, 57, 56, 55, 54, 53, 52, 51, 50, 49, 48, 47, 46, \
    45, 44, 43, 42, 41, 40, 39, 38, 37, 36, 35, 34, 33, 32, 31, 30, 29, 28, 27, 26, 25, 24, 23, \
    22, 21, 20, 19, 18, 17, 16, 15, 14, 13, 12, 11, 10, 9, 8, 7, 6, 5, 4, 3, 2, 1, ~)(m, T, \
    __VA_ARGS__)
#define GREBE_PICK_(a1, a2, a3, a4, a5, a6, a7, a8, a9, a10, a11, a12, a13, a14, a15, a16, \
    a17, a18, a19, a20, a21, a22, a23, a24, a25, a26, a27, a28, a29, a30, a31, a32, a33, a34, \
    a35, a36, a37, a38, a39, a40, a41, a42, a43, a44, a45, a46, a47, a48, a49, a50, a51, a52, \
    a53, a54, a55, a56, a57, a58, a59, a60, a61, a62, a63, a64, a65, a66, a67, a68, a69, a70, \
    a71, a72, a73, a74, a75, a76, a77, a78, a79, a80, a81, a82, a83, a84, a85, a86, a87, a88, \
    a89, a90, a91, a92, a93, a94, a95, a96, a97, a98, a99, a100, count, ...) \
    GREBE_EACH_##count##_
#define GREBE_EACH_1_(m, T, e) m(T, 1, e)
#define GREBE_EACH_2_(m, T, e, ...) m(T, 2, e) GREBE_EACH_1_(m, T, __VA_ARGS__)
#define GREBE_EACH_3_(m, T, e, ...) m(T, 3, e) GREBE_EACH_2_(m, T, __VA_ARGS__)
#define GREBE_EACH_4_(m, T, e, ...) m(T, 4, e) GREBE_EACH_3_(m, T, __VA_ARGS__)
#define GREBE_EACH_5_(m, T, e, ...) m(T, 5, e) GREBE_EACH_4_(m, T, __VA_ARGS__)
#define GREBE_EACH_6_(m, T, e, ...) m(T, 6, e) GREBE_EACH_5_(m, T, __VA_ARGS__)
#define GREBE_EACH_7_(m, T, e, ...) m(T, 7, e) GREBE_EACH_6_(m, T, __VA_ARGS__)
#define GREBE_EACH_8_(m, T, e, ...) m(T, 8, e) GREBE_EACH_7_(m, T, __VA_ARGS__)
#define GREBE_EACH_9_(m, T, e, ...) m(T, 9, e) GREBE_EACH_8_(m, T, __VA_ARGS__)
#define GREBE_EACH_10_(m, T, e, ...) m(T, 10, e) GREBE_EACH_9_(m, T, __VA_ARGS__)
#define GREBE_EACH_11_(m, T, e, ...) m(T, 11, e) GREBE_EACH_10_(m, T, __VA_ARGS__)
#define GREBE_EACH_12_(m, T, e, ...) m(T, 12, e) GREBE_EACH_11_(m, T, __VA_ARGS__)
#define GREBE_EACH_13_(m, T, e, ...) m(T, 13, e) GREBE_EACH_12_(m, T, __VA_ARGS__)
#define GREBE_EACH_14_(m, T, e, ...) m(T, 14, e) GREBE_EACH_13_(m, T, __VA_ARGS__)
#define GREBE_EACH_15_(m, T, e, ...) m(T, 15, e) GREBE_EACH_14_(m, T, __VA_ARGS__)
#define GREBE_EACH_16_(m, T, e, ...) m(T, 16, e) GREBE_EACH_15_(m, T, __VA_ARGS__)
#define GREBE_EACH_17_(m, T, e, ...) m(T, 17, e) GREBE_EACH_16_(m, T, __VA_ARGS__)
#define GREBE_EACH_18_(m, T, e, ...) m(T, 18, e) GREBE_EACH_17_(m, T, __VA_ARGS__)
#define GREBE_EACH_19_(m, T, e, ...) m(T, 19, e) GREBE_EACH_18_(m, T, __VA_ARGS__)
#define GREBE_EACH_20_(m, T, e, ...) m(T, 20, e) GREBE_EACH_19_(m, T, __VA_ARGS__)
#define GREBE_EACH_21_(m, T, e, ...) m(T, 21, e) GREBE_EACH_20_(m, T, __VA_ARGS__)
#define GREBE_EACH_22_(m, T, e, ...) m(T, 22, e) GREBE_EACH_21_(m, T, __VA_ARGS__)
#define GREBE_EACH_23_(m, T, e, ...) m(T, 23, e) GREBE_EACH_22_(m, T, __VA_ARGS__)
#define GREBE_EACH_24_(m, T, e, ...) m(T, 24, e) GREBE_EACH_23_(m, T, __VA_ARGS__)
#define GREBE_EACH_25_(m, T, e, ...) m(T, 25, e) GREBE_EACH_24_(m, T, __VA_ARGS__)
#define GREBE_EACH_26_(m, T, e, ...) m(T, 26, e) GREBE_EACH_25_(m, T, __VA_ARGS__)
#define GREBE_EACH_27_(m, T, e, ...) m(T, 27, e) GREBE_EACH_26_(m, T, __VA_ARGS__)
#define GREBE_EACH_28_(m, T, e, ...) m(T, 28, e) GREBE_EACH_27_(m, T, __VA_ARGS__)
#define GREBE_EACH_29_(m, T, e, ...) m(T, 29, e) GREBE_EACH_28_(m, T, __VA_ARGS__)
#define GREBE_EACH_30_(m, T, e, ...) m(T, 30, e) GREBE_EACH_29_(m, T, __VA_ARGS__)
#define GREBE_EACH_31_(m, T, e, ...) m(T, 31, e) GREBE_EACH_30_(m, T, __VA_ARGS__)
#define GREBE_EACH_32_(m, T, e, ...) m(T, 32, e) GREBE_EACH_31_(m, T, __VA_ARGS__)
#define GREBE_EACH_33_(m, T, e, ...) m(T, 33, e) GREBE_EACH_32_(m, T, __VA_ARGS__)
#define GREBE_EACH_34_(m, T, e, ...) m(T, 34, e) GREBE_EACH_33_(m, T, __VA_ARGS__)
#define GREBE_EACH_35_(m, T, e, ...) m(T, 35, e) GREBE_EACH_34_(m, T, __VA_ARGS__)
#define GREBE_EACH_36_(m, T, e, ...) m(T, 36, e) GREBE_EACH_35_(m, T, __VA_ARGS__)
#define GREBE_EACH_37_(m, T, e, ...) m(T, 37, e) GREBE_EACH_36_(m, T, __VA_ARGS__)
#define GREBE_EACH_38_(m, T, e, ...) m(T, 38, e) GREBE_EACH_37_(m, T, __VA_ARGS__)
#define GREBE_EACH_39_(m, T, e, ...) m(T, 39, e) GREBE_EACH_38_(m, T, __VA_ARGS__)
#define GREBE_EACH_40_(m, T, e, ...) m(T, 40, e) GREBE_EACH_39_(m, T, __VA_ARGS__)
#define GREBE_EACH_41_(m, T, e, ...) m(T, 41, e) GREBE_EACH_40_(m, T, __VA_ARGS__)
#define GREBE_EACH_42_(m, T, e, ...) m(T, 42, e) GREBE_EACH_41_(m, T, __VA_ARGS__)
#define GREBE_EACH_43_(m, T, e, ...) m(T, 43, e) GREBE_EACH_42_(m, T, __VA_ARGS__)
#define GREBE_EACH_44_(m, T, e, ...) m(T, 44, e) GREBE_EACH_43_(m, T, __VA_ARGS__)
#define GREBE_EACH_45_(m, T, e, ...) m(T, 45, e) GREBE_EACH_44_(m, T, __VA_ARGS__)
#define GREBE_EACH_46_(m, T, e, ...) m(T, 46, e) GREBE_EACH_45_(m, T, __VA_ARGS__)
#define GREBE_EACH_47_(m, T, e, ...) m(T, 47, e) GREBE_EACH_46_(m, T, __VA_ARGS__)
#define GREBE_EACH_48_(m, T, e, ...) m(T, 48, e) GREBE_EACH_47_(m, T, __VA_ARGS__)
#define GREBE_EACH_49_(m, T, e, ...) m(T, 49, e) GREBE_EACH_48_(m, T, __VA_ARGS__)
#define GREBE_EACH_50_(m, T, e, ...) m(T, 50, e) GREBE_EACH_49_(m, T, __VA_ARGS__)
#define GREBE_EACH_51_(m, T, e, ...) m(T, 51, e) GREBE_EACH_50_(m, T, __VA_ARGS__)
#define GREBE_EACH_52_(m, T, e, ...) m(T, 52, e) GREBE_EACH_51_(m, T, __VA_ARGS__)
#define GREBE_EACH_53_(m, T, e, ...) m(T, 53, e) GREBE_EACH_52_(m, T, __VA_ARGS__)
#define GREBE_EACH_54_(m, T, e, ...) m(T, 54, e) GREBE_EACH_53_(m, T, __VA_ARGS__)
#define GREBE_EACH_55_(m, T, e, ...) m(T, 55, e) GREBE_EACH_54_(m, T, __VA_ARGS__)
#define GREBE_EACH_56_(m, T, e, ...) m(T, 56, e) GREBE_EACH_55_(m, T, __VA_ARGS__)
#define GREBE_EACH_57_(m, T, e, ...) m(T, 57, e) GREBE_EACH_56_(m, T, __VA_ARGS__)
#define GREBE_EACH_58_(m, T, e, ...) m(T, 58, e) GREBE_EACH_57_(m, T, __VA_ARGS__)
#define GREBE_EACH_59_(m, T, e, ...) m(T, 59, e) GREBE_EACH_58_(m, T, __VA_ARGS__)
#define GREBE_EACH_60_(m, T, e, ...) m(T, 60, e) GREBE_EACH_59_(m, T, __VA_ARGS__)
#define GREBE_EACH_61_(m, T, e, ...) m(T, 61, e) GREBE_EACH_60_(m, T, __VA_ARGS__)
#define GREBE_EACH_62_(m, T, e, ...) m(T, 62, e) GREBE_EACH_61_(m, T, __VA_ARGS__)
#define GREBE_EACH_63_(m, T, e, ...) m(T, 63, e) GREBE_EACH_62_(m, T, __VA_ARGS__)
#define GREBE_EACH_64_(m, T, e, ...) m(T, 64, e) GREBE_EACH_63_(m, T, __VA_ARGS__)
#define GREBE_EACH_65_(m, T, e, ...) m(T, 65, e) GREBE_EACH_64_(m, T, __VA_ARGS__)
#define GREBE_EACH_66_(m, T, e, ...) m(T, 66, e) GREBE_EACH_65_(m, T, __VA_ARGS__)
#define GREBE_EACH_67_(m, T, e, ...) m(T, 67, e) GREBE_EACH_66_(m, T, __VA_ARGS__)
#define GREBE_EACH_68_(m, T, e, ...) m(T, 68, e) GREBE_EACH_67_(m, T, __VA_ARGS__)
#define GREBE_EACH_69_(m, T, e, ...) m(T, 69, e) GREBE_EACH_68_(m, T, __VA_ARGS__)
#define GREBE_EACH_70_(m, T, e, ...) m(T, 70, e) GREBE_EACH_69_(m, T, __VA_ARGS__)
#define GREBE_EACH_71_(m, T, e, ...) m(T, 71, e) GREBE_EACH_70_(m, T, __VA_ARGS__)
#define GREBE_EACH_72_(m, T, e, ...) m(T, 72, e) GREBE_EACH_71_(m, T, __VA_ARGS__)
#define GREBE_EACH_73_(m, T, e, ...) m(T, 73, e) GREBE_EACH_72_(m, T, __VA_ARGS__)
#define GREBE_EACH_74_(m, T, e, ...) m(T, 74, e) GREBE_EACH_73_(m, T, __VA_ARGS__)
#define GREBE_EACH_75_(m, T, e, ...) m(T, 75, e) GREBE_EACH_74_(m, T, __VA_ARGS__)
#define GREBE_EACH_76_(m, T, e, ...) m(T, 76, e) GREBE_EACH_75_(m, T, __VA_ARGS__)
#define GREBE_EACH_77_(m, T, e, ...) m(T, 77, e) GREBE_EACH_76_(m, T, __VA_ARGS__)
#define GREBE_EACH_78_(m, T, e, ...) m(T, 78, e) GREBE_EACH_77_(m, T, __VA_ARGS__)
#define GREBE_EACH_79_(m, T, e, ...) m(T, 79, e) GREBE_EACH_78_(m, T, __VA_ARGS__)
#define GREBE_EACH_80_(m, T, e, ...) m(T, 80, e) GREBE_EACH_79_(m, T, __VA_ARGS__)
#define GREBE_EACH_81_(m, T, e, ...) m(T, 81, e) GREBE_EACH_80_(m, T, __VA_ARGS__)
#define GREBE_EACH_82_(m, T, e, ...) m(T, 82, e) GREBE_EACH_81_(m, T, __VA_ARGS__)
#define GREBE_EACH_83_(m, T, e, ...) m(T, 83, e) GREBE_EACH_82_(m, T, __VA_ARGS__)
#define GREBE_EACH_84_(m, T, e, ...) m(T, 84, e) GREBE_EACH_83_(m, T, __VA_ARGS__)
#define GREBE_EACH_85_(m, T, e, ...) m(T, 85, e) GREBE_EACH_84_(m, T, __VA_ARGS__)
#define GREBE_EACH_86_(m, T, e, ...) m(T, 86, e) GREBE_EACH_85_(m, T, __VA_ARGS__)
#define GREBE_EACH_87_(m, T, e, ...) m(T, 87, e) GREBE_EACH_86_(m, T, __VA_ARGS__)
#define GREBE_EACH_88_(m, T, e, ...) m(T, 88, e) GREBE_EACH_87_(m, T, __VA_ARGS__)
#define GREBE_EACH_89_(m, T, e, ...) m(T, 89, e) GREBE_EACH_88_(m, T, __VA_ARGS__)
#define GREBE_EACH_90_(m, T, e, ...) m(T, 90, e) GREBE_EACH_89_(m, T, __VA_ARGS__)
#define GREBE_EACH_91_(m, T, e, ...) m(T, 91, e) GREBE_EACH_90_(m, T, __VA_ARGS__)
#define GREBE_EACH_92_(m, T, e, ...) m(T, 92, e) GREBE_EACH_91_(m, T, __VA_ARGS__)
#define GREBE_EACH_93_(m, T, e, ...) m(T, 93, e) GREBE_EACH_92_(m, T, __VA_ARGS__)
#define GREBE_EACH_94_(m, T, e, ...) m(T, 94, e) GREBE_EACH_93_(m, T, __VA_ARGS__)
#define GREBE_EACH_95_(m, T, e, ...) m(T, 95, e) GREBE_EACH_94_(m, T, __VA_ARGS__)
#define GREBE_EACH_96_(m, T, e, ...) m(T, 96, e) GREBE_EACH_95_(m, T, __VA_ARGS__)
#define GREBE_EACH_97_(m, T, e, ...) m(T, 97, e) GREBE_EACH_96_(m, T, __VA_ARGS__)
#define GREBE_EACH_98_(m, T, e, ...) m(T, 98, e) GREBE_EACH_97_(m, T, __VA_ARGS__)
#define GREBE_EACH_99_(m, T, e, ...) m(T, 99, e) GREBE_EACH_98_(m, T, __VA_ARGS__)
#define GREBE_EACH_100_(m, T, e, ...) m(T, 100, e) GREBE_EACH_99_(m, T, __VA_ARGS__)

/* NOLINTEND(bugprone-macro-parentheses) */
/* clang-format on */

#endif
