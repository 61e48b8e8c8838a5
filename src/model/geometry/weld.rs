//! Vertex welding by position, which restores the adjacency that UV and normal seams split.

use crate::space::Point;
use rustc_hash::FxHashMap;

/// Face corners (offsets into a mesh's index buffer), grouped by welded point.
pub struct WeldedVertices {
    /// The welded point index of each corner.
    pub point_indices: Vec<u32>,
    start_offsets: Vec<u32>,
    corners: Vec<u32>,
}

impl WeldedVertices {
    pub fn new(positions: &[Point], indices: &[u32]) -> WeldedVertices {
        let mut interner = PositionInterner::with_capacity(positions.len());
        let vertex_to_point: Vec<u32> = positions.iter().map(|position| interner.intern(position)).collect();
        let point_indices: Vec<u32> = indices.iter().map(|&vertex| vertex_to_point[vertex as usize]).collect();

        // Counting sort: each entry of `starts` is decremented from the end of its point's range to the start.
        let mut start_offsets = vec![0; interner.0.len() + 1];
        for &point in &point_indices {
            start_offsets[point as usize] += 1;
        }
        for point in 1..start_offsets.len() {
            start_offsets[point] += start_offsets[point - 1];
        }
        let mut corners = vec![0; point_indices.len()];
        for (corner, &point) in point_indices.iter().enumerate().rev() {
            start_offsets[point as usize] -= 1;
            corners[start_offsets[point as usize] as usize] = corner as u32;
        }
        WeldedVertices { point_indices, start_offsets, corners }
    }

    pub fn point_count(&self) -> u32 {
        self.start_offsets.len() as u32 - 1
    }

    pub fn get_corners_at(&self, point: u32) -> &[u32] {
        &self.corners[self.start_offsets[point as usize] as usize..self.start_offsets[point as usize + 1] as usize]
    }
}

/// Assigns consecutive indices to distinct positions, in order of first occurrence.
pub struct PositionInterner(FxHashMap<[u64; 3], u32>);

impl PositionInterner {
    pub fn with_capacity(capacity: usize) -> Self {
        PositionInterner(FxHashMap::with_capacity_and_hasher(capacity, Default::default()))
    }

    pub fn intern(&mut self, point: &Point) -> u32 {
        // Adding zero converts -0 to 0. XOR-folding adds entropy to the low bits, which are
        // all zero in a widened `f32`.
        let key =
            [point.x, point.y, point.z].map(|coordinate| (coordinate + 0.0).to_bits()).map(|bits| bits ^ bits >> 32);
        let next_index = self.0.len() as u32;
        *self.0.entry(key).or_insert(next_index)
    }
}
