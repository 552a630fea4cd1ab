// Random types, their layout in memory, and data to fill them with. Beside the plain types there are
// arrays, with `element` and `length`, and structs, with `members`.
import { times } from "../random.mjs";
import { plain, SCALARS } from "../types.mjs";

// Every float is a whole number below this in magnitude, so that all arithmetic on them is exact.
export const FLOAT_LIMIT = 16;

export const isFloat = ({ scalar }) => scalar === "f32" || scalar === "f16";
const roundUp = (size, alignment) => Math.ceil(size / alignment) * alignment;

export function arrayOf(element, length) {
    return { element, length, name: `array<${element.name}, ${length}>` };
}

// What a value divides into, each with its `type`, its `offset` and the `path` that selects it.
export function partsOf(type) {
    if (type.members) {
        let end = 0;
        return type.members.map((member) => {
            const offset = roundUp(end, member.align ?? alignmentOf(member.type));
            end = offset + (member.size ?? sizeOf(member.type));
            return { type: member.type, offset, end, path: `.${member.name}` };
        });
    }
    if (type.count === 1) return [];
    const element = type.element ?? plain(type.scalar, type.columns > 1 ? type.rows : 1);
    const stride = roundUp(sizeOf(element), alignmentOf(element));
    const length = type.length ?? (type.columns > 1 ? type.columns : type.rows);
    return times(length, (at) => ({
        type: element,
        offset: at * stride,
        end: (at + 1) * stride,
        path: `[${at}]`,
    }));
}

export function alignmentOf(type) {
    if (type.members)
        return Math.max(...type.members.map((member) => member.align ?? alignmentOf(member.type)));
    if (type.element) return alignmentOf(type.element);
    return (type.scalar === "f16" ? 2 : 4) * (type.rows === 3 ? 4 : type.rows);
}

export function sizeOf(type) {
    if (type.columns === 1) return (type.scalar === "f16" ? 2 : 4) * type.rows;
    return roundUp(partsOf(type).at(-1).end, alignmentOf(type));
}

export function leavesOf(type, offset = 0, path = "") {
    if (type.count === 1) return [{ type, offset, path }];
    return partsOf(type).flatMap((part) =>
        leavesOf(part.type, offset + part.offset, path + part.path),
    );
}

export function randomScalar(random, scalar) {
    if (isFloat({ scalar })) return random.between(1 - FLOAT_LIMIT, FLOAT_LIMIT - 1);
    if (scalar === "bool" || random.chance(35)) return random.pick(SCALARS[scalar].edges);
    const value = random.chance(75) ? random.between(scalar === "i32" ? -9 : 0, 9) : random.word();
    return scalar === "i32" ? value | 0 : value;
}

// The words of a value, with noise in its padding.
export function randomWords(random, type) {
    const words = Uint32Array.from(times(Math.ceil(sizeOf(type) / 4), () => random.word()));
    const halves = new Uint16Array(words.buffer);
    for (const {
        type: { scalar },
        offset,
    } of leavesOf(type)) {
        const word = SCALARS[scalar].toWord(randomScalar(random, scalar));
        if (scalar === "f16") halves[offset / 2] = word;
        else words[offset / 4] = word;
    }
    return [...words];
}

export class TypeMaker {
    declarations = [];

    constructor(random) {
        this.random = random;
    }

    plain(inBuffer) {
        const { random } = this;
        const scalar = random.pick([
            "i32",
            "i32",
            "u32",
            "u32",
            "f32",
            "f16",
            inBuffer ? "f32" : "bool",
        ]);
        if (isFloat({ scalar }) && random.chance(35))
            return plain(scalar, random.between(2, 4), random.between(2, 4));
        return plain(scalar, random.pick([1, 1, 2, 3, 3, 4]));
    }

    // A type of at most `limit` scalars.
    any(limit, inBuffer) {
        const { random } = this;
        return random.attempt([
            [5, () => [this.plain(inBuffer)].find(({ count }) => count <= limit)],
            [
                2,
                () => {
                    const length = random.between(1, 4);
                    return (
                        length <= limit &&
                        arrayOf(this.any(Math.floor(limit / length), inBuffer), length)
                    );
                },
            ],
            [1, () => limit > 3 && this.struct(limit, inBuffer)],
        ]);
    }

    struct(limit, inBuffer, more = []) {
        const { random } = this;
        const types = [];
        for (
            let room = limit;
            room > 0 && types.length < 6 && (types.length < 2 || random.chance(75));
        ) {
            types.push(this.any(Math.ceil(room * 0.7), inBuffer));
            room -= leavesOf(types.at(-1)).length;
        }
        const members = [...types, ...more].map((type, at) => ({
            name: `m${at}`,
            type,
            align:
                inBuffer && random.chance(12)
                    ? alignmentOf(type) * random.pick([1, 2, 4])
                    : undefined,
            size:
                inBuffer && random.chance(12)
                    ? sizeOf(type) + random.pick([0, 2, 4, 20])
                    : undefined,
        }));
        const attribute = (name, value) => (value ? `@${name}(${value}) ` : "");
        const texts = members.map(
            ({ name, type, align, size }) =>
                `${attribute("align", align)}${attribute("size", size)}${name}: ${type.name}`,
        );
        const name = `S${this.declarations.length}`;
        this.declarations.push(`struct ${name} { ${texts.join(", ")} }`);
        return { name, members };
    }
}
