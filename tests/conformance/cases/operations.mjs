// Every operator, conversion and builtin function that can be a constant expression, with its
// overloads. In an operation's text, $0 is the first operand and $T the type of the result.
//
// An overload has `operands` and a `result`. If it works component by component, `each` is its scalar
// overload. `bounds(accuracy, ...operands)` gives the allowed results where they are not exact, and
// `values` replaces the edge values of the operands that it has a list for.
import { FORMATS, plain, SCALARS } from "../types.mjs";

const FLOATS = ["f32", "f16", "float"];
const CONCRETE_INTEGERS = ["i32", "u32"];
const INTEGERS = [...CONCRETE_INTEGERS, "int"];
const NUMBERS = [...INTEGERS, ...FLOATS];
const SIGNED = ["i32", "int", ...FLOATS];
const ALL = ["bool", ...NUMBERS];
const CONCRETE = ALL.filter((scalar) => !SCALARS[scalar].abstract);
const VECTORS = [2, 3, 4];
const WIDTHS = [1, ...VECTORS];

// In a signature such as "T, u32! -> bool", T is each of `scalars` and ! marks an operand that stays
// a scalar beside vectors.
function componentwise(scalars, signature, options = {}) {
    return scalars.flatMap((scalar) => {
        const words = signature.replaceAll("T", scalar).split(/, | -> /);
        const overload = (width, each) => {
            const types = words.map((word) =>
                plain(word.replace("!", ""), word.endsWith("!") ? 1 : width),
            );
            return { operands: types.slice(0, -1), result: types.at(-1), each, ...options };
        };
        const each = overload(1);
        each.each = each;
        return WIDTHS.map((width) => overload(width, each));
    });
}

// `shapes(size)` gives [rows, columns] of each operand and then of the result.
function shaped(scalars, sizes, shapes, bounds) {
    return scalars.flatMap((scalar) =>
        sizes.map((size) => {
            const types = shapes(size).map((shape) => plain(scalar, ...[shape].flat()));
            const exact = !FLOATS.includes(scalar);
            return {
                operands: types.slice(0, -1),
                result: types.at(-1),
                bounds: exact ? undefined : bounds?.(size),
            };
        }),
    );
}

const wider = (overloads) => overloads.filter(({ result }) => result.count > 1);
const by =
    (method) =>
    (accuracy, ...operands) =>
        accuracy[method](...operands);
const single =
    (method) =>
    () =>
    (accuracy, ...operands) => [accuracy[method](...operands)];
const signatureOf = (count) => `${Array(count).fill("T").join(", ")} -> T`;
const MATRICES = VECTORS.flatMap((rows) => VECTORS.map((columns) => [rows, columns]));

export const OPERATIONS = [];

function operation(name, text, ...overloads) {
    OPERATIONS.push({ name, text, overloads: overloads.flat() });
}

function call(name, ...overloads) {
    const operands = overloads.flat()[0].operands.map((_, at) => `$${at}`);
    operation(name, `${name}(${operands.join(", ")})`, ...overloads);
}

function exact(names, scalars, signature, options) {
    for (const name of names.split(" ")) call(name, componentwise(scalars, signature, options));
}

function inexact(names, count) {
    for (const name of names.split(" "))
        exact(name, FLOATS, signatureOf(count), { bounds: by(name) });
}

// Operators

function arithmetic(method) {
    const forms = (scalars, options) => [
        ...componentwise(scalars, "T, T -> T", options),
        ...wider(componentwise(scalars, "T, T! -> T", options)),
        ...wider(componentwise(scalars, "T!, T -> T", options)),
    ];
    return [...forms(INTEGERS), ...forms(FLOATS, { bounds: by(method) })];
}

function elementwise(method, shapes) {
    const bounds = (accuracy, a, b) =>
        (a.length > 1 ? a : b).map((_, at) => accuracy[method](a[at % a.length], b[at % b.length]));
    return shaped(FLOATS, MATRICES, shapes, () => bounds);
}

const product = (inner) => (accuracy, a, b) => accuracy.product(a, b, inner);
const TRIPLES = MATRICES.flatMap((shape) => VECTORS.map((inner) => [...shape, inner]));

operation("negation", "-$0", componentwise(SIGNED, "T -> T"));
operation("not", "!$0", componentwise(["bool"], "T -> T"));
operation("complement", "~$0", componentwise(INTEGERS, "T -> T"));
for (const [name, sign] of [
    ["add", "+"],
    ["subtract", "-"],
])
    operation(
        name,
        `$0 ${sign} $1`,
        arithmetic(name),
        elementwise(name, (m) => [m, m, m]),
    );
for (const [name, sign] of [
    ["multiply", "*"],
    ["divide", "/"],
    ["remainder", "%"],
])
    operation(name, `$0 ${sign} $1`, arithmetic(name));
