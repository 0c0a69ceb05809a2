//! What a function's table says before anything runs: what each branch decides, and what it could have changed.

use std::cell::OnceCell;
use std::hash::BuildHasher;
use std::ops::Range;

use foldhash::quality::FixedState;

use crate::format::{FunctionRecord, Scope, SiteKind, SiteRecord, StatementKind, StatementRecord};
use crate::{Function, FunctionId, Op, Role, Site, SiteId, SourceId, Statement, StatementId, Trace};

/// So many of the places that a branch could have changed are followed.
const MOST_PLACES: usize = 48;
/// So many attributes may lie between a variable and the object that is changed.
const LONGEST_PATH: usize = 4;

/// A name or a value, hashed.
pub(crate) type Key = u64;

pub(crate) fn key_of(it: impl std::hash::Hash) -> Key {
    FixedState::default().hash_one(it)
}

#[derive(Clone, Copy, PartialEq)]
pub(crate) struct Variable {
    pub(crate) name: Key,
    pub(crate) scope: Scope,
}

pub(crate) struct SiteCode {
    pub(crate) id: SiteId,
    pub(crate) record: SiteRecord,
    pub(crate) variable: Option<Variable>,
    pub(crate) attribute: Option<Key>,
    pub(crate) keyword: Option<Key>,
    /// Another site has it as its source.
    pub(crate) is_kept: bool,
    operands: Vec<usize>,
}

/// Something that a statement may change.
#[derive(PartialEq)]
pub(crate) struct Place {
    pub(crate) variable: Variable,
    /// The attributes that lead on from the variable.
    pub(crate) path: Vec<Key>,
    /// What is changed is the object there, and not which object is there.
    pub(crate) is_contents: bool,
}

/// The statements whose running a branch decides.
pub(crate) struct Region {
    pub(crate) statements: Range<usize>,
    pub(crate) places: Vec<Place>,
}

pub(crate) struct Code {
    pub(crate) id: FunctionId,
    pub(crate) source: SourceId,
    pub(crate) is_constructor: bool,
    pub(crate) is_resumable: bool,
    pub(crate) statements: Vec<StatementRecord>,
    pub(crate) sites: Vec<SiteCode>,
    first_statement: u32,
    /// The sites of each statement.
    pub(crate) sites_of: Vec<Vec<usize>>,
    regions: Vec<OnceCell<Region>>,
}

impl Code {
    /// Adds a function to the trace's tables, unless it refers to what it does not have.
    pub(crate) fn new(record: FunctionRecord, source: SourceId, trace: &mut Trace) -> Option<Self> {
        let FunctionRecord { statements, sites, .. } = record;
        let is_sound = |site: &SiteRecord| {
            site.statement < statements.len() && site.parent.max(site.source).is_none_or(|it| it < sites.len())
        };
        let is_nested = |(index, it): (usize, &StatementRecord)| {
            it.line > 0
                && it.line <= it.last_line
                && it.end.is_none_or(|end| index < end && end <= statements.len())
                && it.target.is_none_or(|target| target < index)
        };
        if statements.is_empty() || !sites.iter().all(is_sound) || !statements.iter().enumerate().all(is_nested) {
            return None;
        }

        let (id, first_statement) = (FunctionId(trace.functions.len() as u32), trace.statements.len() as u32);
        trace.functions.push(Function { source, name: record.name, is_test: record.test });
        trace.statements.extend(statements.iter().map(|it| Statement {
            function: id,
            line: it.line,
            last_line: it.last_line,
        }));
        let mut sites: Vec<_> = sites.into_iter().map(|record| SiteCode::new(record, trace)).collect();
        let mut sites_of = vec![Vec::new(); statements.len()];
        for index in 0..sites.len() {
            let SiteRecord { statement, parent, source, .. } = sites[index].record;
            sites_of[statement].push(index);
            parent.inspect(|&parent| sites[parent].operands.push(index));
            source.inspect(|&source| sites[source].is_kept = true);
        }
        let regions = statements.iter().map(|_| OnceCell::new()).collect();
        let (is_constructor, is_resumable) = (record.constructor, record.resumable);
        Some(Self { id, source, is_constructor, is_resumable, statements, sites, first_statement, sites_of, regions })
    }

    pub(crate) fn statement_id(&self, statement: usize) -> StatementId {
        StatementId(self.first_statement + statement as u32)
    }

    pub(crate) fn is(&self, statement: usize, kind: StatementKind) -> bool {
        self.statements[statement].kind == Some(kind)
    }

    pub(crate) fn covers(&self, statement: usize, line: usize) -> bool {
        let StatementRecord { line: first, last_line, .. } = self.statements[statement];
        (first as usize..=last_line as usize).contains(&line)
    }

    /// The statement on a line, or else the last one above it. The function's head comes last.
    pub(crate) fn statement_at(&self, line: usize) -> usize {
        let mut body = 1..self.statements.len();
        let above = body.clone().filter(|&it| self.statements[it].line as usize <= line);
        let above = above.max_by_key(|&it| self.statements[it].line);
        body.find(|&it| self.covers(it, line)).or(above).unwrap_or(0)
    }

