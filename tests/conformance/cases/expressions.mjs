// Turns each operation into jobs that evaluate it at edge values: at run time, at compile time, with
// one constant operand, and from overrides. A tuple holds the components of each operand.
import { dispatch, input, job, output } from "../job.mjs";
import { Random, times } from "../random.mjs";
import { askDawn } from "../reference.mjs";
import { construct, FORMATS, SCALARS, storedWords } from "../types.mjs";
import { Accuracy, determinate } from "./accuracy.mjs";
import { OPERATIONS } from "./operations.mjs";

// The most tuples of one overload, and the most overloads of one operation.
const SHARES = {
    whole: { scalars: 2048, shaped: 64, constants: 96, shapedConstants: 4, overloads: Infinity },
    quick: { scalars: 400, shaped: 16, constants: 12, shapedConstants: 1, overloads: 3 },
};
const ACCURACIES = new Map(Object.values(FORMATS).map((format) => [format, new Accuracy(format)]));
const WORKGROUP = 64;

const isAbstract = ({ operands }) => operands.some(({ scalar }) => SCALARS[scalar].abstract);
const isScalar = ({ operands }) => operands.every(({ count }) => count === 1);
const edgesOf = ({ operands, values }, at) => values?.[at] ?? SCALARS[operands[at].scalar].edges;
const isSubnormal = (format, x) =>
    Boolean(format) && x !== 0 && Math.abs(x) < format.smallestNormal;
const hasSubnormal = ({ operands }, tuple) =>
    operands.some(({ scalar }, at) =>
        tuple[at].some((x) => isSubnormal(SCALARS[scalar].format, x)),
    );

// Gives an interval for each component of the result that need not be exact, or null if the result is
// indeterminate.
function allowed({ operands, result, each, bounds }, tuple) {
    if (!bounds) return [];
    const formats = [...operands, result].map(({ scalar }) => SCALARS[scalar].format);
    const accuracy = ACCURACIES.get(formats.find(Boolean));
    const intervals = tuple.map((values, at) =>
        values
            .map(Number)
            .map((x) => (isSubnormal(formats[at], x) ? [Math.min(x, 0), Math.max(x, 0)] : [x, x])),
    );
    const component = (at) =>
        bounds(accuracy, ...intervals.map((operand) => operand[at % operand.length]));
    return determinate(() =>
        each ? times(result.count, component) : bounds(accuracy, ...intervals),
    );
}

// Every combination of edge values if they are few enough, or else a sample.
function scalarTuples(overload, limit, random) {
    const edges = overload.operands.map((_, at) => edgesOf(overload, at));
    if (edges.reduce((count, { length }) => count * length, 1) > limit)
        return times(limit, () => edges.map((values) => [random.pick(values)]));
    return edges.reduce(
        (tuples, values) => tuples.flatMap((tuple) => values.map((x) => [...tuple, [x]])),
        [[]],
    );
}

// With every component at an edge, nearly every product of vectors would overflow.
function mixedTuple(overload, random) {
    const edgePercent = random.pick([0, 10, 100]);
    return overload.operands.map(({ scalar, count }, at) =>
        times(count, () => {
            const ordinary =
                SCALARS[scalar].format && !overload.values && !random.chance(edgePercent);
            return ordinary ? random.between(-24, 24) / 16 : random.pick(edgesOf(overload, at));
        }),
    );
}

// Each component comes from a scalar tuple, and they agree in the operands that stay scalars.
function vectorTuple({ operands, result }, pool, random) {
    const first = random.pick(pool);
    const fits = (tuple) =>
        operands.every(({ count }, at) => count > 1 || tuple[at][0] === first[at][0]);
    const others = pool.filter(fits);
    const parts = [first, ...times(result.count - 1, () => random.pick(others))];
    return operands.map(({ count }, at) => parts.slice(0, count).map((part) => part[at][0]));
}

function literal(type, values) {
    return construct(type, values.map(SCALARS[type.scalar].literal));
}

class Cases {
    #pools = new Map();
    // Statements that Tint refuses, such as a constant division by zero.
    refused = [];
    indeterminate = 0;

    constructor(operation, share) {
        Object.assign(this, operation, { share, random: new Random(operation.name) });
    }

    expression({ result }, operands) {
        return `(${this.text.replace("$T", result.name).replace(/\$(\d)/g, (_, at) => operands[at])})`;
    }

    constant(overload, tuple) {
        return this.expression(
            overload,
            overload.operands.map((type, at) => literal(type, tuple[at])),
        );
    }

    async acceptedByTint(items, statementOf) {
        const statements = items.map(statementOf);
        const verdicts = await askDawn("tintAccepts", statements);
        this.refused.push(...statements.filter((_, at) => !verdicts[at]));
        return items.filter((_, at) => verdicts[at]);
    }

