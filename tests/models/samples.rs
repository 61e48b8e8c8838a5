//! Generates small meshes in each format.

use base64::Engine;
use serde_json::{Value, json};
use std::fmt::Write;

/// A tetrahedron with outward-facing winding.
pub const VERTICES: [[f32; 3]; 4] = [[0.0, 0.0, 0.0], [2.0, 0.0, 0.0], [0.0, 4.0, 0.0], [0.0, 0.0, 8.0]];
pub const FACES: [[u32; 3]; 4] = [[0, 2, 1], [0, 1, 3], [0, 3, 2], [1, 2, 3]];
pub const MAX: [f64; 3] = [2.0, 4.0, 8.0];

/// The same tetrahedron, compressed by Google's Draco encoder.
const DRACO_BASE64: &str = "RFJBQ08CAgEBAAAABAQAAwAAAS8BARAB/wAAAQAJAwAAAgEBAQAPAwEQLwEwAwBQggQA/n8BAAD4/wEAAPD/BwAAAAAAAP8/AAAAAAAAAAAAAAAAAAAAAABBDg==";

/// An OBJ box with quad faces and negative indices, so that boxes can be concatenated.
pub fn make_obj_box(name: &str, min: [f64; 3], max: [f64; 3]) -> String {
    let mut text = format!("o {name}\n");
    for corner in 0..8 {
        let [x, y, z] = [0, 1, 2].map(|axis| if corner >> axis & 1 == 0 { min[axis] } else { max[axis] });
        writeln!(text, "v {x} {y} {z}").unwrap();
    }
    for face in [[0, 2, 3, 1], [4, 5, 7, 6], [0, 1, 5, 4], [2, 6, 7, 3], [0, 4, 6, 2], [1, 3, 7, 5]] {
        writeln!(text, "f {}", face.map(|corner: i32| (corner - 8).to_string()).join(" ")).unwrap();
    }
    text
}

pub fn make_binary_stl(title: &str) -> Vec<u8> {
    let mut bytes = format!("{title:80}").into_bytes();
    bytes.extend(4u32.to_le_bytes());
    for face in FACES {
        bytes.extend([0; 12]);
        bytes.extend(encode_floats(face.map(|corner| VERTICES[corner as usize]).as_flattened()));
        bytes.extend([0; 2]);
    }
    bytes
}

pub fn make_ascii_stl(name: &str) -> String {
    let format_vertex = |corner: u32| format!("      vertex {}\n", join_with_spaces(&VERTICES[corner as usize]));
    let format_facet = |face: [u32; 3]| {
        format!("  facet normal 0 0 0\n    outer loop\n{}    endloop\n  endfacet\n", face.map(format_vertex).concat())
    };
    format!("solid {name}\n{}endsolid {name}\n", FACES.map(format_facet).concat())
}

fn make_ply_header(format: &str) -> String {
    let vertices = "element vertex 4\nproperty float x\nproperty float y\nproperty float z";
    format!(
        "ply\nformat {format} 1.0\n{vertices}\nelement face 4\nproperty list uchar int vertex_indices\nend_header\n"
    )
}

pub fn make_ascii_ply() -> String {
    let (vertices, faces) = (
        VERTICES.map(|position| join_with_spaces(&position) + "\n"),
        FACES.map(|face| format!("3 {}\n", join_with_spaces(&face))),
    );
    make_ply_header("ascii") + &vertices.concat() + &faces.concat()
}

pub fn make_binary_ply(is_big_endian: bool) -> Vec<u8> {
    let encode_u32 = |bits: u32| if is_big_endian { bits.to_be_bytes() } else { bits.to_le_bytes() };
    let mut bytes =
        make_ply_header(if is_big_endian { "binary_big_endian" } else { "binary_little_endian" }).into_bytes();
    bytes.extend(VERTICES.as_flattened().iter().flat_map(|coordinate| encode_u32(coordinate.to_bits())));
    bytes.extend(FACES.iter().flat_map(|face| [3].into_iter().chain(face.map(encode_u32).into_iter().flatten())));
    bytes
}

