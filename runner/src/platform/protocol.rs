//! What passes between `stress` and whatever starts each run: the supervisor or a warm host.
//! The programs in `hosts/` hold the other half, and docs/architecture.md describes it.

use std::io::{self, Read, Write};

/// The bits of a reply's last word.
const SPENT: i64 = 1;
const DECLINED: i64 = 2;
const SHARED_PROCESS: i64 = 4;
const MADE_NO_FILE: i64 = 8;

/// What a request asks for.
#[derive(Clone, Copy)]
pub(crate) enum Order {
    Plain,
    /// This takes the place of the last argument.
    Seeded(u32),
    /// A run that shares no process with another. Only Python's forking host takes it.
    Afresh,
}

pub(super) fn write_request(mut pipe: impl Write, order: Order) -> io::Result<()> {
    let word = match order {
        Order::Seeded(seed) => seed.into(),
        Order::Plain => -1_i64,
        Order::Afresh => -2,
    };
    pipe.write_all(&word.to_ne_bytes())
}

#[cfg(unix)]
pub(super) fn read_request(mut pipe: impl Read) -> io::Result<Option<u32>> {
    let mut word = [0; 8];
    pipe.read_exact(&mut word)?;
    Ok(i64::from_ne_bytes(word).try_into().ok())
}

#[derive(Clone, Copy, Default)]
pub(super) struct HostReply {
    /// A wait status, or minus the error that kept the program from starting. In the greeting, the id
    /// of the process whose children are the runs, or 0 if the host runs them in itself.
    pub(super) status: i64,
    pub(super) micros: i64,
    pub(super) peak_kb: i64,
    /// The run left something behind, so the supervisor must be replaced.
    pub(super) spent: bool,
    /// The run was given up. Unless it is spent, the host will make it in another way when asked again.
    pub(super) declined: bool,
    /// The run was made in a process that makes others too.
    pub(super) shared_process: bool,
    /// The run is known to have left the folder as it was.
    pub(super) made_no_file: bool,
}

impl HostReply {
    #[cfg(unix)]
    pub(super) fn write(self, mut pipe: impl Write) -> io::Result<()> {
        let flags = if self.spent { SPENT } else { 0 };
        pipe.write_all([self.status, self.micros, self.peak_kb, flags].map(i64::to_ne_bytes).as_flattened())
    }

    pub(super) fn read(mut pipe: impl Read) -> io::Result<Self> {
        let mut words = [[0; 8]; 4];
        pipe.read_exact(words.as_flattened_mut())?;
        let [status, micros, peak_kb, flags] = words.map(i64::from_ne_bytes);
        let [spent, declined, shared_process, made_no_file] =
            [SPENT, DECLINED, SHARED_PROCESS, MADE_NO_FILE].map(|it| flags & it != 0);
        Ok(Self { status, micros, peak_kb, spent, declined, shared_process, made_no_file })
    }
}
