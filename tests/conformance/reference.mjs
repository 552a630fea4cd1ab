// Calls the functions of dawn.mjs in another process, since Dawn or the driver under it may crash.
import { fork } from "node:child_process";

const ATTEMPTS = 2;
let child = null;

// Resolves to the child's next message, or to null if it ends first.
function reply() {
    return new Promise((resolve) => {
        const settle = (value) => {
            child.off("message", settle).off("exit", end);
            resolve(value);
        };
        const end = () => settle(null);
        child.on("message", settle).on("exit", end);
    });
}

// Resolves to null if Dawn crashes each time.
export async function askDawn(name, argument) {
    for (let attempt = 0; attempt < ATTEMPTS; attempt++) {
        if (!child?.connected) {
            child = fork(new URL("dawn.mjs", import.meta.url));
            if (!(await reply())) throw new Error("Dawn does not start");
        }
        child.send([name, argument]);
        const answer = await reply();
        if (answer) return answer;
        child = null;
    }
    return null;
}

export function closeDawn() {
    child?.disconnect();
}
