#extension GL_EXT_buffer_reference : require

layout(buffer_reference) readonly buffer Paint { vec4 color; };
layout(location = 0) in vec2 uv;
layout(location = 0) out vec4 target;
