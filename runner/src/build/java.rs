//! Java: `javac` under the name that it wants, then a JVM for each run or the host in `hosts/StressHost.java`.

use super::Commands;
use super::job::{Job, plus};
use crate::Error;
use crate::source::JavaNames;

const HOST: [(&str, &str); 2] = [
    ("StressHost.java", include_str!("../../hosts/StressHost.java")),
    ("StressLoader.java", include_str!("../../hosts/StressLoader.java")),
];

pub(super) fn build(job: &Job) -> Result<Commands, Error> {
    let names = JavaNames::of(&job.source.text);
    let classes = job.compile_cached(job.compiler()?, &[(&names.file, &job.source.text)])?;
    let Some(main_class) = names.main_class else {
        let message = "no class has a `public static void main(String[] args)`".to_owned();
        return Err(Error::Compile { path: job.source.path.clone(), message });
    };
    let java = plus(&job.run_command(&classes)?, ["-cp"]);
    let warm = if job.recipe.cold {
        None
    } else {
        let host = job.compile_cached(job.compiler()?, &HOST)?;
        Some(plus(&java, [host.as_os_str(), "StressHost".as_ref(), classes.as_os_str(), main_class.as_ref()]))
    };
    Ok(Commands { cold: plus(&java, [classes.as_os_str(), main_class.as_ref()]), warm, ..Commands::default() })
}
