//! From texts to vectors of length 1. All texts pass one layer before the next is read.

use std::{io, num::NonZero, path::Path, thread};

use foxhand_protocol::Result;
use ndarray::{Array1, Array3, Axis, s};

use crate::{
    Model, damaged,
    layer::{Batch, HEADS, Layer, Norm},
    tokens::{MOST_TOKENS, tokenize},
    weights::Weights,
};

const MOST_THREADS: usize = 8;

pub fn encode(folder: &Path, model: Model, texts: &[&str]) -> Result<Vec<Array1<f32>>> {
    let tokens = tokenize(folder, model, texts).map_err(damaged)?;
    let batches = Weights::open(&model.weights().path_in(folder)).and_then(|weights| run(weights, model, &tokens));
    let vectors: Vec<_> = batches.map_err(damaged)?.iter().flat_map(pool).collect();
    let are_numbers = vectors.iter().flatten().all(|value| value.is_finite());
    if are_numbers { Ok(vectors) } else { Err(damaged("the weights are damaged")) }
}

fn run(mut weights: Weights, model: Model, tokens: &[Vec<usize>]) -> io::Result<Vec<Batch>> {
    let threads = thread::available_parallelism().map_or(1, NonZero::get).min(MOST_THREADS);
    let shares = shares(tokens, threads).into_iter();
    let mut batches = shares.map(|share| embed(&mut weights, model, share)).collect::<io::Result<Vec<_>>>()?;
    let bias = attention_bias(&mut weights, model)?;
    let layers = if model == Model::Small { 6 } else { 12 };
    for index in 0..layers {
        let layer = Layer::read(&mut weights, model, index)?;
        thread::scope(|scope| {
            for batch in &mut batches {
                scope.spawn(|| layer.apply(batch, &bias));
            }
        });
    }
    Ok(batches)
}

/// The texts in order, in at most `count` runs of about as many tokens each.
fn shares(mut texts: &[Vec<usize>], count: usize) -> Vec<&[Vec<usize>]> {
    let fair = texts.iter().map(Vec::len).sum::<usize>().div_ceil(count);
    let mut shares = Vec::new();
    while !texts.is_empty() {
        let mut taken = 0;
        let last = texts.iter().position(|text| {
            taken += text.len();
            taken >= fair
        });
        let (share, rest) = texts.split_at(last.map_or(texts.len(), |last| last + 1));
        shares.push(share);
        texts = rest;
    }
    shares
}

fn embed(weights: &mut Weights, model: Model, tokens: &[Vec<usize>]) -> io::Result<Batch> {
    // MPNet keeps its first two positions for padding.
    let first = if model == Model::Small { 0 } else { 2 };
    let positions: Vec<_> = tokens.iter().flat_map(|text| first..first + text.len()).collect();
    let mut states = weights.rows("embeddings.word_embeddings.weight", &tokens.concat())?;
    states += &weights.rows("embeddings.position_embeddings.weight", &positions)?;
    if model == Model::Small {
        states += &weights.rows("embeddings.token_type_embeddings.weight", &[0])?;
    }
    Norm::read(weights, model, "embeddings.LayerNorm")?.apply(&mut states);
    let texts = tokens.iter().scan(0, |end, text| {
        *end += text.len();
        Some(*end - text.len()..*end)
    });
    Ok(Batch { states, texts: texts.collect() })
}

/// By head, attending token and attended token. Only MPNet has one.
fn attention_bias(weights: &mut Weights, model: Model) -> io::Result<Array3<f32>> {
    let shape = (HEADS, MOST_TOKENS, MOST_TOKENS);
    if model == Model::Small {
        return Ok(Array3::zeros(shape));
    }
    let by_bucket = weights.matrix("encoder.relative_attention_bias.weight")?;
    Ok(Array3::from_shape_fn(shape, |(head, from, to)| by_bucket[(bucket(from, to), head)]))
}

/// Each direction has 16 buckets: one for each distance under 8, and then two for each doubling.
fn bucket(from: usize, to: usize) -> usize {
    let distance = from.abs_diff(to);
    let step = if distance < 8 { distance } else { (2 + distance.pow(2).ilog2() as usize).min(15) };
    step + if to > from { 16 } else { 0 }
}

fn pool(batch: &Batch) -> impl Iterator<Item = Array1<f32>> {
    batch.texts.iter().map(|rows| {
        let sum = batch.states.slice(s![rows.clone(), ..]).sum_axis(Axis(0));
        &sum / sum.dot(&sum).sqrt()
    })
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_text_is_in_one_share_and_in_order() {
        let texts = [9, 1, 1, 4, 3].map(|length| vec![length; length]);
        assert_eq!(shares(&texts, 2), [&texts[..1], &texts[1..]]);
        assert_eq!(shares(&texts, 8).concat(), texts);
        assert!(shares(&[], 2).is_empty());
    }

    #[test]
    fn far_tokens_share_buckets() {
        assert_eq!([0, 7, 8, 11, 12, 16, 23, 32, 46].map(|from| bucket(from, 0)), [0, 7, 8, 8, 9, 10, 11, 12, 13]);
        assert_eq!(bucket(0, 1), 17);
    }
}
