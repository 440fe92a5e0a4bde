//! A helper's runs, kept on disk, so that a search after an edit to the solution need not make them again.

mod log;
#[cfg(test)]
mod tests;

use std::path::Path;
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};
use std::time::{Duration, Instant};
use std::{env, fs, io};

use log::Log;

use crate::api::limits::MB;
use crate::api::run::Cost;
use crate::cache::{Cache, CacheKey};
use crate::trust::{self, SpotChecks};
use crate::{Ending, Output, Request, Run, RunMode};

const USUAL_CAP_MB: u64 = 256;
/// One program may fill only this fraction of the cap, which leaves room for the other helpers of its search.
const SHARES: u64 = 8;

pub(crate) struct KeptRuns {
    log: Log,
    spot_checks: SpotChecks,
    is_forgotten: AtomicBool,
}

impl KeptRuns {
    /// `None` if nothing is to be kept, or cannot be. A search is only slower for that.
    pub(crate) fn open(identity: CacheKey) -> Option<Self> {
        let cap_mb = env::var("STRESS_KEPT_MB").ok().and_then(|text| text.trim().parse().ok());
        Self::open_in(&Cache::locate().runs_folder(), identity, cap_mb.unwrap_or(USUAL_CAP_MB).saturating_mul(MB))
    }

    fn open_in(folder: &Path, identity: CacheKey, cap: u64) -> Option<Self> {
        if cap == 0 {
            return None;
        }
        fs::create_dir_all(folder).ok()?;
        let log = Log::open(&folder.join(identity.into_name()), cap / SHARES).ok()?;
        log::prune(folder, cap, cap / SHARES);
        Some(Self { log, spot_checks: SpotChecks::default(), is_forgotten: AtomicBool::new(false) })
    }

    /// The kept run for a request, or else a new one. Some kept runs are made again, to see that they still hold.
    pub(crate) fn run(&self, request: &Request, run_anew: impl FnOnce() -> io::Result<Run>) -> io::Result<Run> {
        // A cold run settles a verdict, so it must be new. The steps of shrinking are not worth keeping.
        let is_kept =
            request.mode == RunMode::Normal || (request.mode == RunMode::Quick && request.time_limit.is_some());
        if !is_kept || request.script.is_some() || request.trial.is_some() || self.is_forgotten.load(Relaxed) {
            return run_anew();
        }
        let files = request.files.into_iter().flatten();
        let key =
            files.fold(CacheKey::default().with(request.stdin).with(format!("{:?}", request.seed)), CacheKey::with);
        let key = key.into_bytes();
        let is_in_time = |run: &Run| request.time_limit.is_none_or(|limit| run.cost.time <= limit / 2);
        let Some(kept) = self.log.get(key).as_deref().and_then(decode).filter(is_in_time) else {
            let run = run_anew()?;
            encode(&run).into_iter().for_each(|record| self.log.add(key, &record));
            return Ok(run);
        };
        if !self.spot_checks.is_due(0) {
            tracing::debug!(ending = ?kept.ending, "used a kept run");
            return Ok(kept);
        }
        let started = Instant::now();
        let run = run_anew()?;
        self.spot_checks.note_check(started);
        if !run.agrees_with(&kept) {
            self.forget();
        }
        Ok(run)
    }

    /// Drops all that is kept, and keeps no more.
    pub(crate) fn forget(&self) {
        self.is_forgotten.store(true, Relaxed);
        self.log.clear();
    }
}

/// Five words, then both outputs. `None` for a run that might go otherwise next time, or that printed too much.
fn encode(run: &Run) -> Option<Vec<u8>> {
    let Ending::Exited(status) = run.ending else { return None };
    if run.differing_run.is_some() || run.stdout.is_large() || trust::is_near_a_limit(run.cost) {
        return None;
    }
    let stdout = run.stdout.read(MB).ok()?;
    let Cost { time, time_share, memory, .. } = run.cost;
    let words = [status as u64, time.as_micros() as u64, time_share.to_bits(), memory, stdout.len() as u64];
    Some([words.map(u64::to_le_bytes).as_flattened(), &stdout, run.stderr.as_bytes()].concat())
}

fn decode(record: &[u8]) -> Option<Run> {
    let (words, outputs) = record.split_at_checked(5 * 8)?;
    let words: [[u8; 8]; 5] = words.as_chunks().0.try_into().ok()?;
    let [status, micros, time_share, memory, printed] = words.map(u64::from_le_bytes);
    let (stdout, stderr) = outputs.split_at_checked(printed as usize)?;
    let time = Duration::from_micros(micros);
    Some(Run {
        ending: Ending::Exited(status as i32),
        stdout: Output::from(stdout.to_vec()),
        stderr: String::from_utf8_lossy(stderr).into_owned(),
        draws: Vec::new(),
        differing_run: None,
        notes: Default::default(),
        read_stdin: true,
        // As with a warm run, a failure is then repeated in a new process.
        cost: Cost { time, time_share: f64::from_bits(time_share), memory, was_warm: true, ..Cost::default() },
    })
}
