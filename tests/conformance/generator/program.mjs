// Random programs. Each ends, has no data race, and has one result that WGSL defines exactly: eight
// invocations with different data fold what they compute into a hash, and leave their state in a buffer.
import { buffer, job, output } from "../job.mjs";
import { Random, times } from "../random.mjs";
import { BOOL, Expressions, I32, U32 } from "./expressions.mjs";
import { arrayOf, isFloat, randomWords, TypeMaker } from "./types.mjs";

const INVOCATIONS = 8;
// In scalar operations, with calls inlined as the driver does.
const FUNCTION_SIZE = 70;
const MAIN_SIZE = 380;
const POINTER_TAILS = { function: "", private: "", workgroup: "", storage: ", read_write" };

const indented = (lines) => lines.map((line) => `    ${line}`);
const braced = (head, lines) => [`${head} {`.trim(), ...indented(lines), "}"];

class Program extends Expressions {
    variables = [];
    functions = [];
    helpers = new Map();
    names = 0;
    size = 0;

    constructor(seed) {
        super();
        this.random = new Random(seed);
        this.maker = new TypeMaker(this.random);
        this.types = [I32, U32, I32, U32, BOOL, ...times(3, () => this.maker.any(9, false))];
    }

    spend(size) {
        this.size += size;
    }

    helper(name, text) {
        this.helpers.set(name, text);
        return name;
    }

    someType() {
        return this.random.chance(80) ? this.random.pick(this.types) : this.maker.plain(false);
    }

    // WGSL forbids a pointer argument to alias anything else that the callee writes. So a function takes
    // at most one pointer, and a global can be lent only if no function but main names it.
    call(type, depth) {
        const fitting = this.functions.filter(
            (each) =>
                (!type || each.result?.name === type.name) &&
                this.size + each.size < this.limit * 1.3,
        );
        if (!fitting.length) return null;
        const callee = this.random.pick(fitting);
        const operands = callee.parameters.map(({ type, space }) => {
            if (!space) return this.expression(type, depth).text;
            const place = this.placeOf(
                type,
                depth,
                (variable) => variable.space === space && variable.lendable,
                true,
            );
            return place && `&${place.text}`;
        });
        if (!operands.every(Boolean)) return null;
        this.spend(callee.size);
        return { text: `${callee.name}(${operands.join(", ")})`, constant: false };
    }

    // Now and then a name hides one from an outer scope.
    declare(variable) {
        const outer = this.variables.slice(0, this.scopeStart).filter(({ hideable }) => hideable);
        const hidden = outer.length && this.random.chance(10) && this.random.pick(outer);
        const name = hidden ? hidden.text : `v${this.names++}`;
        if (hidden) {
            this.variables = this.variables.filter((each) => each !== hidden);
            this.scopeStart--;
        }
        this.variables.push({
            text: variable.pointer ? `(*${name})` : name,
            hideable: !variable.pointer,
            ...variable,
        });
        return name;
    }

    writable(whole) {
        const variable = this.random.pick(this.variables.filter(({ space }) => space));
        return { ...variable, ...this.place(variable, null, 2, whole) };
    }

    declaration() {
        const { random } = this;
        if (random.chance(15)) {
            const { type, text, space, lendable } = this.writable(true);
            return `let ${this.declare({ type, space, lendable, pointer: true })} = &${text};`;
        }
        const type = this.someType();
        const variable = { type, space: "function", lendable: true };
        if (random.chance(15)) return `var ${this.declare(variable)}: ${type.name};`;
        const { text, constant } = this.expression(type, 3);
        if (constant) return `const ${this.declare({ type, constant })} = ${text};`;
        return random.chance(65)
            ? `var ${this.declare(variable)} = ${text};`
            : `let ${this.declare({ type })} = ${text};`;
    }

    assignment() {
        const { random } = this;
        const { type, text } = this.writable(false);
        if (type.columns !== 1 || isFloat(type) || random.chance(40))
            return `${text} = ${this.expression(type, 3).text}`;
        if (type.scalar === "bool")
            return `${text} ${random.pick(["&=", "|="])} ${this.expression(type, 2).text}`;
        if (type.rows === 1 && random.chance(20)) return text + random.pick(["++", "--"]);
        if (type.rows === 1 && random.chance(15))
            return `${text} ${random.pick(["<<=", ">>="])} ${this.unknown(U32, 2).text}`;
        return `${text} ${random.pick(["+=", "-=", "*=", "^=", "|=", "&=", "/=", "%="])} ${this.unknown(type, 2).text}`;
    }

    callStatement() {
        const call = this.call(null, 2);
        return call && [`${call.text};`];
    }

