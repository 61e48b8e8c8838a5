//! Writes model files to a temporary directory, loads them, and checks the invariants of the result.

use approx::assert_abs_diff_eq;
use glassroom::model::{self, ExtentsReport, JointAngles, LoadOptions, LoadProgress, Model, ModelSource};
use glassroom::space::{Bounds, Point, Space, Transform};
use std::path::{Path, PathBuf};

pub struct ModelDirectory(tempfile::TempDir);

impl ModelDirectory {
    pub fn new() -> ModelDirectory {
        ModelDirectory(tempfile::tempdir().unwrap())
    }

    pub fn path(&self) -> &Path {
        self.0.path()
    }

    pub fn write_file(&self, name: &str, bytes: impl AsRef<[u8]>) -> PathBuf {
        let path = self.path().join(name);
        std::fs::create_dir_all(path.parent().unwrap()).unwrap();
        std::fs::write(&path, bytes).unwrap();
        path
    }
}

/// Loads the full model, and asserts that it is drawable and that a positions-only load has the same extents.
pub fn try_load_file(path: &Path, options: &LoadOptions) -> Result<Model, String> {
    let source = ModelSource::File(path.into());
    let model = model::load(&source, options, &LoadProgress::default()).map_err(|error| format!("{error:#}"))?;
    assert_drawable(&model);
    let positions_only = model::load_positions_only(&source, options, &LoadProgress::default()).unwrap();
    assert_eq!(get_part_names(&positions_only), get_part_names(&model));
    for (actual, expected) in
        measure_extents(&positions_only, Space::Model).parts.iter().zip(measure_extents(&model, Space::Model).parts)
    {
        assert_eq!(actual.triangle_count, expected.triangle_count);
        let scale = expected.bounds.min.coords.amax().max(expected.bounds.max.coords.amax());
        assert_bounds(actual.bounds, expected.bounds.min.into(), expected.bounds.max.into(), scale * 1e-12);
    }
    Ok(model)
}

pub fn load_file(path: &Path) -> Model {
    try_load_file(path, &LoadOptions::default()).unwrap()
}

pub fn load_bytes(name: &str, bytes: impl AsRef<[u8]>) -> Model {
    load_file(&ModelDirectory::new().write_file(name, bytes))
}

/// Asserts that both load modes fail with an error that contains `name` and `cause`.
#[track_caller]
pub fn assert_load_fails(name: &str, bytes: impl AsRef<[u8]>, cause: &str) {
    let directory = ModelDirectory::new();
    let source = ModelSource::File(directory.write_file(name, bytes));
    for load_model in [model::load, model::load_positions_only] {
        let Err(error) = load_model(&source, &LoadOptions::default(), &LoadProgress::default()) else {
            panic!("expected an error that contains `{cause}`")
        };
        let error = format!("{error:#}");
        assert!(error.contains(name) && error.contains(cause), "expected `{cause}` in: {error}");
    }
}

fn assert_drawable(model: &Model) {
    for (part_index, part) in model.parts.iter().enumerate() {
        let mesh = &part.mesh;
        let vertex_count = mesh.positions.len();
        assert!(part.parent_index.is_none_or(|parent| parent < part_index));
        assert!(vertex_count > 0 && mesh.normals.len() == vertex_count);
        assert!([mesh.uvs.len(), mesh.colors.len()].iter().all(|length| [0, vertex_count].contains(length)));
        assert!(mesh.indices.iter().all(|&vertex| (vertex as usize) < vertex_count));
        assert!(mesh.uvs.as_flattened().iter().all(|component| component.is_finite()));
        assert!(mesh.normals.iter().all(|&normal| (nalgebra::Vector3::from(normal).norm() - 1.0).abs() < 1e-3));
        assert!(mesh.submeshes.iter().flat_map(|submesh| submesh.indices.clone()).eq(0..mesh.indices.len()));
        assert!(mesh.submeshes.iter().all(|submesh| submesh.material_index < model.materials.len()));
    }
}

pub fn measure_extents(model: &Model, space: Space) -> ExtentsReport {
    ExtentsReport::measure("", model, space, &Transform::default(), &JointAngles::new())
}

pub fn measure_bounds(model: &Model) -> Bounds {
    measure_extents(model, Space::Model).total.bounds
}

pub fn get_part_names(model: &Model) -> Vec<&str> {
    model.parts.iter().map(|part| part.name.as_str()).collect()
}

pub fn compute_surface_area(model: &Model) -> f64 {
    let compute_part_area = |part: &model::Part| {
        let triangles =
            part.mesh.triangles().map(|corners| corners.map(|position| part.object_to_rest.transform_point(&position)));
        triangles.map(|[a, b, c]| (b - a).cross(&(c - a)).norm() / 2.0).sum::<f64>()
    };
    model.parts.iter().map(compute_part_area).sum()
}

#[track_caller]
pub fn assert_bounds(actual: Bounds, min: [f64; 3], max: [f64; 3], tolerance: f64) {
    assert_abs_diff_eq!(actual.min, Point::from(min), epsilon = tolerance);
    assert_abs_diff_eq!(actual.max, Point::from(max), epsilon = tolerance);
}

pub fn get_red_png() -> &'static [u8] {
    include_bytes!("forms/tex/red.png")
}

pub fn encode_utf16(text: &str) -> Vec<u8> {
    format!("\u{feff}{text}").encode_utf16().flat_map(u16::to_le_bytes).collect()
}
