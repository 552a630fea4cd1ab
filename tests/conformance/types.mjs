// WGSL's plain types: their names, their edge values, and how values get in and out of a shader.
import { times } from "./random.mjs";

function floatFormat(fractionBits, exponentBits) {
    const bias = 2 ** (exponentBits - 1) - 1;
    const sign = 2 ** (fractionBits + exponentBits);
    const unit = 2 ** fractionBits;
    const exponentOf = (x) => {
        const guess = Math.floor(Math.log2(Math.abs(x)));
        return Math.max(2 ** guess > Math.abs(x) ? guess - 1 : guess, 1 - bias);
    };
    const ulp = (x) => 2 ** (exponentOf(x) - fractionBits);
    return {
        bias,
        ulp,
        largest: (2 - 1 / unit) * 2 ** bias,
        smallestNormal: 2 ** (1 - bias),
        round: (x, direction = Math.round) => direction(x / ulp(x)) * ulp(x),
        toWord: (x) =>
            (x < 0 ? sign : 0) + (exponentOf(x) + bias - 1) * unit + Math.abs(x) / ulp(x),
        fromWord(word) {
            const exponent = Math.floor((word % sign) / unit);
            if (exponent > 2 * bias) return NaN;
            const digits = (word % unit) + (exponent ? unit : 0);
            return (word >= sign ? -digits : digits) * 2 ** ((exponent || 1) - bias - fractionBits);
        },
    };
}

export const FORMATS = { f32: floatFormat(23, 8), f16: floatFormat(10, 5) };

function floatEdges(format, more) {
    const { largest, smallestNormal, ulp, round } = format;
    const ordinary = [0.1, 0.5, 0.75, 1, 1.5, 2, 2.5, Math.PI / 2, 3.14, 10, 127.5];
    const extreme = [ulp(0), smallestNormal, 1 - ulp(0.5), 1 + ulp(1), 1 / ulp(1) - 0.5, largest];
    return [0, ...[...ordinary, ...extreme, ...more].flatMap((x) => [round(x), -round(x)])];
}

const F32_EDGES = floatEdges(FORMATS.f32, [65504, 2 ** 31, 2 ** 32]);
const signed = (text) => (text.startsWith("-") ? `(${text})` : text);
const same = (value) => value;

// `load` turns an expression of type u32 into the scalar, and `store` does the reverse.
export const SCALARS = {
    bool: {
        edges: [0, 1],
        literal: (value) => String(Boolean(value)),
        toWord: same,
        load: (word) => `(${word} != 0)`,
        store: (value) => [`select(0u, 1u, ${value})`],
    },
    i32: {
        edges: [
            0, 1, -1, 2, -2, 3, -7, 31, 32, 127, -128, 128, -129, 65536, 0x12345678, 16777217,
            0x40000000, 0x7fffffff, -0x7fffffff, -0x80000000,
        ],
        literal: (value) => (value === -0x80000000 ? `i32(${value})` : signed(`${value}i`)),
        toWord: (value) => value >>> 0,
        load: (word) => `bitcast<i32>(${word})`,
        store: (value) => [`bitcast<u32>(${value})`],
    },
    u32: {
        edges: [
            0, 1, 2, 3, 7, 16, 31, 32, 33, 255, 256, 65535, 0x3c00c000, 0x7fffffff, 0x80000000,
            0x80817f01, 0xfffffffe, 0xffffffff,
        ],
        literal: (value) => `${value}u`,
        toWord: same,
        load: same,
        store: (value) => [value],
    },
    f32: {
        format: FORMATS.f32,
        edges: F32_EDGES,
        literal: (value) => signed(`${value.toExponential()}f`),
        toWord: FORMATS.f32.toWord,
        load: (word) => `bitcast<f32>(${word})`,
        store: (value) => [`bitcast<u32>(${value})`],
    },
    f16: {
        format: FORMATS.f16,
        edges: floatEdges(FORMATS.f16, []),
        literal: (value) => signed(`${value.toExponential()}h`),
        toWord: FORMATS.f16.toWord,
        load: (word) => `bitcast<vec2h>(${word}).x`,
        store: (value) => [`bitcast<u32>(vec2h(${value}, 0))`],
    },
    int: {
        abstract: true,
        edges: [
            0n,
            1n,
            -1n,
            2n,
            -7n,
            63n,
            2n ** 31n,
            -(2n ** 31n),
            2n ** 32n - 1n,
            2n ** 53n + 1n,
            2n ** 62n,
            2n ** 63n - 1n,
            -(2n ** 63n),
        ],
        literal: (value) => (value === -(2n ** 63n) ? `(${value + 1n} - 1)` : signed(`${value}`)),
        store: (value) => [`u32(${value} & 0xffffffff)`, `u32((${value} >> 32) & 0xffffffff)`],
    },
    // An abstract float should be at least as accurate as an f32, and is held to that.
    float: {
        abstract: true,
        format: FORMATS.f32,
        edges: F32_EDGES,
        literal: (value) => signed(value.toExponential()),
        store: (value) => [`bitcast<u32>(f32(${value}))`],
    },
};

// A scalar has one row and one column, and a vector has one column.
export function plain(scalar, rows = 1, columns = 1) {
    const shape = columns > 1 ? `mat${columns}x${rows}` : rows > 1 ? `vec${rows}` : "";
    const name = !shape ? scalar : SCALARS[scalar].abstract ? shape : `${shape}<${scalar}>`;
    return { scalar, rows, columns, name, count: rows * columns };
}

export function construct(type, components) {
    return type.count === 1 ? components[0] : `${type.name}(${components.join(", ")})`;
}

export function components({ rows, columns, count }, value) {
    if (count === 1) return [value];
    const column = (at) => (columns > 1 ? `[${Math.floor(at / rows)}]` : "");
    return times(count, (at) => `${value}${column(at)}[${at % rows}]`);
}

// Expressions of type u32 that hold all of a value.
export function storedWords(type, value) {
    return components(type, value).flatMap(SCALARS[type.scalar].store);
}
