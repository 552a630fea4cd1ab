// WGSL allows several outcomes of an index that is out of bounds. Both sides clamp it as an unsigned
// number, so a negative one gives the last element.
struct Guarded { before: i32, cells: array<i32, 3>, after: i32 }

const TABLE = array(11, 22, 33);
var<private> mine: Guarded;
var<workgroup> ours: array<Guarded, 16>;

fn put_guarded(value: Guarded) {
    put_i(value.before);
    put_i(value.cells[0] + value.cells[1] * 10 + value.cells[2] * 100);
    put_i(value.after);
}

fn run(lane: u32) {
    let far = array(0, 2, 3, 4, 64, -1, 0x40000000, -2147483648)[lane & 7];
    var local: Guarded;
    local.cells[far] = 1;
    mine.cells[u32(far)] = 2;
    ours[lane].cells[far] = 3;
    put_guarded(local);
    put_guarded(mine);
    put_guarded(ours[lane]);

    var v = vec3(1, 2, 3);
    var m = mat2x3f(1, 2, 3, 4, 5, 6);
    put_i(v[far] + (v * 10)[far] + TABLE[far] * 100);
    put_f(m[far][far] + (m * 10)[far][far]);
    v[far] = 9;
    m[far][far] = 9;
    put_i(dot(v, vec3(1, 10, 100)));
    put_f(dot(m[0] + m[1] * 1000, vec3(1, 10, 100)));
    put_i(input[far]);
    put_i(input[u32(far) + 60]);
}
