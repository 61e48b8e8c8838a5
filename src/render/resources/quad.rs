//! The unit quad that fullscreen passes and the ground draw.

use crate::gpu::Gpu;
use anyhow::Result;
use glium::index::{NoIndices, PrimitiveType};
use glium::{VertexBuffer, implement_vertex};

#[derive(Clone, Copy)]
pub struct QuadVertex {
    position: [f32; 2],
}
implement_vertex!(QuadVertex, position);

/// The square from -1 to 1, to be drawn as a `TRIANGLE_FAN`.
pub type Quad = VertexBuffer<QuadVertex>;

pub const TRIANGLE_FAN: NoIndices = NoIndices(PrimitiveType::TriangleFan);
pub const QUAD_CORNERS: [[f32; 2]; 4] = [[-1.0, -1.0], [1.0, -1.0], [1.0, 1.0], [-1.0, 1.0]];

pub fn create_quad(gpu: &Gpu) -> Result<Quad> {
    Ok(VertexBuffer::new(gpu, &QUAD_CORNERS.map(|position| QuadVertex { position }))?)
}
