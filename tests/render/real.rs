//! Renders a third-party car, which is outside the repository. Run with `cargo test -- --ignored real`.

use crate::support::*;
use std::path::Path;

fn create_ambulance_sandbox() -> Sandbox {
    let sandbox = Sandbox::new();
    let source_directory = Path::new(env!("CARGO_MANIFEST_DIR")).join("../shared/meshes/real");
    for (extension, file) in
        [("glb", "ambulance.glb"), ("glb", "Textures/colormap.png"), ("obj", "ambulance.obj"), ("obj", "ambulance.mtl")]
    {
        sandbox.write_file(
            file,
            std::fs::read(source_directory.join(format!("kenney-ambulance-{extension}")).join(file)).unwrap(),
        );
    }
    sandbox
}

#[test]
#[ignore = "needs ../shared/meshes/real"]
fn ambulance_renders_in_every_lesson_as_glb_and_obj() {
    let sandbox = create_ambulance_sandbox();
    for (lesson, extension) in (1..=9).flat_map(|lesson| [(lesson, "glb"), (lesson, "obj")]) {
        let scene = format!("{lesson} --model ambulance.{extension} --size 128x72 --time 1.5");
        let full = sandbox.render_image(&scene);
        let model_only = sandbox.render_model_only(&scene);
        assert!(model_only.pixels().filter(|pixel| pixel[3] == 255).count() > 500, "{scene}");
        assert!(full.pixels().all(|pixel| pixel[3] == 255), "{scene}");
    }
}

#[test]
#[ignore = "needs ../shared/meshes/real"]
fn door_seam_appears_in_object_space_only() {
    let sandbox = create_ambulance_sandbox();
    let gradient = format_set_options(&format!(
        "axis=y center=0.7 radius=1.2 main_color={MAIN_COLOR} second_color={SECOND_COLOR}"
    ));
    let rear_view_options = "--model ambulance.glb --eye 0,1,-30 --target 0,1,0 --fov 4 --size 100x100";
    // This row is at eye height, so only a seam can change the color along it.
    let row = 50;
    let body = 18;
    let door = 36;
    let measure_discontinuity = |space_index: &str| {
        let scene = format!("unlit --set space={space_index} {gradient} {rear_view_options}");
        assert_eq!([body, door].map(|x| sandbox.probe_pixel(&scene, [x, row])["part"].clone()), ["body", "door-left"]);
        let image = sandbox.render_model_only(&scene);
        (body..100 - body)
            .map(|x| (read_pixel_color(&image, [x, row]) - read_pixel_color(&image, [body, row])).max_norm())
            .fold(0.0, f64::max)
    };
    let [object, rest] = ["object", "rest"].map(measure_discontinuity);
    assert!(object > 0.05 && rest < 0.005, "{object} and {rest}");
}
