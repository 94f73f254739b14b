//! Takes a line from whatever form it is in to finished text.

use super::expand::{Expansion, Fillers, Piece};
use super::marked::{MarkedString, MarkedText};
use super::parser::{Options, Parsed};
use super::plural::Plurals;
use super::problem::TextProblem;
use super::process::{MarkerProcessor, Processing, ProcessorTaken, Processors, Progress};
use super::render::{NoProcessors, Renderer};
use super::template::TemplateRef;
use super::{CHARACTER, nfc};
use crate::Value;

/// The first paste can put a value in a tag's name, which takes a second.
const PASTES: usize = 2;

/// What is known about the language of some text.
#[derive(Clone, Copy)]
pub(crate) struct Language<'a> {
    pub locale: &'a str,
    /// Whether `：` also marks the speaker, as it does in a translation of a line that has one.
    pub wide_colon: bool,
}

/// The marker processors, and the buffers that parsing and rendering reuse.
#[derive(Default)]
pub(crate) struct Finisher {
    processors: Processors,
    progress: Progress,
    plurals: Plurals,
    parsed: Parsed,
    pieces: Vec<Piece>,
    normalized: String,
    pasted: [String; PASTES],
    scratch: String,
}

impl Finisher {
    pub fn add_processor(
        &mut self,
        tag: &str,
        processor: Box<dyn MarkerProcessor>,
    ) -> Result<(), ProcessorTaken> {
        self.processors.add(tag, processor)
    }

    pub fn remove_processor(&mut self, tag: &str) -> bool {
        self.processors.remove(tag)
    }

    /// Whether finished text can be shown as it is stored.
    #[inline(always)]
    pub fn can_show(&self, text: &MarkedText<'_>) -> bool {
        self.processors.is_empty() || !self.processes_text(*text)
    }

    #[inline(never)]
    fn processes_text(&self, text: MarkedText<'_>) -> bool {
        text.attributes().any(|it| self.processors.handles(it.name()))
    }

    /// Whether a stored template can be rendered with these values.
    #[inline(always)]
    pub fn can_render(&self, template: TemplateRef<'_>, values: &[Value]) -> bool {
        !values.iter().any(Value::has_markup)
            && (self.processors.is_empty() || !self.processes_template(template))
    }

    #[inline(never)]
    fn processes_template(&self, template: TemplateRef<'_>) -> bool {
        template.tag_names().chain([CHARACTER]).any(|tag| self.processors.handles(tag))
    }

    /// Returns `None` if the template is damaged.
    #[inline(never)]
    pub fn render(
        &mut self,
        template: TemplateRef<'_>,
        values: &[Value],
        locale: &str,
        out: &mut MarkedString,
        problems: &mut Vec<TextProblem>,
    ) -> Option<()> {
        let Self { plurals, scratch, .. } = self;
        let fillers = Fillers { values, pieces: &[] };
        Renderer { strings: template.strings, fillers, locale, plurals, scratch, out, problems }
            .render(template, &mut NoProcessors)
    }

    pub fn parse_and_render(
        &mut self,
        source: &str,
        values: &[Value],
        Language { locale, wide_colon }: Language<'_>,
        out: &mut MarkedString,
        problems: &mut Vec<TextProblem>,
    ) {
        let Self { processors, progress, plurals, parsed, pieces, normalized, pasted, scratch } =
            self;
        let options =
            Options { wide_colon, processors: Some(&*processors).filter(|it| !it.is_empty()) };
        let mut source = nfc::normalized(source, normalized);
        parsed.parse(source, options);
        pieces.clear();
        for buffer in pasted {
            if !(Expansion { values, pieces, out: buffer }).expand(source, &parsed.placeholders) {
                break;
            }
            source = buffer;
            parsed.parse(source, options);
        }
        problems.extend(parsed.errors.iter().cloned().map(TextProblem::Markup));

        let template = parsed.template();
        let fillers = Fillers { values, pieces };
        let mut renderer = Renderer {
            strings: template.strings,
            fillers,
            locale,
            plurals,
            scratch,
            out,
            problems,
        };
        if processors.is_empty() {
            renderer.render(template, &mut NoProcessors);
        } else {
            let mut processing = Processing::new(processors, progress, locale);
            renderer.render(template, &mut processing);
            processing.finish(out);
        }
    }
}
