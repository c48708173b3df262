//! From texts to vectors of length 1. All texts pass one layer before the next is read.

use std::{io, num::NonZero, path::Path, thread};

use foxhand_protocol::Result;
use ndarray::{Array1, Axis, s};

use crate::{
    damaged,
    layer::{Batch, Layer, Norm},
    model::WEIGHTS,
    tokens::tokenize,
    weights::Weights,
};

const LAYERS: usize = 6;
const MOST_THREADS: usize = 8;

pub fn encode(folder: &Path, texts: &[&str]) -> Result<Vec<Array1<f32>>> {
    let tokens = tokenize(folder, texts).map_err(damaged)?;
    let batches = Weights::open(&WEIGHTS.path_in(folder)).and_then(|weights| run(weights, &tokens));
    let vectors: Vec<_> = batches.map_err(damaged)?.iter().flat_map(pool).collect();
    let are_numbers = vectors.iter().flatten().all(|value| value.is_finite());
    if are_numbers { Ok(vectors) } else { Err(damaged("the weights are damaged")) }
}

fn run(mut weights: Weights, tokens: &[Vec<usize>]) -> io::Result<Vec<Batch>> {
    let threads = thread::available_parallelism().map_or(1, NonZero::get).min(MOST_THREADS);
    let shares = shares(tokens, threads).into_iter();
    let mut batches = shares.map(|share| embed(&mut weights, share)).collect::<io::Result<Vec<_>>>()?;
    for index in 0..LAYERS {
        let layer = Layer::read(&mut weights, index)?;
        thread::scope(|scope| {
            for batch in &mut batches {
                scope.spawn(|| layer.apply(batch));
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

fn embed(weights: &mut Weights, tokens: &[Vec<usize>]) -> io::Result<Batch> {
    let positions: Vec<_> = tokens.iter().flat_map(|text| 0..text.len()).collect();
    let mut states = weights.rows("embeddings.word_embeddings.weight", &tokens.concat())?;
    states += &weights.rows("embeddings.position_embeddings.weight", &positions)?;
    states += &weights.rows("embeddings.token_type_embeddings.weight", &[0])?;
    Norm::read(weights, "embeddings.LayerNorm")?.apply(&mut states);
    let texts = tokens.iter().scan(0, |end, text| {
        *end += text.len();
        Some(*end - text.len()..*end)
    });
    Ok(Batch { states, texts: texts.collect() })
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
}
