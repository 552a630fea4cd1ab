// The results that the WGSL specification allows for each floating-point operation ("Floating Point
// Accuracy"), as interval arithmetic. An interval is [least, most].
import { times } from "../random.mjs";
import { FORMATS } from "../types.mjs";

// Thrown where the specification allows any result: on overflow, outside an operation's domain, and
// outside the range for which it states an accuracy.
export const INDETERMINATE = Symbol("indeterminate");

function require(condition) {
    if (!condition) throw INDETERMINATE;
}

const hull = (values) => [Math.min(...values), Math.max(...values)];
const corners = (a, b, combine) => hull(a.flatMap((x) => b.map((y) => combine(x, y))));
const magnitude = (a) =>
    a[0] <= 0 && a[1] >= 0 ? hull([0, ...a.map(Math.abs)]) : hull(a.map(Math.abs));
const exactly = (x) => [x, x];
const ONE = exactly(1);

function orders(items) {
    if (items.length < 2) return [items];
    return items.flatMap((item, at) =>
        orders(items.toSpliced(at, 1)).map((rest) => [item, ...rest]),
    );
}

export class Accuracy {
    constructor(format) {
        this.format = format;
        this.either = (single, half) => (format === FORMATS.f32 ? single : half);
    }

    // Rounding may go either way, and a subnormal may be flushed to zero.
    rounded([least, most], format = this.format) {
        require(least >= -format.largest && most <= format.largest);
        const ends = [format.round(least, Math.floor), format.round(most, Math.ceil)];
        return ends.some((x) => Math.abs(x) < format.smallestNormal) ? hull([0, ...ends]) : ends;
    }

    absolute([least, most], error) {
        return this.rounded([least - error, most + error]);
    }

    ulps([least, most], count) {
        const { ulp } = this.format;
        return this.rounded([least - count * ulp(least), most + count * ulp(most)]);
    }

    add(a, b) {
        // A double drops a much smaller term, which could still decide the rounding.
        const sum = (x, y, outward) => {
            const total = x + y;
            const exact = total - x === y && total - y === x;
            return exact ? total : total + outward * Math.abs(total) * Number.EPSILON;
        };
        return this.rounded([sum(a[0], b[0], -1), sum(a[1], b[1], 1)]);
    }

    divide(a, b) {
        const [least, most] = magnitude(b);
        require(least >= this.format.smallestNormal && most <= 1 / this.format.smallestNormal);
        return this.ulps(
            corners(a, b, (x, y) => x / y),
            2.5,
        );
    }

    negate = (a) => [-a[1], -a[0]];
    subtract = (a, b) => this.add(a, this.negate(b));
    multiply = (a, b) => this.rounded(corners(a, b, (x, y) => x * y));
    scale = (a, factor) => this.multiply(a, this.rounded(exactly(factor)));
    square = (a) => this.multiply(a, a);
    remainder = (a, b) => this.subtract(a, this.multiply(b, this.divide(a, b).map(Math.trunc)));
    sum = (terms) => hull(orders(terms).flatMap((order) => order.reduce((a, b) => this.add(a, b))));
    dot = (a, b) => this.sum(a.map((x, at) => this.multiply(x, b[at])));
    length = (a) => this.sqrt(this.dot(a, a));
    distance = (a, b) => this.length(a.map((x, at) => this.subtract(x, b[at])));
    normalize = (a) => a.map((x) => this.divide(x, this.length(a)));
    degrees = (a) => this.scale(a, 180 / Math.PI);
    radians = (a) => this.scale(a, Math.PI / 180);
    fma = (a, b, c) => this.add(this.multiply(a, b), c);
    fract = (a) => this.subtract(a, a.map(Math.floor));
    mix = (a, b, t) => this.add(this.multiply(a, this.subtract(ONE, t)), this.multiply(b, t));
    quantizeToF16 = (a) => this.rounded(a, FORMATS.f16);

    inverseSqrt = (a) => this.ulps(hull(a.map((x) => x ** -0.5)), 2);
    sqrt = (a) => (a[0] === 0 && a[1] === 0 ? a : this.divide(ONE, this.inverseSqrt(a)));
    power = (a, of) => this.ulps(a.map(of), this.either(3, 1) + 2 * magnitude(a)[1]);
    exp = (a) => this.power(a, Math.exp);
    exp2 = (a) => this.power(a, (x) => 2 ** x);
    log = (a) => this.logarithm(a, Math.log);
    log2 = (a) => this.logarithm(a, Math.log2);
    pow = (a, b) => this.exp2(this.multiply(b, this.log2(a)));

    logarithm(a, of) {
        const bounds = (x) =>
            x >= 0.5 && x <= 2
                ? this.absolute(exactly(of(x)), this.either(2 ** -21, 2 ** -7))
                : this.ulps(exactly(of(x)), 3);
        return hull(a.flatMap(bounds));
    }

    wave(a, of) {
        require(magnitude(a)[1] <= Math.PI);
        return this.absolute(hull(a.map(of)), this.either(2 ** -11, 2 ** -7));
    }

    sin = (a) => this.wave(a, Math.sin);
    cos = (a) => this.wave(a, Math.cos);
    tan = (a) => this.divide(this.sin(a), this.cos(a));
    atan = (a) => this.ulps(a.map(Math.atan), this.either(4096, 5));

