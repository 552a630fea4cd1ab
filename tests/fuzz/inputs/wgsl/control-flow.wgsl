var<private> total: i32 = 1;
fn step(p: ptr<function, i32>, q: ptr<private, i32>) -> bool {
    *p += *q;
    return (*p > 9 && *q < 3) || *p == 0;
}
@compute @workgroup_size(2)
fn main(@builtin(local_invocation_index) lane: u32) {
    var n = i32(lane);
    for (var i = 0u; i < lane; i++) {
        if i == 1 { continue; } else if i == 2 { break; } else { n--; }
    }
    loop {
        let m = n / total;
        switch m {
            case 0, 1 { continue; }
            case 2 { return; }
            default { break; }
        }
        continuing {
            total = m % 3;
            break if step(&n, &total);
        }
    }
    while n > 0 { n >>= lane; }
}
