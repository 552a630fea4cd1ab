#version 460
#extension GL_EXT_buffer_reference : require

// Sums a linked list whose last node points to itself.
layout(buffer_reference) buffer Node;
layout(buffer_reference) buffer Node {
    Node next;
    uint value;
    uint is_last;
};
layout(buffer_reference) buffer Walk {
    Node first;
    uint sum;
    uint steps;
};
layout(push_constant) uniform Root { Walk walk; };

void main() {
    Node node = walk.first;
    for (; node.is_last == 0; node = node.next) {
        walk.sum += node.value;
        walk.steps++;
    }
}
