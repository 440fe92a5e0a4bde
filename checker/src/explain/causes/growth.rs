//! How the time grows with the size, from the times on a ladder of sizes.

use stress_locale::tr;

/// In seconds. A rung that takes less than this beyond the program's start is only noise.
pub(super) const MEASURABLE: f64 = 0.002;
/// The last two steps of the ladder must each show the same power, to within this much. The lower is the noisier.
const SLACK: [f64; 2] = [0.45, 0.3];
const POWERS: [&str; 4] = ["", "²", "³", "⁴"];
/// No power as high as this is met in practice, so such growth is given as a factor for each step.
const EXPONENTIAL: f64 = 6.0;

/// A size, and the seconds that it took beyond the program's start.
pub(super) type Timing = (u64, f64);

/// What the last three timings of a ladder show.
pub(super) struct Trend {
    timings: [Timing; 3],
    /// The power of the size that each of the two steps grows by.
    steps: [f64; 2],
}

impl Trend {
    pub(super) fn of(timings: &[Timing]) -> Option<Self> {
        let &[.., low, middle, high] = timings else { return None };
        Some(Self { timings: [low, middle, high], steps: [power(low, middle), power(middle, high)] })
    }

    /// Whether it follows a law, so that more timings would add nothing. Linear growth may only be the reading of
    /// the input, which hides a higher power at first.
    pub(super) fn is_clear(&self) -> bool {
        self.is_exponential() || self.exponent().is_some_and(|exponent| !exponent.is_empty())
    }

    fn is_exponential(&self) -> bool {
        self.steps.iter().all(|&step| step >= EXPONENTIAL)
    }

    fn exponent(&self) -> Option<&'static str> {
        let whole = self.steps[1].round();
        let fits = self.steps.iter().zip(SLACK).all(|(step, slack)| (step - whole).abs() <= slack);
        POWERS.get((whole as usize).checked_sub(1)?).copied().filter(|_| fits)
    }

    /// Says how the time grows, if that accounts for `time_limit` being broken at the size `top`.
    pub(super) fn describe(&self, measure: &str, top: u64, time_limit: f64) -> Option<String> {
        let [low, _, high] = self.timings;
        let factor = (high.1 / low.1).powf(1.0 / (high.0 - low.0) as f64);
        let expected = match self.is_exponential() {
            true => high.1 * factor.powf((top - high.0) as f64),
            false => high.1 * (top as f64 / high.0 as f64).powf(power(low, high)),
        };
        // Otherwise the smaller inputs lack whatever makes the failing one slow.
        let least_step = self.steps[0].min(self.steps[1]);
        if expected < time_limit / 3.0 || least_step < 0.5 {
            return None;
        }

        let is_a_name = !measure.contains(' ');
        let (n, gloss) = if is_a_name { (measure, String::new()) } else { ("n", tr!(", where n is {measure}")) };
        let growth = match self.exponent() {
            _ if self.is_exponential() => tr!("about {factor:.1}-fold each time that {n} goes up by one"),
            Some(exponent) => tr!("about as {n}{exponent}"),
            None if least_step > 1.0 + SLACK[1] => tr!("faster than {n}"),
            None => tr!("with {n}, by no clear law"),
        };
        let [low, middle, high] = self.timings.map(|(size, seconds)| tr!("{:.0} ms at {size}", seconds * 1e3));
        Some(tr!("The time grows {growth}{gloss}: {low}, {middle} and {high}. This input has {n} = {top}."))
    }
}

fn power(from: Timing, to: Timing) -> f64 {
    (to.1 / from.1).ln() / (to.0 as f64 / from.0 as f64).ln()
}