operation(
    "matrix scaling",
    "$0 * $1",
    elementwise("multiply", (m) => [m, 1, m]),
    elementwise("multiply", (m) => [1, m, m]),
);
operation(
    "matrix and vector",
    "$0 * $1",
    shaped(
        FLOATS,
        MATRICES,
        ([r, c]) => [[r, c], c, r],
        ([, c]) => product(c),
    ),
    shaped(
        FLOATS,
        MATRICES,
        ([r, c]) => [r, [r, c], c],
        ([r]) => product(r),
    ),
);
operation(
    "matrix product",
    "$0 * $1",
    shaped(
        FLOATS,
        TRIPLES,
        ([r, c, k]) => [
            [r, k],
            [k, c],
            [r, c],
        ],
        ([, , k]) => product(k),
    ),
);
for (const sign of ["<<", ">>"])
    operation(sign, `$0 ${sign} $1`, componentwise(INTEGERS, "T, u32 -> T"));
for (const sign of ["&", "|"])
    operation(sign, `$0 ${sign} $1`, componentwise(["bool", ...INTEGERS], "T, T -> T"));
operation("^", "$0 ^ $1", componentwise(INTEGERS, "T, T -> T"));
for (const sign of ["&&", "||"])
    operation(sign, `$0 ${sign} $1`, componentwise(["bool"], "T, T -> T")[0]);
for (const sign of ["==", "!="])
    operation(sign, `$0 ${sign} $1`, componentwise(ALL, "T, T -> bool"));
for (const sign of ["<", "<=", ">", ">="])
    operation(sign, `$0 ${sign} $1`, componentwise(NUMBERS, "T, T -> bool"));

// Conversions

for (const to of CONCRETE) {
    const bounds = SCALARS[to].format && ((accuracy, a) => accuracy.rounded(a, SCALARS[to].format));
    operation(`to ${to}`, "$T($0)", componentwise(ALL, `T -> ${to}`, { bounds }));
}
operation(
    "matrix conversion",
    "$T($0)",
    MATRICES.flatMap((shape) =>
        [
            ["f16", "f32"],
            ["f32", "f16"],
        ].map(([from, to]) => ({
            operands: [plain(from, ...shape)],
            result: plain(to, ...shape),
            bounds: (accuracy, a) => a.map((x) => accuracy.rounded(x, FORMATS[to])),
        })),
    ),
);

// Bit patterns that are zero or normal, both as an f32 and as two f16.
const FLOAT_BITS = [0, 0x3c00c000, 0x3f800000, 0x7bff7bff, 0x04008400, 0x80000000, 0xc2f7d123];
const bitsAs = (scalar) =>
    FLOAT_BITS.map({ u32: Number, i32: (word) => word | 0, f32: FORMATS.f32.fromWord }[scalar]);
const NORMAL_HALVES = SCALARS.f16.edges.filter(
    (x) => !x || Math.abs(x) >= FORMATS.f16.smallestNormal,
);
const WORDS = ["i32", "u32", "f32"];
operation(
    "bitcast",
    "bitcast<$T>($0)",
    CONCRETE_INTEGERS.flatMap((to) => componentwise(WORDS, `T -> ${to}`)),
    WORDS.flatMap((from) => componentwise([from], "T -> f32", { values: [bitsAs(from)] })),
    componentwise(["f16"], "T -> T"),
    WORDS.flatMap((word) =>
        [1, 2].flatMap((width) => [
            {
                operands: [plain(word, width)],
                result: plain("f16", 2 * width),
                values: [bitsAs(word)],
            },
            {
                operands: [plain("f16", 2 * width)],
                result: plain(word, width),
                values: [NORMAL_HALVES],
            },
        ]),
    ),
);

// Functions

