#version 460

layout(set = 1, binding = 4) buffer Counters { uint total; } counters;

void main() {
    counters.total = 1;
}
