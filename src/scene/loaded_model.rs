//! A shared model, with the source and options that reload it.

use crate::model::{self, LoadOptions, LoadProgress, Model, ModelSource};
use anyhow::Result;
use std::sync::Arc;

#[derive(Clone, Debug)]
pub struct LoadedModel {
    pub source: ModelSource,
    pub options: LoadOptions,
    pub model: Arc<Model>,
}

impl LoadedModel {
    pub fn load(source: ModelSource, options: LoadOptions, progress: &LoadProgress) -> Result<LoadedModel> {
        Ok(LoadedModel { model: Arc::new(model::load(&source, &options, progress)?), source, options })
    }

    pub fn load_builtin(source: ModelSource) -> Result<LoadedModel> {
        LoadedModel::load(source, LoadOptions::default(), &LoadProgress::default())
    }
}
