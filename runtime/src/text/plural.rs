//! CLDR's plural categories, from ICU4X.

use std::fmt::Write;

use fixed_decimal::Decimal;
use icu_locale_core::LanguageIdentifier;
use icu_plurals::{PluralCategory, PluralOperands, PluralRuleType, PluralRules};

use super::number;
use crate::Locale;

/// The numbers are stored in templates.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Category {
    Zero = 0,
    One = 1,
    Two = 2,
    Few = 3,
    Many = 4,
    Other = 5,
}

impl Category {
    pub const ALL: [Self; 6] =
        [Self::Zero, Self::One, Self::Two, Self::Few, Self::Many, Self::Other];

    pub fn name(self) -> &'static str {
        match self {
            Self::Zero => "zero",
            Self::One => "one",
            Self::Two => "two",
            Self::Few => "few",
            Self::Many => "many",
            Self::Other => "other",
        }
    }

    pub fn from_name(name: &str) -> Option<Self> {
        Self::ALL.into_iter().find(|category| name.eq_ignore_ascii_case(category.name()))
    }
}

impl From<PluralCategory> for Category {
    fn from(category: PluralCategory) -> Self {
        match category {
            PluralCategory::Zero => Self::Zero,
            PluralCategory::One => Self::One,
            PluralCategory::Two => Self::Two,
            PluralCategory::Few => Self::Few,
            PluralCategory::Many => Self::Many,
            PluralCategory::Other => Self::Other,
        }
    }
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Counting {
    Cardinal,
    Ordinal,
}

/// Every rule for everyday counts has shown itself by this one.
const LIKELY_COUNT: u32 = 127;

/// The rules of one locale for one way of counting.
pub(super) struct Rules {
    locale: String,
    counting: Counting,
    rules: Option<PluralRules>,
    /// ICU4X interprets its rules on each call, and games mostly count small things.
    small: [Option<Category>; 1024],
    /// A bit for each category, once worked out.
    likely: Option<u8>,
}

impl Rules {
    fn new(locale: &str, counting: Counting) -> Self {
        let kind = match counting {
            Counting::Cardinal => PluralRuleType::Cardinal,
            Counting::Ordinal => PluralRuleType::Ordinal,
        };
        let load =
            |language: &LanguageIdentifier| PluralRules::try_new(language.into(), kind.into()).ok();
        // ICU4X does not fall back across scripts, so it finds no rules for the likes of `sr-Latn`.
        let full = Locale::parse_or_unknown(locale);
        let rules = load(full.language()).filter(|rules| rules.categories().nth(1).is_some());
        let rules = rules.or_else(|| load(&full.language().language.into()));
        Self { locale: locale.to_owned(), counting, rules, small: [None; _], likely: None }
    }

    #[inline(always)]
    pub fn of_whole(&mut self, whole: u32) -> Category {
        match self.small.get_mut(whole as usize) {
            Some(known) => *known.get_or_insert_with(|| apply(&self.rules, whole.into())),
            None => apply(&self.rules, whole.into()),
        }
    }

    /// `other`, and the categories of small counts. That leaves out the likes of French `many`,
    /// which is for millions.
    pub fn likely_categories(&mut self) -> impl Iterator<Item = Category> + use<> {
        let likely = self.likely.unwrap_or_else(|| {
            let counts = 0..=LIKELY_COUNT;
            counts.fold(1 << Category::Other as u8, |set, it| set | 1 << self.of_whole(it) as u8)
        });
        self.likely = Some(likely);
        Category::ALL.into_iter().filter(move |&category| likely & 1 << category as u8 != 0)
    }

    /// Goes by the digits that are shown, since rules look at the fraction. Those are written past
    /// the end of `scratch` and taken off again.
    #[inline(always)]
    pub fn of_number(&mut self, value: f32, scratch: &mut String) -> Category {
        match number::as_small_whole(value) {
            Some(whole) => self.of_whole(whole),
            None => self.of_digits(value, scratch),
        }
    }

    fn of_digits(&mut self, value: f32, scratch: &mut String) -> Category {
        if let Some(whole) = number::as_whole(value) {
            return self.of_whole(whole.unsigned_abs());
        }
        let start = scratch.len();
        let _ = write!(scratch, "{value}");
        let decimal = Decimal::try_from_str(scratch.get(start..).unwrap_or_default());
        scratch.truncate(start);
        decimal.map_or(Category::Other, |decimal| apply(&self.rules, (&decimal).into()))
    }
}

fn apply(rules: &Option<PluralRules>, operands: PluralOperands) -> Category {
    rules.as_ref().map_or(Category::Other, |rules| rules.category_for(operands).into())
}

/// The rules that have been needed so far. A game uses one or two locales at a time.
#[derive(Default)]
pub(super) struct Plurals(Vec<Rules>);

impl Plurals {
    #[inline(always)]
    pub fn rules(&mut self, locale: &str, counting: Counting) -> &mut Rules {
        // A code is a few bytes, which a loop compares sooner than a call to `memcmp` would.
        let is_wanted =
            |it: &Rules| it.counting == counting && it.locale.bytes().eq(locale.bytes());
        let index = self.0.iter().position(is_wanted).unwrap_or_else(|| self.add(locale, counting));
        #[allow(clippy::indexing_slicing, reason = "just found or pushed")]
        &mut self.0[index]
    }

    #[cold]
    fn add(&mut self, locale: &str, counting: Counting) -> usize {
        self.0.push(Rules::new(locale, counting));
        self.0.len() - 1
    }
}
