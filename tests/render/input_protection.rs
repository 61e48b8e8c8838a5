//! No output replaces a file that was read as an input.

use crate::support::*;
use image::{ImageFormat, RgbaImage};
use serde_json::json;
use std::fs;
use std::io::Cursor;

const TRIANGLE: &str = "v 0 0 0\nv 1 0 0\nv 0 1 0\nvt 0 0\nf 1/1 2/1 3/1\n";

fn encode_texture() -> Vec<u8> {
    let mut bytes = Cursor::new(Vec::new());
    RgbaImage::from_pixel(2, 2, [255, 0, 0, 255].into()).write_to(&mut bytes, ImageFormat::Png).unwrap();
    bytes.into_inner()
}

/// Writes `car.obj`, whose material has `map_statements`, and a texture for each of `texture_names`.
fn write_textured_obj(sandbox: &Sandbox, map_statements: &str, texture_names: &[&str]) {
    sandbox.write_file("car.obj", format!("mtllib car.mtl\nusemtl paint\n{TRIANGLE}"));
    sandbox.write_file("car.mtl", format!("newmtl paint\n{map_statements}\n"));
    for name in texture_names {
        sandbox.write_file(name, encode_texture());
    }
}

/// Asserts that the error names `input_name`, and that no file is created or changed.
#[track_caller]
fn assert_output_refused(sandbox: &Sandbox, arguments: &str, input_name: &str) {
    let files_before = sandbox.read_tree(".");
    sandbox.run_expecting_error(arguments, 1, &["it is the input file", input_name]);
    assert!(sandbox.read_tree(".") == files_before, "{arguments}");
}

#[test]
fn texture_is_protected_under_every_name() {
    let sandbox = Sandbox::new();
    write_textured_obj(&sandbox, r"map_Kd C:\export\CAR.PNG", &["textures/car.png"]);
    fs::hard_link(sandbox.resolve_path("textures/car.png"), sandbox.resolve_path("hard.png")).unwrap();
    let absolute_path = format!("'{}'", sandbox.resolve_path("textures/car.png").display());
    for output in ["textures/car.png", "./textures/../textures//car.png", &absolute_path, "hard.png"] {
        assert_output_refused(&sandbox, &format!("render lit --model car.obj -o {output}"), "car.png");
    }
    assert_output_refused(&sandbox, "render lit --model car.obj --size 16384x16384 -o hard.png", "car.png");
}

#[cfg(unix)]
#[test]
fn inputs_are_protected_through_symlinks() {
    use std::os::unix::fs::symlink;
    let sandbox = Sandbox::new();
    write_textured_obj(&sandbox, "map_Kd link.png", &["maps/real.png"]);
    for name in ["lesson/surface.glsl", "answer.glsl"] {
        sandbox.write_file(name, "void surface(Fragment f, inout Surface s) {}");
    }
    sandbox.write_file("car.rig.toml", "format = 1\n");
    symlink("maps/real.png", sandbox.resolve_path("link.png")).unwrap();
    symlink("maps", sandbox.resolve_path("alias")).unwrap();
    let command = "render lesson --answer answer.glsl --model car.obj -o";
    assert_output_refused(&sandbox, &format!("{command} alias/real.png"), "link.png");
    for input_name in ["car.obj", "car.mtl", "car.rig.toml", "lesson/surface.glsl", "answer.glsl"] {
        symlink(input_name, sandbox.resolve_path("out.gif")).unwrap();
        assert_output_refused(&sandbox, &format!("{command} out.gif"), input_name);
        fs::remove_file(sandbox.resolve_path("out.gif")).unwrap();
    }
}

#[test]
fn undecodable_and_unsupported_maps_are_protected() {
    let sandbox = Sandbox::new();
    write_textured_obj(&sandbox, "map_Kd skin.gif\nmap_Bump -bm 2 normal.png", &["normal.png"]);
    sandbox.write_file("skin.gif", "GIF89a");
    for name in ["skin.gif", "normal.png"] {
        assert_output_refused(&sandbox, &format!("render lit --model car.obj -o {name}"), name);
    }
}

