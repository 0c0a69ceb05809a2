//! Finds a variable in the earlier version of its function, by what stands in its places.

use std::cmp::Reverse;
use std::collections::BTreeMap;

use super::Mapping;
use crate::read::{Shape, Statement, TokenClass, Unit, Variable, digest};

/// Statements with more tokens than this are not aligned.
const MAX_TOKENS: usize = 1000;

/// What speaks for two variables being one. The greater is the better.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
struct Evidence {
    /// They are declared in the same place, and a name or a use bears that out.
    is_sure: bool,
    has_same_name: bool,
    /// The places where the new one stands for the old one.
    n_votes: usize,
    is_same_declaration: bool,
    has_same_type: bool,
    is_in_same_place: bool,
}

/// Two versions of a function.
struct Sides<'a> {
    old: &'a Unit,
    new: &'a Unit,
    mapping: Mapping,
    votes: BTreeMap<(usize, usize), usize>,
    /// For each old variable, its uses in statements that are paired.
    n_paired_uses: Vec<usize>,
}

pub(super) fn find_before(old: &Unit, new: &Unit, variable: usize) -> Option<usize> {
    let sides = Sides::new(old, new);
    let pairs = (0..new.variables.len()).flat_map(|after| (0..old.variables.len()).map(move |before| (before, after)));
    let mut ranked: Vec<_> = pairs.filter_map(|(a, b)| Some((Reverse(sides.weigh(a, b)?), a, b))).collect();
    ranked.sort();
    let (mut old_taken, mut new_taken) = (vec![false; old.variables.len()], vec![false; new.variables.len()]);
    for (_, before, after) in ranked {
        // Each stage of a pipeline has its own parameter for what was one loop's item.
        if (!old_taken[before] || sides.is_piped(before, after)) && !new_taken[after] {
            if after == variable {
                return Some(before);
            }
            (old_taken[before], new_taken[after]) = (true, true);
        }
    }
    None
}

impl<'a> Sides<'a> {
    fn new(old: &'a Unit, new: &'a Unit) -> Self {
        let mapping = Mapping::new(old, new);
        let (mut votes, mut n_paired_uses) = (BTreeMap::new(), vec![0; old.variables.len()]);
        for (before, after) in aligned_names(old, new, &mapping) {
            if let Some(was) = old.uses[before].filter(|&it| old.variables[it].name != before) {
                n_paired_uses[was] += 1;
                if let Some(is) = new.uses[after].filter(|_| is_swapped_in_place(old, before, new, after)) {
                    *votes.entry((was, is)).or_insert(0) += 1;
                }
            }
        }
        Self { old, new, mapping, votes, n_paired_uses }
    }

    /// Whether one is a loop's item, and the other that of the pipeline which stands for the loop.
    fn is_piped(&self, before: usize, after: usize) -> bool {
        let Self { old, new, mapping, .. } = self;
        let (was, is) = (&old.variables[before], &new.variables[after]);
        was.statement.is_some_and(|it| mapping.new_of(it).is_none()) && feeds(old, was, new, is)
            || is.statement.is_some_and(|it| mapping.old_of(it).is_none()) && feeds(new, is, old, was)
    }

    /// Whether a new variable stands where its first value was spelled out.
    fn is_extracted(&self, after: usize) -> bool {
        let Self { old, new, mapping, .. } = self;
        let Variable { name, span, statement: Some(declaration), .. } = new.variables[after] else { return false };
        let tokens = new.statements[declaration].own.iter().filter(|&&it| it > name).map(|&it| new.tokens[it]);
        let tokens = tokens.filter(|it| it.span.end <= span.end).map(|it| it.digest);
        let value: Vec<_> =
            tokens.skip_while(|&it| it != digest("=")).skip(1).filter(|&it| it != digest(";")).collect();
        let has_value = |unit: &Unit, at: usize| {
            let own = &unit.statements[at].own;
            own.windows(value.len()).any(|run| run.iter().map(|&it| &unit.tokens[it].digest).eq(&value))
        };
        let is_user = |at: usize| new.statements[at].own.iter().any(|&it| new.uses[it] == Some(after));
        // A lone name or literal can be anywhere.
        value.len() > 1
            && mapping.pairs().any(|(a, b)| b != declaration && is_user(b) && has_value(old, a) && !has_value(new, b))
    }

