//! A judge's stack, on the systems where the executable and not its parent decides how large that is.

use std::ffi::OsString;
use std::fs;
use std::path::Path;

use stress_locale::tr;

use super::LARGEST_STACK;
use super::job::{BuildJob, Words};
use crate::Error;
use crate::api::limits::MB;
use crate::cache::CacheKey;
use crate::platform::IS_WINDOWS;

/// Apple's linker refuses more.
const LARGEST_ON_MACOS: u64 = 512 * MB;

/// macOS lets a parent give no more than 64 MB, but a linker can ask for more.
pub(super) fn linker_flag(job: &BuildJob) -> Option<OsString> {
    let bytes = job.quota.memory.min(LARGEST_ON_MACOS).next_multiple_of(MB);
    cfg!(target_os = "macos").then(|| format!("-Wl,-stack_size,{bytes:#x}").into())
}

/// A command for a program that has just been built, with a stack as large as its memory limit.
pub(super) fn with_full_stack(job: &BuildJob, command: Words) -> Result<Words, Error> {
    with_stack(job, command, job.quota.memory.min(LARGEST_STACK))
}

/// On Windows, the command starts a copy of its executable that asks for this many bytes.
pub(super) fn with_stack(job: &BuildJob, mut command: Words, bytes: u64) -> Result<Words, Error> {
    let original = Path::new(&command[0]);
    let Some(name) = original.file_name().filter(|_| IS_WINDOWS) else { return Ok(command) };
    let key = CacheKey::default().with(command[0].as_encoded_bytes()).with_stamp_of(original).with(bytes.to_le_bytes());
    let folder = job.cached(key, |entry| {
        let mut image = fs::read(original).map_err(Error::io(tr("read"), original))?;
        match reserve_stack(&mut image, bytes) {
            Some(()) => fs::write(entry.join(name), image).map_err(|cause| job.toolbox.cache.trouble(cause)),
            None => Ok(()),
        }
    })?;
    // A batch file has no stack to set.
    if let Some(copy) = Some(folder.join(name)).filter(|copy| copy.exists()) {
        command[0] = copy.into();
    }
    Ok(command)
}

/// Sets `SizeOfStackReserve` in a Windows executable. `None` for any other file.
fn reserve_stack(image: &mut [u8], bytes: u64) -> Option<()> {
    const HEADER_POINTER: usize = 0x3C;
    const OPTIONAL_HEADER: usize = 24;
    const STACK_RESERVE: usize = OPTIONAL_HEADER + 72;
    let start = u32::from_le_bytes(*image.get(HEADER_POINTER..)?.first_chunk()?) as usize;
    let header = image.get_mut(start..).filter(|header| header.starts_with(b"PE\0\0"))?;
    let is_64_bit = header.get(OPTIONAL_HEADER..)?.starts_with(&[0x0B, 0x02]);
    let width = if is_64_bit { 8 } else { 4 };
    header.get_mut(STACK_RESERVE..STACK_RESERVE + width)?.copy_from_slice(&bytes.to_le_bytes()[..width]);
    Some(())
}
