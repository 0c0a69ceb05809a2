//! A safetensors file, read a tensor at a time, so that it is never in memory beside what is made of it.

use std::io::{self, Read, Seek, SeekFrom};

use safetensors::Dtype;
use safetensors::tensor::Metadata;

use crate::Error;

const HEADER_BYTES: u64 = 1_000_000;

/// A file of weights, wherever it lies.
pub trait Source {
    /// Fills `buffer` with the bytes from `offset` on, and fails if there are fewer.
    fn fill(&mut self, offset: u64, buffer: &mut [u8]) -> io::Result<()>;
}

impl<T: Read + Seek> Source for T {
    fn fill(&mut self, offset: u64, buffer: &mut [u8]) -> io::Result<()> {
        self.seek(SeekFrom::Start(offset))?;
        self.read_exact(buffer)
    }
}

pub struct Weights<'a> {
    source: &'a mut dyn Source,
    metadata: Metadata,
    /// Where the first tensor lies.
    start: u64,
}

impl<'a> Weights<'a> {
    pub fn open(source: &'a mut dyn Source) -> Result<Self, Error> {
        let mut length = [0; 8];
        source.fill(0, &mut length)?;
        let length = u64::from_le_bytes(length);
        if length > HEADER_BYTES {
            return Err(Error::Weights("it is no safetensors file".to_owned()));
        }
        let mut header = vec![0; length as usize];
        source.fill(8, &mut header)?;
        let metadata: Metadata = serde_json::from_slice(&header).map_err(|error| Error::Weights(error.to_string()))?;
        let start = 8 + length;
        let last = start.saturating_add(metadata.data_len() as u64) - 1;
        source.fill(last, &mut [0]).map_err(|error| Error::Weights(format!("the file is cut short ({error})")))?;
        Ok(Self { source, metadata, start })
    }

    pub fn has(&self, name: &str) -> bool {
        self.metadata.info(name).is_some()
    }

    /// The size of a tensor's first axis.
    pub fn n_rows(&self, name: &str) -> Result<usize, Error> {
        self.metadata.info(name).and_then(|info| info.shape.first().copied()).ok_or_else(|| misfit(name))
    }

    /// A tensor as a matrix, row after row.
    pub fn read(&mut self, name: &str, n_rows: usize, n_columns: usize) -> Result<Vec<f32>, Error> {
        let info = self.metadata.info(name).filter(|info| info.dtype == Dtype::F32).ok_or_else(|| misfit(name))?;
        let n_values: usize = info.shape.iter().product();
        if n_values == 0 || Some(n_values) != n_rows.checked_mul(n_columns) {
            return Err(misfit(name));
        }
        let mut values = vec![0.0_f32; n_values];
        self.source.fill(self.start + info.data_offsets.0 as u64, bytemuck::cast_slice_mut(&mut values))?;
        values.iter_mut().for_each(|value| *value = f32::from_bits(u32::from_le(value.to_bits())));
        Ok(values)
    }

    /// A table with however many rows it has.
    pub fn table(&mut self, name: &str, width: usize) -> Result<Vec<f32>, Error> {
        self.read(name, self.n_rows(name)?, width)
    }
}

pub fn misfit(name: &str) -> Error {
    Error::Weights(format!("the tensor {name} is missing, or of another type or shape"))
}
