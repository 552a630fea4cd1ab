enable f16;
const table = array(1.5, 2, 3);
override scale: f32 = 2;
override count = 4u;
override twice = count * 2 + u32(sqrt(scale));
var<private> start = vec2(scale, 1);
var<workgroup> tile: array<vec2f, twice>;
var<workgroup> hits: atomic<u32>;
@compute @workgroup_size(count)
fn main(@builtin(global_invocation_id) id: vec3u) {
    let u = id.x;
    let i = -i32(u);
    let f = f32(i) * table[u];
    let h = f16(f);
    let v = vec3f(id) % f;
    let b = v < v.zyx;
    var m = mat3x3f(v, v, v) * f;
    m[u][1] = dot(v * m, (m + m)[i]);
    var r = select(id, ~id << id, b) / u;
    r.y ^= extractBits(u, u, 3) + pack4x8unorm(vec4(v, 1)) + bitcast<u32>(vec2(h));
    let parts = frexp(v);
    tile[u] = mix(start, parts.fract.xy, modf(f).whole) + ldexp(f, i);
    workgroupBarrier();
    _ = atomicCompareExchangeWeak(&hits, u, r[i]).exchanged;
    _ = workgroupUniformLoad(&tile[0]);
}
