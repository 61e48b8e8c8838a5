//! Mutation fuzzing and truncation: a corrupt file loads or returns an error, and never panics.

use crate::gltf::{make_meshopt_sample, make_textured_sample};
use crate::helpers::{ModelDirectory, assert_bounds, get_red_png, measure_bounds, try_load_file};
use crate::samples::{self, GltfBuilder};
use fastrand::Rng;
use glassroom::model::{self, LoadOptions, LoadProgress, ModelSource};

const MUTATION_TOKENS: [&str; 14] = [
    "-1",
    "0",
    "1",
    "7",
    "4294967295",
    "99999999999999999999",
    "1e308",
    "nan",
    "\n",
    "\\\n",
    "/",
    "\u{a0}",
    "\u{3000}",
    "null",
];

fn mutate_bytes(rng: &mut Rng, bytes: &[u8]) -> Vec<u8> {
    let mut bytes = bytes.to_vec();
    for _ in 0..rng.usize(1..4) {
        let offset = rng.usize(..bytes.len());
        let end = bytes.len().min(offset + rng.usize(1..20));
        let token = MUTATION_TOKENS[rng.usize(..MUTATION_TOKENS.len())];
        let digit_offset =
            bytes[offset..].iter().position(u8::is_ascii_digit).map_or(offset, |distance| offset + distance);
        match rng.u8(..8) {
            0 => bytes.truncate(offset + 1),
            1 => bytes[offset] = rng.u8(..),
            2 => bytes[offset..end].fill(if rng.bool() { 0 } else { 255 }),
            3 if offset > 0 => _ = bytes.drain(offset..end),
            4 => _ = bytes.splice(offset..offset, token.bytes()),
            5 => _ = bytes.splice(digit_offset..=digit_offset, token.bytes()),
            _ => bytes[digit_offset] = rng.u8(b'0'..=b'9'),
        }
    }
    bytes
}

/// Loads `mutation_count` seeded mutations of `bytes`, and counts those that fail to load.
pub fn count_load_errors(name: &str, bytes: &[u8], mutation_count: u64) -> usize {
    let directory = ModelDirectory::new();
    let is_load_error = |&seed: &u64| {
        println!("{name}, seed {seed}");
        let path = directory.write_file(name, mutate_bytes(&mut Rng::with_seed(seed), bytes));
        let positions_only = model::load_positions_only(
            &ModelSource::File(path.clone()),
            &LoadOptions::default(),
            &LoadProgress::default(),
        );
        assert!(
            positions_only.is_err()
                || positions_only.is_ok_and(|positions_only| !measure_bounds(&positions_only).is_empty())
        );
        try_load_file(&path, &LoadOptions::default())
            .inspect_err(|error| assert!(error.contains(name), "{error}"))
            .is_err()
    };
    (0..mutation_count).filter(is_load_error).count()
}

fn make_samples() -> Vec<(&'static str, Vec<u8>)> {
    let textured = make_textured_sample(|gltf| serde_json::json!({"bufferView": gltf.add_view(get_red_png())}));
    vec![
        ("embedded.gltf", textured.to_embedded_json().into()),
        ("textured.glb", textured.to_glb()),
        ("draco.glb", GltfBuilder::with_draco_tetrahedron().to_glb()),
        ("meshopt.glb", make_meshopt_sample().to_glb()),
        ("text.fbx", samples::make_ascii_fbx(1, 100.0, &[("body", 0, ""), ("door", 1, "")]).into()),
        ("text.stl", samples::make_ascii_stl("a").into()),
        ("binary.stl", samples::make_binary_stl("solid")),
        ("text.ply", samples::make_ascii_ply().into()),
        ("binary.ply", samples::make_binary_ply(false)),
    ]
}

#[test]
fn mutated_files_never_panic() {
    let faces = "vt 0 1\nvn 0 0 1\nv 5 5 5 1 0 0\nusemtl a\ns 2\ng lid\nf 1/1/1 2/1/1 4/1/1 9/1/1 3/1/1\nl 1 2\n";
    let obj = ("a.obj", (samples::make_obj_box("a", [0.0; 3], [1.5; 3]) + faces).into());
    for (name, bytes) in make_samples().into_iter().chain([obj]) {
        assert!(count_load_errors(name, &bytes, 400) > 0);
    }
}

#[test]
fn mutated_mtl_is_not_fatal_and_mutated_rig_never_panics() {
    let directory = ModelDirectory::new();
    directory.write_file("red.png", get_red_png());
    let path = directory
        .write_file("a.obj", "mtllib a.mtl\nusemtl a\n".to_owned() + &samples::make_obj_box("a", [0.0; 3], [1.0; 3]));
    for seed in 0..400 {
        let rng = &mut Rng::with_seed(seed);
        directory.write_file(
            "a.mtl",
            mutate_bytes(rng, b"newmtl a\nKd 1 0 0\nKe 0.5\nNs 90\nPr 1\nmap_Kd -s 2 2 1 -clamp on red.png\n"),
        );
        directory.write_file(
            "a.rig.toml",
            mutate_bytes(rng, b"format = 1\n[parts.a]\npivot = [1, 0, 0]\nhinge = [0, 1, 0]\nopen = 60\n"),
        );
        assert!(
            try_load_file(&path, &LoadOptions::default())
                .err()
                .is_none_or(|error| error.contains("a.rig.toml") || error.contains("not finite"))
        );
    }
}

/// OBJ is excluded, since it has neither element counts nor an end marker.
#[test]
fn truncated_file_never_yields_wrong_bounds() {
    let directory = ModelDirectory::new();
    for (name, bytes) in make_samples() {
        let complete_model = try_load_file(&directory.write_file(name, &bytes), &LoadOptions::default()).unwrap();
        for length in 0..bytes.len() {
            println!("{name}, {length} bytes");
            if let Ok(model) = try_load_file(&directory.write_file(name, &bytes[..length]), &LoadOptions::default()) {
                assert_bounds(measure_bounds(&model), [0.0; 3], samples::MAX, 1e-3);
                assert_eq!(model.triangle_count(), complete_model.triangle_count());
            }
        }
    }
}
