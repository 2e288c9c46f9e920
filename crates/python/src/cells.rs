//! What a game shows of a position, as the inputs of a guide.

use pyo3::prelude::*;
use pyo3::types::PyList;

use crate::key::key_bytes;

const GOLDEN: u64 = 0x9e37_79b9_7f4a_7c15;

/// The inputs of a tensor: each entry that is not zero, with its value unless that is 1.
#[pyfunction]
pub fn tensor_cells(tensor: &Bound<PyList>, inputs: usize) -> PyResult<Vec<usize>> {
    let mut cells = Vec::with_capacity(64);
    for (place, entry) in tensor.iter().enumerate() {
        let value: f32 = entry.extract()?;
        if value != 0.0 {
            let level = u64::from(value.to_bits() ^ 1f32.to_bits()).wrapping_mul(GOLDEN);
            cells.push((place + (level >> 40) as usize) % inputs.max(1));
        }
    }
    Ok(distinct(cells))
}

/// An input for each of some hashable facts, which is the same in every process.
#[pyfunction]
pub fn hashed_cells(
    facts: Vec<Bound<PyAny>>,
    plain: &Bound<PyAny>,
    inputs: usize,
) -> PyResult<Vec<usize>> {
    let mix = |hash: u64, byte: u8| (hash.rotate_left(23) ^ u64::from(byte)).wrapping_mul(GOLDEN);
    let input = |fact| {
        let hash = key_bytes(fact, plain)?.into_iter().fold(0, mix);
        Ok((hash >> 32) as usize % inputs.max(1))
    };
    facts.iter().map(input).collect::<PyResult<_>>().map(distinct)
}

fn distinct(mut cells: Vec<usize>) -> Vec<usize> {
    cells.sort_unstable();
    cells.dedup();
    cells
}
