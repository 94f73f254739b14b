//! "Did you mean".

/// Comparing every unknown name with every known one would be quadratic, so the search stops after
/// this many comparisons, by when there are far more suggestions than anyone reads.
const BUDGET: usize = 500_000;

/// Nobody mistypes a name longer than this, and comparing two is quadratic as well.
const LONGEST_NAME: usize = 100;

#[derive(Default)]
pub(crate) struct Suggester {
    spent: usize,
}

impl Suggester {
    /// The known name that `unknown` is most likely a misspelling of.
    pub fn closest<'a>(
        &mut self,
        unknown: &str,
        known: impl IntoIterator<Item = &'a str>,
    ) -> Option<&'a str> {
        if self.spent > BUDGET || unknown.len() > LONGEST_NAME {
            return None;
        }
        let wanted = unknown.to_lowercase();
        let most_edits = (wanted.chars().count() / 3).clamp(1, 3);
        let near = known.into_iter().filter_map(|name| {
            self.spent += 1;
            let could_be_near =
                name != unknown && name.len().abs_diff(unknown.len()) <= most_edits * 3;
            let edits =
                could_be_near.then(|| strsim::osa_distance(&wanted, &name.to_lowercase()))?;
            (edits <= most_edits).then_some((edits, name))
        });
        near.min().map(|(_, name)| name)
    }
}
