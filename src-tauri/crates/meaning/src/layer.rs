//! One layer of a BERT encoder.

use std::{io::Result, ops::Range};

use ndarray::{Array1, Array2, Zip, s};

use crate::weights::Weights;

const HEADS: usize = 12;
const EPSILON: f32 = 1e-12;

/// The tokens of several texts, one row each and without padding.
pub struct Batch {
    pub states: Array2<f32>,
    /// The rows of each text.
    pub texts: Vec<Range<usize>>,
}

pub struct Layer {
    query: Linear,
    key: Linear,
    value: Linear,
    merge: Linear,
    after_attention: Norm,
    widen: Linear,
    narrow: Linear,
    after_feed_forward: Norm,
}

impl Layer {
    pub fn read(weights: &mut Weights, index: usize) -> Result<Self> {
        let [query, key, value, merge, norm] =
            ["self.query", "self.key", "self.value", "output.dense", "output.LayerNorm"]
                .map(|part| format!("encoder.layer.{index}.attention.{part}"));
        let named = |part| format!("encoder.layer.{index}.{part}");
        Ok(Self {
            query: Linear::read(weights, &query)?,
            key: Linear::read(weights, &key)?,
            value: Linear::read(weights, &value)?,
            merge: Linear::read(weights, &merge)?,
            after_attention: Norm::read(weights, &norm)?,
            widen: Linear::read(weights, &named("intermediate.dense"))?,
            narrow: Linear::read(weights, &named("output.dense"))?,
            after_feed_forward: Norm::read(weights, &named("output.LayerNorm"))?,
        })
    }

    pub fn apply(&self, batch: &mut Batch) {
        batch.states += &self.merge.apply(&self.attend(batch));
        self.after_attention.apply(&mut batch.states);
        batch.states += &self.narrow.apply(&self.widen.apply(&batch.states).mapv_into(gelu));
        self.after_feed_forward.apply(&mut batch.states);
    }

    fn attend(&self, batch: &Batch) -> Array2<f32> {
        let [queries, keys, values] = [&self.query, &self.key, &self.value].map(|part| part.apply(&batch.states));
        let width = queries.ncols() / HEADS;
        let mut attended = Array2::zeros(queries.dim());
        for rows in &batch.texts {
            for head in 0..HEADS {
                let part = s![rows.clone(), head * width..(head + 1) * width];
                let mut scores = queries.slice(part).dot(&keys.slice(part).t()) / (width as f32).sqrt();
                for mut row in scores.rows_mut() {
                    let highest = row.fold(f32::MIN, |highest, score| highest.max(*score));
                    row.mapv_inplace(|score| (score - highest).exp());
                    row /= row.sum();
                }
                attended.slice_mut(part).assign(&scores.dot(&values.slice(part)));
            }
        }
        attended
    }
}

struct Linear {
    weight: Array2<f32>,
    bias: Array1<f32>,
}

impl Linear {
    fn read(weights: &mut Weights, name: &str) -> Result<Self> {
        Ok(Self { weight: weights.matrix(&format!("{name}.weight"))?, bias: weights.vector(&format!("{name}.bias"))? })
    }

    fn apply(&self, input: &Array2<f32>) -> Array2<f32> {
        input.dot(&self.weight.t()) + &self.bias
    }
}

pub struct Norm {
    scale: Array1<f32>,
    shift: Array1<f32>,
}

impl Norm {
    pub fn read(weights: &mut Weights, name: &str) -> Result<Self> {
        let (scale, shift) = (weights.vector(&format!("{name}.weight"))?, weights.vector(&format!("{name}.bias"))?);
        Ok(Self { scale, shift })
    }

    pub fn apply(&self, states: &mut Array2<f32>) {
        for mut row in states.rows_mut() {
            let count = row.len() as f32;
            row -= row.sum() / count;
            let deviation = (row.dot(&row) / count + EPSILON).sqrt();
            Zip::from(row).and(&self.scale).and(&self.shift).for_each(|value, scale, shift| {
                *value = *value / deviation * scale + shift;
            });
        }
    }
}

/// With erf by formula 7.1.28 of Abramowitz and Stegun, which needs no `exp` and so vectorises.
fn gelu(value: f32) -> f32 {
    const TERMS: [f32; 7] = [4.306_38e-5, 2.765_672e-4, 1.520_143e-4, 9.270_527e-3, 4.228_201e-2, 7.052_308e-2, 1.0];
    let distance = value.abs() * std::f32::consts::FRAC_1_SQRT_2;
    let erf = 1.0 - TERMS.iter().fold(0.0, |sum, term| sum * distance + term).powi(-16);
    0.5 * (value + value.abs() * erf)
}

#[cfg(test)]
mod tests {
    #[test]
    fn gelu_is_the_value_times_the_normal_distribution() {
        for (value, exact) in [(0.0, 0.0), (1.0, 0.841_344_7), (-1.0, -0.158_655_3), (1e4, 1e4), (-1e4, 0.0)] {
            assert!((super::gelu(value) - exact).abs() < 1e-5, "{value}");
        }
    }
}
