//! A property test: OBJ syntax, line endings and encodings do not affect parts or extents.

use crate::helpers::{ModelDirectory, assert_bounds, encode_utf16, measure_extents, try_load_file};
use fastrand::Rng;
use glassroom::model::LoadOptions;
use glassroom::space::{Bounds, Point, Space};

const PART_NAMES: [&str; 5] = ["door", "left wheel", "車輪", "表", "Part #2"];

struct Part {
    name: &'static str,
    faces: Vec<Vec<Point>>,
}

fn make_random_parts(rng: &mut Rng) -> Vec<Part> {
    let make_point = |rng: &mut Rng| Point::from([(); 3].map(|()| f64::from(rng.i32(-9999..9999)) / 64.0));
    let make_face = |rng: &mut Rng| (0..rng.usize(3..7)).map(|_| make_point(rng)).collect();
    let part_count = rng.usize(1..=PART_NAMES.len());
    PART_NAMES[..part_count]
        .iter()
        .map(|name| Part { name, faces: (0..rng.usize(1..5)).map(|_| make_face(rng)).collect() })
        .collect()
}

fn choose_random<T: Copy>(rng: &mut Rng, choices: &[T]) -> T {
    choices[rng.usize(..choices.len())]
}

fn format_number(rng: &mut Rng, value: f64) -> String {
    match rng.u8(..5) {
        0 => format!("{value:e}"),
        1 => format!("{value:+.8}"),
        2 => value.to_string().replace('.', ","),
        _ => value.to_string(),
    }
}

/// Returns each statement as a list of tokens.
fn generate_statements(rng: &mut Rng, parts: &[Part]) -> Vec<Vec<String>> {
    let tokenize = |text: &str| text.split(' ').map(String::from).collect::<Vec<_>>();
    let mut statements = vec![tokenize("vt 0.5"), tokenize("vn 1.#QNAN 0 1")];
    let mut vertex_count = 0;
    let group_keyword = choose_random(rng, &["o", "g"]);
    // The first faces are in part order, which fixes the order of the parts. The other faces are shuffled.
    let mut faces: Vec<_> =
        parts.iter().flat_map(|part| part.faces[1..].iter().map(|face| (part.name, face))).collect();
    rng.shuffle(&mut faces);
    for (name, face) in parts.iter().map(|part| (part.name, &part.faces[0])).chain(faces) {
        statements.push(vec![format!("{group_keyword} {name}")]);
        statements.push(vec![choose_random(rng, &["usemtl", "usemtl a", "s 1", "# C:\\cars\\", ""]).into()]);
        for point in face {
            let extra = tokenize(choose_random(rng, &["", "", "1", "0.5 0.5 0.5", "1 0 0 1"]));
            let coordinates = point.iter().map(|&value| format_number(rng, value));
            statements.push(["v".into()].into_iter().chain(coordinates).chain(extra).collect());
        }
        vertex_count += face.len() as i64;
        let suffix = choose_random(rng, &["", "/1", "//1", "/-1/-1", "//", "/7/7"]);
        let format_corner = |relative_index: i64| {
            format!("{}{suffix}", if rng.bool() { -relative_index } else { vertex_count + 1 - relative_index })
        };
        statements.push(["f".into()].into_iter().chain((1..=face.len() as i64).rev().map(format_corner)).collect());
    }
    statements
}

fn serialize_obj(rng: &mut Rng, parts: &[Part]) -> (Vec<u8>, LoadOptions) {
    let mut text = String::new();
    for tokens in generate_statements(rng, parts) {
        text += choose_random(rng, &["", "", "  ", "\t"]);
        for (index, token) in tokens.iter().enumerate() {
            text += if index == 0 { "" } else { choose_random(rng, &[" ", " ", " ", "  ", "\t", " \\\n  "]) };
            text += token;
        }
        text += choose_random(rng, &["\n", "\n", " \n", "\n\n", " # a comment\n"]);
    }
    let text = text.replace('\n', choose_random(rng, &["\n", "\r\n", "\r", "\r\r\n"]));
    let encoding = choose_random(rng, &[encoding_rs::SHIFT_JIS, encoding_rs::GBK]);
    let explicit_encoding = LoadOptions { encoding: Some(encoding), ..LoadOptions::default() };
    match rng.u8(..4) {
        0 => (text.into(), LoadOptions::default()),
        1 => (format!("\u{feff}{text}").into(), explicit_encoding),
        2 => (encode_utf16(&text), choose_random(rng, &[explicit_encoding, LoadOptions::default()])),
        _ => (encoding.encode(&text).0.into(), explicit_encoding),
    }
}

#[test]
fn format_variants_preserve_parts_and_extents() {
    let directory = ModelDirectory::new();
    for seed in 0..500 {
        println!("seed {seed}");
        let rng = &mut Rng::with_seed(seed);
        let parts = make_random_parts(rng);
        let (bytes, options) = serialize_obj(rng, &parts);
        let rows =
            measure_extents(&try_load_file(&directory.write_file("a.obj", bytes), &options).unwrap(), Space::Model)
                .parts;
        assert_eq!(rows.len(), parts.len());
        for (row, part) in rows.iter().zip(&parts) {
            assert_eq!(
                (&row.name[..], row.triangle_count),
                (part.name, part.faces.iter().map(|face| face.len() - 2).sum())
            );
            let expected: Bounds = part.faces.iter().flatten().copied().collect();
            assert_bounds(row.bounds, expected.min.into(), expected.max.into(), 0.0);
        }
    }
}
