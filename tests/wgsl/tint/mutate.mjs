// Small edits to WGSL text. Most keep it well-formed, so that it is the checker that decides.
import { readFileSync } from "node:fs";

const TOKEN =
    /\s+|\/\/.*|\/\*[^]*?\*\/|0x[\da-f.]+(?:p[+-]?\d+)?\w?|(?:\d+\.?\d*|\.\d+)(?:e[+-]?\d+)?\w?|[\p{L}_][\p{L}\d_]*|->|\+\+|--|&&|\|\||<<=?|[-+*\/%&|^=!<>]=|[^]/giu;

const words = (text) => text.split(/\s+/);
const namesIn = (table) =>
    [
        ...readFileSync(new URL(`../../../src/wgsl/${table}`, import.meta.url), "utf8").matchAll(
            /"(\w+)"/g,
        ),
    ].map((match) => match[1]);

const BUILTINS = namesIn("builtins.def");
const LITERALS =
    words(`0 1 2 3 4 8 31 32 33 128 -1 0u 1u 32u 0i 1i -9i 0.0 1.0 0.5 -1.5 1f 0f 1h true
    2147483647 2147483648 4294967295 4294967296 0xffffffffu 1e38 1e39 3e38f 65536 vec2(1) vec3(0.0)`);

// A word of one of these is replaced by another of the same.
const FAMILIES = [
    words(
        "f32 i32 u32 f16 bool vec2f vec3f vec4f vec2i vec3i vec4i vec2u vec3u vec4u mat3x3f mat4x4f",
    ),
    words("vec2 vec3 vec4 mat2x2 mat3x3 mat4x4 mat2x3 mat4x3 array atomic"),
    words("+ - * / % & | ^ << >> && || == != < <= > >="),
    words("= += -= *= /= %= &= |= ^= <<= >>="),
    words("let var const override"),
    words("break continue return discard"),
    words("if while switch"),
    words("function private workgroup uniform storage immediate"),
    words("read write read_write"),
    words("vertex fragment compute must_use invariant"),
    words("location group binding align size id blend_src"),
    words("flat linear perspective center centroid sample first either"),
    words("x y z w r a xy yx xx zw xyz zyx rgb xyzw rgba xg"),
    words("sampler sampler_comparison"),
    words(
        "texture_1d texture_2d texture_2d_array texture_3d texture_cube texture_cube_array texture_multisampled_2d",
    ),
    words(
        "texture_depth_2d texture_depth_2d_array texture_depth_cube texture_depth_multisampled_2d texture_external",
    ),
    words("texture_storage_1d texture_storage_2d texture_storage_2d_array texture_storage_3d"),
    words("rgba8unorm rgba8uint rgba16float r32float r32uint r32sint rg32float bgra8unorm"),
    namesIn("builtin_values.def"),
    BUILTINS,
    BUILTINS.filter((name) => name.startsWith("texture")),
    BUILTINS.filter((name) => /^(atomic|subgroup|quad)/.test(name)),
];

// In these, # stands for a name from nearby.
const STATEMENTS = [
    "break;",
    "continue;",
    "return;",
    "return #;",
    "discard;",
    "workgroupBarrier();",
    "_ = #;",
    "_ = &#;",
    "#++;",
    "# = #;",
    "# += 1;",
    "#();",
    "let # = #;",
    "var # = &#;",
    "const c = #;",
    "const_assert #;",
    "_ = dpdx(1.0);",
    "loop {}",
    "loop { continuing { break if #; } }",
    "switch # { case 1, 2u {} default {} }",
    "#.xy = #.yx;",
    "_ = array(#, #);",
    "_ = #[-1];",
];
const WRAPPERS = [
    "&#",
    "*#",
    "-#",
    "!#",
    "~#",
    "(#)",
    "(*&#)",
    "#[0]",
    "#[4]",
    "#.x",
    "#.xy",
    "f32(#)",
    "u32(#)",
    "vec3(#)",
    "(# / 0)",
    "(# << 32)",
    "bitcast<u32>(#)",
    "abs(#)",
    "clamp(#, 2, 1)",
];

const isName = (token) => /^[\p{L}_]/u.test(token);
const isVariable = (token) => isName(token) && !FAMILIES.some((family) => family.includes(token));

class Text {
    constructor(source, random) {
        this.tokens = source.match(TOKEN);
        this.solid = [...this.tokens.keys()].filter((at) => !/^(\s|\/[/*])/.test(this.tokens[at]));
        this.random = random;
    }
    pick(list) {
        return list[Math.floor(this.random() * list.length)];
    }
    // Replaces a token that passes the test with what `change` gives for it and its place.
    replace(test, change) {
        const at = this.pick(this.solid.filter((at) => test(this.tokens[at])));
        if (at !== undefined) this.tokens[at] = change(this.tokens[at], at);
    }
    nameNear(at) {
        return (
            this.pick(this.tokens.slice(Math.max(0, at - 120), at + 40).filter(isVariable)) ?? "a"
        );
    }
    editLines(edit) {
        const lines = this.tokens.join("").split("\n");
        const at = this.pick([...lines.keys()].filter((at) => /[;,]\s*$/.test(lines[at]))) ?? 0;
        edit(lines, at);
        this.tokens = [lines.join("\n")];
    }
    erase(pattern) {
        const source = this.tokens.join("");
        const found = this.pick([...source.matchAll(pattern)]);
        if (found)
            this.tokens = [
                source.slice(0, found.index),
                source.slice(found.index + found[0].length),
            ];
    }
}

const EDITS = [
    (text) =>
        text.replace(
            () => true,
            () => " ",
        ),
    (text) => {
        const at = text.pick([...text.solid.keys()].slice(1));
        const [one, other] = [text.solid[at - 1], text.solid[at]];
        [text.tokens[one], text.tokens[other]] = [text.tokens[other], text.tokens[one]];
    },
    ...Array(2).fill((text) => text.replace(isVariable, (_, at) => text.nameNear(at))),
    ...Array(2).fill((text) =>
        text.replace(
            (token) => /^\.?\d/.test(token),
            () => text.pick(LITERALS),
        ),
    ),
    (text) => text.replace(isVariable, () => text.pick(LITERALS)),
    ...Array(6).fill((text) => {
        const family = text.pick(
            FAMILIES.filter((each) => text.tokens.some((token) => each.includes(token))),
        );
        if (family)
            text.replace(
                (token) => family.includes(token),
                () => text.pick(family),
            );
    }),
    ...Array(2).fill((text) =>
        text.replace(isVariable, (name) => text.pick(WRAPPERS).replace("#", name)),
    ),
    ...Array(2).fill((text) =>
        text.replace(
            (token) => token === ";",
            (_, at) => `; ${text.pick(STATEMENTS).replaceAll("#", () => text.nameNear(at))}`,
        ),
    ),
    (text) => text.editLines((lines, at) => lines.splice(at, 1)),
    (text) =>
        text.editLines((lines, at) => lines.splice(text.pick([...lines.keys()]), 0, lines[at])),
    (text) => text.editLines((lines, at) => lines.splice(at + 1, 0, ...lines.splice(at, 1))),
    (text) => text.erase(/@\w+(\([^()]*\))?/g),
    (text) => text.erase(/, *[\w.]+(?= *[,)>])|: *\w+(<[^=;]*>)?(?= *=)/g),
];

// Returns the source with one edit. `random` gives numbers from 0 up to 1.
export function mutate(source, random) {
    for (;;) {
        const text = new Text(source, random);
        text.pick(EDITS)(text);
        const result = text.tokens.join("");
        if (result !== source) return result;
    }
}
