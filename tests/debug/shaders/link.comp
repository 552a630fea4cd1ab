#version 460
#extension GL_EXT_buffer_reference : require
#extension GL_EXT_buffer_reference_uvec2 : require

// Stores an address, for another shader to follow.
layout(buffer_reference, buffer_reference_align = 8) buffer Slot { uvec2 address; };
layout(buffer_reference) buffer Link {
    uvec2 slot;
    uvec2 address;
};
layout(push_constant) uniform Root { Link args; };

void main() {
    Slot(args.slot).address = args.address;
}
