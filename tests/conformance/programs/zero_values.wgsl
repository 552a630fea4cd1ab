enable f16;

struct Inner { flag: bool, half: vec3h, m: mat2x3f }
struct Outer { count: u32, inner: array<Inner, 2> }
struct Counters { hits: array<atomic<u32>, 40>, low: atomic<i32> }

var<private> mine: Outer;
var<private> seeded = Outer(7, array(Inner(true, vec3(1), mat2x3f()), Inner()));
var<workgroup> ours: array<Outer, 20>;
var<workgroup> counters: Counters;
var<workgroup> single: f32;

fn put_outer(value: Outer) {
    put(value.count);
    for (var i = 0; i < 2; i++) {
        put(u32(value.inner[i].flag));
        put_f(f32(value.inner[i].half.z) + value.inner[i].m[1].y);
    }
}

fn fresh_each_call() -> i32 {
    var count: i32;
    count += 5;
    return count;
}

fn run(lane: u32) {
    put_outer(mine);
    put_outer(seeded);
    put_outer(Outer());
    put_outer(ours[19 - lane]);
    put(atomicLoad(&counters.hits[39 - lane]));
    put_i(atomicLoad(&counters.low));
    put_f(single);

    // The next workgroup must not see these.
    workgroupBarrier();
    ours[19 - lane] = seeded;
    atomicStore(&counters.hits[39 - lane], 3);
    atomicSub(&counters.low, 1);
    if lane == 0 { single = 2; }

    for (var round = 0; round < n(3); round++) {
        var local: Outer;
        var cells: array<i32, 5>;
        var given = 4;
        put_outer(local);
        put_i(cells[n(2)] + given + fresh_each_call());
        local = seeded;
        cells[n(2)] = 9;
        given++;
    }
}
