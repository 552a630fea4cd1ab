#version 460
#extension GL_EXT_buffer_reference : require
#extension GL_EXT_shader_explicit_arithmetic_types_float16 : require

layout(constant_id = 6) const float16_t amount = 1.0hf;

layout(buffer_reference) buffer Result { float value; };
layout(push_constant) uniform Root { Result result; };

void main() {
    result.value = float(float16_t(result.value) * amount);
}
