//! Polygon triangulation: a triangle fan where it is valid, and ear clipping otherwise.

use crate::space::{Point, Vector};
use earcut::Earcut;

/// Reuses its buffers across polygons.
#[derive(Default)]
pub struct Triangulator {
    earcut: Earcut<f64>,
    projected_points: Vec<[f64; 2]>,
    ear_indices: Vec<u32>,
}

impl Triangulator {
    /// Appends `corners.len() - 2` triangles to `indices`. They keep the polygon's winding and use every
    /// corner. `corners` must be valid indices into `positions`.
    pub fn triangulate_polygon(&mut self, positions: &[Point], corners: &[u32], indices: &mut Vec<u32>) {
        let corner_count = corners.len();
        if corner_count < 3 {
            return;
        }
        let get_offset = |corner: usize| positions[corners[corner] as usize] - positions[corners[0] as usize];
        let compute_fan_normals = || (2..corner_count).map(|corner| get_offset(corner - 1).cross(&get_offset(corner)));
        let normal: Vector = if corner_count == 3 { Vector::zeros() } else { compute_fan_normals().sum() };
        // A fan is valid unless one of its triangles is back-facing.
        if corner_count == 3 || !compute_fan_normals().any(|triangle| triangle.dot(&normal) < 0.0) {
            for corner in 2..corner_count {
                indices.extend([corners[0], corners[corner - 1], corners[corner]]);
            }
            return;
        }

        let dominant_axis = normal.iamax();
        self.projected_points.clear();
        self.projected_points.extend(
            (0..corner_count)
                .map(get_offset)
                .map(|offset| [offset[(dominant_axis + 1) % 3], offset[(dominant_axis + 2) % 3]]),
        );
        self.earcut.earcut(self.projected_points.iter().copied(), &[], &mut self.ear_indices);
        let end = indices.len() + 3 * (corner_count - 2);
        let mut is_used = vec![false; corner_count];
        for triangle in self.ear_indices.as_chunks_mut::<3>().0 {
            // Sorting an ear's corners into polygon order gives it the polygon's winding.
            triangle.sort_unstable();
            for &corner in &*triangle {
                is_used[corner as usize] = true;
            }
            indices.extend(triangle.map(|corner| corners[corner as usize]));
        }
        // earcut omits collinear corners. Degenerate triangles restore them, which keeps the mesh watertight.
        let first = is_used.iter().position(|is_used| *is_used).unwrap_or(0);
        let mut anchor = first;
        for corner in (1..corner_count).map(|step| (first + step) % corner_count) {
            if is_used[corner] {
                anchor = corner;
            } else {
                indices.extend([anchor, corner, (corner + 1) % corner_count].map(|corner| corners[corner]));
            }
        }
        indices.resize(end, corners[0]);
    }
}

/// Converts a triangle strip to triangles that all have the winding of the first.
pub fn triangulate_strip(corners: &[u32]) -> impl Iterator<Item = [u32; 3]> {
    let orient_triangle =
        |(triangle_index, &[a, b, c]): (usize, &[u32; 3])| if triangle_index % 2 == 0 { [a, b, c] } else { [a, c, b] };
    corners.array_windows().enumerate().map(orient_triangle)
}