    // Tuples with a determinate result that, if `constant`, is also no error at compile time.
    async tuples(overload, constant) {
        const { share, random } = this;
        const count = constant ? share.shapedConstants : share.shaped;
        if (overload.each && !isScalar(overload)) {
            const pool = await this.pool(overload.each, constant);
            return times(pool.length && count, () => vectorTuple(overload, pool, random));
        }
        const pool = await this.pool(overload.each ?? overload, constant);
        return isScalar(overload) ? pool : pool.slice(0, 2 * count);
    }

    async pool(overload, constant) {
        const key = `${constant} ${[...overload.operands, overload.result].map((type) => type.name + type.scalar)}`;
        if (this.#pools.has(key)) return this.#pools.get(key);
        const { share, random } = this;
        const candidates = isScalar(overload)
            ? scalarTuples(overload, constant ? share.constants : share.scalars, random)
            : times(constant ? 4 * share.shapedConstants + 4 : share.shaped, () =>
                  mixedTuple(overload, random),
              );
        let pool = candidates.filter((tuple) => allowed(overload, tuple));
        this.indeterminate += candidates.length - pool.length;
        if (constant)
            pool = await this.acceptedByTint(
                pool,
                (tuple) => `{ const c = ${this.constant(overload, tuple)}; }`,
            );
        this.#pools.set(key, pool);
        return pool;
    }

    overloadsWhere(test, limit = this.share.overloads) {
        const overloads = this.overloads.filter(test);
        return overloads.length > limit ? this.random.sample(overloads, limit) : overloads;
    }

    // `results` has the overload and the tuple of each result, in the order of the output.
    job(mode, results, { resources = [], ...rest }) {
        const words = results.flatMap((result) =>
            storedWords(result.overload.result, "").map((_, at) => ({ ...result, at })),
        );
        const accepts = (index, ours, theirs) => {
            const { overload, tuple, at } = words[index];
            const { format } = SCALARS[overload.result.scalar];
            if (!format) return false;
            const [value, reference] = [ours, theirs].map(format.fromWord);
            const flush = (x) => (isSubnormal(format, x) ? 0 : x);
            const [least, most] = allowed(overload, tuple)[at] ?? [];
            return flush(value) === flush(reference) || (value >= least && value <= most);
        };
        const describe = (index) =>
            `word ${words[index].at} of ${this.constant(words[index].overload, words[index].tuple)}`;
        resources.push(output(words.length, { accepts, describe }));
        return words.length
            ? [job(`${mode}/${this.name}`, { enables: ["f16"], resources, ...rest })]
            : [];
    }

    // Invocation i evaluates tuple i of each section. A section's `fixed` operand is a literal.
    fromBuffer(mode, sections) {
        const inputs = [];
        const results = [];
        let written = 0;
        const blocks = sections
            .filter(({ tuples }) => tuples.length)
            .map(({ overload, tuples, fixed }) => {
                const stride = tuples[0].flat().length;
                let offset = inputs.length;
                const operands = overload.operands.map((type, at) => {
                    const loads = times(type.count, () =>
                        SCALARS[type.scalar].load(`input[i * ${stride} + ${offset++}]`),
                    );
                    return at === fixed ? literal(type, tuples[0][at]) : construct(type, loads);
                });
                for (const tuple of tuples) {
                    inputs.push(
                        ...overload.operands.flatMap(({ scalar }, at) =>
                            tuple[at].map(SCALARS[scalar].toWord),
                        ),
                    );
                    results.push({ overload, tuple });
                }
                const words = storedWords(overload.result, "r");
                const stores = words.map(
                    (word, at) => `output[i * ${words.length} + ${written + at}] = ${word};`,
                );
                written += words.length * tuples.length;
                return `if i < ${tuples.length} {\n  let r = ${this.expression(overload, operands)};\n  ${stores.join("\n  ")}\n}`;
            });
        const code = `@compute @workgroup_size(${WORKGROUP})
fn main(@builtin(global_invocation_id) id: vec3u) {\nlet i = id.x;\n${blocks.join("\n")}\n}`;
        const groups = Math.ceil(
            Math.max(...sections.map(({ tuples }) => tuples.length)) / WORKGROUP,
        );
        return this.job(mode, results, {
            code,
            resources: [input(inputs)],
            steps: [dispatch(groups)],
        });
    }

    async runtime() {
        const sections = [];
        for (const overload of this.overloadsWhere((each) => !isAbstract(each)))
            sections.push({ overload, tuples: await this.tuples(overload, false) });
        return this.fromBuffer("runtime", sections);
    }

    // A compiler may drop a check, such as for a zero divisor, when it knows one operand.
    async mixed() {
        const sections = [];
        const fits = (each) =>
            !isAbstract(each) && each.each && each.operands.length > 1 && each.result.count <= 2;
        for (const overload of this.overloadsWhere(fits)) {
            const fixed = overload.operands.length - 1;
            const tuples = await this.tuples(overload, false);
            const values = [...new Set(tuples.map((tuple) => String(tuple[fixed])))];
            const exhaustive =
                isScalar(overload) && !SCALARS[overload.operands[fixed].scalar].format;
            const count = exhaustive
                ? this.share.constants
                : Math.min(this.share.shapedConstants, 2);
            for (const value of this.random.sample(values, count))
                sections.push({
                    overload,
                    fixed,
                    tuples: tuples.filter((tuple) => String(tuple[fixed]) === value),
                });
        }
        const statement = ({ overload, fixed, tuples }) => {
            const names = overload.operands.map((type, at) =>
                at === fixed ? literal(type, tuples[0][at]) : `v${at}`,
            );
            const variables = overload.operands.map((type, at) => `var v${at}: ${type.name};`);
            return `{ ${variables.join(" ")} _ = ${this.expression(overload, names)}; }`;
        };
        return this.fromBuffer("mixed", await this.acceptedByTint(sections, statement));
    }

    // Invocation i picks word i, which the driver compiles far faster than a store for each.
    straight(mode, results, declarations, words, constants) {
        const picks = words.map((word, at) => `word = select(word, ${word}, id.x == ${at});`);
        const code = `${declarations.join("\n")}
@compute @workgroup_size(1) fn main(@builtin(global_invocation_id) id: vec3u) {
var word = 0u;\n${picks.join("\n")}\noutput[id.x] = word;\n}`;
        return this.job(mode, results, { code, constants, steps: [dispatch(words.length)] });
    }

    async constants() {
        const results = [];
        for (const overload of this.overloadsWhere(() => true))
            results.push(
                ...(await this.tuples(overload, true)).map((tuple) => ({ overload, tuple })),
            );
        const declarations = results.map(
            ({ overload, tuple }, at) => `const c${at} = ${this.constant(overload, tuple)};`,
        );
        const words = results.flatMap(({ overload }, at) => storedWords(overload.result, `c${at}`));
        return this.straight("constant", results, declarations, words, {});
    }

    // Tint folds these, while Grebe leaves them to the driver, which may flush a subnormal and
    // may round a negative tie either way when it packs.
    async overrides() {
        const isTie = (tuple) => /^pack.*snorm/.test(this.name) && tuple[0].includes(-0.5);
        const results = [];
        for (const overload of this.overloadsWhere(
            (each) => !isAbstract(each),
            Math.min(this.share.overloads, 12),
        )) {
            const tuples = (await this.tuples(overload, true)).filter(
                (tuple) => !hasSubnormal(overload, tuple) && !isTie(tuple),
            );
            const count = isScalar(overload) ? 4 * this.share.shapedConstants : 1;
            results.push(
                ...this.random.sample(tuples, count).map((tuple) => ({ overload, tuple })),
            );
        }
        const declarations = [];
        const constants = {};
        const declare = (text) =>
            `o${declarations.push(`override o${declarations.length}${text};`) - 1}`;
        const given = (scalar, value) => {
            const name = declare(`: ${scalar}`);
            constants[name] = value;
            return name;
        };
        const words = results.flatMap(({ overload, tuple }) => {
            const operands = overload.operands.map((type, at) =>
                construct(
                    type,
                    tuple[at].map((x) => given(type.scalar, x)),
                ),
            );
            return storedWords(overload.result, this.expression(overload, operands)).map((word) =>
                declare(` = ${word}`),
            );
        });
        return this.straight("override", results, declarations, words, constants);
    }
}

export async function* expressionJobs({ quick, wants, tally }) {
    for (const [index, operation] of OPERATIONS.entries()) {
        const cases = new Cases(operation, quick ? SHARES.quick : SHARES.whole);
        const modes = {
            runtime: "runtime",
            constant: "constants",
            mixed: "mixed",
            override: "overrides",
        };
        for (const [mode, method] of Object.entries(modes)) {
            if (!wants(`${mode}/${operation.name}`) || (quick && mode === "override" && index % 4))
                continue;
            cases.random = new Random(mode + operation.name);
            yield* await cases[method]();
        }
        tally("operand tuples left out as indeterminate", cases.indeterminate);
        for (const statement of cases.refused)
            yield job(`refusal/${operation.name}`, {
                enables: ["f16"],
                code: `@compute @workgroup_size(1) fn main() ${statement}`,
                steps: [],
                refused: true,
            });
    }
}
