//! The instructions that pick from a line group or node group.

use super::run::BAD_CODE;
use super::{Interpreter, OpenGroup, Scope};
use crate::dialogue::Random;
use crate::dialogue::error::{DialogueError, DialogueErrorKind as Kind};
use crate::dialogue::saliency::{Candidate, Content, Offer, Strategy};
use crate::{Damage, Table, limits};

impl Interpreter<'_> {
    pub(super) fn begin_offers(&mut self, asked_from: Option<usize>) -> Result<(), DialogueError> {
        if self.machine.groups.len() >= limits::NESTING {
            return Err(Kind::TooDeep.into());
        }
        let (first_offer, returns) = (self.machine.offers.len(), self.machine.returns.len());
        self.machine.groups.push(OpenGroup { first_offer, asked_from, returns });
        Ok(())
    }

    pub(super) fn offer(&mut self, content: u32, is_node: bool) -> Result<(), DialogueError> {
        let [(_, conditions), (_, complexity), (_, views_variable)] =
            [self.fetch()?, self.fetch()?, self.fetch()?];
        let mut passing = 0;
        for _ in 0..conditions {
            passing += u32::from(self.pop_bool()?);
        }
        let views = self.scope.count(self.table.variable_at(views_variable)?)? as u32;
        let (failing, entry) = (conditions - passing, self.machine.next);
        let offer =
            Offer { is_node, content, complexity, passing, failing, views, views_variable, entry };
        self.machine.offers.push(offer);
        self.machine.next += 1;
        Ok(())
    }

    pub(super) fn has_content(&mut self) -> Result<(), DialogueError> {
        let name = self.pop_string()?;
        match self.table.node(&name) {
            Some(group) if group.is_group() => {
                self.spend(0)?;
                self.begin_offers(Some(self.machine.next))?;
                // Past the group's own `BeginOffers`.
                self.machine.next = group.code().start + 1;
            }
            other => self.push(other.is_some()),
        }
        Ok(())
    }

    pub(super) fn has_custom_strategy(&self) -> bool {
        matches!(self.scope.world().strategy, Strategy::Custom(_))
    }

    pub(super) fn select(&mut self) -> Result<(), DialogueError> {
        let OpenGroup { first_offer, asked_from, .. } =
            self.machine.groups.pop().ok_or(BAD_CODE)?;
        let offers = self.machine.offers.get(first_offer..).ok_or(BAD_CODE)?;
        let mut random = self.machine.random.clone();
        let picked = pick(&self.scope.world().strategy, offers, self.table, &mut random)?;
        self.machine.offers.truncate(first_offer);

        if let Some(resume) = asked_from {
            self.machine.next = resume;
            self.push(picked.is_some());
            return Ok(());
        }
        self.machine.random = random;
        picked.map_or(Ok(()), |offer| self.commit(offer))
    }

    fn commit(&mut self, offer: Offer) -> Result<(), DialogueError> {
        if let Scope::Live(world) = &mut self.scope
            && let Strategy::Custom(strategy) = &mut world.strategy
        {
            strategy.picked(&candidate(&offer, self.table)?);
        }
        if !matches!(self.scope.world().strategy, Strategy::BuiltIn(it) if !it.counts_views()) {
            self.scope.increment(self.table.variable_at(offer.views_variable)?)?;
        }
        // The only way back in the code but for entering a node, so only a damaged table loops here.
        self.spend(0)?;
        self.machine.next = offer.entry;
        Ok(())
    }
}

fn pick(
    strategy: &Strategy,
    offers: &[Offer],
    table: &Table,
    random: &mut Random,
) -> Result<Option<Offer>, DialogueError> {
    let index = match strategy {
        Strategy::BuiltIn(saliency) => saliency.pick(offers, random),
        Strategy::Custom(strategy) => {
            let candidates = offers.iter().map(|offer| candidate(offer, table));
            strategy.pick(&candidates.collect::<Result<Vec<_>, _>>()?, random)
        }
    };
    index.map(|index| offers.get(index).copied().ok_or_else(|| Kind::NotOffered.into())).transpose()
}

fn candidate<'a>(offer: &Offer, table: &'a Table) -> Result<Candidate<'a>, Damage> {
    let Offer { complexity, passing, failing, views, .. } = *offer;
    let content = match offer.is_node {
        true => Content::Node(table.node_at(offer.content)?),
        false => Content::Line(table.line_at(offer.content)?),
    };
    Ok(Candidate { content, complexity, passing, failing, views })
}
