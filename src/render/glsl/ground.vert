#version 330 core
// The ground plane's quad.

uniform mat4 quad_to_target;
in vec2 position;
out vec2 quad_position;  // From -1 to 1

void main() {
    quad_position = position;
    gl_Position = quad_to_target * vec4(position, 0.0, 1.0);
}
