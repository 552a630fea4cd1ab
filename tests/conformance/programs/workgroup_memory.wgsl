struct Tile { corner: vec3u, weights: mat2x2f, open: bool }

var<workgroup> partial: array<u32, 16>;
var<workgroup> tile: Tile;
var<workgroup> rounds: u32;
var<workgroup> total: atomic<u32>;

fn run(lane: u32) {
    partial[lane] = lane * lane + cursor;
    for (var reach = 8u; reach > 0; reach >>= 1) {
        workgroupBarrier();
        if lane < reach { partial[lane] += partial[lane + reach]; }
    }
    put(workgroupUniformLoad(&partial[0]));

    if lane == 11 {
        tile = Tile(vec3(1, 2, lane), mat2x2(1, 2, 3, 4), true);
        rounds = 3;
    }
    let seen = workgroupUniformLoad(&tile);
    tile.corner.z = 0;
    put(seen.corner.z + u32(seen.open));
    put_f(seen.weights[1].x);
    for (var round = workgroupUniformLoad(&rounds); round > 0; round--) {
        atomicAdd(&total, lane * round);
        put(workgroupUniformLoad(&total));
    }

    let neighbour = cursor + SLICE * ((lane + 1) % 16) - SLICE * lane;
    put(lane * 3);
    storageBarrier();
    put(output[neighbour]);
}
