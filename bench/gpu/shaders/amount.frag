#version 460
#extension GL_EXT_buffer_reference : require

layout(buffer_reference, buffer_reference_align = 4) buffer Total { uint value; };
layout(buffer_reference) readonly buffer Add {
    Total total;
    uint amount;
    uint _pad;
};
layout(push_constant) uniform Root { layout(offset = 8) Add args; };
layout(location = 0) out float target;

void main() {
    target = args.amount;
}