exact("abs", NUMBERS, "T -> T");
exact("sign", SIGNED, "T -> T");
exact("min max", NUMBERS, "T, T -> T");
exact("ceil floor round trunc saturate", FLOATS, "T -> T");
exact("step", FLOATS, "T, T -> T");
exact("countLeadingZeros countOneBits countTrailingZeros", CONCRETE_INTEGERS, "T -> T");
exact("firstLeadingBit firstTrailingBit reverseBits", CONCRETE_INTEGERS, "T -> T");
const BIT_COUNTS = [0, 1, 7, 16, 25, 31, 32, 33, 0xffffffff];
exact("extractBits", CONCRETE_INTEGERS, "T, u32!, u32! -> T", {
    values: [null, BIT_COUNTS, BIT_COUNTS],
});
exact("insertBits", CONCRETE_INTEGERS, "T, T, u32!, u32! -> T", {
    values: [null, null, BIT_COUNTS, BIT_COUNTS],
});
exact("quantizeToF16", ["f32"], "T -> T", { bounds: by("quantizeToF16") });
inexact("acos acosh asin asinh atan atanh cos cosh sin sinh tan tanh", 1);
inexact("degrees radians exp exp2 log log2 fract sqrt inverseSqrt", 1);
inexact("atan2 pow", 2);
inexact("fma smoothstep", 3);
call(
    "clamp",
    componentwise(INTEGERS, "T, T, T -> T"),
    componentwise(FLOATS, "T, T, T -> T", { bounds: by("clamp") }),
);
call(
    "mix",
    componentwise(FLOATS, "T, T, T -> T", { bounds: by("mix") }),
    wider(componentwise(FLOATS, "T, T, T! -> T", { bounds: by("mix") })),
);
call(
    "select",
    componentwise(ALL, "T, T, bool -> T"),
    wider(componentwise(ALL, "T, T, bool! -> T")),
);
const EXPONENTS = [0, 1, -1, 5, -14, -15, 15, 16, 17, -126, -127, -150, 127, 128, 129, -0x80000000];
call(
    "ldexp",
    componentwise(["f32", "f16"], "T, i32 -> T", {
        bounds: by("ldexp"),
        values: [null, EXPONENTS],
    }),
    componentwise(["float"], "T, int -> T", {
        bounds: by("ldexp"),
        values: [null, [0n, 3n, -100n, 100n]],
    }),
);
operation(
    "frexp fract",
    "frexp($0).fract",
    componentwise(FLOATS, "T -> T", { bounds: by("normal") }),
);
operation(
    "frexp exp",
    "frexp($0).exp",
    componentwise(["f32", "f16"], "T -> i32", { bounds: by("normal") }),
    componentwise(["float"], "T -> int", { bounds: by("normal") }),
);
for (const part of ["fract", "whole"])
    operation(`modf ${part}`, `modf($0).${part}`, componentwise(FLOATS, "T -> T"));

for (const name of ["all", "any"])
    call(
        name,
        shaped(["bool"], WIDTHS, (n) => [n, 1]),
    );
call(
    "dot",
    shaped(NUMBERS, VECTORS, (n) => [n, n, 1], single("dot")),
);
call(
    "length",
    shaped(FLOATS, WIDTHS, (n) => [n, 1], single("length")),
);
call(
    "distance",
    shaped(FLOATS, WIDTHS, (n) => [n, n, 1], single("distance")),
);
call(
    "normalize",
    shaped(
        FLOATS,
        VECTORS,
        (n) => [n, n],
        () => by("normalize"),
    ),
);
call(
    "cross",
    shaped(
        FLOATS,
        [3],
        (n) => [n, n, n],
        () => by("cross"),
    ),
);
call(
    "reflect",
    shaped(
        FLOATS,
        VECTORS,
        (n) => [n, n, n],
        () => by("reflect"),
    ),
);
call(
    "refract",
    shaped(
        FLOATS,
        VECTORS,
        (n) => [n, n, 1, n],
        () => by("refract"),
    ),
);
call(
    "faceForward",
    shaped(
        FLOATS,
        VECTORS,
        (n) => [n, n, n, n],
        () => by("faceForward"),
    ),
);
call(
    "determinant",
    shaped(FLOATS, VECTORS, (n) => [[n, n], 1], single("determinant")),
);
call(
    "transpose",
    shaped(FLOATS, MATRICES, ([r, c]) => [
        [r, c],
        [c, r],
    ]),
);

const WORD = plain("u32");
call("dot4U8Packed", { operands: [WORD, WORD], result: WORD });
call("dot4I8Packed", { operands: [WORD, WORD], result: plain("i32") });
for (const [layout, type] of [
    ["4xI8", plain("i32", 4)],
    ["4xU8", plain("u32", 4)],
]) {
    call(`pack${layout}`, { operands: [type], result: WORD });
    call(`pack${layout}Clamp`, { operands: [type], result: WORD });
    call(`unpack${layout}`, { operands: [WORD], result: type });
}
for (const [count, bits] of [
    [4, 8],
    [2, 16],
]) {
    for (const signed of [true, false]) {
        const layout = `${count}x${bits}${signed ? "snorm" : "unorm"}`;
        const field = (word, at) => {
            const top = word << (32 - bits * (at + 1));
            return signed ? top >> (32 - bits) : top >>> (32 - bits);
        };
        const bounds = (accuracy, [[word]]) =>
            Array.from({ length: count }, (_, at) => {
                const value = Math.max(field(word, at) / (2 ** (bits - signed) - 1), -1);
                return accuracy.ulps([value, value], 3);
            });
        call(`pack${layout}`, { operands: [plain("f32", count)], result: WORD });
        call(`unpack${layout}`, { operands: [WORD], result: plain("f32", count), bounds });
    }
}
call("pack2x16float", { operands: [plain("f32", 2)], result: WORD, values: [NORMAL_HALVES] });
call("unpack2x16float", { operands: [WORD], result: plain("f32", 2), values: [FLOAT_BITS] });
