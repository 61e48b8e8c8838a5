//! Primitive parts, each with its triangles and an analytic point-in-solid test.

use super::{Material, Sandbox, Vector, vec3};
use std::f64::consts::{PI, TAU};
use std::fmt::Write;

const TUBE_SEGMENT_COUNT: usize = 10;

#[derive(Clone)]
pub enum Interior {
    Box([Vector; 2]),
    /// Centered on the Y axis. `radii` are the circumradii of the inner and outer polygons.
    Tube {
        radii: [f64; 2],
        half_height: f64,
    },
    Open,
}

#[derive(Clone)]
pub struct Part {
    pub name: &'static str,
    pub material: Material,
    /// In rest space, with counterclockwise front faces.
    pub triangles: Vec<[Vector; 3]>,
    pub pivot: Vector,
    pub parent: Option<usize>,
    pub hinge: Vector,
    /// Degrees.
    pub joint_angle: f64,
    /// The OBJ file has clockwise winding, as a mirror modifier produces.
    pub has_inverted_winding: bool,
    pub interior: Interior,
}

fn triangulate_quad([a, b, c, d]: [Vector; 4]) -> [[Vector; 3]; 2] {
    [[a, b, c], [a, c, d]]
}

impl Part {
    fn new(name: &'static str, color: [u8; 3], triangles: Vec<[Vector; 3]>, interior: Interior) -> Part {
        // 0 and 1 are equal in sRGB and linear, so the color space of the MTL file does not matter.
        let material = Material { albedo: Vector(color.map(f64::from)), smoothness: 0.25, metallic: 0.0 };
        let pivot = Vector::ZERO;
        let hinge = Vector::unit_axis(1);
        Part {
            name,
            material,
            triangles,
            pivot,
            parent: None,
            hinge,
            joint_angle: 0.0,
            has_inverted_winding: false,
            interior,
        }
    }

    pub fn new_box(name: &'static str, color: [u8; 3], min: [f64; 3], max: [f64; 3]) -> Part {
        let build_face = |index: usize| {
            let axis = index / 2;
            let side = index % 2;
            let vertex = |[u, v]: [usize; 2]| {
                let mut vertex = Vector::ZERO;
                for (axis, bound_index) in [(axis, side), ((axis + 1) % 3, u), ((axis + 2) % 3, v)] {
                    vertex.0[axis] = [min, max][bound_index][axis];
                }
                vertex
            };
            let winding_order =
                if side == 1 { [[0, 0], [1, 0], [1, 1], [0, 1]] } else { [[0, 0], [0, 1], [1, 1], [1, 0]] };
            triangulate_quad(winding_order.map(vertex))
        };
        Part::new(name, color, (0..6).flat_map(build_face).collect(), Interior::Box([Vector(min), Vector(max)]))
    }

    pub fn new_tube(name: &'static str, color: [u8; 3], radii @ [inner, outer]: [f64; 2], half_height: f64) -> Part {
        let profile = [(outer, -half_height), (outer, half_height), (inner, half_height), (inner, -half_height)];
        let vertex = |segment_index: usize, profile_index: usize| {
            let (sin, cos) = (TAU * (segment_index % TUBE_SEGMENT_COUNT) as f64 / TUBE_SEGMENT_COUNT as f64).sin_cos();
            let (radius, y) = profile[profile_index % 4];
            vec3(radius * cos, y, radius * sin)
        };
        let build_face = |index: usize| {
            let segment_index = index / 4;
            let profile_index = index % 4;
            triangulate_quad([
                vertex(segment_index, profile_index),
                vertex(segment_index, profile_index + 1),
                vertex(segment_index + 1, profile_index + 1),
                vertex(segment_index + 1, profile_index),
            ])
        };
        Part::new(
            name,
            color,
            (0..4 * TUBE_SEGMENT_COUNT).flat_map(build_face).collect(),
            Interior::Tube { radii, half_height },
        )
    }

    /// Removes a box's bottom face, so that it is not watertight.
    pub fn without_bottom_face(mut self) -> Part {
        self.triangles.drain(4..6);
        Part { interior: Interior::Open, ..self }
    }

    pub fn is_closed(&self) -> bool {
        !matches!(self.interior, Interior::Open)
    }

    pub fn contains(&self, rest: Vector) -> bool {
        match self.interior {
            Interior::Box([min, max]) => (0..3).all(|axis| (min[axis]..max[axis]).contains(&rest[axis])),
            Interior::Tube { radii: [inner, outer], half_height } => {
                let half_segment_angle = PI / TUBE_SEGMENT_COUNT as f64;
                let angle_from_segment_center =
                    rest[2].atan2(rest[0]).rem_euclid(2.0 * half_segment_angle) - half_segment_angle;
                let circumradius = rest[0].hypot(rest[2]) * angle_from_segment_center.cos() / half_segment_angle.cos();
                (inner..outer).contains(&circumradius) && rest[1].abs() < half_height
            }
            Interior::Open => false,
        }
    }
}

/// Writes `scene.obj` with its materials and rig. Vertices are unwelded: no two triangles share one.
pub fn write_obj(sandbox: &Sandbox, parts: &[Part]) -> std::fmt::Result {
    let mut obj = "mtllib scene.mtl\n".to_string();
    let mut mtl = String::new();
    let mut rig = String::new();
    let format_obj_vector = |vector: Vector| vector.to_string().replace(',', " ");
    for (index, part) in parts.iter().enumerate() {
        writeln!(obj, "o {}\nusemtl m{index}", part.name)?;
        for &[a, b, c] in &part.triangles {
            let [a, b, c] = if part.has_inverted_winding { [a, c, b] } else { [a, b, c] };
            let normal = format_obj_vector((b - a).cross(c - a).normalize());
            writeln!(
                obj,
                "v {}\nv {}\nv {}\nvn {normal}\nf -3//-1 -2//-1 -1//-1",
                format_obj_vector(a),
                format_obj_vector(b),
                format_obj_vector(c)
            )?;
        }
        let Material { albedo, smoothness, metallic } = part.material;
        writeln!(mtl, "newmtl m{index}\nKd {}\nPr {}\nPm {metallic}", format_obj_vector(albedo), 1.0 - smoothness)?;
        writeln!(rig, "[parts.{:?}]\npivot = {:?}\nhinge = {:?}", part.name, part.pivot.0, part.hinge.0)?;
        if let Some(parent) = part.parent {
            writeln!(rig, "parent = {:?}", parts[parent].name)?;
        }
    }
    for (name, text) in [("scene.obj", obj), ("scene.mtl", mtl), ("scene.rig.toml", rig)] {
        sandbox.write_file(name, text);
    }
    Ok(())
}
