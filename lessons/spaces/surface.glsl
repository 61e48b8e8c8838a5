uniform int axis = 2;        // @enum(x, y, z) Which way the paint runs
uniform float center = 0.0;  // @extent(50%) Where the colors meet
uniform vec3 main_color = vec3(0.9, 0.35, 0.1);  // @color The high side
uniform vec3 second_color = vec3(0.1, 0.3, 0.8);  // @color The low side

void surface(Fragment f, inout Surface s) {
    // w is 1 in every space but the screen's, where this division makes the perspective.
    vec3 position = f.custom.xyz / f.custom.w;
    float coordinate = position[axis];
    s.albedo = coordinate > center ? main_color : second_color;
}
