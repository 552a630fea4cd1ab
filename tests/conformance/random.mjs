// Seeded random choices: the same seed, a number or a text, always gives the same ones.
export class Random {
    #state = 0;

    constructor(seed) {
        for (const letter of String(seed)) this.#state = this.word() ^ letter.codePointAt(0);
    }

    word() {
        this.#state = (this.#state + 0x9e3779b9) | 0;
        let bits = this.#state;
        bits = Math.imul(bits ^ (bits >>> 16), 0x85ebca6b);
        bits = Math.imul(bits ^ (bits >>> 13), 0xc2b2ae35);
        return (bits ^ (bits >>> 16)) >>> 0;
    }

    below(limit) {
        return this.word() % limit;
    }

    between(least, most) {
        return least + this.below(most - least + 1);
    }

    chance(percent) {
        return this.below(100) < percent;
    }

    pick(items) {
        return items[this.below(items.length)];
    }

    // Up to `count` of the items, in any order.
    sample(items, count) {
        const rest = [...items];
        return times(
            Math.min(count, rest.length),
            () => rest.splice(this.below(rest.length), 1)[0],
        );
    }

    // Tries [weight, function] pairs until one gives a result.
    attempt(choices) {
        const total = choices.reduce((sum, [weight]) => sum + weight, 0);
        for (;;) {
            let mark = this.below(total);
            const result = choices.find(([weight]) => (mark -= weight) < 0)[1]();
            if (result) return result;
        }
    }
}

export function times(count, make) {
    return Array.from({ length: count }, (_, index) => make(index));
}
