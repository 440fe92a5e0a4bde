//! How the time grows with the size, from the times on a ladder of sizes.

/// In seconds. A rung that takes less than this beyond the program's start is only noise.
pub(super) const MEASURABLE: f64 = 0.002;
/// The last two steps of the ladder must each show the same power, to within this much. The lower is the noisier.
const SLACK: [f64; 2] = [0.45, 0.3];
const POWERS: [&str; 4] = ["", "²", "³", "⁴"];
/// No power as high as this is met in practice, so such growth is given as a factor for each step.
const EXPONENTIAL: f64 = 6.0;

/// A size, and the seconds that it took beyond the program's start.
pub(super) type Timing = (u64, f64);

/// Says how the last three `timings` grow, if that accounts for `time_limit` being broken at the size `top`.
pub(super) fn describe(timings: &[Timing], measure: &str, top: u64, time_limit: f64) -> Option<String> {
    let &[.., low, middle, high] = timings else { return None };
    let power = |from: Timing, to: Timing| (to.1 / from.1).ln() / (to.0 as f64 / from.0 as f64).ln();
    let (steps, overall) = ([power(low, middle), power(middle, high)], power(low, high));
    let factor = (high.1 / low.1).powf(1.0 / (high.0 - low.0) as f64);
    let is_exponential = steps.iter().all(|&step| step >= EXPONENTIAL);
    let expected = match is_exponential {
        true => high.1 * factor.powf((top - high.0) as f64),
        false => high.1 * (top as f64 / high.0 as f64).powf(overall),
    };
    // Otherwise the smaller inputs lack whatever makes the failing one slow.
    if expected < time_limit / 3.0 || steps.iter().any(|&step| step < 0.5) {
        return None;
    }

    let is_a_name = !measure.contains(' ');
    let (n, gloss) = if is_a_name { (measure, String::new()) } else { ("n", format!(", where n is {measure}")) };
    let whole = overall.round();
    let exponent =
        POWERS.get(whole as usize - 1).filter(|_| (0..2).all(|step| (steps[step] - whole).abs() <= SLACK[step]));
    let growth = match exponent {
        _ if is_exponential => format!("The time grows about {factor:.1}-fold each time that {n} goes up by one"),
        Some(exponent) => format!("The time grows about as {n}{exponent}"),
        None => format!("The time grows with {n}"),
    };
    let [low, middle, high] = [low, middle, high].map(|(size, seconds)| format!("{:.0} ms at {size}", seconds * 1e3));
    Some(format!("{growth}{gloss}: {low}, {middle} and {high}. This input has {n} = {top}."))
}

#[cfg(test)]
mod tests {
    use super::describe;

    fn growth(sizes: [u64; 3], seconds: [f64; 3], top: u64) -> Option<String> {
        let timings: Vec<_> = sizes.into_iter().zip(seconds).collect();
        describe(&timings, "N", top, 2.0).map(|sentence| sentence.split(':').next().unwrap().to_owned())
    }

    #[test]
    fn a_law_is_named_only_where_the_times_follow_it() {
        let doubling = [1000, 2000, 4000];
        assert_eq!(growth(doubling, [0.02, 0.09, 0.33], 16_000).unwrap(), "The time grows about as N²");
        assert_eq!(growth(doubling, [0.1, 0.21, 0.45], 32_000).unwrap(), "The time grows about as N");
        assert_eq!(growth(doubling, [0.02, 0.04, 0.33], 16_000).unwrap(), "The time grows with N");
        let exponential = growth([20, 22, 24], [0.02, 0.08, 0.32], 30).unwrap();
        assert_eq!(exponential, "The time grows about 2.0-fold each time that N goes up by one");
    }

    #[test]
    fn times_that_would_not_reach_the_limit_explain_nothing() {
        assert_eq!(growth([1000, 2000, 4000], [0.01, 0.02, 0.04], 8000), None);
        assert_eq!(growth([1000, 2000, 4000], [0.9, 0.9, 0.9], 8000), None);
    }
}
