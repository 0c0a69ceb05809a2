//! Cuts the large grammars' parse tables out of the worker, so that a visitor loads only those of their own languages.
//!
//! A grammar's tables become a module with nothing but data, which goes back to the same addresses of the worker's
//! memory. The worker finds that module's path in a custom section named for the grammar's address. The path holds a
//! hash of the worker, so tables of another build are never loaded.

use std::hash::{DefaultHasher, Hash, Hasher};
use std::ops::Range;
use std::path::PathBuf;

use anyhow::{Context, Result, bail, ensure};
use wasm_encoder::{ConstExpr, CustomSection, DataCountSection, DataSection, ImportSection, MemoryType, Module};
use wasmparser::{DataKind, KnownCustom, Name, Operator, OperatorsReader, Parser, Payload, TypeRef};

use crate::sections;

/// Smaller tables are not worth a request.
const FEWEST_BYTES: usize = 500_000;

/// What the worker's memory starts with.
#[derive(Default)]
struct Memory {
    bytes: Vec<u8>,
    segments: Vec<Range<usize>>,
}

impl Memory {
    fn of(worker: &[u8]) -> Result<Self> {
        let mut memory = Self::default();
        for payload in Parser::new(0).parse_all(worker) {
            let Payload::DataSection(segments) = payload? else { continue };
            for segment in segments {
                let segment = segment?;
                let DataKind::Active { offset_expr, .. } = segment.kind else { bail!("the worker has passive data") };
                let start = constant_in(offset_expr.get_operators_reader())?;
                let range = start..start + segment.data.len();
                memory.bytes.resize(memory.bytes.len().max(range.end), 0);
                memory.bytes[range.clone()].copy_from_slice(segment.data);
                memory.segments.push(range);
            }
        }
        Ok(memory)
    }

    fn word(&self, at: usize) -> Result<usize> {
        let bytes = self.bytes.get(at..at + 4).context("a grammar points outside the worker's data")?;
        Ok(u32::from_le_bytes(bytes.try_into()?) as usize)
    }

    /// The two large tables of the `TSLanguage` at an address. Its layout is in tree-sitter's `parser.h`.
    fn tables_of(&self, grammar: usize) -> Result<[Range<usize>; 2]> {
        let field = |idx: usize| self.word(grammar + 4 * idx);
        ensure!([14, 15].contains(&field(0)?), "check the layout of version {} of `TSLanguage`", field(0)?);
        let (n_symbols, n_states, n_large_states) = (field(1)?, field(5)?, field(6)?);
        let (large, small, small_offsets) = (field(10)?, field(11)?, field(12)?);
        // Nothing says where the last small state ends, so it stays.
        let last_offset = self.word(small_offsets + 4 * (n_states - n_large_states - 1))?;
        Ok([large..large + 2 * n_large_states * n_symbols, small..small + 2 * last_offset])
    }

    fn section(&self, ranges: &[Range<usize>]) -> DataSection {
        let mut section = DataSection::new();
        for range in ranges {
            section.active(0, &ConstExpr::i32_const(range.start as i32), self.bytes[range.clone()].iter().copied());
        }
        section
    }

    fn cut(&mut self, hole: &Range<usize>) {
        let around = |it: &Range<usize>| [it.start..it.end.min(hole.start), it.start.max(hole.end)..it.end];
        self.segments = self.segments.iter().flat_map(around).filter(|part| !part.is_empty()).collect();
    }
}

/// The first constant of some code. A grammar's function returns its address, and does nothing else.
fn constant_in(code: OperatorsReader<'_>) -> Result<usize> {
    for operator in code {
        if let Operator::I32Const { value } = operator? {
            return Ok(value as usize);
        }
    }
    bail!("an address in the worker is no constant")
}

/// The name and address of each grammar.
fn grammars_in(linked: &[u8]) -> Result<Vec<(&str, usize)>> {
    let (mut functions, mut bodies, mut n_imported) = (Vec::new(), Vec::new(), 0);
    for payload in Parser::new(0).parse_all(linked) {
        match payload? {
            Payload::ImportSection(imports) => {
                n_imported = imports.into_imports().flatten().filter(|it| matches!(it.ty, TypeRef::Func(_))).count();
            }
            Payload::CodeSectionEntry(body) => bodies.push(body),
            Payload::CustomSection(section) => {
                let KnownCustom::Name(names) = section.as_known() else { continue };
                for names in names {
                    let Name::Function(names) = names? else { continue };
                    functions.extend(names.into_iter().flatten());
                }
            }
            _ => {}
        }
    }
    let is_grammar = |name: &&str| !name.contains(':') && !name.contains("_external_scanner_");
    let mut grammars = Vec::new();
    for function in functions {
        if let Some(name) = function.name.strip_prefix("tree_sitter_").filter(is_grammar) {
            grammars.push((name, constant_in(bodies[function.index as usize - n_imported].get_operators_reader()?)?));
        }
    }
    ensure!(!grammars.is_empty(), "the linked worker names no grammar: do not strip it");
    Ok(grammars)
}

/// Rewrites the worker, and returns the files that hold what it has lost. `linked` is the worker as the linker left
/// it, which has the same data and still has its functions' names.
pub fn split_off(worker: &mut Vec<u8>, linked: &[u8]) -> Result<Vec<(PathBuf, Vec<u8>)>> {
    let (mut memory, grammars) = (Memory::of(worker)?, grammars_in(linked)?);
    let mut hasher = DefaultHasher::new();
    worker.hash(&mut hasher);
    let (mut files, mut pointers) = (Vec::new(), Vec::new());
    for (name, address) in grammars {
        let tables = memory.tables_of(address)?;
        if tables.iter().map(Range::len).sum::<usize>() >= FEWEST_BYTES {
            let mut imports = ImportSection::new();
            let any_memory =
                MemoryType { minimum: 0, maximum: None, memory64: false, shared: false, page_size_log2: None };
            imports.import("worker", "memory", any_memory);
            let mut module = Module::new();
            module.section(&imports).section(&memory.section(&tables));
            tables.iter().for_each(|table| memory.cut(table));
            let path = format!("grammars/{name}-{:016x}.wasm", hasher.finish());
            files.push((PathBuf::from(&path), module.finish()));
            pointers.push(CustomSection { name: format!("grammar@{address}").into(), data: path.into_bytes().into() });
        }
    }
    let mut rest = sections::rewrite(worker, |section, rest| {
        match section {
            Payload::DataCountSection { .. } => rest.section(&DataCountSection { count: memory.segments.len() as u32 }),
            Payload::DataSection(_) => rest.section(&memory.section(&memory.segments)),
            _ => return false,
        };
        true
    })?;
    pointers.iter().for_each(|pointer| _ = rest.section(pointer));
    *worker = rest.finish();
    Ok(files)
}
