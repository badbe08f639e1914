//! Where each part of a doc's text stands in its file, when the two differ.

use super::Place;

/// A stretch of the text, up to where the next one starts.
struct Run {
    start: usize,
    /// What it was copied from, or the markup that it stands for.
    source: Place,
    is_copy: bool,
}

/// Empty if the text is the file's own.
#[derive(Default)]
pub(super) struct Origins(Vec<Run>);

impl Origins {
    pub fn add(&mut self, start: usize, source: Place, is_copy: bool) {
        self.0.push(Run {
            start,
            source,
            is_copy,
        });
    }

    /// Where the latest stretch ends in the file.
    pub fn reach(&self) -> usize {
        self.0.last().map_or(0, |run| run.source.end)
    }

    /// Where in the file the text that starts at an offset starts.
    pub fn start(&self, offset: usize) -> usize {
        match self.0.get(self.index(offset)) {
            Some(run) if run.is_copy => run.source.end.min(run.source.start + offset - run.start),
            Some(run) => run.source.start,
            None => offset,
        }
    }

    /// Where in the file the text that ends at an offset ends.
    pub fn end(&self, offset: usize) -> usize {
        match self.0.get(self.index(offset.saturating_sub(1))) {
            Some(run) if run.is_copy => run.source.end.min(run.source.start + offset - run.start),
            Some(run) => run.source.end,
            None => offset,
        }
    }

    /// The furthest that any part of a place reaches. A row's last cell need not be its tallest.
    pub fn furthest(&self, place: &Place) -> usize {
        let inner = self.0.get(self.index(place.start)..self.index(place.end));
        let ends = inner.into_iter().flatten().map(|run| run.source.end);
        ends.fold(self.end(place.end), usize::max)
    }

    fn index(&self, offset: usize) -> usize {
        let after = self.0.partition_point(|run| run.start <= offset);
        after.saturating_sub(1)
    }
}
