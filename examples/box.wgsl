// A cube from -1 to 1 that needs no vertex data: draw 36 vertices.

export struct BoxVertex {
    position: vec3f,
    normal: vec3f,
    uv: vec2f,
}

export fn box_vertex(index: u32) -> BoxVertex {
    const corners = array(vec2f(-1, -1), vec2(1, -1), vec2(-1, 1), vec2(-1, 1), vec2(1, -1), vec2(1, 1));
    let face = index / 6;
    let side = select(1.0, -1.0, face >= 3);
    let normal = vec3f(vec3(face % 3) == vec3(0, 1, 2)) * side;
    let corner = corners[index % 6];
    let position = normal + normal.zxy * corner.x + abs(normal.yzx) * corner.y;
    return BoxVertex(position, normal, corner * 0.5 + 0.5);
}

export fn lit(color: vec3f, normal: vec3f) -> vec4f {
    let sun = normalize(vec3(0.3, 0.8, 0.5));
    return vec4(color * (0.15 + 0.85 * max(dot(normal, sun), 0)), 1);
}
