//! Level of detail (LOD): a simplified index buffer over a large model's vertices, for previews.

use super::mesh_buffers::{IndexData, MeshBuffers, SubmeshIndices};
use crate::frame::{PosedModel, View};
use crate::gpu::Gpu;
use crate::model::Mesh;
use anyhow::Result;
use meshopt::SimplifyOptions;
use rayon::prelude::*;
use std::cell::{OnceCell, RefCell};
use std::sync::Arc;
use std::thread::JoinHandle;

/// A model with at most this many triangles has no LOD mesh.
const LOD_TRIANGLE_THRESHOLD: usize = 100_000;
/// The maximum geometric error, as a fraction of the model's radius.
const LOD_RELATIVE_ERROR: f64 = 0.0015;
const MAX_LOD_ERROR_PIXELS: f64 = 1.5;
const MIN_SUBMESH_INDEX_COUNT: usize = 36;

type SimplifyJob = JoinHandle<Vec<SubmeshIndices>>;

#[derive(Default)]
pub struct LodMesh {
    /// Simplification takes about a second per million triangles, so it runs on a worker thread.
    job: RefCell<Option<SimplifyJob>>,
    indices: OnceCell<IndexData>,
}

impl LodMesh {
    /// The indices, if the model needs a LOD mesh and it is built. Starts the build if necessary.
    pub fn poll(&self, gpu: &Gpu, meshes: &MeshBuffers, posed_model: &PosedModel) -> Result<Option<&IndexData>> {
        self.advance_build(gpu, meshes, posed_model, SimplifyJob::is_finished)?;
        Ok(self.indices.get())
    }

    pub fn wait(&self, gpu: &Gpu, meshes: &MeshBuffers, posed_model: &PosedModel) -> Result<()> {
        self.advance_build(gpu, meshes, posed_model, |_| true)
    }

    fn advance_build(
        &self,
        gpu: &Gpu,
        meshes: &MeshBuffers,
        posed_model: &PosedModel,
        should_join: fn(&SimplifyJob) -> bool,
    ) -> Result<()> {
        if self.indices.get().is_some() || posed_model.model.triangle_count() <= LOD_TRIANGLE_THRESHOLD {
            return Ok(());
        }
        let mut job = self.job.borrow_mut();
        job.get_or_insert_with(|| spawn_simplify_job(meshes, posed_model));
        if let Some(job) = job.take_if(|job| should_join(job)) {
            let mesh_indices = job.join().unwrap_or_else(|panic| std::panic::resume_unwind(panic));
            self.indices.set(IndexData::upload(gpu, &meshes.allocations, &mesh_indices)?).ok();
        }
        Ok(())
    }
}

/// Whether the LOD mesh's screen-space error is small enough. A shader that moves vertices needs all of them.
pub fn is_lod_acceptable(view: &View) -> bool {
    let (camera, bounds) = (&view.state.camera, &view.posed_model.world_bounds);
    let distance = (camera.eye - bounds.center()).norm();
    let error_pixels =
        LOD_RELATIVE_ERROR * bounds.radius() * f64::from(view.state.size[1]) / (2.0 * camera.tan_half_fov() * distance);
    error_pixels <= MAX_LOD_ERROR_PIXELS && !view.shader.moves_vertices()
}

fn spawn_simplify_job(buffers: &MeshBuffers, posed_model: &PosedModel) -> SimplifyJob {
    let target_fraction = LOD_TRIANGLE_THRESHOLD as f64 / 2.0 / posed_model.model.triangle_count() as f64;
    let meshes: Vec<Arc<Mesh>> = buffers.allocations.iter().map(|allocation| allocation.mesh.clone()).collect();
    // A mesh's largest instance determines its error limit.
    let mut max_errors = vec![f64::INFINITY; meshes.len()];
    for (transforms, &mesh_index) in posed_model.part_transforms.iter().zip(&buffers.mesh_index_of_part) {
        let scale = (transforms.model_to_world * transforms.object_to_model).fixed_view::<3, 3>(0, 0).amax();
        let max_error = LOD_RELATIVE_ERROR * posed_model.world_bounds.radius() / scale;
        max_errors[mesh_index] = max_errors[mesh_index].min(max_error);
    }
    std::thread::spawn(move || {
        let inputs = meshes.par_iter().zip(max_errors);
        inputs.map(|(mesh, max_error)| simplify_mesh(mesh, target_fraction, max_error)).collect()
    })
}

/// Reduces the triangle count toward `target_fraction`, within the object-space distance `max_error`.
fn simplify_mesh(mesh: &Mesh, target_fraction: f64, max_error: f64) -> SubmeshIndices {
    let center = mesh.bounds().center();
    let positions: Vec<[f32; 3]> =
        mesh.positions.iter().map(|position| (position - center).cast::<f32>().into()).collect();
    // Borders are locked, so that neighboring submeshes and parts still meet. Collapses may cross hard edges.
    let options = SimplifyOptions::LockBorder
        | SimplifyOptions::ErrorAbsolute
        | SimplifyOptions::Sparse
        | SimplifyOptions::Permissive;
    let simplify_submesh = |indices: &[u32]| {
        let target_count =
            ((indices.len() as f64 * target_fraction) as usize).max(MIN_SUBMESH_INDEX_COUNT).min(indices.len());
        meshopt::simplify_decoder(indices, &positions, target_count, max_error as f32, options, None)
    };
    mesh.submeshes.iter().map(|submesh| simplify_submesh(&mesh.indices[submesh.indices.clone()])).collect()
}
