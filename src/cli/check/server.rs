//! The worker process of `glassroom check`, which owns the OpenGL context and runs the checker.

use super::grade::Verdict;
use super::protocol::{Answer, COMPARISON_SIZE, Job, JobOutput, Request, Response};
use super::time_limit::Watchdog;
use crate::checker::{CheckResult, Checker, Failure, Workload};
use crate::course::LessonId;
use crate::gpu::Gpu;
use crate::render::Renderer;
use crate::worker::serve_requests;
use anyhow::{Result, bail};
use base64::prelude::{BASE64_STANDARD, Engine};
use image::{RgbaImage, imageops};
use std::ffi::OsString;
use std::path::Path;
use std::rc::Rc;

const MAX_RESIDENT_BYTES: usize = 1 << 30;

pub fn serve_check_requests() -> Result<()> {
    let watchdog = Watchdog::new();
    let mut server = Server::default();
    serve_requests(MAX_RESIDENT_BYTES, |request, send_response| {
        let output = watchdog.monitor_job(
            |on_workload| server.run_job(request, on_workload),
            |exceeded_limit| send_response(exceeded_limit.map_or(Response::Heartbeat, Response::TimeLimitExceeded)),
        );
        Response::Finished(output.map_err(|error| format!("{error:#}")))
    })
}

/// Creates its OpenGL context on first use.
#[derive(Default)]
struct Server {
    renderer: Option<Renderer>,
    cached_checker: Option<CachedChecker>,
}

struct CachedChecker {
    lesson: OsString,
    checker: Checker,
}

impl Server {
    fn run_job(&mut self, request: Request, on_workload: &dyn Fn(Workload)) -> Result<JobOutput> {
        let (renderer, checker) = self.prepare_checker(request.lesson)?;
        let check_answer = |Answer { file, source }: &Answer| {
            checker.check_with_observer(renderer, &file.display().to_string(), source, on_workload)
        };
        Ok(match request.job {
            Job::Grade(answer) => {
                JobOutput::Verdict(Verdict::from_check_result(Path::new(&answer.file), check_answer(&answer)?)?)
            }
            Job::RenderComparison(answer) => {
                let CheckResult::Mismatch(failure) = check_answer(&answer)? else {
                    bail!("{} changed while it was being checked", answer.file.display());
                };
                on_workload(Workload::Answer);
                JobOutput::Comparison(BASE64_STANDARD.encode(render_comparison(renderer, &failure)?.as_raw()))
            }
            Job::AuditLesson => {
                let warnings = checker.audit_lesson(renderer, on_workload)?;
                JobOutput::Warnings(warnings.iter().map(ToString::to_string).collect())
            }
        })
    }

    fn prepare_checker(&mut self, lesson: OsString) -> Result<(&Renderer, &Checker)> {
        let renderer = self.renderer.take().map_or_else(|| Renderer::new(&Gpu::headless()?), Ok)?;
        let renderer = self.renderer.insert(renderer);
        let cached = match self.cached_checker.take() {
            Some(cached) if cached.lesson == lesson => cached,
            _ => CachedChecker { checker: Checker::new(&Rc::new(LessonId::parse(lesson.as_ref())?.load()?))?, lesson },
        };
        Ok((renderer, &self.cached_checker.insert(cached).checker))
    }
}

fn render_comparison(renderer: &Renderer, failure: &Failure) -> Result<RgbaImage> {
    let [width, height] = COMPARISON_SIZE;
    let tile_width = width / 3;
    let ([actual, expected], difference) = failure.render_comparison(renderer, [tile_width, height])?;
    let mut comparison = RgbaImage::new(width, height);
    for (image, column) in [actual, expected, difference.image].iter().zip(0..) {
        imageops::replace(&mut comparison, image, column * i64::from(tile_width), 0);
    }
    Ok(comparison)
}
