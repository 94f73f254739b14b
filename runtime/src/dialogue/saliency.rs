//! Picks one item of a line group, or one member of a node group.

use std::cmp::Reverse;

use super::Random;
use crate::{Line, Node};

/// The built-in ways to pick. Each passes over candidates that have a failing condition.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Saliency {
    /// The first in the script.
    First,
    /// The most complex; of equals, the first.
    Best,
    /// The least often picked; of equals, the most complex, and then the first.
    BestLeastRecent,
    /// The least often picked; of equals, the most complex, and then any at random.
    #[default]
    RandomBestLeastRecent,
}

/// A game's own way to pick.
///
/// ```
/// use yarnspool_runtime::{Candidate, Random, SaliencyStrategy};
///
/// /// Goes by `#weight:` tags and `weight:` headers.
/// struct Heaviest;
///
/// impl SaliencyStrategy for Heaviest {
///     fn pick(&self, candidates: &[Candidate<'_>], _: &mut Random) -> Option<usize> {
///         let weight = |it: &Candidate<'_>| it.content.metadata("weight")?.parse::<u32>().ok();
///         let open = candidates.iter().enumerate().filter(|(_, it)| it.failing == 0);
///         open.max_by_key(|(_, it)| weight(it)).map(|(index, _)| index)
///     }
/// }
/// # let mut dialogue = yarnspool_runtime::Dialogue::new(yarnspool_compiler::compile_text(
/// #     "title: Start\n---\n=> a #weight:1\n=> b #weight:5\n=> c\n===")?);
/// dialogue.set_saliency_strategy(Heaviest);
/// # dialogue.start("Start")?;
/// # dialogue.advance()?;
/// # assert!(matches!(dialogue.advance()?, Some(yarnspool_runtime::Event::Line(it)) if it.text() == "b"));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
pub trait SaliencyStrategy: Send + Sync {
    /// The index of the candidate to run, or `None` to skip the group. `has_any_content` asks too,
    /// so this must change nothing.
    fn pick(&self, candidates: &[Candidate<'_>], random: &mut Random) -> Option<usize>;

    /// Called for the candidate that is about to run. Its `views` are then counted for you.
    fn picked(&mut self, _candidate: &Candidate<'_>) {}
}

/// Something that a group could run.
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
pub struct Candidate<'a> {
    /// The line or node.
    pub content: Content<'a>,
    /// 1 for `once`, and for a condition 1 plus its `and`, `or` and `xor` operators, all summed.
    pub complexity: u32,
    /// How many of its conditions hold.
    pub passing: u32,
    /// How many do not.
    pub failing: u32,
    /// How often it has been picked, by strategies other than [`Saliency::First`] and [`Saliency::Best`].
    pub views: u32,
}

/// What a [`Candidate`] is.
#[derive(Clone, Copy, Debug)]
pub enum Content<'a> {
    /// An item of a line group.
    Line(Line<'a>),
    /// A member of a node group.
    Node(Node<'a>),
}

impl<'a> Content<'a> {
    /// The line's ID or the node's name.
    pub fn id(self) -> &'a str {
        match self {
            Self::Line(line) => line.id(),
            Self::Node(node) => node.name(),
        }
    }

    /// The value of a line's `#key:value` tag, or of a node's header.
    pub fn metadata(self, key: &str) -> Option<&'a str> {
        match self {
            Self::Line(line) => line.metadata(key),
            Self::Node(node) => node.header(key),
        }
    }
}

/// A candidate as the machine holds it.
#[derive(Clone, Copy)]
pub(super) struct Offer {
    pub is_node: bool,
    pub content: u32,
    pub complexity: u32,
    pub passing: u32,
    pub failing: u32,
    pub views: u32,
    pub views_variable: u32,
    /// The instruction that goes to it.
    pub entry: usize,
}

impl Saliency {
    pub(super) fn counts_views(self) -> bool {
        matches!(self, Self::BestLeastRecent | Self::RandomBestLeastRecent)
    }

    pub(super) fn pick(self, offers: &[Offer], random: &mut Random) -> Option<usize> {
        let rank = |offer: &Offer| {
            let views = if self.counts_views() { offer.views } else { 0 };
            (views, Reverse(if self == Self::First { 0 } else { offer.complexity }))
        };
        let open = offers.iter().enumerate().filter(|(_, offer)| offer.failing == 0);
        let best = open.clone().map(|(_, offer)| rank(offer)).min()?;
        let mut equals = open.filter(|(_, offer)| rank(offer) == best).map(|(index, _)| index);
        match self {
            Self::RandomBestLeastRecent => {
                equals.nth(random.below(equals.clone().count() as u64) as usize)
            }
            _ => equals.next(),
        }
    }
}

pub(super) enum Strategy {
    BuiltIn(Saliency),
    Custom(Box<dyn SaliencyStrategy>),
}
