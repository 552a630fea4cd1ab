enable f16;

struct Sample { at: vec2f, tags: array<u32, 2>, valid: vec2<bool> }
alias Row = array<i32, 3>;

const TABLE = array(Row(1, 2, 3), Row(4, 5, 6));
const ABSTRACT = array(vec2(1, 2.5), vec2(3, 4));
const TURN = mat2x2(0, 1, -1, 0);
const SAMPLES = array(Sample(vec2(1), array(2, 3), vec2(true, false)), Sample());

fn put_v(v: vec4f) { put_f(v.x); put_f(v.y); put_f(v.z); put_f(v.w); }
fn reversed(row: Row) -> Row { return Row(row[2], row[1], row[0]); }

fn run(lane: u32) {
    let x = i32(lane);
    let f = f32(lane);
    let two = vec2(f, f + 1);
    let three = vec3(two, 7);
    put_v(vec4(f));
    put_v(vec4(two, two.yx));
    put_v(vec4(1, two, 2));
    put_v(vec4(three, 9).wzyx.gbar);
    put_v(vec4(8, vec3(6, two)).xxzw);
    put_v(vec4f(vec4h(three.zzxy)));
    put_v(vec4f(vec4(two > vec2(4), vec2<bool>())));

    var v = vec4f(1, 2, 3, 4);
    v.z = f;
    v[x & 3] *= 10;
    v.r += v.wzy[x % 3];
    put_v(v);
    put_f((v + 1)[(x + 1) & 3]);
    v.wx = v.xw + two;
    v.zyx.xy -= two;
    put_v(v);

    var m = mat3x2(two, two * 2, vec2(5, 6));
    m[x % 3][x & 1] = 100;
    m[2] += mat3x2f(1, 2, 3, 4, f, 6)[x % 3];
    m *= 2;
    m -= mat3x2f(m) * 0.25;
    m *= mat3x3(three, three.yzx, vec3(1, 0, 0));
    put_v(vec4(m[0], m[2]));
    v *= mat4x4(v.yxwz, vec4(1), vec4f(), vec4(0, 1, 0, 1));
    put_v(v);

    put_i(TABLE[x & 1][x % 3]);
    put_i(reversed(TABLE[x & 1])[x % 3]);
    put_v(vec4(ABSTRACT[x & 1], TURN[x & 1]));
    put_i(vec3(10, 20, 30)[x % 3]);
    put(SAMPLES[x & 1].tags[(x >> 1) & 1] + u32(SAMPLES[0].valid[x & 1]));

    // Assignment copies.
    var rows = TABLE;
    var copy = rows;
    rows[x & 1] = reversed(rows[1 - (x & 1)]);
    copy[0][0] = 70;
    put_i(rows[0][0] * 100 + copy[1][0]);

    var parts = frexp(two + 1);
    parts.exp += 1;
    let whole = modf(f / 4);
    put_v(vec4(ldexp(parts.fract, parts.exp), whole.fract, whole.whole));

    var bits = vec2(lane, 0xf0);
    bits |= vec2(0x100);
    bits &= vec2(0x1ee);
    bits ^= bits.yx + 1;
    bits >>= vec2(1, lane);
    bits /= lane;
    bits %= vec2(50, lane);
    put(bits.x * 1000 + bits.y);
    var wrapped = 2147483647 - n(0);
    wrapped++;
    put_i(wrapped);

    // A driver may merge a search for a bit with the conversion before it.
    let real = bitcast<f32>(bitcast<i32>(f - 8) + n(0));
    put_i(firstLeadingBit(i32(real)));
    put(firstLeadingBit(u32(real)));
    put_i(countLeadingZeros(i32(real)));
}
