#version 330 core
// Untextured overlay shapes.

in vec4 vertex_color;
out vec4 out_color;

void main() {
    out_color = vertex_color;
}
