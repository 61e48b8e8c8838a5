//! Extents under random hierarchies and poses, compared with a brute-force transform of every vertex.

use crate::helpers::{ModelDirectory, assert_bounds, load_file};
use crate::samples::{FLOAT, GltfBuilder, encode_floats};
use fastrand::Rng;
use glassroom::model::{self, ExtentsReport, JointAngles, LoadOptions, LoadProgress, ModelSource};
use glassroom::space::{Bounds, Matrix, Point, Space, Transform, Vector};
use serde_json::json;

struct Node {
    parent: Option<usize>,
    has_mesh: bool,
    translation: Vector,
    axis: Vector,
    degrees: f64,
    scale: Vector,
    joint_angle: f64,
}

fn make_random_vector(rng: &mut Rng, max_component: f64) -> Vector {
    Vector::from_fn(|_, _| (rng.f64() * 2.0 - 1.0) * max_component)
}

/// Non-uniform, and sometimes negative.
fn make_random_scale(rng: &mut Rng) -> Vector {
    Vector::from_fn(|_, _| (0.5 + rng.f64()) * if rng.u8(..5) == 0 { -1.0 } else { 1.0 })
}

/// Rodrigues' rotation formula.
fn rotate_point(point: Vector, axis: Vector, degrees: f64) -> Vector {
    let (sin, cos) = degrees.to_radians().sin_cos();
    point * cos + axis.cross(&point) * sin + axis * axis.dot(&point) * (1.0 - cos)
}

fn iterate_ancestry(nodes: &[Node], node: usize) -> impl Iterator<Item = usize> {
    std::iter::successors(Some(node), |&node| nodes[node].parent)
}

fn transform_to_rest(nodes: &[Node], node: usize, point: Vector) -> Vector {
    let apply_node = |point: Vector, node: &Node| {
        rotate_point(point.component_mul(&node.scale), node.axis, node.degrees) + node.translation
    };
    iterate_ancestry(nodes, node).map(|node| &nodes[node]).fold(point, apply_node)
}

fn transform_to_model(nodes: &[Node], node: usize, point: Vector) -> Vector {
    iterate_ancestry(nodes, node).fold(transform_to_rest(nodes, node, point), |point, joint| {
        let pivot = transform_to_rest(nodes, joint, Vector::zeros());
        let axis = (transform_to_rest(nodes, joint, Vector::y()) - pivot).normalize();
        let handedness: f64 = iterate_ancestry(nodes, joint).map(|node| nodes[node].scale.product().signum()).product();
        pivot + rotate_point(point - pivot, axis, nodes[joint].joint_angle * handedness)
    })
}

fn transform_to_world(transform: &Transform, point: Vector) -> Vector {
    let rotate_about_axis = |point, axis| rotate_point(point, Vector::ith(axis, 1.0), transform.rotation[axis]);
    (0..3).fold(point.component_mul(&transform.scale), rotate_about_axis) + transform.position
}

fn make_random_nodes(rng: &mut Rng) -> Vec<Node> {
    let make_node = |index: usize| {
        let has_mesh = index == 0 || rng.u8(..4) > 0;
        Node {
            parent: (index > 0 && rng.u8(..5) > 0).then(|| rng.usize(..index)),
            has_mesh,
            translation: make_random_vector(rng, 5.0),
            axis: make_random_vector(rng, 1.0).normalize(),
            degrees: rng.f64() * 360.0,
            scale: make_random_scale(rng),
            joint_angle: if has_mesh && rng.bool() { rng.f64() * 1000.0 - 500.0 } else { 0.0 },
        }
    };
    (0..8).map(make_node).collect()
}

fn make_glb(nodes: &[Node], points: &[Vector]) -> Vec<u8> {
    let mut gltf = GltfBuilder::with_tetrahedron();
    let coordinates: Vec<f32> = points.iter().flat_map(|point| point.iter().map(|&value| value as f32)).collect();
    let positions = gltf.add_accessor(&encode_floats(&coordinates), FLOAT, "VEC3", points.len());
    *gltf.primitive_mut() = json!({"attributes": {"POSITION": positions}});
    let find_children =
        |parent: Option<usize>| (0..nodes.len()).filter(|&node| nodes[node].parent == parent).collect::<Vec<_>>();
    let serialize_node = |(index, node): (usize, &Node)| {
        let (sin, cos) = (node.degrees.to_radians() / 2.0).sin_cos();
        json!({
            "name": index.to_string(), "mesh": node.has_mesh.then_some(0), "children": find_children(Some(index)),
            "translation": node.translation.as_slice(), "scale": node.scale.as_slice(),
            "rotation": (node.axis * sin).push(cos).as_slice(),
        })
    };
    gltf.json["nodes"] = nodes.iter().enumerate().map(serialize_node).collect();
    gltf.json["scenes"][0]["nodes"] = json!(find_children(None));
    gltf.to_glb()
}

