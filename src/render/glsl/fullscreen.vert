#version 330 core
// A fullscreen quad.

in vec2 position;
out vec2 quad_position;  // From -1 to 1

void main() {
    quad_position = position;
    gl_Position = vec4(position, 0.0, 1.0);
}
