// Random expressions whose every result WGSL defines exactly. An expression has its `text`, and says
// whether it is `constant`: an operation on constants alone could be an error at compile time.
import { times } from "../random.mjs";
import { construct, plain, SCALARS } from "../types.mjs";
import { FLOAT_LIMIT, isFloat, partsOf, randomScalar } from "./types.mjs";

export const [BOOL, I32, U32] = ["bool", "i32", "u32"].map((scalar) => plain(scalar));

const runtime = (text) => ({ text, constant: false });
const isMatrix = ({ columns }) => columns > 1;
const like = ({ rows }, scalar) => plain(scalar, rows);

// `format` has $0 for the first operand.
function combine(format, ...operands) {
    const text = format.replace(/\$(\d+)/g, (_, at) => operands[at].text);
    return { text, constant: operands.every(({ constant }) => constant) };
}

function contains(type, wanted) {
    return type.name === wanted.name || partsOf(type).some((part) => contains(part.type, wanted));
}

// The program supplies `random`, `variables` in scope, `call(type, depth)`, `helper(name, text)` and
// `spend(size)`. A variable has a `type` and a `text`, and a `space` if it can be assigned to.
export class Expressions {
    index(length, depth) {
        const { random } = this;
        if (depth <= 0 || random.chance(45))
            return `${random.below(length)}${random.pick(["", "u", "i"])}`;
        const text = `${this.unknown(U32, depth - 1).text} % ${length}`;
        return random.chance(50) ? text : `i32(${text})`;
    }

    // A part of a variable. `whole` rules out the components of vectors, which have no address.
    place(variable, wanted, depth, whole) {
        const { random } = this;
        let { type, text, constant = false } = variable;
        while (wanted ? type.name !== wanted.name : type.count !== 1 && random.chance(70)) {
            const parts = partsOf(type).filter((part) => !wanted || contains(part.type, wanted));
            const part = random.pick(parts);
            if (type.columns === 1 && whole) return wanted ? null : { type, text, constant };
            if (type.members) text += part.path;
            else if (type.columns === 1 && random.chance(60))
                text += `.${"xyzw"[random.below(type.rows)]}`;
            else {
                const index = this.index(parts.length, depth);
                constant &&= /^\d+[ui]?$/.test(index);
                text += `[${index}]`;
            }
            type = part.type;
        }
        return { type, text, constant };
    }

    placeOf(type, depth, fits = () => true, whole = false) {
        const candidates = this.variables.filter(
            (variable) => fits(variable) && contains(variable.type, type),
        );
        const recent = this.random.chance(50) ? candidates.slice(-4) : candidates;
        return recent.length > 0 && this.place(this.random.pick(recent), type, depth, whole);
    }

    literal(type) {
        if (type.count === 1)
            return {
                text: SCALARS[type.scalar].literal(randomScalar(this.random, type.scalar)),
                constant: true,
            };
        if (this.random.chance(15)) return { text: `${type.name}()`, constant: true };
        return this.constructed(type, (part) => this.literal(part));
    }

    hashed(type) {
        if (type.columns !== 1) return null;
        const bits = type.rows === 1 ? "hash" : `(hash * ${this.literal(like(type, "u32")).text})`;
        return runtime(
            `${type.name}(${bits}${{ bool: " % 2", i32: "", u32: "" }[type.scalar] ?? ` % ${FLOAT_LIMIT}`})`,
        );
    }

    constructed(type, make) {
        const parts = partsOf(type).map((part) => make(part.type));
        return combine(`${type.name}(${parts.map((_, at) => `$${at}`).join(", ")})`, ...parts);
    }

    // An expression that is not constant.
    unknown(type, depth) {
        const made = this.expression(type, depth);
        return made.constant ? this.traced(type, made) : made;
    }

    // The same value, with a side effect that shows whether and when it was evaluated.
    traced(type, { text }) {
        const body = `note(${this.digest(type, "x")}); return x;`;
        return runtime(`${this.typedHelper("trace", type, type.name, body)}(${text})`);
    }

    // Most conditions differ between invocations, so that most branches are taken by some.
    condition(depth) {
        const { text } = this.expression(BOOL, depth);
        return this.random.chance(70)
            ? `(${text} != ((hash & ${1 << this.random.below(3)}) == 0))`
            : text;
    }

    typedHelper(verb, type, result, body) {
        const name = `${verb}_${type.name.replace(/\W+/g, "_")}`;
        return this.helper(name, `fn ${name}(x: ${type.name}) -> ${result} { ${body} }`);
    }