    /// Whether a statement that used the old variable is paired with one that uses the new one.
    fn share_a_user(&self, before: usize, after: usize) -> bool {
        let uses = |unit: &Unit, at: usize, variable: usize| {
            let is_use = |&it: &usize| unit.uses[it] == Some(variable) && unit.variables[variable].name != it;
            unit.statements[at].own.iter().any(is_use)
        };
        self.mapping.pairs().any(|(a, b)| uses(self.old, a, before) && uses(self.new, b, after))
    }

    /// The more of its name, type and declaration a variable has lost, the more its uses must show.
    fn weigh(&self, before: usize, after: usize) -> Option<Evidence> {
        let Self { old, new, mapping, .. } = self;
        let (was, is) = (&old.variables[before], &new.variables[after]);
        let n_votes = self.votes.get(&(before, after)).copied().unwrap_or(0);
        let takes_over = n_votes > 0 && 2 * n_votes >= self.n_paired_uses[before];
        let has_same_name = old.name_of(was) == new.name_of(is);
        let has_same_type = was.head.value_type == is.head.value_type;
        let [old_value, new_value] = [was, is].map(|it| uncast(&it.head.value));
        let has_like_value = old_value == new_value && new_value.contains(['(', '[', '.', '"'])
            || is_continued(old_value, new_value)
            || is_continued(new_value, old_value);
        let are_parameters = before < old.n_parameters && after < new.n_parameters;
        let is_in_same_place = are_parameters && before == after && old.n_parameters == new.n_parameters;
        let is_same_declaration =
            was.statement.is_some() && is.statement.and_then(|it| mapping.old_of(it)) == was.statement;
        let is_piped = self.is_piped(before, after);
        let is_same_declaration = is_same_declaration || is_piped;
        let [was_in, is_in] = [(old, was), (new, is)].map(|(unit, it)| it.statement.map(|at| &unit.statements[at]));
        let has_shape = |statement: Option<&Statement>, shape| statement.is_some_and(|it| it.shape == shape);
        let is_same_scope = match (was_in.and_then(|it| it.parent), is_in.and_then(|it| it.parent)) {
            (None, None) => true,
            (was, is) => was.is_some() && is.and_then(|it| mapping.old_of(it)) == was,
        };
        // If a local variable beside the old one had the new name already, the two were merged and none was renamed.
        let is_merged = || {
            let is_beside = |it: &&Variable| it.name < was.scope_end && was.name < it.scope_end;
            was_in.and(is_in).is_some()
                && old.variables.iter().filter(is_beside).any(|it| old.name_of(it) == new.name_of(is))
        };
        let is_admitted = if has_shape(was_in, Shape::Nested) != has_shape(is_in, Shape::Nested) {
            false
        } else if is_piped {
            true
        } else if has_same_name {
            // The names of loop counters and of errors are the same everywhere.
            let is_stock = has_shape(is_in, Shape::Catch) || is_counter(new, is) && is_counter(old, was);
            are_parameters
                || is_same_declaration
                || !is_stock && (n_votes > 0 && (has_same_type || is_same_scope) || has_same_type && is_same_scope)
        } else if is_counter(old, was) != is_counter(new, is) {
            false
        } else if are_parameters {
            takes_over && (has_same_type || old.n_parameters == new.n_parameters)
                || is_in_same_place
                || has_same_type
                    && is_odd_one(old, was, new)
                    && is_odd_one(new, is, old)
                    && (self.n_paired_uses[before] == 0 || self.share_a_user(before, after))
        } else if is_same_declaration {
            has_like_value
                || has_shape(is_in, Shape::Catch)
                || n_votes > 0
                || has_shape(is_in, Shape::For) && self.share_a_user(before, after)
        } else {
            takes_over && (is_same_scope || has_same_type || n_votes > 1) && !is_merged()
        };
        let is_sure = are_parameters && has_same_name && (has_same_type || n_votes > 0)
            || !are_parameters && after < new.n_parameters && takes_over && has_same_type
            || is_same_declaration && (has_same_name || n_votes > 0 && !is_merged());
        (is_admitted && (has_same_name || !self.is_extracted(after))).then_some(Evidence {
            is_sure,
            has_same_name,
            n_votes,
            is_same_declaration,
            has_same_type,
            is_in_same_place,
        })
    }
}

/// Whether a name is the same, or else stands between the same tokens.
pub(super) fn is_swapped_in_place(old: &Unit, before: usize, new: &Unit, after: usize) -> bool {
    let is_same = |step: isize| {
        let at = |unit: &Unit, place: usize| unit.tokens.get(place.wrapping_add_signed(step)).map(|it| it.digest);
        at(old, before) == at(new, after)
    };
    is_same(0) || is_same(-1) && is_same(1)
}