#[test]
fn numbered_frame_is_checked_before_rendering() {
    let sandbox = Sandbox::new();
    write_textured_obj(&sandbox, "map_Kd car-90000.png", &["car-90000.png"]);
    assert_output_refused(&sandbox, "render lit --model car.obj -o car.png --frames 90000", "car-90000.png");
    sandbox.run_expecting_status("render unlit --model car.obj --size 8x8 -o car.png --frames 2", 0);
}

#[test]
fn inputs_of_every_format_are_protected() {
    let sandbox = Sandbox::new();
    let positions = [0.0f32, 0.0, 0.0, 1.0, 0.0, 0.0, 0.0, 1.0, 0.0];
    sandbox.write_file("buffer.png", positions.map(f32::to_le_bytes).as_flattened());
    let gltf = json!({
        "asset": {"version": "2.0"},
        "buffers": [{"uri": "buffer.png", "byteLength": 36}],
        "bufferViews": [{"buffer": 0, "byteLength": 36}],
        "accessors": [{"bufferView": 0, "componentType": 5126, "count": 3, "type": "VEC3"}],
        "meshes": [{"primitives": [{"attributes": {"POSITION": 0}, "material": 0}]}],
        "materials": [{"pbrMetallicRoughness": {"baseColorTexture": {"index": 0}}, "normalTexture": {"index": 1}}],
        "textures": [{"source": 0}, {"source": 1}],
        "images": [{"uri": "skin.png"}, {"uri": "norm%61l.png"}],
    });
    sandbox.write_file("a.gltf", gltf.to_string());
    sandbox.write_file(
        "a.ply",
        "ply\nformat ascii 1.0\ncomment TextureFile skin.png\nelement vertex 3\nproperty float x\nproperty float y\n\
         property float z\nelement face 1\nproperty list uchar int vertex_indices\nproperty list uchar float texcoord\n\
         end_header\n0 0 0\n1 0 0\n0 1 0\n3 0 1 2 6 0 0 1 0 0 1\n",
    );
    sandbox.write_file(
        "a.fbx",
        r#"; FBX 7.4.0 project file
        FBXHeaderExtension: { FBXVersion: 7400 }
        Objects: {
            Geometry: 1, "Geometry::", "Mesh" {
                Vertices: *9 { a: 0,0,0,1,0,0,0,1,0 }
                PolygonVertexIndex: *3 { a: 0,1,-3 }
            }
            Model: 2, "Model::body", "Mesh" { }
            Texture: 3, "Texture::normal", "" { RelativeFilename: "normal.png" }
        }
        Connections: {
            C: "OO",1,2
            C: "OO",2,0
        }"#,
    );
    for name in ["skin.png", "normal.png"] {
        sandbox.write_file(name, encode_texture());
    }
    for (model, input_name) in [
        ("a.gltf", "buffer.png"),
        ("a.gltf", "skin.png"),
        ("a.gltf", "normal.png"),
        ("a.ply", "skin.png"),
        ("a.fbx", "normal.png"),
    ] {
        assert_output_refused(&sandbox, &format!("render lit --model {model} -o {input_name}"), input_name);
    }
}

#[test]
fn copy_of_input_can_be_replaced() {
    let sandbox = Sandbox::new();
    write_textured_obj(&sandbox, "map_Kd car.png", &["car.png", "render.png"]);
    assert_eq!(sandbox.render_image("unlit --model car.obj --size 8x8").dimensions(), (8, 8));
}

#[test]
fn check_picture_does_not_replace_answer() {
    let sandbox = Sandbox::new();
    sandbox.write_file("answer.glsl", "void surface(Fragment f, inout Surface s) {}");
    fs::hard_link(sandbox.resolve_path("answer.glsl"), sandbox.resolve_path("out.png")).unwrap();
    assert_output_refused(&sandbox, "check unlit answer.glsl --picture out.png", "answer.glsl");
}
