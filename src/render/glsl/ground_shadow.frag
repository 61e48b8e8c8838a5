#version 330 core
// Bakes the ground's shadow: percentage-closer filtering of the shadow map, and ambient occlusion from a height map.

uniform sampler2DShadow shadow_map;
uniform sampler2D height_map;
uniform mat4 quad_to_shadow_map;
uniform mat4 quad_to_height_map;
in vec2 quad_position;
out vec4 out_shadow;

const int TAP_COUNT = 12;
const float GOLDEN_ANGLE = 2.39996;

void main() {
    float shadow = 0.0, occlusion = 0.0;
    for (int tap = 0; tap < TAP_COUNT; tap++) {
        // A Vogel disk.
        float angle = GOLDEN_ANGLE * float(tap);
        vec2 offset = vec2(cos(angle), sin(angle)) * sqrt((float(tap) + 0.5) / float(TAP_COUNT));
        vec3 shadow_position = (quad_to_shadow_map * vec4(quad_position + 0.022 * offset, 0.0, 1.0)).xyz;
        shadow += 1.0 - texture(shadow_map, vec3(shadow_position.xy, min(shadow_position.z, 1.0)));
        // A lower surface occludes more of the sky.
        vec2 height_uv = (quad_to_height_map * vec4(quad_position + 0.05 * offset, 0.0, 1.0)).xy;
        occlusion += 1.0 - texture(height_map, height_uv).r;
    }
    float visibility = (1.0 - 0.36 * shadow / float(TAP_COUNT)) * (1.0 - 0.66 * occlusion / float(TAP_COUNT));
    float edge_fade = 1.0 - smoothstep(0.8, 0.99, max(abs(quad_position.x), abs(quad_position.y)));
    out_shadow = vec4((1.0 - visibility) * edge_fade);
}