    // Brings the result of arithmetic on floats back under their limit.
    tamed(type, { text }) {
        const tame = (part, value) =>
            `${part.name}(${like(part, "i32").name}(${value}) % ${FLOAT_LIMIT})`;
        const body = isMatrix(type)
            ? construct(
                  type,
                  partsOf(type).map((part) => tame(part.type, `x${part.path}`)),
              )
            : tame(type, "x");
        return runtime(`${this.typedHelper("tame", type, type.name, `return ${body};`)}(${text})`);
    }

    // A u32 that depends on all of a value.
    digest(type, text) {
        if (type.count === 1) return isFloat(type) ? `u32(i32(${text}))` : `u32(${text})`;
        const terms = partsOf(type).map(
            (part, at) => `${this.digest(part.type, `x${part.path}`)} * ${2 * at * at + 1021}`,
        );
        return `${this.typedHelper("digest", type, "u32", `return ${terms.join(" + ")};`)}(${text})`;
    }

    expression(type, depth) {
        const { random } = this;
        this.spend(type.count ?? 4);
        if (depth <= 0)
            return (
                (random.chance(80) && (this.placeOf(type, 0) || this.hashed(type))) ||
                this.literal(type)
            );
        const operand = (part) => this.expression(part, depth - 1);
        const choices = [
            [3, () => this.placeOf(type, depth)],
            [6, () => this.call(type, depth - 1)],
            [2, () => this.traced(type, operand(type))],
            [
                1,
                () =>
                    type.count === 1
                        ? this.literal(type)
                        : this.constructed(type, (part) => this.expression(part, depth - 2)),
            ],
        ];
        if (isMatrix(type)) choices.push([5, () => this.matrix(type, operand)]);
        if (type.columns === 1) {
            const arithmetic =
                type.scalar === "bool" ? "logic" : isFloat(type) ? "real" : "integer";
            choices.push(
                [9, () => this[arithmetic](type, operand, depth - 1)],
                [4, () => this.rearranged(type, operand, depth - 1)],
            );
        }
        return random.attempt(choices);
    }

    rearranged(type, operand, depth) {
        const { random } = this;
        const other = plain(type.scalar, random.between(2, 4));
        const from = like(type, random.pick(["bool", "i32", "u32", "f32"]));
        return random.attempt([
            [
                2,
                () =>
                    combine(
                        "select($0, $1, $2)",
                        operand(type),
                        operand(type),
                        operand(random.pick([BOOL, like(type, "bool")])),
                    ),
            ],
            [
                2,
                () =>
                    combine(
                        `$0.${times(type.rows, () => "rgba"[random.below(other.rows)]).join("")}`,
                        operand(other),
                    ),
            ],
            [
                1,
                () =>
                    type.rows === 1 &&
                    runtime(`${this.unknown(other, depth).text}[${this.index(other.rows, depth)}]`),
            ],
            [1, () => type.rows > 1 && combine(`${type.name}($0)`, operand(plain(type.scalar)))],
            [
                1,
                () =>
                    type.rows > 2 &&
                    combine(
                        `vec${type.rows}($0, $1)`,
                        operand(plain(type.scalar, 2)),
                        operand(plain(type.scalar, type.rows - 2)),
                    ),
            ],
            [
                3,
                () =>
                    isFloat(type) && !isFloat(from) && from.scalar !== "bool"
                        ? combine(`${type.name}($0 % ${FLOAT_LIMIT})`, operand(from))
                        : combine(`${type.name}($0)`, operand(from)),
            ],
        ]);
    }

