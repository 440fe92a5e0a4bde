//! The language of messages, and `--help` in that language, with the usual options before the rare ones.

use std::ffi::OsString;

use clap::error::{ContextKind, ErrorKind};
use clap::{Arg, ArgAction, Command};
use stress_locale::{Locale, tr, untranslated};

const USUAL_COMMANDS: [(&str, &str); 4] = [
    ("stress ui", untranslated("open a page to paste into")),
    ("stress sol.py brute.py --statement page.txt", untranslated("find a counterexample")),
    ("stress why sol.py brute.py --statement page.txt", untranslated("be told the line and a fix")),
    ("stress test sol.py", untranslated("run the samples")),
];
const MORE_EXAMPLES: &str = "  stress Solution.java -p programmers/42885
  stress --problem bread --solution main.py
  stress sol.cpp brute.py --spec 'n: 1..2e5; a[n]: -1e9..1e9'
  stress sol.cpp brute.py gen.py
  stress library add && stress Main.java -p 1753";
/// Each heading with its options, in order. An option that is not here is a usual one.
const GROUPS: [(&str, &str); 6] = [
    (untranslated("Other sources of inputs"), "samples generator generator_args validator"),
    (untranslated("Judging"), "time_limit memory_limit compare tolerance ignore_case unordered checker interactor"),
    (untranslated("Programs"), "solver language function sanitize include helper_time_limit cold"),
    (untranslated("Search"), "from max_size shape shard generated_only"),
    (untranslated("Counterexamples"), "no_shrink shrink_time no_save no_causes corpus name"),
    (untranslated("General"), "jobs json locale help version"),
];

/// Adopts `--locale`, or the system's, and gives the other words. Help and refusals need it before any parsing.
pub(crate) fn adopt_locale(mut words: Vec<OsString>) -> Vec<OsString> {
    let options = words.iter().take_while(|word| *word != "--").count();
    let chosen = (1..options).find_map(|place| match words[place].to_str()? {
        "--locale" => Some((place..place + 2, Locale::named(words.get(place + 1)?.to_str()?)?)),
        word => Some((place..place + 1, Locale::named(word.strip_prefix("--locale=")?)?)),
    });
    chosen.as_ref().map_or_else(Locale::of_the_system, |(_, locale)| *locale).adopt();
    words.drain(chosen.map_or(0..0, |(places, _)| places));
    words
}

pub(super) fn worded(command: Command) -> Command {
    let usual: String = USUAL_COMMANDS.iter().map(|(line, purpose)| format!("\n  {line:49}{}", tr(purpose))).collect();
    let statuses =
        tr("Exit status: 0 passed, 1 failed, 2 trouble, 3 differs on an input that may be illegal, 130 Ctrl-C.");
    let version = Arg::new("version")
        .short('V')
        .long("version")
        .action(ArgAction::Version)
        .help(untranslated("Print the version"));
    let command = command.disable_version_flag(true).arg(version).mut_subcommands(translated);
    translated(command)
        .before_help(format!("{}{usual}", tr("The usual commands:")))
        .after_help(format!("{}\n{MORE_EXAMPLES}\n\n{statuses}", tr("More examples:")))
}

fn translated(command: Command) -> Command {
    let locale =
        Arg::new("locale").long("locale").value_name("en|ko").value_parser(["en", "ko"]).hide_possible_values(true);
    let locale = locale.help(untranslated("The language of messages [default: the system's]"));
    let help = Arg::new("help").short('h').long("help").action(ArgAction::Help).help(untranslated("Print help"));
    let about = command.get_about().map(|about| tr(&about.to_string()).to_owned()).unwrap_or_default();
    let header = *command.get_styles().get_header();
    let template = format!(
        "{{before-help}}{{about-with-newline}}\n{header}{}{header:#} {{usage}}\n\n{{all-args}}{{after-help}}",
        tr("Usage:")
    );
    let mut command = command.about(about).help_template(template).subcommand_help_heading(tr("Commands"));
    command = command
        .disable_help_flag(true)
        .args([locale, help])
        .mut_subcommands(|it| if it.is_disable_help_flag_set() { it } else { translated(it) });
    // Headings come in the order of their first options, and an option that is changed goes to the end.
    let group = |id: &str| GROUPS.iter().position(|(_, ids)| ids.split(' ').any(|known| known == id));
    let mut options: Vec<_> = command
        .get_arguments()
        .map(|it| (group(it.get_id().as_str()).filter(|_| !it.is_positional()), it.get_id().clone()))
        .collect();
    options.sort_by_key(|(group, _)| *group);
    options.into_iter().fold(command, |command, (group, id)| {
        command.mut_arg(id, |option| {
            let heading = if option.is_positional() {
                tr("Arguments")
            } else {
                group.map_or(tr("Usual options"), |it| tr(GROUPS[it].0))
            };
            let help = option.get_help().map(|help| tr(&help.to_string()).to_owned()).unwrap_or_default();
            let is_korean = Locale::in_use() == Locale::Korean && option.get_action().takes_values();
            let option = option.help_heading(heading).help(help);
            // Korean help texts name these themselves, since clap's words for them are English.
            if is_korean { option.hide_default_value(true).hide_possible_values(true) } else { option }
        })
    })
}

/// clap words its own refusals in English alone.
pub(crate) fn worded_refusal(refusal: &clap::Error) -> String {
    let part = |kind| refusal.get(kind).map(ToString::to_string).unwrap_or_default();
    let (option, value) = (part(ContextKind::InvalidArg), part(ContextKind::InvalidValue));
    let cause = std::error::Error::source(refusal).map_or_else(|| part(ContextKind::ValidValue), ToString::to_string);
    let message = match refusal.kind() {
        _ if Locale::in_use() == Locale::English || refusal.context().next().is_none() => {
            return refusal.render().to_string();
        }
        ErrorKind::UnknownArgument => tr!("unexpected argument {option}"),
        ErrorKind::InvalidSubcommand => tr!("there is no command {}", part(ContextKind::InvalidSubcommand)),
        ErrorKind::ArgumentConflict => tr!("{option} cannot be used with {}", part(ContextKind::PriorArg)),
        ErrorKind::MissingRequiredArgument => tr!("{option} is missing"),
        _ if value.is_empty() => tr!("{option} needs a value"),
        _ => tr!("{value} is no value for {option}: {cause}"),
    };
    let suggested = part(ContextKind::SuggestedArg) + &part(ContextKind::SuggestedSubcommand);
    format!(
        "{message}\n{}",
        if suggested.is_empty() { tr("See `stress --help`.").to_owned() } else { tr!("did you mean `{suggested}`?") }
    )
}
