//! Writes a ranking of screens or components, or a report's sentences.

use std::io::Write;

use faultlens_core::wording::{as_cell, clip, printable, printable_json, score, some_of};
use faultlens_engine::Analysis;
use faultlens_screens::{Entry, Node, Question, Ranking, Screen, Sentence, Target};
use serde_json::{Value, json};

use crate::terminal::Format;

/// How many of the best components show the code that they lead to, and how many lines each.
const N_LEADS: usize = 3;

pub(super) struct Answer<'a> {
    pub analysis: &'a Analysis,
    pub question: &'a Question,
    pub target: Target,
    pub ranking: &'a Ranking,
}

impl Answer<'_> {
    pub fn write(&self, format: Format, out: &mut impl Write) -> anyhow::Result<()> {
        match format {
            Format::Text => self.text(out),
            Format::Csv => self.csv(out),
            Format::Json => Ok(writeln!(out, "{}", printable_json(&format!("{:#}", self.json())))?),
        }
    }

    /// The screen that an item is, or is on.
    fn screen(&self, item: usize) -> &Screen {
        &self.analysis.app().screens()[if let Target::Components(idx) = self.target { idx } else { item }]
    }

    fn component(&self, item: usize) -> Option<&Node> {
        self.screen(item).hierarchy.as_ref()?.component(item).filter(|_| self.target != Target::Screens)
    }

    fn id(&self, item: usize) -> String {
        if self.target == Target::Screens { self.screen(item).id.clone() } else { item.to_string() }
    }

    fn label(&self, item: usize) -> String {
        self.component(item).map_or_else(|| self.screen(item).title(), describe)
    }

    fn text(&self, out: &mut impl Write) -> anyhow::Result<()> {
        for sentence in &self.question.sentences {
            writeln!(out, "Observed: {}", printable(clip(sentence, 300)))?;
        }
        let parts: Vec<_> = self.ranking.parts.iter().map(|part| part.id()).collect();
        writeln!(out, "Method: {}\n", parts.join(" + "))?;
        for (idx, entry) in self.ranking.entries.iter().enumerate() {
            let score = if entry.is_matched { score(entry.score) } else { "-".to_owned() };
            let (id, label) = (self.id(entry.item), self.label(entry.item));
            let name = printable(if id == label { id } else { format!("{id}  {label}") });
            writeln!(out, "{:>5}  {score:>5}  {name}", entry.rank.to_string())?;
            let leads = match self.target {
                Target::Components(screen) if idx < N_LEADS && entry.is_matched => {
                    self.analysis.leads(screen, Some(entry.item))
                }
                _ => Vec::new(),
            };
            let leads = leads.iter().take(N_LEADS).map(|it| format!("{}:{}  {}", it.place.path, it.place.line, it.why));
            for reason in self.reasons(entry).into_iter().chain(leads) {
                writeln!(out, "{:14}{}", "", printable(reason))?;
            }
        }
        Ok(())
    }

    fn reasons(&self, entry: &Entry) -> Vec<String> {
        let best = entry.best_component.and_then(|position| {
            Some(format!("{position}  {}", describe(self.screen(entry.item).hierarchy.as_ref()?.component(position)?)))
        });
        let ranks = entry.ranks.iter().filter(|_| entry.ranks.len() > 1);
        let ranks: Vec<_> = ranks.filter_map(|(method, rank)| Some(format!("{} {}", method.id(), (*rank)?))).collect();
        let alike: Vec<_> = entry.alike.iter().map(|&item| self.id(item)).collect();
        let reasons = [
            ("words", words(entry).join(", ")),
            ("best component", best.unwrap_or_default()),
            ("ranks", ranks.join(", ")),
            ("counts less", entry.handicap.unwrap_or_default().to_owned()),
            ("same structure", some_of(&alike)),
        ];
        reasons.into_iter().filter(|it| !it.1.is_empty()).map(|(name, reason)| format!("{name}: {reason}")).collect()
    }

    fn csv(&self, out: &mut impl Write) -> anyhow::Result<()> {
        let mut table = csv::Writer::from_writer(out);
        table.write_record(["rank", "id", "score", "label", "words"])?;
        for entry in &self.ranking.entries {
            for item in entry.items() {
                let score = if entry.is_matched { entry.score.to_string() } else { String::new() };
                let [id, label, words] =
                    [self.id(item), self.label(item), words(entry).join(" ")].map(|it| as_cell(&it));
                table.write_record([entry.rank.first.to_string(), id, score, label, words])?;
            }
        }
        Ok(table.flush()?)
    }

    fn json(&self) -> Value {
        let id = |item: usize| if self.target == Target::Screens { json!(self.id(item)) } else { json!(item) };
        let entries = self.ranking.entries.iter().map(|entry| {
            let ranks =
                entry.ranks.iter().map(|(method, rank)| (method.id().to_owned(), json!(rank.map(|it| it.first))));
            let mut row = json!({
                "id": id(entry.item), "rank": entry.rank.first, "score": entry.is_matched.then_some(entry.score),
                "label": self.label(entry.item), "words": words(entry), "ranks": Value::Object(ranks.collect()),
            });
            if let Some(node) = self.component(entry.item) {
                (row["class"], row["resource_id"]) = (json!(node.class), json!(node.resource_id));
                (row["bounds"], row["counts_less"]) = (json!(node.bounds), json!(entry.handicap));
            } else {
                row["best_component"] = json!(entry.best_component);
                row["same_structure"] = entry.alike.iter().copied().map(id).collect();
            }
            row
        });
        json!({
            "ranking": self.ranking.order().into_iter().map(id).collect::<Value>(),
            "sentences": self.question.sentences,
            "methods": self.ranking.parts,
            "entries": entries.collect::<Value>(),
        })
    }
}

fn words(entry: &Entry) -> Vec<&str> {
    entry.words.iter().map(|share| &*share.word).collect()
}

fn describe(node: &Node) -> String {
    let id = if node.id().is_empty() { String::new() } else { format!(" #{}", node.id()) };
    let label = Some(node.label()).filter(|label| label != node.id() && label != node.kind());
    format!("{}{id}{}", node.kind(), label.map(|label| format!(" “{label}”")).unwrap_or_default())
}

pub(super) fn sentences(
    sentences: &[Sentence],
    question: &Question,
    format: Format,
    out: &mut impl Write,
) -> anyhow::Result<()> {
    let mut rows = (1..).zip(sentences).map(|(number, it)| (number, question.sentences.contains(&it.text), &it.text));
    match format {
        Format::Text => rows.try_for_each(|(number, is_used, text): (usize, _, _)| {
            writeln!(out, "{} {number:>3}  {}", if is_used { '*' } else { ' ' }, printable(text))
        })?,
        Format::Csv => {
            let mut table = csv::Writer::from_writer(out);
            table.write_record(["number", "used", "text"])?;
            rows.try_for_each(|row| table.write_record([row.0.to_string(), row.1.to_string(), as_cell(row.2)]))?;
            table.flush()?;
        }
        Format::Json => {
            let rows: Value = rows.map(|row| json!({"number": row.0, "used": row.1, "text": row.2})).collect();
            writeln!(out, "{}", printable_json(&format!("{:#}", json!({ "sentences": rows }))))?;
        }
    }
    Ok(())
}
