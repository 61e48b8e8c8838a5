//! OpenGL 3.3 core context creation, windowed or headless (surfaceless EGL).

use anyhow::{Context as _, Result, anyhow, ensure};
use glium::backend::{Context, Facade};
use glium::debug::DebugCallbackBehavior;
use glium::{Api, CapabilitiesSource, Display, Version};
use glutin::config::{Config, ConfigTemplateBuilder};
use glutin::context::{ContextApi, ContextAttributesBuilder, GlProfile, NotCurrentContext};
use glutin::display::GetGlDisplay;
use glutin::prelude::*;
use glutin::surface::{SwapInterval, WindowSurface};
use glutin_winit::{DisplayBuilder, GlWindow};
use raw_window_handle::{HasWindowHandle, RawWindowHandle};
use std::rc::Rc;
use winit::event_loop::EventLoop;
use winit::window::{Window, WindowAttributes};

/// A current OpenGL context, shared between clones.
#[derive(Clone)]
pub struct Gpu {
    context: Rc<Context>,
    /// The hidden window that backs a headless context on platforms other than Linux.
    _window: Option<Rc<Window>>,
}

impl Facade for Gpu {
    fn get_context(&self) -> &Rc<Context> {
        &self.context
    }
}

const OPENGL_UNAVAILABLE_MESSAGE: &str = "OpenGL 3.3 is not available. Install your graphics driver, or Mesa, which needs no GPU \
                         (on Debian and Ubuntu: libegl1 libegl-mesa0 libgl1 libglx-mesa0 libgl1-mesa-dri)";

impl Gpu {
    /// Creates an offscreen context. On Linux it needs no display server.
    pub fn headless() -> Result<Gpu> {
        #[cfg(target_os = "linux")]
        return Ok(Gpu { context: surfaceless::create_context().context(OPENGL_UNAVAILABLE_MESSAGE)?, _window: None });
        #[cfg(not(target_os = "linux"))]
        {
            let (window, _, gpu) =
                Gpu::with_window(&create_event_loop::<()>()?, Window::default_attributes().with_visible(false))?;
            Ok(Gpu { _window: Some(Rc::new(window)), ..gpu })
        }
    }

    pub fn with_window<T>(
        event_loop: &EventLoop<T>,
        attributes: WindowAttributes,
    ) -> Result<(Window, Display<WindowSurface>, Gpu)> {
        let open = || -> Result<_> {
            // The window only presents resolved frames, so it needs no depth buffer, alpha channel or multisampling.
            let template = ConfigTemplateBuilder::new().with_alpha_size(0).with_depth_size(0).with_stencil_size(0);
            let select_minimal_config = |configs: Box<dyn Iterator<Item = Config> + '_>| {
                let buffer_sizes = |config: &Config| (config.num_samples(), config.depth_size(), config.alpha_size());
                configs.min_by_key(buffer_sizes).expect("glutin reports an empty list as an error")
            };
            let builder = DisplayBuilder::new().with_window_attributes(Some(attributes));
            let (window, config) =
                builder.build(event_loop, template, select_minimal_config).map_err(|error| anyhow!("{error}"))?;
            let window = window.context("window creation failed")?;
            let context = create_core_context(&config, Some(window.window_handle()?.as_raw()))?;
            let surface_attributes = window.build_surface_attributes(Default::default())?;
            // SAFETY: the window is returned with the surface, and its owner drops it last.
            let surface = unsafe { config.display().create_window_surface(&config, &surface_attributes)? };
            let context = context.make_current(&surface)?;
            // Vsync only reduces load, so a driver without it is not an error.
            surface.set_swap_interval(&context, SwapInterval::Wait(std::num::NonZeroU32::MIN)).ok();
            let display = Display::with_debug(context, surface, DebugCallbackBehavior::Ignore)?;
            let context = require_gl_3_3(display.get_context().clone())?;
            Ok((window, display, Gpu { context, _window: None }))
        };
        open().context(OPENGL_UNAVAILABLE_MESSAGE)
    }

    /// The `GL_RENDERER` string.
    pub fn renderer_name(&self) -> &str {
        self.context.get_opengl_renderer_string()
    }

    /// The maximum width and height of a texture or render target, in pixels.
    pub fn max_texture_size(&self) -> u32 {
        self.context.get_capabilities().max_texture_size as u32
    }

    /// Submits the queued commands. A software rasterizer otherwise leaves its worker threads idle until the frame
    /// ends.
    pub fn flush(&self) {
        self.context.flush();
    }

    /// Blocks until all submitted commands have completed.
    pub fn finish(&self) {
        self.context.finish();
    }
}

