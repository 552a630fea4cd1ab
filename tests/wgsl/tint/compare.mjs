// Compares what Grebe and Tint accept: the given shaders or the shared corpus, and their mutations.
//
//   scripts/with-deps scripts/with-dawn node tests/wgsl/tint/compare.mjs \
//       build/tests/test-wgsl-verdicts [--count N] [--seed N] [--keep FOLDER] [FILE...]
//
// Exits with 1 if they disagree in a way that KNOWN does not explain. --keep saves those shaders.
import { spawnSync } from "node:child_process";
import { createHash } from "node:crypto";
import { existsSync, mkdirSync, readdirSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { fileURLToPath } from "node:url";
import { parseArgs } from "node:util";
import { mutate } from "./mutate.mjs";

// Where Grebe differs on purpose, by the message of the one that refuses.
const KNOWN = [
    /array count \(\d+\) must be less than 65536/, // Grebe's limit is higher
];

const {
    values: options,
    positionals: [grebe, ...files],
} = parseArgs({
    allowPositionals: true,
    options: {
        count: { type: "string", default: "4000" },
        seed: { type: "string", default: "1" },
        keep: { type: "string" },
    },
});

function corpusFiles() {
    const corpus = join(process.env.GREBE_SHARED ?? "../shared", "wgsl/corpus");
    if (!existsSync(corpus)) {
        console.error(`${corpus} is missing; set GREBE_SHARED`);
        process.exit(process.env.GREBE_NO_SKIPS ? 1 : 77);
    }
    return readdirSync(corpus, { recursive: true })
        .filter((name) => name.endsWith(".wgsl"))
        .sort()
        .map((name) => join(corpus, name));
}

// Runs a program that writes a verdict for each shader to the descriptor `output`.
function verdictsOf([program, ...parameters], output, shaders) {
    const verdicts = [];
    while (verdicts.length < shaders.length) {
        const batch = shaders.slice(verdicts.length, verdicts.length + 1000);
        const input = batch.map(({ source }) => `${source}\0`).join("");
        const run = spawnSync(program, parameters, {
            input,
            encoding: "utf8",
            maxBuffer: Infinity,
            stdio: Array(4).fill("pipe"),
        });
        const lines = run.output?.[output].split("\n").slice(0, -1) ?? [];
        if (verdicts.length + lines.length === 0)
            throw new Error(`${program} failed: ${run.error ?? run.stderr}`);
        verdicts.push(...lines, ...(lines.length < batch.length ? ["crashed"] : []));
    }
    return verdicts;
}

function judge(shaders) {
    const ours = verdictsOf([grebe], 1, shaders);
    const theirs = verdictsOf(
        [process.execPath, fileURLToPath(new URL("tint.mjs", import.meta.url))],
        3,
        shaders,
    );
    return shaders.map((shader, at) => ({ ...shader, ours: ours[at], theirs: theirs[at] }));
}

function outcomeOf({ ours, theirs }) {
    if (ours === "crashed") return "disagree";
    if (theirs === "crashed") return "Tint crashed";
    if ((ours === "ok") === (theirs === "ok")) return ours === "ok" ? "both accept" : "both refuse";
    return KNOWN.some((pattern) => pattern.test(ours === "ok" ? theirs : ours))
        ? "differ on purpose"
        : "disagree";
}

function show({ name, source, ours, theirs }, at) {
    const line = source.split("\n")[parseInt(ours === "ok" ? theirs : ours) - 1] ?? "";
    console.log(
        `${name}\n    Grebe: ${ours}\n    Tint:  ${theirs}\n    | ${line.trim().slice(0, 300)}`,
    );
    if (!options.keep) return;
    mkdirSync(options.keep, { recursive: true });
    writeFileSync(join(options.keep, `${at}.wgsl`), source);
}

function report(title, results) {
    const counts = new Map();
    for (const [at, result] of results.entries()) {
        const outcome = outcomeOf(result);
        counts.set(outcome, (counts.get(outcome) ?? 0) + 1);
        if (outcome === "disagree") show(result, at);
    }
    console.log(
        `${results.length} ${title}: ${[...counts]
            .sort()
            .map(([outcome, count]) => `${count} ${outcome}`)
            .join(", ")}`,
    );
    if (counts.has("disagree")) process.exitCode = 1;
}

let draws = 0;
const random = () =>
    createHash("sha256").update(`${options.seed} ${draws++}`).digest().readUInt32BE() / 2 ** 32;

const originals = judge(
    (files.length ? files : corpusFiles()).map((name) => ({
        name,
        source: readFileSync(name, "utf8"),
    })),
);
report("shaders", originals);
const valid = originals.filter(
    (result) => outcomeOf(result) === "both accept" && result.source.includes("{"),
);
const mutants = Array.from({ length: Number(options.count) }, (_, at) => {
    const { name, source } = valid[Math.floor(random() * valid.length)];
    return { name: `mutation ${at}, of ${name}`, source: mutate(source, random) };
});
if (mutants.length) report("mutations", judge(mutants));