    integer(type, operand, depth) {
        const { random } = this;
        const unknown = (part) => this.unknown(part, depth);
        const scalar = plain(type.scalar);
        const named = (names, count) =>
            combine(
                `${random.pick(names.split(" "))}(${times(count, (at) => `$${at}`).join(", ")})`,
                ...times(count, () => operand(type)),
            );
        const vector = plain(type.scalar, random.between(2, 4));
        return random.attempt([
            [
                8,
                () =>
                    combine(
                        `($0 ${random.pick(["+", "-", "*"])} $1)`,
                        operand(type),
                        operand(random.pick([type, scalar])),
                    ),
            ],
            [
                4,
                () =>
                    combine(
                        `($0 ${random.pick(["&", "|", "^", "^"])} $1)`,
                        operand(type),
                        operand(type),
                    ),
            ],
            [
                3,
                () =>
                    combine(
                        `($0 ${random.pick(["/", "%"])} $1)`,
                        operand(random.pick([type, scalar])),
                        unknown(type),
                    ),
            ],
            [
                2,
                () =>
                    combine(
                        `($0 ${random.pick(["/", "%"])} ${random.pick(type.scalar === "i32" ? [-1, -3, 2, 7] : [1, 2, 7])})`,
                        unknown(type),
                    ),
            ],
            [
                3,
                () =>
                    combine(
                        `($0 ${random.pick(["<<", ">>"])} $1)`,
                        operand(type),
                        unknown(like(type, "u32")),
                    ),
            ],
            [
                2,
                () =>
                    combine(
                        type.scalar === "i32" && random.chance(50) ? "(-$0)" : "(~$0)",
                        operand(type),
                    ),
            ],
            [
                2,
                () =>
                    named(
                        "abs countOneBits countLeadingZeros countTrailingZeros firstLeadingBit firstTrailingBit reverseBits",
                        1,
                    ),
            ],
            [2, () => named("min max", 2)],
            [1, () => combine("clamp($0, $1, $2)", operand(type), unknown(type), operand(type))],
            [
                1,
                () => combine("extractBits($0, $1, $2)", operand(type), unknown(U32), unknown(U32)),
            ],
            [
                1,
                () =>
                    combine(
                        "insertBits($0, $1, $2, $3)",
                        operand(type),
                        operand(type),
                        unknown(U32),
                        unknown(U32),
                    ),
            ],
            [
                1,
                () =>
                    combine(
                        `bitcast<${type.name}>($0)`,
                        operand(like(type, type.scalar === "i32" ? "u32" : "i32")),
                    ),
            ],
            [1, () => type.rows === 1 && combine("dot($0, $1)", unknown(vector), operand(vector))],
            [
                1,
                () =>
                    type.name === "u32" &&
                    runtime(
                        `atomic${random.pick(["Add", "Xor", "Max", "Exchange"])}(&tallies[me], ${operand(U32).text})`,
                    ),
            ],
        ]);
    }

    real(type, operand) {
        const { random } = this;
        const size = random.between(2, 4);
        const vector = plain(type.scalar, size);
        const exact = (format, ...types) => combine(format, ...types.map(operand));
        const tamed = (format, ...types) => this.tamed(type, exact(format, ...types));
        return random.attempt([
            [
                4,
                () =>
                    tamed(
                        `$0 ${random.pick(["+", "-", "*"])} $1`,
                        type,
                        random.pick([type, plain(type.scalar)]),
                    ),
            ],
            [1, () => tamed("fma($0, $1, $2)", type, type, type)],
            [1, () => exact(random.pick(["abs($0)", "sign($0)", "(-$0)", "saturate($0)"]), type)],
            [1, () => exact(`${random.pick(["floor", "ceil", "round", "trunc"])}($0 * 0.5)`, type)],
            [1, () => exact(`${random.pick(["min", "max", "step"])}($0, $1)`, type, type)],
            [
                2,
                () =>
                    type.rows === 1
                        ? tamed("dot($0, $1)", vector, vector)
                        : tamed("$0 * $1", plain(type.scalar, type.rows, size), vector),
            ],
            [
                1,
                () =>
                    type.rows > 1 && tamed("$0 * $1", vector, plain(type.scalar, size, type.rows)),
            ],
            [1, () => type.rows === 3 && tamed("cross($0, $1)", type, type)],
        ]);
    }

    matrix(type, operand) {
        const { random } = this;
        const { scalar, rows, columns } = type;
        const inner = random.between(2, 3);
        const tamed = (format, ...types) =>
            this.tamed(type, combine(format, ...types.map(operand)));
        return random.attempt([
            [2, () => tamed(`$0 ${random.pick(["+", "-"])} $1`, type, type)],
            [1, () => tamed("$0 * $1", ...random.sample([type, plain(scalar)], 2))],
            [1, () => tamed("$0 * $1", plain(scalar, rows, inner), plain(scalar, inner, columns))],
            [1, () => combine("transpose($0)", operand(plain(scalar, columns, rows)))],
        ]);
    }

    logic(type, operand) {
        const { random } = this;
        const compared = like(type, random.pick(["i32", "i32", "u32", "u32", "f32", "f16"]));
        return random.attempt([
            [
                6,
                () =>
                    combine(
                        `($0 ${random.pick(["==", "!=", "<", "<=", ">", ">="])} $1)`,
                        operand(compared),
                        operand(compared),
                    ),
            ],
            [
                4,
                () =>
                    type.rows === 1 &&
                    combine(`($0 ${random.pick(["&&", "||"])} $1)`, operand(type), operand(type)),
            ],
            [
                1,
                () =>
                    combine(
                        `($0 ${random.pick(["&", "|", "==", "!="])} $1)`,
                        operand(type),
                        operand(type),
                    ),
            ],
            [1, () => combine("(!$0)", operand(type))],
            [
                1,
                () =>
                    type.rows === 1 &&
                    combine(
                        `${random.pick(["any", "all"])}($0)`,
                        operand(plain("bool", random.between(2, 4))),
                    ),
            ],
        ]);
    }
}
