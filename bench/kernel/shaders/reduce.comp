#version 460
#extension GL_EXT_buffer_reference : require

layout(buffer_reference, buffer_reference_align = 4) buffer Floats { float at[]; };
layout(buffer_reference, buffer_reference_align = 8) readonly buffer Reduce {
    Floats values;
    Floats sums;
};
layout(push_constant) uniform Root { Reduce args; };

const uint LANES = 256;
shared float partial[LANES];

layout(local_size_x = LANES) in;
void main() {
    uint lane = gl_LocalInvocationIndex;
    float sum = 0;
    for (uint i = 0; i < 4; i++) {
        sum += args.values.at[(gl_WorkGroupID.x * 4 + i) * LANES + lane];
    }
    partial[lane] = sum;
    for (uint reach = LANES / 2; reach > 0; reach /= 2) {
        barrier();
        if (lane < reach) {
            partial[lane] += partial[lane + reach];
        }
    }
    if (lane == 0) {
        args.sums.at[gl_WorkGroupID.x] = partial[0];
    }
}
