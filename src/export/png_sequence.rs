//! The file names of a PNG sequence: `NAME-0001.png`, `NAME-0002.png` and so on for the output `NAME.png`.

use crate::text::format_name_list;
use std::fs;
use std::path::{Path, PathBuf};

pub fn build_frame_path(path: &Path, frame_number: u32) -> PathBuf {
    let mut name = path.file_stem().unwrap_or_default().to_owned();
    name.push(format!("-{frame_number:04}.png"));
    path.with_file_name(name)
}

pub fn get_output_directory(path: &Path) -> &Path {
    path.parent().filter(|parent| !parent.as_os_str().is_empty()).unwrap_or(Path::new("."))
}

/// Names the existing files of the sequence `path` whose numbers are above `frame_count`, if there are any.
pub fn format_stale_frames_warning(path: &Path, frame_count: u32) -> Option<String> {
    let parse_frame_number = |entry: fs::DirEntry| {
        let name = entry.file_name();
        let number = name.to_string_lossy().strip_suffix(".png")?.rsplit_once('-')?.1.parse().ok()?;
        (number > frame_count && build_frame_path(path, number).file_name() == Some(&name)).then_some(number)
    };
    let entries = fs::read_dir(get_output_directory(path)).ok()?.flatten();
    let mut numbers: Vec<u32> = entries.filter_map(parse_frame_number).collect();
    numbers.sort_unstable();
    let names: Vec<_> = numbers.iter().map(|&number| build_frame_path(path, number).display().to_string()).collect();
    let last_name = names.last()?;
    Some(format!(
        "this sequence ends at frame {frame_count}, but older frames up to {last_name} exist and were not deleted: {}",
        format_name_list(names.iter().map(String::as_str))
    ))
}
