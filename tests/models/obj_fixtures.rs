//! The OBJ fixtures in `forms/`: one minimal file per exporter dialect.

use crate::expected;
use std::path::Path;

#[test]
fn fixtures_match_expected_json() {
    let models = expected::check_directory(&Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/models/forms"));
    assert_eq!(models.len(), 66);
}
