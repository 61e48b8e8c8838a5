#version 330 core
// Overlay shapes and text, already in normalized device coordinates.

in vec3 position;
in vec2 uv;
in vec4 color;
out vec2 text_uv;
out vec4 vertex_color;

void main() {
    text_uv = uv;
    vertex_color = color;
    gl_Position = vec4(position, 1.0);
}
