//! STL import, ASCII and binary.

use crate::helpers::{assert_bounds, assert_load_fails, encode_utf16, get_part_names, load_bytes, measure_bounds};
use crate::samples::{MAX, make_ascii_stl, make_binary_stl};

#[test]
fn format_variants_yield_same_mesh() {
    let text = make_ascii_stl("");
    let mut zero_count_file = make_binary_stl("");
    zero_count_file[80] = 0;
    let files = [
        make_binary_stl("made by a scanner"),
        make_binary_stl("solid though binary"),
        [make_binary_stl("solid and padded"), vec![b'\n'; 7]].concat(),
        zero_count_file,
        text.clone().into(),
        text.to_uppercase().replace('\n', "\r\n").into(),
        format!("\u{feff}\n{}", text.replace('\n', "\r").replace(' ', "\t")).into(),
        text.replace("normal 0 0 0", "normal -1.#IND00 nan -nan(ind)").replace('2', "2,0E+00").into(),
        text.replace("endsolid", "end solid").trim_end().into(),
        encode_utf16(&text),
    ];
    for model in files.map(|bytes| load_bytes("part.STL", bytes)) {
        assert_eq!((get_part_names(&model), model.triangle_count()), (vec!["part"], 4));
        assert_bounds(measure_bounds(&model), [0.0; 3], MAX, 0.0);
        assert!(model.parts[0].mesh.topology().is_watertight);
    }
}

#[test]
fn ascii_solids_become_parts_with_millimeter_precision() {
    let model = load_bytes("a.stl", make_ascii_stl("left door") + &make_ascii_stl("roof").replace('8', "5412345.123"));
    assert_eq!(get_part_names(&model), ["left door", "roof"]);
    assert_eq!(measure_bounds(&model).max.z, 5412345.123);
}

#[test]
fn invalid_files_report_cause() {
    let text = make_ascii_stl("a");
    let mut binary = make_binary_stl("solid");
    assert_load_fails("a.stl", &binary[..200], "declares 4 triangles, but the file contains 2");
    binary[80..84].fill(255);
    assert_load_fails("a.stl", binary, "declares 4294967295 triangles");
    assert_load_fails("a.stl", text.replace("endsolid a", ""), "truncated");
    assert_load_fails("a.stl", text.replace("0 4 0", "0 nan 0"), "line 5: the position is not finite");
    assert_load_fails("a.stl", text.replacen("vertex 0 4 0", "", 1), "three vertices");
    assert_load_fails("a.stl", "Access denied", "not an STL file");
}
