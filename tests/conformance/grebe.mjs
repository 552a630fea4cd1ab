// Runs jobs on Grebe, through the program that runner.c builds: a line of JSON in, and one out.
import { spawn } from "node:child_process";
import { createInterface } from "node:readline";

// "rgba8unorm" is "RGBA8_UNORM" in Grebe, and "depth32float" is "D32_FLOAT".
function formatName(format) {
    return format
        .replace("depth", "d")
        .replace(/(\d)([a-z]+)$/, "$1_$2")
        .toUpperCase();
}

function translated(resource) {
    return resource.kind === "texture"
        ? { ...resource, format: formatName(resource.format) }
        : resource;
}

export class Grebe {
    #program;
    #process;
    #replies;

    constructor(program) {
        this.#program = program;
    }

    // A job that kills the runner fails, and the next one starts another.
    async run({ source, resources, steps, constants }) {
        if (!this.#process) {
            this.#process = spawn(this.#program, { stdio: ["pipe", "pipe", "inherit"] });
            this.#replies = createInterface({ input: this.#process.stdout })[
                Symbol.asyncIterator
            ]();
        }
        const request = JSON.stringify({
            source,
            resources: resources.map(translated),
            steps,
            constants,
        });
        this.#process.stdin.write(`${request}\n`);
        const { value, done } = await this.#replies.next();
        if (!done) return JSON.parse(value);
        this.#process = null;
        return { error: "the runner ended", crashed: true };
    }

    // Resolves to whether the runner closed its device without complaint.
    close() {
        if (!this.#process) return true;
        this.#process.stdin.end();
        return new Promise((resolve) =>
            this.#process.on("exit", (status) => resolve(status === 0)),
        );
    }
}
