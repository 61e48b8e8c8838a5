//! The renderer's error type, which separates errors in a lesson's shader from failures of the device.

use crate::diagnostic::{Diagnostic, Diagnostics};
use std::fmt;

pub type Result<T> = std::result::Result<T, RenderError>;

#[derive(Debug)]
pub enum RenderError {
    /// A lesson's shader does not compile or link, or exceeds the loop iteration limit.
    Shader(Diagnostics),
    /// An OpenGL call failed, or a resource exceeds a limit of the device.
    Device(anyhow::Error),
}

impl fmt::Display for RenderError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            RenderError::Shader(diagnostics) => diagnostics.fmt(f),
            RenderError::Device(error) => error.fmt(f),
        }
    }
}

impl std::error::Error for RenderError {
    fn source(&self) -> Option<&(dyn std::error::Error + 'static)> {
        match self {
            RenderError::Shader(_) => None,
            RenderError::Device(error) => error.source(),
        }
    }
}

impl From<Diagnostics> for RenderError {
    fn from(diagnostics: Diagnostics) -> Self {
        RenderError::Shader(diagnostics)
    }
}

impl From<Diagnostic> for RenderError {
    fn from(diagnostic: Diagnostic) -> Self {
        RenderError::Shader(diagnostic.into())
    }
}

/// The lesson loader wraps `Diagnostics` in `anyhow::Error`, and they must keep their files and lines.
impl From<anyhow::Error> for RenderError {
    fn from(error: anyhow::Error) -> Self {
        error
            .downcast::<RenderError>()
            .or_else(|error| error.downcast().map(RenderError::Shader))
            .unwrap_or_else(RenderError::Device)
    }
}

macro_rules! impl_from_device_error {
    ($($source:ty),* $(,)?) => {
        $(impl From<$source> for RenderError {
            fn from(error: $source) -> Self {
                RenderError::Device(error.into())
            }
        })*
    };
}

impl_from_device_error!(
    glium::DrawError,
    glium::ProgramCreationError,
    glium::framebuffer::RenderBufferCreationError,
    glium::framebuffer::ValidationError,
    glium::texture::TextureCreationError,
    glium::vertex::BufferCreationError,
);
