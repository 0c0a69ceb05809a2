//! A browser's file that is read at any place, as a pack and its index are.
//!
//! A read is a round trip to the browser's process, which costs as much as fetching some 400 kB. So reads are few and
//! large. What they bring stays outside the module's memory, and only the blocks that are wanted are copied in.

use std::cell::RefCell;
use std::collections::{BTreeMap, VecDeque};
use std::io;
use std::ops::Range;
use std::rc::Rc;

use faultlens_engine::ReadAt;
use js_sys::Uint8Array;
use web_sys::{Blob, FileReaderSync};

use crate::blob::io_error;

/// What is copied into the module at once.
const BLOCK_BYTES: usize = 2 << 10;
/// The least that is fetched at once.
const SLICE_BYTES: u64 = 256 << 10;
/// Slices that are kept, of all files together: 192 MB. The oldest gives way.
const N_KEPT: usize = 768;
/// The more of so many slices before a place are kept, the more are fetched from there on.
const N_BEHIND: u64 = 16;

/// The number of a file, and of a slice in it.
type Key = (u32, u64);

/// The slices that have been fetched.
#[derive(Default)]
pub struct Shelf {
    slices: BTreeMap<Key, Uint8Array>,
    ages: VecDeque<Key>,
    n_files: u32,
}

pub struct Sliced {
    blob: Blob,
    size: u64,
    number: u32,
    shelf: Rc<RefCell<Shelf>>,
}

impl Sliced {
    pub fn new(blob: Blob, shelf: &Rc<RefCell<Shelf>>) -> Self {
        shelf.borrow_mut().n_files += 1;
        let number = shelf.borrow().n_files;
        Self { size: blob.size() as u64, blob, number, shelf: shelf.clone() }
    }

    fn fetch(&self, range: Range<u64>) -> io::Result<Uint8Array> {
        let slice = self.blob.slice_with_f64_and_f64(range.start as f64, range.end as f64).map_err(io_error)?;
        let read = FileReaderSync::new().map_err(io_error)?.read_as_array_buffer(&slice);
        match read.map(|bytes| Uint8Array::new(&bytes.into())) {
            Ok(bytes) if u64::from(bytes.length()) == range.end - range.start => Ok(bytes),
            _ => Err(io::Error::other("it has changed or gone since it was given. Give the folder again")),
        }
    }

    /// The slices to fetch with `wanted`. A walk reads the commits and the trees nearly in order,
    /// and a file's versions here and there.
    fn run(&self, shelf: &Shelf, wanted: u64) -> Range<u64> {
        let n_slices = self.size.div_ceil(SLICE_BYTES);
        let kept = |from, to| shelf.slices.range((self.number, from)..(self.number, to)).map(|(key, _)| key.1);
        let n_behind = kept(wanted.saturating_sub(N_BEHIND), wanted).count() as u64;
        let end = n_slices.min(wanted + 1 + n_behind);
        wanted..kept(wanted, end).next().unwrap_or(end)
    }

    fn shelve(&self, shelf: &mut Shelf, wanted: u64) -> io::Result<()> {
        let run = self.run(shelf, wanted);
        let bytes = self.fetch(run.start * SLICE_BYTES..self.size.min(run.end * SLICE_BYTES))?;
        for (slice, start) in run.zip((0..).step_by(SLICE_BYTES as usize)) {
            let key = (self.number, slice);
            if shelf.slices.insert(key, bytes.subarray(start, start + SLICE_BYTES as u32)).is_none() {
                shelf.ages.push_back(key);
            }
        }
        for oldest in shelf.ages.drain(..shelf.ages.len().saturating_sub(N_KEPT)) {
            shelf.slices.remove(&oldest);
        }
        Ok(())
    }
}

impl ReadAt for Sliced {
    fn size(&self) -> u64 {
        self.size
    }

    fn read_at(&self, mut offset: u64, mut buffer: &mut [u8]) -> io::Result<()> {
        let n_bytes = buffer.len() as u64;
        if offset.saturating_add(n_bytes) > self.size {
            return Err(io::ErrorKind::UnexpectedEof.into());
        }
        // A whole file, or a stretch of an archive, is read only once.
        if n_bytes == self.size || buffer.len() > BLOCK_BYTES {
            return self.fetch(offset..offset + n_bytes).map(|bytes| bytes.copy_to(buffer));
        }
        let shelf = &mut *self.shelf.borrow_mut();
        while !buffer.is_empty() {
            let Some(slice) = shelf.slices.get(&(self.number, offset / SLICE_BYTES)) else {
                self.shelve(shelf, offset / SLICE_BYTES)?;
                continue;
            };
            let from = (offset % SLICE_BYTES) as u32;
            let (part, rest) = buffer.split_at_mut(buffer.len().min(SLICE_BYTES as usize - from as usize));
            slice.subarray(from, from + part.len() as u32).copy_to(part);
            (offset, buffer) = (offset + part.len() as u64, rest);
        }
        Ok(())
    }

    fn block_bytes(&self) -> usize {
        BLOCK_BYTES
    }
}
