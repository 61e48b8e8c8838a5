//! Checks the import rules of docs/architecture.md.

mod source_tree;

use source_tree::{ModulePath, SourceTree};
use std::collections::{BTreeMap, BTreeSet};

/// The crates behind each name that the column "Never imports" may use.
const LIBRARIES: [(&str, &[&str]); 4] = [
    ("OpenGL", &["glium", "glutin", "glutin_winit", "imgui_glium_renderer"]),
    ("imgui", &["imgui", "imgui_glium_renderer", "imgui_winit_support"]),
    ("winit", &["winit", "glutin_winit", "imgui_winit_support"]),
    ("clap", &["clap", "clap_complete"]),
];

struct Layer {
    modules: Vec<&'static str>,
    forbidden_libraries: Vec<&'static str>,
}

/// The rows of the first table of docs/architecture.md, lowest layer first.
fn parse_layers() -> Vec<Layer> {
    let lines = include_str!("../../docs/architecture.md").lines();
    let rows = lines.skip_while(|line| !line.starts_with("| `")).take_while(|line| line.starts_with("| `"));
    let parse_row = |row: &'static str| {
        let cells: Vec<&str> = row.split('|').collect();
        Layer {
            modules: cells[1].split('`').skip(1).step_by(2).collect(),
            forbidden_libraries: cells[3].split(',').map(str::trim).filter(|name| !name.is_empty()).collect(),
        }
    };
    rows.map(parse_row).collect()
}

/// The modules of one cycle in `graph`, with the first repeated at the end.
fn find_cycle(graph: &BTreeMap<ModulePath, BTreeSet<ModulePath>>) -> Option<Vec<ModulePath>> {
    let mut remaining = graph.clone();
    // A module that imports no remaining module is in no cycle.
    let is_sink = |imports: &BTreeSet<ModulePath>, remaining: &BTreeMap<_, _>| {
        imports.iter().all(|import| !remaining.contains_key(import))
    };
    while let Some((sink, _)) = remaining.iter().find(|(_, imports)| is_sink(imports, &remaining)) {
        remaining.remove(&sink.clone());
    }
    let mut path = vec![remaining.keys().next()?.clone()];
    loop {
        let next = remaining[path.last()?].iter().find(|import| remaining.contains_key(*import))?;
        let cycle_start = path.iter().position(|module| module == next);
        path.push(next.clone());
        if let Some(index) = cycle_start {
            return Some(path.split_off(index));
        }
    }
}

#[test]
fn layer_table_lists_every_module() {
    let documented: BTreeSet<&str> = parse_layers().into_iter().flat_map(|layer| layer.modules).collect();
    let tree = SourceTree::load();
    let declared: BTreeSet<&str> = tree.files.keys().filter_map(|module| Some(module.first()?.as_str())).collect();
    assert_eq!(documented, declared);
}

#[test]
fn modules_import_only_from_lower_layers() {
    let (layers, tree) = (parse_layers(), SourceTree::load());
    let find_layer = |module: &ModulePath| layers.iter().position(|layer| layer.modules.contains(&&*module[0]));
    let mut violations = Vec::new();
    for (module, imports) in tree.build_import_graph() {
        for import in imports.iter().filter(|import| import[0] != module[0]) {
            if find_layer(import) >= find_layer(&module) {
                violations.push(format!("{} imports {}", module.join("::"), import.join("::")));
            }
        }
    }
    assert!(violations.is_empty(), "{}", violations.join("\n"));
}

#[test]
fn modules_do_not_import_forbidden_libraries() {
    let tree = SourceTree::load();
    let mut violations = BTreeSet::new();
    for layer in parse_layers() {
        for library in layer.forbidden_libraries {
            let (_, crates) = LIBRARIES.iter().find(|(name, _)| *name == library).expect(library);
            for (module, file) in tree.files.iter().filter(|(module, _)| layer.modules.contains(&&*module[0])) {
                for path in file.paths.iter().filter(|path| crates.contains(&&*path[0])) {
                    violations.insert(format!("{} imports {}", module.join("::"), path[0]));
                }
            }
        }
    }
    assert!(violations.is_empty(), "{violations:#?}");
}

#[test]
fn files_have_no_import_cycles() {
    let mut graph = SourceTree::load().build_import_graph();
    let mut cycles = Vec::new();
    while let Some(cycle) = find_cycle(&graph) {
        graph.get_mut(&cycle[0]).unwrap().remove(&cycle[1]);
        cycles.push(cycle.iter().map(|module| module.join("::")).collect::<Vec<_>>().join(" -> "));
    }
    assert!(cycles.is_empty(), "{}", cycles.join("\n"));
}

#[test]
fn cycle_through_reexport_and_macro_argument_is_found() {
    let mut sources = BTreeMap::from([
        ("outer", "mod first; mod second; pub use first::First;"),
        ("outer::first", "pub struct First; fn print() { println!(\"{}\", super::second::COUNT); }"),
        ("outer::second", "use crate::outer::{First}; pub const COUNT: u32 = 1;"),
    ]);
    let cycle = find_cycle(&SourceTree::from_sources(&sources).build_import_graph()).unwrap();
    let names: Vec<&str> = cycle.iter().map(|module| module[1].as_str()).collect();
    assert_eq!(names, ["first", "second", "first"]);

    sources.insert("outer::second", "pub const COUNT: u32 = 1; #[cfg(test)] mod tests { use crate::outer::First; }");
    assert_eq!(find_cycle(&SourceTree::from_sources(&sources).build_import_graph()), None);
}
