use super::delivered::DeliveryBuffer;
use super::languages::{Fallback, Languages};
use super::line_provider::{LineError, LineProvider, LineRequest};
use super::localized::{LineBuffer, LocalizedLine};
use crate::text::Finisher;
use crate::{Delivery, Line, Locale, MarkerProcessor, Node, ProcessorTaken, Table, Value};

/// Gives the lines of a table, ready to show. It holds the locale, the [`LineProvider`] and the
/// marker processors; replacing one of those leaves the others.
///
/// Every [`Dialogue`](crate::Dialogue) has one. On its own it serves barks, menus and subtitles:
///
/// ```
/// use yarnspool_runtime::Localizer;
///
/// # let table = yarnspool_compiler::compile_text(r#"title: Start
/// # ---
/// # Rosa: [plural value={0} one="% gull" other="% gulls"/]. #line:gulls
/// # ==="#)?;
/// let mut localizer = Localizer::new(table);
/// assert_eq!(localizer.line("line:gulls", &[3.into()])?.text(), "Rosa: 3 gulls.");
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
pub struct Localizer {
    table: Table,
    pipeline: Pipeline,
    buffer: LineBuffer,
}

struct Pipeline {
    languages: Languages,
    /// `None` is the built-in provider, without the dynamic call.
    provider: Option<Box<dyn LineProvider>>,
    finisher: Finisher,
}

impl Pipeline {
    #[inline(always)]
    fn localize<'a>(
        &'a mut self,
        line: Line<'a>,
        values: &'a [Value],
        buffer: &'a mut LineBuffer,
    ) -> Result<LocalizedLine<'a>, LineError> {
        if let Some(row) = line.delivery() {
            self.localize_delivery(row, values, buffer.delivery.get_or_insert_default())?;
        }
        self.provide(line, values, buffer)
    }

    #[inline(never)]
    fn localize_delivery(
        &mut self,
        row: Delivery<'_>,
        values: &[Value],
        buffer: &mut DeliveryBuffer,
    ) -> Result<(), LineError> {
        buffer.timing = row.timing_among(&self.languages.cultures);
        for (text, buffer) in row.overrides().into_iter().zip(&mut buffer.texts) {
            if let Some(text) = text {
                self.provide(text, values, buffer)?;
            }
        }
        Ok(())
    }

    #[inline(always)]
    fn provide<'a>(
        &'a mut self,
        line: Line<'a>,
        values: &'a [Value],
        buffer: &'a mut LineBuffer,
    ) -> Result<LocalizedLine<'a>, LineError> {
        let Self { languages, provider, finisher } = self;
        let Some(provider) = provider else {
            return LineRequest { line, values, languages, finisher, buffer }.built_in();
        };
        // Read back from the buffer, so that the built-in answer need not pass through memory either.
        provider.localize(LineRequest { line, values, languages, finisher, buffer })?;
        Ok(buffer.view(line, values))
    }
}

impl Localizer {
    /// Starts in the base language, with the built-in provider and no processors.
    pub fn new(table: Table) -> Self {
        let languages = Languages::base(&table);
        let pipeline = Pipeline { languages, provider: None, finisher: Finisher::default() };
        Self { table, pipeline, buffer: LineBuffer::default() }
    }

    /// The table that lines come from.
    pub fn table(&self) -> &Table {
        &self.table
    }

    /// The line with this ID, with `values` for its placeholders. Once the buffers have grown,
    /// this does not allocate.
    ///
    /// # Errors
    /// If there is no such line, the table is damaged, or the game's provider fails.
    #[inline(always)]
    pub fn line<'a>(
        &'a mut self,
        id: &str,
        values: &'a [Value],
    ) -> Result<LocalizedLine<'a>, LineError> {
        let line = self.table.line(id).ok_or_else(|| LineError::Unknown(id.to_owned()))?;
        self.pipeline.localize(line, values, &mut self.buffer)
    }

    /// The locale that was asked for.
    pub fn locale(&self) -> &Locale {
        &self.pipeline.languages.locale
    }

    /// Changes the language. The table need not have it, since a provider might.
    pub fn set_locale(&mut self, locale: Locale) {
        self.set_languages(locale, self.pipeline.languages.fallback.clone());
    }

    /// What an untranslated line shows.
    pub fn fallback(&self) -> &Fallback {
        &self.pipeline.languages.fallback
    }

    /// Changes what an untranslated line shows.
    pub fn set_fallback(&mut self, fallback: Fallback) {
        self.set_languages(self.locale().clone(), fallback);
    }

    /// Takes lines from another build of the table, with every setting kept.
    pub(crate) fn set_table(&mut self, table: Table) {
        self.table = table;
        self.set_locale(self.locale().clone());
    }

    fn set_languages(&mut self, locale: Locale, fallback: Fallback) {
        self.pipeline.languages = Languages::new(&self.table, locale, fallback);
    }

    /// Takes text from `provider` from now on.
    pub fn set_provider(&mut self, provider: impl LineProvider + 'static) {
        self.pipeline.provider = Some(Box::new(provider));
    }

    /// Runs `processor` on every tag named `tag`, whichever provider the text comes from.
    ///
    /// # Errors
    /// If the tag already has one.
    pub fn add_processor(
        &mut self,
        tag: &str,
        processor: impl MarkerProcessor + 'static,
    ) -> Result<(), ProcessorTaken> {
        self.pipeline.finisher.add_processor(tag, Box::new(processor))
    }

    /// Removes a tag's processor, and returns whether it had one.
    pub fn remove_processor(&mut self, tag: &str) -> bool {
        self.pipeline.finisher.remove_processor(tag)
    }

    #[inline(always)]
    pub(crate) fn localize_into<'a>(
        &'a mut self,
        line: Line<'a>,
        values: &'a [Value],
        buffer: &'a mut LineBuffer,
    ) -> Result<LocalizedLine<'a>, LineError> {
        self.pipeline.localize(line, values, buffer)
    }

    pub(crate) fn prepare(&mut self, node: Node<'_>) {
        if let Some(provider) = &mut self.pipeline.provider {
            provider.prepare(node, &self.pipeline.languages.locale);
        }
    }
}
