// This carries the position to the world, so the paint slides when the car moves. This lesson's paint
// stays in the part's own object space, where v.position already is.
uniform int axis;

vec4 vertex(inout Vertex v) {
    vec4 world = model_to_world * vec4(v.position, 1.0);
    float coordinate = world[axis];
    return vec4(coordinate, 0.0, 0.0, 0.0);
}
