//! Times pairs of work, for criterion or for the table of ratios.

use std::fmt;
use std::process::ExitCode;
use std::time::{Duration, Instant};

use criterion::{Criterion, Throughput};

/// Each side of a ratio is sampled for about this long.
const SAMPLING: Duration = Duration::from_secs(2);

/// Long enough that a turn is not mostly refilling the caches that the other side's turn took.
const TURN: Duration = Duration::from_millis(100);

/// What a ratio should be.
#[derive(Clone, Copy)]
pub enum Target {
    /// The other side takes at least this many times as long as ours.
    Faster(f64),
    /// Ours is at most this many times the other side.
    AtMost(f64),
}

/// One side of a ratio.
pub struct Work<'a> {
    name: &'a str,
    units: usize,
    run: Box<dyn FnMut() + 'a>,
}

impl<'a> Work<'a> {
    /// Each call of `run` does `units` of whatever is being timed, such as lines.
    pub fn new(name: &'a str, units: usize, run: impl FnMut() + 'a) -> Self {
        Self { name, units, run: Box::new(run) }
    }

    /// Adds the seconds per unit of each call in one turn.
    fn take_turn(&mut self, samples: &mut Vec<f64>) {
        let turn = Instant::now();
        while turn.elapsed() < TURN {
            let start = Instant::now();
            (self.run)();
            samples.push(start.elapsed().as_secs_f64() / self.units as f64);
        }
    }

    fn seconds_in(&self, samples: &[f64]) -> f64 {
        samples.iter().sum::<f64>() * self.units as f64
    }
}

/// A measurement with its unit.
#[derive(Clone, Copy)]
pub enum Amount {
    Seconds(f64),
    Bytes(u64),
}

impl Amount {
    fn value(self) -> f64 {
        match self {
            Self::Seconds(seconds) => seconds,
            Self::Bytes(bytes) => bytes as f64,
        }
    }
}

impl fmt::Display for Amount {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        let units: &[_] = match self {
            Self::Seconds(_) => &[(1.0, "s"), (1e-3, "ms"), (1e-6, "µs"), (1e-9, "ns")],
            Self::Bytes(_) => &[(1e9, "GB"), (1e6, "MB"), (1e3, "kB"), (1.0, "B")],
        };
        let (scale, unit) =
            units.iter().find(|(scale, _)| self.value() >= *scale).unwrap_or(&units[3]);
        write!(formatter, "{} {unit}", three_digits(self.value() / scale))
    }
}

fn three_digits(value: f64) -> String {
    format!("{value:.*}", usize::from(value < 100.0) + usize::from(value < 10.0))
}

/// Where the suites send their work.
pub struct Bench {
    /// `None` when printing ratios.
    criterion: Option<Criterion>,
    suite: &'static str,
    short: usize,
}

impl Bench {
    /// Measures each side with criterion, which reads the command line.
    pub fn criterion() -> Self {
        let criterion = Criterion::default().sample_size(10).warm_up_time(Duration::from_secs(1));
        let criterion = criterion.measurement_time(SAMPLING).configure_from_args();
        Self { criterion: Some(criterion), suite: "", short: 0 }
    }

    /// Prints a Markdown table.
    pub fn ratios() -> Self {
        println!("| Work | Ours | Against | Ratio | Target | |\n|---|---|---|---|---|---|");
        Self { criterion: None, suite: "", short: 0 }
    }

    /// Runs one suite.
    pub fn suite(&mut self, name: &'static str, run: fn(&mut Self)) {
        self.suite = name;
        run(self);
    }

    /// Fails if any ratio was short.
    pub fn finish(self) -> ExitCode {
        match self.criterion {
            Some(criterion) => criterion.final_summary(),
            None => println!("\n{} short of the target.", self.short),
        }
        ExitCode::from(u8::from(self.short > 0))
    }

    /// Whether to do the runs that are too slow for criterion to repeat.
    pub(crate) fn wants_ratios(&self) -> bool {
        self.criterion.is_none()
    }

    /// Times the two in turns, so that a noisy moment falls on both, and compares the medians.
    pub(crate) fn compare<'a>(
        &mut self,
        label: &str,
        target: Target,
        mut ours: Work<'a>,
        mut other: Work<'a>,
    ) {
        if let Some(criterion) = &mut self.criterion {
            let mut group = criterion.benchmark_group(format!("{}/{label}", self.suite));
            for mut work in [ours, other] {
                group.throughput(Throughput::Elements(work.units as u64));
                group.bench_function(work.name, |bencher| bencher.iter(&mut work.run));
            }
            return group.finish();
        }
        let (mut our_samples, mut other_samples) = (Vec::new(), Vec::new());
        for _ in 0..SAMPLING.as_millis() / TURN.as_millis() {
            for (work, samples) in [(&mut ours, &mut our_samples), (&mut other, &mut other_samples)]
            {
                if work.seconds_in(samples) < SAMPLING.as_secs_f64() * 3.0 {
                    work.take_turn(samples);
                }
            }
        }
        let [our_time, other_time] = [our_samples, other_samples].map(|mut samples| {
            samples.sort_by(f64::total_cmp);
            Amount::Seconds(samples[samples.len() / 2])
        });
        self.record(label, target, our_time, (other.name, other_time));
    }

    /// A row for amounts that were measured some other way.
    pub(crate) fn record(
        &mut self,
        label: &str,
        target: Target,
        ours: Amount,
        (name, other): (&str, Amount),
    ) {
        if !self.wants_ratios() {
            return;
        }
        let (ratio, wanted, is_met) = match target {
            Target::Faster(least) => {
                let ratio = other.value() / ours.value();
                (
                    format!("{}× faster", three_digits(ratio)),
                    format!("at least {least}×"),
                    ratio >= least,
                )
            }
            Target::AtMost(most) => {
                let ratio = ours.value() / other.value();
                (format!("{}×", three_digits(ratio)), format!("at most {most}×"), ratio <= most)
            }
        };
        self.short += usize::from(!is_met);
        println!(
            "| {label} | {ours} | {name}, {other} | {ratio} | {wanted} | {} |",
            if is_met { "met" } else { "SHORT" }
        );
    }
}
