//! Matches closing tags with opening ones, which may overlap.

use std::ops::Range;

use super::Parser;
use crate::limits;
use crate::text::problem::MarkupErrorKind as Kind;
use crate::text::tag::{Form, Tag};
use crate::text::template::{Op, OpKind};

pub(super) struct OpenTag {
    name: Range<usize>,
    whole: Range<usize>,
    attribute: u32,
    trims: bool,
    /// Closed for now, so that a tag around it could close.
    is_suspended: bool,
}

impl Parser<'_> {
    #[inline(always)]
    pub(super) fn open(&mut self, tag: &Tag) {
        if self.out.open.len() == limits::NESTING {
            self.report(Kind::TooDeep.at(tag.whole.clone()));
            self.saw_malformed_tag = true;
            self.at = self.source.len();
            return;
        }
        self.reopen_suspended();

        self.push_name(OpKind::Open, &tag.name);
        let is_processed =
            self.options.processors.is_some_and(|it| it.handles(self.slice(&tag.name)));
        let has_properties = tag.form == Form::SelfClosing || !self.out.properties.is_empty();
        let trims = has_properties && self.attribute_properties(tag) && !is_processed;
        let attribute = self.attributes;
        self.attributes += 1;
        if tag.form == Form::SelfClosing {
            self.push(Op::new(OpKind::Close, attribute, trims.into()));
        } else {
            let (name, whole) = (tag.name.clone(), tag.whole.clone());
            self.out.open.push(OpenTag { name, whole, attribute, trims, is_suspended: false });
        }
    }

    #[inline(always)]
    pub(super) fn close(&mut self, tag: &Tag) {
        // Names are short, so a loop compares them sooner than a call to `memcmp` would.
        let is_partner = |open: &OpenTag| self.bytes(&open.name).iter().eq(self.bytes(&tag.name));
        match self.out.open.iter().rposition(is_partner) {
            Some(depth) => self.close_at(depth),
            None if self.saw_malformed_tag => {}
            None => self.report(Kind::NotOpen.at(tag.whole.clone())),
        }
    }

    pub(super) fn close_all(&mut self) {
        for depth in (0..self.out.open.len()).rev() {
            self.close_at(depth);
        }
    }

    #[inline(always)]
    fn close_at(&mut self, depth: usize) {
        self.suspend_down_to(depth + 1);
        let open = &mut self.out.open;
        let closed = if depth + 1 == open.len() { open.pop() } else { Some(open.remove(depth)) };
        let Some(OpenTag { attribute, trims, is_suspended, .. }) = closed else { return };
        if !is_suspended {
            self.push(Op::new(OpKind::Close, attribute, trims.into()));
        }
    }

    /// Without processors an attribute is just two positions, and nothing needs suspending.
    #[inline]
    pub(super) fn suspend_down_to(&mut self, depth: usize) {
        if self.options.processors.is_some() {
            self.flush();
            let inner = self.out.open.iter_mut().skip(depth).rev();
            for tag in inner.filter(|tag| !tag.is_suspended) {
                tag.is_suspended = true;
                self.out.ops.push(Op::new(OpKind::Close, tag.attribute, 0));
            }
        }
    }

    #[inline]
    pub(super) fn reopen_suspended(&mut self) {
        if self.options.processors.is_some() {
            for tag in self.out.open.iter_mut().filter(|tag| tag.is_suspended) {
                tag.is_suspended = false;
                self.out.ops.push(Op::new(OpKind::Reopen, tag.attribute, 0));
            }
        }
    }

    pub(super) fn report_unclosed(&mut self) {
        self.out.open.reverse();
        while let Some(tag) = self.out.open.pop().filter(|_| !self.saw_malformed_tag) {
            self.report(Kind::Unclosed.at(tag.whole));
        }
    }
}
