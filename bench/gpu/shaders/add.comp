#version 460
#extension GL_EXT_buffer_reference : require

layout(buffer_reference, buffer_reference_align = 4) buffer Total { uint value; };
layout(buffer_reference) readonly buffer Add {
    Total total;
    uint amount;
    uint _pad;
};
layout(push_constant) uniform Root { Add args; };

void main() {
    args.total.value += args.amount;
}
