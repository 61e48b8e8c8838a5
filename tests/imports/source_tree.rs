//! Parses the library's files, and resolves each path in them to the file that defines the item.

use proc_macro2::{TokenStream, TokenTree};
use std::collections::{BTreeMap, BTreeSet};
use std::fs;
use std::path::Path;
use syn::visit::{self, Visit};

/// The segments of a module's path, without `crate`.
pub type ModulePath = Vec<String>;

#[derive(Default)]
pub struct SourceFile {
    /// Every path that its code names, as written. A `pub use` is not an import, and is not listed.
    pub paths: Vec<Vec<String>>,
    /// The path behind each name that a `use` binds, `pub use` included.
    aliases: BTreeMap<String, Vec<String>>,
    /// The depth of the inline `mod` blocks around the item being visited.
    inline_depth: usize,
}

pub struct SourceTree {
    pub files: BTreeMap<ModulePath, SourceFile>,
}

impl SourceTree {
    /// Test modules are left out: a test may import what it needs.
    pub fn load() -> SourceTree {
        let root = Path::new(env!("CARGO_MANIFEST_DIR"));
        let mut tree = SourceTree { files: BTreeMap::new() };
        tree.add_directory(&root.join("src"), &[]);
        tree.add_directory(&root.join("lessons"), &["lessons".into()]);
        tree
    }

    pub fn from_sources(sources: &BTreeMap<&str, &str>) -> SourceTree {
        let parse = |(name, text): (&&str, &&str)| (name.split("::").map(String::from).collect(), parse_file(text));
        SourceTree { files: sources.iter().map(parse).collect() }
    }

    fn add_directory(&mut self, directory: &Path, parent: &[String]) {
        for path in fs::read_dir(directory).unwrap().map(|entry| entry.unwrap().path()) {
            let stem = path.file_stem().unwrap().to_str().unwrap();
            let module = if stem == "mod" { parent.to_vec() } else { [parent, &[stem.into()]].concat() };
            let is_library_code = !["lib", "main", "build"].contains(&stem) && !stem.ends_with("tests");
            if is_library_code && path.is_dir() {
                self.add_directory(&path, &module);
            } else if is_library_code && path.extension().is_some_and(|extension| extension == "rs") {
                self.files.insert(module, parse_file(&fs::read_to_string(&path).unwrap()));
            }
        }
    }

    /// For each file, the other files whose items it names.
    pub fn build_import_graph(&self) -> BTreeMap<ModulePath, BTreeSet<ModulePath>> {
        let find_imports = |(module, file): (&ModulePath, &SourceFile)| {
            let imports = file.paths.iter().filter_map(|path| self.resolve_path(module, path));
            (module.clone(), imports.filter(|import| import != module).collect())
        };
        self.files.iter().map(find_imports).collect()
    }

    /// The file that defines the item at `path`, as named from `module`. None for an item of another crate.
    fn resolve_path(&self, module: &[String], path: &[String]) -> Option<ModulePath> {
        let Some((first, rest)) = path.split_first() else { return Some(module.to_vec()) };
        let child = [module, std::slice::from_ref(first)].concat();
        let alias = self.files.get(module).and_then(|file| file.aliases.get(first));
        match (first.as_str(), alias) {
            ("crate", _) => self.resolve_path(&[], rest),
            ("super", _) => self.resolve_path(module.split_last()?.1, rest),
            ("self", _) => self.resolve_path(module, rest),
            _ if self.files.contains_key(&child) => self.resolve_path(&child, rest),
            (_, Some(target)) => {
                let is_local = ["crate", "super", "self"].contains(&&*target[0])
                    || self.files.contains_key(&[module, &target[..1]].concat());
                is_local.then(|| self.resolve_path(module, &[target, rest].concat()))?
            }
            _ => (!module.is_empty()).then(|| module.to_vec()),
        }
    }
}

fn parse_file(text: &str) -> SourceFile {
    let mut file = SourceFile::default();
    file.visit_file(&syn::parse_file(text).unwrap());
    file
}

impl SourceFile {
    fn add_path(&mut self, path: &[String]) {
        // Inside an inline module, `super` is still this file.
        let inner_count = path.iter().take(self.inline_depth).take_while(|segment| *segment == "super").count();
        if inner_count < path.len() {
            self.paths.push(path[inner_count..].to_vec());
        }
    }

    fn add_use_tree(&mut self, prefix: &[String], tree: &syn::UseTree, is_reexport: bool) {
        let append = |segment: &syn::Ident| [prefix, &[segment.to_string()]].concat();
        let (path, name) = match tree {
            syn::UseTree::Path(inner) => return self.add_use_tree(&append(&inner.ident), &inner.tree, is_reexport),
            syn::UseTree::Group(group) => {
                for item in &group.items {
                    self.add_use_tree(prefix, item, is_reexport);
                }
                return;
            }
            syn::UseTree::Name(leaf) if leaf.ident == "self" => (prefix.to_vec(), prefix.last().cloned()),
            syn::UseTree::Name(leaf) => (append(&leaf.ident), Some(leaf.ident.to_string())),
            syn::UseTree::Rename(leaf) => (append(&leaf.ident), Some(leaf.rename.to_string())),
            syn::UseTree::Glob(_) => (prefix.to_vec(), None),
        };
        if !is_reexport {
            self.add_path(&path);
        }
        self.aliases.extend(name.map(|name| (name, path)));
    }

    /// A macro's arguments are not parsed, so each run of `name::name` tokens counts as a path.
    fn add_macro_paths(&mut self, tokens: TokenStream) {
        let mut paths: Vec<Vec<String>> = Vec::new();
        let mut colon_count = 0;
        for token in tokens {
            match (&token, paths.last_mut()) {
                (TokenTree::Ident(name), Some(path)) if colon_count == 2 => path.push(name.to_string()),
                (TokenTree::Ident(name), _) => paths.push(vec![name.to_string()]),
                (TokenTree::Group(group), _) => self.add_macro_paths(group.stream()),
                _ => {}
            }
            let is_colon = matches!(&token, TokenTree::Punct(punct) if punct.as_char() == ':');
            colon_count = if is_colon { colon_count + 1 } else { 0 };
        }
        for path in paths.iter().filter(|path| path.len() > 1) {
            self.add_path(path);
        }
    }
}

impl Visit<'_> for SourceFile {
    fn visit_item_use(&mut self, item: &syn::ItemUse) {
        self.add_use_tree(&[], &item.tree, !matches!(item.vis, syn::Visibility::Inherited));
    }

    fn visit_item_mod(&mut self, item: &syn::ItemMod) {
        if item.ident != "tests" {
            self.inline_depth += 1;
            visit::visit_item_mod(self, item);
            self.inline_depth -= 1;
        }
    }

    fn visit_visibility(&mut self, _: &syn::Visibility) {}

    fn visit_path(&mut self, path: &syn::Path) {
        let segments: Vec<String> = path.segments.iter().map(|segment| segment.ident.to_string()).collect();
        // A lone name imports something only if a `use` binds it. Otherwise it may be a variable named as a module is.
        if segments.len() > 1 || self.aliases.contains_key(&segments[0]) {
            self.add_path(&segments);
        }
        visit::visit_path(self, path);
    }

    fn visit_macro(&mut self, invocation: &syn::Macro) {
        self.add_macro_paths(invocation.tokens.clone());
        visit::visit_macro(self, invocation);
    }
}
