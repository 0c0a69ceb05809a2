//! A pack's index, version 2: where in the pack each object starts.

use std::cmp::Ordering;
use std::io;

use super::blocks::Blocks;
use crate::error::invalid;
use crate::{ID_BYTES, ObjectId};

const SIGNATURE: &[u8; 8] = b"\xfftOc\0\0\0\x02";
const IDS_START: u64 = 8 + 256 * 4;
/// Guesses after which the search halves its range instead, so that ids which are not spread evenly cannot slow it.
const GUESSES: u32 = 6;
/// A walk reads an index all over, a few bytes at a time. One of up to this size is read whole at the first search.
const WHOLE_BYTES: u64 = 64 << 20;

pub struct Index {
    file: Blocks,
    /// For each first byte, and one more, how many ids start with a lower one.
    starts: Vec<u64>,
}

impl Index {
    pub fn open(mut file: Blocks) -> io::Result<Self> {
        let head: [u8; IDS_START as usize] = file.array(0)?;
        let counts = head.strip_prefix(SIGNATURE).ok_or_else(|| invalid("it is no pack index of version 2"))?;
        let counts = counts.as_chunks().0.iter().map(|count| u64::from(u32::from_be_bytes(*count)));
        let index = Self { file, starts: [0].into_iter().chain(counts).collect() };
        if !index.starts.is_sorted() || index.file.size() < index.offsets_start() + 4 * index.len() {
            return Err(invalid("its counts do not fit its size"));
        }
        Ok(index)
    }

    fn len(&self) -> u64 {
        self.starts[256]
    }

    fn offsets_start(&self) -> u64 {
        IDS_START + (ID_BYTES as u64 + 4) * self.len()
    }

    fn id(&mut self, position: u64) -> io::Result<[u8; ID_BYTES]> {
        self.file.array(IDS_START + ID_BYTES as u64 * position)
    }

    /// The position of `id`, or of the first id after it. Hashes are spread evenly, so the value of an id tells
    /// nearly where it is, and the search stays within a block or two.
    fn search(&mut self, id: &[u8]) -> io::Result<Result<u64, u64>> {
        self.file.hold_whole(WHOLE_BYTES)?;
        let value = |id: &[u8]| u64::from(u32::from_be_bytes([id[1], id[2], id[3], id[4]]));
        let (mut low, mut high) = (self.starts[usize::from(id[0])], self.starts[usize::from(id[0]) + 1]);
        let (wanted, mut least, mut beyond) = (value(id), 0, 1 << 32);
        let mut n_guesses = 0;
        while low < high {
            let position = if n_guesses < GUESSES && (least..beyond).contains(&wanted) {
                low + (wanted - least) * (high - low) / (beyond - least)
            } else {
                low.midpoint(high)
            };
            n_guesses += 1;
            let found = self.id(position)?;
            match value(&found).cmp(&wanted).then_with(|| found[..].cmp(id)) {
                Ordering::Equal => return Ok(Ok(position)),
                Ordering::Less => (low, least) = (position + 1, value(&found)),
                Ordering::Greater => (high, beyond) = (position, value(&found) + 1),
            }
        }
        Ok(Err(low))
    }

    pub fn offset(&mut self, id: ObjectId) -> io::Result<Option<u64>> {
        let Ok(position) = self.search(id.as_slice())? else { return Ok(None) };
        let offset = u32::from_be_bytes(self.file.array(self.offsets_start() + 4 * position)?);
        if offset >> 31 == 0 {
            return Ok(Some(offset.into()));
        }
        let large = self.offsets_start() + 4 * self.len() + 8 * u64::from(offset & !(1 << 31));
        Ok(Some(u64::from_be_bytes(self.file.array(large)?)))
    }

    pub fn starting_with(&mut self, prefix: gix_hash::Prefix) -> io::Result<Vec<ObjectId>> {
        let (Ok(first) | Err(first)) = self.search(prefix.as_oid().as_bytes())?;
        let mut ids = Vec::new();
        for position in first..self.len() {
            let id = ObjectId::from(self.id(position)?);
            if prefix.cmp_oid(&id).is_ne() {
                break;
            }
            ids.push(id);
        }
        Ok(ids)
    }
}