    note(type, text) {
        return `note(${this.digest(type, text)});`;
    }

    // `may` says which of break, continue and return are allowed, and how many loops may still nest.
    jump(may) {
        const { random } = this;
        const kinds = ["break", "continue", "return"].filter((kind) => may[kind]);
        if (!kinds.length) return null;
        const kind = random.pick(kinds);
        return [
            kind === "return" && this.result
                ? `return ${this.expression(this.result, 2).text};`
                : `${kind};`,
        ];
    }

    branch(may) {
        const arm = () =>
            this.block(
                may,
                this.random.between(1, 2),
                () => (this.random.chance(35) && this.jump(may)) || [],
            );
        const lines = braced(`if ${this.condition(3)}`, arm());
        while (this.random.chance(20))
            lines.push(...braced(`${lines.pop()} else if ${this.condition(2)}`, arm()));
        // An else arm never jumps, so that what follows can be reached.
        if (this.random.chance(45))
            lines.push(...braced(`${lines.pop()} else`, this.block(may, 2)));
        return lines;
    }

    switch(may) {
        const { random } = this;
        const type = random.pick([I32, U32]);
        const head = `switch ${this.unknown(type, 2).text} % 4`;
        const labels = random.sample(
            ["default", ...random.sample(type === I32 ? [-2, -1, 0, 1, 2] : [0, 1, 2, 3], 3)],
            4,
        );
        const inner = { ...may, break: true };
        const lines = [];
        while (labels.length) {
            const end = () => (lines.length && random.chance(30) && this.jump(inner)) || [];
            lines.push(
                ...braced(
                    `case ${labels.splice(0, random.between(1, 2)).join(", ")}:`,
                    this.block(inner, 1, end),
                ),
            );
        }
        return braced(head, lines);
    }

    // Only its loop changes a counter.
    loop(may) {
        const { random } = this;
        const counter = `i${this.names++}`;
        const bound = () =>
            random.chance(50) ? random.between(1, 4) : `${this.unknown(U32, 1).text} % 5`;
        const inner = { ...may, break: true, continue: true, loops: may.loops - 1 };
        const body = (rules, count, end) =>
            this.block(rules, count, end, [{ type: U32, text: counter }]);
        return random.attempt([
            [
                3,
                () =>
                    braced(
                        `for (var ${counter} = 0u; ${counter} < ${bound()}; ${counter}++)`,
                        body(inner, 3),
                    ),
            ],
            [
                1,
                () => [
                    `var ${counter} = 0u;`,
                    ...braced(`while (${counter} < 3) && ${this.condition(2)}`, [
                        `${counter}++;`,
                        ...body(inner, 3),
                    ]),
                ],
            ],
            [
                2,
                () => {
                    const exit = () => [
                        `${counter} += 1;`,
                        `break if ${this.condition(1)} || (${counter} >= 3);`,
                    ];
                    const continuing = braced("continuing", body({ loops: inner.loops }, 1, exit));
                    return [
                        `var ${counter} = 0u;`,
                        ...braced("loop", [...braced("", body(inner, 3)), ...continuing]),
                    ];
                },
            ],
        ]);
    }

    statement(may) {
        const { random } = this;
        const roomy = this.size < this.limit;
        return random.attempt([
            [5, () => [this.declaration()]],
            [7, () => [`${this.assignment()};`]],
            [
                2,
                () =>
                    [this.someType()].map((type) => this.note(type, this.expression(type, 3).text)),
            ],
            [3, () => this.callStatement()],
            [4, () => roomy && this.branch(may)],
            [2, () => roomy && this.switch(may)],
            [4, () => roomy && may.loops > 0 && this.loop(may)],
        ]);
    }

    // Up to `count` statements, then a note of the variables that they declared, then what `end` gives.
    block(may, count, end = () => [], given = []) {
        const saved = { variables: this.variables, scopeStart: this.scopeStart };
        this.variables = [...this.variables, ...given];
        this.scopeStart = this.variables.length;
        const lines = [];
        for (let made = 0; made < count && (made === 0 || this.size < this.limit); made++)
            lines.push(...this.statement(may));
        const declared = this.variables.slice(this.scopeStart).filter(({ constant }) => !constant);
        lines.push(...declared.map(({ type, text }) => this.note(type, text)), ...end());
        Object.assign(this, saved);
        return lines;
    }

