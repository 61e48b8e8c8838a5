// The surface of the stencil cap's quad.
#include "cap.glsl"

void surface(Fragment f, inout Surface s) {
    vec3 color = cap_paint(f);
    s.albedo = color;
    s.metallic = 0.0;
    s.smoothness = 0.0;
}
