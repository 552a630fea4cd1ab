struct Node { weight: i32, path: array<vec3i, 3> }

var<private> nodes: array<Node, 3>;
var<private> other: Node;
var<workgroup> staged: array<Node, 16>;

fn swap(a: ptr<function, i32>, b: ptr<function, i32>) { let old = *a; *a = *b; *b = old; }
fn stretch(p: ptr<private, vec3i>, by: i32) { *p += by; p.y *= 2; (*p)[2]--; }
fn grow(p: ptr<private, Node>, at: i32) { stretch(&p.path[at], p.weight + at); p.weight += 3; }
fn fill(p: ptr<function, array<i32, 4>>) { for (var i = 0; i < 4; i++) { p[i] = i * i; } }
fn stage(p: ptr<workgroup, Node>, value: Node) { *p = value; p.weight++; }
fn sum(p: ptr<storage, array<i32>>, count: i32) -> i32 {
    var total = i32(arrayLength(p));
    for (var i = 0; i < count; i++) { total += peek(&p[i]); }
    return total;
}
fn peek(p: ptr<storage, i32>) -> i32 { return *p; }
fn emit(p: ptr<storage, u32, read_write>, value: u32) { *p = value; }
fn room(p: ptr<storage, array<u32>, read_write>) -> u32 { return arrayLength(p); }

fn put_node(node: Node) {
    put_i(node.weight);
    for (var i = 0; i < 3; i++) { put_i(dot(node.path[i], vec3(1, 100, 10000))); }
}

fn run(lane: u32) {
    let x = i32(lane);
    var cells: array<i32, 4>;
    var grid: array<array<i32, 4>, 2>;
    var alone = 50;
    fill(&cells);
    fill(&grid[x & 1]);
    swap(&cells[x & 3], &alone);
    swap(&alone, &grid[1][(x >> 1) & 3]);
    put_i(alone + cells[x & 3] * 100 + grid[1][2] * 10000);

    // A pointer keeps the index that it was made with.
    var at = x % 3;
    let chosen = &nodes[at];
    let again = &*&(*chosen);
    at = (at + 1) % 3;
    again.weight = x;
    grow(chosen, at);
    grow(&nodes[at], 0);
    grow(&other, 2);
    stretch(&other.path[at], 7);
    put_node(*chosen);
    put_node(nodes[at]);
    put_node(other);

    stage(&staged[15 - lane], *again);
    workgroupBarrier();
    put_node(staged[lane]);

    put_i(sum(&input, x));
    put(room(&output));
    emit(&output[cursor], 77);
}
