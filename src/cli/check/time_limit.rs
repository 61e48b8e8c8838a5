//! A watchdog that limits the time spent on one answer.
//!
//! It measures processor time, which a loaded machine does not inflate, and excludes the lesson's own shaders.

use crate::checker::Workload;
use cpu_time::ProcessTime;
use std::sync::Mutex;
use std::sync::mpsc::{self, RecvTimeoutError};
use std::thread;
use std::time::Duration;

/// An ordinary answer takes a fortieth of this on a software renderer.
const MIN_PROCESSOR_TIME_LIMIT: Duration = Duration::from_secs(5);
/// The limit grows by this multiple of the reference's time, which scales it to a slow machine or a heavy lesson.
const REFERENCE_TIME_FACTOR: u32 = 10;
/// A GPU runs a shader without using processor time, so elapsed time is limited to this multiple of the limit.
const ELAPSED_TIME_FACTOR: u32 = 6;
const POLL_INTERVAL: Duration = Duration::from_millis(100);

#[derive(Clone, Copy, Default)]
struct TimeUsage {
    processor: Duration,
    /// Counted in polls, so that it excludes time in which the process was suspended.
    elapsed: Duration,
}

struct Accounts {
    /// `None` between checks and while the lesson loads.
    workload: Option<Workload>,
    last_update: ProcessTime,
    answer: TimeUsage,
    /// The total over all answers, since the reference's output is cached.
    reference: TimeUsage,
}

impl Accounts {
    /// Charges the current workload with `elapsed`, and with the processor time since the last call.
    fn charge_workload(&mut self, elapsed: Duration) {
        let now = ProcessTime::now();
        let processor = now.duration_since(std::mem::replace(&mut self.last_update, now));
        let usage = match self.workload {
            Some(Workload::Answer) => &mut self.answer,
            Some(Workload::Reference) => &mut self.reference,
            Some(Workload::KnownMistakes) | None => return,
        };
        usage.processor += processor;
        usage.elapsed += elapsed;
    }

    fn find_exceeded_limit(&self) -> Option<Duration> {
        let processor_limit = MIN_PROCESSOR_TIME_LIMIT + REFERENCE_TIME_FACTOR * self.reference.processor;
        let elapsed_limit = ELAPSED_TIME_FACTOR * processor_limit + REFERENCE_TIME_FACTOR * self.reference.elapsed;
        let limits = [(self.answer.processor, processor_limit), (self.answer.elapsed, elapsed_limit)];
        limits.into_iter().find(|(used, limit)| used > limit).map(|(_, limit)| limit)
    }
}

pub struct Watchdog(Mutex<Accounts>);

impl Watchdog {
    pub fn new() -> Watchdog {
        let unused = TimeUsage::default();
        Watchdog(Mutex::new(Accounts {
            workload: None,
            last_update: ProcessTime::now(),
            answer: unused,
            reference: unused,
        }))
    }

    /// Runs `job`, which announces each workload. Meanwhile another thread calls `on_poll` with the limit that the
    /// answer has exceeded, if any.
    pub fn monitor_job<T>(
        &self,
        job: impl FnOnce(&dyn Fn(Workload)) -> T,
        on_poll: impl Fn(Option<Duration>) + Send,
    ) -> T {
        let lock_accounts = || self.0.lock().expect("no thread panics with the lock");
        {
            let mut accounts = lock_accounts();
            accounts.workload = None;
            accounts.answer = TimeUsage::default();
        }
        thread::scope(|scope| {
            // Dropping the sender ends the thread, also on a panic.
            let (_sender, receiver) = mpsc::channel::<()>();
            scope.spawn(move || {
                while receiver.recv_timeout(POLL_INTERVAL) == Err(RecvTimeoutError::Timeout) {
                    let mut accounts = lock_accounts();
                    accounts.charge_workload(POLL_INTERVAL);
                    let exceeded_limit = accounts.find_exceeded_limit();
                    drop(accounts);
                    on_poll(exceeded_limit);
                }
            });
            job(&|workload| {
                let mut accounts = lock_accounts();
                accounts.charge_workload(Duration::ZERO);
                accounts.workload = Some(workload);
            })
        })
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// Charges a minute of elapsed time to each of `workloads`.
    fn exceeds_limit(workloads: &[Option<Workload>]) -> bool {
        let mut accounts = Watchdog::new().0.into_inner().unwrap();
        for &workload in workloads {
            accounts.workload = workload;
            accounts.charge_workload(Duration::from_secs(60));
        }
        accounts.find_exceeded_limit().is_some()
    }

    #[test]
    fn only_answer_time_counts_toward_limit() {
        assert!(exceeds_limit(&[None, Some(Workload::KnownMistakes), Some(Workload::Answer)]));
        assert!(!exceeds_limit(&[None, Some(Workload::KnownMistakes), Some(Workload::Reference)]));
    }

    #[test]
    fn slow_reference_raises_limit() {
        assert!(!exceeds_limit(&[Some(Workload::Reference), Some(Workload::Answer), Some(Workload::Answer)]));
    }
}
