//! A safetensors file, read one tensor at a time, so that a model never lies in memory whole.

use std::{
    fs::File,
    io::{Error, Read, Result, Seek, SeekFrom},
    path::Path,
};

use ndarray::{Array1, Array2};
use safetensors::{Dtype, tensor::Metadata};

const FLOAT: usize = size_of::<f32>();

pub struct Weights {
    file: File,
    tensors: Metadata,
    /// Where the header ends.
    start: u64,
}

impl Weights {
    pub fn open(path: &Path) -> Result<Self> {
        let mut file = File::open(path)?;
        let mut length = [0; 8];
        file.read_exact(&mut length)?;
        let mut header = Vec::new();
        (&file).take(u64::from_le_bytes(length).min(1 << 20)).read_to_end(&mut header)?;
        Ok(Self { file, tensors: serde_json::from_slice(&header)?, start: (length.len() + header.len()) as u64 })
    }

    pub fn vector(&mut self, name: &str) -> Result<Array1<f32>> {
        let (offset, [length]) = self.locate(name)?;
        self.floats(offset, length).map(Array1::from)
    }

    pub fn matrix(&mut self, name: &str) -> Result<Array2<f32>> {
        let (offset, [rows, columns]) = self.locate(name)?;
        Array2::from_shape_vec((rows, columns), self.floats(offset, rows * columns)?).map_err(Error::other)
    }

    /// These rows of a matrix, in this order.
    pub fn rows(&mut self, name: &str, wanted: &[usize]) -> Result<Array2<f32>> {
        let (offset, [_, columns]) = self.locate(name)?;
        let mut values = Vec::with_capacity(wanted.len() * columns);
        for row in wanted {
            values.extend(self.floats(offset + row * columns * FLOAT, columns)?);
        }
        Array2::from_shape_vec((wanted.len(), columns), values).map_err(Error::other)
    }

    fn locate<const RANK: usize>(&self, name: &str) -> Result<(usize, [usize; RANK])> {
        let tensor = self.tensors.info(name).filter(|tensor| tensor.dtype == Dtype::F32);
        let place = tensor.and_then(|tensor| Some((tensor.data_offsets.0, tensor.shape.as_slice().try_into().ok()?)));
        place.ok_or_else(|| Error::other(format!("{name} is missing")))
    }

    fn floats(&mut self, offset: usize, count: usize) -> Result<Vec<f32>> {
        let mut bytes = vec![0; count * FLOAT];
        self.file.seek(SeekFrom::Start(self.start + offset as u64))?;
        self.file.read_exact(&mut bytes)?;
        Ok(bytes.as_chunks().0.iter().map(|float| f32::from_le_bytes(*float)).collect())
    }
}