fn make_random_points(rng: &mut Rng) -> Vec<Vector> {
    (0..3 * rng.usize(1..100)).map(|_| make_random_vector(rng, 2.0).map(|value| f64::from(value as f32))).collect()
}

#[test]
fn extents_match_brute_force_in_every_space() {
    let directory = ModelDirectory::new();
    for seed in 0..100 {
        let rng = &mut Rng::with_seed(seed);
        let (nodes, points) = (make_random_nodes(rng), make_random_points(rng));
        let transform = Transform {
            position: make_random_vector(rng, 9.0),
            rotation: make_random_vector(rng, 400.0),
            scale: make_random_scale(rng),
        };
        let path = directory.write_file("a.glb", make_glb(&nodes, &points));
        let positions_only = model::load_positions_only(
            &ModelSource::File(path.clone()),
            &LoadOptions::default(),
            &LoadProgress::default(),
        )
        .unwrap();
        for model in [load_file(&path), positions_only] {
            assert_eq!(model.parts.len(), nodes.iter().filter(|node| node.has_mesh).count());
            let parse_node_index = |name: &str| name.parse::<usize>().unwrap();
            let joint_angles: JointAngles =
                model.parts.iter().map(|part| nodes[parse_node_index(&part.name)].joint_angle).enumerate().collect();
            for space in [Space::Object, Space::Rest, Space::Model, Space::World] {
                for row in ExtentsReport::measure("", &model, space, &transform, &joint_angles).parts {
                    let node = parse_node_index(&row.name);
                    let transform_point = |&point: &Vector| match space {
                        Space::Object => point,
                        Space::Rest => transform_to_rest(&nodes, node, point),
                        Space::Model => transform_to_model(&nodes, node, point),
                        _ => transform_to_world(&transform, transform_to_model(&nodes, node, point)),
                    };
                    let transformed: Vec<Vector> = points.iter().map(transform_point).collect();
                    let reduce_axes = |reducer: fn(f64, f64) -> f64| {
                        [0, 1, 2].map(|axis| transformed.iter().map(|point| point[axis]).reduce(reducer).unwrap())
                    };
                    assert_bounds(row.bounds, reduce_axes(f64::min), reduce_axes(f64::max), 1e-9);
                }
            }
        }
    }
}

#[test]
fn perspective_extremes_match_brute_force_in_front_of_camera() {
    let directory = ModelDirectory::new();
    for seed in 0..50 {
        let rng = &mut Rng::with_seed(seed);
        let model =
            load_file(&directory.write_file("a.glb", make_glb(&make_random_nodes(rng), &make_random_points(rng))));
        let mesh = &model.parts[0].mesh;
        let view = Matrix::look_at_rh(&make_random_vector(rng, 3.0).into(), &mesh.positions[0], &Vector::y());
        let to_clip = Matrix::new_perspective(1.5, 1.0, 0.1, 10.0) * view;
        let visible_points = mesh.positions.iter().filter(|point| view.transform_point(point).z < 0.0);
        let expected: Bounds = visible_points.map(|point| to_clip.transform_point(point)).collect();
        let actual = mesh.find_extreme_vertices(&to_clip);
        assert_bounds(actual.bounds, expected.min.into(), expected.max.into(), 1e-9);
        let get_extreme_coordinates =
            |vertices: [usize; 3]| [0, 1, 2].map(|axis| to_clip.transform_point(&mesh.positions[vertices[axis]])[axis]);
        assert_eq!(
            [actual.min_indices, actual.max_indices].map(get_extreme_coordinates).map(Point::from),
            [actual.bounds.min, actual.bounds.max]
        );
    }
}