    /// The sites of the handlers that an exception from a statement comes to, the innermost first.
    pub(crate) fn handlers(&self, statement: usize) -> Vec<usize> {
        let catch =
            |it: usize| self.sites_of[it].iter().copied().find(|&it| self.sites[it].record.kind == SiteKind::Catch);
        let mut handlers = Vec::new();
        for outer in (0..statement).rev().filter(|&it| self.end(it) > statement) {
            let parts =
                std::iter::successors(Some(outer + 1), |&it| Some(self.end(it)).filter(|&it| it < self.end(outer)));
            // What a handler raises is not for its siblings.
            let sites = parts.filter_map(catch);
            handlers.extend(sites.take_while(|&it| self.sites[it].record.statement > statement));
        }
        handlers
    }

    fn end(&self, statement: usize) -> usize {
        self.statements[statement].end.unwrap_or(statement + 1)
    }

    /// A branch decides the statements inside it, and those that a jump inside it would pass over.
    pub(crate) fn region(&self, branch: usize) -> &Region {
        self.regions[branch].get_or_init(|| {
            let is_loop = |it: usize| self.is(it, StatementKind::Loop);
            let mut statements = branch + usize::from(!is_loop(branch))..self.end(branch);
            let mut has_exit = false;
            for inner in &self.statements[branch..self.end(branch)] {
                has_exit |= matches!(inner.kind, Some(StatementKind::Return | StatementKind::Raise));
                if let Some(target) = inner.target.filter(|&it| it < branch) {
                    statements.end = statements.end.max(self.end(target));
                    if inner.kind == Some(StatementKind::Break) {
                        statements.start = statements.start.min(target);
                    }
                }
            }
            if has_exit {
                let outermost = (0..branch).find(|&it| is_loop(it) && self.end(it) > branch);
                statements = outermost.unwrap_or(statements.start)..self.statements.len();
            }
            let mut places = Vec::new();
            for place in self.sites_of[statements.clone()].iter().flatten().flat_map(|&site| self.places(site)) {
                if places.len() == MOST_PLACES {
                    break;
                }
                if !places.contains(&place) {
                    places.push(place);
                }
            }
            Region { statements, places }
        })
    }

    fn places(&self, site: usize) -> Vec<Place> {
        let it = &self.sites[site];
        match (it.record.kind, it.variable) {
            (SiteKind::Read, _) => Vec::new(),
            (SiteKind::Store, _) => {
                let mut place = self.base(site).and_then(|base| self.place(base, it.attribute.is_none()));
                place.iter_mut().for_each(|place| place.path.extend(it.attribute));
                Vec::from_iter(place)
            }
            (_, Some(variable)) => vec![Place { variable, path: Vec::new(), is_contents: false }],
            // A call whose result is dropped is made for what it changes: its object, or else an argument.
            (SiteKind::Call, None) if it.record.parent.is_none() && it.record.op.is_none() && !it.is_kept => {
                let receiver = self.base(site).filter(|&it| self.sites[it].attribute.is_some());
                let receiver = receiver.and_then(|callee| self.base(callee));
                let first = it.operands.iter().copied().find(|&it| self.sites[it].record.role.is_none());
                let has_receiver = receiver.and_then(|it| self.place(it, true));
                let is_local = has_receiver.as_ref().is_some_and(|it| it.variable.scope != Scope::Global);
                has_receiver
                    .into_iter()
                    .chain(first.filter(|_| !is_local).and_then(|it| self.place(it, true)))
                    .collect()
            }
            _ => Vec::new(),
        }
    }

    fn base(&self, site: usize) -> Option<usize> {
        self.sites[site].operands.iter().copied().find(|&it| self.sites[it].record.role == Some(Role::Base))
    }

    /// What an expression names. An element stands for the collection that it is in.
    fn place(&self, mut site: usize, is_contents: bool) -> Option<Place> {
        let mut path = Vec::new();
        for _ in 0..=LONGEST_PATH {
            let it = &self.sites[site];
            match it.record.kind {
                SiteKind::Read => return Some(Place { variable: it.variable?, path, is_contents }),
                SiteKind::Attribute => path.insert(0, it.attribute?),
                SiteKind::Element if is_contents => path.clear(),
                _ => return None,
            }
            site = self.base(site)?;
        }
        None
    }
}

impl SiteCode {
    fn new(mut record: SiteRecord, trace: &mut Trace) -> Self {
        let id = SiteId(trace.sites.len() as u32);
        trace.sites.push(Site { line: record.line, text: std::mem::take(&mut record.text) });
        let scope = record.scope.unwrap_or(Scope::Local);
        let variable = record.variable.take().map(|name| Variable { name: key_of(name), scope });
        let (attribute, keyword) = (record.attribute.take().map(key_of), record.keyword.take().map(key_of));
        Self { id, record, variable, attribute, keyword, is_kept: false, operands: Vec::new() }
    }

    pub(crate) fn op(&self, usual: Op) -> Op {
        self.record.op.unwrap_or(usual)
    }
}