pub fn create_event_loop<T>() -> Result<EventLoop<T>> {
    EventLoop::with_user_event().build().map_err(|_| {
        anyhow!(
            "there is no display to open a window on. Run this from a desktop, or set DISPLAY or WAYLAND_DISPLAY; \
             `glassroom render`, `probe`, `check` and `extents` need none"
        )
    })
}

fn create_core_context(config: &Config, window: Option<RawWindowHandle>) -> Result<NotCurrentContext> {
    let api = ContextApi::OpenGl(Some(glutin::context::Version::new(3, 3)));
    let attributes = ContextAttributesBuilder::new().with_profile(GlProfile::Core).with_context_api(api).build(window);
    // SAFETY: the handle, if there is one, is that of a live window made for this config.
    Ok(unsafe { config.display().create_context(config, &attributes)? })
}

fn require_gl_3_3(context: Rc<Context>) -> Result<Rc<Context>> {
    let version = context.get_opengl_version_string();
    ensure!(*context.get_opengl_version() >= Version(Api::Gl, 3, 3), "the driver supports only version {version}");
    Ok(context)
}

#[cfg(target_os = "linux")]
mod surfaceless {
    use super::*;
    use glutin::api::egl;
    use glutin::config::ConfigSurfaceTypes;
    use std::ffi::{CString, c_void};

    /// Creates a context on the first EGL device that supports one. Mesa lists its software device last.
    pub fn create_context() -> Result<Rc<Context>> {
        let mut result = Err(anyhow!("no EGL device found"));
        for device in egl::device::Device::query_devices()? {
            result = result.or_else(|_| create_device_context(&device));
        }
        result
    }

    fn create_device_context(device: &egl::device::Device) -> Result<Rc<Context>> {
        // SAFETY: no native display is passed, and the template names no native window.
        let config = unsafe {
            let template = ConfigTemplateBuilder::new().with_surface_type(ConfigSurfaceTypes::empty()).build();
            egl::display::Display::with_device(device, None)?.find_configs(template)?.next()
        };
        let NotCurrentContext::Egl(context) =
            create_core_context(&Config::Egl(config.context("no matching EGL config found")?), None)?
        else {
            unreachable!("an EGL config makes an EGL context")
        };
        let backend = Backend(context.make_current_surfaceless()?);
        // SAFETY: the backend owns the context, and glium checks that it is current before each call.
        require_gl_3_3(unsafe { Context::new(backend, true, DebugCallbackBehavior::Ignore)? })
    }

    struct Backend(egl::context::PossiblyCurrentContext);

    // SAFETY: every method reports on, or acts on, the one context that the backend owns.
    unsafe impl glium::backend::Backend for Backend {
        fn swap_buffers(&self) -> Result<(), glium::SwapBuffersError> {
            Ok(())
        }

        unsafe fn get_proc_address(&self, symbol: &str) -> *const c_void {
            CString::new(symbol).map_or(std::ptr::null(), |symbol| self.0.display().get_proc_address(&symbol))
        }

        fn get_framebuffer_dimensions(&self) -> (u32, u32) {
            (1, 1)
        }

        fn resize(&self, _: (u32, u32)) {}

        fn is_current(&self) -> bool {
            self.0.is_current()
        }

        unsafe fn make_current(&self) {
            self.0.make_current_surfaceless().expect("a previously current context can be made current again");
        }
    }
}