    function(name, lent) {
        const { random } = this;
        const parameters = times(random.below(3), () => ({ type: this.someType() }));
        const borrowed = random.pick(lent);
        if (random.chance(30))
            parameters.push({ type: random.pick(this.types), space: "function" });
        else if (random.chance(45))
            parameters.push({
                type: this.place(borrowed, null, 0, true).type,
                space: borrowed.space,
            });
        const given = parameters.map(({ type, space }, at) => ({
            type,
            space,
            lendable: true,
            text: space ? `(*p${at})` : `p${at}`,
        }));
        const result = random.chance(85) ? random.pick(this.types) : null;
        Object.assign(this, { result, size: 0, limit: FUNCTION_SIZE });
        const end = () => (result ? [`return ${this.expression(result, 2).text};`] : []);
        const body = [
            `note(${this.functions.length + 1});`,
            ...this.block({ return: true, loops: 1 }, 4, end, given),
        ];
        const list = parameters.map(
            ({ type, space }, at) =>
                `p${at}: ${space ? `ptr<${space}, ${type.name}${POINTER_TAILS[space]}>` : type.name}`,
        );
        this.functions.push({ name, parameters, result, size: this.size });
        return braced(`fn ${name}(${list.join(", ")})${result ? ` -> ${result.name}` : ""}`, body);
    }

    job(name) {
        const { random, maker } = this;
        const [settings, state, loan] = [
            maker.struct(8, true),
            maker.struct(12, true, [I32, U32]),
            maker.any(6, true),
        ];
        const [table, kept, lentPrivate, lentShared] = [
            arrayOf(random.pick(this.types), 3),
            ...times(3, () => random.pick(this.types)),
        ];
        const globals = [
            `const table = ${this.literal(table).text};`,
            `var<private> kept = ${this.literal(kept).text};`,
            `var<private> lent: ${lentPrivate.name};`,
            `var<workgroup> staged: ${arrayOf(lentShared, INVOCATIONS).name};`,
        ];
        this.variables = [
            { type: table, text: "table", constant: true },
            { type: settings, text: "settings" },
            { type: U32, text: "hash" },
            { type: kept, text: "kept", space: "private" },
            { type: state, text: "states[me]", space: "storage" },
        ];
        const lent = [
            { type: lentPrivate, text: "lent", space: "private", lendable: true },
            { type: lentShared, text: "staged[me]", space: "workgroup", lendable: true },
            { type: loan, text: "loans[me]", space: "storage", lendable: true },
        ];
        const functions = times(random.between(2, 5), (at) => this.function(`f${at}`, lent)).flat();
        Object.assign(this, { result: null, size: 0, limit: MAIN_SIZE });
        const notes = () =>
            [this.variables.find(({ text }) => text === "kept"), ...lent.slice(0, 2)].map(
                ({ type, text }) => this.note(type, text),
            );
        const body = [
            "me = lane;",
            "hash = lane;",
            ...this.block({ loops: 2 }, 16, notes, lent),
            "output[me] = hash;",
        ];
        const perInvocation = (variable, type) => {
            const array = arrayOf(type, INVOCATIONS);
            return buffer(
                variable,
                "storage, read_write",
                random.pick([array.name, `array<${type.name}>`]),
                randomWords(random, array),
            );
        };
        const resources = [
            buffer("settings", "uniform", settings.name, randomWords(random, settings)),
            perInvocation("states", state),
            perInvocation("loans", loan),
            buffer(
                "tallies",
                "storage, read_write",
                "array<atomic<u32>>",
                times(INVOCATIONS, () => random.word()),
            ),
            output(INVOCATIONS),
        ];
        const code = [
            ...maker.declarations,
            ...globals,
            "var<private> me: u32;",
            "var<private> hash: u32;",
            "fn note(x: u32) { hash = (hash ^ (hash >> 15)) * 16777619 + x; }",
            ...this.helpers.values(),
            ...functions,
            `@compute @workgroup_size(${INVOCATIONS})`,
            ...braced("fn main(@builtin(local_invocation_index) lane: u32)", body),
        ].join("\n");
        return job(name, { enables: ["f16"], resources, code, afterCrash: withLoopsInBranches });
    }
}

// lavapipe loads from a null address where code that no invocation reaches has a loop, and then reuses
// an address that the loop computed. Nothing is reused from within a branch.
function withLoopsInBranches(source) {
    // The driver would merge equal conditions.
    let length = INVOCATIONS;
    const wrap = (text) =>
        text.replace(
            /^( +)((?:for|while|loop) .*\n)([^]*?^\1\})/gm,
            (_, indent, head, rest) =>
                `${indent}if arrayLength(&tallies) != ${++length} { ${head}${wrap(rest)} }`,
        );
    return wrap(source);
}

export function* randomJobs({ seeds, wants }) {
    for (let seed = seeds.first; seed < seeds.first + seeds.count; seed++)
        if (wants(`random/${seed}`)) yield new Program(seed).job(`random/${seed}`);
}