/// A value without the cast in front of it.
fn uncast(value: &str) -> &str {
    let rest = value.strip_prefix('(').and_then(|it| it.split_once(')')).map(|it| it.1);
    rest.filter(|it| it.starts_with(char::is_alphabetic)).unwrap_or(value)
}

/// Whether a parameter is the only one of its type whose name the other version's parameters lack.
fn is_odd_one(unit: &Unit, parameter: &Variable, other: &Unit) -> bool {
    let is_odd = |it: &&Variable| {
        it.head.value_type == parameter.head.value_type
            && other.parameters().iter().all(|twin| other.name_of(twin) != unit.name_of(it))
    };
    !parameter.head.value_type.is_empty()
        && unit.parameters().iter().filter(is_odd).map(|it| it.name).eq([parameter.name])
}

/// Whether one value is a call, and the other goes on to call something on its result.
fn is_continued(short: &str, long: &str) -> bool {
    short.ends_with(')') && long.strip_prefix(short).is_some_and(|it| it.starts_with('.'))
}

/// Whether `item` is a loop's variable, and `parameter` that of a lambda in a pipeline over the same items.
fn feeds(unit: &Unit, item: &Variable, other: &Unit, parameter: &Variable) -> bool {
    let is_item = item.statement.is_some_and(|it| unit.statements[it].shape == Shape::For) && !is_counter(unit, item);
    let call = parameter.statement.map(|it| &other.profiles()[it]).filter(|_| parameter.head.value.is_empty());
    let mut source = item.head.value.split(|it: char| !it.is_alphanumeric() && it != '_').filter(|it| !it.is_empty());
    is_item
        && !item.head.value.is_empty()
        && call.is_some_and(|call| call.is_pipeline() && source.all(|it| call.has_word(it)))
}

/// Whether a loop declares it with a first value. When the loop is made to run over items, the item is a new variable.
fn is_counter(unit: &Unit, variable: &Variable) -> bool {
    variable.statement.is_some_and(|it| {
        unit.statements[it].shape == Shape::For && unit.statements[it].span.start < variable.span.start
    })
}

/// The tokens of names that stand in the same place in paired statements.
pub(super) fn aligned_names(old: &Unit, new: &Unit, mapping: &Mapping) -> Vec<(usize, usize)> {
    let is_name = |unit: &Unit, at: usize| matches!(unit.tokens[at].class, TokenClass::Name | TokenClass::OtherName);
    let mut aligned = Vec::new();
    for (before, after) in mapping.pairs() {
        let (these, those) = (&old.statements[before].own, &new.statements[after].own);
        let worth = |a: usize, b: usize| match (these[a], those[b]) {
            (a, b) if old.tokens[a].digest == new.tokens[b].digest => 3 + 2 * u32::from(is_name(old, a)),
            (a, b) if is_name(old, a) && is_name(new, b) => {
                1 + u32::from(old.uses[a].is_some() == new.uses[b].is_some())
            }
            _ => 0,
        };
        let places = if old.profiles()[before].text == new.profiles()[after].text {
            (0..these.len().min(those.len())).map(|at| (at, at)).collect()
        } else if these.len().max(those.len()) <= MAX_TOKENS {
            align(these.len(), those.len(), worth)
        } else {
            Vec::new()
        };
        aligned.extend(places.into_iter().map(|(a, b)| (these[a], those[b])).filter(|&(a, _)| is_name(old, a)));
    }
    aligned
}

/// The pairs of places, in order on both sides, that are worth the most together.
fn align(n_these: usize, n_those: usize, worth: impl Fn(usize, usize) -> u32) -> Vec<(usize, usize)> {
    let mut best = vec![vec![0; n_those + 1]; n_these + 1];
    for a in 0..n_these {
        for b in 0..n_those {
            best[a + 1][b + 1] = (best[a][b] + worth(a, b)).max(best[a][b + 1]).max(best[a + 1][b]);
        }
    }
    let (mut a, mut b, mut pairs) = (n_these, n_those, Vec::new());
    while a > 0 && b > 0 {
        if worth(a - 1, b - 1) > 0 && best[a][b] == best[a - 1][b - 1] + worth(a - 1, b - 1) {
            (a, b) = (a - 1, b - 1);
            pairs.push((a, b));
        } else if best[a][b] == best[a - 1][b] {
            a -= 1;
        } else {
            b -= 1;
        }
    }
    pairs
}
