#version 460
#extension GL_EXT_buffer_reference : require

layout(local_size_x_id = 9) in;
layout(constant_id = 1) const uint whole = 1;
layout(constant_id = 2) const int signed_whole = 2;
layout(constant_id = 3) const float fraction = 3;
layout(constant_id = 4) const bool flag = false;

layout(buffer_reference) buffer Constants {
    uint whole;
    int signed_whole;
    float fraction;
    uint flag;
    uint invocations;
};
layout(push_constant) uniform Root { Constants result; };

void main() {
    if (atomicAdd(result.invocations, 1) != 0)
        return;
    result.whole = whole;
    result.signed_whole = signed_whole;
    result.fraction = fraction;
    result.flag = uint(flag);
}
