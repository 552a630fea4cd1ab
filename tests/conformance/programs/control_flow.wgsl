fn classify(x: i32) -> i32 {
    switch x {
        case 0, 2: { return 10; }
        case -1, default, 7: { if x > 9 { break; } return 20; }
        case -2147483648 { return 30; }
        case 3: {}
    }
    return 40;
}

fn first_multiple(factor: i32) -> i32 {
    for (var i = 1; ; i++) {
        loop {
            if (i * 7) % factor == 0 { return i; }
            break;
        }
    }
}

fn returns_from_every_branch(x: i32) -> i32 {
    if x < 2 { return 1; } else if x < 5 { return 2; } else { return 3; }
}

fn returns_from_loop_at_once() -> i32 {
    loop {
        return n(5);
        continuing { put(99); }
    }
}

fn has_dead_code(x: i32) -> i32 {
    { return x; }
    put(98);
    for (;;) { break; }
    return 0;
}

fn run(lane: u32) {
    let x = i32(lane);
    put_i(classify(x - 2));
    put_i(classify(n(1) << 31));
    put_i(first_multiple(x + 1));
    put_i(returns_from_every_branch(x));
    put_i(returns_from_loop_at_once());
    put_i(has_dead_code(x));

    // In a switch, continue belongs to the loop and break to the switch.
    for (var i = 0u; i < 6; i++) {
        switch (i + lane) % 4 {
            case 0u: { continue; }
            case 1u: { if i > 2 { break; } put(100); }
            default: { switch i { case 3: { continue; } default: { put(200); } } }
        }
        put(i);
    }

    // A continuing block sees the body's declarations, and may hold loops of its own.
    var total = 0;
    loop {
        let step = total / 2 + 1;
        var seen = step;
        if total == x { continue; }
        seen *= 3;
        continuing {
            for (var j = 0; j < 3; j++) { if j == 1 { continue; } total += step; }
            put_i(seen);
            break if total > 20 + x || total < 0;
        }
    }

    var countdown = x;
    while countdown > 0 && countdown != 7 { countdown -= 2; }
    put_i(countdown);
    while false { put(97); }
    loop { continuing { break if true; } }
    switch x { default { put(1); } }
    if true { put(2); } else { put(3); }

    // A name is in scope only after its declaration.
    {
        let x = x + 100;
        for (var x = x; x < 103; x++) { let x = x * 2; put_i(x); }
        const min = 4;
        put_i(x + min);
    }
}
