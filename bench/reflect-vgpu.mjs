// The peer of the reflect benchmark: node reflect-vgpu.mjs FILE...
// Prints one line of JSON with what vgpu finds in each file, or null where it refuses one. Then,
// for each line that it reads, reflects the others again and prints how many nanoseconds that took.
import { execFileSync } from "node:child_process";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { createInterface } from "node:readline";
import { fileURLToPath, pathToFileURL } from "node:url";

const paths = process.argv.slice(2);
const installer = fileURLToPath(new URL("../scripts/npm-package", import.meta.url));
const folder = execFileSync(installer, ["@vgpu/wgsl@0.6.0"], { encoding: "utf8" }).trim();
const entry = join(folder, "dist/runtime/reflect-source.js");
const { reflectSource } = await import(pathToFileURL(entry));

// 0 for a texture, a sampler or a buffer with a runtime-sized tail.
function fixedSize(layout) {
    const tail = layout?.members?.at(-1)?.layout ?? layout;
    return tail?.size ? layout.size : 0;
}

function summarize(text) {
    try {
        const { entryPoints, bindings } = reflectSource(text);
        return {
            entryPoints: entryPoints.map(({ name }) => name),
            bindings: bindings.map(({ name, group, binding, layout }) => [
                name, group, binding, fixedSize(layout),
            ]),
        };
    } catch {
        return null;
    }
}

const texts = paths.map((path) => readFileSync(path, "utf8"));
const summaries = texts.map(summarize);
const accepted = texts.filter((_, index) => summaries[index]);

function round() {
    const start = process.hrtime.bigint();
    for (const text of accepted) reflectSource(text);
    return process.hrtime.bigint() - start;
}

// By then the JIT compiler has settled.
for (let count = 0; count < 10; count++) round();
console.log(JSON.stringify(summaries));
for await (const _ of createInterface({ input: process.stdin })) console.log(String(round()));
