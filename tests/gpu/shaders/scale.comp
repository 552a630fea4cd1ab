#version 460
#extension GL_EXT_buffer_reference : require

layout(local_size_x = 64) in;

layout(buffer_reference, buffer_reference_align = 4) buffer Floats { float at[]; };
layout(buffer_reference) readonly buffer Scale {
    Floats src;
    Floats dst;
    uint count;
    float factor;
};
layout(push_constant) uniform Root { Scale args; };

void main() {
    uint i = gl_GlobalInvocationID.x;
    if (i < args.count)
        args.dst.at[i] = args.src.at[i] * args.factor;
}
