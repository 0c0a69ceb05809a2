//! A large file, read a block at a time.

use std::io;
use std::rc::Rc;

use crate::ReadAt;

/// Blocks of one file that are kept. What lies under the file has a cache of its own, so a few are enough.
const N_KEPT: usize = 512;

pub struct Blocks {
    file: Rc<dyn ReadAt>,
    size: u64,
    /// A block has two to this power of bytes.
    shift: u32,
    /// A block has one place here, by its number, and puts out the block that was there.
    blocks: Vec<Block>,
}

#[derive(Clone, Default)]
struct Block {
    number: Option<u64>,
    bytes: Vec<u8>,
}

impl Blocks {
    pub fn new(file: Rc<dyn ReadAt>) -> Self {
        let (size, shift) = (file.size(), file.block_bytes().max(1).ilog2());
        let n_blocks = if file.in_memory().is_some() { 0 } else { N_KEPT };
        Self { file, size, shift, blocks: vec![Block::default(); n_blocks] }
    }

    /// From now on the file is read from memory, if it has at most `limit` bytes.
    pub fn hold_whole(&mut self, limit: u64) -> io::Result<()> {
        if !self.blocks.is_empty() && self.size <= limit {
            let mut bytes = vec![0; self.size as usize];
            self.file.read_at(0, &mut bytes)?;
            *self = Self::new(Rc::new(bytes));
        }
        Ok(())
    }

    pub fn size(&self) -> u64 {
        self.size
    }

    /// Some bytes from `offset` on: at least one.
    #[inline]
    pub fn from(&mut self, offset: u64) -> io::Result<&[u8]> {
        if offset >= self.size {
            return Err(io::ErrorKind::UnexpectedEof.into());
        }
        if self.blocks.is_empty() {
            return Ok(&self.file.in_memory().unwrap_or_default()[offset as usize..]);
        }
        let number = offset >> self.shift;
        let (block, start) = (&mut self.blocks[number as usize % N_KEPT], number << self.shift);
        if block.number != Some(number) {
            block.number = None;
            block.bytes.resize((self.size - start).min(1 << self.shift) as usize, 0);
            self.file.read_at(start, &mut block.bytes)?;
            block.number = Some(number);
        }
        Ok(&block.bytes[(offset - start) as usize..])
    }

    pub fn fill(&mut self, mut offset: u64, mut buffer: &mut [u8]) -> io::Result<()> {
        while !buffer.is_empty() {
            offset += io::Write::write(&mut buffer, self.from(offset)?)? as u64;
        }
        Ok(())
    }

    pub fn array<const N: usize>(&mut self, offset: u64) -> io::Result<[u8; N]> {
        if let Some(bytes) = self.from(offset)?.first_chunk() {
            return Ok(*bytes);
        }
        let mut bytes = [0; N];
        self.fill(offset, &mut bytes).map(|()| bytes)
    }
}
