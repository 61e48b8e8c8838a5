//! Mesh primitives with outward winding: lofts, surfaces of revolution, boxes and swept tubes.

use std::f64::consts::TAU;

use crate::materials::Material;
use crate::mesh::{Mesh, Vec3, vec3};

/// Faces that meet at a larger angle share a hard edge.
const CREASE_ANGLE_DEGREES: f64 = 50.0;

/// Connects two rings of equal length with quads.
fn bridge_rings(mesh: &mut Mesh, from: &[Vec3], to: &[Vec3], material: &'static Material) {
    for i in 0..from.len() {
        let next_index = (i + 1) % from.len();
        mesh.add_quad([from[i], from[next_index], to[next_index], to[i]], material);
    }
}

/// Lofts a closed mesh through `rings` of equal length. The first and last rings are capped with triangle fans, so they
/// must be convex.
pub fn loft_rings(rings: &[Vec<Vec3>], material: &'static Material) -> Mesh {
    let mut mesh = Mesh::default();
    for [from, to] in rings.array_windows() {
        bridge_rings(&mut mesh, from, to, material);
    }
    let first = &rings[0];
    let last = &rings[rings.len() - 1];
    for i in 1..first.len() - 1 {
        mesh.add_triangle([first[0], first[i + 1], first[i]], material);
        mesh.add_triangle([last[0], last[i], last[i + 1]], material);
    }
    mesh.orient_outward().smooth_normals(CREASE_ANGLE_DEGREES)
}

/// A profile vertex: radius, y, and the material of the segment to the next vertex.
pub type ProfilePoint = (f64, f64, &'static Material);

/// The surface of revolution of `profile` about the Y axis. It faces outward where y increases, and may be open.
pub fn revolve_profile(profile: &[ProfilePoint], segment_count: usize) -> Mesh {
    let ring = |&(radius, y, _): &ProfilePoint| -> Vec<Vec3> {
        (0..segment_count)
            .map(|i| TAU * i as f64 / segment_count as f64)
            .map(|angle| vec3(radius * angle.sin(), y, radius * angle.cos()))
            .collect()
    };
    let mut mesh = Mesh::default();
    for [from, to] in profile.array_windows() {
        bridge_rings(&mut mesh, &ring(from), &ring(to), from.2);
    }
    mesh.smooth_normals(CREASE_ANGLE_DEGREES)
}

/// Closes `profile` into a loop and revolves it about the Y axis into a solid.
pub fn revolve_closed_profile(profile: &[ProfilePoint], segment_count: usize) -> Mesh {
    revolve_profile(&[profile, &profile[..1]].concat(), segment_count).orient_outward()
}

/// The base is centered on the origin, and the axis is +Y.
pub fn build_cylinder(radius: f64, height: f64, segment_count: usize, material: &'static Material) -> Mesh {
    revolve_closed_profile(
        &[(0.0, 0.0), (radius, 0.0), (radius, height), (0.0, height)]
            .map(|(ring_radius, y)| (ring_radius, y, material)),
        segment_count,
    )
}

pub fn build_box(min: Vec3, max: Vec3, material: &'static Material) -> Mesh {
    let ring = |y| vec![vec3(min.x, y, min.z), vec3(max.x, y, min.z), vec3(max.x, y, max.z), vec3(min.x, y, max.z)];
    loft_rings(&[ring(min.y), ring(max.y)], material)
}

/// A box centered on the origin, with its edges beveled by `radius` and normals that make them look rounded.
pub fn build_rounded_box(size: Vec3, radius: f64, material: &'static Material) -> Mesh {
    let inner_half_size = size / 2.0 - Vec3::repeat(radius);
    let ring = |y: f64, bevel_offset: f64| -> Vec<Vec3> {
        let bevel_vertices = |(x, z): (f64, f64)| {
            let pair = [
                vec3(x * (inner_half_size.x + bevel_offset), y, z * inner_half_size.z),
                vec3(x * inner_half_size.x, y, z * (inner_half_size.z + bevel_offset)),
            ];
            if x == z { pair } else { [pair[1], pair[0]] }
        };
        [(1.0, 1.0), (-1.0, 1.0), (-1.0, -1.0), (1.0, -1.0)].into_iter().flat_map(bevel_vertices).collect()
    };
    let top = inner_half_size.y + radius;
    let mut mesh = loft_rings(
        &[ring(-top, 0.0), ring(-inner_half_size.y, radius), ring(inner_half_size.y, radius), ring(top, 0.0)],
        material,
    );
    for triangle in &mut mesh.triangles {
        triangle.normals =
            triangle.positions.map(|point| (point - point.sup(&-inner_half_size).inf(&inner_half_size)).normalize());
    }
    mesh
}

/// Sweeps a circle along `path`. `reference_axis` orients the rings and must not be parallel to any tangent.
pub fn sweep_circle(path: &[Vec3], reference_axis: Vec3, radius: f64, material: &'static Material) -> Mesh {
    const SEGMENT_COUNT: usize = 8;
    let ring = |i: usize| -> Vec<Vec3> {
        let tangent = (path[(i + 1).min(path.len() - 1)] - path[i.saturating_sub(1)]).normalize();
        let u = tangent.cross(&reference_axis).normalize();
        let v = tangent.cross(&u);
        (0..SEGMENT_COUNT)
            .map(|k| TAU * k as f64 / SEGMENT_COUNT as f64)
            .map(|angle| path[i] + (u * angle.cos() + v * angle.sin()) * radius)
            .collect()
    };
    loft_rings(&(0..path.len()).map(ring).collect::<Vec<_>>(), material)
}
