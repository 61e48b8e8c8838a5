//! Joint heuristics for arbitrary models: which parts open, and which one shows an object-space seam.

use crate::model::{JointAngles, Model, Part};
use crate::space::Bounds;

const DOOR_OPEN_DEGREES: f64 = 60.0;
const MAX_DOOR_COUNT: usize = 16;

/// The index of the part that best shows a seam: a door, or else the first part whose pivot differs from part 0's.
pub fn find_seam_part(model: &Model) -> usize {
    let find_distinct_pivot =
        || model.parts.iter().position(|part| part.object_to_rest != model.parts[0].object_to_rest);
    find_open_joint_angles(model).into_keys().next().or_else(find_distinct_pivot).unwrap_or(0)
}

/// The open angle of each joint: from the rig, or else for the parts with `door` in their name.
pub fn find_open_joint_angles(model: &Model) -> JointAngles {
    let enumerate_parts = || model.parts.iter().enumerate();
    let rig_angles: JointAngles =
        enumerate_parts().filter_map(|(index, part)| Some((index, part.hinge.open_degrees?))).collect();
    if !rig_angles.is_empty() {
        return rig_angles;
    }
    let compute_rest_bounds = |part: &Part| part.mesh.bounds().transformed(&part.object_to_rest);
    let model_center = model.parts.iter().map(compute_rest_bounds).collect::<Bounds>().center();
    let is_door = |index: usize| model.parts[index].name.to_lowercase().contains("door");
    // A door opens in the direction that moves it away from the center of the model.
    let choose_open_angle = |(index, part): (usize, &Part)| {
        let measure_distance = |degrees: f64| {
            let object_to_model = model.compute_object_to_model(&JointAngles::from([(index, degrees)]))[index];
            (object_to_model.transform_point(&part.mesh.bounds().center()) - model_center).norm()
        };
        (index, if measure_distance(10.0) >= measure_distance(-10.0) { DOOR_OPEN_DEGREES } else { -DOOR_OPEN_DEGREES })
    };
    // A door whose parent is a door would be rotated twice.
    enumerate_parts()
        .filter(|(index, part)| is_door(*index) && !part.parent_index.is_some_and(is_door))
        .take(MAX_DOOR_COUNT)
        .map(choose_open_angle)
        .collect()
}
