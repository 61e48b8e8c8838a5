// The G-buffer pass: writes the surface unclamped, in a canonical form that is equal for surfaces that shade alike.
// gr_write_gbuffer() is generated from SURFACE_FIELDS.

void main() {
    Surface s = gr_evaluate_surface(gr_build_fragment());
    float unlit = gr_is_lit ? s.unlit : 1.0;
    vec3 reflected_albedo = unlit == 1.0 ? vec3(0.0) : s.albedo * (1.0 - unlit);
    vec3 emitted_light = unlit == 0.0 ? s.emission : s.emission + s.albedo * unlit;
    float status = gr_vertex_loop_overrun > 0.0 ? gr_status_vertex_loop_limit
        : gr_iteration_count > gr_max_iterations ? gr_status_surface_loop_limit
        : gr_status_covered;
    gr_write_gbuffer(s, reflected_albedo, emitted_light, reflected_albedo != vec3(0.0), status);
}

// A fragment that exceeded an iteration limit is not discarded, so that its status is written.
void gr_discard() {
    if (gr_iteration_count <= gr_max_iterations && gr_vertex_loop_overrun <= 0.0) discard;
}
#define discard gr_discard()
