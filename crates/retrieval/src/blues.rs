//! The two stages together (Algorithm 1), their six configurations, and the ensemble (Algorithm 2).

use faultlens_core::{FileId, Location, Ranking};
use faultlens_syntax::Source;
use foldhash::HashMap;

use crate::{Document, FileMatch, LineMatch, Query, files, statements};

/// The paper's `f`: how many files go on to the statement stage.
const N_FILES: usize = 50;

/// A way to combine the scores of files and lines.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Configuration {
    /// `Score_high`: the best `m` lines of the best file, then of the next, and so on. `None` takes all.
    High(Option<usize>),
    /// `Score_wt`: the line's score times its file's.
    Weighted,
}

impl Configuration {
    /// The six of the paper, in the order that breaks the ensemble's last ties.
    pub const ALL: [Self; 6] = [
        Self::High(Some(1)),
        Self::High(Some(25)),
        Self::High(Some(50)),
        Self::High(Some(100)),
        Self::High(None),
        Self::Weighted,
    ];
}

/// How a report matches a program.
#[derive(Debug)]
pub struct Blues {
    files: Vec<FileMatch>,
    lines: Vec<LineMatch>,
}

impl Blues {
    /// Runs both stages. The files must be sorted by id.
    pub fn search(query: &Query, program: &[(FileId, &Source, &Document)]) -> Self {
        let documents: Vec<_> = program.iter().map(|&(file, _, document)| (file, document)).collect();
        let files = files::rank_files(query, &documents);
        let source_of = |file| program[program.partition_point(|it| it.0 < file)].1;
        let best: Vec<_> = files.iter().take(N_FILES).map(|it| (it.file, source_of(it.file))).collect();
        Self { lines: statements::rank(query, &best), files }
    }

    /// Every file that matches, best first.
    pub fn files(&self) -> &[FileMatch] {
        &self.files
    }

    /// The lines that match in the best files, best first.
    pub fn lines(&self) -> &[LineMatch] {
        &self.lines
    }

    /// Drops the lines that cannot be suspects, though their files can.
    pub fn retain_lines(&mut self, keep: impl Fn(Location) -> bool) {
        self.lines.retain(|line| keep(line.location));
    }

    /// Vanilla BLUiR, the paper's baseline: lines by their own score, whatever their file's.
    pub fn vanilla(&self) -> Ranking {
        Ranking::from_scores(self.lines.iter().map(|line| (line.location, line.score)))
    }

    /// The lines in one configuration.
    pub fn configured(&self, configuration: Configuration) -> Ranking {
        let file_ranks: HashMap<FileId, usize> = self.files.iter().map(|it| it.file).zip(0..N_FILES).collect();
        let mut lines: Vec<_> = self.lines.iter().map(|line| (file_ranks[&line.location.file], line)).collect();
        let Configuration::High(m) = configuration else {
            let weigh = |(rank, line): (usize, &LineMatch)| (line.location, self.files[rank].score * line.score);
            return Ranking::from_scores(lines.into_iter().map(weigh));
        };
        lines.sort_by_key(|line| line.0);
        let by_file = lines.chunk_by(|a, b| a.0 == b.0);
        let lines: Vec<_> = by_file.flat_map(|lines| lines.iter().take(m.unwrap_or(usize::MAX))).collect();
        // The order is all that this function defines, so the score is made from it. A tie shares its first place's.
        let (mut rows, n_lines) = (Vec::new(), lines.len());
        for tie in lines.chunk_by(|a, b| a.0 == b.0 && a.1.score == b.1.score) {
            let score = by_position(rows.len(), n_lines);
            rows.extend(tie.iter().map(|(_, line)| (line.location, score)));
        }
        Ranking::from_scores(rows)
    }

    /// Algorithm 2: a line takes its best normalised place in any list. Ties go to the line that more lists hold,
    /// then to the one seen first.
    pub fn ensemble(lists: &[Ranking]) -> Ranking {
        let mut rows: Vec<(Location, f64, u32)> = Vec::new();
        let mut row_of = HashMap::default();
        for list in lists.iter().map(Ranking::suspects) {
            for (position, entry) in list.iter().enumerate() {
                let idx = *row_of.entry(entry.location).or_insert_with(|| {
                    rows.push((entry.location, 0.0, 0));
                    rows.len() - 1
                });
                let (_, best, n_lists) = &mut rows[idx];
                *best = best.max(by_position(position, list.len()));
                *n_lists += 1;
            }
        }
        rows.sort_by(|a, b| b.1.total_cmp(&a.1).then(b.2.cmp(&a.2)));
        let rows = rows.into_iter().map(|(location, score, n_lists)| (location, score, (score, n_lists)));
        Ranking::from_sorted(rows, PartialEq::eq)
    }
}

/// Blues normalises by place, not by value: 1 for the first of `length`, and down in equal steps.
fn by_position(position: usize, length: usize) -> f64 {
    (length - position) as f64 / length as f64
}
