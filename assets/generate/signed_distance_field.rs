//! Signed distance field (SDF) operations: smooth CSG, gradients and root finding.
//!
//! An SDF is negative inside its shape. The SDFs in this generator only approximate the distance.

use nalgebra::Vector2;

use crate::mesh::Vec3;

/// `max(value, 0)`, smoothed within `blend_radius` of zero. It is C2-continuous, so reflections have no kinks.
pub fn smooth_positive_part(value: f64, blend_radius: f64) -> f64 {
    let blend_weight = (1.0 - value.abs() / blend_radius).max(0.0);
    value.max(0.0) + blend_radius * blend_weight.powi(3) / 6.0
}

/// Smooth maximum: the CSG intersection of the distances `a` and `b`, rounded over about `blend_radius`.
pub fn smooth_intersection(a: f64, b: f64, blend_radius: f64) -> f64 {
    a + smooth_positive_part(b - a, blend_radius)
}

/// Smooth minimum: the CSG union of the distances `a` and `b`, filleted over about `blend_radius`.
pub fn smooth_union(a: f64, b: f64, blend_radius: f64) -> f64 {
    -smooth_intersection(-a, -b, blend_radius)
}

/// Perlin's quintic smoothstep: 0 at `edge0` and 1 at `edge1`. The edges may be in either order.
pub fn smootherstep(edge0: f64, edge1: f64, value: f64) -> f64 {
    let t = ((value - edge0) / (edge1 - edge0)).clamp(0.0, 1.0);
    t.powi(3) * (10.0 + t * (6.0 * t - 15.0))
}

/// Evaluates a piecewise linear function with rounded corners at `x`. `knots` are `(x, y, blend_radius)`, in ascending
/// order of x.
pub fn evaluate_curve(knots: &[(f64, f64, f64)], x: f64) -> f64 {
    let slope = |i: usize| (knots[i + 1].1 - knots[i].1) / (knots[i + 1].0 - knots[i].0);
    let slope_changes =
        (1..knots.len() - 1).map(|i| (slope(i) - slope(i - 1)) * smooth_positive_part(x - knots[i].0, knots[i].2));
    knots[0].1 + slope(0) * (x - knots[0].0) + slope_changes.sum::<f64>()
}

/// The 2D SDF of a convex polygon with counterclockwise `vertices`, rounded over `blend_radius`.
pub fn evaluate_polygon_sdf(vertices: &[(f64, f64)], blend_radius: f64, (u, v): (f64, f64)) -> f64 {
    let vertex_at = |i: usize| Vector2::new(vertices[i % vertices.len()].0, vertices[i % vertices.len()].1);
    let edge_distances = (0..vertices.len())
        .map(|i| (Vector2::new(u, v) - vertex_at(i)).perp(&(vertex_at(i + 1) - vertex_at(i)).normalize()));
    edge_distances.reduce(|a, b| smooth_intersection(a, b, blend_radius)).expect("`vertices` is not empty")
}

/// The normalized gradient of `sdf` at `point`, by central differences. A large `step` low-pass filters it.
pub fn compute_unit_gradient(sdf: impl Fn(Vec3) -> f64, point: Vec3, step: f64) -> Vec3 {
    Vec3::from_fn(|axis, _| sdf(point + Vec3::ith(axis, step)) - sdf(point - Vec3::ith(axis, step))).normalize()
}

/// Finds the zero of `sdf` between `inside` and `outside` by bisection, to within 1e-6.
pub fn find_zero_crossing(sdf: impl Fn(Vec3) -> f64, mut inside: Vec3, mut outside: Vec3) -> Vec3 {
    while (outside - inside).norm() > 1e-6 {
        let midpoint = (inside + outside) / 2.0;
        *(if sdf(midpoint) < 0.0 { &mut inside } else { &mut outside }) = midpoint;
    }
    inside
}
