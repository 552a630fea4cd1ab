struct Pair { first: i32, second: i32 }

var<private> counter: i32;
var<private> cells: array<i32, 4>;

fn next() -> i32 { counter++; return counter; }
fn logged(value: bool) -> bool { put_i(next()); return value; }
fn spoil() -> i32 { cells = array(next(), next(), next(), next()); return counter & 3; }
fn bump(p: ptr<function, i32>) -> i32 { *p += 10; return *p; }
fn three(a: i32, b: i32, c: i32) -> i32 { return a * 10000 + b * 100 + c; }
fn put_cells() { for (var i = 0; i < 4; i++) { put_i(cells[i]); } }

fn run(lane: u32) {
    counter = i32(lane);
    put_i(counter - next() * counter);
    put_i(three(counter, next(), counter));
    put_i(select(next(), next(), next() > 9));
    put_i(dot(vec3(next(), counter, next()), vec3(1, 100, 10000)));
    put_i(Pair(next(), next()).first);
    put_i(array(next(), next(), next())[next() % 3]);

    let odd = (lane & 1) == 1;
    let low = lane < 8;
    put(u32(logged(odd) && logged(low)));
    put(u32(logged(odd) || logged(low)));
    put(u32(logged(odd) & logged(low)));
    put(u32((logged(odd) && logged(low)) || !(logged(low) && logged(!odd))));
    put(u32(false && logged(true)) + u32(true || logged(true)) + u32(true && logged(odd)));
    put(u32(logged(odd) && false) + u32(logged(odd) || true));
    put(u32((false && logged(true)) || true) * u32(next()));
    _ = 0 * next();

    // The left side is evaluated first, and once; a compound assignment reads before the right side.
    cells[next() & 3] = next();
    cells[next() & 3] += spoil();
    cells[next() & 3]++;
    put_cells();
    counter *= next();
    put_i(counter);

    // A reference is loaded after its index is evaluated, and a value before.
    put_i(cells[spoil()]);
    let before = cells;
    put_i(before[spoil()]);

    var local = 1;
    put_i(three(local, bump(&local), local));
    local += bump(&local);
    put_i(local);
    var v = vec4(1, 2, 3, 4);
    v[next() & 3] -= next();
    v.y <<= u32(next() & 3);
    put_i(dot(v, vec4(1, 10, 100, 1000)));

    counter = 0;
    for (var i = next(); logged(i < 9); i += next()) { if odd { continue; } put_i(i); }
    if logged(odd) { put(1); } else if logged(low) { put(2); }
    switch next() & 1 { case 0: { put(3); } default: { put_i(next()); } }
}
