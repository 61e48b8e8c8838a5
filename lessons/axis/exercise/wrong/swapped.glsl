// The colors are swapped. main_color belongs where the coordinate is above the center.
uniform int axis;
uniform float center;
uniform vec3 main_color;
uniform vec3 second_color;

void surface(Fragment f, inout Surface s) {
    float coordinate = f.object[axis];
    bool is_above = coordinate > center;
    s.albedo = is_above ? second_color : main_color;
}