/// An ASCII FBX file in which each of `nodes`, given as (name, parent ID, properties), instances the tetrahedron.
/// Node IDs start at 1, and 0 is the root.
pub fn make_ascii_fbx(up_axis: usize, centimeters_per_unit: f64, nodes: &[(&str, usize, &str)]) -> String {
    let (front_axis, front_sign) = if up_axis == 1 { (2, 1) } else { (1, -1) };
    let settings = [
        ("UpAxis", up_axis as i32),
        ("UpAxisSign", 1),
        ("FrontAxis", front_axis),
        ("FrontAxisSign", front_sign),
        ("CoordAxis", 0),
        ("CoordAxisSign", 1),
    ];
    let settings =
        settings.map(|(name, value)| format!("P: \"{name}\", \"int\", \"Integer\", \"\",{value}\n")).concat();
    let (mut models, mut connections) = (String::new(), String::new());
    for (&(name, parent, properties), id) in nodes.iter().zip(1..) {
        writeln!(models, "Model: {id}, \"Model::{name}\", \"Mesh\" {{\nProperties70: {{\n{properties}\n}}\n}}")
            .unwrap();
        writeln!(connections, "C: \"OO\",{id},{parent}\nC: \"OO\",100,{id}\nC: \"OO\",200,{id}").unwrap();
    }
    let vertices = join_with_spaces(VERTICES.as_flattened()).replace(' ', ",");
    let corners = FACES.map(|[a, b, c]| format!("{a},{b},{}", !(c as i32))).join(",");
    format!(
        r#"; FBX 7.4.0 project file
FBXHeaderExtension: {{
FBXVersion: 7400
}}
GlobalSettings: {{
Properties70: {{
{settings}P: "UnitScaleFactor", "double", "Number", "",{centimeters_per_unit}
}}
}}
Objects: {{
Geometry: 100, "Geometry::", "Mesh" {{
Vertices: *12 {{
a: {vertices}
}}
PolygonVertexIndex: *12 {{
a: {corners}
}}
}}
Material: 200, "Material::paint", "" {{
ShadingModel: "lambert"
Properties70: {{
P: "DiffuseColor", "Color", "", "A",1,0,0
}}
}}
Texture: 300, "Texture::decal", "" {{
RelativeFilename: "C:\art\Decal.png"
}}
{models}}}
Connections: {{
{connections}C: "OP",300,200, "DiffuseColor"
}}
"#
    )
}

/// Builds a glTF document and its buffer.
pub struct GltfBuilder {
    pub json: Value,
    pub buffer: Vec<u8>,
}

pub const FLOAT: u32 = 5126;

impl GltfBuilder {
    /// One node that instances the tetrahedron. Accessor 0 holds the positions, and accessor 1 the indices.
    pub fn with_tetrahedron() -> GltfBuilder {
        let json = json!({
            "asset": {"version": "2.0"}, "scenes": [{"nodes": [0]}], "nodes": [{"mesh": 0}],
            "meshes": [{"name": "tetra", "primitives": [{"attributes": {"POSITION": 0}, "indices": 1}]}],
            "accessors": [], "bufferViews": [],
        });
        let mut gltf = GltfBuilder { json, buffer: Vec::new() };
        gltf.add_accessor(&encode_floats(VERTICES.as_flattened()), FLOAT, "VEC3", 4);
        gltf.add_accessor(
            &FACES.as_flattened().iter().map(|&index| index as u8).collect::<Vec<_>>(),
            5121,
            "SCALAR",
            12,
        );
        gltf
    }

    pub fn with_draco_tetrahedron() -> GltfBuilder {
        let mut gltf = GltfBuilder::with_tetrahedron();
        let view = gltf.add_view(&base64::prelude::BASE64_STANDARD.decode(DRACO_BASE64).unwrap());
        gltf.primitive_mut()["extensions"] =
            json!({"KHR_draco_mesh_compression": {"bufferView": view, "attributes": {"POSITION": 0}}});
        for accessor in 0..2 {
            gltf.json["accessors"][accessor].as_object_mut().unwrap().remove("bufferView");
        }
        gltf
    }

    pub fn primitive_mut(&mut self) -> &mut Value {
        &mut self.json["meshes"][0]["primitives"][0]
    }

    pub fn add_view(&mut self, bytes: &[u8]) -> usize {
        let view = json!({"buffer": 0, "byteOffset": self.buffer.len(), "byteLength": bytes.len()});
        self.buffer.extend(bytes);
        self.buffer.resize(self.buffer.len().next_multiple_of(4), 0);
        self.push_entry("bufferViews", view)
    }

    pub fn add_accessor(&mut self, bytes: &[u8], component_type: u32, accessor_type: &str, count: usize) -> usize {
        let view = self.add_view(bytes);
        self.push_entry(
            "accessors",
            json!({"bufferView": view, "componentType": component_type, "type": accessor_type, "count": count}),
        )
    }

    fn push_entry(&mut self, list: &str, value: Value) -> usize {
        let list = self.json[list].as_array_mut().unwrap();
        list.push(value);
        list.len() - 1
    }

    /// If `uri` is `None`, the buffer is the GLB binary chunk.
    pub fn to_json(&self, uri: Option<&str>) -> String {
        let mut json = self.json.clone();
        json["buffers"] = json!([{"byteLength": self.buffer.len(), "uri": uri}]);
        json.to_string()
    }

    pub fn to_embedded_json(&self) -> String {
        self.to_json(Some(&format!(
            "data:application/octet-stream;base64,{}",
            base64::prelude::BASE64_STANDARD.encode(&self.buffer)
        )))
    }

    pub fn to_glb(&self) -> Vec<u8> {
        let header = ::gltf::binary::Header { magic: *b"glTF", version: 2, length: 0 };
        ::gltf::Glb { header, json: self.to_json(None).into_bytes().into(), bin: Some(self.buffer[..].into()) }
            .to_vec()
            .unwrap()
    }
}

pub fn encode_floats(values: &[f32]) -> Vec<u8> {
    values.iter().flat_map(|value| value.to_le_bytes()).collect()
}

fn join_with_spaces(values: &[impl ToString]) -> String {
    values.iter().map(ToString::to_string).collect::<Vec<_>>().join(" ")
}
