// Runs the same shaders on Grebe and on Dawn, and compares the results; see docs/conformance.md.
// node run.mjs RUNNER [--quick] [--only PATTERN] [--first-seed N] [--seeds N] [--keep FOLDER]
import { mkdirSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { parseArgs } from "node:util";
import { expressionJobs } from "./cases/expressions.mjs";
import { layoutJobs } from "./cases/layouts.mjs";
import { OPERATIONS } from "./cases/operations.mjs";
import { parallelJobs } from "./cases/parallel.mjs";
import { programJobs } from "./cases/programs.mjs";
import { renderJobs } from "./cases/render.mjs";
import { textureJobs } from "./cases/textures.mjs";
import { randomJobs } from "./generator/program.mjs";
import { Grebe } from "./grebe.mjs";
import { UNWRITTEN } from "./job.mjs";
import { askDawn, closeDawn } from "./reference.mjs";

const FAMILIES = [
    programJobs,
    parallelJobs,
    renderJobs,
    textureJobs,
    layoutJobs,
    expressionJobs,
    randomJobs,
];
const SHOWN_DIFFERENCES = 5;

// Each alters the shader that Grebe gets, and the comparison must then fail.
const SABOTAGE = [
    [
        "program/evaluation_order",
        "three(counter, next(), counter)",
        "three(counter, next(), counter - 1)",
    ],
    ["runtime/round", /round\(/g, "floor(0.5 + "],
    ["runtime/sqrt", /sqrt\(/g, "1.001 * sqrt("],
    ["render/interpolation by default", "@location(3)", "@location(3) @interpolate(linear)"],
    ["random/0", "hash = lane;", "hash = lane + 1;"],
];

const {
    values: options,
    positionals: [runner],
} = parseArgs({
    allowPositionals: true,
    options: {
        quick: { type: "boolean" },
        only: { type: "string" },
        "first-seed": { type: "string", default: "0" },
        seeds: { type: "string" },
        keep: { type: "string" },
    },
});
const grebe = new Grebe(runner);
const totals = new Map();
let failures = 0;

function tally(what, count) {
    if (count) totals.set(what, (totals.get(what) ?? 0) + count);
}

function fail(name, lines) {
    console.log([`FAILED ${name}`, ...lines].join("\n    "));
    failures++;
}

const hex = (word) => `0x${word?.toString(16).padStart(8, "0")}`;

function differences(job, ours, theirs) {
    if (job.refused)
        return ours.error && !ours.crashed
            ? []
            : [`Dawn refuses, and Grebe does not:\n${job.source}`];
    if (theirs.error) return [`Dawn refuses the case: ${theirs.error}`];
    if (ours.error) return [`Grebe fails: ${ours.error}`];
    const lines = [];
    let written = 0;
    for (const { name, words, accepts, describe } of job.resources.filter(({ saved }) => saved)) {
        theirs.saved[name].forEach((reference, index) => {
            const word = ours.saved[name][index];
            written += reference !== (words?.[index] ?? 0);
            if (word === reference || (word !== UNWRITTEN && accepts?.(index, word, reference)))
                return;
            lines.push(
                `${describe?.(index) ?? `${name}, word ${index}`}: Grebe ${hex(word)}, Dawn ${hex(reference)}`,
            );
        });
    }
    tally("words written and compared", written);
    return written ? lines : ["the case writes nothing"];
}

async function compare(job, source = job.source) {
    const ours = grebe.run({ ...job, source });
    const theirs = job.refused ? {} : await askDawn("runOnDawn", job);
    const answer = await ours;
    if (!theirs) {
        console.log(`${job.name} crashes Dawn, and is left out`);
        tally("of all these left out because Dawn crashes on them", 1);
        return job.afterCrash ? [] : ["only a random program may be left out"];
    }
    if (!answer.crashed || !job.afterCrash) return differences(job, answer, theirs);
    console.log(`${job.name} crashes, and is run again with its loops in branches`);
    tally("random shaders altered because lavapipe crashes on them", 1);
    return differences(job, await grebe.run({ ...job, source: job.afterCrash(source) }), theirs);
}

async function check(job) {
    const lines = await compare(job);
    tally(`${job.name.split("/")[0]} shaders`, 1);
    if (lines.length > SHOWN_DIFFERENCES)
        lines.splice(SHOWN_DIFFERENCES, Infinity, `${lines.length} differences in all`);
    if (lines.length) fail(job.name, lines);
    if (options.keep && (lines.length || options.only)) {
        mkdirSync(options.keep, { recursive: true });
        writeFileSync(join(options.keep, `${job.name.replace(/\W/g, "_")}.wgsl`), job.source);
    }
    for (const [name, from, to] of SABOTAGE.filter(([name]) => name === job.name)) {
        const altered = await compare(job, job.source.replace(from, to));
        if (altered[0]?.includes("Dawn 0x")) tally("altered shaders caught", 1);
        else fail(name, ["an altered shader was not caught", ...altered]);
    }
}

// The compiler's table names each builtin function and operator, and so must the cases.
function checkCoverage(called) {
    const table = readFileSync(new URL("../../src/wgsl/builtins.def", import.meta.url), "utf8");
    const known = new Set(
        [...table.matchAll(/^[A-Z_]+\(\w+, +"([^"]+)"/gm)].map(([, name]) => name),
    );
    // Dawn has no heap. The compiler's own tests cover this one.
    known.delete("getResource");
    const operators = OPERATIONS.flatMap(
        ({ text }) => text.match(/^(?:\$0 )?([^\w$ ]+) ?\$\d$/)?.[1] ?? [],
    );
    const functions = OPERATIONS.flatMap(({ text }) => text.match(/^\w+/) ?? []);
    const untested = [...known].filter((name) => !called.has(name) && !operators.includes(name));
    const unknown = [...operators, ...functions].filter((name) => !known.has(name));
    if (untested.length || unknown.length)
        fail("coverage", [
            `in the table but in no case: ${untested}`,
            `in a case but not in the table: ${unknown}`,
        ]);
    if (totals.get("altered shaders caught") !== SABOTAGE.length)
        fail("sabotage", ["a case to alter is missing"]);
    tally("builtins and operators covered", known.size - untested.length);
}

const pattern = new RegExp(options.only ?? "");
const context = {
    quick: options.quick,
    seeds: {
        first: Number(options["first-seed"]),
        count: Number(options.seeds ?? (options.quick ? 12 : 2020)),
    },
    wants: (name) => pattern.test(name),
    tally,
};
const called = new Set();
console.log(`Dawn runs on ${await askDawn("adapterName")}`);
for (const family of FAMILIES) {
    for await (const job of family(context)) {
        if (!job.refused && !context.wants(job.name)) continue;
        await check(job);
        if (!job.refused)
            for (const [, name] of job.source.matchAll(/(\w+)[(<]/g)) called.add(name);
    }
}
if (!options.only) checkCoverage(called);
if (!(await grebe.close())) fail("runner", ["it did not end cleanly"]);
if (!totals.size) fail("--only", ["no case has such a name"]);
for (const [what, count] of totals) console.log(`${String(count).padStart(9)} ${what}`);
console.log(`${String(failures).padStart(9)} failures`);
closeDawn();
process.exitCode = failures ? 1 : 0;
