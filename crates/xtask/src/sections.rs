//! Copies a WebAssembly module section by section.

use anyhow::Result;
use wasm_encoder::{Module, RawSection};
use wasmparser::{Parser, Payload};

/// `replace` says whether it has dealt with a section. Any other is copied as it is.
pub fn rewrite(module: &[u8], mut replace: impl FnMut(&Payload<'_>, &mut Module) -> bool) -> Result<Module> {
    let mut copy = Module::new();
    for payload in Parser::new(0).parse_all(module) {
        let payload = payload?;
        if let Some((id, range)) = payload.as_section().filter(|_| !replace(&payload, &mut copy)) {
            copy.section(&RawSection { id, data: &module[range.start as usize..range.end as usize] });
        }
    }
    Ok(copy)
}

/// wasm-bindgen does this for the modules that it writes.
pub fn without_names(module: &[u8]) -> Result<Vec<u8>> {
    Ok(rewrite(module, |section, _| matches!(section, Payload::CustomSection(_)))?.finish())
}
