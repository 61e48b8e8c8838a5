#version 330 core
// Overlay text: a white texture, tinted by the vertex color.

uniform sampler2D text_texture;
in vec2 text_uv;
in vec4 vertex_color;
out vec4 out_color;

void main() {
    out_color = vertex_color * texture(text_texture, text_uv);
}