    atan2(y, x) {
        this.divide(ONE, x);
        require(magnitude(y)[0] >= this.format.smallestNormal);
        return this.ulps(corners(y, x, Math.atan2), this.either(4096, 5));
    }

    // The worse of an absolute error and an inherited one. Where the latter has no bound, as at the
    // ends of asin's domain, the former is still held to.
    worse(exact, error, inherited) {
        const bounds = this.absolute(hull(exact), error);
        return hull([...bounds, ...(determinate(inherited) ?? [])]);
    }

    leg = (a) => this.sqrt(this.subtract(ONE, this.square(a)));
    asin = (a) =>
        this.worse(a.map(Math.asin), this.either(6.81e-5, 3.91e-3), () =>
            this.atan2(a, this.leg(a)),
        );
    acos = (a) =>
        this.worse(a.map(Math.acos), this.either(6.77e-5, 3.91e-3), () =>
            this.atan2(this.leg(a), a),
        );
    sinh = (a) => this.scale(this.subtract(this.exp(a), this.exp(this.negate(a))), 0.5);
    cosh = (a) => this.scale(this.add(this.exp(a), this.exp(this.negate(a))), 0.5);
    tanh = (a) =>
        hull([
            ...this.divide(this.sinh(a), this.cosh(a)),
            ...this.absolute(a.map(Math.tanh), 1e-5),
        ]);
    asinh = (a) => this.log(this.add(a, this.sqrt(this.add(this.square(a), ONE))));
    acosh = (a) => this.log(this.add(a, this.sqrt(this.subtract(this.square(a), ONE))));
    atanh = (a) => this.scale(this.log(this.divide(this.add(ONE, a), this.subtract(ONE, a))), 0.5);

    // With its limits the wrong way round, a clamp may also give the median.
    clamp(a, low, high) {
        const pick = (end) => {
            const three = [a[end], low[end], high[end]];
            return [
                Math.min(Math.max(three[0], three[1]), three[2]),
                three.sort((x, y) => x - y)[1],
            ];
        };
        return hull([...pick(0), ...pick(1)]);
    }

    smoothstep(low, high, a) {
        const part = this.divide(this.subtract(a, low), this.subtract(high, low));
        const t = this.clamp(part, exactly(0), ONE);
        return this.multiply(this.square(t), this.subtract(exactly(3), this.scale(t, 2)));
    }

    ldexp(a, [exponent]) {
        require(exponent <= this.format.bias + 1);
        const product = this.rounded(a.map((x) => x * 2 ** exponent));
        return exponent + this.format.bias <= 0 ? hull([0, ...product]) : product;
    }

    // For operations that are exact, but only on zero and on normal numbers.
    normal(a) {
        require(a[0] === a[1]);
    }

    cross(a, b) {
        const term = (i, j) => this.multiply(a[i % 3], b[j % 3]);
        return times(3, (at) => this.subtract(term(at + 1, at + 2), term(at + 2, at + 1)));
    }

    faceForward(a, incident, normal) {
        const [least, most] = this.dot(incident, normal);
        return a.map((x) => hull([...(least < 0 ? x : []), ...(most >= 0 ? this.negate(x) : [])]));
    }

    reflect(a, normal) {
        const twice = this.scale(this.dot(a, normal), 2);
        return a.map((x, at) => this.subtract(x, this.multiply(twice, normal[at])));
    }

    refract(a, normal, [ratio]) {
        const cosine = this.dot(a, normal);
        const sine = this.subtract(ONE, this.square(cosine));
        const k = this.subtract(ONE, this.multiply(this.square(ratio), sine));
        if (k[1] < 0) return a.map(() => exactly(0));
        const along = this.fma(ratio, cosine, this.sqrt(k));
        return a.map((x, at) =>
            this.subtract(this.multiply(ratio, x), this.multiply(along, normal[at])),
        );
    }

    // The specification sets no bound. This is that of expanding by minors, along any column.
    determinant(a) {
        const size = Math.sqrt(a.length);
        if (size === 1) return a[0];
        const term = (column, row) => {
            const minor = a.filter(
                (_, at) => Math.floor(at / size) !== column && at % size !== row,
            );
            const product = this.multiply(a[column * size + row], this.determinant(minor));
            return (column + row) % 2 ? this.negate(product) : product;
        };
        return hull(
            times(size, (column) => this.sum(times(size, (row) => term(column, row)))).flat(),
        );
    }

    // Matrices are lists of columns, and `inner` is the size that the two share.
    product(a, b, inner) {
        const rows = a.length / inner;
        const row = (index) => a.filter((_, at) => at % rows === index);
        const column = (index) => b.slice(index * inner, (index + 1) * inner);
        return times((rows * b.length) / inner, (at) =>
            this.dot(row(at % rows), column(Math.floor(at / rows))),
        );
    }
}

// Gives what `compute` returns, or null if that is indeterminate.
export function determinate(compute) {
    try {
        return compute() ?? [];
    } catch (thrown) {
        if (thrown === INDETERMINATE) return null;
        throw thrown;
    }
}
